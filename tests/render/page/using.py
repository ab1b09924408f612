"""What the tests of the page share: small data, and moves that differ on a phone."""

import gzip
import re
from base64 import b64decode

from PIL import Image

from sddtools.model import (
    Media,
    replace,
)
from tests.conftest import ROOT

SAMPLES = ROOT / "samples"
PLANTS = """
sddtools: 1
characters:
  leaves: {states: [present, absent]}
  margin: {states: [entire, toothed, lobed], type: ordered}
  length: {unit: mm}
taxa:
  Aus bus: {leaves: present, margin: entire, length: 10-20}
  Aus cus: {leaves: present, margin: toothed, length: 30-60}
  Aus dus: {leaves: absent}
"""


def is_phone(page):
    return page.viewport_size["width"] < 800


def settled(page):
    page.locator("#characters[aria-busy=false]").wait_for(state="attached")


def browse(page):
    """Brings the list of characters into view."""
    settled(page)
    if is_phone(page) and page.locator("#results").is_visible():
        page.locator("#flip").click()
    if page.locator("#list").is_visible():
        page.locator("#list").click()


def results(page):
    if not page.locator("#results").is_visible():
        page.locator("#flip").click()
    return page.locator("#results")


def card(page, name):
    """Finds and opens a character."""
    browse(page)
    label = page.locator("summary .name > span").get_by_text(name, exact=True)
    found = page.locator(".character").filter(has=label)
    if not found.count():
        page.locator("#search").fill(name)
    if not found.locator("> div").is_visible():
        found.locator("summary").first.click()
    return found


def picture(path, size=(600, 400)):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.effect_noise(size, 60).save(path)
    return Media(source=path.name)


def plants_with(plants, media):
    """The first character's states get a picture each."""
    leaves, *others = plants.characters
    states = tuple(replace(s, media=(m,)) for s, m in zip(leaves.states, media, strict=True))
    return replace(plants, characters=(replace(leaves, states=states), *others))


def unpacked(html):
    """The file with every compressed block opened."""
    packs = re.findall(r'id="data-(?!picture)[\w-]+">([^<]*)<', html)
    return html.encode() + b"".join(gzip.decompress(b64decode(one)) for one in packs)
