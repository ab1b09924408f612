"""The model's cells to SDD's, as strings that are made once for each distinct cell."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from lxml import etree

from ...files.xmltext import FORBIDDEN
from ...model import (
    Cell,
    Character,
    Link,
    Measurement,
    ModifierUse,
    StateValue,
    Status,
    Text,
    TextValue,
)
from .fragments import escaped, quoted
from .generated import FREQUENCY
from .read_cells import rating_of, states_between
from .single import blurred, single
from .target import Target, add, number, parse_xml, versions
from .vocabulary import MEASURES, OURS, RELIABILITY, SDD, STATE_MODELS, STATUSES

_STATUS_NAMES = {code: name for name, code in STATUSES.items()}
_MODEL_NAMES = {model: name for name, model in STATE_MODELS.items()}
_MOST_MODIFIERS = 3


class Written(NamedTuple):
    xml: tuple[str, ...]
    needs_check: bool
    """It holds something that is not valid by construction."""
    blurred: list[str]


class _Body(NamedTuple):
    """What one SDD cell has of its own."""

    content: str = ""
    note: Text = ""
    attributes: str = ""


def rating_for(reliability: Decimal | None) -> int:
    """The five ratings stand for reliabilities of 1, 3, 5, 7 and 9. 0 is no rating."""
    if reliability is None or not reliability.is_finite():
        return 0
    return int(max(Decimal(0), min(reliability, Decimal(9)))) // 2 + 1


def _attribute(name: str, value: str) -> str:
    return f" {name}={quoted(FORBIDDEN.sub('', value))}" if value else ""


@lru_cache(maxsize=8192)
def _element(tag: str, text: str) -> str:
    """Notes repeat a great deal."""
    for wording in versions(text, "drop"):
        return f"<{tag}>{escaped(wording.text)}</{tag}>"
    return ""


class CellWriter:
    def __init__(self, target: Target, native_moments: bool) -> None:
        self._target = target
        self._ids = target.ids
        self._native_moments = native_moments
        self._needs_check = False
        self.frequency_modifier = ""
        """Its id, once a cell has used it."""

    def write(self, cell: Cell, character: Character, tag: str, observed: bool = False) -> Written:
        """`observed` is for a specimen's cell."""
        self._needs_check = False
        # Sequences cannot be joined, and a specimen's values are each an observation.
        is_single = not observed and tag != "Sequence"
        record = single(cell, character) if is_single else cell
        pieces = list(self._records(record, character, tag, observed))
        estimate = cell.estimate if self._native_moments and not observed else None
        if estimate and tag == "Quantitative":
            self._needs_check = True
            pieces.insert(
                0,  # a program that keeps only the last element must get what was reported
                f'<Quantitative ref="{self._ids.known("Character", character.id)}" '
                f'origin="Calculated"><st:Estimate xmlns:st="{OURS}"'
                f"{_attribute('method', estimate.method)}/>"
                f'<Measure type="Mean" value="{estimate.mean!r}"/>'
                f'<Measure type="SD" value="{estimate.sd!r}"/></Quantitative>',
            )
        return Written(tuple(pieces), self._needs_check, blurred(cell, character))

    def _records(self, cell: Cell, character: Character, tag: str, observed: bool) -> Iterator[str]:
        if tag == "Categorical":
            bodies = self._state_bodies(cell, character, observed)
        elif tag == "Quantitative":
            build = self._observation if observed else self._measurement
            bodies = [build(value) for value in cell.values if isinstance(value, Measurement)]
        else:
            texts = (self._text_body(v, tag) for v in cell.values if isinstance(v, TextValue))
            bodies = [body for body in texts if body.content]
        if observed and cell.has("withheld"):
            return  # a specimen's cell has no place for the mark
        if not bodies and tag in ("Categorical", "Quantitative"):
            bodies = [_Body()]
        start = f'<{tag} ref="{self._ids.known("Character", character.id)}"'
        if cell.origin:
            self._needs_check = True
            start += _attribute("origin", cell.origin)
        opening = self._opening(cell, 0 if observed else rating_for(character.reliability))
        statuses = [value for value in cell.values if isinstance(value, Status)]
        last = "".join(map(self._status, statuses))
        for position, body in enumerate(bodies, 1):
            shared = cell.note if position == 1 or tag == "Categorical" else ""
            inside = opening
            if shared or body.note:
                inside += self._texts("Note", shared) + self._texts("Note", body.note)
            inside += (last if position == len(bodies) else "") + body.content
            piece = start + body.attributes + (f">{inside}</{tag}>" if inside else "/>")
            yield self._with_kept_xml(piece, cell, body) if cell.xml or cell.attributes else piece
        for other in cell.others:
            yield from self._records(other, character, tag, observed)

    def _with_kept_xml(self, piece: str, cell: Cell, body: _Body) -> str:
        if not cell.xml and body.attributes and cell.attributes.keys() == {"statemodel"}:
            return piece
        self._needs_check = True
        (element,) = parse_xml(piece)
        attributes = dict(cell.attributes)
        if len(element.findall(f"{{{SDD}}}State")) > 1:
            attributes.pop("statemodel", None)
        self._target.finish(element, attributes, cell.xml)
        return etree.tostring(element, encoding="unicode")

    def _opening(self, cell: Cell, reliability: int) -> str:
        opening = ""
        if sample := self._ids.ref("SamplingEvent", cell.sample):
            opening = f'<BasedOnSample ref="{sample}"/>'
        ratings = cell.ratings
        if reliability and all(rating.context != RELIABILITY for rating in ratings):
            ratings = (rating_of(RELIABILITY, reliability), *ratings)
        if ratings:
            listed = "".join(
                f'<Rating{_attribute("context", r.context)} rating="Rating{r.rating}of5"/>'
                for r in ratings
            )
            opening += f"<Ratings>{listed}</Ratings>"
        for media in cell.media:
            rest = _attribute("debuglabel", media.use_attributes.get("debuglabel", ""))
            opening += f'<MediaObject ref="{self._target.media_id(media)}"{rest}/>'
        self._needs_check |= bool(sample or cell.ratings or cell.media)
        return opening

    def _texts(self, tag: str, text: Text) -> str:
        """A cell's text is a comment already, so the notes inside it are private."""
        if not text:
            return ""
        if isinstance(text, str):
            return _element(tag, text)
        self._needs_check = True
        (holder,) = parse_xml("<x/>")
        self._target.text(add(holder, "x"), tag, text, "drop")
        return "".join(etree.tostring(element, encoding="unicode") for element in holder[0])

    def _status(self, status: Status) -> str:
        if status.code not in _STATUS_NAMES:
            return ""
        start, note = f'<Status code="{_STATUS_NAMES[status.code]}"', status.note
        return f"{start}>{self._texts('Note', note)}</Status>" if note else f"{start}/>"

    def _modifiers(self, uses: Sequence[ModifierUse], frequency: Decimal | None = None) -> str:
        written = []
        if frequency is not None and frequency.is_finite() and 0 <= frequency <= 1:
            self.frequency_modifier = self.frequency_modifier or self._ids.invent(
                "Modifier", FREQUENCY
            )
            share = number(frequency)
            written.append(f'ref="{self.frequency_modifier}" lower="{share}" upper="{share}"')
        for use in uses:
            if ref := self._ids.known("Modifier", use.modifier):
                bounds = _attribute("lower", number(use.lower))
                bounds += _attribute("upper", number(use.upper))
                self._needs_check |= bool(bounds)
                written.append(f'ref="{ref}"{bounds}')
        return "".join(f"<Modifier {use}/>" for use in written[:_MOST_MODIFIERS])

    def _state_bodies(self, cell: Cell, character: Character, observed: bool) -> list[_Body]:
        values = [
            value
            for value in cell.values
            if isinstance(value, StateValue) and self._ids.state(character.id, value.state)
        ]
        for variable in (v for v in cell.values if isinstance(v, Status) and v.code == "variable"):
            listed = {value.state for value in values}
            states = (state.id for state in character.states if state.id not in listed)
            values += (StateValue(state=state, note=variable.note) for state in states)
        bodies = []
        fill = character.type == "ordered" and cell.attributes.get("statemodel") != "Between"
        groups = _groups(values, character, fill)
        if len(groups) > 1 and not observed:
            groups = [("or", _each_once(_groups(values, character, character.type == "ordered")))]
        for link, group in groups:
            model = _MODEL_NAMES[link, cell.ranked and link in ("or", "and")]
            if model == "OrSet" or (len(group) < 2 and "statemodel" in cell.attributes):
                model = ""
            content = "".join([self._state(value, character) for value in group])
            bodies.append(_Body(content, attributes=_attribute("statemodel", model)))
        if not bodies and cell.ranked and "statemodel" not in cell.attributes:
            return [_Body(attributes=' statemodel="OrSeq"')]
        return bodies

    def _state(self, value: StateValue, character: Character) -> str:
        start = f'<State ref="{self._ids.state(character.id, value.state)}"'
        inside = self._texts("Note", value.note) if value.note else ""
        if value.modifiers or value.frequency is not None:
            inside = self._modifiers(value.modifiers, value.frequency) + inside
        return f"{start}>{inside}</State>" if inside else f"{start}/>"

    def _measurement(self, value: Measurement) -> _Body:
        measures = {name: (getattr(value, field), None) for name, field in MEASURES.items()}
        for statistic in value.statistics:
            if measures.get(statistic.type, (None,))[0] is None:
                measures[statistic.type] = statistic.value, statistic.parameter  # type: ignore[assignment]
        significant = dict(value.significant)
        content = self._modifiers(value.modifiers)
        for name, (figure, parameter) in measures.items():
            if figure is not None and (written := number(figure)):
                content += "<Measure" if parameter is None else "<PMeasure"
                content += _attribute("type", name) + _attribute("par", number(parameter))
                content += f' value="{written}"'
                content += _attribute("significant", str(significant.get(name, ""))) + "/>"
        if value.unit_prefix:
            prefix = escaped(FORBIDDEN.sub("", value.unit_prefix))
            content += f"<MeasurementUnitPrefix>{prefix}</MeasurementUnitPrefix>"
        self._needs_check |= bool(value.statistics or significant or value.unit_prefix)
        return _Body(content, value.note)

    def _observation(self, value: Measurement) -> _Body:
        figures = str(dict(value.significant).get("UMethCentral", ""))
        attributes = _attribute("value", number(value.centre)) + _attribute("significant", figures)
        return _Body("", value.note, attributes + _attribute("unitprefix", value.unit_prefix))

    def _text_body(self, value: TextValue, tag: str) -> _Body:
        if tag == "Sequence":
            self._needs_check = True
            return _Body(self._texts("Sequence", value.text), value.note)
        content = self._texts("Content", value.text)
        return _Body(content and self._modifiers(value.modifiers) + content, value.note)


def _each_once(groups: list[tuple[Link, list[StateValue]]]) -> list[StateValue]:
    """A state that is qualified in one place and plain in another is plain."""
    states: dict[str, StateValue] = {}
    for value in (value for _, group in groups for value in group):
        if value.state not in states or not (value.note or value.modifiers or value.frequency):
            states[value.state] = value
    return list(states.values())


def _groups(
    values: list[StateValue], character: Character, fill_spans: bool
) -> list[tuple[Link, list[StateValue]]]:
    """Runs of states that one state model can join."""
    groups: list[tuple[Link, list[StateValue]]] = []
    for value in values:
        if not groups:
            groups.append(("or", [value]))
            continue
        link, group = groups[-1]
        previous = group[-1]
        if value.link == "or" and link != "or":
            groups.append(("or", []))
        elif value.link != link:
            if link == "or":
                group.pop()
            groups.append(
                (value.link, [previous if link == "or" else StateValue(state=previous.state)])
            )
        # Other programs ignore the state model, and would miss the states inside a span.
        if value.link == "to" and fill_spans:
            between = states_between(character, previous.state, value.state)
            groups[-1][1].extend(StateValue(state=state) for state in between)
        groups[-1][1].append(value)
    return [(link, group) for link, group in groups if group]
