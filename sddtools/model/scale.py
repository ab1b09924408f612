"""DELTA's scale of 0 to 10, on which reliabilities and abundances are given."""

from decimal import Decimal


def on_scale(given: Decimal | None) -> float:
    """The level to compute with: the middle if none is given, the nearer end if it is beyond."""
    return 5.0 if given is None else min(max(float(given), 0), 10)
