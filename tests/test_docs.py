"""The manual's examples run, each page's in order, in a folder that has only the samples."""

import doctest
import inspect
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import sddtools
from docs import generate
from sddtools.cli import COMMANDS
from tests.conftest import ROOT

# A block marked "output" straight after an example holds lines that the example must print.
BLOCK = re.compile(
    r"^```(sh|python)\n(.*?)^```\n(?:\n```output\n(.*?)^```)?", re.MULTILINE | re.DOTALL
)
ENVIRONMENT = os.environ | {
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
}
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
    slow = ("pytest", "benchmarks")
    return [block for block in blocks if not any(word in block[1] for word in slow)]


@pytest.mark.skipif(not shutil.which("sh"), reason="the examples are for a POSIX shell")
@pytest.mark.parametrize("page", [p for p in PAGES if examples(p)], ids=lambda page: page.name)
def test_examples_run(page, tmp_path):
    for folder in ("samples", "converters", "schemas"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for kind, code, output in examples(page):
        command = ["sh", "-ec"] if kind == "sh" else [sys.executable, "-c"]
        result = subprocess.run(
            [*command, code.replace("./run ", "")],
            cwd=tmp_path,
            env=ENVIRONMENT,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=False,
        )
        assert result.returncode == 0, f"{code}\n{result.stderr}"
        for line in output.splitlines():
            assert line.strip().removesuffix("...") in result.stdout + result.stderr


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {"", *(re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles)}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    for name, anchor in links:
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_every_command_is_in_the_manual():
    commands = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    assert [c.__name__ for c in COMMANDS if f"| `{c.__name__} " not in commands] == []


@pytest.mark.parametrize("name", generate.PAGES)
def test_generated_pages_are_current(name):
    assert (ROOT / "docs" / name).read_text(encoding="utf-8") == generate.PAGES[name]()


@pytest.mark.parametrize("name", sddtools.__all__)
def test_docstrings_give_purpose_parameters_and_an_example_that_runs(name, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "samples", tmp_path / "samples")
    monkeypatch.chdir(tmp_path)
    thing = getattr(sddtools, name)
    assert thing.__doc__
    example = doctest.DocTestParser().get_doctest(
        thing.__doc__, {"sddtools": sddtools}, name, "", 0
    )
    assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example).failed
    if inspect.isfunction(thing) or name in ("Identifier", "Matrix"):
        assert example.examples
        said = thing.__doc__ + sddtools.prepare_key.__doc__ * (
            "`prepare_key`." in thing.__doc__ or name == "compare_criteria"
        )
        listed = " ".join(re.findall(r"^ {8}(\w[\w, ]*):", said, re.MULTILINE)).replace(",", "")
        parameters = inspect.signature(thing).parameters.values()
        assert [p.name for p in parameters if p.name not in listed.split()] == []
        assert name == "replace" or all(p.kind != p.VAR_KEYWORD for p in parameters)


def test_help_cuts_no_summary_short(cli):
    summaries = cli("--help").stdout.partition("Commands:")[2].strip().splitlines()
    assert len(summaries) == len(COMMANDS)
    assert [line for line in summaries if line.endswith("...")] == []


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize(
    ("typed", "offered"),
    [("di", ["diagnose", "diff"]), ("key --include-t", ["--include-taxa"])],
)
def test_bash_completes(typed, offered):
    script = f"""
        eval "$(sddtools --show-completion)"
        COMP_WORDS=(sddtools {typed})
        COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
        $(complete -p sddtools | sed 's/.*-F \\([^ ]*\\).*/\\1/') sddtools
        echo "${{COMPREPLY[@]}}"
    """
    run = subprocess.run(["bash", "-ec", script], env=ENVIRONMENT, capture_output=True, check=True)
    assert sorted(run.stdout.decode().split()) == offered
