"""Building a key from a data set."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from inspect import signature
from pathlib import Path
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from .formats.registry import run_for
from .io.loading import Data, StrPath, read
from .keys import types
from .keys.assemble import CONFIRMATORY
from .keys.building import checked_key
from .keys.criteria import CRITERIA, WORDS, Settings
from .keys.directives import preset_tree, settings_of
from .keys.finishing import Finisher
from .keys.graph import Fork, in_order, linked, numbered, shares_named
from .keys.nesting import attach, nested_taxa
from .keys.pooling import members_by_group, pool
from .keys.problem import Problem, make_problem, problem_of
from .keys.statistics import Trial, key_statistics, scored
from .keys.tree import Node
from .matrix import Matrix, bits, set_of
from .model import Finder, UsageError
from .model.finding import References
from .model.views import Brief
from .text.groups import characters_in
from .text.lists import listing

if TYPE_CHECKING:
    from .keys.clouds import Floats

P = ParamSpec("P")
R = TypeVar("R")
_COMPARED_CONFIRMATORY = 3
_MOST_GAPS = 4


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
    certain: bool = True
    nested: tuple[types.SetAside, ...] = ()
    """The taxa that are left out so that none is keyed against its own members."""
    members: Mapping[int, list[int]] | None = None
    """For nested keys, the taxa under each of the problem's."""
    scope: str = ""
    naming: tuple[int, ...] = ()
    """The characters that are passed over, as they only name or number the taxa."""

    def notes(self) -> list[str]:
        """What the user should know of how the options and the data were taken."""
        characters = self.problem.matrix.characters
        names = listing(f"{index + 1}. {characters[index].name}" for index in self.naming)
        passed = [f"Passed over, as their scores only name or number the taxa: {names}."]
        return [*self.stale, *self.unobeyed, *(passed if names else ())]

    def build(self) -> tuple[Key, Node]:
        """The key, checked for soundness and completeness, and the tree behind it."""
        if self.certain and self.members is None:
            key, tree = checked_key(
                self.problem, self.settings, self.presets, self.confirmatory or 0
            )
            return Key(**vars(replace(key, scope=self.scope))), tree
        key, tree, start = self._keyed(self.problem, self.presets, self.members is None)
        if self.members is not None:
            key, start = self._with_members(key, start, self.members)
        is_likely = any(fork.is_likely for fork in in_order(start))
        key = replace(
            key,
            couplets=numbered(start),
            set_aside=tuple(sorted({*key.set_aside, *self.nested}, key=lambda one: one.taxon)),
            certain=self.certain,
            right=tuple(shares_named(start, key.taxa).values()) if is_likely else (),
            scope=self.scope,
        )
        return Key(**vars(self._finisher(self.problem).finished(key))), tree

    def _finisher(self, problem: Problem) -> Finisher:
        return Finisher(problem, partial(_state_shares, problem.matrix))

    def _keyed(
        self, problem: Problem, presets: Node, may_guess: bool = True
    ) -> tuple[types.Key, Node, Fork | None]:
        """The certain part of the key, its tree, and the start of the whole."""
        if self.certain:
            key, tree = checked_key(problem, self.settings, presets, self.confirmatory or 0)
            return key, tree, linked(key.couplets)
        finisher = self._finisher(problem)
        is_free = may_guess and self.settings.criterion == "search" and not presets.question
        if is_free and (start := finisher.from_specimens()):
            key, tree = types.Key(problem.matrix.dataset, (), tuple(bits(problem.taxa))), presets
        else:
            key, tree = checked_key(problem, self.settings, presets)
            start = linked(key.couplets)
            start = finisher.extended(start, key.taxa) if may_guess else start
        finisher.dress(start, CONFIRMATORY if self.confirmatory is None else self.confirmatory)
        return key, tree, start

    def _with_members(
        self, top: types.Key, start: Fork | None, members: Mapping[int, list[int]]
    ) -> tuple[types.Key, Fork | None]:
        matrix, keyed = self.problem.matrix, set[int]()
        reliabilities = {q.character: q.reliability for q in self.problem.questions}
        aside = {t: replace(one, taxon=t) for one in top.set_aside for t in members[one.taxon]}

        @cache
        def subkey(groups: tuple[int, ...]) -> tuple[Fork | None, tuple[int, ...]]:
            rows, own = tuple(sorted(row for group in groups for row in members[group])), None
            if len(rows) > 1:
                problem = make_problem(matrix, rows, reliabilities)
                for question in problem.questions:
                    question.reliability = reliabilities[question.character]
                problem.for_print = self.problem.for_print
                problem.most_gaps = None if self.certain else _MOST_GAPS
                key, _, own = self._keyed(problem, Node(problem.taxa))
                aside.update((one.taxon, one) for one in key.set_aside)
                rows = key.taxa
            keyed.update(rows)
            return own, rows

        start = attach(start, top.taxa, subkey)
        left_out = tuple(one for taxon, one in aside.items() if taxon not in keyed)
        return replace(top, taxa=tuple(sorted(keyed)), set_aside=left_out), start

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


def _state_shares(matrix: Matrix, index: int) -> "Floats":
    """As the identifier has them, for a user who never misreads a state."""
    from .identify import columns, settings, states

    column, exact = columns.column_of(matrix, index), settings.Settings(misreading=1e-9)
    table = states.StateTable(matrix.characters[index], column, matrix.modifiers, exact)
    return table.chances[table.which]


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
    certain: bool = False,
    nested: str | None = None,
    groups: Sequence[str] = (),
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
        confirmatory: Add up to so many characters that agree to each couplet. The default is 2,
            or none with `certain`.
        keep_all: Set no vague taxon aside.
        rbase, abase, varywt, reuse: The weights of DELTA's KEY program.
        priorities: By character. The highest wins a tie.
        choices: A file of saved choices. The options given here override its own.
        certain: Use only couplets that hold for every specimen, and print their cuts.
        nested: Key the taxa of this rank, and then the members of each.
        groups: Use only the characters in these groups, such as those of one sex.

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
    if nested is not None and (rank is not None or taxa is not None):
        raise UsageError("Nested keys take no rank and no list of taxa. Use --within instead.")
    applied, were_named, were_chosen = run.applied(), taxa is not None, characters is not None
    dataset, members = pool(applied, within, nested or rank)
    groups = [groups] if isinstance(groups, str) else groups
    if groups:
        usable = make_problem(
            Matrix(dataset), (), Finder(dataset.characters, "character").all(characters)
        )
        grouped = characters_in(dataset, groups)
        characters = [q.character + 1 for q in usable.questions if q.character in grouped]
    if members is not None:
        wanted = Finder(dataset.taxa, "taxon").all(taxa)
        taxa = [number for number in members if wanted is None or number - 1 in wanted]
    problem = problem_of(dataset, taxa, characters, equal_reliabilities)
    under = members_by_group(applied, within, nested) if nested is not None else None
    left_out: list[types.SetAside] = []
    if under is not None:
        left_out = nested_taxa(
            problem.matrix, set_of(row for rows in under.values() for row in rows)
        )
        gone = {one.taxon for one in left_out}
        under = {group: [r for r in rows if r not in gone] or rows for group, rows in under.items()}
    elif not (certain or were_named or rank):
        left_out = nested_taxa(problem.matrix, problem.taxa)
        problem = replace(problem, taxa=problem.taxa & ~set_of(one.taxon for one in left_out))
    problem.for_print = not (certain or equal_reliabilities)
    problem.most_gaps = None if certain or were_named or rank or nested else _MOST_GAPS
    naming = () if certain or were_chosen else problem.drop_naming()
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
    stated = run.number("NUMBER OF CONFIRMATORY CHARACTERS")
    if confirmatory is None and stated is not None:
        confirmatory = max(int(stated), 0)
    notes = tuple(dict.fromkeys(stale)), tuple(unobeyed)
    scope = ", ".join(groups)
    return KeyJob(
        problem,
        settings,
        presets,
        confirmatory,
        *notes,
        certain,
        (*left_out,),
        under,
        scope,
        naming,
    )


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
