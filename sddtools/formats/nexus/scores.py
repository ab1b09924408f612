"""The FORMAT command: what one entry of a matrix means."""

import re
from decimal import Decimal, InvalidOperation
from typing import NamedTuple

from ...model import Measurement, Statistic, Status
from .building import GAP, Score, States
from .syntax import QUOTED, name_key, unquoted

GROUP = r"\([^()]*\)|\{[^{}]*\}"
_ITEMS = {"MIN", "MAX", "AVERAGE", "MEDIAN", "SAMPLESIZE", "VARIANCE", "STDERROR"}
_SYNONYMS = {"MEAN": "AVERAGE", "MINIMUM": "MIN", "MAXIMUM": "MAX", "STATES": "AVERAGE"}
_RANGE = re.compile(r"(-?[0-9.]+)-(-?[0-9.]+)")
_INAPPLICABLE = Status(code="inapplicable")


class Parts(NamedTuple):
    """The items of one entry that are no statistics, such as a landmark's x and y."""

    scores: tuple[Score, ...]


class Scorer:
    def __init__(self, settings: dict[str, str], state_labels: dict[int, list[str]]) -> None:
        self._settings, self._labels = settings, state_labels
        self.continuous = settings.get("DATATYPE", "").upper() == "CONTINUOUS"
        self.by_words = self.continuous or self.is_on("TOKENS")
        self._fold = str if self.is_on("RESPECTCASE") else str.upper
        self._missing, self._gap, self._match = (
            self._fold(settings.get(name, default).strip("'\""))
            for name, default in (("MISSING", "?"), ("GAP", "-"), ("MATCHCHAR", ""))
        )
        listed = re.sub(r"""[\s'"]""", "", settings.get("SYMBOLS", ""))
        spelt = re.sub(r"(\w)~(\w)", _spelt_range, self._fold(listed or "0~9A~Z"))
        self.symbols = [s for s in dict.fromkeys(spelt) if s not in (self._missing, self._gap)]
        self._assumed = set() if listed else set(filter(str.isalpha, self.symbols))
        equated = self._fold(settings.get("EQUATE", "").strip("'\""))
        self._equates = dict(re.findall(rf"(\S)\s*=\s*({GROUP}|\S)", equated))
        items = re.findall(r"\w+", settings.get("ITEMS", "")) or ["AVERAGE"]
        self._items = [_SYNONYMS.get(item.upper(), item.upper()) for item in items]
        self.parts = items if self.continuous and set(self._items) - _ITEMS else []
        """The names of the items, if each is a character by itself."""
        self._taken = {*self.symbols, *self._equates, self._missing, self._gap, self._match}
        self.undeclared: dict[str, str] = {}
        """The signs that FORMAT does not give, with what each was taken for."""
        self._known: dict[tuple[str, int], Score | Parts] = {}

    def is_on(self, name: str) -> bool:
        return not self._settings.get(name, "no").upper().startswith("N")

    def declares(self, word: str) -> bool:
        """Whether the word could be a run of scores, by what FORMAT itself says."""
        signs = set(self._fold(word)) - set("(){},/&~?-.")
        return signs <= self._taken and not signs & self._assumed

    def is_match(self, text: str) -> bool:
        if text == "." and not self._match and text not in self._taken:
            self.undeclared[text] = "the score in the first row"
            return True
        return self._fold(text) == self._match

    def score(self, text: str, character: int) -> Score | Parts:
        """Raises ValueError."""
        key = text, character if self.by_words else 0
        if key not in self._known:
            meant = self._usual(self._equates.get(self._fold(text), self._fold(text)))
            if meant in (self._missing, self._gap):
                self._known[key] = None if meant == self._missing else _INAPPLICABLE
            elif self.continuous:
                self._known[key] = self._numbers(meant)
            else:
                self._known[key] = self._states(meant, character)
        return self._known[key]

    def _usual(self, sign: str) -> str:
        """A question mark and a dash keep their meanings unless FORMAT gives them others."""
        if sign not in ("?", "-") or sign in self._taken:
            return sign
        self.undeclared[sign] = "unknown" if sign == "?" else "inapplicable"
        return self._missing if sign == "?" else self._gap

    def _states(self, text: str, character: int) -> Score:
        grouped = len(text) > 1 and text[0] in "({"
        inner = text[1:-1] if grouped else text
        labels = [name_key(label) for label in self._labels.get(character, ())]
        words = re.findall(rf"{QUOTED}|~|[^\s,~]+" if self.by_words else r"[^\s,/&]", inner)
        found: list[int] = []
        spans = False
        for word in map(self._usual, words):
            if word == "~" and found:
                spans = True
                continue
            if self.by_words and name_key(unquoted(word)) in labels:
                state = labels.index(name_key(unquoted(word)))
            elif word in self.symbols:
                state = self.symbols.index(word)
                if word in self._assumed:
                    self.undeclared[word] = f"state {state}"
            elif word == self._missing:
                return None
            elif word == self._gap:
                state = GAP
            else:
                raise ValueError(f'"{word}" is not among the symbols "{"".join(self.symbols)}"')
            found += [*range(found[-1] + 1, state), state] if spans else [state]
            spans = False
        if not found:
            raise ValueError(f'"{text}" holds no state')
        return States(tuple(dict.fromkeys(found)), text[0] == "{" or (grouped and "/" in inner))

    def _numbers(self, text: str) -> Score | Parts:
        words = list(map(self._usual, text.strip("()").replace(",", " ").split()))
        if len(words) != len(self._items):
            raise ValueError(f'"{text}" does not give the items {" ".join(self._items)}')
        if self.parts:
            return Parts(tuple(map(self._plain, words)))
        if self._items == ["AVERAGE"]:
            return self._plain(words[0])
        pairs = zip(self._items, words, strict=True)
        given = {item: number(w) for item, w in pairs if w not in (self._missing, self._gap)}
        if not given:
            return _INAPPLICABLE if set(words) == {self._gap} else None
        return _summary(given)

    def _plain(self, word: str) -> Score:
        if word in (self._missing, self._gap):
            return None if word == self._missing else _INAPPLICABLE
        if ends := _RANGE.fullmatch(word):
            return _summary({"MIN": number(ends[1]), "MAX": number(ends[2])})
        return Measurement(centre=number(word))


def number(word: str) -> Decimal:
    try:
        value = Decimal(word)
    except InvalidOperation:
        raise ValueError(f'"{word}" is not a number') from None
    if not value.is_finite() or abs(value.adjusted()) > 300:
        raise ValueError(f'"{word}" is not a usable number')
    return value


def _summary(given: dict[str, Decimal]) -> Measurement:
    if given.get("VARIANCE", 0) < 0:
        raise ValueError("the variance is negative")
    low, high = given.get("MIN"), given.get("MAX")
    lone = low == high
    return Measurement(
        low=None if lone else low,
        high=None if lone else high,
        centre=low if lone else None,
        open_low=low is None and not lone,
        open_high=high is None and not lone,
        mean=given.get("AVERAGE"),
        median=given.get("MEDIAN"),
        n=given.get("SAMPLESIZE"),
        sd=given["VARIANCE"].sqrt() if "VARIANCE" in given else None,
        statistics=(Statistic(type="SEMean", value=given["STDERROR"]),)
        if "STDERROR" in given
        else (),
    )


def _spelt_range(found: re.Match[str]) -> str:
    return "".join(filter(str.isalnum, map(chr, range(ord(found[1]), ord(found[2]) + 1))))
