"""What a new specimen may show, which is more than the sample behind a range did.

docs/estimates.md gives the rules, and `python -m benchmarks.log_loss` tries the constants.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import exp, hypot, sqrt
from statistics import fmean
from typing import NamedTuple, TypeVar

from ..model import Estimate
from ..model.distributions import Gamma, LogNormal, SimpleDistribution, Uniform
from .estimators import NORMAL
from .shapes import moments, parts_of

COVERAGE = 0.95
_REACH = 2.776445
"""Of the central 95% of Student's t with four degrees of freedom."""
_T_SCALE = 0.85
"""Such a t is wider than its scale, so the scale is this share of the SD."""
_SLICES = 7
_RANGE_WEIGHT, _RANGE_FREEDOM = 2, 3
"""Where its n is unknown: how many specimens a range counts for, in the mean and in the SD."""
X = TypeVar("X")


class Bell(NamedTuple):
    weight: float
    location: float
    scale: float


class Measured(NamedTuple):
    """The user's own specimens of a taxon."""

    n: int
    mean: float
    squares: float
    """The sum of squared deviations."""

    @classmethod
    def of(cls, values: Sequence[float]) -> "Measured":
        mean = fmean(values)
        return cls(len(values), mean, sum((x - mean) ** 2 for x in values))


class Prediction(NamedTuple):
    """The curve for a new specimen: a sum of Student's t, each with four degrees of freedom."""

    bells: tuple[Bell, ...]
    mean: float
    sd: float
    """Among the taxon's specimens."""
    doubt: float = 0.0
    """How far the mean may be off, as an SD, because it comes from another source."""
    least: float | None = None
    """No value is lower."""
    narrowing: float = 1.0
    """Multiplies the scale of a lone bell, for a specimen that the source describes rightly."""
    published_share: float = 0.0
    """Where a range was combined with specimens, its weight."""
    assumptions: tuple[str, ...] = ()

    def interval(self) -> tuple[float, float]:
        """It holds 95% of new specimens."""
        low, high = self._quantile(-1), self._quantile(1)
        return low if self.least is None else max(low, self.least), high

    def _quantile(self, side: int) -> float:
        ends = [bell.location + side * _REACH * bell.scale for bell in self.bells]
        low, high = min(ends), max(ends)
        for _ in range(30 if low < high else 0):
            x = (low + high) / 2
            below = sum(w * t4_cumulative((x - at) / scale) for w, at, scale in self.bells)
            low, high = (x, high) if below < (1 + side * COVERAGE) / 2 else (low, x)
        return (low + high) / 2

    def scaled(self, factor: float) -> "Prediction":
        bells = tuple(Bell(w, at * factor, scale * factor) for w, at, scale in self.bells)
        mean, sd, doubt = (x * factor for x in (self.mean, self.sd, self.doubt))
        return self._replace(bells=bells, mean=mean, sd=sd, doubt=doubt)

    def noting(self, sentence: str) -> "Prediction":
        return self._replace(assumptions=(*self.assumptions, sentence))


def t4_cumulative(z: X) -> X:
    """Student's t with four degrees of freedom has this closed form. Takes arrays too."""
    u = z / (z * z + 4) ** 0.5  # type: ignore[operator]
    return 0.5 + u * (3 - u * u) / 4  # type: ignore[no-any-return]


def has_no_sample(estimate: Estimate) -> bool:
    """Whether nothing says how many specimens were measured for it, or whose they were."""
    if estimate.n_assumed:
        return "n-of-taxon" not in estimate.assumptions
    return estimate.n is None and estimate.method in ("single-value", "alternatives")


def _inflation(estimate: Estimate) -> float:
    """A small sample leaves the mean and SD themselves in doubt."""
    if estimate.n is None or estimate.n < 2:
        return 1.0
    return sqrt(1 + (1.3 if estimate.method in ("reported", "flora") else 3) / estimate.n)


def _slices(part: SimpleDistribution) -> list[tuple[float, float]] | None:
    """Equally likely stretches of a shape that is far from a bell: a centre and width for each."""
    shares = [(edge + 0.15) / (_SLICES + 0.3) for edge in range(_SLICES + 1)]
    scores = map(NORMAL.inv_cdf, shares)
    match part:
        case Uniform(low=low, high=high):
            edges = [low + (high - low) * edge / _SLICES for edge in range(_SLICES + 1)]
        case LogNormal(mu=mu, sigma=sigma) if sigma > 0.25:
            edges = [exp(mu + sigma * z) for z in scores]
        case Gamma(shape=shape, scale=scale) if shape < 4:  # by Wilson and Hilferty's cube
            cubes = (max(1 - 1 / (9 * shape) + z / (3 * sqrt(shape)), 0) ** 3 for z in scores)
            edges = [shape * scale * cube for cube in cubes]
        case _:
            return None
    least = (edges[-1] - edges[0]) / 1000
    return [((a + b) / 2, max(b - a, least)) for a, b in pairwise(edges)]


def _is_chosen(estimate: Estimate) -> bool:
    return estimate.method == "stated" or "family-chosen" in estimate.assumptions


def _bells(estimate: Estimate, inflation: float, scale_of_sd: float) -> tuple[Bell, ...]:
    bells = []
    for weight, part in parts_of(estimate.distribution):
        # A gamma that only keeps a range above zero says too little of the shape to be followed.
        slices = _slices(part) if _is_chosen(estimate) or isinstance(part, LogNormal) else None
        if slices:
            bells += [Bell(weight / _SLICES, at, 0.6 * width * inflation) for at, width in slices]
        else:
            mean, sd = moments(part)
            bells.append(Bell(weight, mean, sd * inflation * scale_of_sd))
    return tuple(bells)


def as_it_stands(estimate: Estimate) -> Prediction:
    """With no allowance of any kind, as in Tyrrell's model, where the bells are normal."""
    is_plain = not _is_chosen(estimate) and estimate.method != "alternatives"
    bells = (Bell(1.0, estimate.mean, estimate.sd),) if is_plain else _bells(estimate, 1, 1)
    return Prediction(bells, estimate.mean, estimate.sd)


def predict(estimate: Estimate, allowance: float, can_be_negative: bool) -> Prediction:
    """`allowance` is a share of the value; or of the SD, if the scale has no true zero."""
    bells = _bells(estimate, _inflation(estimate), _T_SCALE)
    doubt = allowance * (estimate.sd if can_be_negative else estimate.mean)
    widened = tuple(
        Bell(weight, at, hypot(scale, allowance * (scale if can_be_negative else at)))
        for weight, at, scale in bells
    )
    least, narrowing = None if can_be_negative else 0.0, bells[0].scale / (widened[0].scale or 1)
    return Prediction(widened, estimate.mean, estimate.sd, doubt, least, narrowing)


def with_specimens(published: Prediction, n: int | None, own: Measured) -> Prediction:
    """A range from `n` specimens and the user's own, each by its weight."""
    count, freedom = (n, n - 1) if n and n > 1 else (_RANGE_WEIGHT, _RANGE_FREEDOM)
    if len(published.bells) > 1:
        return _with_one_more_bell(published, freedom, own)
    share, gap = own.n / (own.n + count), own.mean - published.mean
    mean = published.mean + share * gap
    squares = freedom * published.sd**2 + own.squares + count * share * gap**2
    sd = sqrt(squares / (freedom + own.n))
    sampling, allowance = sd / sqrt(own.n + count), (1 - share) * published.doubt
    narrow = hypot(_T_SCALE * sd, sampling)
    return published._replace(
        bells=(Bell(1.0, mean, hypot(narrow, allowance)),),
        mean=mean,
        sd=sd,
        doubt=hypot(sampling, allowance),
        narrowing=narrow / hypot(narrow, allowance),
        published_share=1 - share,
    )


def _with_one_more_bell(published: Prediction, freedom: int, own: Measured) -> Prediction:
    """Specimens of one alternative, as in "2-4 or 8-10", must not drag the others towards them."""
    nearest = min(published.bells, key=lambda bell: abs(own.mean - bell.location) / bell.scale)
    scale = sqrt((freedom * nearest.scale**2 + own.squares) / (freedom + own.n - 1))
    share, gap = own.n / (own.n + freedom), own.mean - published.mean
    bells = [Bell(weight * (1 - share), at, old) for weight, at, old in published.bells]
    variance = (1 - share) * (published.sd**2 + share * gap**2) + share * scale**2
    return published._replace(
        bells=(*bells, Bell(share, own.mean, scale)),
        mean=published.mean + share * gap,
        sd=sqrt(variance),
        doubt=published.doubt * (1 - share),
        published_share=1 - share,
    )
