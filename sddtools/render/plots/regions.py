"""Where each taxon is favoured over two characters, and where none is: Tyrrell's Figure 5."""

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from . import parts, style
from .odds import Field, Odds

_HATCH = "////"
_MOSTLY = 0.6


def draw(odds: Odds) -> Figure:
    across, up = odds.scales
    field = odds.field(across, up)
    named = parts.pens(field)
    figure = style.new_figure(9, 8.6 + 0.1 * len(named))
    grid = figure.add_gridspec(2, 2, width_ratios=(4.2, 1), height_ratios=(1, 4.2))
    axes = figure.add_subplot(grid[1, 0])
    parts.set_scale(axes, "x", across)
    parts.set_scale(axes, "y", up)
    notes = [
        "In its colour, a taxon is more probable than all the others together; contours are its "
        "evidence in dB. Each margin shows one character alone, with equal odds dotted."
    ]
    keys = {}
    if field.best.min() <= 0:
        keys["Zone of ambiguity: no taxon is favoured"] = _draw_ambiguity(axes, field)
    if (field.best <= 0).mean() > _MOSTLY:
        _draw_leaders(axes, field, named)
        notes.append("Under the hatching, a pale tint shows which named taxon comes first.")
    others = np.where(np.isin(field.leader, list(named)), -np.abs(field.best), field.best)
    if others.max() > 0:
        axes.contourf(*field.points, others, [0, np.inf], colors=parts.OTHERS).set_gid("others")
        keys["Another taxon is favoured"] = Patch(color=parts.OTHERS)
    for taxon, pen in named.items():
        own = field.decibels[taxon]
        parts.fill_favoured(axes, field, own, pen.colour)
        parts.draw_contours(axes, field, own, parts.FAVOURED[1:])
        if own.min() < 0 < own.max():
            dashes = [(0, pen.dashes)] if pen.dashes else "solid"
            axes.contour(*field.points, own, [0], colors=pen.colour, linestyles=dashes)
    parts.draw_marks(axes, odds.marks, named)

    above = figure.add_subplot(grid[0, 0], sharex=axes, ylabel="This character\nalone (dB)")
    beside = figure.add_subplot(grid[1, 1], sharey=axes, xlabel="This character\nalone (dB)")
    parts.draw_curves(above, odds.field(across), named)
    parts.draw_curves(beside, odds.field(up), named, upright=False)
    above.tick_params(labelbottom=False)
    beside.tick_params(labelleft=False)
    style.add_legend(above, [odds.name(taxon) for taxon in named], keys)
    if unnamed := len(field.decibels) - len(named):
        notes.append(f"The foremost taxa are named; grey lines show {unnamed:,} more.")
    style.add_footnote(figure, notes + odds.footnotes(list(named)))
    return figure


def _draw_ambiguity(axes: Axes, field: Field) -> Patch:
    """Returns its key for the legend."""
    levels = [float(field.best.min()) - 1, 0]
    with matplotlib.rc_context({"hatch.color": parts.OTHERS, "hatch.linewidth": 0.6}):
        zone = axes.contourf(*field.points, field.best, levels, colors="none", hatches=[_HATCH])
        zone.set(gid="ambiguity", zorder=1.1)
        return Patch(facecolor="white", edgecolor=parts.OTHERS, hatch=_HATCH)


def _draw_leaders(axes: Axes, field: Field, named: dict[int, style.Pen]) -> None:
    for taxon, pen in named.items():
        if (leads := field.leader == taxon).any():
            axes.contourf(*field.points, leads, [0.5, 1], colors=[style.tint(pen.colour, 0.15)])
