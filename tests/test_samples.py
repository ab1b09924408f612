import csv
import subprocess
import sys

import pytest
from lxml import etree

import sddtools
from tests.conftest import ROOT

SAMPLES = ROOT / "samples"


def table(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize("name", ["milfoils.yaml", "bamboos.yaml", "milfoil-flora.csv"])
def test_valid(name):
    found = {d.code for d in sddtools.validate(SAMPLES / name) if d.severity != "info"}
    assert found <= {"taxa-inseparable"}  # overlapping ranges are the point of these samples


def test_milfoil_moments_follow_from_the_counts():
    counted = sddtools.summarize(SAMPLES / "milfoils.csv").dataset
    for taxon in sddtools.read(SAMPLES / "milfoils.yaml").taxa:
        a, b = (t.cells["segments"].values[0] for t in (taxon, counted.taxon(taxon.name)))
        assert (a.n, a.mean, a.sd, a.min, a.max) == (b.n, b.mean, b.sd, b.min, b.max)


def test_figures_are_the_papers(shared):
    paper = shared / "data/tyrrell"
    assert table(SAMPLES / "milfoils.csv")[1:] == table(paper / "appendix2.csv")[1:]
    bamboos = sddtools.read(SAMPLES / "bamboos.yaml").taxa
    for taxon, row in zip(bamboos, table(paper / "appendix3.csv")[1:], strict=True):
        a, b = (taxon.cells[key].values[0] for key in ("leaf_width", "branches"))
        name = taxon.name.replace("Rhipidocladum", "R.")
        assert list(map(str, (name, a.n, a.mean, a.sd, b.mean, b.sd))) == row
    types = {(row[1], row[3], row[4]) for row in table(paper / "table4.csv")[1:]}
    assert {(r[0], r[2], r[3]) for r in table(SAMPLES / "bamboo-types.csv")[1:]} == types


def test_flora_table_to_sdd(tmp_path):
    out = tmp_path / "flora.xml"
    script = ROOT / "converters/flora_table_to_sdd.py"
    command = [sys.executable, script, SAMPLES / "milfoil-flora.csv", out]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "assume n = 15" in run.stderr
    means = etree.parse(out).xpath('//*[@origin="Calculated"]/*[@type="Mean"]/@value')
    assert len(means) == 3 and float(means[1]) == 30.25
    assert sddtools.read(out).taxon(2).cells["segments"].values[0].max == 42
    assert subprocess.run(command, capture_output=True, check=False).returncode == 2
