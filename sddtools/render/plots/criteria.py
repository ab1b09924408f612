"""The criteria for building keys, side by side."""

from collections.abc import Sequence

from ...keys.statistics import SCORED, TITLES, Trial
from . import style

_PANELS = ("taxa", "leads", "internal_nodes", "or_nodes", *SCORED)
_COLUMNS = 3


def plot_comparison(trials: Sequence[Trial], format: str) -> bytes:
    """A panel for each measure, with a bar for each criterion that gave a key."""
    built = [trial for trial in trials if trial.statistics]
    names = [trial.name for trial in built]
    colours = [style.pen(number).colour for number in range(len(built))]
    with style.applied([]):
        figure = style.new_figure(10, 2.2 + 0.9 * len(built))
        grid = figure.subplots(len(_PANELS) // _COLUMNS, _COLUMNS, sharey=True, squeeze=False)
        for axes, measure in zip(grid.flat, _PANELS, strict=True):
            values = [getattr(trial.statistics, measure) for trial in built]
            labels = [f"{x:.2f}" if isinstance(x, float) else f"{x:,}" for x in values]
            axes.bar_label(axes.barh(names, values, color=colours), labels, padding=3, size=9)
            axes.set_title(TITLES[measure], loc="left", size=10)
            axes.set(xlim=(0, 1.2 * max(values, default=0) or 1), xticks=[])
            axes.spines.bottom.set_visible(False)
        grid[0, 0].invert_yaxis()
        notes = ["Shorter bars are better, except for taxa keyed and confirmatory characters."]
        notes += (f"There is no {trial.name} key." for trial in trials if trial.failure)
        style.add_footnote(figure, notes)
        return style.to_bytes(figure, format)
