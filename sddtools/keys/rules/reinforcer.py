"""The consistency reinforcer: fewer and shorter rules that say the same.

Every step keeps this true: a rule concludes exactly the taxa that fit its conditions, and a
specimen that fired a rule still fires one with the same conclusions.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ...matrix import bits
from .conditions import Fitting, implies
from .types import Conditions, Finding

Draft = tuple[Conditions, int]
"""Conditions, and the taxa that they conclude."""


def reinforce(drafts: Iterable[Draft], fitting: Fitting) -> tuple[list[Draft], list[Finding]]:
    findings: list[Finding] = []
    alike: dict[int, dict[Conditions, None]] = defaultdict(dict)
    for conditions, named in drafts:
        taxa = fitting.all_of(conditions)
        if taxa != named:
            # Trees that hold different taxa disagree about the same evidence: the data decide.
            findings.append(Finding("conflicting", conditions, tuple(bits(taxa ^ named))))
        if not taxa:
            continue
        needed = _needed(conditions, taxa, fitting)
        if needed != conditions:
            spare = tuple(said for said in conditions if said not in needed)
            findings.append(Finding("unnecessary", conditions, tuple(bits(taxa)), spare))
        if needed in alike[taxa]:
            findings.append(Finding("redundant", needed, tuple(bits(taxa))))
        alike[taxa][needed] = None
    kept = []
    for taxa, group in alike.items():
        for conditions, wider in _with_wider(list(group)):
            if wider is None:
                kept.append((conditions, taxa))
            else:
                findings.append(Finding("subsumed", conditions, tuple(bits(taxa)), wider))
    return kept, findings


def _needed(conditions: Conditions, taxa: int, fitting: Fitting) -> Conditions:
    """Without those that rule out no further taxon; the least reliable go first."""
    order = sorted(
        conditions,
        key=lambda s: (fitting.questions[s.character].reliability, -fitting.one(s).bit_count()),
    )
    later = [fitting.taxa]
    for said in reversed(order[1:]):
        later.append(later[-1] & fitting.one(said))
    kept, so_far = set(), fitting.taxa
    for said in order:
        if so_far & later.pop() != taxa:
            kept.add(said)
            so_far &= fitting.one(said)
    return tuple(said for said in conditions if said in kept)


def _with_wider(group: list[Conditions]) -> Iterator[tuple[Conditions, Conditions | None]]:
    """Each with another that holds whenever it does, if there is one."""
    asked = [(sum(1 << said.character for said in conditions), conditions) for conditions in group]
    for own, narrow in asked:
        wider = (w for its, w in asked if not its & ~own and w is not narrow and implies(narrow, w))
        yield narrow, next(wider, None)
