"""What fuzz/run.py found, made small."""

import pytest

import sddtools
from sddtools.model import Cell, Character, Dataset, Taxon, TextValue


def with_text(text):
    taxon = Taxon(id="a", label="A", cells={"x": Cell(values=(TextValue(text=text),))})
    return Dataset(characters=(Character(id="x", label="x", type="text"),), taxa=(taxon,))


@pytest.mark.parametrize(
    "dataset",
    [
        pytest.param(with_text("MÃ©diterranÃ©e"), id="bytes that pass for UTF-8"),
        pytest.param(with_text("ÿ¤" * 200), id="text that looks like noise"),
        pytest.param(
            Dataset(characters=(Character(id="x", label="x", type="real", unit="2. mm"),)),
            id="a unit that looks like a state",
        ),
        pytest.param(
            Dataset(taxa=(Taxon(id="long", label="long " * 15 + "name 2,4-D"),)),
            id="a name that wraps before something like an attribute",
        ),
        pytest.param(
            Dataset(taxa=(Taxon(id="a", label="Form 1,2 (<3 mm)"),)),
            id="a name with that and a literal bracket",
        ),
    ],
)
def test_delta_comes_back(dataset, tmp_path):
    sddtools.write(dataset, tmp_path / "out", "delta")
    assert sddtools.read(tmp_path / "out") == dataset


def test_a_number_with_two_kinds_of_point_is_refused():
    with pytest.raises(sddtools.DataError, match="not one number"):
        sddtools.estimate("70 cm to 1.62·5")


def test_an_unknown_directive_does_not_become_a_known_one(tmp_path):
    (tmp_path / "data").write_text("*KEY\nSTATES x\n*CHARACTER LIST #1. a/")
    sddtools.convert(tmp_path / "data", tmp_path / "out", "delta")
    assert sddtools.diff(tmp_path / "data", tmp_path / "out") == []


def test_a_file_with_a_customary_name_is_read_whatever_it_opens_with(tmp_path):
    (tmp_path / "chars").write_text("*HOUSE RULE " + "words " * 900 + "\n*CHARACTER LIST #1. a/")
    assert len(sddtools.read(tmp_path).characters) == 1
