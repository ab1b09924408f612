"""Validation of a data set, and comparison of two."""

from ..matrix import Matrix
from ..model import Dataset, Diagnostic, Locator, unlocated
from .coding import check_coverage, check_dependencies, check_names, check_purpose
from .compare import Difference, diff
from .offsets import check_offsets
from .outliers import check_outliers
from .report import Report
from .separation import check_separation
from .structure import check_structure
from .values import check_values


def check(
    dataset: Dataset, locate: Locator = unlocated, *, advice: bool = True
) -> list[Diagnostic]:
    """Every problem that shows in the model. Without `advice`, only inconsistencies."""
    report = Report(Matrix(dataset), locate)
    check_structure(report)
    check_values(report)
    check_dependencies(report, advice=advice)
    if advice:
        check_names(report)
        check_purpose(report)
        check_coverage(report)
        check_outliers(report)
        check_offsets(report)
        check_separation(report)
    return report.diagnostics


def unobservable(matrix: Matrix) -> list[Diagnostic]:
    """Advice on the characters that may be no use to someone with a specimen."""
    report = Report(matrix, unlocated)
    check_purpose(report)
    return report.diagnostics
