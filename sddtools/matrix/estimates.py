"""Estimates for cells: each character's ranges are fitted together, and their SDs pooled."""

import dataclasses
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from math import exp, log
from operator import attrgetter
from statistics import fmean, median
from typing import Any, NamedTuple
from zlib import crc32

from ..model import (
    Cell,
    Character,
    Dataset,
    Diagnostic,
    Estimate,
    Locator,
    Measurement,
    Modifier,
    replace,
    unlocated,
)
from ..model.base import R, stated_fields
from ..model.compact import changed, unchecked
from ..model.stored import to_json
from ..ranges import codes, shapes
from ..ranges.estimators import NoEstimate, expected_width
from ..ranges.fitting import ASSUMED_N, METHODS, Context, Fit, Settings, fit, shape
from ..ranges.reported import is_of_two_sources
from ..text.frequency import stated_frequency
from .cells import Resolved, unit_shift
from .grid import Matrix
from .specimens import published_part, specimen_values

# Users' files hold digests of these fields, in this order.
_FIGURES = attrgetter(
    *("min", "low", "centre", "high", "max", "mean", "median", "mode", "sd", "n", "statistics"),
    *("unit_prefix", "open_low", "open_high", "approximate", "credibility", "distribution"),
)
_SIGNED_UNITS = ("°c", "°f", "℃", "db", "mv", "‰")
_FEWEST_PEERS = 3
_MOST_POOLING_WITHOUT_N = 0.2
"""A narrow range has been allowed for already, by assuming that its sample was small."""
_new_estimate = unchecked(Estimate)


class Outcome(NamedTuple):
    """For one taxon and numeric character that has a value, both counted from 0."""

    taxon: int
    character: int
    estimate: Estimate | None
    reason: str = ""
    """Why there is no estimate."""


def basis_of(cell: Cell) -> str:
    """A digest of what an estimate rests on."""
    figures = [_FIGURES(value) for value in cell.all_values() if isinstance(value, Measurement)]
    return f"{crc32(to_json(figures).encode()):08x}"


def is_stale(cell: Cell) -> bool:
    """An estimate with no basis was supplied by the user, and stands."""
    return cell.estimate is not None and cell.estimate.basis not in ("", basis_of(cell))


def can_be_negative(character: Character, cells: Iterable[Resolved]) -> bool:
    unit = character.full_unit.lower().replace(" ", "")
    figures = (x for cell in cells for span in cell.spans for x in span if x)
    return unit.startswith(_SIGNED_UNITS) or any(x.is_signed() for x in figures)


def context_of(character: Character, cells: Sequence[Resolved]) -> Context:
    spans = [[float(x) for x in span if x is not None] for cell in cells for span in cell.spans]
    ranges = [(s[0], s[-1]) for s in spans if s and s[0] < s[-1] and s[-1] - s[0] < 1e100]
    positive = [low / high for low, high in ranges if low > 0]
    ratio = median(positive) if len(positive) >= _FEWEST_PEERS else None
    return Context(
        is_count=character.type == "integer",
        can_be_negative=can_be_negative(character, cells),
        cv=ratio and 2 * (1 - ratio) / (1 + ratio) / expected_width(ASSUMED_N),
        low_to_high=ratio,
        width=median(high - low for low, high in ranges) if len(ranges) >= _FEWEST_PEERS else None,
    )


def pool(fits: Sequence[tuple[Fit, int]]) -> None:
    """Move each ln SD towards the mean of them all. A fit comes with its number of taxa."""
    informative = [(f, count) for f, count in fits if f.freedom > 0 and f.sd > 0]
    taxa = sum(count for _, count in informative)
    if taxa < 2:
        return
    counts = [count for _, count in informative]
    logs = [log(max(f.sd, f.least_sd)) for f, _ in informative]
    noises = [1 / (2 * f.freedom) for f, _ in informative]
    centre = fmean(logs, counts)
    scatter = fmean([(x - centre) ** 2 for x in logs], counts) * taxa / (taxa - 1)
    between = (0.25 + (taxa - 1) * max(0.0, scatter - fmean(noises, counts))) / (taxa + 3)
    for (one, _), own, noise in zip(informative, logs, noises, strict=True):
        if not one.is_final:
            share = noise / (noise + between)
            if one.n_assumed and one.method == "min-max":
                share = min(share, _MOST_POOLING_WITHOUT_N)
            one.sd = exp(own + (centre - own) * share)
            one.assumptions.append("pooled")


class ColumnEstimator:
    """Estimates for the cells of one numeric character."""

    def __init__(self, character: Character, modifiers: dict[str, Modifier]) -> None:
        self._character, self._modifiers = character, modifiers

    def estimates(self, cells: Sequence[tuple[Resolved, Settings]]) -> list[Estimate | NoEstimate]:
        """One for each taxon's cell. Equal cells are worked out once."""
        counts = Counter(cells)
        context = context_of(self._character, [cell for cell, _ in cells])
        results: dict[tuple[Resolved, Settings], Estimate | NoEstimate] = {}
        fits: dict[tuple[Resolved, Settings], list[Fit]] = {}
        for key in counts:
            try:
                fits[key] = self._fits(key[0], context, key[1])
            except NoEstimate as reason:
                results[key] = reason
        if len(cells) > 1:
            pool([(one, counts[key]) for key, group in fits.items() for one in group])
        for key, group in fits.items():
            cell, settings = key
            try:
                results[key] = self._estimate(cell, group, context, settings)
            except NoEstimate as reason:
                results[key] = reason
        return [results[key] for key in cells]

    def _fits(self, cell: Resolved, context: Context, settings: Settings) -> list[Fit]:
        if not cell.measurements:
            raise NoEstimate("the value is variable" if cell.variable else "the value is no number")
        return [
            fit(given, span, 10.0 ** unit_shift(given, self._character), context, settings)
            for given, span in zip(cell.measurements, cell.spans, strict=True)
        ]

    def _estimate(
        self, cell: Resolved, fits: list[Fit], context: Context, settings: Settings
    ) -> Estimate:
        parts = [shape(one, context, settings) for one in fits]
        first = next((one for one in fits if one.n), fits[0])
        assumptions = [name for one in fits for name in one.assumptions]
        mean, sd, method, distribution = first.mean, first.sd, first.method, parts[0]
        if len(fits) > 1:
            shares = [stated_frequency(given, self._modifiers) for given in cell.measurements]
            assumptions.append("modifier-shares" if any(shares) else "equal-shares")
            distribution = shapes.mixture(
                [(max(s or 1, 0.001), p) for s, p in zip(shares, parts, strict=True)]
            )
            mean, sd = shapes.moments(distribution)
            method = method if method in METHODS else "alternatives"
        return _new_estimate(
            mean=float(mean),
            sd=float(sd),
            method=method,
            distribution=distribution,
            basis=basis_of(cell.cell) if cell.cell else "",
            n=first.n,
            n_assumed=first.n_assumed,
            coverage=first.coverage,
            assumptions=tuple(dict.fromkeys(assumptions)),
        )


def settings_of(estimate: Estimate, cell: Cell) -> Settings:
    """The choices that made an estimate, so that it can be made again."""
    given = [value for value in cell.all_values() if isinstance(value, Measurement)]
    own_n = any(measurement.n for measurement in given)
    family = shapes.parts_of(estimate.distribution)[0][1].family
    return Settings(
        method=estimate.method if estimate.method in METHODS else "default",
        n=estimate.n if not (estimate.n_assumed or own_n) and (estimate.n or 0) > 1 else None,
        credibility=estimate.coverage if estimate.method == "tyrrell" else None,
        quartiles="quartiles" in estimate.assumptions,
        family=family if "family-chosen" in estimate.assumptions else None,
    )


class MatrixEstimator:
    """With `keep_stored`, a stored estimate stands if it holds, and is made again if not."""

    def __init__(self, matrix: Matrix, settings: Settings, *, keep_stored: bool = False) -> None:
        self.matrix, self._settings, self._keep_stored = matrix, settings, keep_stored
        self._numeric = [i for i, character in enumerate(matrix.characters) if character.numeric]
        sizes: dict[int, list[int]] = defaultdict(list)
        for index in self._numeric:
            for cell, taxa in matrix.column(index):
                if any(m.n for m in cell.measurements):
                    for taxon in taxa:
                        sizes[taxon] += self._published_sizes(taxon, index, cell)
        self._sample_sizes = {taxon: int(median(own)) for taxon, own in sizes.items() if own}

    def _published_sizes(self, taxon: int, index: int, cell: Resolved) -> list[int]:
        """The number of the user's own specimens says nothing of a flora's."""
        if cell.cell and cell.cell.sample:
            return []
        given: Sequence[Measurement] = cell.measurements
        if self.matrix.taxa[taxon].samples:
            given = published_part(cell, specimen_values(self.matrix, taxon, index))
        sizes = (m.n for m in given if m.n and not is_of_two_sources(m))
        return [int(n) for n in sizes if n.is_finite() and 2 <= n < 10**9]

    def outcomes(self) -> list[Outcome]:
        """Every numeric cell that has a value, a character at a time."""
        return [outcome for index in self._numeric for outcome in self.column(index)]

    def column(self, index: int, instead: Mapping[int, Resolved] | None = None) -> list[Outcome]:
        """`instead` has cells to use in place of some taxa's own."""
        known = (group for group in self.matrix.column(index) if group[0].status == "known")
        column = sorted((taxon, cell) for cell, taxa in known for taxon in taxa)
        if instead:
            column = [(taxon, instead.get(taxon, cell)) for taxon, cell in column]
        chosen = [self._choose(taxon, cell) for taxon, cell in column]
        pairs = [(cell, own) for (_, cell), (own, _) in zip(column, chosen, strict=True)]
        results = ColumnEstimator(self.matrix.characters[index], self.matrix.modifiers).estimates(
            pairs
        )
        outcomes = []
        for (taxon, resolved), (_, borrows_n), result in zip(column, chosen, results, strict=True):
            cell = resolved.cell
            if self._keep_stored and cell and cell.estimate and not is_stale(cell):
                outcomes.append(Outcome(taxon, index, cell.estimate))
            elif isinstance(result, NoEstimate):
                outcomes.append(Outcome(taxon, index, None, str(result)))
            elif borrows_n and result.n:
                assumptions = (*result.assumptions, "n-of-taxon")
                borrowed = changed(result, n_assumed=True, assumptions=assumptions)
                outcomes.append(Outcome(taxon, index, borrowed))
            else:
                outcomes.append(Outcome(taxon, index, result))
        return outcomes

    def _choose(self, taxon: int, resolved: Resolved) -> tuple[Settings, bool]:
        """The settings for a cell, and whether its n comes from the taxon's other characters."""
        settings, cell = self._settings, resolved.cell
        if self._keep_stored and cell and cell.estimate:
            settings = settings_of(cell.estimate, cell)
        taxon_n = self._sample_sizes.get(taxon)
        if taxon_n and settings.n is None and not any(m.n for m in resolved.measurements):
            return dataclasses.replace(settings, n=taxon_n), True
        return settings, False


def estimate_matrix(matrix: Matrix, settings: Settings | None = None) -> list[Outcome]:
    """With no settings, stored estimates that hold stand."""
    return MatrixEstimator(matrix, settings or Settings(), keep_stored=settings is None).outcomes()


def with_estimates(dataset: Dataset, outcomes: Iterable[Outcome]) -> Dataset:
    """Store estimates beside the written values that they come from, to six figures."""
    estimated = cache(lambda cell, estimate: changed(cell, estimate=_rounded(estimate)))
    changes: dict[int, dict[str, Cell]] = defaultdict(dict)
    for taxon, index, estimate, _ in outcomes:
        character = dataset.characters[index].id
        cell = dataset.taxa[taxon].cells.get(character)
        if cell and (cell.values or cell.others) and cell.estimate is not estimate:
            changes[taxon][character] = estimated(cell, estimate)
    taxa = (
        replace(taxon, cells=taxon.cells | changes[row]) if row in changes else taxon
        for row, taxon in enumerate(dataset.taxa)
    )
    return replace(dataset, taxa=tuple(taxa))


def _rounded(record: R) -> R:
    changes: dict[str, Any] = {}
    for name, value in stated_fields(record).items():
        if type(value) is float:
            changes[name] = float(f"{value:.6g}")
        elif name == "distribution":
            changes[name] = _rounded(value)
        elif name == "parts":
            changes[name] = tuple(map(_rounded, value))
        elif name == "weights":
            changes[name] = tuple(float(f"{weight:.6g}") for weight in value)
    return changed(record, **changes)


def redo_stale(dataset: Dataset) -> tuple[Dataset, list[Outcome]]:
    """Work out again each estimate whose range has changed, and say which."""
    stale = [
        (number, index)
        for index, character in enumerate(dataset.characters)
        if character.numeric
        for number, taxon in enumerate(dataset.taxa)
        if (cell := taxon.cells.get(character.id)) and cell.estimate and is_stale(cell)
    ]
    if not stale:
        return dataset, []
    made = {outcome[:2]: outcome for outcome in estimate_matrix(Matrix(dataset))}
    outcomes = [made.get(at) or Outcome(*at, None, "there is no value now") for at in stale]
    return with_estimates(dataset, outcomes), outcomes


def report(
    dataset: Dataset, outcomes: Iterable[Outcome], locate: Locator = unlocated
) -> list[Diagnostic]:
    """Each outcome as a diagnostic: why there is no estimate, or that it was made again."""
    diagnostics = []
    for taxon, character, made, reason in outcomes:
        name, about = dataset.taxa[taxon].name, dataset.characters[character].name
        code = codes.REDONE if made else codes.NO_ESTIMATE
        what = "was edited, and estimated again" if made else f"has no estimate: {reason}"
        message = f'{name}, "{about}" {what}.'
        diagnostics.append(code(message, locate(taxon, character), taxon=name, character=about))
    return diagnostics


def refresh(dataset: Dataset, locate: Locator) -> tuple[Dataset, list[Diagnostic]]:
    dataset, outcomes = redo_stale(dataset)
    return dataset, report(dataset, outcomes, locate)
