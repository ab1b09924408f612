import json

import numpy as np
import pytest

import sddtools
from tests.conftest import ROOT


@pytest.fixture
def summarised(tmp_path):
    def summarise(rows):
        (tmp_path / "s.csv").write_text("\n".join(["voucher,taxon,a,b,hair", *rows]), "utf-8")
        return sddtools.summarize(tmp_path / "s.csv").dataset

    return summarise


def specimens(name, size, count, seed=0):
    drawn = np.random.default_rng([seed, size]).normal(size, 2, (count, 2))
    return [
        f"{name}-{n},{name},{a:.1f},{b:.1f},{'soft' if a > b else 'stiff'}"
        for n, (a, b) in enumerate(drawn)
    ]


def test_it_equals_summarising_the_rest_again_for_each_specimen(summarised):
    rows = specimens("Aus", 20, 8) + specimens("Bus", 22, 8)
    losses = []
    for fold in range(8):
        identifier = sddtools.Identifier(
            summarised([r for n, r in enumerate(rows) if n % 8 != fold])
        )
        for _, name, a, b, hair in (row.split(",") for row in rows[fold::8]):
            ranked = identifier.identify({"a": a, "b": b, "hair": hair}).candidates
            losses += [-np.log(one.probability) for one in ranked if one.taxon == name]
    result = sddtools.cross_validate(summarised(rows), folds=100)
    assert (result.specimens, result.folds) == (16, 8)
    assert result.log_loss == pytest.approx(np.mean(losses), abs=1e-4)


def test_a_misnamed_specimen_is_found(summarised, cli, tmp_path):
    odd = ["K7,Aus,40.5,39.5,soft", "K8,Cus,90,90,soft"]
    dataset = summarised(specimens("Aus", 20, 20) + specimens("Bus", 40, 20) + odd)
    sddtools.write(dataset, tmp_path / "d.yaml")
    result = json.loads(cli("crossvalidate", tmp_path / "d.yaml", "--json").stdout)
    assert result["confusion"] == {"Aus": {"Aus": 20, "Bus": 1}, "Bus": {"Bus": 20}}
    assert [(one["specimen"], one["likelier"]) for one in result["misnamed"]] == [("K7", "Bus")]
    assert result["untested"] == ["Cus"]
    shown = cli("crossvalidate", tmp_path / "d.yaml").stdout
    assert "accuracy 97.6%" in shown
    assert "K7" in shown.partition("These look misnamed")[2]


def test_it_needs_specimens(cli):
    assert "summarize" in cli("crossvalidate", ROOT / "samples/bamboos.yaml", status=2).stderr
