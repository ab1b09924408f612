"""A taxon set against those most like it: "Differs from G. molle in petals 2 mm wide (vs 4–5)"."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache

from ...keys.problem import make_problem
from ...keys.traits import Traits
from ...matrix import Matrix, bits
from ...matrix.separation import separated_by
from ..names import short_names
from ..phrases import Phrase, cut, ended, joined, phrase, words_of
from ..sentences import Said, sentence_of
from .cells import CellWords

NEAREST = 3
_MOST_CHARACTERS = 3


class Neighbours:
    def __init__(
        self, matrix: Matrix, taxa: Iterable[int], characters: Iterable[int] | None = None
    ) -> None:
        self._matrix = matrix
        self._problem = make_problem(matrix, taxa, characters, for_keys=False)
        if characters is None:
            self._problem.drop_naming()
        self._traits = Traits(self._problem)
        self._cells = CellWords(matrix, flowing=True, statistics=False, asides=False)
        self._names = short_names(matrix.taxa, bits(self._problem.taxa))
        self._value, self.nearest = cache(self._find_value), cache(self._nearest)

    def _nearest(self, taxon: int) -> list[int]:
        """By the share of the characters scored for both that separate them."""
        rivals = self._problem.taxa & ~self._matrix.families[taxon]
        apart, shared = Counter[int](), Counter[int]()
        for question in self._problem.questions:
            if not question.unknown >> taxon & 1:
                apart.update(bits(separated_by(question, taxon, rivals)))
                shared.update(bits(rivals & ~question.unknown))
        return sorted(bits(rivals), key=lambda t: (apart[t] + 1) / (shared[t] + 1))[:NEAREST]

    def comparison(self, taxon: int) -> Phrase:
        """With each of the nearest taxa in turn."""
        say, rivals = self._cells.words.say, dict[Phrase, list[Phrase]]()
        for rival in self.nearest(taxon):
            said = joined(self.contrasts(taxon, rival), ", ", say.spaced("and"))
            rivals.setdefault(said, []).append(self._names[rival])
        alike, parts = rivals.pop((), []), list[Phrase]()
        for said, own in rivals.items():
            before, _, after = say("from {} in" if parts else "Differs from {} in").partition("{}")
            parts.append(phrase(before, joined(own, ", ", say.spaced("and")), after, " ", said))
        sentences = [joined(parts, f"{say(';')} ", f"{say(';')} {say('and')} ")] if parts else []
        if alike:
            names = joined(alike, ", ", say.spaced("or"))
            sentences.append(phrase(say("The data do not separate it from"), " ", names))
        return joined(list(map(ended, sentences)), " ")

    def contrasts(self, taxon: int, rival: int) -> list[Phrase]:
        """Those of one part come together, and name it once."""
        words, parts = self._cells.words, dict[object, list[Phrase]]()
        for pair in self._traits.contrasts([1 << taxon, 1 << rival], _MOST_CHARACTERS):
            index, (mine, other) = pair[0].character, (said.shown for said in pair)
            value, theirs = self._value(taxon, index), self._value(rival, index)
            if mine and other and any(said.usually for said in pair):  # the extremes overlap
                value, theirs = (words.amount(index, words.figures(s)) for s in (mine, other))
                value = phrase(words.say("usually"), " ", value)
            theirs = _figures_only(theirs, value)
            opening, closing = "[]" if "(" in words_of(theirs) else "()"
            value = phrase(value, f" {opening}{words.say('vs')} ", theirs, closing)
            topic = words.topic(index)
            alike = parts.setdefault(topic.key if topic else index, [])
            if alike and topic and not topic.is_count:
                alike.append(phrase(topic.before, " ", value))
            else:
                alike.append(sentence_of(words, [Said(index, value)], capital=False))
        return [item for alike in parts.values() for item in alike]

    def _find_value(self, taxon: int, index: int) -> Phrase:
        cell = self._matrix.cell(taxon, index).cell
        return self._cells.said(index, cell) if cell else ()


def _figures_only(theirs: Phrase, own: Phrase) -> Phrase:
    """Without a unit that has just been said."""
    units = [re.search(r"(?<=[\d)]) [^\d()]+$", words_of(said)) for said in (theirs, own)]
    if units[0] and units[1] and units[0][0] == units[1][0] and " or " not in units[0][0]:
        return cut(theirs, 0, units[0].start())
    return theirs
