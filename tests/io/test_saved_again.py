"""Files as people, spreadsheets and zip programs save them."""

import json
import shutil
import unicodedata
import zipfile
from decimal import Decimal

import pytest
from openpyxl import Workbook

import sddtools
from sddtools.tables import read_grid
from tests.process import SAMPLES

LUCID = ",A,B\nleaf:red,1,0\nleaf:green,0,2\nwidth#,1:1:2:3:4,1:5:6:7:8\n"


def saved(path, text):
    path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        (LUCID.replace(",0", ",0E+00").replace(",2\n", ",2.00E+00\n"), []),
        ("A,B,\n1,0,leaf:red\n0,2,leaf:green\n1:1:2:3:4,1:5:6:7:8,width#\n", []),
        (LUCID.replace("\n", ",checked\n").replace("checked", "Remarks", 1), ["lucid-remarks"]),
    ],
)
def test_lucid_csv(text, codes, tmp_path):
    reading = sddtools.load(saved(tmp_path / "b.csv", text))
    assert reading.datasets == (sddtools.read(saved(tmp_path / "a.csv", LUCID)),)
    assert [d.code for d in reading.diagnostics] == codes


def test_lif3_says_what_it_leaves(tmp_path):
    path = tmp_path / "a.lif3"
    sddtools.convert(saved(tmp_path / "a.csv", LUCID), path)
    assert not sddtools.load(path).diagnostics
    more = 'weight="0.5" list_view_name="other" thumb_path="a.jpg"'
    saved(path, path.read_text().replace('weight="1.0"', more, 1))
    said = [d.message.partition(" are")[0] for d in sddtools.load(path).diagnostics]
    assert said == ["Feature weights", "Alternative names", "Thumbnails"]


def test_percentages_are_read_as_shown(tmp_path):
    book = Workbook()
    book.active["B2"] = "taxon"
    book.active["C2"], book.active["D2"] = "cover", "share"
    for row, name, value in ((3, "A", 0.07), (4, "B", 0.255)):
        book.active.cell(row, 2, name)
        book.active.cell(row, 3, value).number_format = "0%"
        book.active.cell(row, 4, value).number_format = '0.0"%"'
    book.save(tmp_path / "a.xlsx")
    assert read_grid(tmp_path / "a.xlsx").rows == [["A", "7%", "0.07 %"], ["B", "25.5%", "0.255 %"]]
    data = sddtools.read(tmp_path / "a.xlsx")
    assert data.characters[0].unit == "%"
    assert data.taxa[1].cells["cover"].values[0].centre == Decimal("25.5")


def test_no_break_spaces_in_a_directive(tmp_path):
    specs = shutil.copytree(SAMPLES / "maples", tmp_path / "maples") / "specs"
    saved(specs, specs.read_text().replace("CHARACTER TYPES", "CHARACTER\u00a0TYPES"))
    assert "\u00a0" in specs.read_text(encoding="utf-8")
    assert not sddtools.diff(SAMPLES / "maples", specs.parent)


def test_merge_matches_accents_however_they_are_stored(tmp_path):
    text = "sddtools: 1\ncharacters: {côté: {states: [é, b]}}\ntaxa: {Aus bus Lév.: {}, Aé: {}}\n"
    base = sddtools.read(saved(tmp_path / "a.yaml", unicodedata.normalize("NFD", text)))
    table = saved(tmp_path / "a.csv", "taxon,côté\nAus bus,é\nAé,b\n")
    merged = sddtools.merge(base, table).dataset
    assert merged.characters == base.characters
    assert [len(taxon.cells) for taxon in merged.taxa] == [1, 1]


def test_a_state_with_a_full_stop(tmp_path, cli):
    table = saved(tmp_path / "a.csv", "specimen,petiole sap\nK1,milky\nK2,Milky.\n")
    first, second = json.loads(
        cli("identify", SAMPLES / "maples", "--specimens", table, "--json").stdout
    )
    assert first["candidates"] == second["candidates"]


@pytest.mark.parametrize("name", ["maples.xml", "MAPLES", "data/maples.sdd"])
def test_a_zip_is_searched_by_content(name, tmp_path):
    sddtools.convert(SAMPLES / "maples", tmp_path / "a.xml")
    others = {"meta.json": "{}", "eml.xml": "<eml/>", "a.yml": "a: 1", "img/a.png": "", "._a": ""}
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.write(tmp_path / "a.xml", name)
        for other, text in others.items():
            archive.writestr(other, text)
    assert not sddtools.diff(tmp_path / "a.zip", SAMPLES / "maples")


def test_reports_are_not_taken_for_data_sets(tmp_path, cli):
    data = shutil.copy(SAMPLES / "bamboos.yaml", tmp_path)
    specimens = shutil.copy(SAMPLES / "milfoils.csv", tmp_path)
    shutil.copy(SAMPLES / "conifers-choices.yaml", tmp_path)
    (tmp_path / "~$open.xlsx").write_bytes(b"lock")
    cli("key", SAMPLES / "maples", "-o", tmp_path / "key.csv")
    cli("key", SAMPLES / "maples", "-o", tmp_path / "key.json")
    cli("diagnose", SAMPLES / "maples", 1, 2, "-o", tmp_path / "differences.csv")
    cli("estimate", data, "--table", tmp_path / "assumed.csv")
    cli("identify", data, "--specimens", SAMPLES / "bamboo-types.csv", "-o", tmp_path / "id.tsv")
    assert list(map(str, sddtools.find_sources(tmp_path))) == [str(data), str(specimens)]
    assert "holds a key's leads" in cli("info", tmp_path / "key.json", status=2).output
    assert "summarize" in cli("info", specimens, status=1).output
