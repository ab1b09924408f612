"""Taxa that no character tells apart. A set of taxa is an integer with one bit for each.

A character separates two taxa if no specimen could fit both: their states are disjoint, their
ranges (extremes included) do not meet, or it applies to one and not to the other.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from math import inf, isnan
from operator import or_

from msgspec.structs import replace

from ..matrix import RULED_OUT, Resolved, bits
from . import codes
from .report import Column, Report
from .wording import listing

Group = tuple[Resolved, list[int], int]
"""A cell, and the taxa that have it as a list and as a set."""


def check_separation(report: Report) -> None:
    alike, names = inseparable(report), report.taxon_names
    if not any(alike):
        return  # nothing is scored at all
    groups: dict[int, int] = defaultdict(int)
    for taxon, mask in enumerate(alike):
        if not mask and not report.dataset.taxa[taxon].excluded:
            message = f"{names[taxon]} has no state or measurement that could identify it."
            report.add(codes.UNCODED_TAXON, message, taxon)
        elif mask & (mask - 1):
            groups[mask] |= 1 << taxon

    def named(taxa: int) -> str:
        return listing((names[taxon] for taxon in bits(taxa)), taxa.bit_count())

    # The vaguest taxa come first, and a pair is told once, so one vague taxon makes one line.
    told = 0
    for mask, members in sorted(groups.items(), key=lambda group: -group[0].bit_count()):
        told |= members
        others, several = mask & ~told, members.bit_count() > 1
        if several or others:
            rest = ["each other"] * several + [named(others)] * bool(others)
            message = f"No character separates {named(members)} from {' or from '.join(rest)}."
            report.add(codes.INSEPARABLE, message, next(bits(members)))


def inseparable(report: Report) -> list[int]:
    """For each taxon, itself and those that nothing separates from it; 0 if it has no data."""
    matrix = report.matrix
    usable = [i for i, c in enumerate(matrix.characters) if c.categorical or c.numeric]
    scored: set[int] = set()
    for index in usable:
        if len(scored) < len(matrix.taxa):
            scored.update(*(taxa for c, taxa in report.columns[index] if c.status == "known"))
    everyone = sum(1 << taxon for taxon in scored)
    alike = [everyone if taxon in scored else 0 for taxon in range(len(matrix.taxa))]
    _part_variants(report, alike)
    dependent = 0
    for gate in matrix.gates:
        dependent |= gate.dependents
    # Taxa drop out once they stand alone, which the fullest columns bring about soonest.
    active = scored
    usable.sort(key=lambda index: -sum(len(taxa) for _, taxa in report.columns[index]))
    for index in usable:
        column = report.columns[index]
        if dependent >> index & 1:
            column = _with_dependencies(report, index, active)
        for taxa, fitting in _fitting(_groups(column, active), everyone):
            for taxon in taxa:
                alike[taxon] = left = alike[taxon] & fitting
                if left == 1 << taxon:
                    active.discard(taxon)
        if not active:
            break
    return alike


def _part_variants(report: Report, alike: list[int]) -> None:
    """A variant belongs to its main item's taxon, so the two need no separating."""
    families: dict[str, int] = defaultdict(int)
    for index, taxon in enumerate(report.dataset.taxa):
        families[taxon.variant_of or taxon.id or f"#{index}"] |= 1 << index
    for family in families.values():
        if family & (family - 1):
            for index in bits(family):
                alike[index] &= ~family | 1 << index


def _with_dependencies(report: Report, index: int, active: set[int]) -> Column:
    matrix = report.matrix
    groups: dict[tuple[int, int], tuple[Resolved, list[int]]] = {}
    for taxon in active:
        cell = matrix.cell(taxon, index)
        # A value that a rule forbids, or allows for some specimens only, may not apply.
        doubt = (matrix.ruled_out[taxon] | matrix.partly_ruled_out[taxon]) >> index & 1
        if (id(cell), doubt) not in groups:
            lenient = doubt and cell is not RULED_OUT
            groups[id(cell), doubt] = replace(cell, or_inapplicable=True) if lenient else cell, []
        groups[id(cell), doubt][1].append(taxon)
    return list(groups.values())


def _groups(column: Column, active: set[int]) -> list[Group]:
    groups = []
    for cell, taxa in column:
        if cell.status != "unknown" and not cell.or_unknown:
            taxa = [taxon for taxon in taxa if taxon in active]
            mask = 0
            for taxon in taxa:
                mask |= 1 << taxon
            if mask:
                groups.append((cell, taxa, mask))
    return groups


def _intervals(cell: Resolved) -> list[tuple[float, float]]:
    """A range with a missing or open end has no limit on that side."""
    found: list[tuple[float, float]] = []
    for index, (measurement, span) in enumerate(zip(cell.measurements, cell.spans, strict=True)):
        figures = [float(x) for x in span if x is not None]
        if not figures or any(map(isnan, figures)):
            return [(-inf, inf)]
        no_low = span.extreme_low is span.low is span.centre is None
        no_high = span.extreme_high is span.high is span.centre is None
        low = -inf if measurement.open_low or no_low else min(figures)
        high = inf if measurement.open_high or no_high else max(figures)
        if index and measurement.link == "to":
            before = found.pop()
            low, high = min(low, before[0]), max(high, before[1])
        found.append((low, high))
    return found or [(-inf, inf)]


def _fitting(groups: list[Group], everyone: int) -> Iterator[tuple[list[int], int]]:
    """For each group, the taxa that this character does not separate from it."""
    by_state: dict[int, int] = defaultdict(int)
    layers: dict[int, list[tuple[float, float, int]]] = defaultdict(list)
    intervals: dict[int, list[tuple[float, float]]] = {}
    unknown, inapplicable = everyone, 0
    for cell, _, mask in groups:
        unknown &= ~mask
        if cell.status == "inapplicable" or cell.or_inapplicable:
            inapplicable |= mask
        if cell.states:
            for state in bits(cell.states | cell.misinterpreted):
                by_state[state] |= mask
        elif cell.status == "known":
            intervals[id(cell)] = _intervals(cell)
            for layer, (low, high) in enumerate(intervals[id(cell)]):
                layers[layer].append((low, high, mask))
    ranges = [_Ranges(layer) for layer in layers.values()]
    for cell, taxa, mask in groups:
        fitting = unknown | mask
        if cell.status == "inapplicable" or cell.or_inapplicable:
            fitting |= inapplicable
        if cell.states:
            for state in bits(cell.states | cell.misinterpreted):
                fitting |= by_state[state]
        for low, high in intervals.get(id(cell), ()):
            for one in ranges:
                fitting |= one.meeting(low, high)
        yield taxa, fitting


class _Ranges:
    """At most one range for each taxon."""

    def __init__(self, ranges: list[tuple[float, float, int]]) -> None:
        ranges.sort(key=lambda one: one[0])
        self._lows = [low for low, _, _ in ranges]
        self._begun = [0, *accumulate((mask for _, _, mask in ranges), or_)]
        ranges.sort(key=lambda one: one[1])
        self._highs = [high for _, high, _ in ranges]
        self._ended = [0, *accumulate((mask for _, _, mask in ranges), or_)]

    def meeting(self, low: float, high: float) -> int:
        begun = self._begun[bisect_right(self._lows, high)]
        return begun & ~self._ended[bisect_left(self._highs, low)]
