"""A browser for the tests of the page. SDDTOOLS_BROWSER=firefox runs them in Firefox."""

import os
import shutil
from functools import cache
from pathlib import Path

import pytest

import sddtools
from benchmarks.page import chromium, firefox
from sddtools.model import (
    Condition,
    Rule,
    replace,
)
from tests.render.page.using import PLANTS

WIDTHS = {"desktop": {"width": 1280, "height": 720}, "phone": {"width": 375, "height": 667}}


@pytest.fixture(scope="package")
def browser():
    if os.environ.get("SDDTOOLS_BROWSER") == "firefox":
        launch = firefox
    elif shutil.which("chromium"):
        launch = chromium
    else:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs chromium on PATH")
    with launch() as launched:
        yield launched


@pytest.fixture(params=WIDTHS)
def width(request):
    """A test runs at both, unless it names one."""
    return request.param


@pytest.fixture(scope="package")
def page_of():
    """Each file's page is made once."""
    return cache(lambda path: sddtools.build_page(path).html)


@pytest.fixture
def visit(browser, width, page_of, tmp_path):
    """Opens a data set's page from disk. Any other request, or any error, fails the test.

    A test may name a site of its own in `visit.allowed`.
    """
    context, faults = browser.new_context(offline=True, viewport=WIDTHS[width]), []
    context.set_default_timeout(20_000)

    def check(request):
        if not (request.is_navigation_request() or request.url.startswith(open_page.allowed)):
            faults.append(request.url)

    context.on("request", check)
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda message: faults.append(message.text))

    def open_page(data, address="", **options):
        is_plain_file = isinstance(data, Path) and not options
        html = page_of(data) if is_plain_file else sddtools.build_page(data, **options).html
        path = tmp_path / f"{len(context.pages)}.html"
        path.write_text(html, encoding="utf-8")
        page = context.new_page()
        page.goto(f"{path.as_uri()}#{address}")
        page.locator("#loading").wait_for(state="hidden")
        return page

    open_page.allowed = ("data:",)
    yield open_page
    context.close()
    assert not faults


@pytest.fixture
def parse(tmp_path):
    def read(text):
        (tmp_path / "data.yaml").write_text(text, encoding="utf-8")
        return sddtools.read(tmp_path / "data.yaml")

    return read


@pytest.fixture
def plants(parse):
    dataset = parse(PLANTS)
    leaves, *others = dataset.characters
    condition = Condition(character=leaves.id, states=(leaves.states[1].id,))
    rules = (Rule(effect="inapplicable", conditions=(condition,)),)
    return replace(dataset, characters=(leaves, *(replace(c, rules=rules) for c in others)))
