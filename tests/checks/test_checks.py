import random
from decimal import Decimal as D
from itertools import combinations

import pytest

from sddtools.checks import check, codes
from sddtools.matrix import Matrix, bits, set_of
from sddtools.matrix.separation import inseparable
from sddtools.model import (
    INAPPLICABLE,
    UNKNOWN,
    Answer,
    Cell,
    Character,
    CharacterTree,
    Code,
    Concept,
    Condition,
    Dataset,
    Hierarchy,
    HierarchyNode,
    KeyState,
    Lead,
    Measurement,
    Modifier,
    ModifierUse,
    Place,
    Rule,
    Sample,
    Scope,
    Specimen,
    State,
    StateValue,
    Statistic,
    Status,
    StoredKey,
    Taxon,
    TextValue,
    TreeNode,
    replace,
)
from sddtools.model.distributions import Mixture, Normal, Uniform


def multistate(key, *states, **fields):
    return Character(id=key, states=tuple(State(id=s) for s in states), **fields)


def states(*ids):
    return Cell(values=tuple(StateValue(state=state) for state in ids))


def number(**figures):
    return Cell(values=(Measurement(**{name: D(str(x)) for name, x in figures.items()}),))


def shares(**frequencies):
    return Cell(
        values=tuple(
            StateValue(state=state, frequency=D(str(x))) for state, x in frequencies.items()
        )
    )


def off_if(character, *ids):
    return (Rule(effect="inapplicable", conditions=(Condition(character=character, states=ids),)),)


USUALLY = Modifier(id="usually", kind="frequency", lower=D("0.7"), upper=D(1))
SOUND = Dataset(
    concepts=(Concept(id="frequency", modifiers=(USUALLY,)),),
    characters=(
        multistate("wings", "present", "absent", exclusive=True, mandatory=True),
        multistate("shape", "round", "pointed", rules=off_if("wings", "absent")),
        Character(id="length", type="real", unit="mm"),
        Character(id="legs", type="integer"),
    ),
    taxa=(
        Taxon(
            id="Aus",
            cells={
                "wings": states("present"),
                "shape": states("round", "pointed"),
                "length": number(low=2, high=3),
            },
        ),
        Taxon(id="Bus", cells={"wings": states("absent"), "legs": number(centre=6)}),
    ),
)


def scored(taxon=0, **cells):
    taxa = list(SOUND.taxa)
    taxa[taxon] = replace(taxa[taxon], cells=taxa[taxon].cells | cells)
    return replace(SOUND, taxa=tuple(taxa))


def defined(index, **fields):
    characters = list(SOUND.characters)
    characters[index] = replace(characters[index], **fields)
    return replace(SOUND, characters=tuple(characters))


def plus(**members):
    return replace(SOUND, **{k: (*getattr(SOUND, k), *v) for k, v in members.items()})


def tree(*nodes):
    return plus(trees=[CharacterTree(id="tree", nodes=nodes)])


def key(*leads):
    return plus(keys=[StoredKey(id="key", leads=leads)])


def measured(**fields):
    return scored(length=Cell(values=(Measurement(**fields),)))


def modified(*uses):
    return scored(
        shape=Cell(values=tuple(StateValue(state=s, modifiers=uses) for s in ("round", "pointed")))
    )


def lengths(*values):
    taxa = (Taxon(id=f"t{i}", cells={"length": number(centre=x)}) for i, x in enumerate(values))
    return Dataset(characters=SOUND.characters[2:3], taxa=tuple(taxa))


SPECIMEN = Sample(specimens=(Specimen(cells={"wings": states("torn")}),))
PERCENTILES = (
    Statistic(type="PercLower", value=D(9), parameter=D(10)),
    Statistic(type="PercUpper", value=D(2), parameter=D(90)),
)


def remeasured(*factors):
    """Four taxa's published ranges, each with a specimen that is so many times their middle."""
    taxa = (
        Taxon(
            id=f"T{size}",
            cells={"x": number(low=size - 2, high=size + 2)},
            samples=(Sample(specimens=(Specimen(cells={"x": number(centre=size * factor)}),)),),
        )
        for size, factor in zip((10, 20, 30, 40), factors * 4, strict=False)
    )
    return Dataset(characters=(Character(id="x", type="real"),), taxa=tuple(taxa))


CASES = [
    ("character-undefined", 'Aus: is scored for "tail"', scored(tail=UNKNOWN)),
    ("state-undefined", '2 "shape": has the state "oval"', scored(shape=states("oval"))),
    ("state-undefined", "implicit value", defined(1, implicit="oval")),
    ("state-undefined", "in a rule", defined(1, rules=off_if("wings", "torn"))),
    ("state-undefined", "specimen 1", plus(taxa=[Taxon(id="Cus", samples=(SPECIMEN,))])),
    ("state-undefined", "oval", scored(shape=Cell(others=(states("oval"),)))),
    (
        "state-undefined",
        "in a lead",
        key(Lead(answers=(Answer(character="wings", states=("torn",)),))),
    ),
    ("state-of-other-character", 'of character 1 "wings"', scored(shape=states("absent"))),
    ("value-wrong-kind", "has 4, but takes states", scored(shape=number(centre=4))),
    ("value-wrong-kind", "takes numbers", scored(length=Cell(values=(TextValue(text="long"),)))),
    ("range-reversed", "limit 5 above the upper limit 3", scored(length=number(low=5, high=3))),
    ("range-reversed", "minimum 5", scored(length=number(min=5, max=3))),
    ("range-reversed", "Perc from 9 down to 2", measured(statistics=PERCENTILES)),
    ("range-reversed", "key state", defined(2, key_states=(KeyState(low=D(2), high=D(1)),))),
    ("range-incoherent", "mean 5 below the minimum 23", scored(length=number(min=23, mean=5))),
    ("range-incoherent", "above the maximum", scored(length=number(low=1, high=5, max=4))),
    ("statistics-doubtful", "median 9", scored(length=number(low=1, high=5, median=9))),
    ("statistics-impossible", "mean 9, outside", scored(length=number(low=1, high=5, mean=9))),
    ("statistics-impossible", "SD 9, too large", scored(length=number(min=1, max=5, sd=9))),
    ("ratio-unusable", '"wings"', defined(2, ratio=("wings", "nothing"))),
    ("character-offset", "about 10 times the size: it may be in another unit", remeasured(10)),
    ("character-offset", "all 4 taxa that have both, about 0.6 times", remeasured(0.6)),
    ("number-impossible", "SD -1", scored(length=number(mean=2, sd=-1))),
    ("number-impossible", "sample size 2.5", scored(length=number(mean=2, n=2.5))),
    ("number-impossible", "finite", scored(length=number(low="NaN", high=2))),
    ("number-impossible", "frequency 95", scored(shape=shares(round=95, pointed=5))),
    ("number-impossible", "reliability 11", defined(0, reliability=D(11))),
    (
        "number-impossible",
        "proportion 2",
        modified(ModifierUse(modifier="usually", lower=D(0), upper=D(2))),
    ),
    ("distribution-invalid", "sd must be above 0", measured(distribution=Normal(mean=1, sd=0))),
    ("distribution-invalid", "below its high", measured(distribution=Uniform(low=2, high=1))),
    (
        "distribution-invalid",
        "add up",
        measured(distribution=Mixture(parts=(Normal(mean=1, sd=1),), weights=(0.5,))),
    ),
    ("integer-has-fraction", "6.5", scored(legs=number(centre=6.5))),
    ("exclusive-has-several-states", "one state only", scored(wings=states("present", "absent"))),
    ("frequencies-do-not-add-up", "0.8", scored(shape=shares(round=0.5, pointed=0.3))),
    ("frequencies-do-not-add-up", "1.4 or more", modified(ModifierUse(modifier="usually"))),
    (
        "value-in-inapplicable-cell",
        'Bus, character 2 "shape": has "round", but is inapplicable because character 1 "wings" '
        'is "absent".',
        scored(1, shape=states("round")),
    ),
    ("controller-unknown", 'depends on character 1 "wings"', scored(wings=UNKNOWN)),
    ("dependency-cycle", 'through character 2 "shape"', defined(0, rules=off_if("shape", "round"))),
    ("dependency-cycle", "depends on itself.", defined(0, rules=off_if("wings", "absent"))),
    ("controller-invalid", "not multistate", defined(1, rules=off_if("length", "x"))),
    ("controller-invalid", "no character", defined(1, rules=off_if("tail", "x"))),
    (
        "character-never-applicable",
        "every state",
        defined(1, rules=off_if("wings", "present", "absent")),
    ),
    ("mandatory-uncoded", 'Bus, character 1 "wings"', scored(1, wings=UNKNOWN)),
    ("reference-dangling", '"rarely"', modified(ModifierUse(modifier="rarely"))),
    ("reference-dangling", 'sample "s"', scored(length=Cell(sample="s"))),
    ("reference-dangling", "main item", plus(taxa=[Taxon(id="Cus", variant_of="Dus")])),
    ("reference-dangling", "taxon name", plus(taxa=[Taxon(id="Cus", scope=Scope(names=("n",)))])),
    ("reference-dangling", "parent node", tree(TreeNode(parent="n", character="wings"))),
    ("reference-dangling", 'character "tail"', tree(TreeNode(character="tail"))),
    ("reference-dangling", 'key "other"', key(Lead(subkey="other"))),
    ("reference-dangling", '"n"', plus(hierarchies=[Hierarchy(nodes=(HierarchyNode(name="n"),))])),
    ("id-duplicate", 'id "Aus"', plus(taxa=[Taxon(id="Aus", label="Cus")])),
    ("id-duplicate", "several states", plus(characters=[multistate("eye", "red", "red")])),
    ("id-duplicate", "several nodes", tree(TreeNode(id="n"), TreeNode(id="n"))),
    ("reference-cycle", "nodes", tree(TreeNode(id="a", parent="b"), TreeNode(id="b", parent="a"))),
    ("reference-cycle", "variants: Cus", plus(taxa=[Taxon(id="Cus", variant_of="Cus")])),
    ("reference-cycle", "keys", key(Lead(subkey="key"))),
    ("reference-cycle", 'through "b"', key(Lead(id="a"), Lead(id="b", parent="a", goto="a"))),
    (
        "variant-of-variant",
        "Dus has the variant Cus",
        plus(taxa=[Taxon(id="Cus", variant_of="Aus"), Taxon(id="Dus", variant_of="Cus")]),
    ),
    ("lead-dead-end", '"a"', key(Lead(id="a"))),
    ("character-without-states", '"eye"', plus(characters=[multistate("eye")])),
    ("name-duplicate", "Taxa 1 and 3", plus(taxa=[Taxon(id="x", label="<i>Aus</i>")])),
    ("name-duplicate", "Characters 1 and 2", defined(1, label="Wings")),
    (
        "name-duplicate",
        "states 1 and 2",
        defined(1, states=(State(id="round", label="x"), State(id="pointed", label="x"))),
    ),
    ("state-unused", 'no taxon with "pointed"', scored(shape=states("round"))),
    ("character-unused", '"length"', scored(length=UNKNOWN)),
    ("character-unobservable", "an identifier", defined(1, label="specimen id")),
    ("taxon-uncoded", "Cus", plus(taxa=[Taxon(id="Cus")])),
    ("taxa-inseparable", "Aus and Cus from each", plus(taxa=[replace(SOUND.taxa[0], id="Cus")])),
    ("measurement-outlier", "has 120 mm, far above", lengths(8, 10, 11, 12, 15, 120)),
    ("measurement-outlier", "has 1.1 mm, far below", lengths(8, 10, 11, 12, 15, 1.1)),
]


@pytest.mark.parametrize(("code", "words", "dataset"), CASES, ids=[case[0] for case in CASES])
def test_each_fault_is_named(code, words, dataset):
    found = [d.message for d in check(dataset) if d.code == code]
    assert len(found) == 1
    assert words in found[0]


def test_every_code_has_a_case():
    catalogue = {code.name for code in vars(codes).values() if isinstance(code, Code)}
    assert catalogue == {case[0] for case in CASES}


def test_every_error_is_found_without_advice():
    for _, _, dataset in CASES:
        errors = {d for d in check(dataset) if d.severity == "error"}
        assert errors <= set(check(dataset, advice=False))


@pytest.mark.parametrize(
    "dataset",
    [
        SOUND,
        scored(1, shape=INAPPLICABLE),
        scored(shape=shares(round=0.33, pointed=0.66)),
        scored(legs=number(low=4, centre=5.5, high=6)),
        scored(legs=number(mean=5.5, sd=0.5)),
        scored(length=number(min=-3, low=-2, high=-1, max=0)),
        scored(length=Cell(values=(Status(code="withheld"),))),
        plus(taxa=[Taxon(id="Aus 2", label="Aus", variant_of="Aus")]),
        key(Lead(id="a"), Lead(id="b", parent="a", taxa=("Aus",)), Lead(id="c", goto="b")),
        lengths(0.01, 0.1, 1, 10, 100, 1000),
        lengths(1, 1.1, 1.2, 1.3, 20, 21, 22),
    ],
)
def test_sound_data_raise_nothing(dataset):
    assert check(dataset) == []


def test_a_diagnostic_has_its_place_taxon_and_character():
    (found,) = check(scored(1, shape=states("round")), lambda t, c: Place("items", 10 * t + c))
    assert (found.file, found.line, found.taxon, found.character) == ("items", 11, "Bus", "shape")


def test_private_values_are_not_printed():
    hidden = Cell(values=(Measurement(low=D(77), high=D(66)), Status(code="withheld")))
    noted = Cell(values=(StateValue(state="round", note="dry <note>secret</note>"),))
    found = check(scored(1, length=hidden, shape=noted))
    assert {d.code for d in found} == {"range-reversed", "value-in-inapplicable-cell"}
    assert not any(secret in repr(found) for secret in ("77", "66", "secret"))


def test_taxa_with_the_same_unknown_controller_share_a_line():
    taxa = [Taxon(id=name, cells={"shape": states("round")}) for name in ("Cus", "Dus", "Eus")]
    (found,) = (d for d in check(plus(taxa=taxa)) if d.code == "controller-unknown")
    assert found.taxon == "Cus"
    assert found.message.endswith("likewise Dus and Eus.")


def test_one_vague_taxon_makes_one_line():
    dataset = lengths(*range(10, 60))
    vague = Taxon(id="Genus", cells={"length": number(low=10, high=60)})
    (found,) = check(replace(dataset, taxa=(*dataset.taxa, vague)))
    assert found.message == "No character separates Genus from t0, t1, t2, t3, t4 and 45 more."


def random_dataset(rng):
    def cell(character):
        count = rng.choice([1, 1, 1, 2])
        if character.numeric:
            lows = [rng.randrange(12) for _ in range(count)]
            values = [Measurement(low=D(x), high=D(x + rng.randrange(3))) for x in lows]
        else:
            values = [StateValue(state=state.id) for state in rng.sample(character.states, count)]
        status = rng.choice([None] * 8 + ["unknown", "inapplicable", "variable"])
        statuses = [Status(code=status)] if status else []
        return Cell(values=(*values[rng.random() < 0.1 :], *statuses))

    characters = (
        multistate("a", *"123"),
        multistate("b", *"123", rules=off_if("a", "1")),
        Character(id="c", type="real", rules=off_if("b", "2")),
        Character(id="d", type="real"),
        multistate("e", *"1234", implicit="1"),
    )
    rows = ({c.id: cell(c) for c in characters if rng.random() < 0.8} for _ in range(25))
    taxa = tuple(Taxon(id=f"t{i}", cells=cells) for i, cells in enumerate(rows))
    return Dataset(characters=characters, taxa=taxa)


def possible(matrix, taxon, character):
    """Everything that a specimen could show, or None for anything at all."""
    cell = matrix.cell(taxon, character)
    if cell.status == "unknown" or cell.or_unknown:
        return None
    shown = set(bits(cell.states))
    for span in cell.spans:
        shown.update(range(int(span.low), int(span.high) + 1))
    if cell.status == "known" and (not shown or (cell.variable and cell.spans)):
        return None  # a number that is "variable"
    doubt = matrix.may_be_ruled_out(taxon, character)
    return (
        shown | {"-"} if cell.status == "inapplicable" or cell.or_inapplicable or doubt else shown
    )


@pytest.mark.parametrize("seed", range(40))
def test_inseparable_taxa_agree_with_comparing_every_pair(seed):
    matrix = Matrix(random_dataset(random.Random(seed)))
    taxa, characters = range(len(matrix.taxa)), range(len(matrix.characters))
    rows = [[possible(matrix, t, c) for c in characters] for t in taxa]
    with_data = [t for t in taxa if any(matrix.cell(t, c).status == "known" for c in characters)]
    expected = {
        (s, t)
        for s, t in combinations(with_data, 2)
        if all(x is None or y is None or x & y for x, y in zip(rows[s], rows[t], strict=True))
    }
    alike = inseparable(matrix, characters, set_of(with_data))
    assert {(s, t) for s in alike for t in bits(alike[s]) if s < t} == expected
    assert {(t, s) for s in alike for t in bits(alike[s]) if s > t} == expected


@pytest.mark.parametrize("factors", [(1,), (1.05,), (2, 0.5), (10, 1, 1, 1)])
def test_specimens_that_differ_in_no_common_way_are_no_offset(factors):
    assert "character-offset" not in {d.code for d in check(remeasured(*factors))}
