"""The API as a notebook uses it: paths or data sets, frames in and out, and short views."""

import math

import pandas as pd
import pytest

import sddtools
from tests.conftest import ROOT

SAMPLES = ROOT / "samples"
MAPLES, BAMBOOS = SAMPLES / "maples", SAMPLES / "bamboos.yaml"
CALLS = {
    "info": sddtools.info,
    "validate": sddtools.validate,
    "estimate": sddtools.estimate,
    "describe": sddtools.describe,
    "subset": lambda data: sddtools.subset(data, taxa=[1, 2]),
    "merge": lambda data: sddtools.merge(data, data).dataset,
    "diagnose": lambda data: sddtools.diagnose(data, 1),
    "differences": lambda data: sddtools.differences(data, [1, 2]),
    "key": lambda data: sddtools.build_key(data).to_json(),
    "compare": lambda data: sddtools.compare_criteria(data),
    "rules": lambda data: sddtools.build_rules(data).rules,
    "page": lambda data: sddtools.build_page(data).html,
    "identify": lambda data: sddtools.Identifier(data).identify({"petiole sap": "milky"}),
    "frame": lambda data: sddtools.to_frame(data).to_csv(),
    "plot": lambda data: sddtools.plot(data, 4)._repr_png_(),
}
SEDGES = """
sddtools: 1
title: <b>Sedges</b> &lt;script&gt;
characters:
  culm: {unit: cm}
  glume: {states: [green, brown]}
  beak: {states: [yes, no]}
  beak length: {unit: mm, only_if: {beak: yes}}
taxa:
  Carex prima:
    culm: (10-)15-40(-55)
    glume: {green: 0.9, brown: 0.1}
    beak: yes
    beak length: {mean: 1.5, sd: 0.25, n: 12}
  Carex &lt;img src=x&gt;:
    culm: [77.7, withheld]
    beak: no
"""


@pytest.fixture
def sedges(tmp_path):
    (tmp_path / "sedges.yaml").write_text(SEDGES)
    return sddtools.read(tmp_path / "sedges.yaml")


@pytest.mark.parametrize("name", CALLS)
def test_a_path_serves_as_well_as_a_data_set(name):
    call = CALLS[name]
    assert call(str(MAPLES)) == call(MAPLES) == call(sddtools.read(MAPLES))


def test_write_and_convert_take_either(tmp_path):
    sddtools.write(MAPLES, tmp_path / "a.yaml")
    sddtools.convert(sddtools.read(MAPLES), tmp_path / "b.yaml")
    assert (tmp_path / "a.yaml").read_bytes() == (tmp_path / "b.yaml").read_bytes()


def test_reprs_stay_short_as_data_grow():
    cells = [{"taxon": f"Aus n{n}", "a (mm)": f"{n}-{n + 1}", "b (mm)": n % 7} for n in range(300)]
    data = sddtools.read(pd.DataFrame(cells))
    identifier = sddtools.Identifier(data)
    results = [data, data.taxa[0], sddtools.Matrix(data), identifier, identifier.identify({"a": 3})]
    results += [sddtools.build_key(data), sddtools.build_rules(data), sddtools.prepare_key(data)]
    results += [sddtools.build_page(data), sddtools.merge(data, data), sddtools.load(data)]
    assert [type(one) for one in results if len(repr(one)) > 1500] == []


def test_html_views_show_text_as_text_and_nothing_private(sedges):
    identified = sddtools.Identifier(sedges).identify({"beak": "no"})
    views = [sedges, sddtools.Matrix(sedges), identified, sddtools.build_key(sedges)]
    for html in (one._repr_html_() for one in [*views, sddtools.differences(sedges, [1, 2])]):
        assert "&lt;img src=x&gt;" in html
        assert not any(text in html for text in ("<img", "<script", "77.7"))


def test_a_key_prints_as_the_command_prints_it(cli):
    assert str(sddtools.build_key(MAPLES)).strip() == cli("key", MAPLES).stdout.strip()


def test_a_plot_needs_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    drawn = sddtools.plot(BAMBOOS, "leaf_width")
    assert drawn._repr_png_().startswith(b"\x89PNG")
    assert drawn.figure.axes
    assert list(tmp_path.iterdir()) == []


def test_a_frame_reads_as_its_csv_file_does(tmp_path):
    frame = pd.DataFrame(
        {
            "taxon": ["Aus bus", "Aus cus"],
            "leaf (mm)": ["3-6", None],
            "colour": ["red; white", "red"],
        }
    )
    frame["mass (g)"] = pd.Series([0.1, 2.7], dtype="float32")
    frame["legs"] = pd.array([6, None], dtype="Int64")
    frame.to_csv(tmp_path / "a.csv", index=False)
    for variant in (frame, frame.set_index("taxon"), frame.convert_dtypes()):
        assert sddtools.diff(variant, tmp_path / "a.csv") == []


def test_a_bad_cell_of_a_frame_is_named():
    frame = pd.DataFrame({"taxon": ["Aus bus", "Aus cus"], "leaf (mm)": ["3-6", "9-x4"]})
    with pytest.raises(sddtools.DataError, match="Aus cus"):
        sddtools.read(frame)
    with pytest.raises(sddtools.UsageError, match="path or a pandas DataFrame"):
        sddtools.read([1, 2])


def test_frames_go_into_summarize_and_merge():
    table = SAMPLES / "maple-specimens.csv"
    measured = sddtools.summarize(pd.read_csv(table)).dataset
    expected = pd.read_csv(table).groupby("taxon", sort=False)["petiole length (cm)"].mean()
    means = sddtools.to_frame(measured, "numeric")["petiole length (cm)"]
    assert list(means) == pytest.approx(list(expected), abs=0.001)
    new = pd.DataFrame({"petiole sap": ["milky"]}, index=["Acer rubrum"])
    merged = sddtools.merge(MAPLES, new, on_conflict="replace").dataset
    assert sddtools.to_frame(merged).loc["Acer rubrum", "petiole sap"] == "milky"


def test_frames_and_their_rows_are_identified():
    frame = pd.DataFrame({"leaf_width": [3, None, 7.5], "branches": [135, None, None]}, [5, 6, 9])
    identifier = sddtools.Identifier(BAMBOOS)
    results = identifier.identify_table(frame)
    assert list(results.index) == [5, 9]
    for row in (5, 9):
        best = identifier.identify(frame.loc[row]).best
        assert (best.taxon, best.probability) == tuple(results.loc[row, ["best", "probability"]])
    with pytest.warns(UserWarning, match="colour"):
        identifier.identify_table(frame.assign(colour="red"))


def test_the_wide_frame_reads_back():
    wide = sddtools.to_frame(MAPLES)
    assert sddtools.to_frame(wide).equals(wide)


def test_the_long_frame_has_a_row_for_each_value(sedges):
    long = sddtools.to_frame(sedges, "long")
    first = long[long.taxon == "Carex prima"].set_index("character")
    assert list(first.loc["culm", ["min", "low", "high", "max", "unit"]]) == [10, 15, 40, 55, "cm"]
    assert list(first.loc["glume"].frequency) == [0.9, 0.1]
    assert list(first.loc["beak length", ["mean", "sd", "n"]]) == [1.5, 0.25, 12]
    second = long[long.taxon != "Carex prima"]
    assert dict(zip(second.character, second.status, strict=True)) == {
        "beak": "known",
        "beak length": "inapplicable",
    }


def test_the_numeric_frame_has_only_numbers(sedges):
    frame = sddtools.to_frame(sedges, "numeric")
    assert set(frame.dtypes.astype(str)) == {"float64"}
    first, second = (dict(row) for _, row in frame.iterrows())
    assert (first["beak length (mm)"], first["beak: yes"], first["beak: no"]) == (1.5, 1, 0)
    assert 15 < first["culm (cm)"] < 40
    assert all(math.isnan(second[name]) for name in ("culm (cm)", "glume: green"))
