"""Measurements that look like a slip of the unit or the decimal point.

A figure is reported if it is far from the median, both in ratio and for the spread of the
character, and if a wide gap parts it from all but a few other taxa. Quartiles and gaps are
used because the slip itself would inflate a mean and an SD.
"""

from math import inf

from ..matrix import Resolved
from ..text.cells import unit_words
from ..text.figures import figure
from . import codes
from .report import Report

_FEWEST_TAXA = 5
_TIMES_MEDIAN = 7.0  # a tenfold slip in a taxon somewhat below the median
_GAP = 3.0
_QUARTILE_RANGES = 3
_SHARE_ALONE = 0.02


def check_outliers(report: Report) -> None:
    for index, character in enumerate(report.dataset.characters):
        if not character.numeric:
            continue
        highs: list[float] = []
        lows: list[float] = []
        measured: list[tuple[float, float, Resolved, list[int]]] = []
        for cell, taxa in report.matrix.column(index):
            usual = [y for span in cell.spans for x in span[1:4] if x and 0 < (y := float(x)) < inf]
            if usual and cell.source == "written":
                high, inverse = max(usual), 1 / min(usual)
                measured.append((high, inverse, cell, taxa))
                highs += [high] * len(taxa)
                lows += [inverse] * len(taxa)
        if len(highs) < _FEWEST_TAXA:
            continue
        highs.sort()
        lows.sort()
        too_high, too_low = _first_far_above(highs), _first_far_above(lows)
        for high, inverse, cell, taxa in measured:
            if high >= too_high:
                side, median = "above", highs[len(highs) // 2]
            elif inverse >= too_low:
                side, median = "below", 1 / lows[len(lows) // 2]
            else:
                continue
            words = f"has {report.words.cell(cell.cell, character)}, far {side} the other taxa"
            words += f" (median {figure(median)}{unit_words(character)})"
            for taxon in taxa:
                report.about_cell(codes.OUTLIER, taxon, index, words)


def _first_far_above(ascending: list[float]) -> float:
    count = len(ascending)
    lower, median, upper = (ascending[i] for i in (count // 4, count // 2, -1 - count // 4))
    spread = min(upper / lower, 1e30) ** _QUARTILE_RANGES
    fence = max(median * _TIMES_MEDIAN, upper * spread)
    most = max(1 if count < 12 else 2, int(count * _SHARE_ALONE))
    for start in range(count - most, count):
        if ascending[start] >= max(fence, ascending[start - 1] * _GAP):
            return ascending[start]
    return inf
