"""Subjects that have no noun: "these", "the upper ones", or the II of "segment I 3 mm, II 4 mm"."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from .lexicon import Lexicon
from .nouns import NounFinder, Nouns, is_numeral
from .statements import Part
from .tokens import Token
from .words import SIZES

_CODE = re.compile(r"[A-Za-z]{1,2}\d[a-z]?")


class Known(NamedTuple):
    """The parts that such a subject may stand for."""

    subjects: list[Part]
    last_named: Part | None
    lister: Part | None
    """The part whose pieces this sentence lists."""
    series: Part | None
    """The last part that is one of a series."""


def _another(part: Part, end: int) -> Nouns:
    return Nouns([replace(part, sizes=set())], end, (0, 0))


class Unnamed:
    def __init__(self, lexicon: Lexicon, nouns: NounFinder) -> None:
        self._lexicon, self._nouns = lexicon, nouns

    def same(self, tokens: Sequence[Token], start: int, known: Known) -> list[Part]:
        """What "these" or "each" stands for."""
        word = tokens[start].word
        if word not in ("these", "those", "each") or not known.last_named:
            return []
        if self._nouns.at(tokens, start + 1, is_expected=False):
            return []
        return self._several(known) if word == "each" else [known.last_named]

    def another(self, tokens: Sequence[Token], start: int, known: Known) -> Nouns | None:
        """ "those of the disc florets", or a number of a series."""
        first, last = tokens[start], known.subjects[0] if known.subjects else None
        if last and first.word in ("those", "that") and tokens[start + 1 :]:
            is_of = tokens[start + 1].word == "of"
            owner = self._nouns.at(tokens, start + 2, is_expected=True) if is_of else None
            return owner and _another(replace(last, owner=owner.parts[0], which=()), owner.end)
        is_alone = not tokens[1:] or any(one.figures for one in tokens[start + 1 : start + 3])
        is_roman = is_numeral(first) and first.text[0] in "IVX" and (is_alone or known.series)
        is_a_code = is_numeral(first) or (is_alone and _CODE.fullmatch(first.text))
        is_in_series = last and (last.number or last.noun.endswith("etae"))
        if is_roman or first.is_number or (is_a_code and is_in_series):
            return _another(replace(_series_of(first.text, known), number=first.text), start + 1)
        return None

    def placed(self, tokens: Sequence[Token], start: int, known: Known) -> Nouns | None:
        """ "the upper ones", or "sterile 17-30 cm" after "fertile"."""
        positions, end = self._lexicon.glossary.positions, start
        while tokens[end:] and (
            tokens[end].word in positions or tokens[end].word in ("the", "ones")
        ):
            end += 1
        which = tuple(token.word for token in tokens[start:end] if token.word in positions)
        if not (which and known.subjects and tokens[end:]):
            return None
        if len(which) == end - start and (which[-1] in SIZES or not tokens[end].figures):
            return None
        parts = [replace(part, which=which, sizes=set()) for part in self._several(known)]
        return Nouns(parts, end, (0, 0))

    def _several(self, known: Known) -> list[Part]:
        """What "each" or "the longest" is one of: the subject, unless that is a single thing."""
        last, is_plural = known.last_named, self._lexicon.is_plural
        is_single = not any(is_plural(part.noun) for part in known.subjects)
        return [last] if last and is_single and is_plural(last.noun) else known.subjects


def _series_of(number: str, known: Known) -> Part:
    last = known.subjects[0] if known.subjects else None
    for part in (last, known.lister):
        if part and part.number:
            return part
    if last and known.lister and not last.sizes:
        return last
    # After "scape 0.3, pedicel 0.1", III is no pedicel.
    is_resumed = number == "I" or not known.lister
    return known.series if known.series and is_resumed else Part("segment")
