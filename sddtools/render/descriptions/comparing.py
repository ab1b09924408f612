"""Diagnoses, and tables of differences, in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

from ...io.loading import Data, read
from ...keys.diagnosis import Separations, choose, rivals_of
from ...matrix import Matrix
from ...model import Dataset, Finder, UsageError
from ...model.finding import References
from ...model.views import Brief, html_table
from ..documents import Block, Document, Heading, Paragraph, Table
from ..documents.text import unstyled
from ..names import name_list, name_phrases
from ..phrases import Phrase, capitalised, phrase
from ..sentences import Said, sentence_of
from .cells import CellWords
from .nearest import Neighbours

_MOST_NAMES = 12
Extent = Literal["all", "some", "none"]


@dataclass(frozen=True, slots=True)
class Trait:
    character: str
    """Its id."""
    number: int
    label: str
    value: str


@dataclass(frozen=True, slots=True)
class Unseparated:
    taxon: str
    name: str
    differences: int


@dataclass(frozen=True, repr=False)
class Diagnosis(Brief):
    taxon: str
    name: str
    by: int
    compared: int
    """How many other taxa."""
    characters: tuple[Trait, ...]
    minimum: bool
    """It is proved that no fewer characters would do."""
    unseparated: tuple[Unseparated, ...]
    """Those that differ in fewer than `by` characters."""
    text: str
    comparison: str = ""
    """How it differs from each of the taxa most like it."""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Difference:
    character: str
    number: int
    label: str
    values: tuple[str, ...]
    separates: Extent
    """Which pairs of the taxa it always tells apart. With none, the values overlap."""


@dataclass(frozen=True, repr=False)
class Differences(Brief):
    taxa: tuple[str, ...]
    names: tuple[str, ...]
    characters: tuple[Difference, ...]

    def rows(self) -> list[list[str]]:
        body = ([str(d.number), d.label, *d.values, d.separates] for d in self.characters)
        return [["No.", "Character", *self.names, "Pairs separated"], *body]

    def _repr_html_(self) -> str:
        header, *rows = self.rows()
        return html_table("Differences", header, rows)


def diagnose(
    dataset: Data,
    taxon: str | int,
    *,
    by: int = 1,
    taxa: References = None,
    characters: References = None,
) -> Diagnosis:
    """Find a short set of characters that tell one taxon from all the others.

    Parameters:
        dataset: A data set, or its path.
        taxon: The taxon to diagnose.
        by: In how many characters each other taxon must differ.
        taxa: The taxa to tell it from. The default is all.
        characters: The characters to choose from. The default is all that a key may use.

    >>> print(sddtools.diagnose("samples/maples", "Acer rubrum"))
    Leaf margins serrate; buds red or brown. This separates it from all 5 other taxa.
    """
    return Comparer(read(dataset), characters).diagnosis(taxon, by, taxa)[0]


def differences(
    dataset: Data, taxa: Sequence[str | int], *, characters: References = None
) -> Differences:
    """Tabulate the characters in which some taxa differ.

    Parameters:
        dataset: A data set, or its path.
        taxa: The taxa to compare. One alone is set beside the three most like it.
        characters: The characters to look at. The default is all that a key may use.

    >>> sddtools.differences("samples/maples", [1, 2]).rows()[0]
    ['No.', 'Character', 'Acer campestre', 'Acer monspessulanum', 'Pairs separated']
    """
    return Comparer(read(dataset), characters).differences(taxa)[0]


class Comparer:
    """Gives each result as a record, and as a document."""

    def __init__(self, dataset: Dataset, characters: References = None) -> None:
        self._dataset, self._matrix = dataset, Matrix(dataset)
        self._characters = Finder(dataset.characters, "character").all(characters)
        self._cells = CellWords(self._matrix)
        self._flowing = CellWords(self._matrix, flowing=True, statistics=False)
        self._neighbours = cache(lambda taxa: Neighbours(self._matrix, taxa, self._characters))
        self._names = name_phrases(dataset.taxa)

    def diagnosis(
        self, reference: str | int, by: int, taxa: References = None
    ) -> tuple[Diagnosis, Document]:
        rows = self._dataset.taxa
        taxon = Finder(rows, "taxon")(reference)
        choice = choose(self._matrix, taxon, by, Finder(rows, "taxon").all(taxa), self._characters)
        if not choice.compared:
            raise UsageError(f'There is no other taxon to tell "{rows[taxon].name}" from.')
        values = {index: self._value(taxon, index) for index in choice.characters}
        stated = [Said(index, self._value(taxon, index, self._flowing)) for index in values]
        said = sentence_of(self._flowing.words, stated)
        rivals = rivals_of(self._matrix, taxon, Finder(rows, "taxon").all(taxa))
        neighbours = self._among(taxon, rivals)
        comparison = neighbours.comparison(taxon)
        near = (other for other in neighbours.nearest(taxon) if choice.short.get(other) == 0)
        mostly = any(neighbours.contrasts(taxon, other) for other in near)
        lines = [phrase(said, ".")] if said else []
        lines += self._reach(choice.compared, choice.short, by, bool(said), mostly)
        diagnosis = Diagnosis(
            rows[taxon].id,
            unstyled(self._names[taxon]),
            by,
            choice.compared,
            tuple(Trait(*self._about(index), unstyled(value)) for index, value in values.items()),
            choice.minimum,
            tuple(
                Unseparated(rows[other].id, unstyled(self._names[other]), count)
                for other, count in choice.short.items()
            ),
            " ".join(map(unstyled, lines)),
            unstyled(comparison),
        )
        blocks: list[Block] = [Heading(self._names[taxon]), *map(Paragraph, (comparison, *lines))]
        return diagnosis, Document((), blocks, self._dataset.language)

    def _reach(
        self, compared: int, short: dict[int, int], by: int, said: bool, mostly: bool
    ) -> Iterator[Phrase]:
        """With `mostly`, the comparison gives differences that only usually hold."""
        if said and (done := compared - len(short)):
            share = f"{done:,} of the" if short else "all"
            whom = f"{share} {compared:,} other taxa" if compared > 1 else "the one other taxon"
            margin = f", each by at least {by} characters" if by > 1 else ""
            yield phrase(f"This separates it from {whom}{margin}.")
        for count in sorted(set(short.values())):
            names = [self._names[other] for other in short if short[other] == count]
            opening = (
                f"Only {count} character{'s separate' if count > 1 else ' separates'} it from "
            )
            rest = len(names) - _MOST_NAMES
            yield phrase(
                opening if count else f"The data do not {'always ' * mostly}separate it from ",
                name_list(names[:_MOST_NAMES] if rest > 1 else names),
                f" and {rest:,} others" if rest > 1 else "",
                "" if rest <= 1 and unstyled(names[-1]).endswith(".") else ".",
            )

    def differences(self, references: Sequence[str | int]) -> tuple[Differences, Document]:
        taxa = Finder(self._dataset.taxa, "taxon").all(references) or []
        if len(taxa) == 1:
            taxa += self._among(taxa[0], rivals_of(self._matrix, taxa[0])).nearest(taxa[0])
        if len(taxa) < 2:
            raise UsageError("A table of differences needs at least two taxa.")
        separations = Separations(self._matrix, taxa, self._characters)
        apart = {taxon: separations.of(taxon) for taxon in taxa}
        found, rows = [], []
        for index in separations.questions:
            pairs = sum(apart[taxon].get(index, 0).bit_count() for taxon in taxa)
            if pairs or self._overlap_differently(taxa, index):
                extent: Extent = "some" if pairs else "none"
                extent = "all" if pairs == len(taxa) * (len(taxa) - 1) else extent
                values = [self._value(taxon, index) for taxon in taxa]
                found.append(Difference(*self._about(index), tuple(map(unstyled, values)), extent))
                caption = capitalised(self._cells.words.caption(index))
                rows.append([phrase(f"{index + 1}. ", caption), *values, phrase(extent)])
        names = [self._names[taxon] for taxon in taxa]
        ids = tuple(self._dataset.taxa[taxon].id for taxon in taxa)
        table = Table([phrase("Character"), *names, phrase("Pairs separated")], rows)
        block = table if rows else Paragraph(phrase("The data show no differences."))
        document = Document(phrase("Differences"), [block], self._dataset.language)
        return Differences(ids, tuple(map(unstyled, names)), tuple(found)), document

    def _among(self, taxon: int, rivals: list[int]) -> Neighbours:
        return self._neighbours(frozenset((taxon, *rivals)))

    def _overlap_differently(self, taxa: list[int], index: int) -> bool:
        cells = (self._matrix.cell(taxon, index) for taxon in taxa)
        return len({(c.states, c.spans) for c in cells if c.status == "known"}) > 1

    def _about(self, index: int) -> tuple[str, int, str]:
        label = unstyled(self._cells.words.caption(index))
        return self._dataset.characters[index].id, index + 1, label

    def _value(self, taxon: int, index: int, cells: CellWords | None = None) -> Phrase:
        cells, say = cells or self._cells, self._cells.words.say
        found = self._matrix.cell(taxon, index)
        if found.status != "known" or found.cell is None:
            status = say("not applicable" if found.status == "inapplicable" else "unknown")
            comment = self._cells.said(index, found.cell) if found.cell else ()
            return phrase(status, " (", comment, ")") if comment else phrase(status)
        in_part = self._matrix.may_be_ruled_out(taxon, index) and not found.or_inapplicable
        said = cells.said(index, found.cell)
        return phrase(
            said, f" ({say('where applicable')})" if in_part and not found.cell.note else ""
        )
