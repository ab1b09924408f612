"""What a journal's editor would mark in a key: its characters, its taxa and its leads."""

import json
from collections import Counter

import pytest

import sddtools
from tests.keys.test_printed_keys import texts

COLOURS = "petals: {states: [red, white, blue]}"


def asked(key):
    statements = (s for c in key.couplets for x in c.leads for s in (x.statement, *x.confirmatory))
    return {key.dataset.characters[said.character].id for said in statements}


def plants(data, states, reliability=5):
    names = ("Poa annua", "Rosa canina", "Rubus idaeus")
    scores = zip(names, (0, 1, 1), ("red", "white", "blue"), strict=True)
    rows = {name: f"{{x: {states[n]}, petals: {colour}}}" for name, n, colour in scores}
    character = f"{{states: [{', '.join(states)}], reliability: {reliability}}}"
    return data(
        f"{{x: {character}, petals: {{states: [red, white, blue], reliability: 1}}}}", **rows
    )


@pytest.mark.parametrize("states", [("Poaceae", "Rosaceae"), ("Poales", "Rosales")])
def test_states_that_are_named_for_their_taxa_are_not_asked(data, states):
    dataset = plants(data, states)
    assert asked(sddtools.build_key(dataset)) == {"petals"}
    assert states[0] not in sddtools.diagnose(dataset, 1).comparison
    assert "x" in asked(sddtools.build_key(dataset, characters=["x", "petals"]))
    assert "x" in asked(sddtools.build_key(dataset, certain=True))
    assert "x" in asked(sddtools.build_key(plants(data, states, reliability=8)))


def test_the_families_of_hosts_are_asked(data):
    assert "x" in asked(sddtools.build_key(plants(data, ("Fagaceae", "Pinaceae"))))


def test_things_that_are_named_after_one_family_are_asked(data):
    rows = {"Poa annua": "{acid: Poaceae A}", "Poa alpina": "{acid: Poaceae B}"}
    assert sddtools.build_key(data("{acid: {states: [Poaceae A, Poaceae B]}}", **rows)).couplets


def test_a_colour_in_a_vernacular_name_is_no_genus(data):
    rows = {"White oak": "{bark: White}", "Black oak": "{bark: Black}"}
    assert sddtools.build_key(data("{bark: {states: [White, Black]}}", **rows)).couplets


def test_a_number_for_each_taxon_is_not_asked_and_the_user_is_told(cli, tmp_path):
    rows = "".join(f"t{n},{7000 + 3 * n},{'red' if n % 2 else 'white'}\n" for n in range(24))
    (tmp_path / "d.csv").write_text(f"taxon,code,petals\n{rows}")
    result = cli("key", tmp_path / "d.csv")
    assert "only name or number the taxa: 1. code." in result.stderr
    assert "Code" not in result.stdout and "Petals red" in result.stdout


def test_a_family_is_known_by_a_misspelt_state_that_it_is_scored_with(data):
    dataset = data(
        f"{{family: {{states: [Juncaeae, Poaceae]}}, {COLOURS}}}",
        **{
            "Juncaceae": "{family: Juncaeae, petals: [red, white]}",
            "Juncus biglumis": "{family: Juncaeae, petals: red}",
            "Luzula spicata": "{family: Juncaeae, petals: white}",
        },
    )
    assert sddtools.build_key(dataset).taxa == (1, 2)


def test_a_taxon_that_is_unscored_at_many_couplets_is_listed_after_the_key(data):
    characters = ", ".join(f"c{n}: {{states: [a, b]}}" for n in range(3))
    scores = [[f"c{c}: {'ab'[n >> c & 1]}" for c in range(3)] for n in range(8)]
    rows = {f"t{n}": f"{{{', '.join(own)}, petals: red}}" for n, own in enumerate(scores)}
    rows["t0"] = rows["t0"].replace("red", "white")
    dataset = data(f"{{{characters}, {COLOURS}}}", **rows, thin="{petals: red}")
    key = sddtools.build_key(dataset)
    assert [(one.taxon, sorted(one.to_score)) for one in key.set_aside] == [(8, [0, 1, 2])]
    assert not key.together and "thin [score 1, 2, 3]" in str(key)
    for options in ({"keep_all": True}, {"taxa": range(1, 10)}, {"certain": True}):
        assert 8 in sddtools.build_key(dataset, **options).taxa


def test_cflora(shared):
    key = sddtools.build_key(shared / "data/delta/cflora")
    printed = " ".join(texts(key))
    for fault in ("Family", "Order", "in world", "coded", "Not as above", "otherwise", "any other"):
        assert fault not in printed
    named = Counter(t for couplet in key.couplets for lead in couplet.leads for t in lead.taxa)
    assert max(named.values()) <= 5 and len(named) > 220
    assert not any(key.dataset.taxa[taxon].name.endswith("aceae") for taxon in named)
    assert len(named) + len(key.set_aside) == len(key.dataset.taxa)


def two_leads(data, character, first, second):
    dataset = data(f"{{x: {character}}}", a=f"{{x: {first}}}", b=f"{{x: {second}}}")
    return texts(sddtools.build_key(dataset))


def halves(data, label, states, count=1, **fields):
    """The leads for the first `count` states, and for the others."""
    character = json.dumps({"label": label, "states": states, **fields})
    return two_leads(data, character, json.dumps(states[:count]), json.dumps(states[count:]))


def test_two_long_lists_are_both_printed(data):
    shades = [f"shade {letter}" for letter in "abcdefghijklmnop"]
    first, second = halves(data, "petals", shades, 8)
    assert first.endswith("shade g or shade h") and second.endswith("shade o or shade p")
    assert halves(data, "petals", shades) == ["Petals shade a", "Petals not shade a"]
    assert halves(data, "petals", shades, 3)[1] == "Petals neither shade a, shade b nor shade c"


def test_no_lead_is_a_denial_if_another_takes_what_does_not_apply(data):
    shades = [f"shade {letter}" for letter in "abcdefghijklmnop"]
    first, second = halves(data, "petals", [*shades, "not applicable"], 15)
    assert first.startswith("Petals shade a, shade b")
    assert second == "Petals shade p, where applicable"


@pytest.mark.parametrize(
    ("states", "second", "expected"),
    [
        ("[bent, straight]", "inapplicable", "Awn not bent"),
        ("[bent, straight, N/A]", "[straight, N/A]", "Awn not bent"),
        (
            "[bent, straight, not applicable (aquatics)]",
            "[straight, not applicable (aquatics)]",
            "Awn straight, or aquatics",
        ),
    ],
)
def test_a_lead_for_what_does_not_apply_names_its_part(data, states, second, expected):
    leads = two_leads(data, f"{{label: awn, states: {states}}}", "bent", second)
    assert leads == ["Awn bent", expected]


@pytest.mark.parametrize(
    ("label", "states", "count", "expected"),
    [
        ("colony", ["fixed, flat", "fixed, domed", "free"], 2, "Colony fixed (flat or domed)"),
        ("colony", ["fixed, flat", "free, domed", "x"], 2, "Colony fixed, flat; or free, domed"),
        (
            "petals",
            ["red, pink or white", "red, blue or green", "black"],
            2,
            "Petals red, pink or white; or red, blue or green",
        ),
        ("wing", ["1-2mm", "2-3mm", "3-4mm"], 2, "Wing 1–3 mm"),
        ("wing", ["1-2mm", "5-6mm", "7-9mm"], 2, "Wing 1–2 mm or 5–6 mm"),
        ("wing", ["less than 1 mm", "1-2 mm", "2-4 mm"], 2, "Wing up to 2 mm"),
        ("Density of dorsal spots", ["low", "high"], 1, "Density of dorsal spots low"),
        ("Number of teats", ["one pair", "two pairs"], 1, "Teats one pair"),
        ("Tail colour (males)", ["red", "black"], 1, "Tail (males) red"),
        ("Native region", ["Alaska", "Yukon"], 1, "Native region: Alaska"),
        ("propodeum", ["propodeal face flat", "armed"], 1, "Propodeum: propodeal face flat"),
        ("tail tip", ["the last ring is dark", "pale"], 1, "Tail tip: the last ring is dark"),
        ("carina on head", ["with carina", "without carina"], 1, "Head with carina"),
        ("carina on head", ["with carina", "with horns"], 1, "Carina on head: with carina"),
        ("spot in cell", ["with spot", "without spot"], 1, "Cell with spot"),
        ("Halter [color]", ["yellow", "black"], 1, "Halter yellow"),
        ("Frontal setae [number]", ["two", "four"], 1, "Frontal setae two"),
        ("wings", ["held to the sides (males).", "folded"], 1, "Wings held to the sides (males)"),
        ("stipules apex", ["acute", "obtuse"], 1, "Stipule apex acute"),
        ("anthers", ["axis twisted", "axis straight"], 1, "Anther axis twisted"),
        ("stem <note>hair direction</note>", ["spreading", "erect"], 1, "Stem hairs spreading"),
        ("Flowers scented", ["no", "yes"], 1, "Flowers not scented"),
        ("Stem with spines?", ["no", "yes"], 1, "Stem without spines"),
        ("Stolons", ["no", "yes"], 1, "Stolons absent"),
        ("Flower scent", ["no", "yes"], 1, "Flower scent: no"),
        ("Stem woody", ["no", "yes"], 1, "Stem not woody"),
        ("leaves", ["scale like", "flat"], 1, "Leaves scale like"),
        ("soralia: presence", ["absent", "present"], 1, "Soralia absent"),
        ("Some leaves lobed", ["no", "yes"], 1, "Some leaves lobed: no"),
    ],
)
def test_leads(data, label, states, count, expected):
    assert expected in halves(data, label, states, count)


def test_what_is_said_of_one_part_comes_together(data):
    dataset = data(
        "{a: {label: leaves, states: [evergreen, deciduous], reliability: 9},"
        " b: {label: petals, states: [red, white], reliability: 8},"
        " c: {label: leaves, states: [simple, compound]}}",
        p="{a: evergreen, b: red, c: simple}",
        q="{a: deciduous, b: white, c: compound}",
    )
    assert texts(sddtools.build_key(dataset))[0] == "Leaves evergreen, simple; petals red"


@pytest.mark.parametrize(
    ("character", "first", "second"),
    [
        ("{states: [cordate, deeply cordate]}", "cordate", "deeply cordate"),
        ("{states: [violet, blue-violet]}", "violet", "blue-violet"),
        ("{states: [winged, unknown]}", "winged", "{state: unknown}"),
        ("{type: integer}", 40, 62),
    ],
)
def test_a_plain_contrast_is_preferred(data, character, first, second):
    dataset = data(
        f"{{x: {character}, size: {{unit: mm}}}}",
        a=f"{{x: {first}, size: 1-2}}",
        b=f"{{x: {second}, size: 4-5}}",
    )
    assert sddtools.build_key(dataset).couplets[0].leads[0].statement.character == 1


def test_a_split_that_other_characters_bear_out_is_preferred(data):
    columns = {"lone": "abb", "one": "aab", "two": "aab", "three": "aab"}
    characters = ", ".join(f"{name}: {{states: [a, b]}}" for name in columns)
    cells = (", ".join(f"{name}: {own[n]}" for name, own in columns.items()) for n in range(3))
    rows = {f"t{n}": f"{{{own}}}" for n, own in enumerate(cells)}
    first = sddtools.build_key(data(f"{{{characters}}}", **rows)).couplets[0]
    assert len(first.leads[0].confirmatory) == 2


def test_the_notes_do_not_repeat_the_key(shared):
    notes = str(sddtools.build_key(shared / "data/sdd/xper3/corals.sdd.xml")).split("---\n")[-1]
    assert notes.strip() == "Where a lead names several taxa, the data do not tell them apart."


def test_a_likely_couplet_is_not_confirmed_by_what_a_lead_above_has_ruled_out(shared):
    key = sddtools.build_key(sddtools.summarize(shared / "data/specimens/flea_beetles.csv").dataset)
    second, third = key.couplets[1:3]
    assert 3 in [lead.goto for lead in second.leads]
    above = second.leads[0].statement.character
    assert above not in [said.character for said in third.leads[0].confirmatory]


def test_a_state_with_a_gloss_is_not_denied(data):
    sizes = ["small (under 3 mm)", "medium", "large", "not applicable"]
    assert halves(data, "pores", sizes) == [
        "Pores small (under 3 mm)",
        "Pores medium or large, where applicable",
    ]
