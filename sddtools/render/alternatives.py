"""Several states in one statement, joined so that it is plain where each ends."""

import re
from collections.abc import Sequence
from decimal import Decimal

from ..text.vocabulary import ENGLISH, Vocabulary
from .phrases import Phrase, cut, joined, phrase, words_of

_PREPOSITION = re.compile(r"(?:of|with|in|on|at) ")
_NEGATIVE = re.compile(r"\b(?:no|not|non|neither|never|without|absent|lacking|\w+less)\b", re.I)
_COMPOUND = re.compile(r"[,;:]| (?:or|and|to|but) ")
_ASIDE = re.compile(r" (?:\([^()]*\)|\[[^][]*\])")
_FIGURE = r"\d+(?:\.\d+)?"
_CLASS = re.compile(
    rf"(?:(?P<low>{_FIGURE}) ?[-–] ?|(?:less than|under|up to|<) ?|(?P<above>more than|over|>) ?)"
    rf"(?P<high>{_FIGURE}) ?(?P<unit>[µμmc]?m\b[a-z ]*|%|)"
)
_SHORT_STATE = 30


def _is_compound(text: str) -> bool:
    """What is in brackets cannot run into the next state."""
    return bool(_COMPOUND.search(_ASIDE.sub("", text)))


def is_negative(said: Phrase) -> bool:
    return bool(_NEGATIVE.search(_ASIDE.sub("", words_of(said))))


def alternatives(items: Sequence[Phrase], say: Vocabulary = ENGLISH) -> Phrase:
    """ "a, b or c"; but "a, or b, or c" where the items could be taken to run together."""
    texts = list(map(words_of, items))
    if any(_is_compound(t) or len(t) > _SHORT_STATE for t in texts) or any(
        re.match(r"(?:not|no|without) ", t) for t in texts[:-1]
    ):
        return joined(items, f"{say(',')} {say('or')} ")
    return joined(items, f"{say(',')} ", say.spaced("or"))


def grouped(items: Sequence[Phrase], say: Vocabulary) -> Phrase:
    """As `alternatives`, for states that may hold commas.

    "free, flat" and "free, domed" give "free (flat or domed)". Others are parted by semicolons.
    """
    texts = list(map(words_of, items))
    if len(items) < 2 or not any(", " in _ASIDE.sub("", text) for text in texts):
        return alternatives(items, say)
    heads: dict[Phrase, list[Phrase]] = {}
    for item, text in zip(items, texts, strict=True):
        head, _, tail = text.partition(", ")
        if not tail or _COMPOUND.search(tail) or re.search(r"[(\[]|\bor\b", text):
            head, tail = text, ""
        heads.setdefault(cut(item, 0, len(head)), []).append(cut(item, len(text) - len(tail)))
    if len(heads) < len(items) and all(all(tails) or len(tails) == 1 for tails in heads.values()):
        items = [
            phrase(head, " (", alternatives(tails, say), ")") if all(tails) else head
            for head, tails in heads.items()
        ]
    if any(", " in _ASIDE.sub("", words_of(item)) for item in items):
        return joined(items, f"{say(';')} {say('or')} ")
    return alternatives(items, say)


def from_to(first: Phrase, last: Phrase, say: Vocabulary) -> Phrase:
    """ "linear to ovate". Empty if the ends could not be read as those of a range."""
    start, end = words_of(first), words_of(last)
    if _is_compound(f"{start} {end}") or is_negative(first) or is_negative(last):
        return ()
    if lead_in := _PREPOSITION.match(end):
        if not start.startswith(lead_in[0]):
            return ()  # "entire to with teeth"
        last = cut(last, lead_in.end())
    return phrase(first, say.spaced("to"), last)


def merged_classes(
    states: Sequence[Phrase], chosen: Sequence[int], say: Vocabulary
) -> list[Phrase]:
    """ "1–3 mm" from "1–2 mm" and "2–3 mm". Empty unless each chosen state is such a class."""
    runs: list[list[re.Match[str]]] = []
    for state in chosen:
        if not (found := _CLASS.fullmatch(words_of(states[state]))):
            return []
        if state - 1 in chosen and _adjoin(runs[-1][-1], found):
            runs[-1].append(found)
        else:
            runs.append([found])
    said = []
    for first, *rest in runs:
        last = rest[-1] if rest else first
        if not rest or (last["above"] and not first["low"]):
            said += [one[0] for one in (first, *rest)]
            continue
        start = f"{first['low']}–" if first["low"] else f"{say('up to')} "
        figures = f"{say('at least')} {first['low']}" if last["above"] else start + last["high"]
        said.append(f"{figures}{' ' * (last['unit'] != '%')}{last['unit']}")
    return list(map(phrase, said))


def _adjoin(lower: re.Match[str], upper: re.Match[str]) -> bool:
    """No figure of their precision lies between them."""
    start = upper["high"] if upper["above"] else upper["low"]
    if not start or lower["above"] or lower["unit"] != upper["unit"]:
        return False
    places = max(len(figure.partition(".")[2]) for figure in (start, lower["high"]))
    gap = Decimal(start) - Decimal(lower["high"])
    return 0 <= gap <= (Decimal(1).scaleb(-places) if lower["low"] and upper["low"] else 0)


def none_of(items: Sequence[Phrase], say: Vocabulary) -> Phrase:
    if any(is_negative(item) or _is_compound(words_of(item)) for item in items):
        return phrase(say("other than"), " ", alternatives(items, say))
    opening = say("neither" if len(items) > 1 else "not")
    return phrase(opening, " ", joined(items, ", ", say.spaced("nor")))
