"""Building a key from a data set."""

from collections.abc import Iterable

from ..matrix import Matrix
from ..model import Dataset, Finder, SddtoolsError, UsageError
from .assemble import assemble
from .problem import Problem, make_problem
from .search import Search
from .selection import key_what_fits
from .types import Key
from .verify import faults

EFFORT = 400_000
Choice = Iterable[str | int] | None
"""Numbers from 1, ids or labels."""


def problem_of(
    dataset: Dataset,
    taxa: Choice = None,
    characters: Choice = None,
    equal_reliabilities: bool = False,
) -> Problem:
    problem = make_problem(
        Matrix(dataset),
        None if taxa is None else map(Finder(dataset.taxa, "taxon"), taxa),
        None if characters is None else map(Finder(dataset.characters, "character"), characters),
        equal_reliabilities=equal_reliabilities,
    )
    if problem.taxa.bit_count() < 2:
        raise UsageError("A key needs at least two described taxa.")
    return problem


def build_key(
    dataset: Dataset,
    *,
    leads: str = "two",
    taxa: Choice = None,
    characters: Choice = None,
    equal_reliabilities: bool = False,
    confirmatory: int = 0,
    keep_all: bool = False,
) -> Key:
    """Every key is checked for soundness and completeness before it is returned."""
    if leads not in ("two", "many"):
        raise UsageError(f'Leads are "two" or "many", not "{leads}".')
    problem = problem_of(dataset, taxa, characters, equal_reliabilities)
    root, set_aside = key_what_fits(Search(problem, leads == "two"), EFFORT, keep_all)
    key = assemble(
        problem, root, two_leads=leads == "two", confirmatory=confirmatory, set_aside=set_aside
    )
    if found := faults(problem, key):
        raise SddtoolsError(
            f"The key failed its own check, which is a fault to report: {found[0]}."
        )
    return key
