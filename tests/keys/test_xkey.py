"""The criteria, against the paper, Open DELTA, sums done by hand, and every possible specimen."""

import json
import random
import statistics
from itertools import combinations, product
from math import log2

import pytest

import sddtools
from sddtools.keys import xkey
from sddtools.keys.choices import save_choices
from sddtools.keys.criteria import CRITERIA, GREEDY, Ranker
from sddtools.model import replace
from tests.conftest import ROOT

CONIFERS = ROOT / "samples/conifers.yaml"
AS_REFERENCE = {"criterion": "dallwitz", "leads": "many", "rbase": 1, "abase": 1, "reuse": 1}


@pytest.fixture
def made(tmp_path):
    def make(characters, taxa):
        path = tmp_path / "made.yaml"
        content = {"sddtools": 1, "characters": characters, "taxa": taxa}
        path.write_text(json.dumps(content, indent=1))
        return sddtools.read(path)

    return make


@pytest.fixture
def grid(made):
    """A row is a word, with a letter a character: a state, * for x or y, ? or - , or . if empty."""
    special = {"*": ["x", "y"], "?": "unknown", "-": "inapplicable"}

    def make(*rows):
        return made(
            {f"c{n}": {"states": list("xyz")} for n in range(len(rows[0]))},
            {
                f"T{t}": {f"c{n}": special.get(v, v) for n, v in enumerate(row) if v != "."}
                for t, row in enumerate(rows)
            },
        )

    return make


def changed(dataset, part, index, **fields):
    items = list(getattr(dataset, part))
    items[index] = replace(items[index], **fields)
    return replace(dataset, **{part: tuple(items)})


def paths(key, number=1):
    """Of a key in JSON: each sequence of leads, with the taxa at its end."""
    found = set()
    for lead in next(c for c in key["couplets"] if c["number"] == number)["leads"]:
        said = (lead["character"], str(lead.get("states")), lead.get("low"), lead.get("high"))
        said += (lead.get("inapplicable", False),)
        rests = paths(key, lead["goto"]) if "goto" in lead else [(tuple(sorted(lead["taxa"])),)]
        found |= {(said, *rest) for rest in rests}
    return found


def first_character(dataset, **options):
    return sddtools.build_key(dataset, **options).couplets[0].leads[0].statement.character


@pytest.mark.parametrize("name", ["grasses", "ponerini", "cflora-100"])
def test_dallwitz_gives_open_deltas_key(shared, name):
    case = json.loads((shared / "expected/keys/cases.json").read_text())[name]
    dataset = sddtools.read(shared / "data/delta" / case["dataset"])
    # The reference keys were made without the data's KEY STATES.
    characters = tuple(replace(c, key_states=()) for c in dataset.characters)
    key = sddtools.build_key(
        replace(dataset, characters=characters),
        taxa=case["taxa"],
        characters=case["characters"],
        equal_reliabilities=True,
        **AS_REFERENCE,
    )
    reference = json.loads((shared / f"expected/keys/{name}.open-delta.json").read_text())
    assert paths(key.to_json()) == paths(reference)


def outline(key, number=1):
    """The main character and its confirmers, then where the leads go, in any order."""
    dataset, leads = key.dataset, key.couplets[number - 1].leads
    ids = [dataset.characters[s.character].id for s in (leads[0].statement, *leads[0].confirmatory)]
    ends = (
        outline(key, lead.goto)
        if lead.goto
        else " ".join(dataset.taxa[taxon].name.split()[1] for taxon in lead.taxa)
        for lead in leads
    )
    return node(ids[0], ids[1:], *ends)


def node(character, confirmers, *ends):
    return character, frozenset(confirmers), frozenset(ends)


TABLE_5 = node(
    "fascicle",
    [],
    node("height", ["apophysis"], "uncinata", "radiata", "canariensis"),
    node(
        "pine_nuts",
        ["crown", "seed_wing"],
        "pinea",
        node(
            "apophysis",
            [],
            *("pinaster", "uncinata", "halepensis", "radiata"),
            node("bark", ["cone_lustre", "leaf_colour", "stiffness"], "nigra", "sylvestris"),
        ),
    ),
)


@pytest.mark.parametrize(
    "choices", ["samples/conifers-choices.yaml", "tests/fixtures/choices-version-1.yaml"]
)
def test_the_experts_choices_give_table_5(choices):
    dataset = sddtools.read(CONIFERS)
    key = sddtools.build_key(dataset, within="Pinus", choices=ROOT / choices, confirmatory=4)
    assert outline(key) == TABLE_5


def test_entropy_gives_figure_4_and_table_4():
    dataset = sddtools.read(CONIFERS)
    firs, cedars = (
        sddtools.build_key(dataset, within=genus, criterion="entropy", confirmatory=limit)
        for genus, limit in (("Abies", 4), ("Cedrus", 1))
    )
    confirmers = ["leaf_faces", "bracts", "branch_colour", "branch_hairs"]
    assert outline(firs) == node("stiffness", confirmers, "alba", "pinsapo")
    assert outline(cedars) == node("height", ["leader"], "atlantica", "deodara")


@pytest.mark.parametrize(
    ("criterion", "expected"),
    [
        ("entropy", (2 * 1 + 3 * log2(3)) / 5),
        ("gini", (2 * 1 / 2 + 3 * 2 / 3) / 5),
        ("gain-ratio", (2 - (2 + 3 * log2(3)) / 5) / (0.4 * log2(0.4) + 0.6 * log2(0.6))),
        ("dallwitz", 1 + (2 + 3 * log2(3)) / 5 + 0.25 * 1 * 12 / (4 * 2)),
    ],
)
def test_scores_by_hand(grid, criterion, expected):
    job = sddtools.prepare_key(grid("x", "*", "y", "y"), criterion=criterion)
    (candidate,) = Ranker(job.problem, job.settings).rank(job.problem.taxa)
    assert candidate.score == pytest.approx(expected)


@pytest.mark.parametrize("criterion", GREEDY)
def test_ties_go_to_priority_then_reliability_then_order(grid, criterion):
    dataset = grid("xxx", "yyy")
    assert first_character(dataset, criterion=criterion) == 0
    dataset = changed(dataset, "characters", 1, reliability=8)
    assert first_character(dataset, criterion=criterion, rbase=1) == 1
    assert first_character(dataset, criterion=criterion, rbase=1, priorities={"c2": 1}) == 2


def test_rbase_prefers_a_reliable_character_to_an_even_one(grid):
    dataset = changed(grid("xxx", "xyy", "yyx", "yyy"), "characters", 1, reliability=9)
    assert first_character(dataset, criterion="dallwitz", rbase=1) == 0
    assert first_character(dataset, criterion="dallwitz") == 1


@pytest.mark.parametrize("criterion", ["entropy", "dallwitz"])
def test_an_abundant_taxon_keys_out_first(grid, criterion):
    dataset = changed(grid("xxx", "xyy", "yyx", "yyy"), "taxa", 0, abundance=10)
    assert first_character(dataset, criterion=criterion, abase=1) == 0
    assert first_character(dataset, criterion=criterion) == 1


def test_varywt_0_bars_variable_characters(grid):
    dataset = grid("xx", "xy", "xy", "yy", "yy", "zy", "zy", "*y")
    assert first_character(dataset, criterion="dallwitz", leads="many", varywt=1) == 0
    assert first_character(dataset, criterion="dallwitz", leads="many", varywt=0) == 1


def test_reuse_prefers_a_character_already_used(grid):
    dataset = grid("xxx", "xxy", "yxx", "yyy")
    for reuse, used in ((1, {0, 1, 2}), (1.01, {0, 2})):
        key = sddtools.build_key(dataset, criterion="dallwitz", reuse=reuse)
        assert {c.leads[0].statement.character for c in key.couplets} == used


def test_the_readings_of_a_missing_value(grid):
    dataset = grid("x", "y", ".", "?", "-")

    def ends(missing):
        key = sddtools.build_key(
            dataset, criterion="entropy", leads="many", missing=missing, keep_all=True
        )
        return {lead.taxa for lead in key.couplets[0].leads}, key.set_aside

    assert ends("unknown") == ends("indifferent")
    assert ends("unknown") == ({(0, 2, 3), (1, 2, 3), (2, 3), (2, 3, 4)}, ())
    found, (aside,) = ends("inapplicable")
    assert found == {(0, 3), (1, 3), (3,), (3, 4)}
    assert (aside.taxon, aside.to_score) == (2, (0,))


def test_sparse_data_set_taxa_aside_or_stop(grid, monkeypatch):
    monkeypatch.setattr(xkey, "LEADS_ALWAYS_ALLOWED", 50)
    dice = random.Random(1)
    dataset = grid(*("".join(dice.choices("xyz.....", k=30)) for _ in range(40)))
    key = sddtools.build_key(dataset, criterion="gini")
    assert key.set_aside and len(key.taxa) + len(key.set_aside) == 40
    with pytest.raises(sddtools.UsageError, match="Leave out --keep-all"):
        sddtools.build_key(dataset, criterion="gini", keep_all=True)


def test_statistics_against_a_plain_list_of_paths(grid):
    key = sddtools.build_key(grid("xx*x", "xy*x", "y*xx", "y*yx", "y*yx", "zzzx"), criterion="gini")
    lengths = [len(path) - 1 for path in paths(key.to_json())]
    found = sddtools.key_statistics(key)
    mean, sd = statistics.mean(lengths), statistics.pstdev(lengths)
    assert (found.mean_length, found.sd_length) == pytest.approx((mean, sd))
    assert found.skewness == pytest.approx(3 * (mean - statistics.median(lengths)) / sd)
    assert (found.min_length, found.max_length) == (min(lengths), max(lengths))
    assert (found.or_nodes, found.exclusive_nodes, found.internal_nodes) == (1, 4, 4)
    assert (found.characters, found.characters_used) == (4, 3)


def random_data(dice):
    """Characters and taxa for a file, and the values that each taxon's specimens can have."""
    kinds = [dice.choice(["unordered", "ordered", "integer", "real"]) for _ in range(3)]
    characters = {
        f"c{n}": {"type": kind} | ({"states": list("abcd")} if "ordered" in kind else {})
        for n, kind in enumerate(kinds)
    }
    taxa, specimens = {}, []
    for taxon in range(dice.randint(2, 7)):
        cells, values = {}, []
        for name, kind in zip(characters, kinds, strict=True):
            roll, low = dice.random(), dice.randint(1, 9)
            if roll < 0.15:
                own = list("abcd") if "ordered" in kind else [0, 5, 20]
            elif roll < 0.25:
                cells[name], own = "inapplicable", [None]
            elif "ordered" in kind:
                cells[name] = own = dice.sample("abcd", dice.choice([1, 1, 2]))
            else:
                own = list(range(low, low + dice.randint(1, 3)))
                cells[name] = f"{own[0]}-{own[-1]}" if own[1:] else low
            values.append(own)
        taxa[f"T{taxon}"] = cells
        specimens.append(values)
    return characters, taxa, specimens


def fits(said, value):
    if value is None:
        return said.inapplicable
    if isinstance(value, str):
        return "abcd".index(value) in said.states
    if said.low is None and said.high is None:
        return said.any_number
    above = said.low is None or value > said.low or (value == said.low and not said.above_low)
    return above and (said.high is None or value <= said.high)


@pytest.mark.parametrize("seed", range(60))
def test_every_specimen_reaches_its_name_and_choices_replay(made, tmp_path, seed):
    characters, taxa, specimens = random_data(random.Random(seed))
    dataset = made(characters, taxa)
    for criterion, leads in product(CRITERIA, ["two", "many"]):
        missing = "inapplicable" if seed % 3 == 0 and criterion != "search" else "unknown"
        job = sddtools.prepare_key(
            dataset, criterion=criterion, leads=leads, missing=missing, certain=True
        )
        key, root = job.build()
        assert sorted([*key.taxa, *(one.taxon for one in key.set_aside)]) == list(range(len(taxa)))
        assert leads == "many" or all(len(couplet.leads) == 2 for couplet in key.couplets)
        for taxon in key.taxa if key.couplets else ():
            for specimen in product(*specimens[taxon]):
                number = 1
                while number:
                    (lead,) = (
                        lead
                        for lead in key.couplets[number - 1].leads
                        if fits(lead.statement, specimen[lead.statement.character])
                    )
                    number = lead.goto
                assert taxon in lead.taxa
                for a, b in combinations(lead.taxa, 2):
                    for name, x, y in zip(characters, specimens[a], specimens[b], strict=True):
                        assert set(x) & set(y) or name not in taxa[f"T{a}"].keys() & taxa[f"T{b}"]
        if not key.set_aside and key.couplets:
            save_choices(tmp_path / "saved.yaml", job.problem, job.settings, root, force=True)
            again = sddtools.prepare_key(dataset, choices=tmp_path / "saved.yaml", certain=True)
            assert not again.stale
            assert paths(again.build()[0].to_json()) == paths(key.to_json())
