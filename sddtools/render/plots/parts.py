"""What the plots of evidence draw alike."""

from collections.abc import Mapping, Sequence
from typing import Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from . import style
from .marks import Mark
from .odds import Decibels, Field, Scale

EVIDENCE = "Evidence (dB)"
OTHERS = "#AAAAAA"
FAVOURED = (0, 3, 10, 20, 50)
"""The contours of positive evidence."""
MOST_NAMED = 6
"""The seventh pen is black, whose tints would pass for the grey of the others."""
_MOST_LABELS = 12
_FARTHEST_DB = 30


def pens(field: Field) -> dict[int, style.Pen]:
    """For as many taxa as colours can tell apart."""
    return {t: style.pen(i) for i, t in enumerate(field.foremost(MOST_NAMED))}


def set_scale(axes: Axes, axis: Literal["x", "y"], scale: Scale, width: int = 60) -> None:
    if scale.is_log:
        style.log_axis(axes, axis)
    elif scale.is_count:
        style.whole_ticks(axes, axis)
    label = style.wrapped(scale.label, width)
    axes.set(**{f"{axis}lim": (scale.low, scale.high), f"{axis}label": label})


def draw_curves(
    axes: Axes, field: Field, named: Mapping[int, style.Pen], *, upright: bool = True
) -> None:
    """Evidence along one character, with the line of equal odds."""
    (x,) = field.points
    order = slice(None, None, 1 if upright else -1)
    others = [
        np.column_stack([x, y])[:, order] for t, y in field.decibels.items() if t not in named
    ]
    axes.add_collection(LineCollection(others, color=OTHERS, lw=0.5, alpha=0.5), False)
    for taxon, pen in named.items():
        own = field.decibels[taxon]
        axes.plot(*(x, own)[order], **pen.line())
        fill = axes.fill_between if upright else axes.fill_betweenx
        fill(x, own.clip(min=0), color=pen.colour, alpha=0.15, linewidth=0)
    (axes.axhline if upright else axes.axvline)(0, color=style.INK, lw=1, linestyle=":")
    every = np.array([field.decibels[taxon] for taxon in named])
    # Tails that plunge for hundreds of decibels would flatten the part that decides.
    top = float(np.clip(every.max(), 3, _FARTHEST_DB))
    bottom = max(float(every.min()), min(-max(top, 25), float(every.max(axis=1).min()) - 10))
    bottom = min(max(bottom, -2 * _FARTHEST_DB), -3)
    margin = (top - bottom) * 0.05
    (axes.set_ylim if upright else axes.set_xlim)(bottom - margin, top + margin)


def draw_contours(axes: Axes, field: Field, own: Decibels, levels: Sequence[float]) -> None:
    if crossed := [level for level in levels if own.min() < level < own.max()]:
        lines = axes.contour(
            *field.points, own, crossed, colors=style.INK, linewidths=0.5, linestyles="solid"
        )
        axes.clabel(lines, fmt="%g", fontsize=7)


def draw_marks(
    axes: Axes, marks: Sequence[Mark], named: Mapping[int, style.Pen], *, labels: bool = True
) -> None:
    """A point for two measurements; for one, a line, or a tick if there are many."""
    few = len(marks) <= _MOST_LABELS
    colours = [
        named[m.taxon].colour if m.taxon is not None and m.taxon in named else style.INK
        for m in marks
    ]
    places = [(*mark.values, None)[:2] for mark in marks]
    points, across, up = (
        [
            (x, y, c)
            for (x, y), c in zip(places, colours, strict=True)
            if (x is None, y is None) == gap
        ]
        for gap in ((False, False), (False, True), (True, False))
    )
    if points:
        xs, ys, faces = zip(*points, strict=True)
        size = 42 if few else 16
        axes.scatter(xs, ys, size, faces, edgecolors="black", lw=0.6, zorder=5, gid="marks")
    reach = 1 if few else 0.03
    for axis, lone in enumerate((across, up)):
        segments = [[(one[axis], end)[:: 1 - 2 * axis] for end in (0, reach)] for one in lone]
        transform = axes.get_yaxis_transform() if axis else axes.get_xaxis_transform()
        lines = LineCollection(
            np.array(segments, dtype=float).reshape(-1, 2, 2).tolist(),
            colors=[one[2] for one in lone],
            transform=transform,
            lw=0.9,
            zorder=4,
            gid=f"{'xy'[axis]}-marks",
        )
        axes.add_collection(lines, False)
    if few and labels:
        _label_marks(axes, marks)


def _label_marks(axes: Axes, marks: Sequence[Mark]) -> None:
    """Each label moves along until it is clear of those before it."""
    to_shares = (axes.transScale + axes.transLimits).transform
    taken: list[tuple[float, float]] = []
    for mark in marks:
        x, y = (*mark.values, None)[:2]
        across, up = to_shares((1 if x is None else x, 1 if y is None else y))
        across, up = 0.02 if x is None else across, 0.96 if y is None else up
        on_left, step = across > 0.7, -0.05 if up > 0.5 else 0.05
        at, height = across + (-0.02 if on_left else 0.02), up + step * 0.6 * (y is not None)
        while any(abs(at - a) < 0.35 and abs(height - h) < 0.045 for a, h in taken):
            height += step
        taken.append((at, height))
        pointer = {"arrowstyle": "-", "lw": 0.6, "relpos": (on_left, 0.5), "shrinkA": 0}
        axes.annotate(
            style.shortened(mark.label, 24),
            (across, height if y is None else up),
            (at, height),
            xycoords="axes fraction",
            ha="right" if on_left else "left",
            va="center",
            size=8,
            bbox={"boxstyle": "round,pad=0.15", "fc": "white", "ec": "none", "alpha": 0.85},
            arrowprops=None if y is None else pointer,
            zorder=4.5,
            in_layout=False,
        )


def fill_favoured(axes: Axes, field: Field, own: Decibels, colour: str) -> None:
    """Where the evidence is positive; deeper where it is stronger."""
    if own.max() > 0:
        shades = [style.tint(colour, depth) for depth in (0.3, 0.42, 0.56, 0.7, 0.82)]
        axes.contourf(*field.points, own, FAVOURED, colors=shades, extend="max").set_gid("favoured")
