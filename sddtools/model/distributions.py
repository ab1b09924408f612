"""Parameters of probability distributions for measurements."""

from typing import ClassVar, Literal

from .compact import Compact, compact


class _Family(Compact):
    __slots__ = ()
    TAG: ClassVar[str] = "family"


@compact
class Normal(_Family):
    family: Literal["normal"] = "normal"
    mean: float
    sd: float


@compact
class StudentT(_Family):
    family: Literal["t"] = "t"
    location: float
    scale: float
    df: float


@compact
class TruncatedNormal(_Family):
    """`location` and `scale` are those of the normal before it is cut."""

    family: Literal["truncated-normal"] = "truncated-normal"
    location: float
    scale: float
    low: float | None = None
    high: float | None = None


@compact
class LogNormal(_Family):
    """`mu` and `sigma` are the mean and SD of the natural logarithm."""

    family: Literal["log-normal"] = "log-normal"
    mu: float
    sigma: float


@compact
class Gamma(_Family):
    family: Literal["gamma"] = "gamma"
    shape: float
    scale: float


@compact
class Uniform(_Family):
    family: Literal["uniform"] = "uniform"
    low: float
    high: float


SimpleDistribution = Normal | StudentT | TruncatedNormal | LogNormal | Gamma | Uniform


@compact
class Mixture(_Family):
    family: Literal["mixture"] = "mixture"
    parts: tuple[SimpleDistribution, ...]
    weights: tuple[float, ...]


Distribution = SimpleDistribution | Mixture


@compact
class Estimate(Compact):
    """Moments worked out from a range. Never a measurement, and never written as one."""

    mean: float
    sd: float
    method: str
    distribution: Distribution
    basis: str = ""
    """A digest of the values it was made from; it no longer holds once they change."""
    n: int | None = None
    n_assumed: bool = False
    coverage: float | None = None
    assumptions: tuple[str, ...] = ()

    def __hash__(self) -> int:
        return hash((self.mean, self.sd))
