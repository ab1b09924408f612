"""Phrases: styled runs on one line, and the ways of putting them together."""

import re
from collections.abc import Iterable, Sequence

from ..model.text import NoteMode, Run, Style, Text, escape, runs, single_spaced

Phrase = tuple[Run, ...]
_FIRST_WORD = re.compile(r"[\s(\[\"'‘“]*(\w[\w]*)?")
_ADDRESS = re.compile(r"(?:[a-z][a-z0-9+.-]{1,20}://|www\.|doi:|urn:)\S*", re.IGNORECASE)


def ends_in_address(text: str) -> bool:
    """Whatever is put after a web address becomes part of it."""
    return bool(_ADDRESS.fullmatch(text.rpartition(" ")[2]))


def phrase(*parts: str | Iterable[Run]) -> Phrase:
    """The parts end to end, with single spaces and none at either end. Strings are literal."""
    result: list[Run] = []
    for part in parts:
        for run in (Run(part),) if isinstance(part, str) else part:
            text = single_spaced(run.text)
            if not result or result[-1].text.endswith(" "):
                text = text.lstrip(" ")
            if text and result and result[-1].styles == run.styles and not run.keep_case:
                result[-1] = result[-1].saying(result[-1].text + text)
            elif text:
                result.append(run.saying(text))
    if result and (last := result.pop()).text != " ":
        result.append(last.saying(last.text.rstrip(" ")))
    return tuple(result)


def read(text: Text, notes: NoteMode = "drop") -> Phrase:
    if isinstance(text, str) and "<" not in text and "&" not in text and text.isprintable():
        words = " ".join(text.split())
        return (Run(words),) if words else ()
    return phrase(runs(text, notes))


def words_of(said: Iterable[Run]) -> str:
    return "".join(run.text for run in said)


def styled(said: Iterable[Run], style: Style) -> Phrase:
    return tuple(run._replace(styles=run.styles | {style}) for run in said)


def markup(said: Iterable[Run]) -> str:
    """The reverse of `read`."""
    result = ""
    for run in said:
        text = escape(run.text)
        for style in sorted(run.styles):
            text = f"<{style}>{text}</{style}>"
        result += text
    return result


def cut(said: Phrase, start: int, end: int | None = None) -> Phrase:
    """A slice by letters, its spaces kept."""
    result, position = [], 0
    for run in said:
        stop = None if end is None else max(0, end - position)
        if text := run.text[max(0, start - position) : stop]:
            result.append(run.saying(text))
        position += len(run.text)
    return tuple(result)


def joined(items: Sequence[Phrase], between: str, last: str | None = None) -> Phrase:
    parts: list[str | Phrase] = []
    for position, item in enumerate(items, 1):
        parts += [last if last and position == len(items) else between, item]
    return phrase(*parts[1:])


def ended(said: Phrase) -> Phrase:
    """With a full stop, unless it has one or ends in a web address."""
    text = words_of(said)
    return said if text.endswith((".", "?", "!")) or ends_in_address(text) else phrase(said, ".")


def capitalised(said: Phrase) -> Phrase:
    return _recased(said, upper=True)


def lowered(said: Phrase) -> Phrase:
    return said if said and "i" in said[0].styles else _recased(said, upper=False)


def _recased(said: Phrase, upper: bool) -> Phrase:
    """Symbols such as mRNA, pH, m2 and X keep their case, as does whatever is marked to."""
    found = _FIRST_WORD.match(said[0].text) if said and not said[0].keep_case else None
    if not found or not (word := found[1]):
        return said
    if _ADDRESS.match(said[0].text, found.start(1)):
        return said
    if word.lower() != "a" and not (word.isalpha() and word[1:].islower()):
        return said
    text, at = said[0].text, found.start(1)
    if word == "A" and not re.match(r"A [a-z]{3}", text[at:]):
        return said
    letter = text[at].upper() if upper else text[at].lower()
    return (said[0].saying(text[:at] + letter + text[at + 1 :]), *said[1:])
