"""Building a key from a data set."""

import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from inspect import signature
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from .formats.registry import run_for
from .io.loading import Data, StrPath, read
from .keys import types
from .keys.building import checked_key
from .keys.criteria import CRITERIA, WORDS, Settings
from .keys.directives import preset_tree, settings_of
from .keys.pooling import pool
from .keys.problem import Problem, problem_of
from .keys.statistics import Trial, key_statistics, scored
from .keys.tree import Node
from .model import Finder, UsageError
from .model.finding import References
from .model.views import Brief

P = ParamSpec("P")
R = TypeVar("R")
_COMPARED_CONFIRMATORY = 3


class Key(types.Key):
    """A finished key. `print` gives it as text, and a notebook shows it with linked couplets.

    `couplets` holds its leads, `set_aside` the taxa that it leaves out, and `together` those that
    nothing separates. Positions count from 0, and in `to_json()` from 1.
    """

    def __str__(self) -> str:
        from .render.keys import render_key

        return render_key(self).decode()

    def _repr_html_(self) -> str:
        from .render.keys import key_fragment

        return key_fragment(self)


@dataclass(frozen=True, repr=False)
class KeyJob(Brief):
    """Everything settled before a key is built."""

    problem: Problem
    settings: Settings
    presets: Node
    confirmatory: int | None
    stale: tuple[str, ...]
    """What no longer applies in the file of choices."""
    unobeyed: tuple[str, ...] = ()
    """The data's own directives that would change the key, and are not followed."""

    def build(self) -> tuple[Key, Node]:
        """The key, checked for soundness and completeness, and the tree behind it."""
        key, root = checked_key(self.problem, self.settings, self.presets, self.confirmatory or 0)
        return Key(**vars(key)), root

    def compare(self) -> list[Trial]:
        """Every criterion alone; then the presets, if any, finished by the job's criterion."""
        confirmatory = _COMPARED_CONFIRMATORY if self.confirmatory is None else self.confirmatory

        def trial(name: str, criterion: str, presets: Node | None) -> Trial:
            try:
                settings = replace(self.settings, criterion=criterion)
                key, _ = checked_key(self.problem, settings, presets, confirmatory)
            except UsageError as error:
                return Trial(name, failure=str(error))
            return Trial(name, key_statistics(key))

        trials = [trial(name, name, None) for name in CRITERIA]
        if self.presets.question:
            trials.append(trial("your choices", self.settings.criterion, self.presets))
        return scored(trials)


def prepare_key(
    dataset: Data,
    *,
    criterion: str | None = None,
    leads: str | None = None,
    missing: str | None = None,
    taxa: References = None,
    characters: References = None,
    within: str | None = None,
    rank: str | None = None,
    equal_reliabilities: bool = False,
    confirmatory: int | None = None,
    keep_all: bool = False,
    rbase: float | None = None,
    abase: float | None = None,
    varywt: float | None = None,
    reuse: float | None = None,
    priorities: Mapping[str | int, float] | None = None,
    choices: StrPath | None = None,
) -> KeyJob:
    """Settle the options of a key without building it, to see which saved choices still apply.

    The options override what the DELTA directives of the data say for a key.

    Parameters:
        dataset: A data set, or its path.
        criterion: "search" (the default), "entropy", "gain-ratio", "gini" or "dallwitz".
        leads: "two" in each couplet (the default), or "many".
        missing: An empty cell is "unknown" (the default), "indifferent" or "inapplicable".
        taxa, characters: Use only these, whatever the data exclude.
        within: Key only the members of this higher taxon.
        rank: Key taxa of this rank, such as "genus". `taxa` then names taxa of that rank.
        equal_reliabilities: Ignore the characters' reliabilities.
        confirmatory: Add up to so many characters that agree to each couplet.
        keep_all: Set no vague taxon aside.
        rbase, abase, varywt, reuse: The weights of DELTA's KEY program.
        priorities: By character. The highest wins a tie.
        choices: A file of saved choices. The options given here override its own.

    >>> job = sddtools.prepare_key(
    ...     "samples/conifers.yaml", within="Pinus", choices="samples/conifers-choices.yaml"
    ... )
    >>> job.stale
    ()
    >>> key, tree = job.build()
    """
    if confirmatory is not None and confirmatory < 0:
        raise UsageError("The number of confirmatory characters cannot be negative.")
    run = run_for(read(dataset), "key")
    dataset, members = pool(run.applied(), within, rank)
    if members is not None:
        wanted = Finder(dataset.taxa, "taxon").all(taxa)
        taxa = [number for number in members if wanted is None or number - 1 in wanted]
    problem = problem_of(dataset, taxa, characters, equal_reliabilities)
    stale: list[str] = []
    given: dict[str, Any] = {}
    preferred: dict[int, float] = {}
    if choices:
        from .keys.choices import priorities_in, read_choices, replay

        earlier = read_choices(Path(choices))
        preferred = priorities_in(earlier, dataset, stale)
        given |= {name: word for name in WORDS if (word := getattr(earlier, name))}
    find = Finder(dataset.characters, "character")
    preferred |= {find(name): value for name, value in (priorities or {}).items()}
    words = {"criterion": criterion, "leads": leads, "missing": missing}
    weights = {"rbase": rbase, "abase": abase, "varywt": varywt, "reuse": reuse}
    given |= {name: value for name, value in (words | weights).items() if value is not None}
    unobeyed = [diagnostic.message for diagnostic in run.unobeyed()]
    settings = settings_of(run, given | {"priorities": preferred, "keep_all": keep_all}, unobeyed)
    if choices:
        presets = replay(earlier, problem, settings, stale)
        unobeyed += ["*PRESET CHARACTERS gives way to the file of choices."] * bool(run.presets())
    else:
        presets = preset_tree(run, problem, settings, unobeyed)
    if confirmatory is None and (stated := run.number("NUMBER OF CONFIRMATORY CHARACTERS")):
        confirmatory = max(int(stated), 0)
    return KeyJob(problem, settings, presets, confirmatory, (*dict.fromkeys(stale),), (*unobeyed,))


def _with_parameters_of(
    prepare: Callable[P, KeyJob],
) -> Callable[[Callable[[KeyJob], R]], Callable[P, R]]:
    """Turns a function of a job into one of the options that make the job."""

    def decorate(finish: Callable[[KeyJob], R]) -> Callable[P, R]:
        def run(*args: P.args, **options: P.kwargs) -> R:
            job = prepare(*args, **options)
            for note in (*job.stale, *job.unobeyed):
                warnings.warn(note, stacklevel=2)
            return finish(job)

        run.__name__ = run.__qualname__ = finish.__name__
        run.__doc__, returned = finish.__doc__, signature(finish).return_annotation
        vars(run)["__signature__"] = signature(prepare).replace(return_annotation=returned)
        return run

    return decorate


@_with_parameters_of(prepare_key)
def build_key(job: KeyJob) -> Key:
    """Build an identification key. Each saved choice that no longer applies gives a warning.

    Parameters:
        dataset: A data set, or its path. The keywords are those of `prepare_key`.

    >>> key = sddtools.build_key("samples/maples", confirmatory=1)
    >>> len(key.taxa), key.set_aside
    (6, ())
    """
    return job.build()[0]


@_with_parameters_of(prepare_key)
def compare_criteria(job: KeyJob) -> list[Trial]:
    """Build a key by each criterion, and measure and score them.

    Parameters:
        dataset: A data set, or its path. The keywords are those of `prepare_key`, but
            `confirmatory` is 3 unless you give it.

    >>> [trial.name for trial in sddtools.compare_criteria("samples/conifers.yaml")]
    ['search', 'entropy', 'gain-ratio', 'gini', 'dallwitz']
    """
    return job.compare()
