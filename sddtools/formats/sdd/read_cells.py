"""SDD's cells to the model's."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from ...model import (
    Cell,
    Character,
    FrozenDict,
    Link,
    ModifierUse,
    Rating,
    StateValue,
    Statistic,
    Status,
    Value,
    replace,
)
from ...model.cells import new_cell, new_measurement, new_state, new_text
from ...model.compact import changed, unchecked
from . import codes
from .fragments import attributes_of
from .generated import ESTIMATE_MARK, FREQUENCY
from .parsing import Element
from .source import Source, child, remove, take_ref, take_value
from .vocabulary import MEASURES, RELIABILITY, STATE_MODELS, STATISTICS, STATUSES

_RATINGS = {f"Rating{step}of5": step for step in range(6)}
_new_use = unchecked(ModifierUse)
_WITHHELD = Status(code="withheld")


class Part(NamedTuple):
    """One SDD cell. A character may have several in a description."""

    character: str
    cell: Cell


@lru_cache(maxsize=256)
def rating_of(context: str, step: int) -> Rating:
    return Rating(context=context, rating=step)


class CellReader:
    def __init__(self, source: Source, characters: Mapping[str, Character]) -> None:
        self._source = source
        self._characters = characters
        self._state = cache(new_state)
        self.modifiers: set[str] = set()
        """The ids of those in use."""

    def part(self, element: Element) -> Part | None:
        """None for a cell that only repeats one of our estimates."""
        attributes = attributes_of(element)
        character = attributes.pop("ref", "").strip()
        children: dict[Any, list[Element]] = {}
        for inner in element:
            children.setdefault(inner.tag, []).append(inner)
        if ESTIMATE_MARK in children:
            return None
        fields: dict[str, Any] = {}
        left: list[Element] = []
        note = self._source.text(children.pop("Note")) if "Note" in children else ""
        values: list[Value]
        if element.tag == "Categorical":
            model = attributes.pop("statemodel", "OrSet").strip()
            link, fields["ranked"] = STATE_MODELS.get(model, STATE_MODELS["OrSet"])
            values = self._states(children.pop("State", []), link, left)
            if model not in STATE_MODELS:
                self._unreadable(f'"{model}" is not one of SDD\'s state models.', element)
            elif link != "or" and len(values) < 2:
                attributes["statemodel"] = model  # there is no link to show it
            elif link == "to" and (ordered := self._characters.get(character)):
                values = _span(values, ordered, attributes)
        else:
            values = self._value(element, children, attributes, left)
            if values and note:
                values, note = [changed(values[0], note=note)], ""
        if children:
            values += self._statuses(children.pop("Status", []), left)
            fields |= self._opening(element, children.values(), left)
        if attributes:
            origin = attributes.pop("origin", "").strip()
            fields["origin"] = origin.replace("OriginalData", "")
            fields["attributes"] = FrozenDict(attributes)
        if left:
            fields["xml"] = self._source.keep(left)
        return Part(character, new_cell(values=tuple(values), note=note, **fields))

    def _opening(
        self, element: Element, unread: Iterable[list[Element]], left: list[Element]
    ) -> dict[str, Any]:
        ratings = []
        for rating in element.findall("Ratings/Rating"):
            if (step := _RATINGS.get(rating.get("rating", "").strip())) is not None:
                ratings.append(rating_of(rating.get("context", "").strip(), step))
                remove(rating)
        fields = {
            "ratings": tuple(ratings),
            "sample": take_ref(child(element, "BasedOnSample")),
            "media": self._source.take_media(element),
        }
        others = {inner for group in unread for inner in group}
        left[:0] = [inner for inner in element if inner in others]
        return fields

    def _statuses(self, elements: list[Element], left: list[Element]) -> list[Status]:
        found = []
        for element in elements:
            written = element.get("code", "").strip()
            if written not in STATUSES:
                self._unreadable(f'"{written}" is not one of SDD\'s status codes.', element)
                continue
            found.append(
                Status(code=STATUSES[written], note=self._source.take_text(element, "Note"))
            )
            if len(element) or len(element.attrib) > 1:
                left.append(element)
        return found

    def _unreadable(self, message: str, element: Element) -> None:
        self._source.report(codes.UNREADABLE, message, element)

    def _states(self, elements: list[Element], link: Link, left: list[Element]) -> list[Value]:
        values: list[Value] = []
        for element in elements:
            state, own_link = element.get("ref", "").strip(), link if values else "or"
            if not state:
                self._unreadable("A <State> has no ref to say which state it is.", element)
                continue
            if len(element):
                values.append(self._qualified_state(element, state, own_link))
            else:
                values.append(self._state(state=state, link=own_link))
            if len(element) or len(element.keys()) > 1:
                left.append(element)
        return values

    def _qualified_state(self, element: Element, state: str, link: Link) -> StateValue:
        note = self._source.take_text(element, "Note")
        if not len(element):
            return self._state(state=state, link=link, note=note)
        uses = self._uses(list(element.iterchildren("Modifier")))
        frequency = None
        for use in uses:
            if use.modifier.startswith(FREQUENCY) and use.lower == use.upper is not None:
                frequency = use.lower
                uses.remove(use)
                break
        self.modifiers.update(use.modifier for use in uses)
        return new_state(
            state=state, frequency=frequency, link=link, note=note, modifiers=tuple(uses)
        )

    def _uses(self, elements: list[Element]) -> list[ModifierUse]:
        uses = []
        for element in elements:
            if ref := element.get("ref", "").strip():
                sides = ("lower", "upper") if len(element.keys()) > 1 else ()
                uses.append(_new_use(modifier=ref, **{s: self._bound(element, s) for s in sides}))
                take_ref(element)
        return uses

    def _bound(self, element: Element, name: str) -> Decimal | None:
        number = self._number(element, name) if name in element.attrib else None
        element.attrib.pop(name, "")
        return number

    def _number(self, element: Element, name: str) -> Decimal | None:
        written = element.get(name, "")
        number = self._source.number(written, element)
        if number is None:
            self._unreadable(
                f'The {name} "{written}" of <{element.tag!s}> is not a number.', element
            )
        return number

    def _value(
        self,
        element: Element,
        children: dict[Any, list[Element]],
        attributes: dict[str, str],
        left: list[Element],
    ) -> list[Value]:
        """The measurement or text of a cell, if it has one."""
        uses: tuple[ModifierUse, ...] = ()
        if element.tag == "Quantitative":
            measures = children.pop("Measure", []) + children.pop("PMeasure", [])
            fields = self._measures(measures, left)
            if "value" in attributes:
                fields |= self._observation(element, attributes)
            if "Modifier" in children:
                uses = tuple(self._uses(children["Modifier"]))
            if "MeasurementUnitPrefix" in children:
                fields["unit_prefix"] = take_value(children["MeasurementUnitPrefix"][0])
            values: list[Value] = (
                [new_measurement(modifiers=uses, **fields)] if fields or uses else []
            )
        elif text := self._source.text(children.pop("Content", []) + children.pop("Sequence", [])):
            if "Modifier" in children:
                uses = tuple(self._uses(children["Modifier"]))
            values = [new_text(text=text, modifiers=uses)]
        else:
            self._source.report(codes.EMPTY, f"<{element.tag!s}> has no content.", element)
            values = []
        self.modifiers.update(use.modifier for use in uses)
        return values

    def _measures(self, elements: list[Element], left: list[Element]) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        statistics, significant = [], []
        for element in elements:
            kind, value = element.get("type", "").strip(), self._number(element, "value")
            if value is None:
                continue
            if not kind:
                kind = "UMethCentral"
                message = f"A <Measure> has no type; {value} was read as a typical value."
                self._source.report(codes.UNTYPED_MEASURE, message, element)
            elif kind not in MEASURES and kind not in STATISTICS:
                message = f'"{kind}" is not one of SDD\'s measures; {value} was kept, unused.'
                self._source.report(codes.UNTYPED_MEASURE, message, element)
            parameter = None
            if len(element.keys()) > 2:
                parameter = self._bound(element, "par")
                if figures := _count(element.get("significant", "")):
                    significant.append((kind, figures))
                    del element.attrib["significant"]
                if len(element.keys()) > 2:
                    del element.attrib["value"]
                    left.append(element)
            if kind in MEASURES and MEASURES[kind] not in fields and parameter is None:
                fields[MEASURES[kind]] = value
            else:
                statistics.append(Statistic(type=kind, value=value, parameter=parameter))
        if statistics:
            fields["statistics"] = tuple(statistics)
        if significant:
            fields["significant"] = tuple(sorted(significant))
        return fields

    def _observation(self, element: Element, attributes: dict[str, str]) -> dict[str, Any]:
        """The one value of a specimen."""
        del attributes["value"]
        if (value := self._number(element, "value")) is None:
            return {}
        fields = {"centre": value, "unit_prefix": attributes.pop("unitprefix", "")}
        if figures := _count(attributes.get("significant", "")):
            del attributes["significant"]
            return fields | {"significant": (("UMethCentral", figures),)}
        return fields


def _count(written: str) -> int:
    return int(written) if written.strip().isdecimal() and len(written) < 10 else 0


def _span(values: list[Value], character: Character, attributes: dict[str, str]) -> list[Value]:
    """A full run of ordered states comes down to its ends, and is filled in again on writing.

    A run with gaps keeps its state model as an attribute, and is written as it was listed.
    """
    if character.type != "ordered":
        return values
    states = [value for value in values if isinstance(value, StateValue)]
    ids = [value.state for value in states]
    if any(states_between(character, *pair) for pair in pairwise(ids)):
        attributes["statemodel"] = "Between"
    elif ids[1:-1] == states_between(character, ids[0], ids[-1]) and all(
        value == StateValue(state=value.state, link="to") for value in states[1:-1]
    ):
        return [values[0], values[-1]]
    return values


def states_between(character: Character, first: str, last: str) -> list[str]:
    """The states that lie strictly between two, going from the first to the last."""
    ids = [state.id for state in character.states]
    if first not in ids or last not in ids:
        return []
    start, end = ids.index(first), ids.index(last)
    return ids[start + 1 : end] if start <= end else ids[end + 1 : start][::-1]


def row_of(parts: Iterable[Part]) -> dict[str, Cell]:
    groups: dict[str, list[Cell]] = defaultdict(list)
    for character, cell in parts:
        groups[character].append(cell)
    return {key: merged(cells) if len(cells) > 1 else cells[0] for key, cells in groups.items()}


def merged(cells: Sequence[Cell]) -> Cell:
    """Alternatives in one cell, if nothing is lost that way; the writer would split them again."""
    data = [tuple(v for v in cell.values if not isinstance(v, Status)) for cell in cells]
    statuses = [cell.values[len(values) :] for cell, values in zip(cells, data, strict=True)]
    on_each = (_WITHHELD,) if cells[-1].has("withheld") else ()
    frames = [replace(cell, values=(), ranked=False) for cell in cells]
    ranked = {c.ranked for c in cells if all(v.link in ("or", "and") for v in c.values)}
    if (
        all(data)
        and len(ranked) < 2
        and all(frame == frames[0] for frame in frames)
        and all(own == on_each for own in statuses[:-1])
        and not frames[0].xml
    ):
        values = (*(value for values in data for value in values), *statuses[-1])
        return replace(frames[0], values=values, ranked=True in ranked)
    return replace(cells[0], others=tuple(cells[1:]))


def hoist_ratings(parts: list[Part | None], written: Mapping[str, int]) -> dict[str, Decimal]:
    """Take out each rating that all of a character's cells share, and return it as a reliability.

    `written` has the ratings that we wrote so; they hold even if a cell was added since.
    """
    steps: dict[str, set[int]] = defaultdict(set)
    for character, cell in filter(None, parts):
        found = [r.rating for r in cell.ratings if r.context == RELIABILITY]
        steps[character].add(found[0] if len(found) == 1 else 0)
    shared = {key: max(own) for key, own in steps.items() if len(own) == 1 and max(own)}
    shared |= {key: step for key, step in written.items() if step and step in steps.get(key, ())}
    for index, part in enumerate(parts if shared else ()):
        if part and part.character in shared:
            hoisted = rating_of(RELIABILITY, shared[part.character])
            ratings = tuple(rating for rating in part.cell.ratings if rating != hoisted)
            parts[index] = Part(part.character, changed(part.cell, ratings=ratings))
    return {character: Decimal(2 * step - 1) for character, step in shared.items()}
