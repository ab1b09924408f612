"""Parameters of probability distributions for measurements."""

from .base import Record


class _Family(Record, frozen=True, tag_field="family"):
    pass


class Normal(_Family, frozen=True, tag="normal"):
    mean: float
    sd: float


class StudentT(_Family, frozen=True, tag="t"):
    location: float
    scale: float
    df: float


class TruncatedNormal(_Family, frozen=True, tag="truncated-normal"):
    """`location` and `scale` are those of the normal before it is cut."""

    location: float
    scale: float
    low: float | None = None
    high: float | None = None


class LogNormal(_Family, frozen=True, tag="log-normal"):
    """`mu` and `sigma` are the mean and SD of the natural logarithm."""

    mu: float
    sigma: float


class Gamma(_Family, frozen=True, tag="gamma"):
    shape: float
    scale: float


class Uniform(_Family, frozen=True, tag="uniform"):
    low: float
    high: float


SimpleDistribution = Normal | StudentT | TruncatedNormal | LogNormal | Gamma | Uniform


class Mixture(_Family, frozen=True, tag="mixture"):
    parts: tuple[SimpleDistribution, ...]
    weights: tuple[float, ...]


Distribution = SimpleDistribution | Mixture


class Estimate(Record, frozen=True):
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
