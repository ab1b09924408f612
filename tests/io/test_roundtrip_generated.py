"""Generated data sets through every pair of formats."""

from itertools import permutations
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings

from tests.strategies import datasets
from tests.trips import assert_same, assert_valid_sdd, read_back, write


@pytest.mark.parametrize(
    ("first", "second"), [*permutations(("delta", "sdd", "yaml"), 2), ("xlsx", "sdd")]
)
@settings(max_examples=40, report_multiple_bugs=False)
@given(dataset=datasets())
def test_nothing_is_lost(first, second, dataset):
    with TemporaryDirectory() as folder:
        current = (dataset,)
        for step, format in enumerate((first, second, first)):
            current = read_back(write(current, format, Path(folder, str(step))))
            assert_same((dataset,), current)


@settings(max_examples=60, report_multiple_bugs=False)
@given(dataset=datasets())
def test_the_sdd_passes_tdwgs_schema(shared, dataset):
    with TemporaryDirectory() as folder:
        assert_valid_sdd(write(dataset, "sdd", Path(folder)), shared)
