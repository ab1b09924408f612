"""The descriptive words of glossary.yaml: their properties, spellings and series."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ..model.finding import fold


class Term(NamedTuple):
    name: str
    """Its usual spelling."""
    property: str


def spellings(listed: str) -> list[list[str]]:
    """ "a/b, c" as [[a, b], [c]]."""
    return [
        [word.strip() for word in item.split("/")] for item in listed.split(",") if item.strip()
    ]


class Glossary:
    """Each document adds to those before it, and wins where they differ."""

    def __init__(self, *documents: dict[str, Any]) -> None:
        self.terms: dict[str, Term] = {}
        """By each spelling, folded."""
        self.degrees: set[str] = set()
        self.parts: dict[str, Term] = {}
        """Their `property` is organs, pieces or ornaments."""
        self.positions: dict[str, str] = {}
        self.kinds: dict[str, str] = {}
        self.abbreviations: dict[str, str] = {}
        self._alike: list[set[str]] = []
        self._series: list[list[str]] = []
        self.cycles: list[list[list[str]]] = []
        for document in documents:
            for section, terms in (("states", self.terms), ("parts", self.parts)):
                for property, listed in document.get(section, {}).items():
                    for words in spellings(listed):
                        terms |= dict.fromkeys(map(fold, words), Term(words[0], property))
            for section, usual in (("positions", self.positions), ("kinds", self.kinds)):
                for words in spellings(document.get(section, "")):
                    usual |= dict.fromkeys(map(fold, words), words[0])
            self.abbreviations |= document.get("abbreviations", {})
            for listed in document.get("alike", ()):
                self._alike.append({self.usual(word) for word, *_ in spellings(listed)})
            self.degrees.update(word for word, *_ in spellings(document.get("degrees", "")))
            for listed in document.get("series", ()):
                self._series.append([self.usual(word) for word, *_ in spellings(listed)])
            self.cycles += map(spellings, document.get("cycles", ()))

    def usual(self, name: str) -> str:
        term = self.terms.get(fold(name))
        return fold(term.name if term else name)

    def is_degree(self, word: str) -> bool:
        word = word.casefold()
        return word in self.degrees or (word.endswith("ly") and word not in self.terms)

    def are_alike(self, first: str, second: str) -> bool:
        """Whether two authors could mean the same by them."""
        both = {self.usual(first), self.usual(second)}
        return (
            len(both) == 1
            or any(both <= group for group in self._alike)
            or self.between(first, second) == []
        )

    def between(self, first: str, last: str) -> list[str] | None:
        """In their usual spellings, going from the first. None if no series has both."""
        ends, found = (self.usual(first), self.usual(last)), None
        for series in self._series:
            if all(end in series for end in ends):
                start, stop = map(series.index, ends)
                inner = series[start + 1 : stop] if start < stop else series[stop + 1 : start][::-1]
                found = list(dict.fromkeys([*(found or ()), *inner]))
        return found


@cache
def own_document() -> dict[str, Any]:
    from ..files import yamltext

    path = Path(__file__).with_suffix(".yaml")
    return dict(yamltext.load(path.read_text("utf-8"), str(path)))


@cache
def glossary() -> Glossary:
    return Glossary(own_document())
