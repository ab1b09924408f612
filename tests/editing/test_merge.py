from decimal import Decimal

import pytest

import sddtools
from sddtools import Matrix
from sddtools import model as m
from sddtools.editing.values import shown
from tests.conftest import ROOT

MAPLES = sddtools.read(ROOT / "samples/maples")


@pytest.fixture
def merge(tmp_path):
    def run(text, base=MAPLES, **options):
        (tmp_path / "new.csv").write_text(text)
        return sddtools.merge(base, tmp_path / "new.csv", **options)

    return run


def value(result, taxon, character):
    data = result.dataset
    return shown(Matrix(data).cell(taxon - 1, character - 1), data.characters[character - 1])


def test_labels_numbers_and_units_agree(merge):
    result = merge(
        "taxon,Buds,5,leaf blades (mm),fruit wings,petiole sap\n"
        "acer rubrum,Red or brown,3,60-110,nearly parallel to acute,\n"
        "Acer campestre L.,2,1-2,,#3,milky\n"
    )
    assert result.dataset == MAPLES and result.cells == {"unchanged": 8}


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx", "a.xml", "a.nex"])
def test_own_export_changes_nothing(tmp_path, name):
    sddtools.write(MAPLES, tmp_path / name)
    assert sddtools.merge(MAPLES, tmp_path / name).dataset == MAPLES


@pytest.mark.parametrize(
    ("choice", "expected"), [("keep", "clear"), ("replace", "milky"), ("both", "milky / clear")]
)
def test_conflicts(merge, choice, expected):
    table = "taxon,petiole sap\nAcer rubrum,milky\n"
    with pytest.raises(sddtools.DataError, match=r'"clear".*"milky"'):
        merge(table)
    assert value(merge(table, on_conflict=choice), 6, 6) == expected


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("taxon,petiole sap\nAcer rubrun,clear", 'mean "Acer rubrum"'),
        ("taxon,petiole sap\nAcer rubra,clear", 'mean "Acer rubrum"'),
        ("taxon,petiol sap\nAcer rubrum,clear", 'mean "petiole sap"'),
        ("taxon,petiole sap\nAcer rubrum,claer", 'mean "clear"'),
        ("taxon,petiole sap\nAcer rubrum,0", "numbered from 1"),
        ("taxon,petiole sap\nAcer rubrum,7", "no state number 7"),
        ("taxon,leaves with\nAcer rubrum,2", "more than one"),
        ("taxon,leaf blades (g)\nAcer rubrum,2", 'in "g"'),
        ("taxon,#3\nAcer rubrum,5", "inapplicable"),
    ],
)
def test_doubt_is_an_error(merge, table, words):
    with pytest.raises(sddtools.DataError, match=words):
        merge(table)


def test_additions(merge):
    result = merge("taxon,bark,petiole sap\nAcer griseum,peeling,amber\n", add=["states"])
    assert [value(result, 7, c) for c in (1, 6, 12)] == ["unknown", "amber", "peeling"]
    assert sum(d.code == "merge-added" for d in result.diagnostics) == 3


def test_zero_and_one(merge):
    hairs = m.Character(
        id="hairs", states=(m.State(id="p", label="present"), m.State(id="a", label="absent"))
    )
    base = m.Dataset(characters=(hairs,), taxa=(m.Taxon(id="x"), m.Taxon(id="y")))
    result = merge("taxon,hairs\nx,0\ny,1\n", base)
    assert [value(result, t, 1) for t in (1, 2)] == ["absent", "present"]


def test_statistics_join_a_range(tmp_path):
    rows = "".join(f"Acer rubrum,{x}\n" for x in (70, 80, 90))
    (tmp_path / "s.csv").write_text(f"taxon,leaf blades (mm)\n{rows}")
    summary = sddtools.summarize(tmp_path / "s.csv").dataset
    merged = sddtools.merge(sddtools.estimate(MAPLES), summary).dataset
    cell = Matrix(merged).cell(5, 3)
    (one,) = cell.measurements
    assert (one.low, one.high, one.mean, one.sd, one.n) == (6, 11, 8, 1, 3)
    assert cell.cell.estimate is None
    (specimen,) = merged.taxa[5].samples[0].specimens[0].cells.values()
    assert specimen.values[0].centre == Decimal(7)
    assert sddtools.merge(merged, summary).dataset == merged


def test_command_writes_nothing_on_conflict(cli, tmp_path):
    (tmp_path / "t.csv").write_text("taxon,petiole sap\nAcer rubrum,milky\n")
    command = ("merge", ROOT / "samples/maples", tmp_path / "t.csv", "-o", tmp_path / "o.yaml")
    cli(*command, status=1)
    assert not (tmp_path / "o.yaml").exists()
    assert "1 replaced" in cli(*command, "--on-conflict", "replace").output


def test_a_capitalised_word_need_not_be_an_author(merge):
    base = m.Dataset(characters=MAPLES.characters, taxa=(m.Taxon(id="x", label="Aus bus Male"),))
    with pytest.raises(sddtools.DataError, match="Did you mean"):
        merge("taxon,petiole sap\nAus bus Female,clear\n", base)


def test_listed_counts_are_their_range(merge):
    assert merge("taxon,#2\nAcer rubrum,3 or 4 or 5\n").cells == {"unchanged": 1}
