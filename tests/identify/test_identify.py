import csv
import json
import math
from decimal import Decimal

import numpy as np
import pytest
from scipy import optimize, stats

import sddtools
from sddtools import Identifier
from sddtools.identify import Observation
from sddtools.identify.results import evidence
from sddtools.matrix import bits
from tests.conftest import ROOT

SAMPLES = ROOT / "samples"
BAMBOOS = sddtools.read(SAMPLES / "bamboos.yaml")
MODELS = pytest.mark.parametrize("model", ["calibrated", "tyrrell"])


def in_order(identifier, specimen, field="probability"):
    candidates = sorted(identifier.identify(specimen).candidates, key=lambda c: c.number)
    return [getattr(candidate, field) for candidate in candidates]


# The paper


def test_all_forty_cells_of_table_4(shared):
    identifier = Identifier(BAMBOOS, "tyrrell")
    with (shared / "data" / "tyrrell" / "table4.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["printed"]]
    assert len(rows) == 40
    for row in rows:
        # The paper normalises each character by itself, multiplies, and divides by four.
        product = np.full(4, 0.25)
        for index, (name, column) in enumerate(
            (("leaf_width", "leaf_width_mm"), ("branches",) * 2)
        ):
            if row["characters"] in (name, "both"):
                logs = identifier.curves(index).log_likelihoods(
                    np.array([float(row[column])]), np.zeros(1)
                )
                product *= np.exp(logs[0]) / np.exp(logs[0]).sum()
        value = product[
            [name.split()[1] for name in identifier.names].index(row["taxon"].split()[1])
        ]
        assert f"{value:.3f}" == row["printed"] or (row["printed"] == "<0.001" and value < 0.001)


@pytest.mark.parametrize(
    ("width", "branches", "posteriors", "decibels"),
    [
        (7.5, 23, [0.476, 0, 0.391, 0.133], [-0.41, -142.27, -1.93, -8.14]),
        (3, 135, [0, 0.996, 0, 0.003], [-39.10, 24.51, -266.57, -24.66]),
        (6, 25, [0.348, 0, 0.289, 0.363], [-2.73, -79.50, -3.90, -2.44]),
        (6.2, None, [0.443, 0.001, 0.114, 0.442], [-0.99, -31.50, -8.90, -1.01]),
    ],
)
def test_the_type_specimens_normalised(width, branches, posteriors, decibels):
    identifier, seen = Identifier(BAMBOOS, "tyrrell"), {"leaf_width": width, "branches": branches}
    assert in_order(identifier, seen) == pytest.approx(posteriors, abs=0.0005)
    assert in_order(identifier, seen, "evidence_db") == pytest.approx(decibels, abs=0.005)


def test_table_2():
    odds = np.array([[1000, 1], [10, 1], [2, 1], [1, 1]])
    shares = odds / odds.sum(axis=1, keepdims=True)
    assert evidence(np.log(shares))[:, 0] == pytest.approx([30, 10, 3, 0], abs=0.011)
    assert shares[:, 0] == pytest.approx([0.999, 0.909, 0.666, 0.5], abs=0.001)


def test_two_species_by_their_densities_and_far_into_the_tails(data):
    two = data("{x: {}}", A="{x: {mean: 4, sd: 1}}", B="{x: {mean: 6, sd: 1}}")
    identifier = Identifier(two, "tyrrell")
    best = identifier.identify({"x": 3}).best
    assert (round(best.probability, 3), round(best.evidence_db, 2)) == (0.982, 17.37)
    exact = 10 * (10 - 2 * 5000) / math.log(10)
    assert in_order(identifier, {"x": 5000}, "evidence_db") == pytest.approx([exact, -exact])
    with_error = in_order(identifier, ["x=5000±0.001"], "evidence_db")
    assert with_error == pytest.approx([exact, -exact], rel=1e-5)


def test_the_milfoil_crossovers():
    identifier = Identifier(sddtools.read(SAMPLES / "milfoils.yaml"), "tyrrell")

    def crossing(name, low, high):
        (taxon,) = (i for i, full in enumerate(identifier.names) if full == f"Myriophyllum {name}")
        return optimize.brentq(
            lambda x: in_order(identifier, {1: x}, "evidence_db")[taxon], low, high
        )

    assert crossing("sibiricum", 15, 26) == pytest.approx(22.02, abs=0.02)
    assert crossing("spicatum", 26, 35) == pytest.approx(28.92, abs=0.02)
    assert crossing("spicatum", 35, 60) == pytest.approx(46.97, abs=0.05)


def test_states_share_equally_or_by_frequency_with_smoothing(data):
    leaves = data(
        "{s: {states: [a, b, c]}}", A="{s: [a, b]}", B="{s: {a: 0.95, b: 0.05}}", C="{s: c}"
    )
    plain = in_order(Identifier(leaves, "tyrrell"), {"s": "a"})
    assert plain == pytest.approx(np.array([0.5, 0.95, 0]) / 1.45, abs=1e-5)
    smoothed = in_order(Identifier(leaves, "tyrrell", smoothing=0.1), {"s": "a"})
    assert smoothed == pytest.approx(np.array([0.6, 1.05, 0.1]) / 1.75)


def test_priors(data):
    alike = data("{x: {}}", A="{x: 1-2, about: {abundance: 7}}", B="{x: 1-2}", C="{x: 1-2}")
    assert in_order(Identifier(alike), {"x": 1}) == pytest.approx([4 / 6, 1 / 6, 1 / 6])
    assert in_order(Identifier(alike, "tyrrell"), {"x": 1}) == pytest.approx([1 / 3] * 3)
    assert in_order(Identifier(alike, prior={"b": 0.8}), []) == pytest.approx([0.1, 0.8, 0.1])


# The calibrated model


def test_it_agrees_with_a_slow_obvious_version():
    seen = {"leaf_width": 5.1, "branches": 60}
    x = np.array(list(seen.values()))
    given = [[taxon.cells[key].values[0] for key in seen] for taxon in BAMBOOS.taxa]
    means = np.array([[float(m.mean) for m in row] for row in given])
    scales = np.array(
        [[0.85 * float(m.sd) * math.sqrt(1 + 1.3 / int(m.n)) for m in row] for row in given]
    )
    noise = np.array([float(BAMBOOS.character(key).error) ** 2 / 3 for key in seen])
    own = stats.t.pdf(x, 4, means, np.sqrt(scales**2 + noise))
    total = 0.4 * (own + own.mean(axis=0) / 99).prod(axis=1)
    for share, r in ((0.45, 0.5), (0.15, 0.97)):
        for taxon, (mean, scale) in enumerate(zip(means, scales, strict=True)):
            scatter = np.outer(scale, scale) * [[1, r], [r, 1]] + np.diag(noise)
            total[taxon] += share * stats.multivariate_t(mean, scatter, 8).pdf(x)
    expected = total ** (1 / 1.2) / (total ** (1 / 1.2)).sum()
    identifier = Identifier(BAMBOOS)
    assert in_order(identifier, seen) == pytest.approx(expected)
    assert np.exp(identifier.log_probabilities(seen))[0] == pytest.approx(expected)


@MODELS
@pytest.mark.parametrize("seen", ["s=a", "s=a/b", "x=11", "x=19"])
def test_an_unscored_taxon_is_between_those_that_match_and_those_that_do_not(data, model, seen):
    common = {f"T{i}": "{s: a, x: 10-20}" for i in range(8)}
    taxa = {"Vague": "{s: [a, b, c], x: 1-90}", "Blank": "{}", "Other": "{s: d, x: 300-310}"}
    dataset = data("{s: {states: [a, b, c, d]}, x: {}}", **taxa, **common)
    vague, blank, other, plain, *_ = in_order(Identifier(dataset, model), [seen])
    assert min(vague, plain) > blank > other
    assert blank > 0.005


def test_rare_and_misinterpreted_states_count(data):
    concepts = "concepts: [{label: C, modifiers: [{label: seemingly, kind: misinterpretation}]}]"
    taxa = {"A": "{s: a}", "B": "{s: [b, seemingly a]}", "C": "{s: [b, a <rarely>]}", "D": "{s: b}"}
    chances = in_order(Identifier(data("{s: {states: [a, b]}}", concepts, **taxa)), ["s=a"])
    assert chances == sorted(set(chances), reverse=True)


def test_dependencies_and_reliabilities_count(data):
    characters = """{wings: {states: [yes, no], reliability: 10},
      span: {only_if: {wings: yes}}, hairy: {states: [yes, no], reliability: 1}}"""
    dataset = data(characters, A="{wings: yes, span: 4-6, hairy: no}", B="{wings: no, hairy: yes}")
    identifier = Identifier(dataset)
    assert identifier.identify(["span=5"]).best.probability > 0.95
    assert identifier.identify(["span=inapplicable"]).best.taxon == "B"
    assert identifier.identify(["wings=yes", "hairy=yes"]).best.taxon == "A"
    assert [advice.character for advice in identifier.advise(["wings=no"])] == ["hairy"]
    assert identifier.advise()[0].character == "wings"


@pytest.mark.parametrize("name", ["grasses", "ponerini"])
def test_a_match_in_many_discrete_characters_is_near_certain(shared, name):
    identifier = Identifier(sddtools.read(shared / "data" / "delta" / name))
    for taxon, row in enumerate(identifier.matrix.rows):
        seen = [
            Observation(c, 1 << next(bits(cell.states))) for c, cell in row.items() if cell.states
        ]
        if len(seen) < 30:
            continue
        result = identifier.identify(seen)
        assert (result.best.number, result.fits_nothing, result.doubtful) == (taxon + 1, False, ())
        assert result.best.probability > 0.99


def test_advice_is_the_mutual_information(data):
    characters = "{half: {states: [a, b]}, one: {states: [a, b]}, none: {states: [a, b]}}"
    cells = ["{half: a, one: a, none: a}", *(f"{{half: {s}, one: b, none: a}}" for s in "abb")]
    advice = Identifier(data(characters, **dict(zip("ABCD", cells, strict=True)))).advise()
    noise = stats.entropy([0.95, 0.05], base=2)
    rare = 0.25 * 0.95 + 0.75 * 0.05
    assert [one.character for one in advice] == ["half", "one"]
    expected = [1 - noise, stats.entropy([rare, 1 - rare], base=2) - noise]
    assert [one.bits for one in advice] == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    ("given", "value", "error"),
    [
        (["leaf_width=7,5"], 7.5, 0),
        (["Leaf Width=7.5±0.25"], 7.5, 0.25),
        (["1=6-9"], 7.5, 1.5),
        (["leaf_width=0.75 cm"], 7.5, 0),
        (["leaf_width=0.7; 0.8 cm"], 7.5, 0),
        (["leaf_width=7.0,8.0"], 7.5, 0),
        (["leaf_width=7", "leaf_width=8"], 7.5, 0),
        ({"leaf_width": [7, 8], "branches": None}, 7.5, 0),
    ],
)
def test_ways_of_giving_a_measurement(given, value, error):
    (seen,) = Identifier(BAMBOOS).observer.specimen(given)
    assert (seen.value, seen.error) == pytest.approx((value, error))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("petiol sap=milky", 'Did you mean "petiole sap"'),
        ("petiole sap=milkey", 'Did you mean "milky"'),
        ("4=5 kg", "kg"),
        ("4=to 5", "one limit"),
        ("11=Europe", "holds text"),
        ("milky", "CHARACTER=VALUE"),
    ],
)
def test_mistakes_are_named(cli, given, message):
    assert message in cli("identify", SAMPLES / "maples", given, status=2).stderr


def test_it_says_what_is_equivocal_mistaken_or_unlike_anything(cli):
    assert "equivocal" in cli("identify", SAMPLES / "bamboos.yaml", "1=6", "2=38").stdout
    assert "fits no taxon" in cli("identify", SAMPLES / "bamboos.yaml", "1=60", "2=900").stdout
    seen = ["1=pinnate", "3=5", "5=2", "6=milky", "7=green", "8=2", "9=1"]
    (result,) = json.loads(cli("identify", SAMPLES / "maples", *seen, "--json").stdout)
    assert (result["candidates"][0]["taxon"], result["doubtful"]) == (
        "Acer negundo",
        ["petiole sap"],
    )
    assert not result["fits_nothing"]
    last = result["why"]["Acer negundo"][-1]
    assert (last["verdict"], last["evidence_db"] < 0) == ("conflicts", True)


def test_the_dialogue_undoes(cli):
    def rankings(answers):
        return cli("identify", SAMPLES / "maples", input=answers).stdout.split("\ntaxon")[1:]

    assert (
        rankings("6=milky\n7=green\nundo\nnonsense\n7=2\nquit\n")[-1] == rankings("6=1\n7=2\n")[-1]
    )
    assert "Acer platanoides" in rankings("6=milky\n10=45\n")[-1].splitlines()[1]


# Specimens


def test_a_table_of_specimens(cli, tmp_path):
    table = tmp_path / "t.csv"
    table.write_text(
        "Voucher;Taxon;Leaf width (cm);branches;habitat\n"
        "x1;Rhipidocladum martinezii;0,3;135;wet\nx2;Rhipidocladum pittieri;0,75;NA;dry\n"
    )
    result = cli("identify", SAMPLES / "bamboos.yaml", "--specimens", table, "--json", "--top", 2)
    first, second = json.loads(result.stdout)
    alone = Identifier(BAMBOOS).identify({"leaf_width": 7.5}).best
    assert (first["specimen"], len(first["candidates"])) == ("x1", 2)
    assert second["candidates"][0]["probability"] == pytest.approx(alone.probability)
    assert result.stderr.count('"habitat" was ignored') == 1
    assert "accuracy 50.0%" in result.stderr
    table.write_text("leaf_width,branches\n3,few\n03-Jun,4\n")
    errors = cli("identify", SAMPLES / "bamboos.yaml", "--specimens", table, status=1).stderr
    assert "t.csv:2: error" in errors
    assert "t.csv:3: error" in errors


@pytest.fixture
def correlated(tmp_path):
    """Two taxa that only the ratio of two measurements separates."""
    generator, rows = np.random.default_rng(1), ["taxon,a,b,c"]
    for name, offset in (("Aus", 0), ("Bus", 1.5)):
        for size in generator.normal(50, 8, 60):
            a, b, c = size + generator.normal([0, offset, 0], [0.2, 0.2, 3])
            rows.append(f"{name},{a:.2f},{b:.2f},{c:.2f}")
    (tmp_path / "s.csv").write_text("\n".join(rows))
    return sddtools.summarize(tmp_path / "s.csv").dataset


def test_stored_specimens_supply_correlations_and_survive_a_blunder(correlated):
    identifier = Identifier(correlated)
    assert Identifier(correlated, "tyrrell").identify({"a": 45, "b": 46.5}).equivocal
    for c in (45, None, 450, 1e12):
        best = identifier.identify({"a": 45, "b": 46.5, "c": c}).best
        assert (best.taxon, best.probability > 0.98) == ("Bus", True)


def test_the_joint_model_is_a_multivariate_t(correlated):
    joint = Identifier(correlated, error_floor=1e-12).joint
    values = np.array([[45, 45.6], [60, 61.0]])
    expected = [
        stats.multivariate_t(mean[:2], scatter[:2, :2], joint.degrees).logpdf(values)
        for mean, scatter in zip(joint.means, joint.covariances, strict=True)
    ]
    assert joint.log_likelihoods([0, 1], values, np.zeros(2)) == pytest.approx(
        np.transpose(expected)
    )


def test_withheld_values_play_no_part(data):
    dataset = data("{x: {}}", A="{x: [1-2, withheld]}", B="{x: [8-9, withheld]}", C="{x: 4-5}")
    a, b, _ = in_order(Identifier(dataset), {"x": Decimal("1.5")})
    assert a == b


def test_advice_follows_what_is_excluded_and_not_the_labels(data):
    characters = "{genus: {states: [Aus, Bus]}, id: {excluded: true}, s: {states: [a, b]}}"
    taxa = {"A": "{genus: Aus, id: 1, s: a}", "B": "{genus: Bus, id: 2, s: b}"}
    assert [one.character for one in Identifier(data(characters, **taxa)).advise()] == [
        "genus",
        "s",
    ]
