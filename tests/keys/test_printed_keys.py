"""Keys as they are built by default: likely couplets, real ranges, further characters."""

import csv
import json
import re

import pytest

import sddtools
from benchmarks.small_matrices import random_dataset
from sddtools.render.keys import FORMATS, render_key
from tests.keys.test_keys import fits, specimens

PETALS = "{petal_length: {unit: mm}}"


def leads(key):
    couplets = json.loads(render_key(key, "json"))["couplets"]
    return [lead for couplet in couplets for lead in couplet["leads"]]


def texts(key):
    return [lead["text"] for lead in leads(key)]


def test_ranges_that_overlap_only_in_an_extreme_make_a_couplet(data):
    dataset = data(PETALS, a="{petal_length: (3-)4.5-8.5}", b="{petal_length: 2-4}")
    assert not sddtools.build_key(dataset, certain=True).couplets
    key = sddtools.build_key(dataset)
    short, long = sorted(leads(key), key=lambda lead: lead["text"], reverse=True)
    assert (short["text"], short["taxa"], short["rarely"]) == ("Petals 2–4 mm long", [2], [1])
    assert (long["text"], long["taxa"]) == ("Petals (3–)4.5–8.5 mm long", [1])
    assert "rarely" not in long and 4 <= short["high"] == long["low"] <= 4.5
    assert 0.8 < key.accuracy < 1 and not key.together
    assert "b, rarely a" in str(key) and "expected to name about" in str(key)
    for format in set(FORMATS) - {"docx"}:
        assert b"rarely" in render_key(key, format), format


def test_ranges_that_mostly_overlap_make_none(data):
    key = sddtools.build_key(data(PETALS, a="{petal_length: 3-8}", b="{petal_length: 4-9}"))
    assert not key.couplets and key.together


def test_stated_frequencies_make_a_couplet(data):
    dataset = data(
        "{petal_colour: {states: [pink, white]}}",
        a="{petal_colour: [pink, white <rarely>]}",
        b="{petal_colour: white}",
    )
    found = {x["text"]: (x["taxa"], x.get("rarely")) for x in leads(sddtools.build_key(dataset))}
    assert found == {"Petals usually pink": ([1], None), "Petals white": ([2], [1])}


def test_leads_print_what_the_taxa_have_in_up_to_three_characters(data):
    dataset = data(
        "{stamen_number: {type: integer, reliability: 9}, sepal_length: {unit: mm},"
        " stem_indumentum: {states: [hairy, glabrous]}, seed_length: {unit: mm}}",
        a="{stamen_number: 5, sepal_length: 2-3(-6), stem_indumentum: hairy, seed_length: 1-2(-3)}",
        b="{stamen_number: 10, sepal_length: 5-7, stem_indumentum: glabrous, seed_length: 3-4}",
    )
    assert texts(sddtools.build_key(dataset)) == [
        "Stamens 5; stems hairy; sepals usually 2–3 mm long",
        "Stamens 10; stems glabrous; sepals 5–7 mm long",
    ]
    assert texts(sddtools.build_key(dataset, confirmatory=0)) == ["Stamens 5", "Stamens 10"]
    assert texts(sddtools.build_key(dataset, certain=True))[0] == "Stamen number: 8 or fewer"


@pytest.mark.parametrize("seed", range(80))
def test_every_taxon_that_can_arrive_is_named_and_every_lead_is_reached(seed):
    dataset = random_dataset(seed, taxa=7, characters=5, realistic=True)
    key = sddtools.build_key(dataset, keep_all=True)
    for number, taxon in enumerate(dataset.taxa if key.couplets else ()):
        for specimen in specimens(dataset, taxon):
            goto = 1
            while goto:
                options = key.couplets[goto - 1].leads
                at = options[0].statement.character
                character = dataset.characters[at]
                (lead,) = (x for x in options if fits(x.statement, specimen[at], character))
                goto = lead.goto
            assert number in (*lead.taxa, *lead.rarely)
    assert not re.search("not applicable|any number", str(key))


@pytest.mark.parametrize("name", ["penguins", "crabs", "iris", "finches_snodgrass"])
def test_stored_specimens_are_named_where_they_arrive(shared, name):
    path = shared / "data/specimens" / f"{name}.csv"
    dataset = sddtools.summarize(path, ignore=["sex"] * (name in ("penguins", "crabs"))).dataset
    key = sddtools.build_key(dataset).to_json()
    with path.open() as file:
        rows = [row for row in list(csv.reader(file))[1:] if all(row[1:5])]
    names, right = [taxon.name for taxon in dataset.taxa], 0
    for row in rows:
        lead = {"goto": 1}
        while "goto" in lead:
            for lead in key["couplets"][lead["goto"] - 1]["leads"]:  # noqa: B020
                x = float(row[lead["character"]]) / float(
                    row[lead["over"]] if "over" in lead else 1
                )
                if (
                    lead["low"] is None or x >= lead["low"] + 1e-9 * ("low_exclusive" in lead)
                ) and (lead["high"] is None or x <= lead["high"]):
                    break
        assert names.index(row[0]) + 1 in lead["taxa"] + lead.get("rarely", [])
        right += lead["taxa"] == [names.index(row[0]) + 1]
    assert right > 0.85 * len(rows) and len(key["couplets"]) <= 2 * len(names)
    assert name != "crabs" or "over" in key["couplets"][0]["leads"][0]


def test_a_lead_is_never_true_of_every_specimen(shared):
    key = sddtools.build_key(shared / "cases/wording/key-lead-absent-or-present/all")
    assert texts(key)[:2] == ["Leaf margin toothed", "Leaf margin entire"]


def test_an_unexplained_inapplicable_is_put_as_a_denial(data):
    dataset = data(
        "{awn_length: {unit: mm}}", a="{awn_length: inapplicable}", b="{awn_length: 2-3}"
    )
    assert texts(sddtools.build_key(dataset)) == [
        "Awns 2–3 mm long",
        "Awns absent or not 2–3 mm long",
    ]


@pytest.mark.parametrize("seed", range(40))
def test_no_lead_contradicts_those_above_it(data, seed):
    import random

    pick = random.Random(seed)
    ranges = [sorted(pick.sample(range(1, 20), 4)) for _ in range(5)]
    rows = {f"t{n}": f"{{x: [{a}-{b}, {c}-{d}]}}" for n, (a, b, c, d) in enumerate(ranges)}
    key = sddtools.build_key(data("{x: {unit: mm}}", **rows), certain=True)
    waiting, reached = [(1, 0, 99)] * bool(key.couplets), set()
    while waiting:
        number, least, most = waiting.pop()
        for lead in key.couplets[number - 1].leads:
            low, high = lead.statement.limits
            if max(low, least) < min(high, most):
                reached.add((number, lead))
                waiting += [(lead.goto, max(low, least), min(high, most))] * bool(lead.goto)
    assert len(reached) == sum(len(couplet.leads) for couplet in key.couplets)


GENERA = {
    "Astragalus": "{petals: [red, blue], pod: long}",
    "Astragalus alpinus": "{petals: red, pod: long}",
    "Astragalus frigidus": "{petals: blue, pod: long}",
    "Oxytropis campestris": "{petals: red, pod: short}",
    "Oxytropis lapponica": "{petals: blue, pod: short}",
}
CHARACTERS = (
    "{petals: {states: [red, blue], heading: Flowers},"
    " pod: {states: [long, short], heading: Fruit}}"
)


def test_no_taxon_is_keyed_against_its_members(data):
    key = sddtools.build_key(data(CHARACTERS, **GENERA))
    assert key.taxa == (1, 2, 3, 4) and [one.taxon for one in key.set_aside] == [0]


def test_nested_keys_in_pensoft_numbering(data):
    key = sddtools.build_key(data(CHARACTERS, **GENERA), nested="genus")
    printed = re.sub(r" \.+ ", " > ", render_key(key, layout="pensoft").decode())
    assert "1  Pod long > Astragalus, 2\n–  Pod short > Oxytropis, 3" in printed
    assert re.search(r"Key to Oxytropis\n-+\n\n3  Petals red > O. campestris", printed)
    for format in FORMATS:
        assert render_key(key, format)


def test_a_group_of_characters(data):
    dataset = data(CHARACTERS, **GENERA)
    key = sddtools.build_key(dataset, groups=["fruits"])
    assert texts(key) == ["Pod long", "Pod short"] and "(fruits)" in str(key)
    with pytest.raises(sddtools.UsageError, match='"Flowers" and "Fruit"'):
        sddtools.build_key(dataset, groups=["males"])


def test_the_user_sees_the_leads_and_sets_a_cut_that_is_saved(cli, tmp_path):
    source, saved = tmp_path / "d.yaml", tmp_path / "choices.yaml"
    source.write_text(
        f"sddtools: 1\ncharacters: {PETALS}\ntaxa:\n"
        "  a: {petal_length: 1-3}\n  b: {petal_length: 2-8}\n  c: {petal_length: 7-9}\n"
    )
    asked = ("key", source, "--json", "--certain")
    result = cli(
        *asked, "--mode", "interactive", "--save-choices", saved, input="cut 1 3.7\nfinish\n"
    )
    assert re.search(r"Candidates.*\n.*\n +Petal length: up to \d mm: a, b", result.stderr)
    assert json.loads(result.stdout)["couplets"][0]["leads"][0]["high"] == 3.7
    assert cli(*asked, "--choices", saved).stdout == result.stdout


def test_a_state_with_a_noun_of_its_own_does_not_take_what_follows(data):
    dataset = data(
        "{a: {label: stem, states: [scales present, scales absent], reliability: 9},"
        " b: {label: stems, states: [erect, decumbent]}}",
        a="{a: scales present, b: erect}",
        b="{a: scales absent, b: decumbent}",
    )
    assert "Stem scales present; stems erect" in texts(sddtools.build_key(dataset))
