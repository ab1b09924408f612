"""The few characters that tell one taxon from all the rest."""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from ..matrix import Matrix, bits
from ..matrix.questions import Question
from ..matrix.separation import separated_by
from ..model import UsageError
from .problem import make_problem

_EFFORT = 300_000
"""Sets that the exact search may weigh. A count, so that the result is the same everywhere."""

Needs = tuple[int, ...]
"""The taxa that need one more character, those that need two more, and so on."""


class Doubt(NamedTuple):
    is_inapplicable: int
    unreliability: float


class Choice(NamedTuple):
    """Positions from 0."""

    characters: tuple[int, ...]
    minimum: bool
    """It is proved that no smaller set does as much."""
    short: dict[int, int]
    """Taxa that differ in fewer characters than were asked for, with how many they do."""
    compared: int


class Separations:
    """Which characters tell which taxa apart, whatever specimen is at hand."""

    def __init__(
        self, matrix: Matrix, taxa: Iterable[int], characters: Iterable[int] | None = None
    ) -> None:
        problem = make_problem(matrix, taxa, characters, for_keys=False)
        self.taxa = problem.taxa
        self.questions: dict[int, Question] = {q.character: q for q in problem.questions}
        self._controllers: dict[int, set[int]] = {}
        for gate in matrix.gates:
            above = {controller for controller, _ in gate.off_states}
            above = above.union(*(self._controllers.get(c, ()) for c in above))
            for dependent in bits(gate.dependents):
                self._controllers.setdefault(dependent, set()).update(above)

    def of(self, taxon: int) -> dict[int, int]:
        """For each character, the taxa that it tells from this one."""
        own = 1 << taxon
        apart = {index: separated_by(q, taxon, self.taxa) for index, q in self.questions.items()}
        result = {}
        for index, others in apart.items():
            # To lack awns, and so to have no awn length, is one difference and not two.
            lacking = self.questions[index].answers[-1]
            implied = reduce(or_, (apart.get(c, 0) for c in self._controllers.get(index, ())), 0)
            if others := others & ~(implied if lacking & own else implied & lacking):
                result[index] = others
        return result


def rivals_of(matrix: Matrix, taxon: int, taxa: Iterable[int] | None = None) -> list[int]:
    """The other taxa, bar excluded ones. A variant is the same taxon as its main item."""
    chosen = (i for i, row in enumerate(matrix.taxa) if not row.excluded) if taxa is None else taxa
    return [i for i in chosen if not matrix.families[taxon] >> i & 1]


def choose(
    matrix: Matrix,
    taxon: int,
    by: int = 1,
    taxa: Iterable[int] | None = None,
    characters: Iterable[int] | None = None,
) -> Choice:
    """Each rival differs in `by` of the characters, or in all that it can."""
    if by < 1:
        raise UsageError(f"Taxa must differ by at least 1 character, not by {by}.")
    rivals = rivals_of(matrix, taxon, taxa)
    separations = Separations(matrix, [taxon, *rivals], characters)
    apart = separations.of(taxon)
    options: dict[int, list[int]] = {rival: [] for rival in rivals}
    for index, others in apart.items():
        for rival in bits(others):
            options[rival].append(index)
    needs = tuple(
        sum(1 << rival for rival in rivals if len(options[rival]) > level)
        for level in range(min(by, len(apart)) or 1)
    )
    # "Not applicable" makes a poor diagnosis, so it loses every tie.
    doubts = {
        index: Doubt(is_inapplicable=q.answers[-1] >> taxon & 1, unreliability=-q.reliability)
        for index, q in separations.questions.items()
    }
    search = _Search(apart, doubts, options, _greedy(needs, apart, doubts))
    minimum = search.improve(needs, allow_ties=False)
    search.improve(needs, allow_ties=True)
    short = {rival: len(found) for rival, found in options.items() if len(found) < by}
    return Choice(tuple(sorted(search.best)), minimum, short, len(rivals))


def _after(needs: Needs, separated: int) -> Needs:
    return tuple(
        need & ~separated | more for need, more in zip(needs, (*needs[1:], 0), strict=True)
    )


def _greedy(needs: Needs, apart: dict[int, int], doubts: dict[int, Doubt]) -> list[int]:
    chosen: list[int] = []
    left, unused = needs, dict(apart)
    while left[0]:
        _, _, best = min((-(m & left[0]).bit_count(), doubts[c], c) for c, m in unused.items())
        chosen.append(best)
        left = _after(left, unused.pop(best))
    for spare in sorted(chosen, key=doubts.__getitem__, reverse=True):
        if not reduce(_after, (apart[c] for c in chosen if c != spare), needs)[0]:
            chosen.remove(spare)
    return chosen


class _Search:
    """Branch and bound, on the rival that the fewest characters separate."""

    def __init__(
        self,
        apart: dict[int, int],
        doubts: dict[int, Doubt],
        options: dict[int, list[int]],
        best: Sequence[int],
    ) -> None:
        self._apart, self._doubts, self.best = apart, doubts, best
        self._hardest = sorted(options, key=lambda rival: len(options[rival]))
        self._effort = 0

    def improve(self, needs: Needs, allow_ties: bool) -> bool:
        """Whether the search was finished."""
        self._effort = _EFFORT
        waiting: list[tuple[Needs, tuple[int, ...], list[int]]] = [(needs, (), list(self._apart))]
        while waiting and self._effort > 0:
            waiting += reversed(self._branches(*waiting.pop(), allow_ties))
        return not waiting

    def _cost(self, chosen: Sequence[int]) -> tuple[float, ...]:
        return len(chosen), *map(sum, zip(*(self._doubts[c] for c in chosen), strict=True))

    def _branches(
        self, needs: Needs, chosen: tuple[int, ...], free: list[int], allow_ties: bool
    ) -> list[tuple[Needs, tuple[int, ...], list[int]]]:
        if not needs[0]:
            self.best = min(self.best, chosen, key=self._cost)
            return []
        self._effort -= len(free) + 1
        room = len(self.best) - len(chosen) - (not allow_ties)
        gains = {c: gain for c in free if (gain := (self._apart[c] & needs[0]).bit_count())}
        order = sorted(gains, key=lambda c: (-gains[c], self._doubts[c]))
        if room < 1 or sum(gains[c] for c in order[:room]) < sum(map(int.bit_count, needs)):
            return []
        rival = next(r for r in self._hardest if needs[0] >> r & 1)
        useful = [c for c in order if self._apart[c] >> rival & 1]
        others = [c for c in order if not self._apart[c] >> rival & 1]
        return [
            (_after(needs, self._apart[c]), (*chosen, c), useful[n:] + others)
            for n, c in enumerate(useful, 1)
        ]
