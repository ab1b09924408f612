"""Statistics that cannot be true together."""

from decimal import Decimal

import numpy as np
import pytest

import sddtools
from benchmarks import published
from sddtools.checks.statistics import impossible_statistics
from sddtools.model import Measurement


def said(dataset):
    return [d.message for d in sddtools.validate(dataset) if d.code == "statistics-impossible"]


def test_a_standard_error_printed_as_an_sd_is_named(data):
    (message,) = said(data("{x: {}}", A='{x: "29.2 ± 0.15 (26.9-30.9), n = 36"}'))
    assert message.endswith("it would fit as a standard error, for an SD of 0.9.")
    (message,) = said(data("{x: {}}", A='{x: "29.2 ± 0.01 (26.9-30.9), n = 36"}'))
    assert "too small" in message
    assert "standard error" not in message


@pytest.mark.parametrize("ddof", [0, 1])
def test_no_real_sample_is_reported_however_it_is_rounded(ddof):
    generator = np.random.default_rng(15)
    for _ in range(2000):
        x = generator.standard_t(2, generator.choice([2, 3, 5, 40])) * generator.choice([0.1, 3])
        figures = {"low": x.min(), "high": x.max(), "mean": x.mean(), "sd": x.std(ddof=ddof)}
        printed = {k: Decimal(f"{v:.{generator.integers(3)}f}") for k, v in figures.items()}
        if printed["low"] <= printed["high"]:
            sample = Measurement(n=Decimal(len(x)), **printed)
            assert not list(impossible_statistics(sample, is_one_sample=True))


def test_published_rows(shared):
    rows = published.read_rows()
    assert published.share_reported([row for row in rows if row["flag"] == "impossible"]) >= 0.9
    sound = [row for row in rows if row["flag"] == "ok"]
    assert published.share_reported(sound) < 0.01
    assert np.median(published.sd_errors([[row] for row in sound])) < 0.152
