"""How often a specimen of a taxon that the data lack is flagged, and how often a known one is.

    python -m benchmarks.strangers [--splits 3]

Each taxon is left out in turn. Taxa and data sets weigh equally. "Left out" flags each set's
specimens below the typicality that gave 4% of false alarms on the other six.
"""

import argparse
from collections.abc import Iterator
from statistics import fmean

import numpy as np

from sddtools.identify import Identifier, Observation
from sddtools.model import Dataset, replace

from .floras import flora
from .specimens import SAMPLE_SIZES, Floats, as_published, as_specimens, specimen_sets, splits

MOST_SPECIMENS = 25
THRESHOLDS = np.arange(0.01, 0.15, 0.0025)
FALSE_ALARMS = 0.04


def flagged(identifier: Identifier, rows: Floats) -> Floats:
    """The share that fit nothing; then the share below each of the thresholds."""
    seen = (
        ("", [Observation(index, value=x) for index, x in enumerate(row) if x == x])
        for row in rows[:MOST_SPECIMENS].tolist()
    )
    results = [result for result, _ in identifier.identify_each(seen, top=1)]
    return np.asarray(
        np.mean([[r.fits_nothing, *((r.typicality or 0) < THRESHOLDS)] for r in results], axis=0)
    )


def without_each(dataset: Dataset) -> Iterator[Identifier]:
    for gone in dataset.taxa:
        rest = [taxon for taxon in dataset.taxa if taxon is not gone]
        rest *= 2 if len(rest) == 1 else 1  # one taxon cannot be ranked
        yield Identifier(replace(dataset, taxa=tuple(rest)))


def rates(dataset: Dataset, test: list[Floats]) -> Floats:
    """Of strangers found, then of false alarms."""
    whole, pairs = Identifier(dataset), zip(without_each(dataset), test, strict=True)
    each = [(flagged(rest, rows), flagged(whole, rows)) for rest, rows in pairs if len(rows)]
    return np.asarray(np.mean(each, axis=0))


def show(name: str, by_set: Floats) -> None:
    found, alarms = by_set[..., 0].mean(axis=0)
    elsewhere = (by_set[:, 1, 1:].sum(axis=0) - by_set[:, 1, 1:]) / (len(by_set) - 1)
    chosen = abs(elsewhere - FALSE_ALARMS).argmin(axis=1)
    fair = by_set[np.arange(len(by_set)), :, chosen + 1].mean(axis=0)
    each = " ".join(f"{hits:.0%}/{wrong:.0%}" for hits, wrong in by_set[..., 0])
    print(
        f"| {name} | {found:.1%} | {alarms:.1%} | {fair[0]:.1%}, {fair[1]:.1%} at "
        f"{fmean(THRESHOLDS[chosen]):.3f} | {each} |",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--splits", type=int, default=3)
    count = parser.parse_args().splits
    cases = [(one, *split) for one in specimen_sets() for split in splits(one, count)]
    print("| From | Flagged | False alarms | Left out | By set |\n|---|---|---|---|---|")
    measured = [rates(as_specimens(one.characters, known), test) for one, known, test in cases]
    show("specimens", np.reshape(measured, (-1, count, *measured[0].shape)).mean(axis=1))
    ranged = [
        rates(
            as_published(one, [rows[:n] for rows in known], flora_style=False, n_known=True), test
        )
        for one, known, test in cases
        for n in SAMPLE_SIZES
    ]
    table = np.reshape(ranged, (-1, count, len(SAMPLE_SIZES), *ranged[0].shape)).mean(axis=1)
    show("ranges with n", table.mean(axis=1))
    for place, n in enumerate(SAMPLE_SIZES):
        show(f"n = {n or 'all'}", table[:, place])
    found, alarms = rates(*flora("escallonia")[1:])[:, 0]
    print(f"| Escallonia's monograph | {found:.1%} | {alarms:.1%} | | |")


if __name__ == "__main__":
    main()
