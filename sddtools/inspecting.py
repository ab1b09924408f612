"""Validating, comparing and counting."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from os import PathLike
from pathlib import Path

from . import checks
from .formats.base import Reading
from .io.loading import Data, StrPath, load, open_source, pick, read, usable, without_gc
from .matrix import Matrix, set_of
from .model import DataError, Dataset, Diagnostic, UsageError, find, replace
from .model.text import plain


def validate(
    data: Data,
    *,
    dataset: str | int | None = None,
    encoding: str | None = None,
    xsd: StrPath | None = None,
    marked_copy: StrPath | None = None,
    force: bool = False,
) -> list[Diagnostic]:
    """Find every error and doubtful value in the data. A bad file raises nothing.

    Parameters:
        data: A data set, or its path. With a path, each problem has its file and line.
        dataset: Which data set, if the file has several. The default is all.
        encoding: Of text that is not UTF-8, UTF-16 or Windows-1252.
        xsd: A schema to check SDD against, in place of our own.
        marked_copy: An .xlsx file to write, with each problem marked on its cell.
        force: Replace that file if it exists.

    >>> sddtools.validate("samples/maples")
    []
    """
    if marked_copy is not None:
        from .io.marked_copy import save_marked

        found = validate(data, dataset=dataset, encoding=encoding, xsd=xsd)
        save_marked(data, found, validate, Path(marked_copy), encoding, force)
        return found
    if not isinstance(data, str | PathLike):
        with without_gc():
            return checks.check(read(data))
    if xsd is not None and not Path(xsd).is_file():
        raise UsageError(f"There is no schema file {xsd}.")
    try:
        with open_source(data) as source:
            if xsd is not None and not source.format.has_schema:
                raise UsageError(f"--xsd is for SDD, and {data} is {source.format.name.upper()}.")
            reading = pick(source.read(encoding, dataset=dataset), dataset)
            diagnostics = reading.diagnostics
            schema = Path(xsd) if xsd else None
            diagnostics += source.shown(source.format.check_schema(source.path, schema))
            diagnostics += reading.proofread() if reading.proofread else ()
            for one, locate in zip(reading.datasets, reading.locators, strict=True):
                if reading.proofread:  # advice on a matrix is of no use to a manuscript's author
                    diagnostics += checks.check(replace(one, keys=()), locate, advice=False)
                else:
                    diagnostics += checks.check(one, locate)
    except DataError as error:
        return list(error.diagnostics)
    return diagnostics


def diff(
    a: Data,
    b: Data,
    *,
    dataset: str | int | None = None,
    encoding: str | None = None,
) -> list[checks.Difference]:
    """List how two data sets differ in meaning, whatever their formats.

    Parameters:
        a, b: Data sets, or their paths.
        dataset: Which data set, if a file has several. The default is all.
        encoding: Of text that is not UTF-8, UTF-16 or Windows-1252.

    >>> sddtools.diff("samples/maples", sddtools.read("samples/maples"))
    []
    """

    def datasets(reading: Reading) -> Sequence[Dataset]:
        found = usable(reading, keep_going=False)
        if dataset is None or len(found) == 1:
            return found
        return [found[find(found, dataset, "data set")]]

    with without_gc():
        # While the first reading is held, the second shares its cells.
        readings = [load(data, encoding=encoding) for data in (a, b)]
        pairs = zip_longest(*map(datasets, readings), fillvalue=Dataset())
        return [difference for pair in pairs for difference in checks.diff(*pair)]


@dataclass(frozen=True, slots=True)
class Info:
    """The counts of a data set."""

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


def info(dataset: Data) -> Info:
    """Count the taxa, characters and cells, and say how much of the matrix is scored.

    Parameters:
        dataset: A data set, or its path.

    >>> sddtools.info("samples/maples").taxa
    6
    """
    dataset = read(dataset)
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
