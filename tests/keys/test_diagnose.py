import csv
import json
from itertools import combinations

import pytest

import sddtools
from benchmarks.small_matrices import random_dataset
from sddtools.keys import diagnosis
from sddtools.matrix import Matrix, bits
from sddtools.matrix.intervals import intervals
from tests.conftest import ROOT

MAPLES = ROOT / "samples" / "maples"


def possible(matrix, taxon, index):
    """Intervals that a specimen could show, and whether it could lack the character."""
    cell, character = matrix.cell(taxon, index), matrix.characters[index]
    if cell.status == "inapplicable":
        return [], True
    if cell.status == "unknown" or cell.or_unknown:
        return None
    lacks = matrix.may_be_ruled_out(taxon, index)
    values = (
        intervals(cell, character) if character.numeric else [(s, s) for s in bits(cell.states)]
    )
    return values, bool(lacks or cell.or_inapplicable)


def disjoint(matrix, a, b, index):
    one, other = possible(matrix, a, index), possible(matrix, b, index)
    if one is None or other is None or (one[1] and other[1]):
        return False
    return not any(p <= s and r <= q for p, q in one[0] for r, s in other[0])


def controllers(matrix, index):
    rules = matrix.characters[index].rules
    direct = {matrix.position[c.character] for rule in rules for c in rule.conditions}
    return direct.union(*(controllers(matrix, c) for c in direct))


def separating(matrix, a, b):
    usable = (
        i
        for i, c in enumerate(matrix.characters)
        if (c.numeric or c.states) and not c.excluded and c.reliability != 0
    )
    found = {i for i in usable if disjoint(matrix, a, b, i)}
    lacking = {i for i in found if possible(matrix, a, i)[1] or possible(matrix, b, i)[1]}
    return {i for i in found if not (i in lacking and controllers(matrix, i) & found)}


def check(dataset, by, exhaustive_up_to):
    matrix = Matrix(dataset)
    for taxon in range(len(dataset.taxa)):
        result = sddtools.diagnose(dataset, taxon + 1, by=by)
        chosen = {trait.number - 1 for trait in result.characters}
        options = {
            other.id: separating(matrix, taxon, n)
            for n, other in enumerate(dataset.taxa)
            if n != taxon and not other.excluded
        }

        def suffices(characters, options=options):
            return all(len(o.intersection(characters)) >= min(by, len(o)) for o in options.values())

        assert suffices(chosen)
        assert not any(suffices(chosen - {spare}) for spare in chosen)
        short = {other: len(o) for other, o in options.items() if len(o) < by}
        assert {u.taxon: u.differences for u in result.unseparated} == short
        if result.minimum and 0 < len(chosen) <= exhaustive_up_to:
            useful = set().union(*options.values())
            assert not any(map(suffices, combinations(useful, len(chosen) - 1)))
        yield result


@pytest.mark.parametrize("by", [1, 2])
@pytest.mark.parametrize("name", ["grasses", "ponerini"])
def test_real_diagnoses_by_brute_force(shared, name, by):
    results = list(check(sddtools.read(shared / "data" / "delta" / name), by, 4))
    assert any(result.minimum and result.characters for result in results)


@pytest.mark.parametrize("by", [1, 2, 3])
def test_random_diagnoses_are_minimum(by):
    for seed in range(25):
        assert all(r.minimum for r in check(random_dataset(seed, 9, 8, realistic=True), by, 8))


def test_without_the_search_it_is_still_right_and_claims_no_minimum(monkeypatch):
    monkeypatch.setattr(diagnosis, "_EFFORT", 0)
    for seed in range(10):
        assert not any(r.minimum for r in check(random_dataset(seed, 12, 9, realistic=True), 2, 0))


@pytest.fixture
def sedges(tmp_path):
    def made(directives=""):
        (tmp_path / "data").write_text(
            f"*NUMBER OF CHARACTERS 4 *CHARACTER TYPES 4,RN *DEPENDENT CHARACTERS 3,2:4\n"
            f"{directives}\n*CHARACTER LIST "
            "#1. stems/ 1. round/ 2. angled/ #2. leaves/ 1. flat/ 2. rolled/\n"
            "#3. awns/ 1. present/ 2. absent/ #4. awns/ mm long/\n*ITEM DESCRIPTIONS\n"
            "# A/ 1,1 2,1 3,1 4,2-3 # B/ 1,2 2,2 3,1 4,3-5 # C/ 1,2 2,2 3,2 # =D/ 1,2 2,2\n"
        )
        return tmp_path / "data"

    return made


@pytest.mark.parametrize(
    ("directives", "said"),
    [
        ("", "Stems round."),
        ("*CHARACTER RELIABILITIES 2,8", "Leaves flat."),
        ("*EXCLUDE CHARACTERS 1", "Leaves flat."),
    ],
)
def test_reliabilities_and_exclusions(sedges, directives, said):
    text = sddtools.diagnose(sddtools.read(sedges(directives)), "A").text
    assert text == f"{said} This separates it from all 3 other taxa."


def test_a_dependent_character_is_no_second_difference(sedges):
    text = sddtools.diagnose(sddtools.read(sedges()), "C", by=2).text
    assert text.endswith("do not separate it from =D. Only 1 character separates it from B.")


def test_table(cli, sedges, tmp_path):
    cli("diagnose", sedges(), "A", "B", "=D", "-o", tmp_path / "t.csv")
    rows = list(csv.reader((tmp_path / "t.csv").read_text("utf-8-sig").splitlines()))
    assert not rows[0][4].startswith("=")
    assert rows[1:] == [
        ["1", "stems", "round", "angled", "angled", "some"],
        ["2", "leaves", "flat", "rolled", "rolled", "some"],
        ["4", "awns", "2–3 mm long", "3–5 mm long", "unknown", "none"],
    ]


def test_command(cli):
    assert json.loads(cli("diagnose", MAPLES, 1, "--by", 2, "--json").stdout)["by"] == 2
    assert "<table>" in cli("diagnose", MAPLES, 1, "--differences", "--to", "html").stdout
    assert "no table" in cli("diagnose", MAPLES, 1, "--to", "csv", status=2).output
    assert "no taxon" in cli("diagnose", MAPLES, "Quercus", status=2).output


def test_an_excluded_character_is_no_diagnosis(cli, tmp_path):
    data = tmp_path / "d.yaml"
    data.write_text(
        "sddtools: 1\n"
        "characters:\n"
        "  {family: {states: [Aidae, Bidae], excluded: true}, eyes: {states: [red, blue]}}\n"
        "taxa: {Aus: {family: Aidae, eyes: red}, Bus: {family: Bidae, eyes: blue}}\n"
    )
    result = cli("diagnose", data, "Aus")
    assert "red" in result.stdout and "Aidae" not in result.stdout
    assert "Aidae" in cli("diagnose", data, "Aus", "--include-characters", "family").stdout
