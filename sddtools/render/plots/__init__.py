"""Plots of characters. Each kind is a module with a `draw` that returns a Figure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from ...io.loading import StrPath, read
from ...io.saving import check_free, save_file
from ...model import Dataset, UsageError
from .subject import Subject

KINDS = {"density": 1, "qq": 1, "evidence": 1, "surface": 2, "map": 2}
"""Each kind of plot, with the number of characters that it takes."""
_OF_EVIDENCE = {"evidence": "evidence", "surface": "surface", "map": "regions"}
"""Kinds and their modules. These draw from Odds, and the rest from a Subject."""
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
    model: str | None = None,
    prior: str | Mapping[str, float] | None = None,
    marks: Sequence[str | float | Sequence[str | float | None]] = (),
    specimens: StrPath | None = None,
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
        raise UsageError(f"The {kind} plot takes {wanted}. Put a name that has spaces in quotes.")
    if kind not in _OF_EVIDENCE and (model or prior or len(marks) or specimens):
        raise UsageError(
            f"Models, priors and marks are for these kinds of plot: {', '.join(_OF_EVIDENCE)}."
        )
    check_free(Path(path), force)
    subject = Subject(data if isinstance(data, Dataset) else read(data), named, taxa)
    source: object = subject
    if kind in _OF_EVIDENCE:
        from .odds import Odds

        given = [marks] if isinstance(marks, str) else marks
        source = Odds(subject, model or "calibrated", prior, given, specimens)
    with style.applied(subject.notes):
        module = import_module(f".{_OF_EVIDENCE.get(kind, kind)}", __name__)
        content = style.to_bytes(module.draw(source), format)
    save_file(Path(path), content, force=force)
    return Plot(tuple(map(subject.name, subject.taxa)), tuple(subject.notes))
