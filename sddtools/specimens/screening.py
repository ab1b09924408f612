"""Values that do not belong with the rest, and samples that are not normal."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]

_FEWEST_FOR_OUTLIERS = 5
_FEWEST_FOR_FIT = 10
_MOST_FOR_FIT = 5000
_FALSE_ALARMS = 0.01
_FAR_ON_BOTH_SCALES = 3.0
_NEAR_ENOUGH = 0.97
"""Shapiro and Wilk's W above which a departure is too slight to matter, however certain."""


class PoorFit(NamedTuple):
    w: float
    p: float
    is_log_normal: bool


def recording_step(values: Values, places: int) -> float:
    """The grid that the values lie on, such as 0.5 mm or 25 g."""
    if places > 15 or np.abs(values).max() * 10.0**places > 1e15:
        return 0.0
    ticks = np.rint(np.unique(values) * 10.0**places).astype(np.int64)
    # Two or three values lie on a coarse grid by accident.
    return float((np.gcd.reduce(np.diff(ticks)) if len(ticks) > 5 else 1) / 10.0**places)


def usual_step(values: Values, places: int) -> float:
    """Coarser than the recording step where most values were read to a whole or half unit."""
    step = recording_step(values, places)
    for coarse in (1.0, 0.5):
        on_grid = values[values % coarse == 0]
        if coarse > step and len(on_grid) > 0.7 * len(values) and np.ptp(on_grid):
            return coarse
    return step


def _untied(values: Values, step: float) -> Values:
    """Ascending, with equal values spread over their step, as they were before rounding."""
    distinct, counts = np.unique(values, return_counts=True)
    rank = np.arange(len(values)) - np.repeat(np.cumsum(counts) - counts, counts)
    share = (rank + 0.5) / np.repeat(counts, counts) - 0.5
    return np.sort(np.repeat(distinct, counts) + step * share)


def _distances(values: Values, untied: Values, step: float) -> Values:
    """From the median, in SDs estimated so that the outliers themselves have no say."""
    lower, median, upper = np.percentile(untied, [25, 50, 75])
    spread = max(1.4826 * np.median(np.abs(untied - median)), (upper - lower) / 1.349, step)
    return np.asarray(np.abs(values - median) / (spread or np.inf))


def outliers(values: Values, step: float) -> NDArray[np.bool_]:
    """Far out on the plain and on the log scale, so that a long tail is not taken for slips."""
    from scipy.special import stdtrit

    n = len(values)
    if n < _FEWEST_FOR_OUTLIERS:
        return np.zeros(n, bool)
    # A robust SD is about as uncertain as an ordinary one from half as many values.
    limit = -float(stdtrit(n / 2, _FALSE_ALARMS / 2 / n))
    untied, median = _untied(values, step), float(np.median(values))
    plain = logged = _distances(values, untied, step)
    if (positive := values > 0).mean() > 0.9:
        logged = plain.copy()
        logs = np.log(values[positive]), np.log(untied[untied > 0])
        logged[positive] = _distances(*logs, step / median)
    # A tenfold slip downwards stands out on the log scale only.
    far = np.maximum(plain, np.where(values < median / 4, logged, 0)) > limit
    return np.asarray(far & (np.minimum(plain, logged) > _FAR_ON_BOTH_SCALES))


def poor_fit(values: Values, step: float) -> PoorFit | None:
    from scipy.stats import shapiro

    if len(values) < _FEWEST_FOR_FIT or len(np.unique(values)) < 3:
        return None
    spread = _untied(values, step)
    stride = -(-len(spread) // _MOST_FOR_FIT)
    spread = spread[stride // 2 :: stride]
    w, p = shapiro((spread - spread.mean()) / spread.std())
    if p >= _FALSE_ALARMS or w >= _NEAR_ENOUGH:
        return None
    log_w, log_p = shapiro(np.log(spread)) if spread[0] > 0 else (0.0, 0.0)
    return PoorFit(float(w), float(p), bool(log_p >= 0.05 or log_w >= (1 + _NEAR_ENOUGH) / 2))
