"""Descriptions for data that have no layout of their own: a sentence for each organ."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from ...model.text import Run
from ..phrases import Phrase, ends_in_address, words_of
from ..sentences import Said, by_organ, sentence_of
from .cells import BREAK, SPACE, CellWords, as_opening
from .sections import Place

ENDINGS = tuple(stop + quote for stop in ".?!" for quote in ("", '"', "”", "’"))


def flora_prose(
    statements: Sequence[tuple[int, Phrase]], cells: CellWords, places: Mapping[int, Place]
) -> Iterator[Run]:
    """With BREAK between paragraphs."""
    words, last = cells.words, None
    for _, group in groupby(statements, lambda pair: places[pair[0]][1:3]):
        own = [Said(index, value) for index, value in group]
        place, sentences = places[own[0].character], list(by_organ(words, own))
        if last:
            yield BREAK if last.paragraph != place.paragraph else SPACE
        if place.subheading and (not last or last.section != place.section):
            yield from (*place.subheading, SPACE)
        for sentence in sentences:
            index, value, _ = sentence[0]
            if words.topic(index):
                said = sentence_of(words, sentence, in_prose=True)
            else:
                subject, _, link = cells.subject(index)
                said = as_opening((*subject, Run(link), *value) if subject else value)
            yield from said
            if not said[-1].text.endswith(ENDINGS) and not ends_in_address(words_of(said)):
                yield Run(words.say("."))
            yield BREAK if BREAK in value else SPACE
        last = place
