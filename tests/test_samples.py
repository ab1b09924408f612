import csv
import subprocess
import sys

import pytest
from lxml import etree

import sddtools
from sddtools.model import Answer, Lead, StoredKey, replace
from sddtools.remainder.rename import rename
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


@pytest.mark.parametrize(
    ("second", "rankable"),
    [("{mean: 6, sd: 1}", True), ("{mean: 5, sd: 1}", False), ("4-7", False)],
)
def test_overlapping_taxa_with_moments_are_left_to_identify(tmp_path, second, rankable):
    (tmp_path / "d.yaml").write_text(
        "sddtools: 1\ncharacters: {length: {unit: mm}}\n"
        f"taxa: {{Aus: {{length: {{mean: 5, sd: 1}}}}, Bus: {{length: {second}}}}}\n"
    )
    (found,) = (d for d in sddtools.validate(tmp_path / "d.yaml") if d.code == "taxa-inseparable")
    assert ("`identify`" in found.message) == rankable


def test_descriptions_give_percentiles_once():
    measured = sddtools.summarize(SAMPLES / "maple-specimens.csv").dataset
    merged = sddtools.merge(sddtools.read(SAMPLES / "maples"), measured, on_conflict="keep")
    said = " ".join(sddtools.describe(merged.dataset, [1], statistics=True).split())
    assert "median 5.75, 10–90% range 4.98–6.81, n = 8" in said
    assert "(4.2–)4.3–6.3(–7.7) cm long (mean 5.5 ± 1.1, median 5.7, n = 8)" in said


def test_renaming_reaches_stored_keys():
    maples = sddtools.read(SAMPLES / "maples")
    first = maples.characters[0]
    lead = Lead(
        answers=(Answer(character=first.id, states=(first.states[1].id,)),),
        taxa=(maples.taxa[2].id,),
    )
    renamed = rename(
        replace(maples, keys=(StoredKey(leads=(lead,)),)),
        [f"x{n}" for n, _ in enumerate(maples.characters)],
        [[f"y{n}" for n, _ in enumerate(c.states)] for c in maples.characters],
        [f"z{n}" for n, _ in enumerate(maples.taxa)],
    )
    assert renamed.keys[0].leads == (
        Lead(answers=(Answer(character="x0", states=("y1",)),), taxa=("z2",)),
    )
