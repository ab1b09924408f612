import numpy as np
import pytest
from lxml import etree
from matplotlib.path import Path as Outline
from scipy import stats

import sddtools
from sddtools.render.plots import density, evidence, qq, regions, style, surface
from sddtools.render.plots.odds import Odds
from sddtools.render.plots.subject import Subject
from tests.conftest import ROOT

BAMBOOS = ROOT / "samples/bamboos.yaml"


@pytest.fixture(scope="module")
def milfoils():
    return sddtools.summarize(ROOT / "samples/milfoils.csv").dataset


def words(path):
    return [text.text for text in etree.parse(path).iter("{*}text")]


def test_curves_are_the_reported_normals():
    figure = density.draw(Subject(sddtools.read(BAMBOOS), ["leaf width"], [1, 2]))
    for line, (mean, sd) in zip(figure.axes[0].lines, [(7.17, 1.53), (4, 0.5)], strict=True):
        x, y = line.get_data()
        assert y == pytest.approx(stats.norm.pdf(x, mean, sd), abs=1e-3)


def test_bars_hold_every_specimen(milfoils):
    bars = density.draw(Subject(milfoils, [1], [1])).axes[0].patches[0].get_data()
    assert np.all(bars.edges % 1 == 0.5) and bars.edges[0] < 9 < 27 < bars.edges[-1]


def test_quantiles_agree_with_scipy(milfoils):
    z, values = qq.draw(Subject(milfoils, [1], [1])).axes[0].lines[1].get_data()
    (theirs, ordered), _ = stats.probplot(values)
    assert len(values) == 124 and list(values) == list(ordered)
    assert z == pytest.approx(theirs, abs=0.04)


@pytest.mark.parametrize("suffix", ["png", "svg", "pdf"])
def test_same_bytes(milfoils, tmp_path, monkeypatch, suffix):
    for run in "12":
        monkeypatch.setenv("SOURCE_DATE_EPOCH", run * 8)
        sddtools.plot(milfoils, 1, tmp_path / f"{run}.{suffix}")
    assert (tmp_path / f"1.{suffix}").read_bytes() == (tmp_path / f"2.{suffix}").read_bytes()


def test_text_stays_text_and_estimates_are_marked(cli, tmp_path):
    (tmp_path / "a.yaml").write_text(
        "sddtools: 1\ncharacters: {x: {label: 'a $\\bad$ b'}}\n"
        "taxa: {'_$x^$': {x: 0-4}, B: {x: {mean: 5, sd: 1}}, C: {x: [withheld, 77]}}\n"
    )
    result = cli("plot", tmp_path / "a.yaml", "x", "-o", tmp_path / "a.svg")
    assert {"a $\\bad$ b", "_$x^$ *", "B"} <= set(words(tmp_path / "a.svg"))
    assert "lack of a value: C." in result.stderr


@pytest.mark.parametrize("kind", ["density", "qq"])
def test_many_taxa_are_all_named(tmp_path, kind):
    rows = (f"Aus {t},{t + x}" for t in range(40) for x in (1.0, 1.5, 2.5))
    (tmp_path / "a.csv").write_text("\n".join(["taxon,x", *rows]))
    sddtools.plot(sddtools.summarize(tmp_path / "a.csv").dataset, "x", tmp_path / "a.svg", kind)
    assert {f"Aus {t}" for t in range(40)} <= set(words(tmp_path / "a.svg"))


def test_pens_differ():
    assert len({style.pen(number) for number in range(49)}) == 49
    assert len({style.pen(number).dashes for number in range(7)}) == 7


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["branches", "--kind", "qq"], "stored specimens"),
        (["branches", "--kind", "pie"], "density, qq"),
        (["branches", "--mark", "3"], "evidence, surface, map"),
        (["branches", "--kind", "map"], "two characters"),
        (["branches", "2", "--kind", "map"], "two different"),
        (["1", "2", "--kind", "map", "--mark", "7"], "a value for each"),
        (["1", "--kind", "evidence", "--mark", "7,5"], "a value for each"),
        (["1", "--kind", "evidence", "--mark", "wide"], "wide"),
        (["1", "--kind", "evidence", "--model", "bayes"], "tyrrell"),
        (["leaf", "width"], "one character"),
        (["branches", "--include-taxa", "1;Rhipidocladum pitieri"], "Rhipidocladum pittieri"),
    ],
)
def test_refusals(cli, tmp_path, arguments, message):
    assert message in cli("plot", BAMBOOS, *arguments, "-o", tmp_path / "a.png", status=2).stderr
    assert not list(tmp_path.iterdir())


def odds(data, characters, taxa=(), **options):
    return Odds(Subject(sddtools.read(data), characters, taxa), **options)


def layers(axes, gid):
    return [layer for layer in axes.collections if layer.get_gid() == gid]


def covers(layer, point):
    """By the even-odd rule, as a band may have holes."""
    rings = [ring for path in layer.get_paths() for ring in path.to_polygons()]
    return sum(Outline(ring).contains_point(point) for ring in rings) % 2 == 1


def bamboo_evidence(width=None, branches=None):
    """The paper's method, from its Appendix 3."""
    chances = np.ones(4)
    for value, error, means, sds in (
        (width, 0.5, [7.17, 4, 10.6, 5.18], [1.53, 0.5, 4.94, 1.48]),
        (branches, 1, [34.14, 150, 24.71, 43.05], [29.3, 25, 10, 28.5]),
    ):
        if value is not None:
            chances *= np.diff(stats.norm.cdf([[value - error], [value + error]], means, sds).T)[
                :, 0
            ]
    return 10 * np.log10(chances / ((1 - np.eye(4)) @ chances) + 1e-300)


def test_milfoil_curves_cross_equal_odds_near_22_and_29():
    figure = evidence.draw(odds(ROOT / "samples/milfoils.yaml", [1], model="tyrrell"))
    *curves, equal_odds = figure.axes[0].lines
    names = [text.get_text() for text in figure.axes[0].get_legend().get_texts()]
    x, y = next(c for c, name in zip(curves, names, strict=True) if "×" in name).get_data()
    assert x[y > 0][[0, -1]] == pytest.approx([22.07, 28.9], abs=0.15)
    assert list(equal_odds.get_ydata()) == [0, 0]


def test_a_prior_shifts_the_odds():
    prior = {"1": 10, "2": 1, "3": 1, "4": 1}
    plain, weighed = (
        evidence.draw(odds(BAMBOOS, [1], prior=p)).axes[0].lines[0].get_ydata()
        for p in (None, prior)
    )
    assert weighed - plain == pytest.approx(10, abs=1e-3)


def test_map_and_surfaces_colour_what_the_paper_favours():
    source = odds(BAMBOOS, [1, 2], model="tyrrell")
    main, panels = regions.draw(source).axes[0], surface.draw(source).axes
    found = set()
    for point in [(w, b) for w in (1, 3.5, 6.3, 7.5, 9, 13) for b in (5, 25, 60, 150)]:
        expected = bamboo_evidence(*point)
        if np.abs(expected).min() > 0.3:
            favoured = list(expected > 0)
            assert [covers(layer, point) for layer in layers(main, "favoured")] == favoured
            assert [covers(*layers(panel, "favoured"), point) for panel in panels] == favoured
            assert covers(*layers(main, "ambiguity"), point) == (not any(favoured))
            found.add(favoured.index(True) if any(favoured) else None)
    assert found == {0, 1, 2, 3, None}


def test_margins_show_each_character_alone():
    _, above, beside = regions.draw(odds(BAMBOOS, [1, 2], model="tyrrell")).axes
    for taxon in (0, 2, 3):
        width, decibels = above.lines[taxon].get_xydata()[150]
        assert decibels == pytest.approx(bamboo_evidence(width=width)[taxon], abs=0.01)
        decibels, branches = beside.lines[taxon].get_xydata()[66]
        assert decibels == pytest.approx(bamboo_evidence(branches=branches)[taxon], abs=0.01)


def test_ground_of_a_taxon_not_drawn_is_not_called_ambiguous():
    axes = regions.draw(odds(BAMBOOS, [1, 2], [1, 2], model="tyrrell")).axes[0]
    assert covers(*layers(axes, "others"), (11, 25))
    assert not covers(*layers(axes, "ambiguity"), (11, 25))


def test_marks_are_placed_and_in_view():
    table = ROOT / "samples/bamboo-types.csv"
    source = odds(BAMBOOS, [1, 2], marks=["4 cm,300", "?,50", "7,5;9"], specimens=table)
    axes = regions.draw(source).axes[0]
    points = layers(axes, "marks")[0].get_offsets().tolist()
    assert points == [[40, 300], [7.5, 9], [7.5, 23], [3, 135], [6, 25]]
    assert [s[0][0] for s in layers(axes, "x-marks")[0].get_segments()] == [6.2]
    assert [s[0][1] for s in layers(axes, "y-marks")[0].get_segments()] == [50]
    assert axes.get_xlim()[1] > 40 and axes.get_ylim()[1] > 300
    assert "Bartlett 12154" in [text.get_text() for text in axes.texts]


@pytest.mark.parametrize("arguments", ["evidence x", "map x n", "surface x n"])
def test_many_taxa_some_unscored(cli, tmp_path, monkeypatch, arguments):
    monkeypatch.setattr(surface, "MOST_PANELS", 4)
    taxa = "".join(f"  T{t}: {{x: {t + 1}-{t + 3}, n: {t % 3 + 1}}}\n" for t in range(12))
    (tmp_path / "a.yaml").write_text(
        "sddtools: 1\ncharacters: {x: {unit: mm}, n: {type: integer}}\ntaxa:\n"
        f"{taxa}  _$Far^$: {{x: 40-60}}\n  Blank: {{}}\n"
    )
    result = cli(
        "plot", tmp_path / "a.yaml", "--kind", *arguments.split(), "-o", tmp_path / "a.svg"
    )
    drawn = words(tmp_path / "a.svg")
    assert "_$Far^$" + " †" * arguments.endswith("n") in drawn and "Blank" not in drawn
    assert "lack of a value: Blank." in result.stderr
    assert "14 taxa compete" in " ".join(filter(None, drawn))
