"""The leads of a couplet, worded in parallel."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from ...keys.types import Statement
from ...matrix import Matrix, bits
from ...model import Dataset
from ..clauses import Clause, sentence
from ..phrases import Phrase, joined, phrase, words_of
from ..wording import Words

Said = tuple[Sequence[Statement], Sequence[int]]
"""A lead's statements, and the taxa that it leads to."""
_Cause = tuple[tuple[int, int], ...]
"""Controllers, each with states, that together make a character inapplicable."""
_LONG_LIST, _LONG_TEXT, _SHORT_LIST = 6, 220, 4
_MOST_CAUSES = 3


class LeadWords:
    def __init__(self, dataset: Dataset) -> None:
        self.words = Words(dataset)

    def couplet(self, leads: Sequence[Said]) -> list[Phrase]:
        for comments in (False, True):
            columns: dict[int, dict[int, Statement]] = {}
            for position, (statements, _) in enumerate(leads):
                for statement in statements:
                    columns.setdefault(statement.character, {})[position] = statement
            values = {c: self._values(column, comments) for c, column in columns.items()}
            texts = []
            for position, (statements, taxa) in enumerate(leads):
                clauses = [
                    self._clause(said, values[said.character][position], taxa, comments)
                    for said in statements
                ]
                texts.append(sentence(clauses))
            if len({words_of(text).casefold() for text in texts}) == len(texts):
                break
        return texts

    def _values(self, column: dict[int, Statement], comments: bool) -> dict[int, Phrase]:
        """What each lead says of one character. One long list may be put as a denial."""
        values = {lead: self._value(said, comments) for lead, said in column.items()}
        listed = {lead: said.states for lead, said in column.items() if said.states}
        if len(listed) < 2:
            return values
        character, say = column[next(iter(listed))].character, self.words.say
        sizes = {lead: len(self.words.state_items(character, s)) for lead, s in listed.items()}
        longest = max(reversed(sizes), key=sizes.__getitem__)
        for lead in (longest, max(listed)):
            length = len(words_of(values[lead]))
            if sizes[lead] <= _LONG_LIST and (sizes[lead] <= 2 or length <= _LONG_TEXT):
                continue
            others = sorted(s for other, states in listed.items() if other != lead for s in states)
            denial = self.words.all_but(character, others)
            is_brief = len(others) <= _SHORT_LIST and not words_of(denial).startswith(
                say("other than")
            )
            if lead == max(column) and not (is_brief and len(words_of(denial)) < length):
                is_label = self.words.clause(character, ()).link != " "
                return values | {lead: phrase(say("any other" if is_label else "otherwise"))}
            if 3 * len(words_of(denial)) <= 2 * length:
                return values | {lead: denial}
        return values

    def _value(self, said: Statement, comments: bool) -> Phrase:
        if said.has_numbers:
            return self.words.interval(said.character, said.low, said.high, said.above_low)
        return self.words.states(said.character, said.states, comments)

    def _clause(
        self, said: Statement, value: Phrase, taxa: Iterable[int], comments: bool
    ) -> Clause:
        clause = self.words.clause(said.character, value, comments)
        if not said.inapplicable:
            return clause
        cause, say = self._why_inapplicable(said.character, taxa), self.words.say
        if not value:
            # "Sheaths: not applicable" would not say what of the sheaths.
            label = self.words.clause(said.character, (), True).subject
            link = " " if words_of(label).endswith(("?", ":", "=")) else ": "
            return (
                Clause((), cause) if cause else Clause(label, phrase(say("not applicable")), link)
            )
        # The subject changes on the way, so the next clause may not lean on it.
        whole = phrase(clause.subject, clause.link if clause.subject else "", value)
        return Clause((), phrase(whole, f", {say('or')} ", cause or say("not applicable")))

    @cached_property
    def _matrix(self) -> Matrix:
        return Matrix(self.words.dataset)

    def _why_inapplicable(self, character: int, taxa: Iterable[int], empty: int = 0) -> Phrase:
        """The controlling states, if they account for every taxon here and are few.

        `empty` has the states that only say "not applicable".
        """
        matrix = self._matrix
        if not matrix.characters[character].rules:
            return ()
        merged: dict[tuple[int, ...], list[int]] = {}
        options = []
        for taxon in taxa:
            is_off = matrix.may_be_ruled_out(taxon, character)
            cell = matrix.cell(taxon, character)
            if (
                is_off
                or cell.status == "inapplicable"
                or cell.or_inapplicable
                or cell.states & empty
            ):
                causes = self._causes(taxon, character)
                if not causes:
                    return ()
                options.append(causes)
        for causes in sorted(options, key=len):
            # A cause that holds for every specimen of the taxon is enough by itself.
            certain = [cause for cause, is_certain in causes if is_certain]
            certain.sort(key=lambda cause: tuple(c for c, _ in cause) not in merged)
            for cause in certain[:1] or [cause for cause, _ in causes]:
                masks = merged.setdefault(tuple(c for c, _ in cause), [0] * len(cause))
                masks[:] = [old | new for old, (_, new) in zip(masks, cause, strict=True)]
        reasons = [
            joined(list(map(self._controller, controllers, masks)), self.words.say.spaced("and"))
            for controllers, masks in sorted(merged.items())
        ]
        said = joined(reasons, f", {self.words.say('or')} ")
        return said if len(reasons) <= _MOST_CAUSES and len(words_of(said)) <= _LONG_TEXT else ()

    def _controller(self, character: int, states: int) -> Phrase:
        subject, value, link = self.words.clause(
            character, self.words.states(character, list(bits(states)))
        )
        return phrase(subject, link if subject else "", value)

    def _causes(self, taxon: int, character: int) -> list[tuple[_Cause, bool]]:
        """Each with whether it always holds. A controller may itself be ruled out by another."""
        matrix, found = self._matrix, []
        waiting, seen = [(character, True)], {character}
        for dependent, always in waiting:
            for gate in matrix.dependencies.gates_of.get(dependent, ()):
                cells = [(c, off, matrix.cell(taxon, c)) for c, off in gate.off_states]
                if all(cell.states & off for _, off, cell in cells):
                    only = all(not cell.states & ~off for _, off, cell in cells)
                    cause = tuple((c, cell.states & off) for c, off, cell in cells)
                    found.append((cause, always and only))
                above = cells[0][0]
                if len(cells) == 1 and above not in seen and matrix.may_be_ruled_out(taxon, above):
                    seen.add(above)
                    waiting.append((above, always and matrix.is_ruled_out(taxon, above)))
        return found
