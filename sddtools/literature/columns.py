"""Sorting the statements of many descriptions into columns, one for each character."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import log10
from statistics import median
from typing import NamedTuple

from ..ranges.units import unit_in
from .describing import Description
from .lexicon import Lexicon
from .statements import Part, Statement
from .words import word_set

_WHOLE = word_set("plant body herb shrub tree treelet subshrub liana vine perennial annual")
_COUNTED_AS = {
    "merous": "merosity",
    "foliolate": "leaflet",
    "locular": "locule",
    "celled": "cell",
    "partite": "lobe",
    "fid": "lobe",
    "toothed": "tooth",
    "leaved": "leaf",
    "jugate": "leaflet",
    "nerved": "vein",
}
_SAME_MEASURE = {
    "longer": "long",
    "length": "long",
    "wider": "wide",
    "width": "wide",
    "broad": "wide",
    "broader": "wide",
}
_SAME_AXIS = (
    {"length", "height", "size"},
    {"width", "diameter", "size"},
    {"thickness", "diameter", "width", "size"},
)


class Word(NamedTuple):
    stem: str
    shown: str
    is_certain: bool
    """It says which part is meant. The others only say where that was found."""


class Key(NamedTuple):
    """What two statements must share to be of one character."""

    head: tuple[str, ...]
    """The noun, its number, how it is measured, and the kind of unit."""
    property: str
    words: frozenset[str]
    """The stems of all that tells this part from others of that name."""


@dataclass(eq=False)
class Column:
    key: Key
    subject: str
    """The part, in words."""
    property: str
    certain: frozenset[str]
    statements: dict[int, list[Statement]] = field(default_factory=lambda: defaultdict(list))
    """By the position of their description."""
    measure: str = ""

    def all(self) -> Iterator[Statement]:
        return (one for own in self.statements.values() for one in own)


def _unit_kind(statement: Statement) -> str:
    if statement.figures is None:
        return "states"
    unit = unit_in(statement.figures.unit)
    return unit.kind if unit else ""


def _magnitude(column: Column) -> float | None:
    sizes = []
    for figures in (one.figures for one in column.all() if one.figures):
        unit, top = (
            unit_in(figures.unit),
            max((x for x in figures.figures if x is not None), default=0),
        )
        sizes += [log10(float(top) * float(unit.size if unit else 1))] if top > 0 else []
    return median(sizes) if sizes else None


class Columns:
    """A noun that any description has for two parts needs its context in all of them."""

    def __init__(self, descriptions: Sequence[Description], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._dependent = {name for one in descriptions for name in self._repeated(one)}
        self._told_apart: set[Key] = set()
        self._told_apart = {key for one in descriptions for key in self._twice(one)}
        self._columns: dict[Key, Column] = {}
        self._aliases: dict[Column, list[Key]] = {}
        for index, description in enumerate(descriptions):
            for statement in description.statements:
                key, words = self._key(statement)
                if key not in self._columns:
                    self._columns[key] = self._column(key, words, statement)
                self._columns[key].statements[index].append(statement)
        self._by_head: dict[tuple[str, ...], list[Column]] = defaultdict(list)
        for column in self._columns.values():
            self._by_head[column.key.head].append(column)
        for family in self._by_head.values():
            self._join(family)
        self.ordered = self._in_order(descriptions)

    def _name(self, part: Part) -> tuple[str, ...]:
        return *map(self._lexicon.stem, (*part.which, part.noun)), part.number

    def _repeated(self, description: Description) -> Iterator[tuple[str, ...]]:
        """The names of parts that are measured in the same way under two others."""
        contexts: dict[tuple[object, ...], set[tuple[str, ...]]] = defaultdict(set)
        for one in (one for one in description.statements if one.figures and not one.part.owner):
            context = one.part.context
            contexts[self._name(one.part), one.part.kinds, one.property, one.measure].add(
                self._name(context) if context else ()
            )
        return (key[0] for key, found in contexts.items() if len(found) > 1)  # type: ignore[misc]

    def _twice(self, description: Description) -> Iterator[Key]:
        """Those that are given in two circumstances, such as in flower and in fruit."""
        found: dict[Key, set[str]] = defaultdict(set)
        for one in (one for one in description.statements if one.figures):
            found[self._key(one)[0]].add(one.circumstance)
        return (key for key, circumstances in found.items() if len(circumstances) > 1)

    def _words(self, part: Part, is_certain: bool = True, depth: int = 0) -> list[Word]:
        """From the outermost, ending in the part's own noun."""
        lexicon = self._lexicon
        noun = _COUNTED_AS.get(part.noun) or self._counted(part.noun) or lexicon.singular(part.noun)
        own = [self._qualifier(word, is_certain) for word in part.which]
        is_whole = noun in _WHOLE and not part.owner
        name = ("body" if noun == "body" else "plant") if is_whole else noun
        own.append(
            Word(
                "whole" if is_whole else lexicon.stem(noun), f"{name} {part.number}".strip(), False
            )
        )
        if part.number and depth:
            own.append(Word(part.number, "", is_certain))
        is_named = any(lexicon.kind(word) == "noun" or lexicon.is_part(word) for word in part.which)
        needs_context = (
            lexicon.rank(part.noun) in ("pieces", "ornaments") and not is_named
        ) or self._name(part) in self._dependent
        needs_context = needs_context and not (part.number and noun == "vein")
        above = part.owner or (part.context if needs_context else None)
        if above and depth < 5 and lexicon.singular(above.noun) not in _WHOLE:
            return (
                self._words(above, is_certain and (above is part.owner or needs_context), depth + 1)
                + own
            )
        # "leaves of young plants"
        return [self._qualifier(word, is_certain) for word in (above.which if above else ())] + own

    def _qualifier(self, word: str, is_certain: bool) -> Word:
        lexicon, glossary = self._lexicon, self._lexicon.glossary
        if kind := glossary.kinds.get(word):
            return Word(kind, kind, False)
        is_position = word in glossary.positions
        is_noun = lexicon.kind(word) == "noun"
        shown = lexicon.singular(word) if is_position or is_noun else word
        return Word(lexicon.stem(word), shown, is_certain and is_position)

    def _counted(self, word: str) -> str:
        """ "veined" is about veins."""
        forms = (
            (word[:-2], word[:-1], word[:-3])
            if word.endswith("ed") and not self._lexicon.is_part(word)
            else ()
        )
        return next(
            (self._lexicon.singular(form) for form in forms if self._lexicon.is_part(form)), ""
        )

    def _measure(self, statement: Statement) -> str:
        words = (_SAME_MEASURE.get(word, word) for word in statement.measure)
        return " ".join(
            self._lexicon.stem(word)
            for word in words
            if self._lexicon.kind(word) != "function" or word in ("across", "between")
        )

    def _key(self, statement: Statement) -> tuple[Key, list[Word]]:
        part, stem = statement.part, self._lexicon.stem
        words = [Word(kind, kind, False) for kind in part.kinds] + self._words(part)
        noun = words.pop()
        head = (
            noun.stem,
            part.number,
            self._measure(statement),
            _unit_kind(statement),
        )
        key = Key(head, statement.property, frozenset(word.stem for word in words) - {noun.stem})
        if key in self._told_apart and statement.circumstance:
            key = key._replace(
                head=(*head, " ".join(map(stem, statement.circumstance.lower().split())))
            )
        return key, [*words, noun]

    def _column(self, key: Key, words: list[Word], statement: Statement) -> Column:
        shown = {word.stem: word.shown for word in words[:-1] if word.stem != words[-1].stem}
        certain = frozenset(word.stem for word in words if word.is_certain)
        measure = [*statement.measure, *[statement.circumstance] * (len(key.head) > 4)]
        subject = " ".join(filter(None, (*shown.values(), words[-1].shown)))
        return Column(key, subject, statement.property, certain, measure=" ".join(measure))

    def _could_be_one(self, key: Key, certain: frozenset[str], b: Column) -> bool:
        """One may leave out words that only say where it is, or name the same axis otherwise."""
        properties = {key.property, b.key.property}
        is_same_axis = len(properties) == 1 or any(properties <= axis for axis in _SAME_AXIS)
        is_within = key.words <= b.key.words or b.key.words <= key.words
        return is_same_axis and is_within and certain == b.certain

    def _join(self, family: list[Column]) -> None:
        """A column joins the only other that it could be, if no description has both."""
        for column in sorted(family, key=lambda one: len(one.statements)):
            free = [
                other for other in family if other.statements.keys().isdisjoint(column.statements)
            ]
            could_be = [
                other for other in free if self._could_be_one(column.key, column.certain, other)
            ]
            twin = next(
                (o for o in free if (o.subject, o.property) == (column.subject, column.property)),
                None,
            )
            best = twin or _nearest(column.key, could_be)
            if best and (twin or self._is_undisputed(column, best, family)):
                self._move(column, best)
                family.remove(column)

    def _is_undisputed(self, column: Column, other: Column, family: list[Column]) -> bool:
        """Plain "males" are not the short-winged ones, if a description has long-winged too."""
        plain, particular = sorted((column, other), key=lambda one: len(one.key.words))
        for rival in (
            one
            for one in family
            if one not in (column, other) and one.property == particular.property
        ):
            is_contrasted = not rival.statements.keys().isdisjoint(particular.statements)
            if (
                is_contrasted
                and plain.key.words < rival.key.words
                and plain.key.words < particular.key.words
                and rival.certain == plain.certain
            ):
                return False
        first, second = _magnitude(column), _magnitude(other)
        return first is None or second is None or abs(first - second) < 1

    def _move(self, old: Column, new: Column) -> None:
        new.statements.update(old.statements)
        is_of_a_sex = not old.key.words.isdisjoint(self._lexicon.glossary.kinds.values())
        if (
            old.key.words
            and not (new.key.words or is_of_a_sex)
            and self._lexicon.rank(new.subject) in ("pieces", "ornaments")
        ):
            new.subject = old.subject  # "leaf blade" says more than "blade"
        new.property = old.property if new.property == "size" else new.property
        for key in self._aliases.pop(old, [old.key]):
            self._columns[key] = new
            self._aliases.setdefault(new, [new.key]).append(key)

    def _in_order(self, descriptions: Sequence[Description]) -> list[Column]:
        """As the fullest description has them, with each of the others after what it follows."""
        owners = {
            one: column
            for family in self._by_head.values()
            for column in family
            for one in column.all()
        }
        following: dict[Column | None, list[Column]] = defaultdict(list)
        placed: set[Column] = set()
        for description in sorted(descriptions, key=lambda one: -len(one.statements)):
            last = None
            for statement in sorted(description.statements, key=lambda one: one.start):
                if (column := owners[statement]) not in placed:
                    placed.add(column)
                    following[last].append(column)
                last = column
        ordered, waiting = [], list(following[None])
        while waiting:
            ordered.append(waiting.pop())
            # Later finds come first, to stay next to it; but a width stays with its length.
            waiting += sorted(
                following[ordered[-1]], key=lambda c: any(one.is_second for one in c.all())
            )
        return ordered

    def find(self, statement: Statement) -> Column | None:
        """For a statement from elsewhere, such as a key's lead."""
        key, words = self._key(statement)
        certain = frozenset(word.stem for word in words if word.is_certain)
        others = [c for c in self._by_head.get(key.head, ()) if self._could_be_one(key, certain, c)]
        found, part = self._columns.get(key) or _nearest(key, others), statement.part
        if found or not statement.figures:
            return found
        if self._lexicon.singular(part.noun) == "leaf":  # a key says leaves for their blades
            return self.find(replace(statement, part=Part("blades", owner=part)))
        return None


def _nearest(key: Key, columns: list[Column]) -> Column | None:
    """None if two are equally near."""

    def distance(column: Column) -> tuple[bool, int, bool]:
        # A size with no name is a length, unless only a width is to be had.
        is_across = (
            "size" in (key.property, column.key.property)
            and not {key.property, column.key.property} <= _SAME_AXIS[0]
        )
        return column.key.property != key.property, bool(key.words ^ column.key.words), is_across

    ranked = Counter(map(distance, columns))
    best = min(ranked, default=None)
    return next(c for c in columns if distance(c) == best) if best and ranked[best] == 1 else None
