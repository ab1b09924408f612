"""The small tree of cuts that names most of some imagined specimens rightly."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..matrix import bits
from .clouds import Floats

Indexes = NDArray[np.intp]
Flags = NDArray[np.bool_]
_BINS = 48
_ROUNDS = 3
_DEEPEST = 14
_TRIED = 4
"""Among few taxa, so many cuts are each finished, and the best result is kept."""
_FEW_TAXA = 5


class Cut(NamedTuple):
    column: int
    most: float = 0.0
    """The first side has the numbers up to this..."""
    states: int = 0
    """...or else these states."""


@dataclass(eq=False)
class Part:
    rows: Indexes
    counts: Indexes
    """By taxon."""
    cut: Cut | None = None
    sides: tuple["Part", ...] = ()

    def cost(self, price: float) -> float:
        """The specimens that it misnames, and `price` more for each cut."""
        if self.sides:
            return price + sum(side.cost(price) for side in self.sides)
        return float(self.counts.sum() - self.counts.max())

    def cuts(self) -> int:
        return bool(self.sides) + sum(side.cuts() for side in self.sides)

    def prune(self, price: float) -> None:
        for side in self.sides:
            side.prune(price)
        if self.cost(price) >= self.counts.sum() - self.counts.max():
            self.cut, self.sides = None, ()

    def ends(self) -> list["Part"]:
        return [end for side in self.sides for end in side.ends()] or [self]


class Partitioner:
    """`values` is by specimen and column. `worth` scales each column's gain; it is at most 1."""

    def __init__(
        self, values: Floats, taxa: Indexes, has_states: list[bool], worth: Floats, price: float
    ) -> None:
        self._values, self._taxa, self._worth, self._price = values, taxa, worth, price
        self._has_states, self._count = np.array(has_states), int(taxa.max()) + 1
        self._x_log_x = np.arange(len(taxa) + 1) * np.log(np.arange(len(taxa) + 1).clip(min=1))

    def tree(self, most_cuts: int) -> Part:
        root = self._grown(np.arange(len(self._taxa)), 0, self._count <= _FEW_TAXA)
        for round in range(_ROUNDS):
            if round:
                self._regrow(root, 0)
            price = self._price
            root.prune(price)
            while root.cuts() > most_cuts:
                root.prune(price := price * 1.05)
            if not root.cost(0) or root.cuts() < 2:
                break
            self._refine(root, root.rows)
        root.prune(self._price)
        return root

    def _first(self, cut: Cut, rows: Indexes) -> Flags:
        column = self._values[rows, cut.column]
        return np.isin(column, list(bits(cut.states))) if cut.states else column <= cut.most

    def _grown(self, rows: Indexes, depth: int, is_careful: bool) -> Part:
        counts = np.bincount(self._taxa[rows], minlength=self._count)
        best = Part(rows, counts)
        if depth >= _DEEPEST or best.cost(0) <= self._price * max(self._count / _FEW_TAXA, 1):
            return best
        trials = []
        for cut in self._cuts(rows, counts, _TRIED if is_careful else 1):
            first = self._first(cut, rows)
            if first.any() and not first.all():
                sides = tuple(self._grown(rows[side], depth + 1, False) for side in (first, ~first))
                trials.append(Part(rows, counts, cut, sides))
        for trial in trials if is_careful else ():
            trial.prune(self._price)
        return min(trials, key=lambda trial: trial.cost(self._price), default=best)

    def _regrow(self, part: Part, depth: int) -> None:
        for side in part.sides:
            self._regrow(side, depth + 1)
        if not part.sides:
            grown = self._grown(part.rows, max(depth, _DEEPEST - 2), False)
            part.cut, part.sides = grown.cut, grown.sides

    def _is_named(self, part: Part, rows: Indexes) -> Flags:
        if not part.cut:
            return np.asarray(self._taxa[rows] == part.counts.argmax())
        first, named = self._first(part.cut, rows), np.empty(len(rows), bool)
        for side, own in zip(part.sides, (first, ~first), strict=True):
            named[own] = self._is_named(side, rows[own])
        return named

    def _refine(self, part: Part, rows: Indexes) -> None:
        """From the top, each cut is chosen again now that it is known what lies below it.

        Only the specimens that one side would name and the other would not have a say.
        """
        part.rows, part.counts = rows, np.bincount(self._taxa[rows], minlength=self._count)
        if not part.cut:
            return
        first, second = (self._is_named(side, rows) for side in part.sides)
        caring, wants_second = rows[first != second], second[first != second]
        columns = np.flatnonzero(~np.isnan(self._values[rows]).any(axis=0) & ~self._has_states)
        wrong = (self._first(part.cut, caring) == wants_second).sum()
        if wrong and len(columns):
            table, limits = self._counted(caring, columns, wants_second.astype(np.intp), 2)
            errors = table[..., 1] + (~wants_second).sum() - table[..., 0]
            errors = np.stack([errors, len(caring) - errors]) / self._worth[columns, None]
            turned, column, at = np.unravel_index(errors.argmin(), errors.shape)
            if errors.min() < wrong / self._worth[part.cut.column] - self._price / 4:
                part.cut = Cut(int(columns[column]), float(limits[column, at]))
                part.sides = part.sides[::-1] if turned else part.sides
        first = self._first(part.cut, rows)
        for side, own in zip(part.sides, (first, ~first), strict=True):
            self._refine(side, rows[own])
        if first.all() or not first.any():
            only = part.sides[not first.any()]
            part.cut, part.sides = only.cut, only.sides

    def _counted(
        self, rows: Indexes, columns: Indexes, classes: Indexes, count: int
    ) -> tuple[Indexes, Floats]:
        """By column, limit and class, the specimens that are up to the limit; and the limits."""
        numbers = self._values[rows][:, columns]
        some = np.sort(numbers[:: max(len(rows) // 300, 1)], axis=0)
        low, high = some[len(some) // 100], some[-1 - len(some) // 100]
        step = np.where(high > low, high - low, 1) / (_BINS - 2)
        bins = np.ceil((numbers - low) / step).clip(0, _BINS).astype(np.intp)
        cells = (bins + np.arange(len(columns)) * (_BINS + 1)) * count + classes[:, None]
        table = np.bincount(cells.ravel(), minlength=len(columns) * (_BINS + 1) * count)
        below = table.reshape(len(columns), -1, count)[:, :_BINS].cumsum(axis=1)
        return below, low[:, None] + step[:, None] * np.arange(_BINS)

    def _cuts(self, rows: Indexes, counts: Indexes, wanted: int) -> list[Cut]:
        """The best of each column, by the fall in entropy; then the best columns."""
        values = self._values[rows]
        taxa = (np.cumsum(counts > 0) - 1)[self._taxa[rows]]
        counts = counts[counts > 0]
        usable = ~np.isnan(values).any(axis=0)
        found: list[tuple[float, Cut]] = []
        if len(columns := np.flatnonzero(usable & ~self._has_states)):
            below, limits = self._counted(rows, columns, taxa, len(counts))
            gains = self._gains(below, counts)
            tops = gains >= gains.max(axis=1, keepdims=True) - 1e-9
            # Of cuts that are equally clean, the middle of the widest gap is the safest.
            scores = gains.max(axis=1) * self._worth[columns] * (1 + tops.mean(axis=1) / 100)
            for n in np.argsort(-scores, kind="stable")[:wanted]:
                best = limits[n, tops[n]]
                found.append((scores[n], Cut(int(columns[n]), float(best[len(best) // 2]))))
        for column in np.flatnonzero(usable & self._has_states):
            states = values[:, column].astype(np.intp)
            table = np.zeros((states.max() + 1, len(counts)), np.intp)
            np.add.at(table, (states, taxa), 1)
            seen = np.flatnonzero(table.any(axis=1))
            shares = table[seen] / table[seen].sum(axis=1, keepdims=True)
            orders = seen[np.argsort(-shares.T, axis=1, kind="stable")]
            gains = self._gains(table[orders].cumsum(axis=1), counts)
            taxon, last = np.unravel_index(gains.argmax(), gains.shape)
            chosen = sum(1 << int(state) for state in orders[taxon, : last + 1])
            found.append((gains.max() * self._worth[column], Cut(int(column), states=chosen)))
        return [cut for score, cut in sorted(found, key=lambda x: -x[0])[:wanted] if score > 1e-6]

    def _gains(self, first: Indexes, counts: Indexes) -> Floats:
        def entropy(own: Indexes) -> Floats:
            return np.asarray(self._x_log_x[own.sum(axis=-1)] - self._x_log_x[own].sum(axis=-1))

        return entropy(counts) - entropy(first) - entropy(counts - first)
