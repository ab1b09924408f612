"""One taxon's cells as sentences and paragraphs."""

from collections.abc import Collection, Iterator
from functools import cache, cached_property

from ...formats.registry import run_for
from ...matrix import Matrix, Resolved
from ...model import Dataset, replace
from ...model.text import Run, main, notes_of
from ..clauses import shared_opening
from ..names import name_phrases
from ..phrases import Phrase, capitalised, cut, phrase, read, styled, words_of
from .cells import BREAK, SPACE, CellWords, as_opening, split
from .flora import ENDINGS, FloraProse
from .sections import places
from .stored import StoredProse


class Describer:
    """Describes the taxa of one data set. Taxa and characters are positions from 0.

    Characters that are named override the exclusions of the description run.
    """

    def __init__(
        self,
        data: Dataset | Matrix,
        characters: Collection[int] | None = None,
        *,
        implicit: bool = False,
        styles: bool = True,
        statistics: bool = True,
    ) -> None:
        given = data.dataset if isinstance(data, Matrix) else data
        self.run = run = run_for(given, "descriptions")
        self.dataset = run.applied()
        self.matrix = (
            data if isinstance(data, Matrix) and self.dataset is given else Matrix(self.dataset)
        )
        self.stored = StoredProse(self.dataset)
        self.is_flora = not (run.exists or run.has_layout)
        """Nothing in the data lays it out, so it is written as in a flora."""
        statistics = statistics or not self.is_flora
        self.cells = self._words = CellWords(
            self.matrix, run, styles=styles, flowing=self.is_flora, statistics=statistics
        )
        self._say = self.cells.words.say
        self._places = places(self.dataset, run)
        self._flora = FloraProse(self.cells, self._places)
        self._is_subset = characters is not None
        self._included = run.characters() if characters is None else set(characters)
        numeric = (i for i in sorted(self._included) if self.dataset.characters[i].numeric)
        self.measured = [] if statistics else list(numeric)
        """The characters whose statistics are left out of the text."""
        self._implicit = implicit or run.has("INSERT IMPLICIT VALUES", "TRANSLATE IMPLICIT VALUES")
        self._links = run.sets("LINK CHARACTERS")
        self._commas = run.sets("REPLACE SEMICOLON BY COMMA")
        self._no_stop = run.sets("OMIT PERIOD FOR CHARACTERS")
        self._stressed_features = run.sets("EMPHASIZE FEATURES")
        self._stressed = run.by_item("EMPHASIZE CHARACTERS")
        self._added = {} if self._is_subset else run.by_item("ADD CHARACTERS")
        self._position = {taxon.id: index for index, taxon in enumerate(self.dataset.taxa)}
        self._said: dict[Resolved, Phrase] = {}
        self._opening = cache(self._find_opening)

    @cached_property
    def names(self) -> list[Phrase]:
        return name_phrases(self.dataset.taxa)

    def main_of(self, taxon: int) -> int | None:
        variant_of = self.dataset.taxa[taxon].variant_of
        return self._position.get(variant_of) if variant_of else None

    def title(self, taxon: int) -> Phrase:
        """The name with its authority."""
        name = self.names[taxon]
        authority = read(notes_of(main(self.dataset.taxa[taxon].label)))
        if not words_of(name).endswith(words_of(authority)):
            name = phrase(name, " ", authority)
        if (parent := self.main_of(taxon)) is not None:
            if (own := self._say("(variant)")) != "(variant)":
                return phrase(name, " ", own)
            return phrase(name, f" ({self._say('variant of')} ", self.names[parent], ")")
        return name

    def statements(self, taxon: int) -> list[tuple[int, Phrase]]:
        """Each character that it has something to say of, with the words."""
        return list(self._statements(taxon, False))

    def paragraphs(
        self,
        taxon: int,
        *,
        after_main: bool = False,
        only: Collection[int] | None = None,
        without: Collection[int] = (),
    ) -> list[Phrase]:
        """`after_main` lets a variant give only what it does not take from its main item."""
        statements = [
            (index, predicate)
            for index, predicate in self._statements(taxon, after_main)
            if index not in without and (only is None or index in only)
        ]
        if not statements and without:
            return [phrase(self._say("As for the genus."))]
        if not statements:
            return [] if self._is_subset else self.stored.of_taxon(self.dataset.taxa[taxon])
        if self.is_flora:
            return list(split(self._flora.runs(statements)))
        return self._laid_out(taxon, statements)

    def _laid_out(self, taxon: int, statements: list[tuple[int, Phrase]]) -> list[Phrase]:
        said: list[Run] = []
        first = before = -1
        previous: Phrase = ()
        for index, predicate in statements:
            place, last = self._places[index], self._places.get(before)
            head, continues = self._opening(first, before, index)
            closes = BREAK in previous  # text with paragraphs of its own ends the last of them
            if continues:
                is_list = self._commas.get(index, -1) == self._commas.get(before)
                said.append(Run(f"{self._say(',' if is_list else ';')} "))
            else:
                first = index
                if last:
                    self._end_sentence(said, before)
                    said.append(BREAK if closes or last.paragraph != place.paragraph else SPACE)
                if place.subheading and (not last or last.section != place.section):
                    said += (*place.subheading, SPACE)
                if not head:
                    predicate = as_opening(predicate)
            if index in self._stressed.get(taxon, ()):
                head, predicate = styled(head, "i"), styled(predicate, "i")
            said += head
            said += predicate
            before, previous = index, predicate
        self._end_sentence(said, before)
        return list(split(said))

    def _end_sentence(self, said: list[Run], character: int) -> None:
        if character not in self._no_stop and not said[-1].text.endswith(ENDINGS):
            said.append(Run(self._say(".")))

    def _find_opening(self, first: int, before: int, index: int) -> tuple[Phrase, bool]:
        """What is left to say of the subject, and whether the sentence goes on."""
        subject, _, link = self._words.subject(index)
        continues = first >= 0 and self._places[before][1:3] == self._places[index][1:3]
        if continues:
            opening, previous = self._words.subject(first), self._words.subject(before)
            words, first_words = words_of(subject), words_of(opening.subject)
            shared = shared_opening(words, first_words)
            if self._links or self._commas:
                continues = any(
                    sets.get(index, -1) == sets.get(before) for sets in (self._links, self._commas)
                )
            else:
                characters = self.dataset.characters
                continues = (
                    0 < shared == len(first_words)
                    and link == opening.link == " "
                    and not words.endswith("?")
                    and not {characters[before].type, characters[index].type} & {"text", "sequence"}
                )
            if continues and words == words_of(previous.subject):
                subject = ()
            elif continues and shared < len(words):
                subject = phrase(cut(subject, shared))
        if index in self._stressed_features:
            subject = styled(subject, "i")
        head = subject if continues else capitalised(subject)
        return (*head, Run(link)) if head else (), continues

    def _statements(self, taxon: int, after_main: bool) -> Iterator[tuple[int, Phrase]]:
        row, places = self.matrix.rows[taxon], self._places
        parent = self.main_of(taxon)
        brief = (
            after_main
            and self.run.exists
            and not self.run.has("INSERT REDUNDANT VARIANT ATTRIBUTES")
        )
        inherited = self.matrix.rows[parent] if brief and parent is not None else {}
        wanted = row.keys() & self._included | row.keys() & self._added.get(taxon, set())
        for index in sorted(wanted, key=places.__getitem__):
            found = row[index]
            if found.source == "written":
                said = self._worded(index, found)
            else:
                said = self._unwritten(taxon, index, found, brief)
            if index in inherited and found.source == "written":
                theirs = self._worded(index, inherited[index])
                if theirs and not said:  # silence would mean "as in the main item"
                    said = phrase(
                        self._say("not applicable" if found.status == "inapplicable" else "unknown")
                    )
                elif theirs == said and self.run.has("OMIT REDUNDANT VARIANT ATTRIBUTES"):
                    continue
            if said:
                yield index, said

    def _unwritten(self, taxon: int, index: int, found: Resolved, brief: bool) -> Phrase:
        named = self.dataset.taxa[taxon].cells.get(self.dataset.characters[index].id)
        if found.cell is None or self.matrix.is_ruled_out(taxon, index):
            return ()
        if named is not None:
            return self._words.said(index, replace(found.cell, note=named.note or found.cell.note))
        wanted = self._implicit if found.source == "implicit" else not brief
        return self._worded(index, found) if wanted else ()

    def _worded(self, index: int, found: Resolved) -> Phrase:
        said = self._said.get(found)
        if said is None:
            said = self._words.said(index, found.cell) if found.cell else ()
            if len(said) < 6 and found.states:  # long cells are seldom repeated
                self._said[found] = said
        return said
