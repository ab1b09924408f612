"""A description cut into sentences, clauses and phrases of words and figures."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from .figures import Figures, expressions, read_figures
from .habits import Habits, habits_of, marked_plainly
from .words import PROPERTIES, word_set

_WORD = re.compile(
    r"\d+[a-zA-Z]+\b|[^\W\d_][\w'’]*(?:[-‐‑–/]\w[\w'’]*)*|[♂♀]+|[-‐‑–][^\W\d_]+|[^\s‘’“”\x22]"
)
_ORDINALS = {"1st": "first", "2nd": "second", "3rd": "third", "4th": "fourth", "5th": "fifth"}
_NEVER_LAST = word_set("ca c fig figs cf approx e g i vs subsp var no max min pl viz abd ant th")
_REFERENCE = re.compile(
    r"[(\[](?=[^()\[\]]*?(?:\b(?:Figs?|Figures?|figs?|Plates?|Tables?|Tab|see|sensu)\b"
    r"|[A-Z][\w.]+,? (?:1[789]|20)\d\d|\b[nN] ?= ?\d))"
    r"[^()\[\]]*[)\]]"
)


_IDLE = re.compile(
    r"\b(?:urn:|https?:|doi:)\S*(?: [0-9A-F-]{36})?(?<!\.)|"
    r"\b(?:[Ww]hen|[Ii]f|[Ww]here) present\b|\b[Ii]n (?:dorsal|lateral|ventral|frontal"
    r"|side)[ -]view\b|\b[Ii]n outline\b|(?<=[:;] )\d\)(?= [a-z])"
)
"""Words that change no score."""
_WORD_OF_DIGITS = re.compile(r"[\d–-]+(?:[a-wyzA-Z]{1,3}\b|-[A-Z])")
_NO_CHARACTER = re.compile(
    r" ?(?:days?|d|weeks?|wks?|months?|years?|yrs?|h|hours?|min|km|nd|rd|th|st|[×x]? ?magnif\w+)\b"
    r"|(?<=[°˚º]) ?[CNSEW]\b| ?C\b"
)
"""What follows a time, a temperature, a latitude or the like."""
_NO_CHARACTER_AFTER = re.compile(
    r"\b(?:[Ff]igs?\.?|[Ff]igures?|[Tt]ab(?:le|\.)|[nN] ?=|no\.) ?$|[A-Z][a-z]?-$"
)


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _blank_reference(found: re.Match[str]) -> str:
    """One with sizes of its own is kept. After a figure, they are that figure's statistics."""
    before = found.string[max(0, found.start() - 6) : found.start()]
    is_after_a_figure = re.search(r"(?:[\d)]|\b[cmµμ]m) ?$", before)
    has_sizes = re.search(r"\d ?[cmµμ]m\b", found[0]) and not re.search("(?i)scale", found[0])
    return found[0] if has_sizes and not is_after_a_figure else _blank(found)


class Token(NamedTuple):
    text: str
    word: str
    """In lower case."""
    start: int
    end: int
    figures: Figures | None = None
    is_number: bool = False
    """It names one of a series, as in "segment 2"."""


@dataclass(slots=True)
class Phrase:
    """What stands between two marks of punctuation."""

    opener: str
    """The mark before it. That of an aside is an opening bracket."""
    tokens: list[Token] = field(default_factory=list)
    asides: list[tuple[int, list["Phrase"]]] = field(default_factory=list)
    """Each bracket, with the number of tokens before it."""
    closer: str = ""


def _words(text: str, start: int, end: int) -> Iterator[Token]:
    for found in _WORD.finditer(text, start, end):
        word = found[0].lower()
        yield Token(found[0], _ORDINALS.get(word, word), *found.span())


def _is_no_figure(text: str, start: int, end: int) -> bool:
    """ "2n" is a word, and so are the veins 1m-cu and 2-SR."""
    is_whole = not text[start:end].strip("0123456789–-")
    return bool(
        (is_whole and _WORD_OF_DIGITS.match(text, start))
        or re.match(r"\dm-[a-z]", text[max(0, end - 2) : end + 2])
        or _NO_CHARACTER.match(text, end)
        or _NO_CHARACTER_AFTER.search(text, max(0, start - 9), start)
    )


def tokens_of(printed: str, habits: Habits) -> Iterator[Token]:
    """References to figures and papers are passed over."""
    text, at = marked_plainly(printed), 0
    references = {found.start(): found.end() for found in _REFERENCE.finditer(text)}
    blanked = _IDLE.sub(_blank, _REFERENCE.sub(_blank_reference, text))
    for start, middle, end in expressions(blanked, habits):
        if _is_no_figure(blanked, start, middle):
            continue
        after = references.get(middle + 1, end) if middle == end else end
        end = after if re.search(r"\b[nN] ?=", text[middle:after]) else end
        yield from _words(blanked, at, start)
        figures = read_figures(text[start:middle], text[middle:end], habits)
        # A last full stop may also end the sentence.
        at = end - (
            text[end - 1] == "." and (end == len(text) or text[end + 1 : end + 2].isupper())
        )
        yield Token(printed[start:end], "", start, end, figures)
    yield from _words(blanked, at, len(text))


def _ends_sentence(tokens: list[Token], index: int) -> bool:
    before, after = tokens[index - 1], tokens[index + 1 : index + 2]
    if not after:
        return True
    is_initial = len(before.text) == 1 and before.text.isupper() and after[0].text[0].islower()
    is_a_word = len(before.word) > 4 and before.word not in PROPERTIES  # "Length. 3 mm"
    starts = (
        after[0].start > tokens[index].end + 8
        or after[0].text[0].isupper()
        or after[0].text[0] in "♂♀"
        or after[0].word == "2n"
        or (after[0].figures and is_a_word and after[0].start > tokens[index].end)
        or [token.word for token in tokens[index + 2 : index + 3]] == ["species"]
    )
    is_a_code = before.text.isupper() and after[0].start == tokens[index].end  # "MB.C.302"
    is_initial = is_initial or is_a_code
    return (
        bool(starts) and not is_initial and (before.word not in _NEVER_LAST or before.text == "I")
    )


def phrases_of(text: str) -> list[Phrase]:
    tokens = list(tokens_of(text, habits_of(text)))
    levels: list[list[Phrase]] = [[Phrase(".")]]
    for index, token in enumerate(tokens):
        mark, current = token.text, levels[-1][-1]
        if mark == "/" and 0 < index < len(tokens) - 1 and tokens[index - 1].figures:
            mark = "," if tokens[index + 1].word.isalpha() else mark  # "femur 1.6/ tibia 1.2"
        if token.figures or mark not in ".,;:()[]—":
            current.tokens.append(token)
        elif mark in "([":
            levels.append([Phrase("(")])
            current.asides.append((len(current.tokens), levels[-1]))
        elif mark in ")]":
            del levels[max(1, len(levels) - 1) :]
        elif mark in ":—" and tokens[index + 1 : index + 2] and tokens[index + 1].figures:
            if current.tokens and current.tokens[-1].figures:  # a proportion
                current.tokens.append(token)
            continue  # "Length: 3 mm"
        elif mark != "." or _ends_sentence(tokens, index):
            if mark == "." and not any(
                later.text in ")]" for later in tokens[index + 1 : index + 2]
            ):
                del levels[1:]  # a bracket that was never closed
            levels[-1][-1].closer = ":" if mark == "—" else mark
            levels[-1].append(Phrase(levels[-1][-1].closer))
    return levels[0]
