"""Each taxon's evidence along one character: Tyrrell's Figure 2."""

from matplotlib.figure import Figure

from . import parts, style
from .odds import Odds


def draw(odds: Odds) -> Figure:
    (scale,) = odds.scales
    field = odds.field(scale)
    named = parts.pens(field)
    figure = style.new_figure(8.5, 4.8 + 0.1 * len(named))
    axes = figure.add_subplot(ylabel=parts.EVIDENCE)
    parts.set_scale(axes, "x", scale)
    parts.draw_curves(axes, field, named)
    beside = axes.get_yaxis_transform()
    axes.text(1.01, 0, "equal\nodds", transform=beside, va="center", size=8, color=style.MUTED)
    parts.draw_marks(axes, odds.marks, named)
    style.add_legend(axes, [odds.name(taxon) for taxon in named])
    notes = ["Above the dotted line, a taxon is more probable than all the others together."]
    if others := len(field.decibels) - len(named):
        notes.append(f"The foremost taxa are named; grey lines show {others:,} more.")
    style.add_footnote(figure, notes + odds.footnotes(list(named)))
    return figure
