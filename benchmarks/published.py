"""Ranges that were printed together with their sample's mean, SD and size.

    python -m benchmarks.published

The SD is estimated from each range alone, and from each table as a data set. Rows that are flagged
impossible, or have under three specimens, are left out of that. All rows are validated.
"""

import csv
from collections import defaultdict
from decimal import Decimal
from unittest.mock import patch

import numpy as np

import sddtools
from sddtools.model import Cell, Character, Dataset, Measurement, Taxon
from sddtools.ranges import fitting

from .specimens import FOLDER, Floats

PATH = FOLDER.parents[1] / "expected" / "published-moments.tsv"
Row = dict[str, str]


def read_rows() -> list[Row]:
    with PATH.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def as_dataset(rows: list[Row], *fields: str) -> Dataset:
    """One character, and a taxon for each row, with its range and these other figures."""

    def cell(row: Row) -> Cell:
        figures = {name: Decimal(row[name]) for name in fields}
        limits = {"low": Decimal(row["min"]), "high": Decimal(row["max"])}
        return Cell(values=(Measurement(**limits, **figures),))  # type: ignore[arg-type]

    taxa = (Taxon(id=str(number), cells={"x": cell(row)}) for number, row in enumerate(rows))
    return Dataset(characters=(Character(id="x", type="real"),), taxa=tuple(taxa))


def sd_errors(groups: list[list[Row]], *fields: str) -> Floats:
    errors = []
    for rows in groups:
        for row, taxon in zip(rows, sddtools.estimate(as_dataset(rows, *fields)).taxa, strict=True):
            errors.append(abs(taxon.cells["x"].estimate.sd / float(row["sd"]) - 1))
    return np.array(errors)


def left_out(rows: list[Row]) -> float:
    """Without n, each publication with the rule for narrow ranges that did best on the others."""
    trials = []
    for per_width in (50, 65, 80, 100, 150):
        for fewest in (5, 8, 11, 15):
            with patch.multiple(fitting, _ASSUMED_PER_WIDTH=per_width, _FEWEST_ASSUMED=fewest):
                trials.append(sd_errors([[row] for row in rows]))
    table, sources = np.array(trials), np.array([row["publication"] for row in rows])
    fair = [
        table[np.median(table[:, sources != one], axis=1).argmin(), sources == one]
        for one in set(sources)
    ]
    return float(np.median(np.concatenate(fair)))


def share_reported(rows: list[Row]) -> float:
    found = sddtools.validate(as_dataset(rows, "mean", "sd", "n"))
    return sum(one.code == "statistics-impossible" for one in found) / len(rows)


def main() -> None:
    everything = read_rows()
    rows = [r for r in everything if r["flag"] in ("ok", "SD rounded >10%") and float(r["sd"])]
    tables = defaultdict(list)
    for row in rows:
        tables[row["publication"], row["where"], row["character"]].append(row)
    print(f"Median error of the SD, over {len(rows):,} rows")
    for name, groups in (("alone", [[row] for row in rows]), ("as tables", list(tables.values()))):
        bare, known = np.median(sd_errors(groups)), np.median(sd_errors(groups, "n"))
        print(f"  {name}: {bare:.1%} without n, {known:.1%} with it")
    print(f"  alone and without n, each publication left out: {left_out(rows):.1%}")
    for flag in ("impossible", "ok"):
        own = [row for row in everything if row["flag"] == flag]
        print(f'Reported, of {len(own):,} rows flagged "{flag}": {share_reported(own):.1%}')


if __name__ == "__main__":
    main()
