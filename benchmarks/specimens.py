"""The protocol that the accuracy benchmarks share: ranges simulated from real specimens."""

import csv
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sddtools.model import Cell, Character, Dataset, Measurement, Sample, Specimen, Taxon, replace

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "data" / "specimens"
SAMPLE_SIZES = (5, 10, 30, None)
"""None is the whole of the training part."""
TRAINING_SHARE = 0.7
Floats = NDArray[np.float64]


class Specimens(NamedTuple):
    name: str
    characters: tuple[Character, ...]
    decimals: list[int]
    by_taxon: list[Floats]
    """A row for each specimen, with NaN where it was not measured."""


def specimen_sets() -> Iterator[Specimens]:
    for path in sorted(FOLDER.glob("*.csv")):
        with path.open(encoding="utf-8") as file:
            header, *rows = csv.reader(file)
        columns = [i for i in range(1, len(header)) if all(_is_number(r[i]) for r in rows)]
        decimals = [max(len(row[i].partition(".")[2]) for row in rows) for i in columns]
        characters = tuple(
            Character(
                id=header[i],
                type="real" if places else "integer",
                error=Decimal("0.5").scaleb(-places),
            )
            for i, places in zip(columns, decimals, strict=True)
        )
        by_taxon = [
            np.array([[float(r[i] or "nan") for i in columns] for r in rows if r[0] == name])
            for name in dict.fromkeys(row[0] for row in rows)
        ]
        yield Specimens(path.stem, characters, decimals, by_taxon)


def _is_number(text: str) -> bool:
    try:
        float(text or 0)
    except ValueError:
        return False
    return True


def splits(specimens: Specimens, count: int) -> Iterator[tuple[list[Floats], list[Floats]]]:
    """Each taxon's specimens shuffled and cut into a training part and a test part."""
    generator = np.random.default_rng(2027)
    for _ in range(count):
        shuffled = [generator.permutation(rows) for rows in specimens.by_taxon]
        parts = [np.split(rows, [round(TRAINING_SHARE * len(rows))]) for rows in shuffled]
        yield [part[0] for part in parts], [part[1] for part in parts]


def truth_of(test: list[Floats]) -> tuple[NDArray[np.intp], Floats]:
    """Each specimen's taxon, and the weight that makes taxa count equally."""
    truth = np.repeat(np.arange(len(test)), [len(rows) for rows in test])
    return truth, 1 / np.bincount(truth)[truth]


def columns_of(dataset: Dataset, test: list[Floats]) -> dict[str, Floats]:
    return {c.id: x for c, x in zip(dataset.characters, np.vstack(test).T, strict=True)}


def as_published(
    specimens: Specimens, samples: list[Floats], *, flora_style: bool, n_known: bool
) -> Dataset:
    """Each taxon's sample as a flora would print it: min-max, or with usual limits inside."""
    taxa = []
    for number, sample in enumerate(samples):
        cells = {}
        for character, places, column in zip(
            specimens.characters, specimens.decimals, sample.T, strict=True
        ):
            values = column[~np.isnan(column)]
            if len(values) > 1:
                a, low, high, b = (
                    Decimal(f"{x:.{places}f}") for x in np.percentile(values, (0, 10, 90, 100))
                )
                n = Decimal(len(values)) if n_known else None
                inside = Measurement(min=a, low=low, high=high, max=b, n=n)
                cells[character.id] = Cell(
                    values=(inside if flora_style else Measurement(low=a, high=b, n=n),)
                )
        taxa.append(Taxon(id=str(number), label=str(number), cells=cells))
    return Dataset(characters=specimens.characters, taxa=tuple(taxa))


def as_specimens(characters: tuple[Character, ...], samples: list[Floats]) -> Dataset:
    """Each taxon's sample as `summarize` stores it: its moments, and the specimens themselves."""
    keys = [character.id for character in characters]
    cell = cache(lambda x: Cell(values=(Measurement(centre=Decimal(repr(x))),)))
    taxa = []
    for number, sample in enumerate(samples):
        cells = {}
        for key, column in zip(keys, sample.T, strict=True):
            if count := len(values := column[~np.isnan(column)]):
                mean = Decimal(f"{values.mean():.7g}")
                sd = Decimal(f"{values.std(ddof=1):.7g}") if count > 1 else None
                cells[key] = Cell(values=(Measurement(mean=mean, sd=sd, n=Decimal(count)),))
        units = tuple(
            Specimen(cells={key: cell(x) for key, x in zip(keys, row, strict=True) if x == x})
            for row in sample.tolist()
        )
        stored = (Sample(specimens=units),)
        taxa.append(Taxon(id=str(number), label=str(number), cells=cells, samples=stored))
    return Dataset(characters=characters, taxa=tuple(taxa))


def with_specimens(ranges: Dataset, measured: Dataset) -> Dataset:
    """As `merge --on-conflict keep` leaves them: the specimens are stored, and fill any gaps."""
    taxa = (
        replace(taxon, cells=own.cells | taxon.cells, samples=own.samples)
        for taxon, own in zip(ranges.taxa, measured.taxa, strict=True)
    )
    return replace(ranges, taxa=tuple(taxa))
