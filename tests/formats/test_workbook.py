"""The workbook: written, edited as a person would, and read again."""

import csv
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from openpyxl import Workbook, load_workbook
from openpyxl.comments import Comment

import sddtools
from sddtools.matrix import Matrix
from sddtools.model import DataError, Dataset, Taxon
from sddtools.text.cells import CellWords
from tests.conftest import ROOT
from tests.office import saved_by_libreoffice
from tests.real_data import SDD_FILES
from tests.strategies import datasets
from tests.trips import assert_same, read_back

SOURCE = """
sddtools: 1
characters:
  petals: {states: [red, {label: white, media: white.jpg}, blue], reliability: 8}
  shape: {type: ordered, states: [linear, lanceolate, elliptic, ovate]}
  length: {unit: mm, error: 0.5, only_if: {petals: [red, white]}}
taxa:
  Aus bus: {about: {media: bus.jpg}, petals: red, shape: linear to ovate, length: 3-5}
  Aus cus: {petals: white <holotype>, shape: ovate, length: 6-9}
  Aus dus: {petals: blue, shape: elliptic}
"""
STATES = 13
"""The first column of states on the Characters sheet."""
REAL = ["delta/grasses", "delta/ponerini", "delta/cflora", *(f for f in SDD_FILES if "/xper" in f)]


class Copy:
    def __init__(self, folder, source=SOURCE):
        self.master, self.path = folder / "master.yaml", folder / "copy.xlsx"
        self.master.write_text(source)
        sddtools.convert(self.master, self.path)
        self.book = load_workbook(self.path)
        self.matrix, self.characters = self.book["Matrix"], self.book["Characters"]

    def set_states(self, line, names):
        for at in range(6):
            self.characters.cell(line, STATES + at).value = names[at] if at < len(names) else None

    def load(self):
        self.book.save(self.path)
        return sddtools.load(self.path)

    def read(self):
        reading = self.load()
        assert [str(d) for d in reading.diagnostics if d.severity != "info"] == []
        return reading.datasets[0]

    def merge(self, old="", new="", **options):
        self.book.save(self.path)
        self.master.write_text(self.master.read_text().replace(old, new))
        return sddtools.merge(self.master, self.path, **options)


@pytest.fixture
def copy(tmp_path):
    return Copy(tmp_path)


def said(dataset, name):
    character, words = dataset.character(name), CellWords(dataset)
    return [words.cell(t.cells.get(character.id), character).replace('"', "") for t in dataset.taxa]


def scores(dataset):
    matrix = Matrix(dataset)
    return [
        (
            [state.name for state in c.states] if c.categorical else [],
            c.type,
            c.reliability,
            matrix.lacking(i),
            [
                (x.status, x.states, x.spans)
                for x in (matrix.cell(t, i) for t in range(len(dataset.taxa)))
            ],
        )
        for i, c in enumerate(dataset.characters)
    ]


def test_real_data_come_back_whole(shared, tmp_path):
    sources = [sddtools.read(shared / "data" / name, keep_going=True) for name in REAL]
    paths = [tmp_path / f"{number}.xlsx" for number in range(len(REAL))]
    for source, path in zip(sources, paths, strict=True):
        sddtools.write(source, path)
        assert_same((source,), read_back(path))
    (tmp_path / "again").mkdir()
    for source, path in zip(sources, saved_by_libreoffice(paths, tmp_path / "again"), strict=True):
        assert_same((source,), read_back(path))


@pytest.mark.parametrize("name", REAL)
def test_scores_need_no_remainder(shared, tmp_path, name):
    source = sddtools.read(shared / "data" / name, keep_going=True)
    sddtools.write(source, tmp_path / "a.xlsx")
    book = load_workbook(tmp_path / "a.xlsx")
    del book["sddtools"]
    book.save(tmp_path / "b.xlsx")
    for before, after in zip(
        scores(source), scores(sddtools.read(tmp_path / "b.xlsx")), strict=True
    ):
        assert [name.split(" #")[0] for name in after[0]] == before[0] and after[1:] == before[1:]


@settings(max_examples=60, report_multiple_bugs=False)
@given(first=datasets(), second=datasets())
def test_generated_data_sets(first, second):
    with TemporaryDirectory() as folder:
        sddtools.write([first, second], Path(folder, "a.xlsx"))
        assert_same((first, second), read_back(Path(folder, "a.xlsx")))


def test_the_stored_version_opens():
    stored = ROOT / "tests/stored/workbook-1"
    assert_same(sddtools.read_all(stored / "data.yaml"), read_back(stored / "data.xlsx"))


def test_it_is_fit_to_work_in(copy):
    assert copy.matrix.freeze_panes == "B2" and copy.matrix["D2"].number_format == "@"
    assert [cell.value for cell in copy.matrix[2]] == ["Aus bus", "red", "linear to ovate", "3–5"]
    assert copy.matrix["D4"].fill.fgColor.rgb == "FFD9D9D9"
    lists = copy.matrix.data_validations.dataValidation
    assert len(lists) == 2 and not any(one.showErrorMessage for one in lists)


@pytest.mark.parametrize("name", ["=1+1", "<r><t>x</t></r>", "'quoted", "taxon", "3-6"])
def test_text_stays_text(tmp_path, name):
    dataset = Dataset(taxa=(Taxon(id="a", label=name, detail=name),))
    sddtools.write(dataset, tmp_path / "a.xlsx")
    assert {
        cell.data_type for cell in load_workbook(tmp_path / "a.xlsx")["Taxa"][2] if cell.value
    } == {"s"}
    assert sddtools.read(tmp_path / "a.xlsx") == dataset


def test_a_state_is_renamed(copy):
    copy.set_states(2, ["red", "cream", "blue"])
    copy.matrix["B4"] = "blue or cream"
    dataset = copy.read()
    assert said(dataset, "petals") == ["red", "cream <holotype>", "blue or cream"]
    assert dataset.characters[0].states[1].media[0].source == "white.jpg"
    assert dataset.characters[2].rules == sddtools.read(copy.master).characters[2].rules


def test_states_are_reordered_and_added(copy):
    copy.set_states(3, ["linear", "oblong", "ovate", "elliptic", "lanceolate"])
    assert Matrix(copy.read()).cell(0, 1).states == 0b111


def test_states_are_joined(copy):
    copy.set_states(2, ["red", "red", "blue"])
    copy.matrix["B2"] = "red (60%) or white (30%)"
    dataset = copy.read()
    assert [state.name for state in dataset.characters[0].states] == ["red", "blue"]
    assert said(dataset, "petals") == ["red (frequency 0.90)", "red <holotype>", "blue"]
    assert not [d for d in sddtools.validate(dataset) if d.severity == "error"]


def test_a_state_that_is_not_listed(copy):
    copy.matrix["B2"] = "red or whiet"
    (error,) = copy.load().diagnostics
    assert (error.cell, error.code) == ("Matrix!B2", "table-state") and '"white"' in error.message


@pytest.mark.parametrize(
    "places", [["Characters!A4"], ["Matrix!D1"], ["Characters!A4", "Matrix!D1"]]
)
def test_a_character_is_renamed(copy, places):
    for sheet, cell in (place.split("!") for place in places):
        copy.book[sheet][cell] = "petal length" + " (mm)" * (sheet == "Matrix")
    dataset = copy.read()
    assert said(dataset, "petal length") == ["3-5 mm", "6-9 mm", "not scored"]
    assert len(dataset.characters) == 3 and dataset.characters[2].error


@pytest.mark.parametrize("sheet", ["Matrix", "Taxa"])
def test_a_taxon_is_renamed(copy, sheet):
    copy.book[sheet]["A2"] = "Bus bus"
    taxa = copy.read().taxa
    assert [taxon.name for taxon in taxa] == ["Bus bus", "Aus cus", "Aus dus"] and taxa[0].media


def test_a_new_taxon_inherits_nothing(copy):
    for cell, text in zip(copy.matrix[2], ["Xus yus", "blue", "ovate", None], strict=True):
        cell.value = text
    reading = copy.load()
    assert not any(taxon.media for taxon in reading.datasets[0].taxa)
    assert "remainder-unmatched" in [d.code for d in reading.diagnostics]


def test_characters_are_reordered_and_added(copy):
    copy.characters.move_range("A2:Z2", rows=3)
    copy.characters["A2"], copy.characters["M2"] = "fruit", "dry; juicy"
    copy.matrix["E1"], copy.matrix["E2"] = "fruit", "juicy, rarely dry"
    copy.matrix["D2"].comment = Comment("one sheet", "Ann")
    dataset = copy.read()
    assert [character.name for character in dataset.characters] == [
        "fruit",
        "shape",
        "length",
        "petals",
    ]
    assert said(dataset, "fruit")[0] == "juicy or rarely dry"
    assert said(dataset, "length")[0] == "3-5 mm <one sheet>"


def test_a_changed_unit_is_not_guessed_at(copy):
    copy.characters["C4"] = "cm"
    assert "workbook-unit" in [d.code for d in copy.load().diagnostics]


def test_credits_and_groups(copy):
    copy.book["About"]["B3"] = "A. Author; B. Author"
    copy.characters["D2"], copy.characters["D3"] = "Flower", "Leaf"
    dataset = copy.read()
    assert [agent.name for agent in dataset.agents] == ["A. Author", "B. Author"]
    assert [character.heading for character in dataset.characters] == ["Flower", "Leaf", ""]


def test_a_damaged_hidden_sheet(copy):
    copy.book["sddtools"]["B2"] = "damaged"
    reading = copy.load()
    assert [d.code for d in reading.diagnostics] == ["remainder-damaged"]
    assert said(reading.datasets[0], "petals") == ["red", "white <holotype>", "blue"]


def test_one_made_from_nothing(tmp_path):
    book = Workbook()
    sheets = {
        "Sheet": [
            ["My scores"],
            ["Species", "Author", "shape", "leaf min", "leaf max", "hairs"],
            ["Aus bus", "L.", "narrow to round", 2, 4, "dense"],
            ["Aus cus", "Mill.", "middling", 5, 7, "sparse"],
        ],
        "Characters": [
            ["Label", "States", "Type", "Unit", "Wording"],
            ["shape", "narrow, middling, round", "ordered", None, "Leaves"],
            ["leaf", None, None, "mm"],
            ["seed", None, "real", "mm"],
        ],
        "Specimens": [
            ["taxon", "locality", "seed"],
            ["Aus bus", "Kew", 1.5],
            ["Aus bus", "Kew", 2.5],
        ],
    }
    for name, rows in sheets.items():
        sheet = book[name] if name in book else book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    dataset = sddtools.read(tmp_path / "a.xlsx")
    assert [character.id for character in dataset.characters] == ["shape", "leaf", "seed", "hairs"]
    assert (
        Matrix(dataset).cell(0, 0).states == 0b111 and Matrix(dataset).cell(1, 1).spans[0].high == 7
    )
    assert (
        dataset.taxa[0].label == "Aus bus <note>L.</note>"
        and dataset.taxa[0].cells["seed"].values[0].mean == 2
    )
    assert dataset.taxa[0].samples[0].specimens[0].detail == "locality: Kew"


def test_summaries_follow_the_specimens(tmp_path):
    (tmp_path / "s.csv").write_text("id,taxon,leaf (mm)\na,Aus bus,2\nb,Aus bus,4\nc,Aus cus,9")
    sddtools.write(sddtools.summarize(tmp_path / "s.csv").dataset, tmp_path / "s.yaml")
    copy = Copy(tmp_path, (tmp_path / "s.yaml").read_text())
    copy.book["Specimens"].append(["Aus bus", "d", 12])
    summary = copy.read().taxa[0].cells["leaf"].values[0]
    assert (summary.n, summary.mean, summary.max) == (3, 6, 12)


def test_three_way_merge(copy):
    copy.matrix["B3"], copy.matrix["D3"] = "white or blue", None
    copy.matrix.append(["Aus eus", "pink"])
    copy.set_states(2, ["crimson", "white", "blue", "pink"])
    copy.characters["H3"] = 9
    result = copy.merge("3-5}", "3-7}")
    assert said(result.dataset, "length") == ["3-7 mm", "not scored", "not scored", "not scored"]
    assert said(result.dataset, "petals") == ["crimson", "white <holotype> or blue", "blue", "pink"]
    assert result.dataset.characters[1].reliability == 9 and result.dataset.taxa[0].media
    assert (result.cells["changed"], result.cells["cleared"]) == (1, 1)
    assert sddtools.merge(result.dataset, copy.path).dataset == result.dataset


@pytest.mark.parametrize(
    ("way", "value"), [("keep", "3-7 mm"), ("replace", "2-5 mm"), ("both", "3-7 mm or 2-5 mm")]
)
def test_a_true_conflict(copy, way, value):
    copy.matrix["D2"] = "2-5"
    with pytest.raises(DataError, match=r"Matrix!D2.*3-7 mm.*2-5 mm"):
        copy.merge("3-5}", "3-7}")
    assert said(copy.merge(on_conflict=way).dataset, "length")[0] == value


def test_a_copy_deletes_no_taxon_and_brings_none_back(copy):
    copy.matrix.delete_rows(2)
    result = copy.merge("  Aus dus: {petals: blue, shape: elliptic}\n", "")
    assert [taxon.name for taxon in result.dataset.taxa] == ["Aus bus", "Aus cus"]
    assert "merge-not-removed" in [d.code for d in result.diagnostics]


def test_units_are_never_mixed_by_a_merge(copy):
    copy.matrix["D2"] = "2-5"
    with pytest.raises(DataError, match="merge-misfit"):
        copy.merge("unit: mm", "unit: cm")


def test_an_edited_csv(tmp_path):
    master, sent, back = tmp_path / "master.yaml", tmp_path / "sent.csv", tmp_path / "back.csv"
    master.write_text(SOURCE)
    sddtools.convert(master, sent)
    back.write_bytes(
        sent.read_bytes().replace(b"white,", b"white/red,").replace("6–9".encode(), b"")
    )
    master.write_text(SOURCE.replace("3-5}", "3-7}"))
    merged = sddtools.merge(master, back, base=sent).dataset
    assert said(merged, "length")[:2] == ["3-7 mm", "not scored"]
    assert said(merged, "petals")[1] == "white <holotype> or red"
    result = sddtools.merge(master, back, on_conflict="replace")
    assert said(result.dataset, "petals")[1] == "white <holotype> or red"
    assert "merge-left-empty" in [d.code for d in result.diagnostics]


def test_problems_are_marked_on_their_cells(copy, tmp_path, cli):
    copy.matrix["D2"] = "5-3"
    copy.load()
    cli("validate", copy.path, "-o", tmp_path / "marked.xlsx", status=1)
    book = load_workbook(tmp_path / "marked.xlsx")
    assert (
        "5-3" in book["Matrix"]["D2"].comment.text
        and book["Problems found"]["A2"].value == "Matrix!D2"
    )
    book["Matrix"]["D2"] = "3–5"
    book.save(tmp_path / "mended.xlsx")
    assert_same(sddtools.read_all(copy.master), read_back(tmp_path / "mended.xlsx"))
    (tmp_path / "t.csv").write_text("taxon,a (mm),b (mm)\nAus bus,1,5-3")
    cli("validate", tmp_path / "t.csv", "-o", tmp_path / "t.xlsx", status=1)
    assert load_workbook(tmp_path / "t.xlsx").active["C2"].comment


def test_written_in_place_it_keeps_a_copy(copy):
    copy.book.create_sheet("Mine")["A1"] = "my own"
    copy.book.save(copy.path)
    before = copy.path.read_bytes()
    sddtools.convert(copy.path, copy.path, force=True)
    assert before in [path.read_bytes() for path in copy.path.parent.glob("*.bak*")]


def test_numbers_alone(copy, tmp_path):
    sddtools.convert(copy.master, tmp_path / "n.csv", "numeric-csv")
    rows = list(csv.DictReader((tmp_path / "n.csv").read_text().splitlines()))
    assert [row["petals: red"] for row in rows] == ["1", "0", "0"]
    assert [row["length (mm) high"] for row in rows] == ["5", "9", ""]
    assert 3 < float(rows[0]["length (mm) [estimated mean]"]) < 5
