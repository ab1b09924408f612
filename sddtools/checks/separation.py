"""Taxa that no character tells apart."""

from collections import defaultdict
from functools import cached_property

from ..matrix import Resolved, bits, set_of
from ..matrix.separation import inseparable
from ..ranges.reported import reported_centre, reported_sd
from ..text.lists import listing
from . import codes
from .report import Report


def check_separation(report: Report) -> None:
    matrix, names = report.matrix, report.taxon_names
    usable = [index for index, character in enumerate(matrix.characters) if character.observable]
    # Taxa drop out once they stand alone, which the fullest columns bring about soonest.
    usable.sort(key=lambda index: -sum(len(taxa) for _, taxa in matrix.column(index)))
    usable.sort(key=lambda index: matrix.characters[index].is_long_list)  # costly to ask of all
    scored: set[int] = set()
    for index in usable:
        if len(scored) < len(names):
            scored.update(*(taxa for c, taxa in matrix.column(index) if c.status == "known"))
    if not scored:
        return
    alike = inseparable(matrix, usable, set_of(scored))
    groups: dict[int, int] = defaultdict(int)
    for taxon in range(len(names)):
        mask = alike.get(taxon, 0)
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
            if (telling := moments.differing(members | others)) is not None:
                message += (
                    f" Their means and SDs differ in {report.character(telling)}, "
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
            for cell, taxa in self._report.matrix.column(index) if character.numeric else ():
                if moments := _moments(cell):
                    alike[moments] |= set_of(taxa)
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
    stated = (m for m in cell.measurements if m.distribution or reported_sd(m))
    return tuple((reported_centre(m), reported_sd(m), m.distribution) for m in stated)
