"""The small tree of cuts that names most of some imagined specimens rightly."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .clouds import Floats

Indexes = NDArray[np.intp]
_BINS = 48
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
        root, price = (
            self._grown(np.arange(len(self._taxa)), 0, self._count <= _FEW_TAXA),
            self._price,
        )
        root.prune(price)
        while root.cuts() > most_cuts:
            root.prune(price := price * 1.05)
        return root

    def _grown(self, rows: Indexes, depth: int, is_careful: bool) -> Part:
        counts = np.bincount(self._taxa[rows], minlength=self._count)
        best = Part(rows, counts)
        if depth == _DEEPEST or best.cost(0) <= self._price:
            return best
        trials = []
        for cut in self._cuts(rows, counts, _TRIED if is_careful else 1):
            column = self._values[rows, cut.column]
            if cut.states:
                first = np.isin(
                    column, [n for n in range(cut.states.bit_length()) if cut.states >> n & 1]
                )
            else:
                first = column <= cut.most
            if first.any() and not first.all():
                sides = tuple(self._grown(rows[side], depth + 1, False) for side in (first, ~first))
                trials.append(Part(rows, counts, cut, sides))
        for trial in trials if is_careful else ():
            trial.prune(self._price)
        return min(trials, key=lambda trial: trial.cost(self._price), default=best)

    def _cuts(self, rows: Indexes, counts: Indexes, wanted: int) -> list[Cut]:
        """The best of each column, by the fall in entropy; then the best columns."""
        values = self._values[rows]
        taxa = (np.cumsum(counts > 0) - 1)[self._taxa[rows]]
        counts = counts[counts > 0]
        usable = ~np.isnan(values).any(axis=0)
        found: list[tuple[float, Cut]] = []
        if len(columns := np.flatnonzero(usable & ~self._has_states)):
            numbers = values[:, columns]
            some = np.sort(numbers[:: max(len(rows) // 300, 1)], axis=0)
            low, high = some[len(some) // 100], some[-1 - len(some) // 100]
            step = np.where(high > low, high - low, 1) / (_BINS - 2)
            bins = np.ceil((numbers - low) / step).clip(0, _BINS - 1).astype(np.intp)
            cells = (bins + np.arange(len(columns)) * _BINS) * len(counts) + taxa[:, None]
            table = np.bincount(cells.ravel(), minlength=len(columns) * _BINS * len(counts))
            gains = self._gains(table.reshape(len(columns), _BINS, -1).cumsum(axis=1), counts)
            tops = gains >= gains.max(axis=1, keepdims=True) - 1e-9
            middles = (tops.argmax(axis=1) + _BINS - 1 - tops[:, ::-1].argmax(axis=1)) // 2
            at = np.where(tops[np.arange(len(columns)), middles], middles, tops.argmax(axis=1))
            # Of cuts that are equally clean, that in the widest gap is the safest.
            scores = gains.max(axis=1) * self._worth[columns] * (1 + tops.mean(axis=1) / 100)
            for n in np.argsort(-scores, kind="stable")[:wanted]:
                found.append((scores[n], Cut(int(columns[n]), float(low[n] + at[n] * step[n]))))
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
