"""Plots of stored specimens, against NumPy and scikit-learn."""

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

import sddtools
from tests.conftest import ROOT

NAMES = np.repeat(["Aus", "Bus", "Cus"], [20, 30, 25])
MEANS = np.repeat([[10, 20, 5], [12, 19, 6], [11, 25, 9]], [20, 30, 25], axis=0)
VALUES = (MEANS + np.random.default_rng(15).normal(size=(75, 3)) * [1, 2, 1]).round(2)


@pytest.fixture(scope="module")
def measured(tmp_path_factory):
    path = tmp_path_factory.mktemp("plots") / "s.csv"
    rows = [f"{name},{a},{b},{c}" for name, (a, b, c) in zip(NAMES, VALUES, strict=True)]
    path.write_text("\n".join(["taxon,a,b,c", *rows, "Cus,,25,"]), encoding="utf-8")
    return sddtools.summarize(path).dataset


def points(plot):
    return np.vstack([np.asarray(own.get_offsets()) for own in plot.figure.axes[0].collections])


def test_a_scatter_has_each_specimen_and_counts_those_left_out(measured):
    plot = sddtools.plot(measured, ["a", "c"], kind="scatter")
    assert points(plot).tolist() == VALUES[:, ::2].tolist()
    assert plot.notes == ("Not drawn, for lack of a measurement: 1 of 76 specimens.",)


def test_boxes_span_the_quartiles(measured):
    boxes = sddtools.plot(measured, "a", kind="box").figure.axes[0].patches
    for box, name in zip(boxes, ["Aus", "Bus", "Cus"], strict=True):
        quartiles = np.percentile(VALUES[name == NAMES, 0], (25, 75))
        assert [box.get_x(), box.get_x() + box.get_width()] == pytest.approx(quartiles)


@pytest.mark.parametrize(
    ("kind", "peer"), [("pca", PCA(2)), ("discriminant", LinearDiscriminantAnalysis())]
)
def test_ordinations_agree_with_scikit_learn(measured, kind, peer):
    expected = peer.fit_transform((VALUES - VALUES.mean(0)) / VALUES.std(0, ddof=1), NAMES)
    plot = sddtools.plot(measured, kind=kind)
    # Releases of scikit-learn differ in the freedom by which they scale discriminants.
    assert np.abs(points(plot)) == pytest.approx(np.abs(expected), rel=0.03)
    assert f"{peer.explained_variance_ratio_[0]:.0%}" in plot.figure.axes[0].get_xlabel()


def test_two_taxa_have_one_discriminant(measured):
    plot = sddtools.plot(measured, ["a", "b"], kind="discriminant", taxa=["Aus", "Bus"])
    assert (len(points(plot)), plot.figure.axes[0].get_ylabel()) == (50, "")


@pytest.mark.parametrize("given", [["--kind", "pca"], ["1", "--kind", "box"]])
def test_they_need_specimens(cli, tmp_path, given):
    result = cli("plot", ROOT / "samples/bamboos.yaml", *given, "-o", tmp_path / "p.png", status=2)
    assert "summarize" in result.stderr
