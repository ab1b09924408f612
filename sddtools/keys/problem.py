"""A matrix as a key builder needs it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import islice
from operator import itemgetter

from ..formats.registry import run_for
from ..matrix import Matrix, TaxonSet, bits, set_of
from ..matrix.naming import names_taxa
from ..matrix.questions import Question, ask
from ..matrix.separation import alike
from ..model import Dataset, Finder, UsageError, on_scale, replace
from ..model.characters import KeyState
from ..model.finding import References
from .splits import sizes_in_two

_MOST_TO_SCORE = 5


@dataclass(eq=False, repr=False)
class Problem:
    matrix: Matrix
    taxa: TaxonSet
    questions: list[Question]
    taxa_were_named: bool = False
    is_known_to_fit: bool = False
    """Another tree has held all these taxa."""
    for_print: bool = False
    """Short leads that need no word of inapplicability are worth a longer key."""
    most_gaps: int | None = None
    """A taxon that is unscored at more couplets than this is set aside."""
    cuts: dict[Question, Decimal] = field(default_factory=dict)
    """The questions that `cut_at` has made."""

    def cut_at(self, character: int, limit: Decimal) -> Question:
        """A measurement with two answers: up to the user's own limit, and more."""
        characters = list(self.matrix.characters)
        if characters[character].type == "integer":
            limit = limit.to_integral_value("ROUND_FLOOR")
        characters[character] = replace(characters[character], key_states=(KeyState(high=limit),))
        matrix = Matrix(replace(self.matrix.dataset, characters=tuple(characters)))
        question = ask(matrix, character, self.taxa, for_keys=True)
        self.cuts[question] = limit
        return question

    @cached_property
    def sizes_in_two(self) -> Callable[[Question, TaxonSet], set[tuple[int, int]]]:
        """Many nodes differ only in taxa that are unscored, so most answers are known already."""
        return lru_cache(maxsize=1 << 15)(sizes_in_two)

    @cached_property
    def separable(self) -> dict[int, TaxonSet]:
        """For each taxon, those that some character always tells it from, bar its variants."""
        found = alike(self.questions, self.taxa).items()
        return {t: self.taxa & ~(same | self.matrix.families[t]) for t, same in found}

    def needs_splitting(self, taxa: TaxonSet) -> bool:
        separable = self.separable
        return any(separable[taxon] & taxa for taxon in bits(taxa))

    @cached_property
    def _best_known(self) -> list[Question]:
        return sorted(self.questions, key=lambda q: (q.unknown & self.taxa).bit_count())

    def worth_scoring(
        self, others: TaxonSet, own_only: bool = False
    ) -> Callable[[int], tuple[int, ...]]:
        """For any taxon, the characters that would best set it beside these others.

        They are scored on one side only, and for as many as can be. With `own_only`, it is the
        taxon that lacks them.
        """
        promises: list[tuple[int, Question, bool]] = []
        count = others.bit_count()
        for question in self._best_known:
            unknown = (question.unknown & others).bit_count()
            promises += (
                (count - unknown, question, True),
                (0 if own_only else unknown, question, False),
            )
        promises = sorted(filter(itemgetter(0), promises), key=itemgetter(0), reverse=True)

        def for_taxon(taxon: int) -> tuple[int, ...]:
            own = 1 << taxon
            helpful = (q for _, q, if_unknown in promises if bool(q.unknown & own) == if_unknown)
            return tuple(question.character for question in islice(helpful, _MOST_TO_SCORE))

        return for_taxon

    def drop_naming(self) -> tuple[int, ...]:
        """Stop asking the characters that only name or number the taxa, and say which they are.

        One that its author has called more reliable than usual is meant to be asked.
        """
        usual = (q.character for q in self.questions if q.reliability <= on_scale(None))
        found = tuple(index for index in usual if names_taxa(self.matrix, index))
        self.questions = [q for q in self.questions if q.character not in found]
        return found

    def abundance(self, taxon: int) -> float:
        return on_scale(self.matrix.taxa[taxon].abundance)


def make_problem(
    matrix: Matrix,
    taxa: Iterable[int] | None = None,
    characters: Iterable[int] | None = None,
    *,
    equal_reliabilities: bool = False,
    for_keys: bool = True,
) -> Problem:
    """Taxa and characters that are named override the data's exclusions."""
    named = taxa is not None
    if taxa is None:
        taxa = (index for index, taxon in enumerate(matrix.taxa) if not taxon.excluded)
    if characters is None:
        characters = (
            index
            for index, c in enumerate(matrix.characters)
            if not (c.excluded or c.is_long_list) and (c.reliability != 0 or equal_reliabilities)
        )
    chosen = set_of(taxa)
    questions = [
        ask(matrix, index, chosen, for_keys=for_keys)
        for index in sorted(set(characters))
        if matrix.characters[index].observable
    ]
    for question in questions if equal_reliabilities else ():
        question.reliability = on_scale(None)
    return Problem(matrix, chosen, questions, named)


def problem_of(
    data: Dataset | Matrix,
    taxa: References = None,
    characters: References = None,
    equal_reliabilities: bool = False,
) -> Problem:
    given = data.dataset if isinstance(data, Matrix) else data
    dataset = run_for(given, "key").applied()
    matrix = data if isinstance(data, Matrix) and dataset is given else Matrix(dataset)
    problem = make_problem(
        matrix,
        Finder(matrix.taxa, "taxon").all(taxa),
        Finder(matrix.characters, "character").all(characters),
        equal_reliabilities=equal_reliabilities,
    )
    if problem.taxa.bit_count() < 2:
        raise UsageError("A key needs at least two described taxa.")
    return problem
