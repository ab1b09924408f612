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
from ..matrix.predictions import ColumnPredictor
from ..model import Cell, Estimate, Finder, StateValue, Status, UsageError, on_scale
from ..ranges.fitting import Settings as EstimateSettings
from ..ranges.prediction import as_it_stands
from ..tables.sources import Table, is_frame, pandas
from ..text.cells import CellWords
from .advice import LEAST_GAIN, Adviser
from .batch import read_specimens
from .columns import Flags, Floats, column_of
from .curves import Curves
from .joint import Joint
from .measurements import Measurements
from .observations import LARGEST, Observation, Observer, Specimen
from .priors import Prior, log_prior
from .results import (
    EQUIVOCAL_DB,
    Advice,
    Candidate,
    Identification,
    Reason,
    Separator,
    evidence,
    normalise,
)
from .settings import Settings, advice_weight
from .states import StateTable
from .ties import separator_of, tied_taxa
from .verdicts import Judge
from .wording import assumption_lines, described

if TYPE_CHECKING:
    from pandas import DataFrame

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
    "typicality",
    "tied",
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
        allowance: How far the source of a range with no known sample may be off, as a share of
            the value. The default is 0.15, and 0 trusts the ranges.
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
        allowance: float | None = None,
    ) -> None:
        given = {"tempering": tempering, "misreading": misreading, "error_floor": error_floor}
        given |= {"smoothing": smoothing, "pooling": pooling, "joint_degrees": joint_degrees}
        given["allowance"] = allowance
        settings = {name: value for name, value in given.items() if value is not None}
        dataset = read(dataset)
        if len(dataset.taxa) < 2:
            raise UsageError("Identification needs a data set with at least two described taxa.")
        self.dataset, self.settings = dataset, Settings(model, **settings)
        self.matrix = Matrix(dataset)
        self.names = [taxon.name for taxon in dataset.taxa]
        self.observer = Observer(self.matrix)
        self.log_prior = log_prior(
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
        self.measurements = Measurements(self.matrix, self.curves, self.settings)
        by_degree = self.measurements if self.settings.calibrated else None
        self._judge = Judge(self.state_table, self.curves, by_degree)

    def __repr__(self) -> str:
        return f"<Identifier of {len(self.names):,} taxa, by the {self.settings.model} model>"

    def _state_table(self, index: int) -> StateTable:
        character = self.dataset.characters[index]
        return StateTable(character, self.column(index), self.matrix.modifiers, self.settings)

    def _curves(self, index: int) -> Curves:
        outcomes = self._estimator.column(index)
        estimates = {taxon: made for taxon, _, made, _ in outcomes if made}
        if self.settings.calibrated:
            predictor = ColumnPredictor(self._estimator, index, outcomes)
            predictions = predictor.predictions(self.settings.allowance)
        else:
            predictions = {taxon: as_it_stands(made) for taxon, made in estimates.items()}
        character = self.dataset.characters[index]
        return Curves(character, estimates, predictions, self.column(index), self.settings)

    @property
    def joint(self) -> Joint | None:
        return self.measurements.joint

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

    def intervals(self, character: str | int) -> dict[str, tuple[float, float]]:
        """Where 95% of new specimens lie in a numeric character, by taxon."""
        if not self.settings.calibrated:
            raise UsageError("Intervals for new specimens belong to the calibrated model.")
        made = self.curves(self.observer.find(character)).predictions
        return {self.names[taxon]: prediction.interval() for taxon, prediction in made.items()}

    def assumptions(self, characters: Iterable[int]) -> list[str]:
        """What was assumed in turning the ranges of these characters into distributions."""
        own = self.dataset.characters
        curves = ((own[i].name, self.curves(i)) for i in characters if own[i].numeric)
        made = ((name, c.estimates.values(), c.predictions.values()) for name, c in curves)
        return list(assumption_lines(made))

    # Sums of log likelihoods

    def _observed(self, specimen: Specimen) -> list[Observation]:
        """What was seen, and the ratios that follow from it."""
        seen = self.observer.specimen(specimen)
        values = {one.character: one.value for one in seen}
        for index, above, below, factor in self.measurements.ratios:
            top, bottom = values.get(above), values.get(below)
            if index not in values and top is not None and bottom and abs(top / bottom) < LARGEST:
                seen.append(Observation(index, value=factor * top / bottom))
        return seen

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
        if values:
            total += self.measurements.log_likelihoods(values, errors)
        return normalise(total)

    def log_probabilities(self, measurements: Mapping[Any, ArrayLike]) -> Floats:
        """By specimen and taxon, from an array for each numeric character; NaN is not measured."""
        indexes = [self.observer.find(name) for name in measurements]
        if not indexes or not all(self.dataset.characters[index].numeric for index in indexes):
            raise UsageError("Arrays are for one or more numeric characters.")
        table = np.array(np.broadcast_arrays(*map(np.ravel, measurements.values())), dtype=float)
        for index, above, below, factor in self.measurements.ratios:
            if index not in indexes and above in indexes and below in indexes:
                top, bottom = table[indexes.index(above)], table[indexes.index(below)]
                table = np.vstack([table, factor * top / np.where(bottom, bottom, np.nan)])
                indexes.append(index)
        result = np.empty((table.shape[1], len(self.names)))
        for start in range(0, len(result), self._batch_size):
            part = table[:, start : start + self._batch_size]
            errors = dict.fromkeys(indexes, np.zeros(part.shape[1]))
            values = dict(zip(indexes, part, strict=True))
            measured = self.measurements.log_likelihoods(values, errors)
            result[start : start + self._batch_size] = normalise(measured + self.log_prior)
        return result

    @property
    def _batch_size(self) -> int:
        return max(8, _CELLS_AT_ONCE // len(self.names))

    # Results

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
            (
                r.specimen,
                *astuple(r.best)[:3],
                r.equivocal,
                r.fits_nothing,
                "; ".join(r.doubtful),
                r.typicality,
                "; ".join(r.tied),
            )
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
        while batch := [(k, self._observed(s)) for k, s in islice(waiting, self._batch_size)]:
            logs = self._log_posteriors([observations for _, observations in batch])
            for (label, seen), row, decibels in zip(batch, logs, evidence(logs), strict=True):
                yield self._result(label, seen, row, decibels, top), row

    def _result(
        self, label: str, seen: list[Observation], logs: Floats, decibels: Floats, top: int | None
    ) -> Identification:
        ranked = np.argsort(-logs, kind="stable")
        order = ranked[:top]
        figures = zip(
            order.tolist(), np.exp(logs[order]).tolist(), decibels[order].tolist(), strict=True
        )
        candidates = tuple(Candidate(self.names[t], p, db, t + 1) for t, p, db in figures)
        judged = self._judge.judge(seen, int(ranked[0]), len(self.names))
        characters = self.dataset.characters
        return Identification(
            label,
            candidates,
            equivocal=candidates[0].evidence_db < EQUIVOCAL_DB,
            fits_nothing=judged.fits_nothing,
            doubtful=tuple(characters[index].name for index in judged.doubtful),
            typicality=judged.typicality,
            tied=tuple(self.names[taxon] for taxon in tied_taxa(logs)) if seen else (),
            outside=tuple(characters[index].name for index in judged.outside),
        )

    def explain(self, specimen: Specimen, taxon: str | int) -> list[Reason]:
        """What each observation says of a taxon, the most favourable first."""
        seen, index = self._observed(specimen), Finder(self.dataset.taxa, "taxon")(taxon)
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
                    self._judge.verdict(one, index),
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
        seen, characters = self._observed(specimen), self.dataset.characters
        ranked = self._by_worth(seen, np.exp(self._log_posteriors([seen])[0]), LEAST_GAIN)
        return [Advice(characters[index].name, index + 1, gain) for _, index, gain in ranked[:top]]

    def _by_worth(
        self, seen: list[Observation], probabilities: Floats, least_gain: float
    ) -> list[tuple[float, int, float]]:
        """Each character that is left, best first: its worth (negated), position and gain."""
        gains, characters = self.adviser.gains(probabilities), self.dataset.characters
        done = self.ruled_out(seen) | {one.character for one in seen}
        return sorted(
            (-gain * advice_weight(characters[index]), index, gain)
            for index, gain in zip(self.adviser.characters, gains.tolist(), strict=True)
            if index not in done and gain > least_gain
        )

    def separator(self, specimen: Specimen) -> Separator | None:
        """The best character left that parts some of the tied taxa outright, if there is one."""
        seen = self._observed(specimen)
        if not (tied := tied_taxa(self._log_posteriors([seen])[0])):
            return None
        shares = np.zeros(len(self.names))
        shares[tied] = 1 / len(tied)
        best_first = ((index, -cost) for cost, index, _ in self._by_worth(seen, shares, -1))
        return separator_of(self.matrix, self.column, tied, best_first)
