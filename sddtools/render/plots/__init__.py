"""Plots of characters. Each kind is a module with `draw(subject) -> Figure`, listed in KINDS."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from ...loading import StrPath, read
from ...model import Dataset, UsageError
from ...saving import check_free, save_file
from .subject import Subject

KINDS = {"density": 1, "qq": 1}
"""Each kind of plot, with the number of characters that it takes."""
FORMATS = ("png", "svg", "pdf")


@dataclass(frozen=True)
class Plot:
    taxa: tuple[str, ...]
    """The names of those drawn."""
    notes: tuple[str, ...]
    """What was left out, and why."""


def plot(
    data: Dataset | StrPath,
    characters: str | int | Sequence[str | int],
    path: StrPath,
    kind: str = "density",
    *,
    taxa: Sequence[str | int] = (),
    force: bool = False,
) -> Plot:
    """The format follows the name of the file. The same data always give the same bytes."""
    from . import style

    named = [characters] if isinstance(characters, str | int) else characters
    format = Path(path).suffix.lower().removeprefix(".")
    if format not in FORMATS:
        raise UsageError(f"{path} must end in one of .{', .'.join(FORMATS)}.")
    if kind not in KINDS:
        raise UsageError(f'There is no kind of plot "{kind}". Use {", ".join(KINDS)}.')
    if len(named) != KINDS[kind]:
        wanted = "one character" if KINDS[kind] == 1 else "two characters"
        raise UsageError(f"A {kind} plot takes {wanted}. Put a name that has spaces in quotes.")
    check_free(Path(path), force)
    subject = Subject(data if isinstance(data, Dataset) else read(data), named, taxa)
    with style.applied(subject.notes):
        content = style.to_bytes(import_module(f".{kind}", __name__).draw(subject), format)
    save_file(Path(path), content, force=force)
    return Plot(tuple(map(subject.name, subject.taxa)), tuple(subject.notes))
