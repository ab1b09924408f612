"""Giving the states in a phrase to the parts that they are said of."""

import re
from collections.abc import Sequence

from ...text.frequency import SHARES
from .figures import NUMBER_WORDS
from .nouns import Nouns
from .progress import Progress
from .qualities import Said, qualities_of, with_place
from .statements import Part, Quality, Statement
from .tokens import Token
from .words import BRINGS_IN, PLACES, TOPICS

_COVERED = ("covered", "clothed", "set", "beset")
_HAS = ("lacking", "forming", "showing", "shows", "bear", "bears", "possess", "possesses")
_ANY = {"distinct", "obvious", "apparent", "visible", "evident"}
_OF_THE_WHOLE = ("growth form", "duration")
_OF_AN_EDGE = ("apex", "base", "margin")
"""Said of a leaf, these are the shapes of its pieces."""


def is_uncommon(word: str) -> bool:
    """Whether it is a word of frequency that leaves room for other specimens."""
    return SHARES.get(word, 1) < 0.75


def _often(tokens: Sequence[Token]) -> str:
    return next((token.word for token in tokens if token.word in SHARES), "")


def _is_a_verb(word: str, following: str) -> bool:
    """As in "tapering into a beak" and "lacking hairs"."""
    return following == "into" or (word in ("lacking", "scattered") and following not in PLACES)


class Stater:
    def __init__(self, progress: Progress) -> None:
        self._text, self._lexicon, self._nouns = progress.text, progress.lexicon, progress.nouns
        self._subjects, self._statements = progress.subjects, progress.statements
        self._often = ""
        self._is_unsure = False
        """After "stamens with filaments 2 mm long," a state may be of either."""
        self._tokens: Sequence[Token] = ()

    def read(self, tokens: Sequence[Token], start: int, opener: str) -> Sequence[Token]:
        """Gives back the words from any second subject on."""
        subjects, self._tokens = self._subjects, tokens
        if subjects.found:
            self._before_the_noun(subjects.found, tokens)
        goes_on = opener == "," and not start and tokens[0].word in ("or", "to", "and")
        carried = self._often if goes_on else ""
        self._often = _often(tokens[start : start + 2]) or carried
        end = next((at for at in range(start, len(tokens)) if tokens[at].figures), len(tokens))
        said, taken = qualities_of(tokens[start:end], self._lexicon, carried)
        rest = tokens[start + taken : end]
        second = self._second_subject(rest) if said and end == len(tokens) else ()
        is_of_another = rest and self._lexicon.kind(rest[0].word) == "noun"
        last = tokens[start + taken - 1] if taken else None
        if last and rest and _is_a_verb(last.word, rest[0].word):
            said = [one for one in said if one.end != last.end]
        self._is_unsure = self._is_unsure and opener == "," and not subjects.found
        if not (is_of_another or self._is_unsure):
            said = list(with_place(said, () if second else rest, self._text))
            self._state(said + self._after_a_place(said, rest), subjects.current)
        for at in range(start, len(tokens) - len(second)):
            word, before = tokens[at].word, tokens[at - 1].word if at else ""
            is_made_of = word in ("of", "by") and (not at or before.endswith(("ed", "ing")))
            if word in BRINGS_IN or word in _HAS or is_made_of:
                self._had(tokens, at)
            elif tokens[at].word in _COVERED:
                self._covered(tokens, at)
        return second

    def _after_a_place(self, said: list[Said], rest: Sequence[Token]) -> list[Said]:
        """The last of "appressed to the axis or ascending"."""
        words = [token.word for token in rest]
        if not (said and "or" in words and words[0] in PLACES) or BRINGS_IN.intersection(words):
            return []
        tail = rest[words.index("or") + 1 :]
        others, taken = qualities_of(tail, self._lexicon)
        return [one for one in others if one.property == said[-1].property and taken == len(tail)]

    def _before_the_noun(self, found: Nouns, tokens: Sequence[Token]) -> None:
        """ "Erect perennial herbs". Before any other noun, such words only say which is meant."""
        said, _ = qualities_of(tokens[found.adjectives[0] : found.end], self._lexicon)
        if any(one.property in _OF_THE_WHOLE for one in said):
            self._state(said, [self._subjects.whole()])

    def _second_subject(self, rest: Sequence[Token]) -> Sequence[Token]:
        found = (
            self._nouns.at(rest, 1, is_expected=False) if rest and rest[0].word == "and" else None
        )
        return rest[1:] if found and qualities_of(rest[found.end :], self._lexicon)[0] else ()

    def _covered(self, tokens: Sequence[Token], at: int) -> None:
        """ "densely covered with hairs" is hairy."""
        nouns = (t for t in tokens[at:] if t.word and self._lexicon.kind(t.word) == "noun")
        if (noun := next(nouns, None)) and re.fullmatch("hairs|trichomes|setae", noun.word):
            hairy = Quality("hairy", often=_often(tokens[:at]))
            self._state(
                [Said("indument", [hairy], tokens[at].start, noun.end)], self._subjects.current
            )

    def _had(self, tokens: Sequence[Token], at: int) -> None:
        """ "with brown tips", "without rhizomes"."""
        first = tokens[at + 1] if at + 1 < len(tokens) else tokens[at]
        start = at + 1 + bool(first.figures or first.word in NUMBER_WORDS or first.word == "no")
        found, subjects = (
            self._nouns.at(tokens, start, is_expected=True, loosely=True),
            self._subjects,
        )
        is_denied = any(token.word in ("not", "never") for token in tokens[max(0, at - 3) : at])
        if not found or is_denied or found.parts[0].noun in TOPICS:
            return
        often = _often(tokens[:at])
        said, _ = qualities_of(tokens[slice(*found.adjectives)], self._lexicon)
        span = tokens[at].start, tokens[found.end - 1].end
        if is_uncommon(often) and tokens[at].word == "with":  # it is the part that is rare
            said.insert(0, Said("presence", [Quality("present", often=often)], *span))
        if tokens[at].word in ("without", "lacking") or first.word == "no":
            lacking = [Quality("absent", often=often)]
            told = {token.word for token in tokens[slice(*found.adjectives)]} - _ANY
            is_plain = told <= set(found.parts[0].which) and tokens[at - 1].word != "or"
            said = [Said("presence", lacking, *span)] * is_plain
        subject, named = subjects.current[-1] if subjects.current else None, subjects.last_named
        for part in map(subjects.mention, found.parts):
            is_organ = self._lexicon.rank(part.noun) == "organs"
            part.context, part.owner = subject, part.owner or (None if is_organ else subject)
        if any(token.figures for token in tokens[at:]):
            subjects.last_named = named
            is_measured = any(token.figures for token in tokens[found.end :][:1])
            self._is_unsure = is_measured and self._lexicon.rank(found.parts[0].noun) == "organs"
        self._state(said, found.parts)
        after, taken = qualities_of(tokens[found.end :], self._lexicon)
        if after and found.end + taken == len(tokens):
            self._state(after, found.parts[-1:])
            if self._lexicon.rank(found.parts[0].noun) == "organs":
                # "flowers with calyx tubular, 3 mm long" goes on about the calyx.
                subjects.current = [subjects.place(found.parts[0])]
                subjects.chain += subjects.current

    def _state(self, found: list[Said], parts: list[Part]) -> None:
        subjects, tokens = self._subjects, self._tokens
        for said in found:
            owners = parts
            if said.property in _OF_THE_WHOLE or not (parts or subjects.chain):
                is_of_a_part = said.property in (*_OF_AN_EDGE, "presence")
                owners = [] if is_of_a_part else [subjects.whole()]
            for part in filter(None, (self._owner(part, said.property) for part in owners)):
                property = "shape" if said.property in _OF_AN_EDGE else said.property
                text = self._text[said.start : said.end]
                statement = Statement(part, property, tokens[0].start, tokens[-1].end, text)
                statement.states, statement.circumstance = list(said.qualities), said.place
                statement.is_hedged = all(is_uncommon(one.often) for one in said.qualities)
                self._statements.append(statement)

    def _owner(self, part: Part, property: str) -> Part | None:
        noun = self._lexicon.singular(part.noun)
        is_named = any(token.word == part.noun for token in self._tokens)
        if noun in ("apex", "base"):
            # "base cuneate, glabrous" has gone back to the leaf.
            return part if is_named or property in ("shape", *_OF_AN_EDGE) else part.context
        if noun == "margin" and not is_named and property not in ("margin", "section"):
            last = self._statements[-1] if self._statements else None
            goes_on = last and last.part is part and last.property == property
            return part if goes_on or any("cili" in one.word for one in self._tokens) else None
        if property in _OF_AN_EDGE and noun != property:
            return Part(property, owner=part, kinds=part.kinds, is_implied=True)
        return part
