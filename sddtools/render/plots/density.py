"""Each taxon's distribution: a few on one pair of axes, or many in rows."""

from dataclasses import dataclass
from math import ceil

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from numpy.typing import NDArray

from ...matrix.specimens import stored_values
from ...model import Distribution, Estimate
from ...ranges.densities import density
from ...ranges.shapes import moments, parts_of, with_moments
from ...specimens.screening import recording_step
from . import style
from .subject import Subject

Values = NDArray[np.float64]
_MOST_OVERLAID_BARS = 2
_REACH = 3.6
"""SDs on each side of a mean that are drawn."""
_MARK = " *"


@dataclass(frozen=True)
class _Curve:
    name: str
    distribution: Distribution
    mean: float
    x: Values
    specimens: Values
    is_estimated: bool

    @property
    def label(self) -> str:
        return style.shortened(self.name) + _MARK * self.is_estimated


def draw(subject: Subject) -> Figure:
    (character,) = subject.characters
    estimates = subject.estimates(character)
    curves = {}
    for taxon in subject.taxa:
        specimens = np.array(stored_values(subject.matrix, taxon, character))
        if curve := _curve(subject.name(taxon), estimates.get(taxon), specimens):
            curves[taxon] = curve
    subject.keep(curves, "a value")
    chosen = list(curves.values())
    label = style.wrapped(subject.axis_label(character), 60)
    if len(chosen) <= len(style.COLOURS):
        figure, notes = _overlaid(chosen, label)
    else:
        figure, notes = _in_rows(chosen, label)
    if subject.matrix.characters[character].type == "integer":
        for axes in (axes for axes in figure.axes if axes.get_xscale() == "linear"):
            style.whole_ticks(axes)
    if any(curve.is_estimated for curve in chosen):
        notes.append("* Estimated from a range or a single value, not from a measured SD.")
    style.add_footnote(figure, notes)
    return figure


def _curve(name: str, estimate: Estimate | None, specimens: Values) -> _Curve | None:
    if estimate:
        distribution = estimate.distribution
    elif len(specimens) > 1 and np.ptp(specimens):
        distribution = with_moments("normal", specimens.mean(), specimens.std(ddof=1))
    else:
        return None
    parts = (moments(part) for _, part in parts_of(distribution))
    x = np.unique([np.linspace(m - _REACH * sd, m + _REACH * sd, 161) for m, sd in parts])
    # Keep one point on each side of where the density is, to close the curve.
    inside = np.flatnonzero(density(distribution, x) > 0)
    if len(inside):
        first = inside[0] if x[inside[0]] >= 0 > x[max(inside[0] - 1, 0)] else max(inside[0] - 1, 0)
        x = x[first : inside[-1] + 2]
    is_estimated = bool(estimate and estimate.method not in ("reported", "stated"))
    return _Curve(name, distribution, moments(distribution).mean, x, specimens, is_estimated)


def _limits(curves: list[_Curve]) -> tuple[float, float]:
    every = np.concatenate([part for curve in curves for part in (curve.x, curve.specimens)])
    low, high = float(every.min()), float(every.max())
    margin = (high - low) * 0.02
    return max(low - margin, 0) if low >= 0 else low - margin, high + margin


def _overlaid(curves: list[_Curve], label: str) -> tuple[Figure, list[str]]:
    figure = style.new_figure(8.5, 4.6 + 0.1 * len(curves))
    axes = figure.add_subplot(xlabel=label, ylabel="Probability density", xlim=_limits(curves))
    has_bars = _overlap(curves) <= _MOST_OVERLAID_BARS
    notes: dict[str, None] = {}
    tops, rugs = [], []
    for number, curve in enumerate(curves):
        pen = style.pen(number)
        x = np.union1d(curve.x, np.linspace(*axes.get_xlim(), 400)[1:])
        y = density(curve.distribution, x)
        axes.plot(x, y, **pen.line())
        tops.append(_peak(x, y, curve.mean))
        if has_bars and len(curve.specimens) >= 15:
            heights, edges = np.histogram(curve.specimens, _bins(curve.specimens), density=True)
            axes.stairs(heights, edges, fill=True, color=pen.colour, alpha=0.22, linewidth=0)
            tops.append(heights.max())
            notes["Bars show the specimens."] = None
        elif len(curve.specimens):
            rugs.append((np.unique(curve.specimens), pen.colour))
            notes["Ticks mark the values of specimens."] = None
        else:
            axes.fill_between(x, y, color=pen.colour, alpha=0.07, linewidth=0)
    top = max(tops) * 1.06
    for row, (values, colour) in enumerate(rugs):
        axes.vlines(values, -top * 0.03 * (row + 1.1), -top * 0.03 * (row + 0.3), colour, lw=0.8)
    axes.set_ylim(-top * 0.03 * (len(rugs) + 0.5) if rugs else 0, top)
    axes.set_yticks([tick for tick in axes.get_yticks() if 0 <= tick <= top])
    counts = [f" (n = {len(c.specimens):,})" if len(c.specimens) else "" for c in curves]
    style.add_legend(axes, [c.label + count for c, count in zip(curves, counts, strict=True)])
    return figure, list(notes)


def _overlap(curves: list[_Curve]) -> int:
    """The most taxa whose specimens crowd round one value."""
    bulks = [np.percentile(c.specimens, [10, 90]) for c in curves if len(c.specimens)]
    return max((sum(low <= x <= high for low, high in bulks) for x, _ in bulks), default=0)


def _peak(x: Values, y: Values, mean: float) -> float:
    """A gamma density may rise without limit at zero."""
    return float(y[np.isfinite(y) & ((x > mean / 20) | (x < 0) | (mean <= 0))].max())


def _bins(values: Values) -> Values:
    """Whole recording steps wide, or some bars would hold more possible values than others."""
    places = next((p for p in range(7) if np.allclose(values, values.round(p), 1e-12, 0)), 7)
    step = recording_step(values, places)
    lower, upper = np.percentile(values, [25, 75])
    width = max(2 * (upper - lower) / len(values) ** (1 / 3), np.ptp(values) / 60)
    width = max(1, round(width / step)) * step if step else width or 1.0
    edges: Values = values.min() - step / 2 + width * np.arange(int(np.ptp(values) / width) + 3)
    return edges


def _in_rows(curves: list[_Curve], label: str) -> tuple[Figure, list[str]]:
    curves = sorted(curves, key=lambda curve: curve.mean)
    columns = max(1, round((len(curves) / 32) ** 0.5))
    rows = ceil(len(curves) / columns)
    names = 0.062 * max(len(curve.label) for curve in curves)
    width = columns * (names + (6 if columns == 1 else 3.5))
    figure = style.new_figure(width, 1.3 + rows * (0.3 if rows <= 25 else 0.2))
    means = [curve.mean for curve in curves if curve.mean > 0]
    low, high = _limits(curves)
    is_log = low >= 0 and bool(means) and means[-1] > means[0] * style.LOG_AXIS_RATIO
    for column in range(columns):
        axes = figure.add_subplot(1, columns, column + 1, xlabel=label, ylim=(0.4 - rows, 1.2))
        if is_log:
            style.log_axis(axes)
        axes.set_xlim(max(low, means[0] / 5) if is_log else low, high)
        _draw_rows(axes, curves[column * rows : (column + 1) * rows], is_log)
    notes = ["Taxa are in order of their means, and each curve is drawn to the same height."]
    if is_log:
        notes.append("The scale is logarithmic.")
    if any(len(curve.specimens) for curve in curves):
        notes.append("Ticks mark the values of specimens.")
    return figure, notes


def _draw_rows(axes: Axes, curves: list[_Curve], is_log: bool) -> None:
    outlines, ticks = [], []
    beside = axes.get_yaxis_transform()
    for row, curve in enumerate(curves):
        x = curve.x[curve.x > 0] if is_log else curve.x
        y = density(curve.distribution, x) * (x if is_log else 1)
        y = np.minimum(y / (_peak(x, y, curve.mean) or 1), 1.2) * 0.85
        outlines.append(np.column_stack([np.r_[x[0], x, x[-1]], np.r_[0, y, 0] - row]))
        ticks += [[(v, -row), (v, 0.28 - row)] for v in np.unique(curve.specimens)]
        axes.text(-0.01, -row, curve.label, transform=beside, ha="right", size=8, style="italic")
    colour = style.COLOURS[0]
    axes.hlines(-np.arange(len(curves)), *axes.get_xlim(), style.FAINT, lw=0.5, zorder=0)
    axes.add_collection(PolyCollection(outlines, fc=f"{colour}40", ec=colour, lw=0.8), False)
    axes.add_collection(LineCollection(ticks, color=style.INK, lw=0.5, alpha=0.7), False)
    axes.set_yticks([])
    axes.spines["left"].set_visible(False)
    axes.tick_params(labeltop=len(curves) > 25, labelsize=9)
    axes.grid(axis="x")
