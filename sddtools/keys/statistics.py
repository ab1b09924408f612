"""The measures of a key in sections 4.8 and 5 of Delgado et al. (2006)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import sqrt

from .types import Key


@dataclass(frozen=True, slots=True)
class Statistics:
    """A length is the number of couplets on a path from the start to a name."""

    taxa: int
    set_aside: int
    leads: int
    paths: int
    mean_length: float
    sd_length: float
    variation: float
    """The deviation over the mean."""
    skewness: float
    """Pearson's: 3 (mean - median) / deviation."""
    min_length: int
    max_length: int
    internal_nodes: int
    terminal_nodes: int
    or_nodes: int
    """Terminal nodes that name several taxa."""
    exclusive_nodes: int
    characters: int
    characters_used: int
    """As the main character of a couplet."""
    confirmatory: int
    """Summed over the couplets."""
    terminals_per_taxon: float
    confirmatory_per_node: float
    share_of_characters: float


def key_statistics(key: Key) -> Statistics:
    """Measure a key: the lengths of its paths, and the counts of its nodes and characters.

    Parameters:
        key: From `build_key`.

    >>> sddtools.key_statistics(sddtools.build_key("samples/maples")).set_aside
    0
    """
    arrivals = {1: Counter([0])}
    lengths: Counter[int] = Counter() if key.couplets else Counter([0])
    for couplet in key.couplets:
        after = {steps + 1: paths for steps, paths in arrivals.pop(couplet.number).items()}
        for lead in couplet.leads:
            (arrivals.setdefault(lead.goto, Counter()) if lead.goto else lengths).update(after)
    paths = lengths.total()
    mean = sum(length * count for length, count in lengths.items()) / paths
    sd = sqrt(sum((length - mean) ** 2 * count for length, count in lengths.items()) / paths)
    leads = [lead for couplet in key.couplets for lead in couplet.leads]
    ends = [lead.taxa for lead in leads if not lead.goto] or [key.taxa]
    rows = key.dataset.taxa
    shared = sum(len({rows[t].main_id for t in taxa}) > 1 for taxa in ends)
    used = len({lead.statement.character for lead in leads})
    confirmatory = sum(len(couplet.leads[0].confirmatory) for couplet in key.couplets)
    return Statistics(
        taxa=len(key.taxa),
        set_aside=len(key.set_aside),
        leads=len(leads),
        paths=paths,
        mean_length=mean,
        sd_length=sd,
        variation=sd / mean if mean else 0.0,
        skewness=3 * (mean - _median(lengths)) / sd if sd else 0.0,
        min_length=min(lengths),
        max_length=max(lengths),
        internal_nodes=len(key.couplets),
        terminal_nodes=len(ends),
        or_nodes=shared,
        exclusive_nodes=len(ends) - shared,
        characters=len(key.dataset.characters),
        characters_used=used,
        confirmatory=confirmatory,
        terminals_per_taxon=len(ends) / len(key.taxa),
        confirmatory_per_node=confirmatory / max(len(key.couplets), 1),
        share_of_characters=used / max(len(key.dataset.characters), 1),
    )


def _median(counts: Counter[int]) -> float:
    values = sorted(counts)
    passed = list(zip(accumulate(counts[value] for value in values), values, strict=True))
    middles = (counts.total() - 1) // 2, counts.total() // 2
    return sum(next(value for n, value in passed if n > middle) for middle in middles) / 2


SCORED = {
    "mean_length": 1,
    "sd_length": 1,
    "terminals_per_taxon": 1,
    "confirmatory_per_node": -1,
    "share_of_characters": 1,
}
"""The measures of the paper's Table 2: 1 where less is better."""


@dataclass(frozen=True, slots=True)
class Trial:
    name: str
    statistics: Statistics | None = None
    failure: str = ""
    score: int = 0
    """Summed over `SCORED`: one more than the number of other keys that are no better."""


def scored(trials: Sequence[Trial]) -> list[Trial]:
    measured = [trial.statistics for trial in trials if trial.statistics]

    def score(own: Statistics) -> int:
        return sum(
            sign * (getattr(other, name) - getattr(own, name)) > -1e-9
            for name, sign in SCORED.items()
            for other in measured
        )

    return [
        Trial(t.name, t.statistics, score=score(t.statistics)) if t.statistics else t
        for t in trials
    ]


TITLES = {
    "taxa": "Taxa keyed",
    "set_aside": "Taxa set aside",
    "leads": "Leads",
    "paths": "Paths",
    "mean_length": "Mean length",
    "sd_length": "Standard deviation of length",
    "variation": "Coefficient of variation",
    "skewness": "Pearson's skewness",
    "min_length": "Least length",
    "max_length": "Greatest length",
    "internal_nodes": "Internal nodes (couplets)",
    "terminal_nodes": "Terminal nodes",
    "or_nodes": "OR nodes (several names)",
    "exclusive_nodes": "Exclusive nodes (one name)",
    "characters": "Characters in the data",
    "characters_used": "Characters used",
    "confirmatory": "Confirmatory characters",
    "terminals_per_taxon": "Terminal nodes a taxon",
    "confirmatory_per_node": "Confirmatory characters a couplet",
    "share_of_characters": "Share of characters used",
}
