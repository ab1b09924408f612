"""Several states in one statement, joined so that it is plain where each ends."""

import re
from collections.abc import Sequence

from ..text.vocabulary import ENGLISH, Vocabulary
from .phrases import Phrase, cut, joined, phrase, words_of

_PREPOSITION = re.compile(r"(?:of|with|in|on|at) ")
_NEGATIVE = re.compile(r"\b(?:no|not|non|neither|never|without|absent|lacking|\w+less)\b", re.I)
_COMPOUND = re.compile(r"[,;:]| (?:or|and|to|but) ")
_SHORT_STATE = 30


def alternatives(items: Sequence[Phrase], say: Vocabulary = ENGLISH) -> Phrase:
    """ "a, b or c"; but "a, or b, or c" where the items could be taken to run together."""
    texts = list(map(words_of, items))
    if any(_COMPOUND.search(t) or len(t) > _SHORT_STATE for t in texts) or any(
        re.match(r"(?:not|no|without) ", t) for t in texts[:-1]
    ):
        return joined(items, f"{say(',')} {say('or')} ")
    return joined(items, f"{say(',')} ", say.spaced("or"))


def from_to(first: Phrase, last: Phrase, say: Vocabulary) -> Phrase:
    """ "linear to ovate". Empty if the ends could not be read as those of a range."""
    ends = f"{words_of(first)} {words_of(last)}"
    if _COMPOUND.search(ends) or _NEGATIVE.search(ends):
        return ()
    lead_in = _PREPOSITION.match(ends)
    if lead_in and words_of(last).startswith(lead_in[0]):
        last = cut(last, lead_in.end())
    return phrase(first, say.spaced("to"), last)


def none_of(items: Sequence[Phrase], say: Vocabulary) -> Phrase:
    if any(_NEGATIVE.search(t) or _COMPOUND.search(t) for t in map(words_of, items)):
        return phrase(say("other than"), " ", alternatives(items, say))
    if len(items) == 2:
        return phrase(say("neither"), " ", items[0], say.spaced("nor"), items[1])
    return phrase(say("not"), " ", joined(items, ", ", say.spaced("or")))
