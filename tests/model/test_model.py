import pickle
from dataclasses import FrozenInstanceError
from decimal import Decimal

import pytest
from pydantic import ValidationError

import sddtools
from sddtools.model import Cell, Character, Dataset, Measurement, Media, Taxon, replace
from sddtools.model.stored import to_json, to_plain
from tests.conftest import ROOT

MAPLES = sddtools.read(ROOT / "samples" / "maples")


@pytest.mark.parametrize("fields", [{"id": 3}, {"type": "banana"}, {"colour": "red"}])
def test_wrong_fields_are_refused_when_made_and_when_copied(fields):
    good = Character(id="a")
    for make in (Character, lambda **f: replace(good, **f), lambda **f: good.model_copy(update=f)):
        with pytest.raises(ValidationError):
            make(**fields)


def test_floats_become_the_digits_that_were_typed(tmp_path):
    ranges = {"Aus": (1.1, 2.3), "Bus": (4.0, 5.5)}
    taxa = [
        Taxon(id=name, cells={"x": Cell(values=[Measurement(low=low, high=high)])})
        for name, (low, high) in ranges.items()
    ]
    dataset = Dataset(characters=[Character(id="x", type="real")], taxa=taxa)
    assert taxa[0].cells["x"].values[0].low == Decimal("1.1")
    assert "1.1–2.3" in sddtools.describe(dataset)
    assert sddtools.validate(dataset) == []
    assert sddtools.Identifier(dataset).identify({"x": 5}).best.taxon == "Bus"
    sddtools.write(dataset, tmp_path / "d", "delta")
    assert sddtools.read(tmp_path / "d") == dataset


def test_nothing_can_be_changed_in_place():
    taxon = MAPLES.taxa[0]
    key, cell = next(iter(taxon.cells.items()))
    with pytest.raises(FrozenInstanceError):
        cell.note = "x"
    for mapping in (taxon.cells, cell.attributes):
        with pytest.raises(TypeError, match="frozen"):
            mapping[key] = cell
    assert not Cell().attributes


def test_equal_values_hash_alike_and_survive_copying():
    copies = (
        pickle.loads(pickle.dumps(MAPLES)),
        Dataset.model_validate(MAPLES.model_dump()),
        Dataset.model_validate_json(MAPLES.model_dump_json()),
    )
    assert {MAPLES, *copies} == {MAPLES}


def test_digits_are_part_of_a_measurement():
    assert len({Measurement(centre=text) for text in ("2", "2.0", "2.0")}) == 2


def test_the_stored_form_is_frozen():
    """Users' files hold digests of exactly this."""
    value = Measurement(
        low="1.50", credibility=1e-5, distribution={"family": "normal", "mean": 1e16, "sd": 1.5e-7}
    )
    cell = Cell(values=[value], note="é\n", media=[Media(type="Image")])
    assert to_json(to_plain(cell), sort_keys=True) == (
        '{"media":[{"type":"Image"}],"note":"é\\n","values":[{"credibility":0.00001,'
        '"distribution":{"family":"normal","mean":1e16,"sd":1.5e-7},"kind":"measurement",'
        '"low":"1.50"}]}'
    )
