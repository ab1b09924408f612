from decimal import Decimal

import pytest

from sddtools.keys.types import Statement
from sddtools.model import Cell, Character, Dataset, State, StateValue, Status, Taxon
from sddtools.model.characters import Condition, Rule
from sddtools.render.keys import lead_words
from sddtools.render.keys.leads import LeadWords
from sddtools.render.names import name_phrases
from sddtools.render.phrases import markup


def character(label, *states, id="c", **fields):
    listed = tuple(State(id=f"{id}{n}", label=state) for n, state in enumerate(states))
    return Character(id=id, label=label, states=listed, **fields)


def couplet(characters, *leads, taxa=()):
    wording = LeadWords(Dataset(characters=tuple(characters), taxa=taxa))
    said = [(x if isinstance(x, list) else [x], range(len(taxa))) for x in leads]
    return list(map(markup, wording.couplet(said)))


SHAPES = ("linear", "oblong", "elliptic", "ovate", "round")


@pytest.mark.parametrize(
    ("feature", "states", "expected"),
    [
        (
            character("leaves <note>shape</note>", *SHAPES),
            (0, 1, 2),
            "Leaves linear, oblong or elliptic",
        ),
        (character("leaves", *SHAPES, type="ordered"), (0, 1, 2), "Leaves linear to elliptic"),
        (character("leaves", *SHAPES, type="ordered"), (0, 1, 3), "Leaves linear, oblong or ovate"),
        (character("culms", "woody and tall", "soft"), (0, 1), "Culms woody and tall, or soft"),
        (character("awns", "not bent", "hairy"), (0, 1), "Awns not bent, or hairy"),
        (character("Colour of legs", "green", "red"), (0,), "Colour of legs: green"),
        (character("Leaf shape", "Ovate", "Linear"), (0, 1), "Leaf shape: ovate or linear"),
        (character("Found in", "Alaska", "Yukon"), (0, 1), "Found in Alaska or Yukon"),
        (character("Does it fly?", "Yes", "No"), (1,), "Does it fly? No"),
        (character("Rings on tail", "present", "absent"), (1,), "Rings on tail absent"),
        (character("<note>hair shape</note>", "wavy", "straight"), (0,), "Hair shape: wavy"),
        (character("<note>ovary</note> hairs", "sparse", "dense"), (0,), "Ovary hairs sparse"),
        (
            character("<note>adaxial</note> ligule", "fringed", "bare"),
            (0,),
            "Adaxial ligule fringed",
        ),
        (character("rachilla", "rachilla tough", "rachilla weak"), (0,), "Rachilla tough"),
        (character("<keepcase>rbc gene", "lost", "kept"), (0,), "rbc gene lost"),
        (character("mRNA", "capped", "bare"), (0,), "mRNA capped"),
        (
            character("fruit", "small <note>under 4 mm</note>", "big"),
            (0,),
            "Fruit small (under 4 mm)",
        ),
        (
            character(
                "awn", "bent <note>once<note>ask Jo</note></note>", "bent <note>twice</note>"
            ),
            (0,),
            "Awn bent (once)",
        ),
    ],
)
def test_states(feature, states, expected):
    assert lead_words(Dataset(characters=(feature,)), Statement(0, states)) == expected


@pytest.mark.parametrize(
    ("kind", "unit", "low", "high", "above", "expected"),
    [
        ("real", "mm long", None, "5", False, "up to 5 mm long"),
        ("real", "mm long", "5", None, True, "more than 5 mm long"),
        ("real", "mm long", "5", None, False, "at least 5 mm long"),
        ("real", "mm long", "0.5", "2", True, "more than 0.5 and up to 2 mm long"),
        ("real", "%", None, "40", False, "up to 40%"),
        ("real", "cm<sup>2</sup>", None, "4", False, "up to 4 cm²"),
        ("real", "mm wide", None, None, False, "of any width"),
        ("integer", "", None, "3", False, "3 or fewer"),
        ("integer", "", "4", "5", False, "4 or 5"),
        ("integer", "", "4", "8", False, "4–8"),
        ("integer", "", "4", "4", False, "4"),
        ("integer", "per node", "6", None, False, "6 or more per node"),
        ("integer", "nerved", None, "3", False, "up to 3-nerved"),
        ("integer", "mm long", None, "3", False, "up to 3 mm long"),
    ],
)
def test_numbers(kind, unit, low, high, above, expected):
    dataset = Dataset(characters=(character("leaves", type=kind, unit=unit),))
    limits = [x and Decimal(x) for x in (low, high)]
    said = Statement(0, (), *limits, above, any_number=not low and not high)
    assert lead_words(dataset, said) == f"Leaves {expected}"


def test_comments_stay_where_nothing_else_says_what_is_meant():
    size = character("seed <note>thickness</note>", type="real", unit="mm")
    assert couplet([size], Statement(0, high=Decimal(2))) == ["Seed (thickness) up to 2 mm"]
    upper = character("leaves <note>above</note>", "hairy", "bare")
    lower = character("leaves <note>beneath</note>", "hairy", "bare", id="d")
    assert couplet([upper, lower], Statement(1, (0,))) == ["Leaves (beneath) hairy"]


def test_a_repeated_subject_is_dropped():
    characters = [
        character("culms", "woody", "soft"),
        character("culms", "branched", "simple", id="d"),
        character("leaves", "flat", "rolled", id="e"),
    ]
    lead = [Statement(c, (0,)) for c in range(3)]
    assert couplet(characters, lead) == ["Culms woody; branched; leaves flat"]


def test_a_long_list_becomes_a_denial():
    petals = [character("petals", *(f"shade {n}" for n in range(20)))]
    one, rest = Statement(0, (0,)), Statement(0, tuple(range(1, 20)))
    assert couplet(petals, rest, one) == ["Petals not shade 0", "Petals shade 0"]
    halves = Statement(0, tuple(range(10))), Statement(0, tuple(range(10, 20)))
    first, second = couplet(petals, *halves)
    assert first.endswith("shade 8 or shade 9")
    assert second == "Petals otherwise"


def test_inapplicable_is_told_by_its_cause_only_where_that_is_the_cause():
    rule = Rule(effect="inapplicable", conditions=(Condition(character="c", states=("c1",)),))
    characters = [
        character("ligule", "present", "absent"),
        character("ligule <note>form</note>", "fringed", "entire", id="d", rules=(rule,)),
    ]
    lacking = Taxon(id="a", cells={"c": Cell(values=(StateValue(state="c1"),))})
    either, only = Statement(1, (0,), inapplicable=True), Statement(1, inapplicable=True)
    assert couplet(characters, either, taxa=(lacking,)) == ["Ligule fringed, or ligule absent"]
    assert couplet(characters, only, taxa=(lacking,)) == ["Ligule absent"]
    cells = {
        "c": Cell(values=(StateValue(state="c0"),)),
        "d": Cell(values=(Status(code="inapplicable"),)),
    }
    both = (lacking, Taxon(id="b", cells=cells))
    assert couplet(characters, either, taxa=both) == ["Ligule fringed, or not applicable"]
    assert couplet(characters, only, taxa=both) == ["Ligule (form): not applicable"]


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("<i>Poa</i> <note>L.</note>", "<i>Poa</i>"),
        ("Poa annua L.", "<i>Poa annua</i> L."),
        (
            "Poa alpina L. subsp. vivipara (L.) Arc.",
            "<i>Poa alpina</i> L. subsp. <i>vivipara</i> (L.) Arc.",
        ),
        ("<i>Poa alpina var. minor</i>", "<i>Poa alpina</i> var. <i>minor</i>"),
        ("Mentha × piperita", "<i>Mentha</i> × <i>piperita</i>"),
        ("Aedes (Stegomyia) aegypti", "<i>Aedes</i> (<i>Stegomyia</i>) <i>aegypti</i>"),
        ("Carex nigra auct. non L.", "<i>Carex nigra</i> auct. non L."),
        ("Milichia sp. 14", "<i>Milichia</i> sp. 14"),
        ("Grass snake", "Grass snake"),
        ("Arbre de Judée", "Arbre de Judée"),
        ("Tobacco necrosis satellivirus", "Tobacco necrosis satellivirus"),
        ("Cicadellidae Latreille", "Cicadellidae Latreille"),
    ],
)
def test_names(label, expected):
    assert markup(name_phrases([Taxon(label=label)])[0]) == expected


def test_homonyms_keep_their_authorities():
    taxa = [Taxon(label=f"<i>Poa</i> <note>{who}<note>private</note></note>") for who in "AB"]
    assert list(map(markup, name_phrases(taxa))) == ["<i>Poa</i> A", "<i>Poa</i> B"]
