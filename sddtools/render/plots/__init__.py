"""Plots of characters. Each kind is a module with a `draw` that returns a Figure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from ...io.loading import Data, Input, StrPath, read
from ...io.saving import check_free, save_file
from ...model import Dataset, UsageError
from ...model.views import Brief
from .subject import Subject

if TYPE_CHECKING:
    from matplotlib.figure import Figure

KINDS = {"density": 1, "qq": 1, "box": 1, "evidence": 1, "scatter": 2, "surface": 2, "map": 2}
"""Each kind of plot, with the number of characters that it takes."""
_ORDINATIONS = ("pca", "discriminant")
"""These take two characters or more. With none, they take all the measurements."""
_OF_EVIDENCE = {"evidence": "evidence", "surface": "surface", "map": "regions"}
"""Kinds and their modules. These draw from Odds, and the rest from a Subject."""
FORMATS = ("png", "svg", "pdf")


@dataclass(frozen=True, repr=False)
class Plot(Brief):
    """A finished plot."""

    taxa: tuple[str, ...]
    """The names of those drawn."""
    notes: tuple[str, ...]
    """What was left out, and why."""
    figure: "Figure"
    """For changing it with matplotlib."""

    def _repr_png_(self) -> bytes:
        from . import style

        with style.applied([]):
            return style.to_bytes(self.figure, "png")


def plot(
    data: Data,
    characters: str | int | Sequence[str | int] = (),
    path: StrPath | None = None,
    kind: str = "density",
    *,
    taxa: Sequence[str | int] = (),
    model: str | None = None,
    prior: str | Mapping[str, float] | None = None,
    marks: Sequence[str | float | Sequence[str | float | None]] = (),
    specimens: Input | None = None,
    force: bool = False,
) -> Plot:
    """Plot numeric characters. A notebook shows the result.

    Parameters:
        data: A data set, or its path.
        characters: One character; two for a scatter, a surface or a map; or any number for
            "pca" and "discriminant", where none means all.
        path: A .png, .svg or .pdf file to write, if you want one.
        kind: "density", "qq", "evidence", "surface" or "map"; or, of stored specimens, "box",
            "scatter", "pca" or "discriminant".
        taxa: Draw only these.
        model, prior: For plots of evidence, as for `Identifier`.
        marks: Measurements of specimens to mark on a plot of evidence.
        specimens: A table or DataFrame of such specimens.
        force: Replace a file that exists.

    >>> len(sddtools.plot("samples/bamboos.yaml", "leaf_width").taxa)
    4
    """
    from . import style

    named = [characters] if isinstance(characters, str | int) else characters
    format = Path(path).suffix.lower().removeprefix(".") if path else "png"
    if format not in FORMATS:
        raise UsageError(f"{path} must end in one of .{', .'.join(FORMATS)}.")
    if kind not in (kinds := (*KINDS, *_ORDINATIONS)):
        raise UsageError(f'There is no kind of plot "{kind}". Use {", ".join(kinds)}.')
    if kind in KINDS and len(named) != KINDS[kind]:
        wanted = "one character" if KINDS[kind] == 1 else "two characters"
        raise UsageError(f"The {kind} plot takes {wanted}. Put a name that has spaces in quotes.")
    if kind not in _OF_EVIDENCE and (model or prior or len(marks) or specimens is not None):
        raise UsageError(
            f"Models, priors and marks are for these kinds of plot: {', '.join(_OF_EVIDENCE)}."
        )
    if path:
        check_free(Path(path), force)
    subject = Subject(read(data), named, taxa)
    source: object = subject
    if kind in _OF_EVIDENCE:
        from .odds import Odds

        given = [marks] if isinstance(marks, str) else marks
        source = Odds(subject, model or "calibrated", prior, given, specimens)
    with style.applied(subject.notes):
        if kind in _ORDINATIONS:
            from . import ordination

            figure = ordination.draw(subject, kind)
        else:
            figure = import_module(f".{_OF_EVIDENCE.get(kind, kind)}", __name__).draw(source)
        content = style.to_bytes(figure, format)
    if path:
        save_file(Path(path), content, force=force)
    return Plot(tuple(map(subject.name, subject.taxa)), tuple(subject.notes), figure)
