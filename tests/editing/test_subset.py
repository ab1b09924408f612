from dataclasses import astuple, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sddtools
from sddtools import Matrix
from sddtools.checks import check
from tests import strategies
from tests.conftest import ROOT


def assert_same(whole, rows, columns):
    part = sddtools.subset(whole, taxa=[r + 1 for r in rows], characters=[c + 1 for c in columns])
    before, after = Matrix(whole), Matrix(part)
    for row, taxon in enumerate(sorted(rows)):
        for column, character in enumerate(sorted(columns)):
            was, now = before.cell(taxon, character), after.cell(row, column)
            assert astuple(replace(now, source=was.source, cell=was.cell)) == astuple(was)
    errors = [{d.code for d in check(x, advice=False)} for x in (whole, part)]
    assert errors[1] <= errors[0]
    return part


@settings(max_examples=150)
@given(strategies.datasets(), st.data())
def test_cells_resolve_as_before(whole, data):
    rows, columns = (
        data.draw(st.sets(st.sampled_from(range(len(x))), min_size=1))
        for x in (whole.taxa, whole.characters)
    )
    part = assert_same(whole, rows, columns)
    for index, taxon in enumerate(whole.taxa):
        assert (repr(taxon.id) in repr(part)) == (index in rows)


@pytest.mark.parametrize(
    "name", ["delta/grasses", "delta/ponerini", "sdd/diversitydescriptions/Cicad.sdd11.xml"]
)
def test_real_data(shared, name):
    whole = sddtools.read(shared / "data" / name)
    part = assert_same(whole, range(1, len(whole.taxa), 3), range(1, len(whole.characters), 2))
    assert repr(whole.taxa[0].label) not in repr(part)


def test_command_keeps_source_numbers(cli, tmp_path):
    lists = ("--include-taxa", "Acer negundo,1", "--include-characters", "5,petiole sap")
    cli("convert", ROOT / "samples/maples", tmp_path / "a.nex", *lists)
    text = (tmp_path / "a.nex").read_text()
    assert "2 '#6 petiole sap'" in text and "NTAX=2" in text
    cli("convert", ROOT / "samples/maples", tmp_path / "b.nex", "--include-taxa", "Acer", status=2)


def test_a_ratio_keeps_its_values_without_its_parts(tmp_path):
    (tmp_path / "a.yaml").write_text(
        "sddtools: 1\n"
        "characters: {length: {unit: mm}, width: {unit: mm}, shape: {ratio: [length, width]}}\n"
        "taxa: {Aus bus: {length: 6, width: 2}}\n"
    )
    part = assert_same(sddtools.read(tmp_path / "a.yaml"), [0], [0, 2])
    assert part.characters[1].ratio == ()
