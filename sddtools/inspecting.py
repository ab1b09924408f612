"""Validating, comparing and counting."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from . import checks
from .formats import registry
from .io.loading import StrPath, open_source, pick, read_all, without_gc
from .matrix import Matrix, set_of
from .model import DataError, Dataset, Diagnostic, UsageError, find
from .model.text import plain


def validate(
    data: Dataset | StrPath,
    *,
    dataset: str | int | None = None,
    encoding: str | None = None,
    xsd: StrPath | None = None,
) -> list[Diagnostic]:
    """Every problem, in one run. SDD is also checked against `xsd`, or else our own schema."""
    if isinstance(data, Dataset):
        with without_gc():
            return checks.check(data)
    if xsd is not None and not Path(xsd).is_file():
        raise UsageError(f"There is no schema file {xsd}.")
    try:
        with open_source(data) as source:
            if xsd is not None and source.format != registry.SDD:
                raise UsageError(f"--xsd is for SDD, and {data} is {source.format.name.upper()}.")
            reading = pick(source.read(encoding, dataset=dataset), dataset)
            diagnostics = reading.diagnostics
            if source.format == registry.SDD:
                from .formats.sdd import check_schema

                diagnostics += source.shown(check_schema(source.path, Path(xsd) if xsd else None))
            for one, locate in zip(reading.datasets, reading.locators, strict=True):
                diagnostics += checks.check(one, locate)
    except DataError as error:
        return list(error.diagnostics)
    return diagnostics


def diff(
    a: Dataset | StrPath,
    b: Dataset | StrPath,
    *,
    dataset: str | int | None = None,
    encoding: str | None = None,
) -> list[checks.Difference]:
    """How two sources differ in meaning, whatever their formats. Empty if they are equal."""

    def datasets(data: Dataset | StrPath) -> Sequence[Dataset]:
        if isinstance(data, Dataset):
            return [data]
        found = read_all(data, encoding=encoding)
        if dataset is None or len(found) == 1:
            return found
        return [found[find(found, dataset, "data set")]]

    with without_gc():
        pairs = zip_longest(datasets(a), datasets(b), fillvalue=Dataset())
        return [difference for pair in pairs for difference in checks.diff(*pair)]


@dataclass(frozen=True, slots=True)
class Info:
    title: str
    taxa: int
    """Rows of the matrix."""
    characters: int
    character_types: dict[str, int]
    states: int
    cells: dict[str, int]
    """Written, implicit, inherited, inapplicable and unknown; they add up to the matrix."""
    coverage: float | None
    """The share of applicable cells that have a value."""
    dependent_characters: int
    taxon_names: int
    specimens: int
    keys: int
    prose_descriptions: int


def info(dataset: Dataset) -> Info:
    matrix = Matrix(dataset)
    cells = dict.fromkeys(("written", "implicit", "inherited", "inapplicable"), 0)
    for index in range(len(dataset.characters)):
        lacking = matrix.lacking(index).always
        for cell, taxa in matrix.column(index):
            if cell.status == "known":
                cells[cell.source] += len(taxa)
                lacking = lacking and lacking & ~set_of(taxa)
            elif cell.status == "inapplicable":
                lacking |= set_of(taxa)
        cells["inapplicable"] += lacking.bit_count()
    size = len(dataset.taxa) * len(dataset.characters)
    cells["unknown"] = size - sum(cells.values())
    applicable = size - cells["inapplicable"]
    return Info(
        title=plain(dataset.label),
        taxa=len(dataset.taxa),
        characters=len(dataset.characters),
        character_types=dict(Counter(c.type for c in dataset.characters).most_common()),
        states=sum(len(character.states) for character in dataset.characters),
        cells=cells,
        coverage=round(1 - cells["unknown"] / applicable, 4) if applicable else None,
        dependent_characters=sum(bool(character.rules) for character in dataset.characters),
        taxon_names=len(dataset.names),
        specimens=sum(len(s.specimens) for taxon in dataset.taxa for s in taxon.samples),
        keys=len(dataset.keys),
        prose_descriptions=len(dataset.descriptions),
    )
