"""Every command takes a cell to mean the same."""

import random
from decimal import Decimal
from itertools import combinations

import pytest

import sddtools
from sddtools import Identifier, Matrix
from sddtools.matrix.intervals import intervals
from sddtools.model import (
    Cell,
    Character,
    Concept,
    Condition,
    Dataset,
    Measurement,
    Modifier,
    ModifierUse,
    Rule,
    State,
    StateValue,
    Statistic,
    Status,
    Taxon,
)

MONTHS = ('<Assumptions><CircularDataRange lower="0" upper="12"/></Assumptions>',)
MISTAKEN = Concept(modifiers=(Modifier(id="mis", label="by error", kind="misinterpretation"),))


def measured(xml=(), **taxa):
    character = Character(id="x", label="x", type="real", xml=xml)
    rows = (Taxon(id=n, label=n, cells={"x": Cell(values=(m,))}) for n, m in taxa.items())
    return Dataset(characters=(character,), taxa=tuple(rows))


def pair(stem, low, high, parameters, **fields):
    ends = zip(("Lower", "Upper"), (low, high), parameters, strict=True)
    statistics = [Statistic(type=stem + end, value=x, parameter=p) for end, x, p in ends]
    return Measurement(statistics=statistics, **fields)


def stating(kind, value, **fields):
    return Measurement(statistics=[Statistic(type=kind, value=value)], **fields)


def together_in_key(dataset):
    key = sddtools.build_key(dataset, keep_all=True, certain=True)
    ends = [lead.taxa for couplet in key.couplets for lead in couplet.leads] or [key.taxa]
    return {pair for taxa in ends for pair in combinations(taxa, 2)}


def verdict(identifier, taxon, **seen):
    return identifier.explain(seen, taxon)[0].verdict


def test_a_range_may_go_round_a_cycle(tmp_path):
    dataset = measured(
        MONTHS,
        Aus=Measurement(low=11, high=2),
        Bus=Measurement(low=5, high=7),
        Cus=Measurement(low=12, high=12),
    )
    assert together_in_key(dataset) == {(0, 2)}
    identifier = Identifier(dataset)
    assert [verdict(identifier, "Aus", x=month) for month in (11, 12, 1, 2)] == ["fits"] * 4
    assert verdict(identifier, "Aus", x=6) == "conflicts"
    assert identifier.identify({"x": 1}).best.taxon == "Aus"
    assert (
        "ranges that go round a cycle (written as ?)"
        in sddtools.write(dataset, tmp_path / "o.nex").dropped
    )


@pytest.mark.parametrize("parameters", [(0.1, 0.9), (10, 90)])
def test_percentiles_may_be_shares_or_percents(parameters):
    dataset = measured(Aus=pair("Perc", 4, 16, parameters, mean=10))
    assert "10–90% range 4–16" in sddtools.describe(dataset)


def test_ranges_of_percentiles_and_of_sds_count():
    dataset = measured(
        Aus=pair("Perc", 4, 16, (5, 95), mean=10),
        Bus=pair("SDRange", 6, 18, (2, 2), mean=12),
        Cus=pair("Perc", 40, 60, (5, 95)),
    )
    assert together_in_key(dataset) == {(0, 1)}
    assert Identifier(dataset).identify({"x": 50}).best.taxon == "Cus"
    made = [taxon.cells["x"].estimate for taxon in sddtools.estimate(dataset).taxa]
    assert [(round(e.mean, 6), round(e.sd, 2)) for e in made] == [(10, 3.65), (12, 3), (50, 6.08)]


@pytest.mark.parametrize(
    "spread",
    [
        Measurement(mean=10, sd=3),
        stating("Var", 9, mean=10),
        stating("SEMean", 1, mean=10, n=9),
        stating("CV", 0.3, mean=10),
        pair("ConfInterval", 8.04, 11.96, (95, 95), mean=10, n=9),
    ],
)
def test_each_way_of_giving_an_sd_allows_the_same(spread):
    dataset = measured(Aus=spread, Bus=Measurement(mean=12, sd=3))
    ((low, high),) = intervals(Matrix(dataset).cell(0, 0), dataset.characters[0])
    assert (low, high) == pytest.approx((10 - 3 * 2.576, 10 + 3 * 2.576), abs=0.01)
    assert [other.name for other in sddtools.diagnose(dataset, "Aus").unseparated] == ["Bus"]


def test_a_standard_error_alone_separates_nothing():
    dataset = measured(Aus=stating("SEMean", 1, mean=10), Bus=Measurement(low=30, high=40))
    assert together_in_key(dataset) == {(0, 1)}


def test_a_few_specimens_add_to_a_published_range(tmp_path):
    (tmp_path / "flora.csv").write_text("taxon,petal (mm)\nAus bus,(3-)4.5-8.5\nAus cus,2-4\n")
    rows = "".join(f"Aus bus,{x}\n" for x in (6.1, 6.4, 6.6, 6.8, 7.0, 7.2))
    (tmp_path / "specimens.csv").write_text(f"taxon,petal (mm)\n{rows}")
    flora = sddtools.read(tmp_path / "flora.csv")
    merged = sddtools.merge(flora, sddtools.summarize(tmp_path / "specimens.csv").dataset).dataset
    result = Identifier(merged).identify({"petal": 5})
    assert (result.best.taxon, result.fits_nothing, result.doubtful) == ("Aus bus", False, ())
    before, after = (Identifier(d).estimates("petal")["Aus bus"] for d in (flora, merged))
    assert after.method == "combined"
    assert before.mean < after.mean < 6.68 and 0.41 < after.sd < before.sd


@pytest.mark.parametrize("seed", range(20))
def test_a_samples_own_limits_are_not_taken_for_anothers(seed, tmp_path):
    rng = random.Random(seed)
    values = [round(rng.lognormvariate(1, 1), 1) for _ in range(rng.choice([2, 3, 5, 30]))]
    (tmp_path / "s.csv").write_text("taxon,x (mm)\n" + "".join(f"Aus,{x}\n" for x in values))
    dataset = sddtools.estimate(sddtools.summarize(tmp_path / "s.csv").dataset)
    assert dataset.taxa[0].cells["x"].estimate.method == "reported"


def test_often_is_read_in_a_table_and_weighed(tmp_path):
    (tmp_path / "t.csv").write_text("taxon,petals\nAus,often red/white\nBus,red/often white\n")
    result = Identifier(sddtools.read(tmp_path / "t.csv")).identify({"petals": "white"})
    assert result.best.taxon == "Bus" and result.best.probability > 0.55


def test_no_misfit_while_some_taxon_fits_every_answer(shared):
    identifier = Identifier(sddtools.read(shared / "data/delta/grasses"))
    result = identifier.identify({7: "hairy", 54: 5})
    assert result.doubtful and not result.fits_nothing
    assert {r.verdict for r in identifier.explain({7: "hairy", 54: 5}, "Panicum")} == {"fits"}


def test_a_label_excludes_nothing(tmp_path):
    text = (
        "taxon,interocular distance (ID),famille{}\nAus,1-2,Aidae\nBus,3-4,Bidae\nCus,3-4,Cidae\n"
    )
    (tmp_path / "t.csv").write_text(text.format(""))
    assert together_in_key(sddtools.read(tmp_path / "t.csv")) == set()
    (advice,) = (d for d in sddtools.validate(tmp_path / "t.csv") if "unobservable" in d.code)
    assert advice.character == "famille" and "[excluded]" in advice.remedy
    (tmp_path / "t.csv").write_text(text.format(" [excluded]"))
    assert together_in_key(sddtools.read(tmp_path / "t.csv")) == {(1, 2)}


# Each cell is made together with the values that it allows. None is any value, or none at all.

LACKING = "inapplicable"


def some_states(rng, names):
    own, mistaken = (
        rng.sample(names, rng.choice([1, 1, 2])),
        rng.choice([[], [], [rng.choice(names)]]),
    )
    values = [StateValue(state=state) for state in own]
    values += [
        StateValue(state=state, modifiers=[ModifierUse(modifier="mis")]) for state in mistaken
    ]
    return values, {*own, *mistaken}


def some_numbers(rng):
    low, width = rng.randrange(0, 60, 10), rng.choice([2, 12])
    mean, sd = low + width / 2, Decimal(width + 1) / Decimal("5.152")
    value = rng.choice(
        [
            Measurement(low=low, high=low + width),
            Measurement(min=low, low=low + 1, high=low + 1, max=low + width),
            Measurement(mean=mean, sd=sd),
            stating("Var", sd**2, mean=mean),
            stating("SEMean", sd / 3, mean=mean, n=9),
            pair("SDRange", Decimal(mean) - sd, Decimal(mean) + sd, (1, 1)),
            Measurement(low=low, open_high=True),
        ]
    )
    return [value], set(range(low, 80 if value.open_high else low + width + 1))


def some_months(rng):
    first, length = rng.randrange(1, 13), rng.randrange(4)
    months = [(first - 1 + step) % 12 + 1 for step in range(length + 1)]
    return [Measurement(low=months[0], high=months[-1])], set(months)


def some_taxon(rng, name):
    cells, allowed = {}, {}
    makers = {
        "wings": lambda: some_states(rng, ["yes", "no"]),
        "colour": lambda: some_states(rng, ["red", "white", "blue"]),
        "length": lambda: some_numbers(rng),
        "month": lambda: some_months(rng),
    }
    for key, make in makers.items():
        values, allowed[key] = make()
        chance = rng.random() if key != "wings" else 1
        if chance < 0.15:
            values, allowed[key] = [*values, Status(code="unknown")], None
        elif chance < 0.25:
            values, allowed[key] = [*values, Status(code=LACKING)], allowed[key] | {LACKING}
        cells[key] = Cell(values=values)
    if {value.state for value in cells["wings"].values if not value.modifiers} == {"no"}:
        del cells["colour"]
        allowed["colour"] = {LACKING}
    elif allowed["colour"] and any(
        v.state == "no" and not v.modifiers for v in cells["wings"].values
    ):
        allowed["colour"].add(LACKING)
    return Taxon(id=name, label=name, cells=cells), allowed


def some_dataset(rng, size):
    def states(*names):
        return [State(id=name, label=name) for name in names]

    winged = Rule(effect="applicable", conditions=[Condition(character="wings", states=["yes"])])
    characters = (
        Character(id="wings", states=states("yes", "no")),
        Character(id="colour", states=states("red", "white", "blue"), rules=[winged]),
        Character(id="length", type="real"),
        Character(id="month", type="real", xml=MONTHS),
    )
    taxa, allowed = zip(*(some_taxon(rng, f"t{n}") for n in range(size)), strict=True)
    return Dataset(characters=characters, taxa=taxa, concepts=[MISTAKEN]), allowed


@pytest.mark.parametrize("seed", range(40))
def test_validate_key_diagnose_and_identify_agree(seed):
    dataset, allowed = some_dataset(random.Random(seed), 9)
    identifier, everyone = Identifier(dataset), range(len(allowed))
    alike = {
        (a, b)
        for a, b in combinations(everyone, 2)
        if all(
            x is None or y is None or x & y
            for x, y in zip(*(allowed[t].values() for t in (a, b)), strict=True)
        )
    }
    assert together_in_key(dataset) == alike
    diagnosed = (sddtools.diagnose(dataset, taxon + 1).unseparated for taxon in everyone)
    pairs = {(a, int(b.taxon[1:])) for a, others in enumerate(diagnosed) for b in others}
    assert pairs == alike | {(b, a) for a, b in alike}
    for a, b in combinations(everyone, 2):
        found = sddtools.validate(sddtools.subset(dataset, taxa=[a + 1, b + 1]))
        assert any(d.code == "taxa-inseparable" for d in found) == ((a, b) in alike)
    for taxon, own in enumerate(allowed):
        for key, every in (("wings", ["yes", "no"]), ("colour", ["red", "white", "blue", LACKING])):
            fitting = {
                v for v in every if verdict(identifier, taxon + 1, **{key: v}) != "conflicts"
            }
            assert fitting == (own[key] or set(every))
        for key in ("length", "month"):
            for value in own[key] or (1, 12, LACKING):
                assert verdict(identifier, taxon + 1, **{key: value}) != "conflicts"
        if own["length"] and 79 not in own["length"]:
            assert verdict(identifier, taxon + 1, length=200) == "conflicts"


def test_a_key_that_asks_for_the_family_says_how_to_exclude_it(cli, tmp_path):
    rows = "Aus bus,Poaceae,red\nCus dus,Rosaceae,red\nEus fus,Rosaceae,white\n"
    (tmp_path / "a.csv").write_text(f"taxon,famille,colour\n{rows}")
    (tmp_path / "b.csv").write_text(f"taxon,famille [excluded],colour\n{rows}")
    used, left_out = cli("key", tmp_path / "a.csv"), cli("key", tmp_path / "b.csv")
    assert "Poaceae" in used.stdout
    assert "character-unobservable" in used.stderr
    assert "Poaceae" not in left_out.stdout
    assert "character-unobservable" not in left_out.stderr
