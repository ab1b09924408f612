"""The default key builder, against brute force and the shared judge."""

import json
import subprocess
import sys
from dataclasses import replace
from decimal import Decimal
from itertools import combinations, product

import pytest

import sddtools
from benchmarks.small_matrices import random_dataset
from sddtools.keys.assemble import round_value
from sddtools.keys.problem import problem_of
from sddtools.keys.verify import faults
from sddtools.model import Measurement, StateValue

NUMBERS = [Decimal(quarters) / 4 for quarters in range(-2, 52)]


def possible_values(character, cell):
    if character.numeric:
        numbers = [x for x in NUMBERS if character.type == "real" or x == int(x)]
        spans = [v for v in cell.values if isinstance(v, Measurement)] if cell else []
        return [x for x in numbers if not spans or any(v.low <= x <= v.high for v in spans)]
    listed = {v.state for v in cell.values if isinstance(v, StateValue)} if cell else None
    return [i for i, state in enumerate(character.states) if not listed or state.id in listed]


def specimens(dataset, taxon):
    """Every specimen that fits, worked out from the cells and rules with no Matrix."""
    characters = dataset.characters
    position = {character.id: index for index, character in enumerate(characters)}
    for values in product(*(possible_values(c, taxon.cells.get(c.id)) for c in characters)):
        specimen = list(values)
        for index, character in enumerate(characters):
            for (condition,) in (rule.conditions for rule in character.rules):
                controller = position[condition.character]
                state = specimen[controller]
                if state is None or characters[controller].states[state].id in condition.states:
                    # A value that is written shows that an unscored controller allows it.
                    if character.id in taxon.cells and condition.character not in taxon.cells:
                        break
                    specimen[index] = None
            else:
                continue
            break
        else:
            yield specimen


def fits(said, value, character):
    if value is None:
        return said.inapplicable
    if not character.numeric:
        return value in said.states
    if said.low is None and said.high is None:
        return said.any_number
    above = said.low is None or value > said.low or (value == said.low and not said.above_low)
    return above and (said.high is None or value <= said.high)


@pytest.mark.parametrize("leads", ["two", "many"])
@pytest.mark.parametrize("seed", range(60))
def test_every_specimen_reaches_its_name_and_no_separable_pair_shares_a_lead(seed, leads):
    dataset = random_dataset(seed, taxa=7, characters=5, realistic=True)
    key = sddtools.build_key(
        dataset, leads=leads, keep_all=True, confirmatory=seed % 2, certain=True
    )
    every = [list(specimens(dataset, taxon)) for taxon in dataset.taxa]
    for number, own in enumerate(every):
        for specimen in own if key.couplets else ():
            goto = 1
            while goto:
                couplet = key.couplets[goto - 1]
                assert leads == "many" or len(couplet.leads) == 2
                at = couplet.leads[0].statement.character
                character = dataset.characters[at]
                (lead,) = (x for x in couplet.leads if fits(x.statement, specimen[at], character))
                for said in lead.confirmatory:
                    assert fits(said, specimen[said.character], dataset.characters[said.character])
                goto = lead.goto
            assert number in lead.taxa
    seen = [[{s[c] for s in own} for c in range(5)] for own in every]
    for lead in (lead for couplet in key.couplets for lead in couplet.leads):
        for a, b in combinations(lead.taxa, 2):
            assert all(x & y for x, y in zip(seen[a], seen[b], strict=True))


def from_yaml(tmp_path, characters, **taxa):
    rows = "".join(f"  {name}: {cells}\n" for name, cells in taxa.items())
    (tmp_path / "d.yaml").write_text(f"sddtools: 1\ncharacters: {characters}\ntaxa:\n{rows}")
    return sddtools.read(tmp_path / "d.yaml")


def test_ordered_states_stay_together(tmp_path):
    characters = "{size: {type: ordered, states: [s, m, l]}}"
    key = sddtools.build_key(from_yaml(tmp_path, characters, A="{size: [s, l]}", B="{size: m}"))
    states = {lead.statement.states for couplet in key.couplets for lead in couplet.leads}
    assert states == {(0,), (1, 2), (1,), (2,)}


def test_numbers_split_at_round_values_and_overlaps_go_both_ways(tmp_path):
    dataset = from_yaml(tmp_path, "{x: {}}", A="{x: 1.2-3.7}", B="{x: 3-8}", C="{x: 6.1-9}")
    (couplet,) = sddtools.build_key(dataset).to_json()["couplets"]
    assert [(lead["low"], lead["high"], lead["taxa"]) for lead in couplet["leads"]] == [
        (None, 5, [1, 2]),
        (5, None, [2, 3]),
    ]


def test_key_states_fix_the_limits(tmp_path):
    characters = "{x: {key_states: [{high: 4}, {low: 4}]}}"
    key = sddtools.build_key(from_yaml(tmp_path, characters, A="{x: 1-2}", B="{x: 30-90}"))
    assert key.couplets[0].leads[0].statement.high == 4


@pytest.mark.parametrize(
    ("start", "end", "whole", "expected"),
    [(3.7, 6.1, False, "5"), (0.31, 0.34, False, "0.32"), (5, 6, True, "5"), (-3, 4, False, "0")],
)
def test_round_values(start, end, whole, expected):
    assert str(round_value(start, end, whole)) == expected


def test_reliable_characters_come_first_and_excluded_ones_never(tmp_path):
    characters = """{a: {states: [x, y], reliability: 2}, b: {states: [x, y], reliability: 8},
      c: {states: [x, y], reliability: 10, excluded: true}}"""
    dataset = from_yaml(
        tmp_path, characters, A="{a: x, b: x, c: x}", B="{a: y, b: y, c: y}", C="{}"
    )
    key = sddtools.build_key(dataset)
    assert key.couplets[0].leads[0].statement.character == 1
    assert [(one.taxon, one.to_score) for one in key.set_aside] == [(2, (0, 1))]
    assert sddtools.build_key(dataset, characters=[3]).couplets[0].leads[0].statement.character == 2


def test_the_grasses_key_never_asks_for_the_classification(shared):
    key = sddtools.build_key(sddtools.read(shared / "data" / "delta" / "grasses"))
    asked = {lead.statement.character + 1 for couplet in key.couplets for lead in couplet.leads}
    assert asked
    assert not asked & set(range(78, 87))


def test_the_verifier_finds_what_is_wrong():
    dataset = random_dataset(1, taxa=7, characters=8, realistic=False)
    problem, key = problem_of(dataset), sddtools.build_key(dataset)
    *rest, last = key.couplets
    a, b = last.leads

    def broken(*leads):
        return " ".join(faults(problem, replace(key, couplets=(*rest, replace(last, leads=leads)))))

    assert broken(a, b) == ""
    assert "not named" in broken(replace(a, taxa=b.taxa), replace(b, taxa=a.taxa))
    assert "cannot answer" in broken(a)
    assert "overlap" in broken(a, replace(b, statement=a.statement))
    assert "can be told" in broken(replace(a, taxa=key.taxa), b)


def judged(shared, tmp_path, case, leads):
    chosen = json.loads((shared / "expected" / "keys" / "cases.json").read_text())[case]
    key = sddtools.build_key(
        sddtools.read(shared / "data" / "delta" / chosen["dataset"]),
        leads=leads,
        taxa=chosen["taxa"],
        characters=chosen["characters"],
        equal_reliabilities=True,
        certain=True,
    )
    (tmp_path / "key.json").write_text(json.dumps(key.to_json()))
    command = [sys.executable, shared / "tools" / "judge_key.py", case, tmp_path / "key.json"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    return [json.loads(line[line.index("{") :].replace("'", '"')) for line in lines]


# No sound key for the grasses has 20 leads and so few steps; docs/figures.md has the reason.
@pytest.mark.parametrize(
    ("case", "most"), [("grasses", 21), ("ponerini", 70), ("cflora-100", 155), ("vide-100", 225)]
)
def test_shorter_than_open_deltas(shared, tmp_path, case, most):
    peer, ours = judged(shared, tmp_path, case, "many")
    assert ours["keyed"] == peer["keyed"]
    assert ours["leads"] <= most
    assert ours["steps"] <= peer["steps"]
    assert ours["resolved"] >= peer["resolved"] - 0.05


@pytest.mark.parametrize(("case", "least"), [("cflora", 240), ("vide", 500)])
def test_whole_sparse_data_sets(shared, tmp_path, case, least):
    (ours,) = judged(shared, tmp_path, case, "two")
    assert (ours["widest"], ours["keyed"] >= least) == (2, True)
    assert ours["leads"] <= 3 * ours["keyed"]


@pytest.mark.parametrize(
    ("name", "peer"),
    [("diversitydescriptions/Cicad.sdd11.xml", 96), ("scratchpads/milichia_revision-sdd.xml", 27)],
)
def test_more_taxa_than_ikey_and_the_rest_listed(shared, name, peer):
    key = sddtools.build_key(sddtools.read(shared / "data" / "sdd" / name))
    assert len(key.taxa) > peer
    listed = sorted([*key.taxa, *(one.taxon for one in key.set_aside)])
    assert listed == list(range(len(key.dataset.taxa)))
