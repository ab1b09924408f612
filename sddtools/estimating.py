"""Estimating one range, or a whole data set."""

import os
from dataclasses import dataclass, field
from typing import Any

from .io.loading import Data, read
from .matrix import Matrix
from .matrix.estimates import MatrixEstimator, estimate_matrix, with_estimates
from .matrix.predictions import predictions_of
from .model import Cell, Character, DataError, Dataset, Estimate, Taxon
from .ranges import codes
from .ranges.assumptions import in_words
from .ranges.fitting import Settings
from .ranges.notation import read_range
from .ranges.prediction import Prediction
from .ranges.readings import Parsed
from .ranges.units import RangeError


@dataclass(frozen=True, slots=True)
class RangeEstimate:
    """What a range was read as, its sample's `mean` and `sd`, and the `assumptions` behind them.

    `new_specimen` is the interval in which 95% of other specimens are expected to lie.
    """

    parsed: Parsed
    estimate: Estimate
    second_dimension: "RangeEstimate | None" = None
    """The width, of "length × width"."""
    prediction: Prediction = field(kw_only=True, repr=False)

    @property
    def mean(self) -> float:
        return self.estimate.mean

    @property
    def sd(self) -> float:
        return self.estimate.sd

    @property
    def new_specimen(self) -> tuple[float, float]:
        return self.prediction.interval()

    @property
    def assumptions(self) -> list[str]:
        return [*self.parsed.assumptions, *in_words(self.estimate), *self.prediction.assumptions]


def estimate(
    data: Data,
    *,
    method: str = "default",
    n: int | None = None,
    credibility: float | None = None,
    quartiles: bool = False,
    family: str | None = None,
    decimal: str | None = None,
) -> Any:
    """Estimate the mean, SD and distribution behind a published range.

    A range gives a RangeEstimate. A data set gives a copy with an estimate beside each range.

    Parameters:
        data: A range as printed, or a data set, or its path.
        method: "default", "tyrrell", "hozo", "wan", "luo", "shi", "shi-lognormal" or "d2".
        n: The sample size, where the data state none. It is otherwise taken to be 8 to 15.
        credibility: The share of specimens that the range covers, to use Tyrrell's rule.
        quartiles: The usual limits are quartiles, and not the 10th and 90th percentiles.
        family: The shape of the distribution, such as "normal" or "log-normal".
        decimal: "." or ",", for a range such as 1,250 that could be read in two ways.

    >>> sddtools.estimate("(20-)24-36(-42)", n=40).mean
    30.25
    """
    settings = Settings(method, n, credibility, quartiles, family)
    if not isinstance(data, str) or os.access(data, os.F_OK):
        dataset = read(data)
        return with_estimates(dataset, estimate_matrix(Matrix(dataset), settings))
    try:
        dimensions = read_range(data, decimal=decimal)
    except RangeError as error:
        raise DataError([codes.BAD_RANGE(str(error))]) from None
    result = None
    for parsed in reversed(dimensions):
        made, prediction = _estimate_alone(data, parsed, settings)
        result = RangeEstimate(parsed, made, result, prediction=prediction)
    assert result
    return result


def _estimate_alone(text: str, parsed: Parsed, settings: Settings) -> tuple[Estimate, Prediction]:
    """As the only cell of a data set, so that the same rules hold."""
    values = parsed.alternatives or (parsed.measurement,)
    figures = [x for value in values for x in value.span() if x is not None]
    is_count = not parsed.unit and all("." not in str(x) for x in figures)
    character = Character(id="x", type="integer" if is_count else "real", unit=parsed.unit)
    alone = Dataset(characters=(character,), taxa=(Taxon(cells={"x": Cell(values=values)}),))
    estimator = MatrixEstimator(Matrix(alone), settings)
    (outcome,) = estimator.outcomes()
    if outcome.estimate is None:
        raise DataError([codes.BAD_RANGE(f'"{text}" gives no estimate: {outcome.reason}.')])
    return outcome.estimate, predictions_of(estimator, [outcome])[0, 0]
