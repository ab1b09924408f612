"""The stored specimens that a plot shows, and what such plots draw alike."""

from collections.abc import Sequence
from statistics import fmean

import numpy as np
from matplotlib.axes import Axes

from ...identify.columns import Floats
from ...matrix.specimens import specimen_values
from ...model import UsageError
from . import style
from .subject import Subject

_MARKERS = "os^DvP*X"
MOST_TAXA = len(style.COLOURS) * len(_MARKERS)


def measurements(subject: Subject) -> list[Floats]:
    """For each taxon that is kept, a row for each specimen that has all the characters."""
    tables, total = {}, 0
    for taxon in subject.taxa:
        columns = [specimen_values(subject.matrix, taxon, index) for index in subject.characters]
        rows = [list(map(fmean, row)) for row in zip(*columns, strict=True) if all(row)]
        total += len(columns[0])
        if rows:
            tables[taxon] = np.array(rows)
    if not total:
        raise UsageError(
            "This plot needs a data set that holds specimens. "
            "Make one from a table of them with `summarize`."
        )
    subject.keep(tables, "measured specimens")
    if lacking := total - sum(map(len, tables.values())):
        subject.notes.append(
            f"Not drawn, for lack of a measurement: {lacking:,} of {total:,} specimens."
        )
    return [tables[taxon] for taxon in subject.taxa]


def draw_points(axes: Axes, subject: Subject, tables: Sequence[Floats]) -> None:
    """The first two columns, with a colour and a shape for each taxon, and their legend."""
    if len(tables) > MOST_TAXA:
        raise UsageError(
            f"{len(tables):,} taxa cannot be told apart in this plot. "
            f"Choose up to {MOST_TAXA} with --include-taxa."
        )
    size = 24 if sum(map(len, tables)) < 500 else 10
    points = [
        axes.scatter(
            table[:, 0],
            table[:, 1],
            s=size,
            color=style.pen(number).colour,
            marker=_MARKERS[number % len(_MARKERS)],
            alpha=0.75,
            linewidths=0,
        )
        for number, table in enumerate(tables)
    ]
    legend = axes.legend(
        points,
        [""] * len(points),
        loc="upper left",
        bbox_to_anchor=(1.01, 1),
        ncols=1 + len(points) // 29,
        handlelength=1,
    )
    for text, taxon in zip(legend.get_texts(), subject.taxa, strict=True):
        text.set(text=style.shortened(subject.name(taxon)), style="italic")


def figure_width(taxa: int) -> float:
    """With room for the legend."""
    return 8.5 + 2.5 * (taxa // 29)
