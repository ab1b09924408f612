"""The leads of a couplet as an author prints them: what the taxa have, and never what they lack."""

import re
from collections.abc import Sequence

from ...keys.burdens import excuse_of, meaningless_states
from ...keys.types import Statement
from ...matrix import bits, set_of
from ...model import Dataset
from ...text.figures import figure
from ..alternatives import is_negative, none_of
from ..flowing import FlowingWords
from ..phrases import Phrase, capitalised, phrase, words_of
from ..sentences import Said as Stated
from ..sentences import sentence_of
from .leads import LeadWords, Said

_LONGEST_DENIAL = 70
_LONG_LIST = 6


class PrintedLeads(LeadWords):
    words: FlowingWords

    def __init__(self, dataset: Dataset) -> None:
        self.words = FlowingWords(dataset)

    def couplet(self, leads: Sequence[Said]) -> list[Phrase]:
        rows = [list(statements) for statements, _ in leads]
        columns = [self._main([row[0] for row in rows], [taxa for _, taxa in leads])]
        for column in list(zip(*rows, strict=True))[1:]:
            columns.append([self._stated(said, self._value(said, False)) for said in column])
        columns = self._by_part(columns)
        texts = [sentence_of(self.words, row) for row in zip(*columns, strict=True)]
        if len({words_of(text).casefold() for text in texts}) < len(texts):
            return LeadWords(self.words.dataset).couplet(leads)
        return [text or capitalised(phrase(self.words.say("otherwise"))) for text in texts]

    def _by_part(self, columns: list[list[Stated]]) -> list[list[Stated]]:
        """What is said of one part comes together. The first character stays first."""
        parts: dict[object, list[list[Stated]]] = {}
        for column in columns:
            topic = self.words.topic(column[0].character)
            parts.setdefault(topic.key if topic else column[0].character, []).append(column)
        return [column for alike in parts.values() for column in alike]

    def _shortened(self, column: list[Statement], values: list[Phrase]) -> list[Phrase]:
        """One long list may be put as a short denial. No lead is left as "otherwise"."""
        longest = max(range(len(column)), key=lambda lead: len(words_of(values[lead])))
        index, states = column[longest].character, column[longest].states
        others = [s for lead, said in enumerate(column) if lead != longest for s in said.states]
        if others and len(self.words.state_items(index, states)) > _LONG_LIST:
            denial = self.words.all_but(index, others)
            is_plain = not words_of(denial).startswith(self.words.say("other than"))
            if is_plain and 2 * len(words_of(denial)) <= len(words_of(values[longest])):
                return [*values[:longest], denial, *values[longest + 1 :]]
        return values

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
        figures = words.figures(span)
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
        is_lacking = [a.inapplicable or a != b for a, b in zip(column, real, strict=True)]
        # A denial would be true also of the specimens to which the character does not apply.
        values = [self._value(said, False) for said in real]
        values = values if any(is_lacking) else self._shortened(real, values)
        stated = [self._stated(said, values[n]) for n, said in enumerate(real)]
        if not any(is_lacking):
            return stated
        if len(column) == 2 and (controlled := self._by_controller(column, taxa)):
            return controlled
        for position, said in enumerate(column):
            if not is_lacking[position]:
                continue
            cause = self._why_inapplicable(index, taxa[position], set_of(empty))
            cause = cause or self._excuse(said, empty)
            if cause and values[position]:
                own = sentence_of(words, [stated[position]], capital=False)
                is_long = re.search(
                    rf"[,;:]| {words.say('or')} ", words_of(phrase(values[position], cause))
                )
                link = f"{words.say(';' if is_long else ',')} {words.say('or')} "
                stated[position] = Stated(index, phrase(own, link, cause), True)
            elif cause:
                stated[position] = Stated(index, cause, True)
            else:
                stated[position] = self._denial(position, real)
        return stated

    def _excuse(self, said: Statement, empty: set[int]) -> Phrase:
        states = self.words.characters[said.character].states
        excuses = [excuse_of(states[n]) for n in empty.intersection(said.states)]
        return phrase(excuses[0]) if len(excuses) == 1 and not said.inapplicable else ()

    def _denial(self, position: int, column: list[Statement]) -> Stated:
        """Whatever the reason that the character does not apply, the other leads are untrue."""
        words, index, say = self.words, column[0].character, self.words.say
        others = [said for n, said in enumerate(column) if n != position]
        items = words.state_items(index, [state for said in others for state in said.states])
        items += [self._value(said, False) for said in others if said.has_numbers]
        denial, own = none_of(items, say), self._value(column[position], False)
        # In "not small (under 3 mm)" the bracket would seem to explain the whole denial.
        is_glossed = any(words_of(item).endswith((")", "]")) for item in items)
        is_clear = bool(items) and not (any(map(is_negative, items)) or (own and is_glossed))
        if own and not (is_clear and len(words_of(denial)) <= _LONGEST_DENIAL):
            return Stated(index, phrase(own, f"{say(',')} {say('where applicable')}"))
        if not is_clear:
            return Stated(index, phrase(say("not as above" if position else "not as below")), True)
        # What has no length is most likely not there.
        if (topic := words.topic(index)) and topic.after[:1].isalpha():
            denial = phrase("absent or ", denial)
        return Stated(index, denial)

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
