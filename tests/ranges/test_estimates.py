import csv
import json
import math
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import sddtools
from sddtools.matrix.estimates import estimate_matrix
from sddtools.model import distributions as families
from sddtools.ranges import estimators, shapes
from sddtools.ranges.densities import density
from sddtools.ranges.fitting import Settings


def table(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def flora(tmp_path, cells, character="{unit: mm}"):
    rows = "".join(f"  T{i}: {{x: {cell}}}\n" for i, cell in enumerate(cells))
    (tmp_path / "flora.yaml").write_text(
        f"sddtools: 1\ncharacters: {{x: {character}}}\ntaxa:\n{rows}"
    )
    return sddtools.read(tmp_path / "flora.yaml")


def estimates(dataset, **options):
    return [taxon.cells["x"].estimate for taxon in sddtools.estimate(dataset, **options).taxa]


def test_every_case_that_metafor_computed(shared):
    formulas = {
        "luo_wan_shi": estimators.luo,
        "wan2014": estimators.wan,
        "shi_lognormal": estimators.shi_lognormal,
        "shi_lognormal_logscale": estimators.shi_log_moments,
        "hozo2005": estimators.hozo,
        "walter2007_d2": estimators.d2,
    }
    rows = table(shared / "expected" / "moments.tsv")
    assert len(rows) > 100
    for row in rows:
        limits, quartiles = (
            (float(row[a]), float(row[b])) if row[a] else None
            for a, b in (("min", "max"), ("q1", "q3"))
        )
        sample = estimators.Summary(int(row["n"]), float(row["median"]), limits, quartiles)
        if not row["mean"]:
            # metafor gives nothing below five; the formulas still hold, and stay finite.
            assert sample.n < 5
            assert all(map(math.isfinite, formulas[row["method"]](sample)))
            continue
        expected = pytest.approx((float(row["mean"]), float(row["sd"])), rel=float(row["rel_tol"]))
        assert formulas[row["method"]](sample) == expected, row
        tested = sample.logs() if "lognormal" in row["method"] else sample
        test = pytest.approx((float(row["skew_stat"]), float(row["skew_crit"])), abs=1e-7)
        assert estimators.skewness_test(tested) == test, row


def test_every_notation_through_the_command(shared, cli):
    for row in table(shared / "expected" / "ranges.tsv"):
        if row["note"].startswith("ambiguous"):
            assert "error" in cli("estimate", row["text"], status=1).stderr
            continue
        result = json.loads(cli("estimate", row["text"], "--json").stdout)
        for field in ("extreme_low", "low", "centre", "high", "extreme_high", "sd", "n"):
            assert result["range"][field] == (float(row[field]) if row[field] else None), row
        assert result["range"]["unit"] == (row["unit"] or None), row
        assert result["sd"] > 0


def test_the_worked_examples(cli):
    rule = json.loads(cli("estimate", "20-42", "--credibility", "0.99", "--json").stdout)
    assert (rule["mean"], round(rule["sd"], 3), rule["method"]) == (31, 4.270, "tyrrell")
    default = json.loads(cli("estimate", "(20-)24-36(-42)", "--json").stdout)
    assert (default["mean"], round(default["sd"], 2)) == (30.25, 5.62)
    assert "assumed n = 15" in cli("estimate", "(20-)24-36(-42)").stdout


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("20-30-42", {"method": "hozo", "n": 5}, (30.5, 6.357410374)),
        ("20-30-42", {"method": "shi-lognormal", "n": 5}, (30.467324, 8.977434104)),
        ("20-30-42", {"method": "shi", "n": 5}, (30.54468445, 9.323921458)),
        (
            "(20-)26-30-34(-42)",
            {"method": "luo", "n": 10, "quartiles": True},
            (30.281207, 7.061611),
        ),
        ("23.4 ± 1.7 (19-29) mm", {"method": "hozo"}, (23.4, 1.7)),
    ],
)
def test_methods_by_name(text, options, expected):
    result = sddtools.estimate(text, **options)
    assert (result.mean, result.sd) == pytest.approx(expected)


def in_scipy(part):
    match part:
        case families.Normal():
            return stats.norm(part.mean, part.sd)
        case families.StudentT():
            return stats.t(part.df, part.location, part.scale)
        case families.LogNormal():
            return stats.lognorm(part.sigma, scale=math.exp(part.mu))
        case families.Gamma():
            return stats.gamma(part.shape, scale=part.scale)
        case families.Uniform():
            return stats.uniform(part.low, part.high - part.low)
    low = -np.inf if part.low is None else (part.low - part.location) / part.scale
    high = np.inf if part.high is None else (part.high - part.location) / part.scale
    return stats.truncnorm(low, high, part.location, part.scale)


def cumulative(model, points):
    return sum(weight * in_scipy(part).cdf(points) for weight, part in shapes.parts_of(model))


@pytest.mark.parametrize(
    ("text", "low", "high", "least_share"),
    [
        ("90-100(-200) mm", 90, 100, 0.65),
        ("(10-)50-52(-90) mm", 50, 52, 0.6),
        ("5(-7)", 4.5, 5.5, 0.8),
        ("3", 2.5, 3.5, 0.9),
        ("ca. 7 mm", 5, 9, 0.9),
        ("to 5 m", 0.5, 5, 0.9),
        ("30+", 30, 90, 0.9),
        ("0-3", 0, 3.5, 0.95),
        ("0.1-12 mm", 0.1, 12, 0.9),
        ("2-4 or 8-10 mm", 2, 4, 0.42),
        ("34.14 ± 29.3", 0, 100, 0.95),
    ],
)
def test_awkward_ranges_get_sensible_models(text, low, high, least_share):
    model = sddtools.estimate(text).estimate.distribution
    below_zero, below, up_to = cumulative(model, [0, low, high])
    assert below_zero < 0.0005
    assert up_to - below > least_share


@given(st.lists(st.integers(0, 3000), min_size=4, max_size=4), st.integers(2, 500))
def test_the_median_stays_in_the_usual_range_and_nothing_goes_below_zero(tenths, n):
    a, low, high, b = (x / 10 for x in sorted(tenths))
    model = sddtools.estimate(f"({a}-){low}-{high}(-{b}) mm", n=n).estimate.distribution
    slack = 0.1 + (0.05 * low if low == high else 0)
    below_zero, below, up_to = cumulative(model, [0, low - slack, high + slack])
    assert below_zero < 0.0005
    assert below < 0.5 < up_to


SCIPY = [
    (families.Normal(mean=3, sd=2), stats.norm(3, 2)),
    (families.StudentT(location=3, scale=2, df=5), stats.t(5, 3, 2)),
    (families.TruncatedNormal(location=1, scale=2, low=0), stats.truncnorm(-0.5, np.inf, 1, 2)),
    (
        families.TruncatedNormal(location=1, scale=2, low=None, high=4),
        stats.truncnorm(-np.inf, 1.5, 1, 2),
    ),
    (
        families.TruncatedNormal(location=-20, scale=2, low=0, high=3),
        stats.truncnorm(10, 11.5, -20, 2),
    ),
    (families.LogNormal(mu=1, sigma=0.5), stats.lognorm(0.5, scale=math.e)),
    (families.Gamma(shape=2.5, scale=1.5), stats.gamma(2.5, scale=1.5)),
    (families.Uniform(low=1, high=5), stats.uniform(1, 4)),
]


@pytest.mark.parametrize(("ours", "theirs"), SCIPY)
def test_distributions_agree_with_scipy(ours, theirs):
    x = np.linspace(-3.05, 12, 60)
    assert density(ours, x) == pytest.approx(theirs.pdf(x))
    assert shapes.moments(ours) == pytest.approx((theirs.mean(), theirs.std()))


def test_a_mixture_has_the_moments_of_its_density():
    model = families.Mixture(parts=(SCIPY[0][0], SCIPY[6][0]), weights=(1, 3))
    x, step = np.linspace(-20, 60, 80001, retstep=True)
    mass = density(model, x) * step
    mean = mass @ x
    assert shapes.moments(model) == pytest.approx((mean, math.sqrt(mass @ (x - mean) ** 2)), 1e-5)


@pytest.mark.parametrize("family", shapes.FAMILIES)
@pytest.mark.parametrize("sd", [0.5, 4, 9])
def test_each_family_can_match_given_moments(family, sd):
    assert shapes.moments(shapes.with_moments(family, 10, sd)) == pytest.approx((10, sd))


def test_pooling_follows_the_formula(tmp_path):
    widths, n = np.array([2, 2, 3, 8]), 6
    cells = [f"{{range: 50.0-{50 + width}.0, n: {n}}}" for width in widths]
    logs = np.log(widths / (2 * stats.norm.ppf((n - 0.375) / (n + 0.25))))
    noise = 1 / (3 * math.log(n) ** 2)
    between = (0.25 + 3 * max(0, logs.var(ddof=1) - noise)) / 7
    expected = np.exp(logs + (logs.mean() - logs) * noise / (noise + between))
    assert [e.sd for e in estimates(flora(tmp_path, cells))] == pytest.approx(expected, 1e-5)


def test_what_a_cell_reports_comes_before_the_options(tmp_path):
    cells = [
        "{mean: 7.17, sd: 1.53}",
        "{range: 3-6, credibility: 0.95}",
        "{range: 3-6, n: 40}",
        "3-6",
    ]
    reported, credible, sampled, bare = estimates(flora(tmp_path, cells), n=5)
    assert (reported.method, reported.mean, reported.sd) == ("reported", 7.17, 1.53)
    assert credible.sd == pytest.approx(3 / 3.92, 1e-4)
    assert (sampled.n, bare.n, bare.n_assumed) == (40, 5, False)


def test_reasons_and_privacy(tmp_path):
    cells = ["{low: 5, high: 3}", "variable", "[3-6, withheld]", "unknown"]
    outcomes = estimate_matrix(sddtools.Matrix(flora(tmp_path, cells)), Settings())
    assert [(o.taxon, o.estimate, o.reason) for o in outcomes] == [
        (0, None, "the figures are out of order"),
        (1, None, "the value is variable"),
    ]


@pytest.mark.parametrize(("name", "to"), [("o.yaml", None), ("o.xml", None), ("o", "delta")])
def test_estimates_travel_unseen_and_follow_an_edited_range(tmp_path, name, to):
    source = flora(tmp_path, ["20-42", "51-77"])
    estimated = sddtools.estimate(source, credibility=0.9)
    assert [t.cells["x"].values for t in estimated.taxa] == [
        t.cells["x"].values for t in source.taxa
    ]
    sddtools.write(estimated, tmp_path / name, to)
    assert sddtools.read(tmp_path / name) == estimated

    native = tmp_path / name / "items" if to else tmp_path / name
    text = native.read_text()
    assert 'type="Mean"' not in text
    native.write_text(text.replace("20-42", "20-44").replace('value="42"', 'value="44"'))
    reading = sddtools.load(tmp_path / name)
    assert [d.code for d in reading.diagnostics] == ["estimate-redone"]
    edited, other = (taxon.cells["x"] for taxon in reading.datasets[0].taxa)
    assert edited.values[0].high == Decimal(44)
    assert (edited.estimate.mean, edited.estimate.coverage) == (32, 0.9)
    assert other == estimated.taxa[1].cells["x"]


def test_native_moments_are_not_read_back_as_data(tmp_path):
    estimated = sddtools.estimate(flora(tmp_path, ["20-42"]))
    sddtools.write(estimated, tmp_path / "o.xml", native_moments=True)
    assert 'origin="Calculated"' in (tmp_path / "o.xml").read_text()
    assert sddtools.read(tmp_path / "o.xml") == estimated


@pytest.mark.parametrize(
    "source", ["delta/cflora", "delta/vide", "sdd/diversitydescriptions/LIAS_Main.sdd11.xml"]
)
def test_every_real_numeric_cell_gets_a_distribution_or_a_reason(shared, source):
    matrix = sddtools.Matrix(sddtools.read(shared / "data" / source))
    outcomes = estimate_matrix(matrix, Settings())
    cells = {(t, c) for t, row in enumerate(matrix.rows) for c in row if row[c].measurements}
    assert {outcome[:2] for outcome in outcomes} >= cells
    for _, _, made, reason in outcomes:
        assert reason or (made.sd > 0 and math.isfinite(made.mean + made.sd))
    assert sum(outcome.estimate is not None for outcome in outcomes) > 0.95 * len(cells)


def test_a_whole_data_set_through_the_command(cli, tmp_path):
    flora(tmp_path, ["20-42", "{low: 5, high: 3}"])
    result = cli(
        "estimate", tmp_path / "flora.yaml", "-o", tmp_path / "o.xml", "--table", tmp_path / "t.csv"
    )
    assert "15 assumed" in result.stdout
    assert "estimate-impossible" in result.stderr
    assert "assumed n = 15" in (tmp_path / "t.csv").read_text(encoding="utf-8")
    assert sddtools.read(tmp_path / "o.xml").taxa[0].cells["x"].estimate.mean == 31
    cli("estimate", "missing.yaml", status=2)
    cli("estimate", "3-6", "--credibility", "99", status=2)
