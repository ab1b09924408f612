"""A box for each taxon's specimens."""

import numpy as np
from matplotlib.figure import Figure

from . import style
from .measured import measurements
from .subject import Subject

_WHISKERS = 1.5


def draw(subject: Subject) -> Figure:
    values = [table[:, 0] for table in measurements(subject)]
    (character,) = subject.characters
    figure = style.new_figure(7.5, 1.6 + 0.32 * len(values))
    axes, colour = figure.subplots(), style.COLOURS[0]
    for row, own in enumerate(values):
        lower, median, upper = np.percentile(own, (25, 50, 75))
        reach = _WHISKERS * (upper - lower)
        is_near = (lower - reach <= own) & (own <= upper + reach)
        ends = min(own[is_near].min(), lower), max(own[is_near].max(), upper)
        axes.hlines(row, *ends, style.INK, lw=0.9, zorder=1, gid="whiskers")
        axes.barh(row, upper - lower, 0.6, lower, fc=style.tint(colour, 0.3), ec=colour, gid="box")
        axes.vlines(median, row - 0.3, row + 0.3, colour, lw=2, gid="median")
        axes.plot(
            own[~is_near], [row] * int((~is_near).sum()), "o", ms=3.5, mfc="none", c=style.INK
        )
    labels = [
        f"{style.shortened(subject.name(taxon))} ({len(own):,})"
        for taxon, own in zip(subject.taxa, values, strict=True)
    ]
    axes.set_yticks(range(len(values)), labels, style="italic", color=style.INK)
    axes.use_sticky_edges = False
    axes.set(ylim=(len(values) - 0.4, -0.6), xlabel=style.wrapped(subject.axis_label(character)))
    axes.grid(axis="x")
    if subject.matrix.characters[character].type == "integer":
        style.whole_ticks(axes)
    style.add_footnote(
        figure,
        [
            "Boxes show the quartiles and the median. Whiskers reach the last specimen within",
            f"{_WHISKERS} box lengths. The numbers of specimens are in brackets.",
        ],
    )
    return figure
