"""Estimating one range, or a whole data set."""

from dataclasses import dataclass
from typing import overload

from .matrix import Matrix
from .matrix.estimates import estimate_matrix, with_estimates
from .model import Cell, Character, DataError, Dataset, Estimate, Taxon
from .ranges import codes
from .ranges.assumptions import in_words
from .ranges.fitting import Settings
from .ranges.notation import Parsed, RangeError, read_range


@dataclass(frozen=True, slots=True)
class RangeEstimate:
    parsed: Parsed
    estimate: Estimate
    second_dimension: "RangeEstimate | None" = None
    """The width, of "length × width"."""

    @property
    def mean(self) -> float:
        return self.estimate.mean

    @property
    def sd(self) -> float:
        return self.estimate.sd

    @property
    def assumptions(self) -> list[str]:
        return [*self.parsed.assumptions, *in_words(self.estimate)]


@overload
def estimate(
    data: str,
    *,
    method: str = ...,
    n: int | None = ...,
    credibility: float | None = ...,
    quartiles: bool = ...,
    family: str | None = ...,
    decimal: str | None = ...,
) -> RangeEstimate: ...
@overload
def estimate(
    data: Dataset,
    *,
    method: str = ...,
    n: int | None = ...,
    credibility: float | None = ...,
    quartiles: bool = ...,
    family: str | None = ...,
) -> Dataset: ...
def estimate(
    data: str | Dataset,
    *,
    method: str = "default",
    n: int | None = None,
    credibility: float | None = None,
    quartiles: bool = False,
    family: str | None = None,
    decimal: str | None = None,
) -> RangeEstimate | Dataset:
    """A range's mean, SD and distribution; or a data set with them beside each of its ranges."""
    settings = Settings(method, n, credibility, quartiles, family)
    if isinstance(data, Dataset):
        return with_estimates(data, estimate_matrix(Matrix(data), settings))
    try:
        dimensions = read_range(data, decimal=decimal)
    except RangeError as error:
        raise DataError([codes.BAD_RANGE(str(error))]) from None
    result = None
    for parsed in reversed(dimensions):
        result = RangeEstimate(parsed, _estimate_alone(data, parsed, settings), result)
    assert result
    return result


def _estimate_alone(text: str, parsed: Parsed, settings: Settings) -> Estimate:
    """As the only cell of a data set, so that the same rules hold."""
    values = parsed.alternatives or (parsed.measurement,)
    figures = [x for value in values for x in value.span() if x is not None]
    is_count = not parsed.unit and all("." not in str(x) for x in figures)
    character = Character(id="x", type="integer" if is_count else "real", unit=parsed.unit)
    alone = Dataset(characters=(character,), taxa=(Taxon(cells={"x": Cell(values=values)}),))
    (outcome,) = estimate_matrix(Matrix(alone), settings)
    if outcome.estimate is None:
        raise DataError([codes.BAD_RANGE(f'"{text}" gives no estimate: {outcome.reason}.')])
    return outcome.estimate
