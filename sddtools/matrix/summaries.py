"""The figures that summarise one taxon's values."""

from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal
from math import fsum, sqrt

from ..model import Cell, Measurement, StateValue, Statistic
from ..ranges.notation import format_range

USUAL_PERCENTILES = (10, 90)
_MOST_DIGITS = 10


def decimal_places(values: Iterable[Decimal]) -> int:
    """Those needed to write every value; a spreadsheet may add or drop trailing zeros."""
    shortest = (Decimal(f"{value:.{_MOST_DIGITS}g}").normalize() for value in set(values))
    return max((max(0, -int(value.as_tuple().exponent)) for value in shortest), default=0)


def _to_places(value: Decimal | float, places: int) -> Decimal:
    rounded = Decimal(f"{value:.{places}f}")
    return rounded if rounded else abs(rounded)


def percentile(ascending: Sequence[Decimal], percent: int) -> Decimal:
    """Interpolated as R, NumPy and spreadsheets do by default."""
    below, share = divmod((len(ascending) - 1) * percent, 100)
    value = ascending[below]
    return value + (ascending[below + 1] - value) * share / 100 if share else value


def describe(values: Sequence[Decimal], places: int, is_count: bool) -> Measurement:
    ascending, n = sorted(values), len(values)
    floats = list(map(float, ascending))
    mean = fsum(floats) / n
    sd = sqrt(fsum((x - mean) ** 2 for x in floats) / (n - 1)) if n > 1 else None
    fine = max(places + 2, 3)

    def at(percent: int) -> Decimal:
        exact = percentile(ascending, percent)
        return _to_places(exact, max(places, min(decimal_places([exact]), places + 1)))

    lower, upper = map(at, USUAL_PERCENTILES)
    return Measurement(
        n=Decimal(n),
        mean=_to_places(mean, fine),
        sd=None if sd is None else _to_places(sd, fine),
        median=at(50),
        min=at(0),
        low=_to_places(lower, 0) if is_count else lower,
        high=_to_places(upper, 0) if is_count else upper,
        max=at(100),
        statistics=(
            Statistic(type="PercLower", value=lower, parameter=Decimal(USUAL_PERCENTILES[0])),
            Statistic(type="PercUpper", value=upper, parameter=Decimal(USUAL_PERCENTILES[1])),
        ),
    )


def flora_range(summary: Measurement) -> str:
    """As precise as the specimens were measured, with extremes only where they add something."""
    assert summary.min is not None and summary.max is not None
    assert summary.low is not None and summary.high is not None
    places = -int(summary.min.as_tuple().exponent)
    low, high = _to_places(summary.low, places), _to_places(summary.high, places)
    return format_range(
        Measurement(
            min=summary.min if summary.min < low else None,
            low=low if low < high else None,
            centre=low if low == high else None,
            high=high if low < high else None,
            max=summary.max if summary.max > high else None,
        )
    )


def frequencies(specimens: Sequence[Cell]) -> tuple[StateValue, ...]:
    """Commonest first. A specimen with two states counts half for each."""
    shares: dict[str, float] = {}
    for cell, count in Counter(specimens).items():
        states = [value.state for value in cell.values if isinstance(value, StateValue)]
        for state in states:
            shares[state] = shares.get(state, 0) + count / len(states) / len(specimens)
    return tuple(
        StateValue(state=state, frequency=Decimal(f"{share:.4g}"))
        for state, share in sorted(shares.items(), key=lambda pair: (-pair[1], pair[0]))
    )
