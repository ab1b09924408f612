"""A key's statistics, and the comparison of criteria."""

from collections.abc import Iterator
from pathlib import Path

from ..io.saving import save_file, save_table
from ..keying import KeyJob
from ..keys.statistics import TITLES, Statistics, Trial
from ..model import UsageError
from .console import show_json, show_table, tell, working

_PLOTS = (".png", ".svg", ".pdf")
_TABLES = (".csv", ".tsv", ".xlsx")


def _figure(statistics: Statistics | None, name: str) -> str:
    value = getattr(statistics, name, "")
    return f"{value:.2f}" if isinstance(value, float) else str(value)


def statistics_lines(statistics: Statistics) -> Iterator[str]:
    width = max(map(len, TITLES.values()))
    return (f"{title:<{width}}{_figure(statistics, name):>9}" for name, title in TITLES.items())


def _table(trials: list[Trial]) -> list[list[str]]:
    return [
        ["Measure", *(trial.name for trial in trials)],
        *([title, *(_figure(t.statistics, n) for t in trials)] for n, title in TITLES.items()),
        ["Score (more is better)", *(str(t.score or "") for t in trials)],
    ]


def compare_criteria(job: KeyJob, out: Path | None, as_json: bool, force: bool) -> None:
    if out and out.suffix.lower() not in _PLOTS + _TABLES:
        raise UsageError(f"With --compare, {out} must end in {', '.join(_PLOTS + _TABLES)}.")
    with working("Building a key by each criterion"):
        trials = job.compare()
    if as_json:
        show_json(trials)
    else:
        show_table(_table(trials))
    for trial in trials:
        if trial.failure:
            tell(f"No {trial.name} key: {trial.failure}")
    if len({trial.statistics.taxa for trial in trials if trial.statistics}) > 1:
        tell("The keys cover different numbers of taxa; --include-taxa makes them comparable.")
    if out and out.suffix.lower() in _TABLES:
        save_table(out, _table(trials), force=force)
    elif out:
        from ..render.plots.criteria import plot_comparison

        save_file(out, plot_comparison(trials, out.suffix.lower()[1:]), force=force)
    if out:
        tell(f"Wrote {out}.")
