"""Taxa that no character tells apart. A set of taxa is an integer with one bit for each.

A character separates two taxa if no specimen could fit both: their states are disjoint, their
ranges (extremes included) do not meet, or it applies to one and not to the other.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import accumulate
from operator import or_
from typing import Any, NamedTuple

from ..matrix import RULED_OUT, Resolved, bits
from ..matrix.intervals import Interval
from ..matrix.intervals import intervals as intervals_of
from ..model import Character
from . import codes
from .report import Column, Report
from .wording import listing

_SWEEP = 8


class Group(NamedTuple):
    """Taxa that have the same values for a character."""

    taxa: list[int]
    mask: int
    may_not_apply: bool
    states: list[int]
    intervals: tuple[Interval, ...]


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
    told, moments = 0, _Moments(report)
    for mask, members in sorted(groups.items(), key=lambda group: -group[0].bit_count()):
        told |= members
        others, several = mask & ~told, members.bit_count() > 1
        if several or others:
            rest = ["each other"] * several + [named(others)] * bool(others)
            message = f"No character separates {named(members)} from {' or from '.join(rest)}."
            if (index := moments.differing(members | others)) is not None:
                message += (
                    f" Their means and SDs differ in {report.character(index)}, "
                    "so `identify` can still say which is likelier."
                )
            report.add(codes.INSEPARABLE, message, next(bits(members)))


class _Moments:
    """Which taxa have a mean and SD, or a stated distribution, for each numeric character."""

    def __init__(self, report: Report) -> None:
        self._report = report

    @cached_property
    def _columns(self) -> list[tuple[int, int, dict[object, int]]]:
        columns = []
        for index, character in enumerate(self._report.matrix.characters):
            alike: dict[object, int] = defaultdict(int)
            for cell, taxa in self._report.column(index) if character.numeric else ():
                if moments := _moments(cell):
                    alike[moments] |= sum(1 << taxon for taxon in taxa)
            if len(alike) > 1:
                columns.append((index, sum(alike.values()), alike))
        return columns

    def differing(self, taxa: int) -> int | None:
        """A character for which all these taxa have them, and not all the same."""
        first = next(bits(taxa))
        for index, having, alike in self._columns:
            if not taxa & ~having:
                own = _moments(self._report.matrix.cell(first, index))
                if taxa & ~alike.get(own, taxa):
                    return index
        return None


def _moments(cell: Resolved) -> tuple[object, ...]:
    stated = (m for m in cell.measurements if m.distribution or (m.sd and m.mean is not None))
    return tuple((m.mean, m.sd, repr(m.distribution)) for m in stated)


def inseparable(report: Report) -> list[int]:
    """For each taxon, itself and those that nothing separates from it; 0 if it has no data."""
    matrix = report.matrix
    usable = [i for i, c in enumerate(matrix.characters) if c.categorical or c.numeric]
    scored: set[int] = set()
    for index in usable:
        if len(scored) < len(matrix.taxa):
            scored.update(*(taxa for c, taxa in report.column(index) if c.status == "known"))
    everyone = sum(1 << taxon for taxon in scored)
    alike = [everyone if taxon in scored else 0 for taxon in range(len(matrix.taxa))]
    _part_variants(report, alike)
    dependent = 0
    for gate in matrix.gates:
        dependent |= gate.dependents
    # Taxa drop out once they stand alone, which the fullest columns bring about soonest.
    active = scored
    usable.sort(key=lambda index: -sum(len(taxa) for _, taxa in report.column(index)))
    for step, index in enumerate(usable, 1):
        column = report.column(index)
        if dependent >> index & 1:
            column = _with_dependencies(report, index, active)
        for taxa, fitting in _fitting(_groups(matrix.characters[index], column, active), everyone):
            for taxon in taxa:
                alike[taxon] &= fitting
        active = {t for t in active if alike[t] != 1 << t} if step % _SWEEP == 0 else active
        if not active:
            break
    return alike


def _part_variants(report: Report, alike: list[int]) -> None:
    """A variant belongs to its main item's taxon, so the two need no separating."""
    families: dict[str, int] = defaultdict(int)
    for index, taxon in enumerate(report.dataset.taxa):
        families[taxon.main_id or f"#{index}"] |= 1 << index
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


def _groups(character: Character, column: Column, active: set[int]) -> list[Group]:
    """Cells that differ in their notes alone make one group."""
    merged: dict[tuple[Any, str, bool], tuple[Resolved, list[int]]] = {}
    for cell, taxa in column:
        if cell.status != "unknown" and not cell.or_unknown and not active.isdisjoint(taxa):
            values = (
                cell.states | cell.misinterpreted if cell.states else intervals_of(cell, character)
            )
            key = values, cell.status, cell.or_inapplicable
            if key in merged:
                merged[key][1].extend(taxa)
            else:
                merged[key] = cell, taxa.copy()
    groups = []
    for (values, _, _), (cell, taxa) in merged.items():
        mask = 0
        for taxon in taxa:
            mask |= 1 << taxon
        may_not_apply = cell.or_inapplicable or cell.status == "inapplicable"
        if cell.states:
            groups.append(Group(taxa, mask, may_not_apply, list(bits(values)), ()))
        else:
            groups.append(
                Group(taxa, mask, may_not_apply, [], values if cell.status == "known" else ())
            )
    return groups


def _fitting(groups: list[Group], everyone: int) -> Iterator[tuple[list[int], int]]:
    """For each group, the taxa that this character does not separate from it."""
    by_state: dict[int, int] = defaultdict(int)
    layers: dict[int, list[tuple[float, float, int]]] = defaultdict(list)
    known = inapplicable = 0
    for _, mask, may_not_apply, states, intervals in groups:
        known |= mask
        if may_not_apply:
            inapplicable |= mask
        for state in states:
            by_state[state] |= mask
        for layer, (low, high) in enumerate(intervals):
            layers[layer].append((low, high, mask))
    unknown = everyone & ~known
    ranges = [_Ranges(layer) for layer in layers.values()]
    for taxa, _, may_not_apply, states, intervals in groups:
        fitting = unknown | inapplicable if may_not_apply else unknown
        for state in states:
            fitting |= by_state[state]
        for low, high in intervals:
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
