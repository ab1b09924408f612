"""Normal quantile-quantile plots of stored specimens, a panel for each taxon."""

from math import ceil

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from numpy.typing import NDArray
from scipy.special import ndtri

from ...matrix.specimens import stored_values
from . import style
from .subject import Subject

Values = NDArray[np.float64]
_FEWEST = 3
_MOST_WITH_AXES = 36
_MOST_POINTS = 2000


def normal_quantiles(n: int) -> Values:
    """Blom's positions."""
    return np.asarray(ndtri((np.arange(1, n + 1) - 0.375) / (n + 0.25)))


def draw(subject: Subject) -> Figure:
    (character,) = subject.characters
    stored = {t: np.sort(stored_values(subject.matrix, t, character)) for t in subject.taxa}
    usable = {taxon for taxon, values in stored.items() if len(values) >= _FEWEST}
    subject.keep(usable, f"{_FEWEST} or more stored specimens")
    samples = [(subject.name(taxon), stored[taxon]) for taxon in subject.taxa]
    label = subject.axis_label(character)
    note = "Normally distributed values follow the line, which has the specimens' mean and SD."
    if len(samples) > _MOST_WITH_AXES:
        figure = _thumbnails(samples, label)
        note += " Each panel has its own scale, with normal quantiles across and values up."
    else:
        figure = _panels(samples, label)
        if subject.matrix.characters[character].type == "integer":
            for axes in figure.axes:
                style.whole_ticks(axes, "y")
    style.add_footnote(figure, [note])
    return figure


def _points(values: Values) -> tuple[Values, Values]:
    """Of a large sample, the tails in full and the middle thinned."""
    ranks = np.arange(len(values))
    from_end = np.minimum(ranks, ranks[::-1])
    shown = (from_end < _MOST_POINTS // 10) | (ranks % ceil(len(values) / _MOST_POINTS) == 0)
    return normal_quantiles(len(values))[shown], values[shown]


def _panels(samples: list[tuple[str, Values]], label: str) -> Figure:
    columns = len(samples) if len(samples) <= 3 else ceil(len(samples) ** 0.5)
    rows = ceil(len(samples) / columns)
    side = 4.5 if columns == 1 else 3.0 if columns <= 3 else 2.4
    figure = style.new_figure(side * columns + 0.4, side * rows + 0.5)
    for number, (name, values) in enumerate(samples):
        axes = figure.add_subplot(rows, columns, number + 1)
        colour = style.pen(number if len(samples) <= len(style.COLOURS) else 0).colour
        z, y = _points(values)
        ends = z[[0, -1]]
        axes.plot(ends, values.mean() + values.std(ddof=1) * ends, color=style.MUTED, lw=1)
        axes.plot(z, y, "o", color=colour, markersize=3.5, markeredgewidth=0, alpha=0.75)
        axes.set_title(style.wrapped(name, int(side * 11)), style="italic", size=10)
        axes.text(0.04, 0.93, f"n = {len(values):,}", transform=axes.transAxes, size=8)
        axes.tick_params(labelsize=8)
        if number % columns == 0:
            axes.set_ylabel(style.wrapped(label, int(side * 11)))
        if number + columns >= len(samples):
            axes.set_xlabel("Normal quantile")
    return figure


def _thumbnails(samples: list[tuple[str, Values]], label: str) -> Figure:
    """All on one pair of axes, since hundreds of axes take minutes to lay out."""
    columns = ceil(len(samples) ** 0.5)
    rows = ceil(len(samples) / columns)
    figure = style.new_figure(1.4 * columns, 1.4 * rows + 0.8)
    axes = figure.add_subplot(xlim=(0, columns), ylim=(1 - rows, 1))
    axes.set_axis_off()
    axes.set_title(style.wrapped(label))
    points, lines = [], []
    for number, (name, values) in enumerate(samples):
        row, column = divmod(number, columns)
        z, y = _points(values)
        y = (y - values.mean()) / (values.std(ddof=1) or 1)
        centre = np.array([column + 0.5, 0.42 - row])
        scale = 0.34 / max(z[-1], np.abs(y).max())
        points.append(centre + np.column_stack([z, y]) * scale)
        lines.append([centre - 0.34, centre + 0.34])
        title = style.shortened(name, 27)
        axes.text(
            centre[0], 0.82 - row, title, ha="center", size=7, style="italic", in_layout=False
        )
    axes.add_collection(LineCollection(lines, color=style.MUTED, lw=0.6), False)
    axes.plot(*np.concatenate(points).T, "o", color=style.COLOURS[0], ms=2, markeredgewidth=0)
    return figure
