"""Building a key from a data set."""

import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from ..matrix import Matrix
from ..model import Dataset, Finder, SddtoolsError, UsageError
from .assemble import assemble
from .criteria import CRITERIA, WORDS, Settings
from .problem import Problem, make_problem
from .tree import Node
from .types import Key
from .verify import faults
from .xkey import build_tree

if TYPE_CHECKING:
    from .statistics import Trial

COMPARED_CONFIRMATORY = 3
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


class KeyOptions(TypedDict, total=False):
    """As in the `key` command. None leaves it to the file of choices, or else the default."""

    criterion: str | None
    leads: str | None
    missing: str | None
    taxa: Choice
    characters: Choice
    equal_reliabilities: bool
    confirmatory: int
    keep_all: bool
    within: str | None
    rank: str | None
    rbase: float | None
    abase: float | None
    varywt: float | None
    reuse: float | None
    priorities: Mapping[str | int, float] | None
    choices: str | PathLike[str] | None


@dataclass(frozen=True)
class KeyJob:
    """Everything settled before a key is built."""

    problem: Problem
    settings: Settings
    presets: Node
    confirmatory: int
    stale: tuple[str, ...]
    """What no longer applies in the file of choices."""

    def build(self) -> tuple[Key, Node]:
        """The key, checked for soundness and completeness, and the tree behind it."""
        root, set_aside = build_tree(self.problem, self.settings, self.presets)
        key = assemble(
            self.problem,
            root,
            two_leads=self.settings.two_leads,
            confirmatory=self.confirmatory,
            set_aside=set_aside,
        )
        if found := faults(self.problem, key):
            raise SddtoolsError(
                f"The key failed its own check, which is a fault to report: {found[0]}."
            )
        return key, root

    def compare(self) -> list["Trial"]:
        """Every criterion alone; then the presets, if any, finished by the job's criterion."""
        from .statistics import Trial, key_statistics, scored

        def trial(name: str, criterion: str, presets: Node) -> Trial:
            try:
                job = replace(
                    self, settings=replace(self.settings, criterion=criterion), presets=presets
                )
                return Trial(name, key_statistics(job.build()[0]))
            except UsageError as error:
                return Trial(name, failure=str(error))

        trials = [trial(name, name, Node(self.problem.taxa)) for name in CRITERIA]
        if self.presets.question:
            trials.append(trial("your choices", self.settings.criterion, self.presets))
        return scored(trials)


def prepare_key(dataset: Dataset, **options: Unpack[KeyOptions]) -> KeyJob:
    for name in options.keys() - KeyOptions.__annotations__.keys():
        raise TypeError(f"A key has no option {name!r}.")
    if (confirmatory := options.get("confirmatory", 0)) < 0:
        raise UsageError("The number of confirmatory characters cannot be negative.")
    dataset, taxa = _scope(dataset, options)
    characters = options.get("characters")
    problem = problem_of(dataset, taxa, characters, options.get("equal_reliabilities", False))
    stale: list[str] = []
    given: dict[str, Any] = {"criterion": "search"}
    priorities: dict[int, float] = {}
    if path := options.get("choices"):
        from .choices import priorities_in, read_choices, replay

        choices = read_choices(Path(path))
        priorities = priorities_in(choices, dataset, stale)
        given |= {n: v for n in WORDS if (v := getattr(choices, n))}
    given |= {f.name: v for f in fields(Settings) if (v := options.get(f.name)) is not None}
    find = Finder(dataset.characters, "character")
    priorities |= {find(name): value for name, value in (options.get("priorities") or {}).items()}
    given["priorities"] = priorities
    settings = Settings(**given)
    presets = replay(choices, problem, settings, stale) if path else Node(problem.taxa)
    return KeyJob(problem, settings, presets, confirmatory, (*dict.fromkeys(stale),))


def _scope(dataset: Dataset, options: KeyOptions) -> tuple[Dataset, Choice]:
    """With a rank, `taxa` names the pooled taxa."""
    taxa, within, rank = options.get("taxa"), options.get("within"), options.get("rank")
    if within is None and rank is None:
        return dataset, taxa
    from .pooling import pool

    dataset, members = pool(dataset, within, rank)
    if taxa is None or members is None:
        return dataset, members if taxa is None else taxa
    wanted = set(map(Finder(dataset.taxa, "taxon"), taxa))
    return dataset, [number for number in members if number - 1 in wanted]


def build_key(dataset: Dataset, **options: Unpack[KeyOptions]) -> Key:
    """Choices that no longer apply raise a warning each; `prepare_key` lists them instead."""
    job = prepare_key(dataset, **options)
    for note in job.stale:
        warnings.warn(note, stacklevel=2)
    return job.build()[0]


def compare_criteria(dataset: Dataset, **options: Unpack[KeyOptions]) -> list["Trial"]:
    options.setdefault("confirmatory", COMPARED_CONFIRMATORY)
    return prepare_key(dataset, **options).compare()
