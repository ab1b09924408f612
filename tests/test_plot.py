import numpy as np
import pytest
from lxml import etree
from scipy import stats

import sddtools
from sddtools.render.plots import density, qq, style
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
        (["leaf", "width"], "one character"),
        (["branches", "--taxa", "1;Rhipidocladum pitieri"], "Rhipidocladum pittieri"),
    ],
)
def test_refusals(cli, tmp_path, arguments, message):
    assert message in cli("plot", BAMBOOS, *arguments, "-o", tmp_path / "a.png", status=2).stderr
    assert not list(tmp_path.iterdir())
