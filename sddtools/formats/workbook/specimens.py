"""The sheet of specimens, and the summaries that follow it."""

from collections.abc import Callable, Container, Sequence
from decimal import Decimal
from zlib import crc32

from ...matrix.summaries import decimal_places, describe, frequencies
from ...model import (
    Cell,
    Character,
    Dataset,
    Diagnostic,
    Measurement,
    Sample,
    Specimen,
    StateValue,
    Taxon,
    replace,
)
from ...model.finding import fold
from ...model.text import escape, unused
from ...tables.declared import DeclaredReader
from ...tables.grid import Grid
from ...tables.headings import looks_numeric
from ...tables.roles import is_label
from ...text.labels import parted_fields
from . import codes
from .characters import Defined, roles_of
from .layout import SPECIMEN_COLUMNS, role_of

DEFAULT_SAMPLE = "Measured specimens"
_STATISTICS = ("mean", "median", "sd", "n")


def label_fields(detail: str, taken: Container[str]) -> dict[str, str]:
    """ "locality: Kew; date: 1990" by heading. Anything else is one field."""
    fields = parted_fields(detail)
    if fields is None or any(
        fold(name) in taken or role_of(name, SPECIMEN_COLUMNS) for name in fields
    ):
        return {"label data": detail}
    return fields


def digests(grid: Grid | None, owner: Callable[[str], object]) -> dict[object, int]:
    """Of each taxon's rows, which `owner` finds by their names."""
    found: dict[object, int] = {}
    at = roles_of(grid, SPECIMEN_COLUMNS)["taxon"] if grid else 0
    for row in grid.rows if grid else ():
        key, said = owner(row[at]), "\t".join(filter(None, row[:at] + row[at + 1 :]))
        found[key] = crc32(said.encode(errors="replace"), found.get(key, 1))
    return found


def read_samples(
    grid: Grid,
    taxa: dict[str, str],
    columns: dict[int, Defined],
    report: list[Diagnostic],
    frequency_words: set[str],
) -> dict[str, tuple[Sample, ...]]:
    """By the id of their taxon. `taxa` has the ids by folded name."""
    roles = {r: at for r, at in roles_of(grid, SPECIMEN_COLUMNS).items() if at not in columns}
    others = [
        at for at in range(len(grid.header)) if at not in columns and at not in roles.values()
    ]
    for at in others:
        if any(map(looks_numeric, grid.texts(at))) and not is_label(grid.header[at]):
            message = (
                f'"{grid.header[at]}" is not on the Characters sheet, so it is kept as label data.'
            )
            report.append(codes.UNREAD(message, grid.place(column=at)))
    reader = DeclaredReader(grid, report, frequency_words)
    scores = {}
    for at, own in columns.items():
        own.character, scores[own.character.id] = reader.read(at, own.character, own.ids)
    found: dict[str, dict[str, list[Specimen]]] = {}
    for index, row in enumerate(grid.rows):
        said = {role: row[at] for role, at in roles.items()}
        if (taxon := taxa.get(fold(said["taxon"]))) is None:
            message = f'"{said["taxon"]}" is on neither the Matrix nor the Taxa sheet.'
            report.append(codes.SHEET(message, grid.place(index, roles["taxon"])))
            continue
        fields = (f"{grid.header[at]}: {row[at]}" for at in others if row[at])
        specimen = Specimen(
            label=escape(said.get("specimen", "")),
            detail="; ".join(filter(None, (said.get("label data"), *fields))),
            cells={key: cell for key, cells in scores.items() if (cell := cells[index])},
        )
        found.setdefault(taxon, {}).setdefault(said.get("sample") or DEFAULT_SAMPLE, []).append(
            specimen
        )
    return {taxon: _samples(taxon, samples) for taxon, samples in found.items()}


def _samples(taxon: str, specimens: dict[str, list[Specimen]]) -> tuple[Sample, ...]:
    samples: dict[str, Sample] = {}
    for name, own in specimens.items():
        key = unused(f"{taxon}_specimens", samples)
        samples[key] = Sample(id=key, label=escape(name), specimens=tuple(own))
    return tuple(samples.values())


def summarised(dataset: Dataset, edited: Container[int]) -> Dataset:
    """The taxa at these positions have other specimens than their cells were written from."""
    taxa = (
        _summarised(t, dataset.characters) if i in edited else t for i, t in enumerate(dataset.taxa)
    )
    return replace(dataset, taxa=tuple(taxa))


def _summarised(taxon: Taxon, characters: Sequence[Character]) -> Taxon:
    cells = dict(taxon.cells)
    for character in characters:
        old = cells.get(character.id)
        # What was typed in the matrix stays, and the identifier weighs the specimens beside it.
        samples = [s for s in taxon.samples if old is None or not old.values or s.id == old.sample]
        scored = [
            x.cells[character.id] for s in samples for x in s.specimens if character.id in x.cells
        ]
        if values := _summary(scored, character, old):
            sample = samples[0].id if len(samples) == 1 else ""
            cells[character.id] = Cell(values=values, sample=sample, note=old.note if old else "")
    return replace(taxon, cells=cells)


def _summary(
    scored: list[Cell], character: Character, old: Cell | None
) -> tuple[Measurement | StateValue, ...]:
    if not character.numeric:
        return frequencies(
            [cell for cell in scored if any(type(v) is StateValue for v in cell.values)]
        )
    values = (value for cell in scored for value in cell.values if isinstance(value, Measurement))
    numbers: list[Decimal] = [value.centre for value in values if value.centre is not None]
    if not numbers:
        return ()
    new = describe(numbers, decimal_places(numbers), character.type == "integer")
    published = old.values[0] if old and old.values else None
    if not isinstance(published, Measurement) or published.statistic("PercLower") is not None:
        return (new,)
    return (replace(published, **{name: getattr(new, name) for name in _STATISTICS}),)
