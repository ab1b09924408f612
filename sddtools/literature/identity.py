"""What makes two statements be of one character, and what tells them apart."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, zip_longest
from typing import NamedTuple

from ..ranges.units import unit_in
from .grammar.describing import Description
from .grammar.lexicon import Lexicon
from .grammar.statements import Part, Statement
from .grammar.words import word_set

_WHOLE = word_set("plant body herb shrub tree treelet subshrub liana vine perennial annual")
_COUNTED_AS = {
    "merous": "merosity", "foliolate": "leaflet", "jugate": "leaflet", "locular": "locule",
    "celled": "cell", "partite": "lobe", "fid": "lobe", "toothed": "tooth", "leaved": "leaf",
    "nerved": "vein", "seriate": "series", "articulate": "article", "septate": "septum",
}  # fmt: skip
_SAME_MEASURE = dict.fromkeys(("longer", "length"), "long")
_SAME_MEASURE |= dict.fromkeys(("wider", "width", "broad", "broader"), "wide")
_ANOTHER_SPECIMEN = re.compile(r"(?i)\b(?:[a-z]+types?|variation|specimens?)\b")
_DEEPEST = 5

_Name = tuple[str, ...]


class Word(NamedTuple):
    stem: str
    shown: str
    is_certain: bool
    """It says which part is meant. The others only say where that was found."""


class Head(NamedTuple):
    """What no wording can vary."""

    noun: str
    number: str
    measure: str
    unit: str
    """Its kind."""
    circumstance: str = ""
    mention: int = 1
    """A description may give two figures that nothing which was read tells apart."""


class Key(NamedTuple):
    """What two statements must share to be of one character."""

    head: Head
    property: str
    words: frozenset[str]
    """The stems of all that tells this part from others of that name."""


def _unit_kind(statement: Statement) -> str:
    if statement.figures is None:
        return "states"
    unit = unit_in(statement.figures.unit)
    return unit.kind if unit else ""


class Keys:
    """What any description needs to tell two parts apart is used in all of them."""

    def __init__(self, descriptions: Sequence[Description], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._dependent: set[_Name] = set()
        """The parts that need their context."""
        self._by_circumstance: set[Key] = set()
        clashes = [group for one in descriptions for group in self._clashes(one).values()]
        self._dependent = {name for group in clashes for name in self._needing_context(group)}
        self._by_circumstance = {
            key
            for one in descriptions
            for key, group in self._clashes(one).items()
            if len({statement.circumstance for statement in group}) > 1
        }

    def of(self, description: Description) -> Iterator[tuple[Statement, Key]]:
        last: dict[Key, tuple[Statement, int]] = {}
        for statement in description.statements:
            key, mention = self.key(statement), 1
            if statement.figures:
                earlier, mention = last.get(key, (statement, 1))
                if _ANOTHER_SPECIMEN.search(description.text, earlier.start, statement.end):
                    mention = 1
                elif earlier.part is not statement.part and not statement.is_hedged:
                    is_an_alternative = description.text.startswith("or ", statement.start)
                    mention += not (is_an_alternative or earlier.text == statement.text)
                last[key] = statement, mention
            yield (
                statement,
                key._replace(head=key.head._replace(mention=mention)) if mention > 1 else key,
            )

    def _clashes(self, description: Description) -> dict[Key, list[Statement]]:
        found: dict[Key, list[Statement]] = defaultdict(list)
        for one in (one for one in description.statements if one.figures):
            found[self.key(one)].append(one)
        return {key: group for key, group in found.items() if len(group) > 1}

    def _needing_context(self, group: list[Statement]) -> Iterator[_Name]:
        """Each part on the way up to where two of them differ."""
        for first, second in combinations({self._path(one.part) for one in group}, 2):
            depth = next(at for at, (a, b) in enumerate(zip_longest(first, second)) if a != b)
            yield from first[:depth]

    def _name(self, part: Part) -> _Name:
        return *map(self._lexicon.stem, (*part.which, part.noun)), part.number

    def _path(self, part: Part | None) -> tuple[_Name, ...]:
        names: list[_Name] = []
        while part and len(names) < _DEEPEST:
            names.append(self._name(part))
            part = part.owner or part.context
        return tuple(names)

    def key(self, statement: Statement) -> Key:
        *words, noun = self.words(statement)
        head = Head(
            noun.stem, statement.part.number, self._measure(statement), _unit_kind(statement)
        )
        key = Key(head, statement.property, frozenset(word.stem for word in words) - {noun.stem})
        if statement.circumstance and key in self._by_circumstance:
            stems = map(self._lexicon.stem, statement.circumstance.lower().split())
            return key._replace(head=head._replace(circumstance=" ".join(stems)))
        return key

    def certain(self, statement: Statement) -> frozenset[str]:
        return frozenset(word.stem for word in self.words(statement) if word.is_certain)

    def words(self, statement: Statement) -> list[Word]:
        """From the sex, by way of the outermost part, to the part's own noun."""
        part = statement.part
        return [Word(kind, kind, False) for kind in part.kinds] + self._words(part)

    def _words(self, part: Part, depth: int = 0) -> list[Word]:
        lexicon = self._lexicon
        noun = _COUNTED_AS.get(part.noun) or self._counted(part.noun) or lexicon.singular(part.noun)
        own = list(map(self._qualifier, part.which))
        is_whole = noun in _WHOLE and not part.owner
        name = ("body" if noun == "body" else "plant") if is_whole else noun
        stem = "whole" if is_whole else lexicon.stem(noun)
        own.append(Word(stem, f"{name} {part.number}".strip(), False))
        if part.number and depth:
            own.append(Word(f"{stem} {part.number}", "", True))
        is_named = any(lexicon.kind(word) == "noun" or lexicon.is_part(word) for word in part.which)
        is_a_piece = lexicon.rank(part.noun) in ("pieces", "ornaments") and not is_named
        needs_context = is_a_piece or self._name(part) in self._dependent
        needs_context = needs_context and not (part.number and noun == "vein")
        above = part.owner or (part.context if needs_context else None)
        if above and depth < _DEEPEST and lexicon.singular(above.noun) not in _WHOLE:
            return self._words(above, depth + 1) + own
        # "leaves of young plants"
        return list(map(self._qualifier, above.which if above else ())) + own

    def _qualifier(self, word: str) -> Word:
        lexicon, glossary = self._lexicon, self._lexicon.glossary
        if kind := glossary.kinds.get(word):
            return Word(kind, kind, False)
        is_position = word in glossary.positions
        shown = lexicon.singular(word) if is_position or lexicon.kind(word) == "noun" else word
        return Word(lexicon.stem(word), shown, is_position)

    def _counted(self, word: str) -> str:
        """ "veined" is about veins."""
        part = "" if self._lexicon.is_part(word) else self._lexicon.part_in(word)
        return part and self._lexicon.singular(part)

    def _measure(self, statement: Statement) -> str:
        words = (_SAME_MEASURE.get(word, word) for word in statement.measure)
        return " ".join(
            self._lexicon.stem(word)
            for word in words
            if self._lexicon.kind(word) != "function"
            or word in ("across", "between")
            or not word.isalpha()
        )
