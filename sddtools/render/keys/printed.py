"""The leads of a couplet as an author prints them: what the taxa have, and never what they lack."""

from collections.abc import Sequence

from ...keys.burdens import meaningless_states
from ...keys.types import Statement
from ...matrix import bits
from ...model import Dataset
from ...text.figures import figure, range_words
from ..flowing import FlowingWords
from ..phrases import Phrase, capitalised, phrase, words_of
from ..sentences import Said as Stated
from ..sentences import sentence_of
from .leads import LeadWords, Said

_LONGEST_DENIAL = 70


class PrintedLeads(LeadWords):
    words: FlowingWords

    def __init__(self, dataset: Dataset) -> None:
        self.words = FlowingWords(dataset)

    def couplet(self, leads: Sequence[Said]) -> list[Phrase]:
        rows = [list(statements) for statements, _ in leads]
        columns = [self._main([row[0] for row in rows], [taxa for _, taxa in leads])]
        for column in list(zip(*rows, strict=True))[1:]:
            columns.append([self._stated(said, self._value(said, False)) for said in column])
        texts = [sentence_of(self.words, row) for row in zip(*columns, strict=True)]
        if len({words_of(text).casefold() for text in texts}) < len(texts):
            return LeadWords(self.words.dataset).couplet(leads)
        return [text or capitalised(phrase(self.words.say("otherwise"))) for text in texts]

    def _value(self, said: Statement, comments: bool) -> Phrase:
        words, span = self.words, said.shown
        rare = [state for state in said.states if state in said.rare]
        if rare and (usual := [state for state in said.states if state not in rare]):
            common, seldom = (words.states(said.character, own) for own in (usual, rare))
            return phrase(common, f", {words.say('rarely')} ", seldom)
        if span is None:
            return super()._value(said, comments)
        is_count = words.characters[said.character].type == "integer" and said.over is None
        if is_count and span.low is None and span.high == 0:
            span = span._replace(low=span.high)
        figures = range_words(span, dash=words.dash("–"), number=words.figure, say=words.say)
        _, low, _, high, _ = span
        is_plain = span.extreme_low is span.extreme_high is None
        if is_count and is_plain and low is not None and high == low + 1:
            figures = f"{figure(low)} {words.say('or')} {figure(high)}"
        return phrase(figures) if said.over is not None else words.amount(said.character, figures)

    def _stated(self, said: Statement, value: Phrase) -> Stated:
        value = phrase(self.words.say("usually"), " ", value) if said.usually else value
        if said.over is None:
            return Stated(said.character, value)
        return Stated(
            said.character, phrase(self.words.ratio(said.character, said.over), " ", value), True
        )

    def _main(self, column: list[Statement], taxa: Sequence[Sequence[int]]) -> list[Stated]:
        index, words = column[0].character, self.words
        empty = meaningless_states(words.characters[index])
        real = [s._replace(states=tuple(x for x in s.states if x not in empty)) for s in column]
        values = self._values(dict(enumerate(real)), False)
        is_lacking = [a.inapplicable or a != b for a, b in zip(column, real, strict=True)]
        stated = [self._stated(said, values[n]) for n, said in enumerate(real)]
        if not any(is_lacking):
            return stated
        if len(column) == 2 and (controlled := self._by_controller(column, taxa)):
            return controlled
        for position, said in enumerate(column):
            if not is_lacking[position]:
                continue
            cause = self._why_inapplicable(index, taxa[position]) if said == real[position] else ()
            if cause and values[position]:
                own = sentence_of(words, [stated[position]], capital=False)
                stated[position] = Stated(index, phrase(own, f", {words.say('or')} ", cause), True)
            elif cause:
                stated[position] = Stated(index, cause, True)
            else:
                stated[position] = self._denial(position, real)
        return stated

    def _denial(self, position: int, column: list[Statement]) -> Stated:
        """Whatever the reason that the character does not apply, the other leads are untrue."""
        words, index = self.words, column[0].character
        others = sorted(x for n, said in enumerate(column) if n != position for x in said.states)
        denial = words.all_but(index, others) if others else ()
        text = words_of(denial)
        if 0 < len(text) <= _LONGEST_DENIAL and not text.startswith(words.say("other than")):
            return Stated(index, denial)
        where = "not as above" if position else "not as below"
        if 0 < position < len(column) - 1:
            where = "otherwise"
        return Stated(index, phrase(words.say(where)), True)

    def _by_controller(
        self, column: list[Statement], taxa: Sequence[Sequence[int]]
    ) -> list[Stated]:
        """Where one lead only says that the character applies, the couplet is about its cause."""
        matrix, index = self._matrix, column[0].character
        lacking = next(n for n, said in enumerate(column) if said.inapplicable or n)
        off, on = column[lacking], column[1 - lacking]
        if not off.inapplicable or off.states or off.has_numbers:
            return []
        gates = matrix.dependencies.gates_of.get(index, ())
        is_all = len(on.states) == len(matrix.characters[index].states)
        if not is_all or on.shown or not gates:
            return []
        ruling = [gate.off_states[0] for gate in gates if len(gate.off_states) == 1]
        for controller, states in ruling:
            cells = (matrix.cell(taxon, controller) for taxon in taxa[lacking])
            if len(gates) == 1 or all(cell.states & states for cell in cells):
                sides = {lacking: states, 1 - lacking: matrix.all_states(controller) & ~states}
                said = (self.words.states(controller, list(bits(sides[n]))) for n in range(2))
                return [Stated(controller, value) for value in said]
        return []

    def _controller(self, character: int, states: int) -> Phrase:
        value = self.words.states(character, list(bits(states)))
        return sentence_of(self.words, [Stated(character, value)], capital=False)
