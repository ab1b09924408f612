"""Ranking taxa by what was seen of a specimen."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import astuple
from functools import cache, cached_property, partial
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from ..io.loading import Data, read
from ..matrix import Matrix, bits
from ..matrix.estimates import MatrixEstimator
from ..model import Cell, Dataset, Estimate, Finder, StateValue, Status, UsageError, on_scale
from ..ranges.fitting import Settings as EstimateSettings
from ..tables.sources import Table, is_frame, pandas
from ..text.cells import CellWords
from .advice import LEAST_GAIN, Adviser
from .batch import read_specimens
from .columns import Flags, Floats, column_of
from .curves import Curves
from .joint import Joint, sampled_characters
from .observations import Observation, Observer, Specimen
from .results import (
    EQUIVOCAL_DB,
    Advice,
    Candidate,
    Identification,
    Reason,
    Verdict,
    evidence,
    normalise,
    too_many_conflicts,
)
from .settings import Settings, advice_weight
from .states import StateTable
from .wording import assumption_lines, described

if TYPE_CHECKING:
    from pandas import DataFrame

Prior = str | Mapping[str, float] | None
_CELLS_AT_ONCE = 1 << 16
"""Specimens times taxa: small enough to stay in the processor's cache."""
_BINS = 12
_RESULTS = (
    "specimen",
    "best",
    "probability",
    "evidence_db",
    "equivocal",
    "fits_nothing",
    "doubtful",
)


class Identifier:
    """Ranks the taxa by what was seen of a specimen, with a probability for each.

    A specimen is a dict or pandas Series of values by character, or a list of texts such as
    "leaf_width=7.5".

    Parameters:
        dataset: A data set, or its path.
        model: "calibrated", or "tyrrell" for the method of Tyrrell (2019).
        prior: "uniform", "abundance", or a dict of weights by taxon.
        n: The sample size behind ranges that state none.
        credibility: The share of specimens that a range covers, to use Tyrrell's rule.
        tempering: From 0, for independent measurements, to 1. The default is 0.2.
        misreading: The chance that a state is misread. The default is 0.1.
        error_floor: The chance that a measurement is a blunder. The default is 0.01.
        smoothing: Added to each state's probability in Tyrrell's model.
        pooling: With stored specimens, how many the pooled covariance counts for (16).
        joint_degrees: With stored specimens, the degrees of freedom of their model (6).

    >>> identifier = sddtools.Identifier("samples/bamboos.yaml")
    >>> identifier.identify({"leaf_width": 3, "branches": 135}).best.taxon
    'Rhipidocladum martinezii'
    """

    def __init__(
        self,
        dataset: Data,
        model: str = "calibrated",
        *,
        prior: Prior = None,
        n: int | None = None,
        credibility: float | None = None,
        tempering: float | None = None,
        misreading: float | None = None,
        error_floor: float | None = None,
        smoothing: float | None = None,
        pooling: float | None = None,
        joint_degrees: float | None = None,
    ) -> None:
        given = {"tempering": tempering, "misreading": misreading, "error_floor": error_floor}
        given |= {"smoothing": smoothing, "pooling": pooling, "joint_degrees": joint_degrees}
        settings = {name: value for name, value in given.items() if value is not None}
        dataset = read(dataset)
        if len(dataset.taxa) < 2:
            raise UsageError("Identification needs a data set with at least two described taxa.")
        self.dataset, self.settings = dataset, Settings(model, **settings)
        self.matrix = Matrix(dataset)
        self.names = [taxon.name for taxon in dataset.taxa]
        self.observer = Observer(dataset)
        self.log_prior = _log_prior(
            dataset, prior or ("abundance" if self.settings.calibrated else "uniform")
        )
        method = "default" if self.settings.calibrated else "tyrrell"
        self._estimator = MatrixEstimator(
            self.matrix,
            EstimateSettings(method, n, credibility),
            keep_stored=n is None and credibility is None,
        )
        self.column = cache(partial(column_of, self.matrix))
        self.state_table, self.curves = cache(self._state_table), cache(self._curves)

    def __repr__(self) -> str:
        return f"<Identifier of {len(self.names):,} taxa, by the {self.settings.model} model>"

    def _state_table(self, index: int) -> StateTable:
        character = self.dataset.characters[index]
        return StateTable(character, self.column(index), self.matrix.modifiers, self.settings)

    def _curves(self, index: int) -> Curves:
        outcomes = self._estimator.column(index)
        estimates = {taxon: made for taxon, _, made, _ in outcomes if made}
        return Curves(self.dataset.characters[index], estimates, self.column(index), self.settings)

    @cached_property
    def joint(self) -> Joint | None:
        sampled = sampled_characters(self.matrix) if self.settings.calibrated else []
        curves = {index: self.curves(index) for index in sampled if self.curves(index).estimates}
        return Joint(self.matrix, curves, self.settings) if len(curves) > 1 else None

    @cached_property
    def adviser(self) -> Adviser:
        """Made when advice is first asked for, as it takes every character."""
        return Adviser(self.answer_tables())

    def answer_tables(self) -> Iterator[tuple[int, Floats, Flags]]:
        """For each character worth suggesting, what the Adviser needs."""
        for index, character in enumerate(self.dataset.characters):
            if character.excluded or not on_scale(character.reliability):
                continue
            if character.numeric and (curves := self.curves(index)).estimates:
                yield index, curves.binned(_BINS), ~curves.inapplicable
            elif character.categorical and len(character.states) > 1:
                table = self.state_table(index)
                yield index, table.chances[table.which], table.which != 1

    def estimates(self, character: str | int) -> dict[str, Estimate]:
        """The means, SDs and assumptions in use for a numeric character, by taxon."""
        made = self.curves(self.observer.find(character)).estimates
        return {self.names[taxon]: estimate for taxon, estimate in made.items()}

    def assumptions(self, characters: Iterable[int]) -> list[str]:
        """What was assumed in turning the ranges of these characters into distributions."""
        own = self.dataset.characters
        made = (
            (own[i].name, self.curves(i).estimates.values()) for i in characters if own[i].numeric
        )
        return list(assumption_lines(made))

    # Sums of log likelihoods

    def _measured(self, values: Mapping[int, Floats], errors: Mapping[int, Floats]) -> Floats:
        """By specimen and taxon. NaN is a measurement that was not taken."""
        count = len(next(iter(values.values())))
        total, sources = np.zeros((count, len(self.names))), np.zeros(count)
        together = np.zeros(count, dtype=bool)
        joined = [c for c in self.joint.characters if c in values] if self.joint else []
        if len(joined) > 1:
            together = self._add_joint(total, joined, values, errors)
            sources += together
        for index, column in values.items():
            taken = ~np.isnan(column) & ~(together & (index in joined))
            sources += taken
            if taken.all():
                total += self.curves(index).log_likelihoods(column, errors[index])
            elif taken.any():
                total[taken] += self.curves(index).log_likelihoods(
                    column[taken], errors[index][taken]
                )
        if self.settings.calibrated:
            total /= 1 + self.settings.tempering * (sources[:, None] - 1).clip(min=0)
        return total

    def _add_joint(
        self,
        total: Floats,
        joined: list[int],
        values: Mapping[int, Floats],
        errors: Mapping[int, Floats],
    ) -> Flags:
        """Returns which specimens had several of the correlated characters."""
        assert self.joint
        table = np.column_stack([values[index] for index in joined])
        widths = np.column_stack([self.curves(i).errors(values[i], errors[i]) for i in joined])
        widths[np.isnan(table)] = -1
        together = (widths >= 0).sum(axis=1) > 1
        patterns, which = np.unique(widths, axis=0, return_inverse=True)
        for number, pattern in enumerate(patterns):
            rows, taken = which.ravel() == number, np.flatnonzero(pattern >= 0)
            if len(taken) > 1:
                columns = [self.joint.characters.index(joined[i]) for i in taken]
                total[rows] += self.joint.log_likelihoods(
                    columns, table[rows][:, taken], pattern[taken]
                )
        return np.asarray(together)

    def _log_posteriors(self, specimens: Sequence[Sequence[Observation]]) -> Floats:
        total = np.tile(self.log_prior, (len(specimens), 1))
        values: dict[int, Floats] = defaultdict(lambda: np.full(len(specimens), np.nan))
        errors: dict[int, Floats] = defaultdict(lambda: np.zeros(len(specimens)))
        alike: dict[Observation, list[int]] = defaultdict(list)
        for row, observations in enumerate(specimens):
            for seen in observations:
                if seen.value is None:
                    alike[seen].append(row)
                else:
                    values[seen.character][row], errors[seen.character][row] = (
                        seen.value,
                        seen.error,
                    )
        for seen, rows in alike.items():
            total[rows] += np.log(self.state_table(seen.character).likelihoods(seen))
        return normalise(total + self._measured(values, errors) if values else total)

    def log_probabilities(self, measurements: Mapping[Any, ArrayLike]) -> Floats:
        """By specimen and taxon, from an array for each numeric character; NaN is not measured."""
        indexes = [self.observer.find(name) for name in measurements]
        if not indexes or not all(self.dataset.characters[index].numeric for index in indexes):
            raise UsageError("Arrays are for one or more numeric characters.")
        table = np.array(np.broadcast_arrays(*map(np.ravel, measurements.values())), dtype=float)
        result = np.empty((table.shape[1], len(self.names)))
        for start in range(0, len(result), self._batch_size):
            part = table[:, start : start + self._batch_size]
            errors = dict.fromkeys(indexes, np.zeros(part.shape[1]))
            measured = self._measured(dict(zip(indexes, part, strict=True)), errors)
            result[start : start + self._batch_size] = normalise(measured + self.log_prior)
        return result

    @property
    def _batch_size(self) -> int:
        return max(8, _CELLS_AT_ONCE // len(self.names))

    # Results

    def _verdict(self, seen: Observation, taxon: int) -> Verdict:
        if seen.value is None:
            return self.state_table(seen.character).verdict(seen, taxon)
        return self.curves(seen.character).verdict(seen.value, seen.error, taxon)

    def _fits_any(self, seen: list[Observation]) -> bool:
        """Whether some taxon, however low it ranks, has an answer for it and none against."""
        taxa: Sequence[int] = range(len(self.names))
        for one in seen:
            taxa = [taxon for taxon in taxa if self._verdict(one, taxon) != "conflicts"]
        return any(self._verdict(one, taxon) == "fits" for taxon in taxa for one in seen)

    def identify(self, specimen: Specimen, top: int | None = None) -> Identification:
        """Rank all the taxa, or the best `top`, for one specimen."""
        return next(self.identify_each([("1", specimen)], top))[0]

    def identify_table(self, table: Table) -> "DataFrame":
        """Identify each row of a DataFrame or file. The result has a row for each specimen.

        A column that names no character is passed over with a warning.
        """
        read = read_specimens(table, self.observer)
        for diagnostic in read.diagnostics:
            warnings.warn(diagnostic.message, stacklevel=2)
        rows = [
            (r.specimen, *astuple(r.best)[:3], r.equivocal, r.fits_nothing, "; ".join(r.doubtful))
            for r, _ in self.identify_each(read.specimens, top=1)
        ]
        frame: DataFrame = pandas().DataFrame(rows, columns=_RESULTS)
        if is_frame(table):  # an empty row has no result
            frame.index = table.index[read.rows]
        return frame

    def identify_each(
        self, specimens: Iterable[tuple[str, Specimen]], top: int | None = None
    ) -> Iterator[tuple[Identification, Floats]]:
        """For each labelled specimen, its result and the log probability of every taxon."""
        waiting = iter(specimens)
        while batch := [
            (k, self.observer.specimen(s)) for k, s in islice(waiting, self._batch_size)
        ]:
            logs = self._log_posteriors([observations for _, observations in batch])
            for (label, seen), row, decibels in zip(batch, logs, evidence(logs), strict=True):
                yield self._result(label, seen, row, decibels, top), row

    def _result(
        self, label: str, seen: list[Observation], logs: Floats, decibels: Floats, top: int | None
    ) -> Identification:
        order = np.argsort(-logs, kind="stable")[:top]
        figures = zip(
            order.tolist(), np.exp(logs[order]).tolist(), decibels[order].tolist(), strict=True
        )
        candidates = tuple(Candidate(self.names[t], p, db, t + 1) for t, p, db in figures)
        best = candidates[0].number - 1
        verdicts = [self._verdict(one, best) for one in seen]
        against = [one for one, said in zip(seen, verdicts, strict=True) if said == "conflicts"]
        is_misfit = len(against) >= too_many_conflicts(len(seen) - verdicts.count("no data"))
        return Identification(
            label,
            candidates,
            equivocal=candidates[0].evidence_db < EQUIVOCAL_DB,
            fits_nothing=is_misfit and not self._fits_any(seen),
            doubtful=tuple(self.dataset.characters[one.character].name for one in against),
        )

    def explain(self, specimen: Specimen, taxon: str | int) -> list[Reason]:
        """What each observation says of a taxon, the most favourable first."""
        seen, index = self.observer.specimen(specimen), Finder(self.dataset.taxa, "taxon")(taxon)
        without_each = [[other for other in seen if other is not one] for one in seen]
        whole, *partial = evidence(self._log_posteriors([seen, *without_each]))[:, index].tolist()
        words, reasons = CellWords(self.dataset), []
        for one, without in zip(seen, partial, strict=True):
            character, cell = (
                self.dataset.characters[one.character],
                self.matrix.cell(index, one.character),
            )
            reasons.append(
                Reason(
                    character.name,
                    one.words(character),
                    described(words, cell, character),
                    self._verdict(one, index),
                    whole - without,
                )
            )
        return sorted(reasons, key=lambda reason: -reason.evidence_db)

    def ruled_out(self, specimen: Specimen) -> set[int]:
        """The positions of the characters that the observations make inapplicable."""
        cells = {}
        for seen in self.observer.specimen(specimen):
            character = self.dataset.characters[seen.character]
            states = [StateValue(state=character.states[state].id) for state in bits(seen.states)]
            cells[seen.character] = Cell(
                values=(*states, *[Status(code="inapplicable")] * seen.inapplicable)
            )
        row = {index: self.matrix.resolve(index, cell) for index, cell in cells.items()}
        return set(bits(self.matrix.dependencies.ruled_out(row)))

    def advise(self, specimen: Specimen = (), top: int | None = 5) -> list[Advice]:
        """The characters to look at next, by expected information weighed by reliability."""
        seen, characters = self.observer.specimen(specimen), self.dataset.characters
        gains = self.adviser.gains(np.exp(self._log_posteriors([seen])[0]))
        done = self.ruled_out(seen) | {one.character for one in seen}
        ranked = sorted(
            (-gain * advice_weight(characters[index]), index, gain)
            for index, gain in zip(self.adviser.characters, gains.tolist(), strict=True)
            if index not in done and gain > LEAST_GAIN
        )
        return [Advice(characters[index].name, index + 1, gain) for _, index, gain in ranked[:top]]


def _log_prior(dataset: Dataset, prior: str | Mapping[str, float]) -> Floats:
    if prior == "uniform":
        weights = np.ones(len(dataset.taxa))
    elif prior == "abundance":
        levels = [on_scale(taxon.abundance) for taxon in dataset.taxa]
        weights = 2 ** (np.array(levels, dtype=float) - 5)
    elif isinstance(prior, str):
        raise UsageError(f'There is no prior "{prior}". Use uniform, abundance, or weights.')
    else:
        find, weights = Finder(dataset.taxa, "taxon"), np.full(len(dataset.taxa), np.nan)
        for name, weight in prior.items():
            if not 0 <= weight < np.inf:
                raise UsageError(f'The prior for "{name}" is not a weight of 0 or more.')
            weights[find(name)] = weight
        unlisted, given = np.isnan(weights), np.nansum(weights)
        if unlisted.any() and given >= 1:
            raise UsageError("Give a prior for every taxon, or probabilities that leave some over.")
        weights[unlisted] = (1 - given) / max(unlisted.sum(), 1)
        if not weights.any():
            raise UsageError("Some taxon must have a prior above 0.")
    # A prior of 0 is kept finite, so that evidence is.
    return normalise(np.log(weights / weights.max() + 1e-300))
