"""A description cut into sentences, clauses and phrases of words and figures."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ..ranges.notation import decimal_mark
from .figures import Figures, expressions, read_figures
from .words import word_set

_WORD = re.compile(
    r"\d+[a-zA-Z]+\b|[^\W\d_][\w'’]*(?:[-‐‑–/][^\W\d_][\w'’]*)*|[♂♀]+|[-‐‑–][^\W\d_]+|[^\s‘’“”\x22]"
)
_NEVER_LAST = word_set("ca c fig figs cf approx e g i vs subsp var no max min pl viz")
_REFERENCE = re.compile(
    r"[(\[](?=[^()\[\]]*?(?:\b(?:Figs?|Figures?|figs?|Plates?|Tables?|Tab|see|sensu)\b"
    r"|[A-Z][\w.]+,? (?:1[789]|20)\d\d|\bn ?= ?\d))"
    r"[^()\[\]]*[)\]]"
)


_IDLE = re.compile(
    r"\b(?:urn:|https?:|doi:)\S*(?: [0-9A-F-]{36})?(?<!\.)|"
    r"\b(?:[Ww]hen|[Ii]f|[Ww]here) present\b|\b[Ii]n (?:dorsal|lateral|ventral|frontal"
    r"|side)[ -]view\b|\b[Ii]n outline\b"
)
"""Words that change no score."""


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


class Token(NamedTuple):
    text: str
    word: str
    """In lower case."""
    start: int
    end: int
    figures: Figures | None = None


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
        yield Token(found[0], found[0].lower(), *found.span())


def tokens_of(text: str) -> Iterator[Token]:
    """References to figures and papers are passed over."""
    decimal, at = decimal_mark([text]) or ".", 0
    references = {found.start(): found.end() for found in _REFERENCE.finditer(text)}
    blanked = _IDLE.sub(_blank, _REFERENCE.sub(_blank, text))
    for start, middle, end in expressions(blanked):
        # "2n" and "3rd" are words.
        if (
            blanked[middle : middle + 1].isalpha()
            and blanked[middle - 1].isdigit()
            and blanked[middle] != "x"
        ):
            continue
        if re.match(r"\dm-[a-z]", blanked[max(0, middle - 2) : middle + 2]):
            continue  # the vein 1m-cu
        if (
            middle == end
            and (after := references.get(middle + 1))
            and "n =" in text[middle:after].replace("n=", "n =")
        ):
            end = after
        if re.search(r"\b(?:Figs?|figs?)\.? ?$", blanked[max(0, start - 7) : start]):
            continue
        yield from _words(blanked, at, start)
        figures = read_figures(text[start:middle], text[middle:end], decimal)
        # A last full stop may also end the sentence.
        at = end - (
            text[end - 1] == "." and (end == len(text) or text[end + 1 : end + 2].isupper())
        )
        yield Token(text[start:end], "", start, end, figures)
    yield from _words(blanked, at, len(text))


def _ends_sentence(tokens: list[Token], index: int) -> bool:
    before, after = tokens[index - 1], tokens[index + 1 : index + 2]
    if not after:
        return True
    is_initial = len(before.text) == 1 and before.text.isupper() and after[0].text[0].islower()
    starts = (
        after[0].start > tokens[index].end + 8
        or after[0].text[0].isupper()
        or after[0].text[0] in "♂♀"
        or after[0].word == "2n"
        or [token.word for token in tokens[index + 2 : index + 3]] == ["species"]
    )
    is_a_code = before.text.isupper() and after[0].start == tokens[index].end  # "MB.C.302"
    is_initial = is_initial or is_a_code
    return starts and not is_initial and (before.word not in _NEVER_LAST or before.text == "I")


def phrases_of(text: str) -> list[Phrase]:
    tokens = list(tokens_of(text))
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
        elif mark == ":" and tokens[index + 1 : index + 2] and tokens[index + 1].figures:
            continue  # "Length: 3 mm"
        elif mark != "." or _ends_sentence(tokens, index):
            if mark == "." and not any(
                later.text in ")]" for later in tokens[index + 1 : index + 2]
            ):
                del levels[1:]  # a bracket that was never closed
            levels[-1][-1].closer = ":" if mark == "—" else mark
            levels[-1].append(Phrase(levels[-1][-1].closer))
    return levels[0]
