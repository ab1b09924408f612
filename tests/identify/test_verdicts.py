"""Ties, verdicts on observations, and specimens that fit no taxon."""

import json

import numpy as np
import pytest
from scipy import stats

import sddtools
from benchmarks import floras, strangers
from benchmarks.specimens import as_published, as_specimens, specimen_sets, splits
from sddtools import Identifier
from sddtools.identify.verdicts import typicalities
from sddtools.identify.wording import verdict

CHARACTERS = "{s: {states: [a, b]}, hair: {states: [soft, stiff]}, x: {unit: mm}}"


def test_a_tie_names_its_taxa_and_what_would_part_them(cli, data, tmp_path):
    data(
        CHARACTERS,
        A="{s: a, hair: soft, x: 1-3}",
        B="{s: a, hair: [soft, stiff], x: 8-9}",
        C="{s: b, hair: stiff}",
    )
    (result,) = json.loads(cli("identify", tmp_path / "d.yaml", "s=a", "--top", 1, "--json").stdout)
    assert (result["tied"], result["equivocal"]) == (["A", "B"], True)
    assert result["separator"]["values"] == {"1-3 mm": ["A"], "8-9 mm": ["B"]}
    said = 'A and B are tied. Look at "x": 1-3 mm in A; 8-9 mm in B.'
    assert result["verdict"].endswith(said)
    assert said in cli("identify", tmp_path / "d.yaml", "s=a").stdout


def test_a_tie_that_nothing_can_part(data):
    identifier = Identifier(data(CHARACTERS, A="{s: a, x: 1-3}", B="{s: a, x: 2-9}", C="{s: b}"))
    said = verdict(identifier.identify(["s=a"]), identifier.separator(["s=a"]))
    assert said.endswith("A and B are tied. No character that is left separates them outright.")
    assert not identifier.identify(["s=b"]).tied


@pytest.mark.parametrize("model", ["calibrated", "tyrrell"])
@pytest.mark.parametrize(
    ("nerves", "expected"),
    [(0, "conflicts"), (1, "fits"), (4, "fits"), ("5±1", "fits"), (40, "conflicts")],
)
def test_a_verdict_agrees_with_the_description(data, model, nerves, expected):
    dataset = data("{nerves: {type: integer}}", A="{nerves: 1-4}", B="{nerves: 7-9}")
    assert Identifier(dataset, model).explain({"nerves": nerves}, "A")[0].verdict == expected


def test_a_value_just_outside_is_close_and_is_said_to_be(data):
    identifier = Identifier(data("{x: {}}", A="{x: 10-20}", B="{x: 70-90}"))
    assert identifier.explain({"x": 21}, "A")[0].verdict == "close"
    assert verdict(identifier.identify({"x": 21})).endswith('outside the description in "x".')


def test_typicality_is_the_tail_of_f():
    squared, counts = np.array([0, 0.5, 4, 30, 200.0]), np.array([1, 1, 2, 7, 25.0])
    assert typicalities(squared, counts) == pytest.approx(stats.f.sf(squared / counts, counts, 8))


def test_a_stranger_is_flagged_with_the_characters_that_say_so(data):
    small, large = "{a: 10-12, b: 20-24, c: 5-6}", "{a: 30-36, b: 60-70, c: 15-18}"
    identifier = Identifier(data("{a: {}, b: {}, c: {}}", A=small, B=large), n=30)
    result = identifier.identify({"a": 11, "b": 29, "c": 4})
    assert (result.fits_nothing, result.doubtful) == (True, ("b", "c"))
    assert result.typicality < 0.01
    assert "good" not in verdict(result)
    assert not identifier.identify({"a": 12, "b": 20, "c": 6}).fits_nothing


def test_specimens_show_that_values_which_each_fit_do_not_go_together(tmp_path):
    sizes = np.random.default_rng(1).normal(50, 8, 80)
    rows = (f"{'AB'[n % 2]}us,{x:.1f},{x * (1 + n % 2) + n % 3:.1f}" for n, x in enumerate(sizes))
    (tmp_path / "s.csv").write_text("\n".join(["taxon,a,b", *rows]), encoding="utf-8")
    identifier = Identifier(sddtools.summarize(tmp_path / "s.csv").dataset)
    assert {reason.verdict for reason in identifier.explain({"a": 55, "b": 45}, 1)} == {"fits"}
    assert identifier.identify({"a": 55, "b": 45}).fits_nothing
    assert not identifier.identify({"a": 55, "b": 56}).fits_nothing


def test_real_strangers_are_found(shared):
    (penguins,) = (one for one in specimen_sets() if one.name == "penguins")
    known, test = next(splits(penguins, 1))
    ranges = as_published(penguins, known, flora_style=False, n_known=True)
    for dataset in (ranges, as_specimens(penguins.characters, known)):
        found, false_alarms = strangers.rates(dataset, test)[:, 0]
        assert found > 0.55
        assert false_alarms < 0.07
    _, monograph, by_taxon = floras.flora("escallonia")
    identifier = Identifier(monograph)
    assert np.mean([strangers.flagged(identifier, x)[0] for x in by_taxon if len(x)]) < 0.1
