"""Sorting the statements of many descriptions into columns, one for each character."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import log10
from statistics import median

from ..ranges.units import unit_in
from .grammar.describing import Description
from .grammar.lexicon import Lexicon
from .grammar.statements import Part, Statement
from .identity import Head, Key, Keys

_SAME_AXIS = (
    {"length", "height", "size"},
    {"width", "diameter", "size"},
    {"thickness", "diameter", "width", "size"},
)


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
    def __init__(self, descriptions: Sequence[Description], lexicon: Lexicon) -> None:
        self._lexicon, self._keys = lexicon, Keys(descriptions, lexicon)
        self._are_animals = any(one.habits.is_animal for one in descriptions)
        self._columns: dict[Key, Column] = {}
        self._aliases: dict[Column, list[Key]] = {}
        for index, description in enumerate(descriptions):
            for statement, key in self._keys.of(description):
                if key not in self._columns:
                    self._columns[key] = self._column(key, statement)
                self._columns[key].statements[index].append(statement)
        self._by_head: dict[Head, list[Column]] = defaultdict(list)
        for column in self._columns.values():
            self._by_head[column.key.head].append(column)
        for family in self._by_head.values():
            self._join(family)
        self.ordered = self._in_order(descriptions)

    def _column(self, key: Key, statement: Statement) -> Column:
        words = self._keys.words(statement)
        shown = {word.stem: word.shown for word in words[:-1] if word.stem != words[-1].stem}
        # "exceeding" needs its object, though authors word that too freely for it to part columns.
        is_needed = key.head.circumstance or " ".join(statement.measure).endswith("ing")
        measure = [
            *statement.measure,
            *[statement.circumstance] * bool(is_needed and statement.figures),
        ]
        subject = " ".join(filter(None, (*shown.values(), words[-1].shown)))
        certain = self._keys.certain(statement)
        return Column(key, subject, statement.property, certain, measure=" ".join(measure))

    def _could_be_one(self, key: Key, certain: frozenset[str], b: Column) -> bool:
        """One may leave out words that only say where it is, or name the same axis otherwise."""
        properties = {key.property, b.key.property}
        is_same_axis = len(properties) == 1 or any(properties <= axis for axis in _SAME_AXIS)
        if self._are_animals and properties == {"length", "height"}:  # only a plant stands up
            return False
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
        key, certain = self._keys.key(statement), self._keys.certain(statement)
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
