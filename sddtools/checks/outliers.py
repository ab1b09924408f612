"""Measurements that look like a slip of the unit or the decimal point.

A figure is reported if it is far from the median, both in ratio and for the spread of the
character, and if a wide gap parts it from all but a few other taxa. Quartiles and gaps are
used because the slip itself would inflate a mean and an SD.
"""

from math import inf

from . import codes
from .report import Report
from .wording import figure, unit_words

_FEWEST_TAXA = 5
_TIMES_MEDIAN = 7.0  # a tenfold slip in a taxon somewhat below the median
_GAP = 3.0
_QUARTILE_RANGES = 3
_SHARE_ALONE = 0.02


def check_outliers(report: Report) -> None:
    for index, character in enumerate(report.dataset.characters):
        if not character.numeric:
            continue
        highs: list[tuple[float, int]] = []
        lows: list[tuple[float, int]] = []
        for cell, taxa in report.columns[index]:
            usual = [x for span in cell.spans for x in span[1:4] if x is not None]
            positive = [x for x in map(float, usual) if 0 < x < inf]
            if positive and cell.source == "written":
                high, low = max(positive), 1 / min(positive)
                for taxon in taxa:
                    highs.append((high, taxon))
                    lows.append((low, taxon))
        if len(highs) < _FEWEST_TAXA:
            continue
        reported = set()
        for figures, large in ((highs, True), (lows, False)):
            figures.sort()
            median = figures[len(figures) // 2][0]
            for taxon in _far_above(figures):
                if taxon not in reported:
                    reported.add(taxon)
                    value = report.words.cell(report.matrix.rows[taxon][index].cell, character)
                    typical = figure(median if large else 1 / median) + unit_words(character)
                    words = f"has {value}, far {'above' if large else 'below'} the other taxa"
                    report.about_cell(codes.OUTLIER, taxon, index, f"{words} (median {typical})")


def _far_above(ascending: list[tuple[float, int]]) -> list[int]:
    count = len(ascending)
    lower, median, upper = (ascending[i][0] for i in (count // 4, count // 2, -1 - count // 4))
    spread = min(upper / lower, 1e30) ** _QUARTILE_RANGES
    fence = max(median * _TIMES_MEDIAN, upper * spread)
    most = max(1 if count < 12 else 2, int(count * _SHARE_ALONE))
    for start in range(count - most, count):
        if ascending[start][0] >= max(fence, ascending[start - 1][0] * _GAP):
            return [taxon for _, taxon in ascending[start:]]
    return []
