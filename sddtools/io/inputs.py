"""No output replaces a file that this process has read, unless with all that it held."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from ..files import reading
from ..model import Dataset, Record, UsageError


class _Source(NamedTuple):
    format: str
    outlines: list[Counter[tuple[str, str]]]


_sources: dict[Path, _Source] = {}
"""The files and folders that were read whole, and so may be written again."""


def forget_inputs() -> None:
    """Start a new job."""
    reading.OPENED.clear()
    _sources.clear()


def note_source(path: Path, format: str, datasets: Sequence[Dataset]) -> None:
    _sources[path.resolve()] = _Source(format, list(map(_outline, datasets)))


def _outline(dataset: Dataset) -> Counter[tuple[str, str]]:
    """Its characters, taxa, keys and so on. Their values may be edited."""
    return Counter(
        (field, getattr(member, "id", ""))
        for field, members in dataset.__dict__.items()
        if isinstance(members, tuple)
        for member in members
        if isinstance(member, Record) and field not in ("label", "detail")
    )


def is_rewritten_whole(path: Path, format: str, datasets: Sequence[Dataset]) -> bool:
    """Whether these are the data that were read from `path`, with nothing left out."""
    source = _sources.get(path.resolve())
    if source is None or source.format != format or len(datasets) < len(source.outlines):
        return False
    return all(old <= _outline(new) for old, new in zip(source.outlines, datasets, strict=False))


def was_read(path: Path) -> bool:
    # By identity, since on some systems ITEMS and items are one file.
    name = path.resolve().name.casefold()
    namesakes = (p for p in reading.OPENED if p.name.casefold() == name and p.exists())
    return path.exists() and any(map(path.samefile, namesakes))


def spare_inputs(files: Iterable[Path]) -> None:
    for file in filter(was_read, files):
        raise UsageError(
            f"{file} is an input, and would be overwritten by less than it holds. "
            "Give the output another name."
        )
