"""A character whose specimens disagree with the published ranges alike for every taxon."""

from math import exp, log
from statistics import median

from ..matrix.estimates import MatrixEstimator
from ..matrix.predictions import ColumnPredictor, Comparison
from ..matrix.specimens import two_sources
from ..ranges.fitting import Settings
from . import codes
from .report import Report

_FEWEST_TAXA = 3
_SHARE_AGREEING = 0.9
_LEAST_RATIO = 1.2
_EDGE_SDS = 1.75
"""About where a range ends."""
_UNITS = (10, 100, 1000, 2.54, 25.4)
_NEAR_A_UNIT = 1.3


def check_offsets(report: Report) -> None:
    matrix, estimator = report.matrix, None
    for index, character in enumerate(matrix.characters):
        if character.numeric and len(two_sources(matrix, index)) >= _FEWEST_TAXA:
            estimator = estimator or MatrixEstimator(matrix, Settings(), keep_stored=True)
            pairs = list(ColumnPredictor(estimator, index, estimator.column(index)).comparisons())
            if len(pairs) >= _FEWEST_TAXA and (words := _offset(pairs)):
                report.about_character(codes.OFFSET, index, words)


def _offset(pairs: list[Comparison]) -> str:
    middle = median(one.log_ratio for one in pairs)
    if abs(middle) < log(_LEAST_RATIO):
        return ""
    agreeing = sum(one.log_ratio / middle > 0.25 for one in pairs)
    gaps = (abs(one.own.mean - one.published.mean) / (one.published.sd or 1) for one in pairs)
    if agreeing < _SHARE_AGREEING * len(pairs) or median(gaps) < _EDGE_SDS:
        return ""
    taxa = "all" if agreeing == len(pairs) else f"{agreeing} of the"
    is_unit = any(abs(abs(middle) - log(factor)) < log(_NEAR_A_UNIT) for factor in _UNITS)
    return (
        f"is {'larger' if middle > 0 else 'smaller'} in the specimens than in the published ranges "
        f"for {taxa} {len(pairs)} taxa that have both, about {exp(middle):.3g} times the size: "
        + ("it may be in another unit" if is_unit else "it may have been measured in another way")
    )
