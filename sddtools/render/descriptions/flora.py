"""Descriptions for data that have no layout of their own: a sentence for each organ."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby

from ...model.text import Run
from ..phrases import Phrase, ends_in_address, words_of
from ..sentences import Said, by_organ, sentence_of
from .cells import BREAK, SPACE, CellWords, as_opening
from .sections import Place

ENDINGS = tuple(stop + quote for stop in ".?!" for quote in ("", '"', "”", "’"))


class FloraProse:
    def __init__(self, cells: CellWords, places: Mapping[int, Place]) -> None:
        self._cells, self._places = cells, places
        self._sentence = lru_cache(maxsize=1 << 15)(self._find_sentence)  # taxa share most

    def runs(self, statements: Sequence[tuple[int, Phrase]]) -> list[Run]:
        """With BREAK between paragraphs."""
        places, last, said = self._places, None, list[Run]()
        for _, group in groupby(statements, lambda pair: places[pair[0]][1:3]):
            own = [Said(index, value) for index, value in group]
            place = places[own[0].character]
            if last:
                said.append(BREAK if last.paragraph != place.paragraph else SPACE)
            if place.subheading and (not last or last.section != place.section):
                said += (*place.subheading, SPACE)
            for sentence in by_organ(self._cells.words, own):
                said += self._sentence(*sentence)
            last = place
        return said

    def _find_sentence(self, *sentence: Said) -> Phrase:
        words, (index, value, *_) = self._cells.words, sentence[0]
        if words.topic(index):
            said = sentence_of(words, sentence, in_prose=True)
        else:
            subject, _, link = self._cells.subject(index)
            said = as_opening((*subject, Run(link), *value) if subject else value)
        if not said[-1].text.endswith(ENDINGS) and not ends_in_address(words_of(said)):
            said = (*said, Run(words.say(".")))
        return (*said, BREAK if BREAK in value else SPACE)
