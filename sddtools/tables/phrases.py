"""The grammar of a cell of states: "purple, rarely pink or white", "sparsely to densely hairy"."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from ..model import Link, StatusCode
from ..model.finding import fold
from ..text.frequency import RARE, SHARES
from ..text.splitting import items_between
from .cells import is_missing
from .glossary import glossary

IsLabel = Callable[[str], object]

_STATUSES: dict[str, StatusCode] = {
    "inapplicable": "inapplicable",
    "not applicable": "inapplicable",
    "[not applicable]": "inapplicable",
    "variable": "variable",
    "withheld": "withheld",
    "not described": "unknown",
    "[?;?]": "unknown",
    "[;]": "unknown",
}
_OFTEN = "|".join(sorted(SHARES, key=len, reverse=True))
_GAP = re.compile(
    r"\{(?:[^}]|\}\})*\}|\([^()]*\)|\[[^\[\]]*\]|\d[,/]\d+ ?%|\b0,\d+|\bn/a\b"
    r"|(?P<gap> and/or |[,;]? or |,? and | to | with | - | – |(?<=\S) ?\+ ?(?=[^\s+/,;-])|[/|;,&])",
    re.IGNORECASE,
)
_LINKS: dict[str, Link] = {"and": "and", "+": "and", "with": "with"}
_LINKS |= {"to": "to", "-": "to", "–": "to"}
_ASIDE = re.compile(rf" ?\(((?:or|{_OFTEN}) [^()]+)\)$", re.IGNORECASE)
_SHARE = r"(?P<share>\d+(?:[.,]\d+)? ?%|0?[.,]\d+|1[.,]0+)"
_WITH_SHARE = (
    re.compile(rf"(?P<name>.+?) ?[(\[]{_SHARE}[)\]]"),
    re.compile(rf"(?P<name>.+?) ?[:=] ?{_SHARE}"),
    re.compile(r"(?P<name>.*[^\W\d]|\{.*\}) (?P<share>\d+(?:[.,]\d+)? ?%)"),
    re.compile(r"(?P<share>\d+(?:[.,]\d+)? ?%) (?P<name>[^\W\d].*)"),
)
_MODIFIED = re.compile(rf"({_OFTEN}) (.+)", re.IGNORECASE)
_TAKES_TO = re.compile(
    r"(?:^| )(?:up|down|close|closer|next|near|due|similar|equal|subequal|parallel|perpendicular"
    r"|adjacent|adnate|attached|fused|joined|united|connected|appressed|reduced|restricted|confined"
    r"|limited|endemic|native|sensitive|tolerant|resistant|susceptible|prior|relative|opposite"
    r"|anterior|posterior|distal|proximal|transverse|extending|reaching|divided|split|adapted|able"
    r"|unable|hard|easy|difficult|touching|exposed|related|compared)$|\d$"
)
"""Words whose "to" is their own, as in "close to the stem"."""
_NO_STATE = re.compile(r"(?:the|an?|its|their|each|one another)\b|\d")
_PLACE = re.compile(
    r"(.+?) (?:at|on|near|towards?|along|around|in the|above|below|beneath|underneath|inside"
    r"|outside|within|\w+[aeiu]lly|\w+iorly)\b.*"
)
_IN_TIME = (
    re.compile(r"(?P<name>.+?) (?P<note>when .+|with age|at maturity|on drying)"),
    re.compile(
        r"(?P<note>becoming|turning|drying|fading|ripening|ageing|aging|later) (?P<name>.+)"
    ),
)
_NOTE_MARKS = re.compile("[\ue000-\uefff]")
_ANGLE = re.compile(r"\{(?:[^}]|\}\})*\}|<(?=[^\d\s=]|[^<>]*>)|>")


@dataclass(slots=True)
class Item:
    """One state or status of a cell."""

    name: str
    gap: str = ""
    """What stands before it, in lower case: "or", ",", "to"."""
    often: str = ""
    share: str = ""
    note: str = ""
    is_doubted: bool = False
    is_literal: bool = False
    """In braces, so it is the name of a state whatever it says."""

    @property
    def link(self) -> Link:
        return _LINKS.get(self.gap, "or")


def status_of(text: str) -> StatusCode | None:
    return "unknown" if is_missing(text) else _STATUSES.get(text.casefold())


def braced(name: str) -> str:
    return "{" + name.replace("}", "}}") + "}"


def unbraced(text: str) -> str:
    return text[1:-1].replace("}}", "}").strip() if is_braced(text) else text


def is_braced(text: str) -> bool:
    return text.startswith("{") and text.endswith("}")


def reads_as_itself(name: str) -> bool:
    """Whether a state's name needs no braces."""
    return not (
        re.search(r"[\d{}()<>\[\]/|;,&+?]| (?:or|to|and|[-–]) |^[=@'-]", name, re.IGNORECASE)
        or status_of(name)
        or _MODIFIED.match(name)
        or any(form.fullmatch(name) for form in _IN_TIME)
    )


def split_notes(text: str) -> list[tuple[str, str]]:
    """Stretches of words, each with the note in angle brackets that follows it."""
    result = []
    depth = start = opened = 0
    for bracket in _ANGLE.finditer(text) if "<" in text else ():
        if bracket[0] == "<":
            opened, depth = opened if depth else bracket.start(), depth + 1
        elif bracket[0] == ">" and depth:
            depth -= 1
            if not depth:
                result.append((text[start:opened].strip(), text[opened + 1 : bracket.start()]))
                start = bracket.end()
    return [*result, (text[start:].strip(), "")]


def _item(piece: str, gap: str = "") -> Item:
    name, share = piece.rstrip("? ") or piece, ""
    is_doubted = name != piece
    forms = _WITH_SHARE if "%" in name or re.search(r"[.,]\d+[)\]]?$", name) else ()
    if found := next(filter(None, (form.fullmatch(name) for form in forms)), None):
        name, share = found["name"], found["share"]
    often = ""
    if found := _MODIFIED.fullmatch(name):
        often, name = found[1].lower(), found[2]
    return Item(unbraced(name), gap, often, share, "", is_doubted, is_braced(name))


class Phrases:
    """Reads the cells of one column, which settle each other's doubts."""

    def __init__(self, texts: Iterable[str], is_label: IsLabel | None = None) -> None:
        """`is_label` knows the states of a character that is already defined."""
        self._texts, self._is_label = texts, is_label
        self.doubts: dict[str, str] = {}
        """By a cell's text, its other reading."""

    def is_known(self, name: str) -> bool:
        return bool(self._is_label and self._is_label(name))

    @cached_property
    def _alone(self) -> set[str]:
        """The states that have a cell to themselves."""
        return {fold(_item(text).name) for text in self._texts}

    @cached_property
    def company(self) -> set[str]:
        """What stands between the "or"s of any cell."""
        return {
            fold(_item(piece).name) for text in self._texts for piece in self.alternatives(text)
        }

    def alternatives(self, text: str) -> list[str]:
        if self.is_known(text):
            return [text]
        pieces = self._pieces(_without_aside(text), lambda gap: gap not in _LINKS)
        return [piece for _, piece in pieces] or [text]

    def _is_state(self, name: str) -> bool:
        return self.is_known(name) or fold(name) in self._alone or fold(name) in glossary().terms

    def _pieces(self, text: str, parts: Callable[[str], bool]) -> Iterator[tuple[str, str]]:
        """Each with the gap before it. Nothing is parted inside brackets or a known label."""
        gaps = [g.span() for g in _GAP.finditer(text) if g["gap"] and parts(_gap_word(g["gap"]))]
        end = 0
        for piece in items_between(text, gaps, self._is_one_label):
            start = text.index(
                piece, next((after for at, after in gaps if at >= end), 0) * (end > 0)
            )
            yield _gap_word(text[end:start]) if end else "", piece
            end = start + len(piece)

    def _is_one_label(self, run: str) -> bool:
        if not self._is_label or run.count("{") > 1:
            return False
        run = _NOTE_MARKS.sub("", run).strip()
        return self.is_known(run) or self.is_known(_item(run).name)

    def read(self, text: str) -> tuple[str, list[Item]]:
        """The note on the whole cell, and its items."""
        if self.is_known(text):
            return "", [Item(text, is_literal=True)]
        stretches = split_notes(text)
        leading = "" if stretches[0][0] else stretches.pop(0)[1]
        # Each note is held by a mark, so that no word of it parts the cell.
        marked = " ".join(
            words + chr(0xE000 + n) * bool(note) for n, (words, note) in enumerate(stretches)
        )
        marked = _without_aside(marked.strip())
        items: list[Item] = []
        for gap, piece in self._linked(list(self._pieces(marked, bool)) or [("", marked)]):
            marks = _NOTE_MARKS.findall(piece) if len(stretches) > 1 else []
            words = " ".join(_NOTE_MARKS.sub("", piece).split()) if marks else piece
            item = Item(words, gap, is_literal=True) if self.is_known(words) else _item(words, gap)
            item.note = "; ".join(
                stretches[(ord(mark) - 0xE000) % len(stretches)][1] for mark in marks
            )
            if items and self._qualifies(item):
                items[-1].note += f", {words}"
            elif words:
                items.append(self._timed(item))
        for left, right in reversed(list(pairwise(items))):
            self._share_noun(left, right, text)
        _spread_frequencies(items)
        return leading, items

    def _linked(self, pieces: list[tuple[str, str]]) -> list[tuple[str, str]]:
        """Puts back together the names that hold a link word, such as "close to the stem"."""
        result = pieces[:1]
        for gap, piece in pieces[1:]:
            if gap in _LINKS and not self._are_two(result[-1][1], gap, piece):
                before, words = result.pop()
                result.append((before, f"{words}{gap if gap == '+' else f' {gap} '}{piece}"))
            else:
                result.append((gap, piece))
        return result

    def _are_two(self, first: str, gap: str, second: str) -> bool:
        items = [_item(_NOTE_MARKS.sub("", piece).strip()) for piece in (first, second)]
        left, right = (item.name for item in items)
        are_sure = [item.is_literal or self.is_known(item.name) for item in items]
        if all(are_sure) or gap == "with":
            return all(are_sure)
        if gap == "to" and (_TAKES_TO.search(fold(left)) or _NO_STATE.match(fold(right))):
            return fold(left) in self.company and fold(right) in self.company
        if gap == "to" or any(are_sure) or {fold(left), fold(right)} & self.company:
            return True
        return bool(self._completed(left, right)) or all(map(self._is_state, (left, right)))

    def _qualifies(self, item: Item) -> bool:
        """Whether it says what one place is like, as in "pink, white at base"."""
        if item.gap != "," or item.is_literal or item.often or self._is_state(item.name):
            return False
        found = _PLACE.fullmatch(fold(item.name))
        return bool(found and self._is_state(_without_degrees(found[1])))

    def _timed(self, item: Item) -> Item:
        """ "white when young" is white, for a time."""
        for form in () if item.is_literal or item.note else _IN_TIME:
            if (found := form.fullmatch(item.name)) and self._is_state(found["name"]):
                item.name, item.note = found["name"], found["note"]
        return item

    def _completed(self, left: str, right: str) -> str:
        """The left with the noun that it shares with the right, if the words show that it does."""
        words = right.split()
        for start in range(1, len(words)):
            whole = " ".join([left, *words[start:]])
            if self.is_known(whole) or fold(whole) in self.company:
                return whole
        if len(words) < 2 or self._is_state(left):
            return ""
        noun = _without_degrees(right)
        if noun != right and all(map(glossary().is_degree, left.split())):
            return f"{left} {noun}"
        ending = f" {fold(right).partition(' ')[2]}"
        is_noun = sum(other.endswith(ending) and " and " not in other for other in self._alone) > 1
        return left + ending if is_noun and " " not in left else ""

    def _share_noun(self, left: Item, right: Item, text: str) -> None:
        if " " not in right.name or left.is_literal or self.is_known(left.name):
            return
        if status_of(left.name) or right.often or not left.name[0].isalpha():
            return
        whole, is_worded = self._completed(left.name, right.name), right.gap.isalpha()
        if whole and fold(left.name) not in self._alone:
            left.name = whole
        elif is_worded and (whole or not (" " in left.name or self._is_state(left.name))):
            self.doubts[text] = whole or f"{left.name} {right.name.partition(' ')[2]}"


def _without_aside(text: str) -> str:
    """ "red (rarely white)" as "red/rarely white"."""
    return _ASIDE.sub(lambda found: f"/{found[1].removeprefix('or ')}", text)


def _gap_word(gap: str) -> str:
    gap = gap.strip().lower()
    return gap.lstrip(", ") if gap[1:] and gap[0] == "," else gap[:1] if gap[:1] == ";" else gap


def _without_degrees(name: str) -> str:
    words = name.split()
    while len(words) > 1 and glossary().is_degree(words[0]):
        del words[0]
    return " ".join(words)


def _spread_frequencies(items: list[Item]) -> None:
    """ "rarely" covers a list, up to a slash or semicolon. "usually" stops at a comma."""
    for before, item in pairwise(items):
        if before.often and not (item.often or item.share):
            is_listed = item.gap == "," and SHARES[before.often] < RARE
            if is_listed or item.gap in ("or", "and/or", *_LINKS):
                item.often = before.often
