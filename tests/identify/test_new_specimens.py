"""What a new specimen may show: the source's allowance, shape, and the user's own specimens."""

import json

import numpy as np
import pytest
from scipy import stats

import sddtools
from benchmarks import floras
from sddtools import Identifier
from sddtools.model import replace
from tests import trips


def width(interval):
    return interval[1] - interval[0]


def test_estimate_gives_the_sample_and_the_new_specimen(cli):
    bare, known = (sddtools.estimate("20-42 mm", n=n) for n in (None, 15))
    assert (bare.mean, bare.sd) == (known.mean, known.sd)
    scale = 0.85 * known.sd * (1 + 3 / 15) ** 0.5
    assert known.new_specimen == pytest.approx(stats.t.interval(0.95, 4, 31, scale))
    widened = np.hypot(scale, 0.15 * 31)
    assert bare.new_specimen == pytest.approx(stats.t.interval(0.95, 4, 31, widened))
    low, high = bare.new_specimen
    shown = json.loads(cli("estimate", "20-42 mm", "--json").stdout)["new_specimen"]
    assert shown == {"low": low, "high": high, "coverage": 0.95}
    assert f"a new specimen: {low:.2f} to {high:.2f} mm" in cli("estimate", "20-42 mm").stdout


def test_identify_uses_the_interval_that_estimate_gives(cli, data, tmp_path):
    dataset = data("{x: {}}", A="{x: 1-9}", B="{x: [20-24, 40-44]}", C="{x: {mean: 5, sd: 1}}")
    rows = json.loads(cli("estimate", tmp_path / "d.yaml", "--json").stdout)["estimates"]
    shown = {
        row["taxon"]: (row["new_specimen"]["low"], row["new_specimen"]["high"]) for row in rows
    }
    identifier = Identifier(dataset)
    assert shown == identifier.intervals("x")
    assert shown["A"][0] == 0
    bells = identifier.curves(0).predictions[1].bells
    inside = sum(w * np.diff(stats.t.cdf(shown["B"], 4, at, scale))[0] for w, at, scale in bells)
    assert inside == pytest.approx(0.95, abs=1e-6)


@pytest.mark.parametrize(
    ("character", "cell"),
    [("{}", '"20-42, n = 30"'), ("{}", "{mean: 30, sd: 4}"), ("{type: integer}", "5")],
)
def test_a_known_sample_or_a_small_count_gets_no_allowance(data, character, cell):
    dataset = data(f"{{x: {character}}}", A=f"{{x: {cell}}}", B="{}")
    assert Identifier(dataset).intervals("x") == Identifier(dataset, allowance=0).intervals("x")


def test_the_allowance_on_a_scale_with_no_zero_does_not_depend_on_the_value(data):
    intervals = Identifier(data("{x: {unit: °C}}", A="{x: -2-2}", B="{x: 28-32}")).intervals("x")
    assert width(intervals["A"]) == pytest.approx(width(intervals["B"]))


def test_a_specimen_that_is_small_all_over_keeps_its_shape(data):
    long, squat = "{a: 80-120, b: 16-24, c: 40-60}", "{a: 44-66, b: 14-21, c: 16-24}"
    identifier = Identifier(data("{a: {}, b: {}, c: {}}", Long=long, Squat=squat))
    seen = {"a": 65, "b": 13, "c": 32.5}
    assert [identifier.identify({k: seen[k]}).best.taxon for k in "ab"] == ["Squat"] * 2
    assert identifier.identify(seen).best.taxon == "Long"


@pytest.fixture
def merged(tmp_path):
    def merge(ranges, specimens, on_conflict=None):
        (tmp_path / "flora.csv").write_text(f"taxon,length (mm)\n{ranges}", encoding="utf-8")
        (tmp_path / "own.csv").write_text(f"taxon,length (mm)\n{specimens}", encoding="utf-8")
        measured = sddtools.summarize(tmp_path / "own.csv").dataset
        return sddtools.merge(tmp_path / "flora.csv", measured, on_conflict=on_conflict).dataset

    return merge


def test_specimens_within_a_range_do_not_shrink_it_to_their_own(merged):
    own = "".join(f"Geranium molle,{x}\n" for x in (6.1, 6.4, 6.6, 6.8, 7.0, 7.2))
    dataset = merged("Geranium molle,(3–)4.5–8.5\nGeranium pusillum,2–4", own)
    identifier = Identifier(dataset)
    result = identifier.identify({"length": 5})
    assert (result.best.taxon, result.fits_nothing) == ("Geranium molle", False)
    assert identifier.explain({"length": 5}, 1)[0].verdict == "fits"
    assert "statistics-impossible" not in {d.code for d in sddtools.validate(dataset)}
    statistics_only = replace(dataset, taxa=tuple(replace(t, samples=()) for t in dataset.taxa))
    assert Identifier(statistics_only).intervals(1)["Geranium molle"] == pytest.approx(
        identifier.intervals(1)["Geranium molle"], abs=0.01
    )


@pytest.mark.parametrize("on_conflict", ["keep", "both"])
def test_a_range_and_specimens_count_by_their_weights(merged, on_conflict):
    def centre(cell, count):
        dataset = merged(
            f'Aus bus,"{cell}"\nAus cus,50-70', "Aus bus,29\nAus bus,31\n" * count, on_conflict
        )
        return Identifier(dataset).curves(0).predictions[0].mean

    assert centre("15-25, n = 18", 1) == pytest.approx((18 * 20 + 2 * 30) / 20)
    assert 24 < centre("15-25", 1) < centre("15-25", 10) < 30


def test_a_few_specimens_teach_how_all_taxa_are_measured(merged):
    ranges = "Aus bus,8-12\nAus cus,16-24\nAus dus,32-48\nAus eus,64-96"
    own = "".join(
        f"Aus {k}us,{x}\nAus {k}us,{x + 2}\n" for k, x in (("b", 99), ("c", 199), ("d", 399))
    )
    identifier = Identifier(merged(ranges, own, "keep"))
    assert identifier.curves(0).predictions[3].mean == pytest.approx(800, rel=0.03)
    assert any("multiplied by 9.9" in line for line in identifier.assumptions([0]))
    one_misnamed = Identifier(merged(ranges, "Aus bus,900\nAus bus,901", "keep"))
    assert one_misnamed.curves(0).predictions[3].mean < 100


def test_the_number_of_specimens_is_not_lent_to_a_published_range(data, tmp_path):
    (tmp_path / "own.csv").write_text("taxon,y\nAus,1.5\nAus,2.5\n", encoding="utf-8")
    flora = data("{x: {}}", Aus="{x: 10-20}", Bus="{x: 30-50}")
    both = sddtools.merge(flora, sddtools.summarize(tmp_path / "own.csv").dataset).dataset
    assert Identifier(both).intervals("x") == Identifier(flora).intervals("x")


def test_a_real_monograph(shared):
    _, ranges, by_taxon = floras.flora("escallonia")
    loss, accuracy, confidence = floras.scores(ranges, by_taxon)
    assert loss <= 1.8
    assert abs(confidence - accuracy) <= 0.1
    assert floras.coverage(ranges, by_taxon) >= 0.9
    *alone, both = floras.each_and_both(
        ranges, [x[:2] for x in by_taxon], [x[2:] for x in by_taxon]
    )
    assert both < min(alone)


# Ratios

RATIO = "{length: {unit: cm}, width: {unit: mm}, shape: {ratio: [length, width]}}"


def with_specimens(*pairs, more=""):
    cells = ", ".join(f"{{cells: {{length: {a}, width: {b}}}}}" for a, b in pairs)
    return f"{{about: {{samples: [{{specimens: [{cells}]}}]}}{more}}}"


@pytest.fixture
def shapes(data):
    return data(
        RATIO,
        A=with_specimens((2, 10), (3, 12), (1, 3), (4, 0)),
        B="{shape: 5-7}",
        C=with_specimens((2, 10), more=", width: [10, withheld]"),
    )


def test_a_ratio_follows_from_specimens_in_one_unit(shapes):
    matrix = sddtools.Matrix(shapes)
    (summary,) = matrix.cell(0, 2).measurements
    assert [float(x) for x in (summary.min, summary.max, summary.n)] == [2, 3.34, 3]
    assert matrix.cell(2, 2).status == "unknown"
    identifier = Identifier(shapes)
    measured = {"length": 6, "width": 10}
    assert identifier.identify(measured).best.taxon == "B"
    assert identifier.explain(measured, "B")[0].observed == "6"
    assert np.exp(identifier.log_probabilities(measured))[0, 1] == pytest.approx(
        identifier.identify(measured).best.probability
    )


@pytest.mark.parametrize("format", trips.NAMES)
@pytest.mark.parametrize("implicit", [False, True])
def test_a_ratio_survives_each_format(shapes, format, implicit, tmp_path):
    if implicit:
        states = (sddtools.State(id="yes", label="yes"), sddtools.State(id="no", label="no"))
        hairy = sddtools.Character(id="hairy", label="hairy", states=states, implicit="no")
        shapes = replace(shapes, characters=(*shapes.characters, hairy))
    trips.assert_same([shapes], trips.read_back(trips.write([shapes], format, tmp_path / "out")))
    plain = tuple(replace(character, ratio=()) for character in shapes.characters)
    assert sddtools.diff(shapes, replace(shapes, characters=plain))
