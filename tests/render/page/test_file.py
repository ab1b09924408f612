"""What is in the file, and the command that writes it."""

import os
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

import sddtools
from sddtools.model import Cell, Media, Status, replace
from sddtools.render.page import words
from tests.conftest import ROOT
from tests.render.page.using import PLANTS, SAMPLES, unpacked


@pytest.mark.parametrize("width", ["desktop"])
def test_markup_in_the_data_shows_as_text(visit, parse):
    odd = "</script><script>document.title='ran'</script><svg onload=go()>$script{taxon}&lt;!--"
    shown = odd.replace("&lt;", "<")
    dataset = parse(PLANTS)

    def marked(entity):
        link = Media(source="javascript:go()")
        return replace(entity, label=f"{entity.name} {odd}", detail=odd, media=(link,))

    characters = [
        replace(marked(c), states=tuple(map(marked, c.states))) for c in dataset.characters
    ]
    characters[2] = replace(characters[2], unit=odd)
    taxa = tuple(replace(marked(t), facts={"common name": f"a {odd}"}) for t in dataset.taxa)
    dataset = replace(dataset, label=odd, detail=odd, characters=tuple(characters), taxa=taxa)
    page = visit(dataset, "length=15&margin=margin.entire")
    page.locator(".taxon summary").first.click()
    places = ("h1", "#verdict", "#answers", ".state", ".notes", ".why", ".account", ".legend")
    for place in places:
        expect(page.locator(place).first).to_contain_text(shown)
    expect(page.locator(".others").first).to_contain_text("</script>")
    page.locator("#compare").click()
    expect(page.locator(".comparison")).to_contain_text(shown)
    page.locator("#dialog-close").click()
    page.get_by_role("tab", name="Printed key").click()
    expect(page.locator("#couplets")).to_contain_text(shown)
    assert page.title() == shown
    assert page.locator("main script, [onload], a:not([href^='#'])").count() == 0


def test_nothing_private_is_in_the_file(tmp_path):
    files = {
        "specs": "*NUMBER OF CHARACTERS 3\n*MAXIMUM NUMBER OF STATES 2\n"
        "*MAXIMUM NUMBER OF ITEMS 3\n*CHARACTER TYPES 2,RN 3,TE\n",
        "chars": "*CHARACTER LIST\n#1. petals <colour <SECRET>>/ 1. red <<SECRET>>/ 2. blue/\n"
        "#2. <<SECRET>> height/ cm <<SECRET>>/\n#3. <locality>/\n"
        "*CHARACTER NOTES\n#1. Look closely at dawn <SECRET>.\n"
        "*TAXON IMAGES\n# Aus bus/ C:\\SECRET\\bus.jpg\n",
        "items": "*ITEM DESCRIPTIONS\n# Aus bus <L. <SECRET>>/ 1,1<vivid <SECRET>> 2,3-4<<SECRET>> "
        "3<hills <SECRET>>\n# Aus cus/ 1,2 2,8-9\n# Aus dus/ 1,1<SECRET> 2,7654.25 3<SECRET>\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    dataset = sddtools.read(tmp_path)
    *others, rare = dataset.taxa

    def page_with(cells):
        taxa = (*others, replace(rare, cells=cells))
        return sddtools.build_page(replace(dataset, taxa=taxa), folder=tmp_path).html

    withheld = Status(code="withheld")
    html = page_with({k: replace(c, values=(*c.values, withheld)) for k, c in rare.cells.items()})
    assert all(words in unpacked(html) for words in (b"vivid", b"hills", b"at dawn"))
    assert b"secret" not in unpacked(html).lower()
    assert str(tmp_path).encode() not in unpacked(html)
    # The values leave no trace in any table either.
    assert html == page_with(dict.fromkeys(rare.cells, Cell(values=(withheld,))))
    assert b"SECRET" in unpacked(page_with(rare.cells))


def test_the_command_writes_the_same_bytes_each_time(tmp_path):
    for seed in "12":
        command = ["-m", "sddtools", "page", SAMPLES / "maples", "-o", tmp_path / f"{seed}.html"]
        subprocess.run([sys.executable, *command], env=os.environ | {"PYTHONHASHSEED": seed})
    assert (tmp_path / "1.html").read_bytes() == (tmp_path / "2.html").read_bytes()


def test_the_command_says_what_it_cannot_do(cli, parse, tmp_path):
    data, out = tmp_path / "data.yaml", tmp_path / "key.html"
    parse(PLANTS.split("  Aus cus")[0])
    assert "at least two taxa" in cli("page", data, "-o", out, status=2).output
    parse("sddtools: 1\ncharacters: {x: {unit: mm}}\ntaxa: {Aus: {x: 1-5}, Bus: {x: 1-5}}")
    assert "must end in .html" in cli("page", data, "-o", out.with_suffix(".pdf"), status=2).output
    assert "no printed key" in cli("page", data, "-o", out).output
    assert "--force" in cli("page", data, "-o", out, status=2).output
    assert "no printed key" not in cli("page", data, "-o", out, "--force", "--no-key").output
    assert (
        "de, en, es" in cli("page", data, "-o", out, "--force", "--language", "xx", status=2).output
    )


@pytest.mark.parametrize("language", words.languages())
def test_every_language_has_every_word_with_the_same_slots(language):
    def slots(said):
        return {name: sorted(re.findall(r"\{\w+\}", text)) for name, text in said.items()}

    assert slots(words.words_in(language)) == slots(words.words_in("en"))


def test_the_script_says_only_words_that_there_are():
    script = "".join(
        p.read_text("utf-8") for p in (ROOT / "sddtools/render/page/script").glob("*.js")
    )
    said = set(re.findall(r'say\("(\w+)"', script))
    assert len(said) > 40
    assert said <= words.words_in("en").keys()
