"""Specimens by two of their measurements."""

from matplotlib.figure import Figure

from . import style
from .measured import draw_points, figure_width, measurements
from .subject import Subject


def draw(subject: Subject) -> Figure:
    tables = measurements(subject)
    figure = style.new_figure(figure_width(len(tables)), 5.8)
    axes = figure.subplots()
    draw_points(axes, subject, tables)
    for axis, character in zip("xy", subject.characters, strict=True):
        axes.set(**{f"{axis}label": style.wrapped(subject.axis_label(character), 60)})
        if subject.matrix.characters[character].type == "integer":
            style.whole_ticks(axes, axis)
    return figure
