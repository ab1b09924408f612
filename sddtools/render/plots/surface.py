"""Each taxon's evidence over two characters, a panel for each: Tyrrell's Figure 4."""

from math import ceil

from matplotlib.figure import Figure

from . import parts, style
from .odds import Odds

MOST_PANELS = 20
_AGAINST = (-200, -100, -50, -20, -10, -5)
_GREYS = ("0.5", "0.58", "0.66", "0.74", "0.82", "0.9", "0.97")


def draw(odds: Odds) -> Figure:
    field, subject = odds.field(*odds.scales), odds.subject
    subject.taxa = field.foremost(MOST_PANELS)
    count = len(subject.taxa)
    notes = [
        "Contours are evidence in dB. The dashed line is equal odds: colour favours the taxon, "
        "and grey is against it."
    ]
    if count < len(field.decibels):
        notes.append(f"These are the foremost {count} of {len(field.decibels):,} taxa.")
        subject.notes.append(f"{notes[-1]} Choose others with --include-taxa.")
    columns = count if count <= 3 else ceil(count**0.5)
    rows = ceil(count / columns)
    side = 5.5 if columns == 1 else 4.0 if columns <= 3 else 2.9
    figure = style.new_figure(side * columns + 0.4, side * 0.9 * rows + 0.8)
    named = parts.pens(field) if len(field.decibels) <= parts.MOST_NAMED else {}
    for number, taxon in enumerate(subject.taxa):
        axes, own = figure.add_subplot(rows, columns, number + 1), field.decibels[taxon]
        parts.set_scale(axes, "x", odds.scales[0], int(side * 11))
        parts.set_scale(axes, "y", odds.scales[1], int(side * 10))
        axes.contourf(*field.points, own, (*_AGAINST, 0), colors=_GREYS, extend="min")
        parts.fill_favoured(axes, field, own, named.get(taxon, style.pen(0)).colour)
        parts.draw_contours(axes, field, own, (*_AGAINST, *parts.FAVOURED[1:]))
        if own.min() < 0 < own.max():
            axes.contour(*field.points, own, [0], colors=style.INK, linestyles="dashed")
        parts.draw_marks(axes, odds.marks, named, labels=number == 0)
        axes.set_title(style.wrapped(odds.name(taxon), int(side * 11)), style="italic", size=10)
        axes.tick_params(labelsize=8)
        if number % columns:
            axes.set_ylabel("")
        if number + columns < count:
            axes.set_xlabel("")
    style.add_footnote(figure, notes + odds.footnotes(subject.taxa))
    return figure
