import csv
import io
import json
import re
import shutil
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from zipfile import ZipFile

import docx
import pytest
from lxml import etree, html

import sddtools
from sddtools.keys.types import Couplet, Key, Lead, SetAside, Statement, Together
from sddtools.model import Cell, Character, Dataset, State, StateValue, StoredKey, Taxon, TaxonName
from sddtools.model.keys import Lead as StoredLead
from sddtools.model.text import escape
from sddtools.render.documents import DOCUMENT_FORMATS, Document, Table, write_document
from sddtools.render.keys import FORMATS, LAYOUTS, format_for, render_key, render_stored
from sddtools.render.phrases import phrase

NAMES = ("Poa annua", "Poa alpina", "Zea mays L.", "Briza media", "Briza minor", "Aira praecox")
STORED = (
    "frida/Val-Rosandra-FRIDA-Key.sdd11.xml",
    "eti/ETI_rept_amph_key.sdd11.xml",
    "handwritten/SDD-Test-IdentificationKey.sdd11.xml",
)


def small_key(extra="", names=NAMES):
    """Couplet 3 is shared, two taxa end together, and one is set aside."""
    characters = tuple(
        Character(
            id=name,
            label=f"{name}{extra}",
            detail=extra,
            states=tuple(State(id=name + s, label=s + extra) for s in ("red", "blue")),
        )
        for name in ("petals", "sepals", "fruit")
    )
    cells = {"fruit": Cell(values=(StateValue(state="fruitred"),), note="SECRET score")}
    taxa = tuple(Taxon(id=f"t{n}", label=x + extra, cells=cells) for n, x in enumerate(names))

    def couplet(number, *ends):
        leads = (Lead(Statement(number - 1, (n,)), **end) for n, end in enumerate(ends))
        return Couplet(number, tuple(leads))

    couplets = (
        couplet(1, {"goto": 2}, {"goto": 3}),
        couplet(2, {"taxa": (0,)}, {"goto": 3}),
        couplet(3, {"taxa": (1,)}, {"taxa": (3, 4)}),
    )
    aside = tuple(SetAside(t, "too few characters are scored", (2,)) for t in range(5, len(names)))
    dataset = Dataset(label=f"Grasses{extra}", characters=characters, taxa=taxa)
    return Key(dataset, couplets, (0, 1, 3, 4), aside, (Together((3, 4), (0,)),))


def stored(*leads):
    names = (TaxonName(id="n", label="Poa annua"),)
    return Dataset(label="x", names=names, keys=(StoredKey(id="k", label="Key", leads=leads),))


def readable(content, format):
    if format == "docx":
        return "".join(
            etree.fromstring(ZipFile(io.BytesIO(content)).read("word/document.xml")).itertext()
        ).replace("\xa0", " ")
    return content.decode()


def rows_of(content):
    lines = [re.sub(r" \.{2,} ", " > ", line) for line in content.decode().splitlines()]
    return [re.sub(r"(?<=\S) +", " ", line) for line in lines if re.match(r" *\d+[a-z]", line)]


def test_bracketed():
    assert rows_of(render_key(small_key())) == [
        "1a Petals red > 2",
        "1b Petals blue > 3",
        "2a(1) Sepals red > Poa annua",
        "2b Sepals blue > 3",
        "3a(1,2) Fruit red > Poa alpina",
        "3b Fruit blue > Briza media, Briza minor",
    ]


def test_indented_prints_a_shared_subkey_once():
    assert rows_of(render_key(small_key(), layout="indented")) == [
        "1a Petals red",
        "  2a Sepals red > Poa annua",
        "  2b Sepals blue",
        "    3a Fruit red > Poa alpina",
        "    3b Fruit blue > Briza media, Briza minor",
        "1b Petals blue > go to 3",
    ]


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_lists_every_taxon_and_nothing_private(format):
    key = small_key(" <note>shown<note>SECRET</note></note>")
    text = readable(render_key(key, format), format)
    assert all(name in text for name in (*NAMES[:2], *NAMES[3:]))
    assert "too few characters" in text
    assert "secret" not in text.lower()


@pytest.mark.parametrize("format", FORMATS)
def test_a_key_without_couplets_still_names_its_taxa(format):
    text = readable(render_key(replace(small_key(), couplets=()), format), format)
    assert "Briza minor" in text
    assert "Poa annua" in text
    assert {"csv": "Not keyed", "json": '"couplets": []'}.get(format, "no couplets") in text


def test_hundreds_set_aside_are_compact():
    names = [f"Poa {n}" for n in range(400)]
    text = " ".join(render_key(small_key(names=names)).decode().split())
    assert ", ".join(names[5:]) + " [score 3]" in text
    assert "3 fruit" in text


HOSTILE = r"""<script>alert(1)</script> *a* [b](c) | \input{d} 50% $&_#^~ "e" \N"""


def test_users_text_stays_text():
    key = small_key(" " + escape(HOSTILE) + "\x0b")
    page = html.fromstring(render_key(key, "html"))
    assert not page.xpath("//script")
    assert f"Petals {HOSTILE}" in page.text_content()
    assert f"Petals {HOSTILE}" in readable(render_key(key, "docx"), "docx")
    assert r"&lt;script&gt;alert(1)&lt;/script&gt; \*a\* \[b\](c) \| \\input" in readable(
        render_key(key, "markdown"), "markdown"
    )
    assert r"\textbackslash{}input\{d\} 50\% \$\&\_\#" in render_key(key, "latex").decode()
    formula = render_key(small_key(names=("=1+1", *NAMES[1:])), "csv")
    assert b",'=1+1" in formula


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_graphviz_draws_the_text_as_written():
    source = render_key(small_key(" " + escape(HOSTILE)), "dot")
    drawn = subprocess.run(["dot", "-Tsvg"], input=source, capture_output=True, check=True).stdout
    words = "".join("".join(etree.fromstring(drawn).xpath("//*[name()='text']/text()")).split())
    hostile = "".join(HOSTILE.split())
    assert f"Petals{hostile}" in words
    assert f"Poaannua{hostile}" in words


@pytest.mark.parametrize("layout", LAYOUTS)
def test_links_have_targets(layout):
    page = html.fromstring(render_key(small_key(), "html", layout))
    targets = {link[1:] for link in page.xpath("//@href")}
    assert "c3" in targets
    assert targets <= set(page.xpath("//@id"))


def test_word_has_styles_leaders_and_no_dates():
    content = render_key(small_key(), "docx")
    assert {entry.date_time[0] for entry in ZipFile(io.BytesIO(content)).infolist()} == {1980}
    assert content == render_key(small_key(), "docx")
    file = docx.Document(io.BytesIO(content))
    layout = file.styles["Key Lead"].paragraph_format
    assert layout.first_line_indent == -layout.left_indent < 0
    assert layout.tab_stops[0].leader.name == "DOTS"
    leads = [p for p in file.paragraphs if p.style.name.startswith("Key Lead")]
    assert len(leads) == 6
    assert [run.text for run in leads[2].runs if run.italic] == ["Poa\xa0annua"]


@pytest.mark.parametrize("format", DOCUMENT_FORMATS)
def test_tables(format):
    table = Table([phrase("Taxon"), phrase("Awn")], [[phrase("Poa"), phrase("none")]])
    text = readable(write_document(Document(phrase("Differences"), [table]), format), format)
    assert re.search("Taxon.*Awn.*Poa.*none", text, re.S)


def keybase_names(content):
    """The names of a file that keeps KeyBase's rules."""
    rows = list(csv.reader(io.StringIO(content.decode())))
    sizes = Counter(number for number, _, _ in rows)
    assert rows[0][0] == "1"
    assert all(text and to for _, text, to in rows)
    assert min(sizes.values()) > 1
    assert {to for _, _, to in rows if to.isdecimal()} == set(sizes) - {"1"}
    return {to for _, _, to in rows if not to.isdecimal()}


def test_keybase_has_one_name_a_lead():
    names = ("12", "Poa é", *NAMES[2:5], "Aira praecox", "Aira elegans")
    found = keybase_names(render_key(small_key(names=names), "csv"))
    assert found == {"Taxon 12", "Poa é", *names[3:]}
    assert "Aira praecox" in keybase_names(render_key(small_key(), "csv"))


def test_json_adds_words_to_the_numbers():
    data = json.loads(render_key(small_key(), "json"))
    assert data["couplets"][1]["leads"][0] == {
        "character": 2,
        "states": [1],
        "taxa": [1],
        "text": "Sepals red",
        "names": ["Poa annua"],
    }
    assert data["taxon_names"][str(data["set_aside"][0])] == "Aira praecox"


def test_sdd_reads_back_as_the_same_key(tmp_path):
    key = small_key()
    sddtools.write_key(key, tmp_path / "key.xml")
    back = sddtools.read(tmp_path / "key.xml")
    assert rows_of(render_stored(back)) == rows_of(render_key(key))
    assert back.keys[0].leads[0].answers[0].states == ("petalsred",)
    assert not any(taxon.cells for taxon in back.taxa)


def test_real_keys_are_valid_sdd_and_keybase(shared):
    schema = etree.XMLSchema(file=shared / "data/sdd-xsd/SDD.xsd")
    grasses = sddtools.build_key(sddtools.read(shared / "data/delta/grasses"), confirmatory=2)
    for key in (grasses, small_key(), replace(small_key(), couplets=())):
        schema.assertValid(etree.fromstring(render_key(key, "sdd")))
    assert keybase_names(render_key(grasses, "csv")) == {t.name for t in grasses.dataset.taxa}


@pytest.mark.parametrize("name", STORED)
def test_stored_keys_print_every_lead(shared, name):
    path = shared / "data/sdd" / name
    dataset = sddtools.read(path)
    written = etree.fromstring(render_stored(dataset, None, "sdd"))
    etree.XMLSchema(file=shared / "data/sdd-xsd/SDD.xsd").assertValid(written)
    first = etree.parse(path).find(".//{*}IdentificationKeys")
    for layout in ("bracketed", "indented"):
        labelled = html.fromstring(render_stored(dataset, None, "html", layout)).find_class("no")
        leads = [label for label in labelled if re.match(r"\d+[a-z]", label.text_content())]
        assert len(leads) == len(first.findall(".//{*}Lead"))
    assert keybase_names(render_stored(dataset, None, "csv"))


def test_loops_and_lost_parents_lose_no_lead():
    dataset = stored(
        StoredLead(id="a", parent="", statement="first"),
        StoredLead(id="b", parent="", statement="second", name="n"),
        StoredLead(id="c", parent="a", statement="back", goto="b", goto_lead_itself=True),
        StoredLead(id="d", parent="a", statement="itself", subkey="k"),
        StoredLead(id="e", parent="f", statement="hen"),
        StoredLead(id="f", parent="e", statement="egg"),
        StoredLead(id="g", parent="nowhere", statement="orphan", name="n"),
    )
    assert "2a(1) Back > 1b" in rows_of(render_stored(dataset))
    for layout in ("bracketed", "indented"):
        assert len(rows_of(render_stored(dataset, "k", "text", layout))) == 7
    with pytest.raises(sddtools.UsageError, match="leads back to itself"):
        render_stored(dataset, 1, "csv")


def test_depth_has_no_limit():
    depth = sys.getrecursionlimit() + 100
    leads = []
    for n in range(depth):
        parent = f"l{n - 1}" if n else ""
        leads += [
            StoredLead(id="", parent=parent, statement="here", name="n"),
            StoredLead(id=f"l{n}", parent=parent, statement="on"),
        ]
    text = render_stored(stored(*leads), None, "text", "indented")
    assert len(rows_of(text)) == 2 * depth
    assert max(map(len, text.decode().splitlines())) < 80
    assert keybase_names(render_stored(stored(*leads), None, "csv"))


def test_mistakes_are_explained(tmp_path):
    assert format_for("Key.HTM") == "html"
    with pytest.raises(sddtools.UsageError, match=r"\.docx"):
        format_for("key.pdf")
    with pytest.raises(sddtools.UsageError, match="bracketed or indented"):
        render_key(small_key(), layout="yoked")
    with pytest.raises(sddtools.UsageError, match="stores no"):
        render_stored(Dataset())
    sddtools.write_key(small_key(), tmp_path / "key.md")
    with pytest.raises(sddtools.UsageError, match="exists"):
        sddtools.write_key(small_key(), tmp_path / "key.md")


def test_text_and_json_load_nothing_heavy():
    script = "import sys, sddtools.render.keys; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    assert not {"docx", "lxml", "numpy", "matplotlib"} & set(loaded.decode().split())


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdfLaTeX")
def test_latex_compiles(tmp_path):
    sddtools.write_key(small_key(" 5 µm ≤ α " + escape(HOSTILE)), tmp_path / "key.tex")
    command = ["pdflatex", "-interaction=nonstopmode", "key.tex"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=60)
    assert result.returncode == 0, result.stdout
