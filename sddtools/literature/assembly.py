"""A corpus as a data set, in which every cell keeps its phrase and its place."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from ..model import (
    Cell,
    Character,
    Dataset,
    Lead,
    ModifierUse,
    State,
    StoredKey,
    Taxon,
    TaxonName,
    Value,
    character_id,
    replace,
    state_id,
    taxon_id,
)
from ..model.cells import new_cell, new_state, new_status
from ..model.text import escape, slug
from ..ranges.conversion import converted
from ..tables.states import frequency_concept
from .columns import Column
from .corpus import Corpus, groups_of, plain_name
from .grammar.statements import Statement
from .keys import PrintedKey

_NOUNS = {"count": "number", "other": "measure", "span": ""}
_OF_STATES = Decimal(3)
"""The reliability of a state. Authors word one thing in many ways, and measure it in one."""
_OF_COUNTS = {"2n chromosome": Decimal(1), "species": Decimal(0)}
"""Few who use a key can count the first, and a specimen does not show the second."""
_UNREAD = "not read"


class Score(NamedTuple):
    """One statement, as it stands for one taxon."""

    taxon: str
    character: str
    statement: Statement
    description: int
    inherited_from: str


def label_of(column: Column) -> str:
    """ "leaf blade length", "head width across eyes", "spikelet, times as long as wide"."""
    property, measure = _NOUNS.get(column.property, column.property), column.measure
    if (column.subject, property) == ("plant", "growth form"):
        return property  # which reads "herb", and not "plants herb"
    if column.property == "ratio" and measure.startswith("times"):
        return f"{column.subject}, {measure}"
    if column.property == "count" and (measure == "pairs" or column.subject.endswith("merosity")):
        property = ""
    is_done = column.property == "length" and not re.search("(?:al|ar|ian|ior|vent)$", measure)
    is_before = " " not in measure and not measure.isupper() and not is_done
    words = (measure, property) if is_before else (property, measure)
    return " ".join(filter(None, (column.subject, *words)))


class Assembly:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._frequency_words: set[str] = set()
        self.scores: list[Score] = []
        self._cells: dict[str, dict[str, Cell]] = {name: {} for name in corpus.rows}
        self._heirs: dict[str, list[str]] = defaultdict(list)
        for name in corpus.rows:
            for owner in (name, *groups_of(name)):
                self._heirs[owner].append(name)
        self._ids: dict[str, str] = {}
        taken: set[str] = set()
        for name in corpus.rows:
            taken.add(self._ids.setdefault(name, taxon_id(escape(name), taken)))
        characters: dict[str, Character] = {}
        self._columns: dict[str, Column] = {}
        for column in corpus.columns.ordered:
            character = self._character(column, characters)
            if self.scores and self.scores[-1].character == character.id:
                characters[character.id], self._columns[character.id] = character, column
        self._imply_presence(characters)
        self._names: dict[str, TaxonName] = {}
        keys = tuple(self._key(key, number) for number, key in enumerate(corpus.keys, 1))
        self.dataset = Dataset(
            label=escape(corpus.title),
            characters=tuple(characters.values()),
            taxa=tuple(map(self._taxon, corpus.rows)),
            concepts=frequency_concept(self._frequency_words),
            names=tuple(self._names.values()),
            keys=keys,
        )

    def _character(self, column: Column, taken: dict[str, Character]) -> Character:
        label, mention = label_of(column), column.key.head.mention
        label += f" (mention {mention})" * (mention > 1)
        key = character_id(escape(label), taken)
        units = Counter(one.figures.unit for one in column.all() if one.figures)
        unit = units.most_common(1)[0][0] if units else ""
        if key != character_id(escape(label), ()):
            label += f" ({unit or 'no unit'})" if units else " (described)"
        states: dict[str, State] = {}
        for name in dict.fromkeys(quality.name for one in column.all() for quality in one.states):
            states[name] = State(
                id=state_id(key, escape(name), {s.id for s in states.values()}), label=escape(name)
            )
        owners = dict.fromkeys(self._corpus.treatments[index].name for index in column.statements)
        for name in dict.fromkeys(heir for owner in owners for heir in self._heirs[owner]):
            owner, found = self._corpus.said(name, column)
            if not found:
                continue
            values = [
                v
                for _, one in found
                for v in (self._measurements(one, unit) if units else self._states(one, states))
            ]
            if not units and len(found) == len(values) == 2 and _are_of_two_places(found):
                values[1] = replace(values[1], link="and")
            if all(one.is_hedged for _, one in found):  # nothing is said of the other specimens
                values.append(new_status(code="unknown"))
            self._cells[name][key] = new_cell(
                values=tuple(dict.fromkeys(values)), source=self._source(found)
            )
            self.scores += (
                Score(name, key, one, index, owner if owner != name else "") for index, one in found
            )
        if not units:
            return Character(
                id=key, label=escape(label), states=tuple(states.values()), reliability=_OF_STATES
            )
        return Character(
            id=key,
            label=escape(label),
            type="integer" if _is_whole(column) else "real",
            unit=unit,
            reliability=_OF_COUNTS.get(column.subject),
        )

    def _source(self, found: list[tuple[int, Statement]]) -> str:
        treatments = self._corpus.treatments
        phrases = dict.fromkeys(
            treatments[index].description.text[one.start : one.end] for index, one in found
        )
        index, first = found[0]
        return (
            f'"{"; ".join(phrases)}" ({treatments[index].name}; '
            f"{treatments[index].place(first.start)})"
        )

    def _measurements(self, statement: Statement, unit: str) -> Iterator[Value]:
        assert statement.figures is not None
        for one in statement.figures.alternatives or (statement.figures.measurement,):
            yield (
                one
                if statement.figures.unit == unit
                else converted(one, statement.figures.unit, unit)
            )

    def _states(self, statement: Statement, states: dict[str, State]) -> Iterator[Value]:
        for name, link, often, note in statement.states:
            self._frequency_words.add(often)
            uses = (ModifierUse(modifier=slug(often, "")),) if often else ()
            yield new_state(state=states[name].id, link=link, modifiers=uses, note=escape(note))
        # "not hairy" allows any other state.
        is_open = any(
            name.startswith("not ") and not {name, name[4:]} >= states.keys()
            for name, *_ in statement.states
        )
        if is_open:
            yield new_status(code="unknown")

    def _imply_presence(self, characters: dict[str, Character]) -> None:
        """A part that is described is present, where others are said to lack it."""
        columns = self._columns
        of_subject: dict[str, list[str]] = defaultdict(list)
        for key, column in columns.items():
            of_subject[column.subject].append(key)
        for key, column in ((k, c) for k, c in columns.items() if c.property == "presence"):
            others = [
                other
                for other in of_subject[column.subject]
                if columns[other].property not in ("presence", "count")
            ]
            states = characters[key].states
            present = next(
                (s for s in states if s.name == "present"),
                State(id=f"{key}.present", label="present"),
            )
            for cells in self._cells.values() if others else ():
                described = next(filter(None, map(cells.get, others)), None)
                if described and key not in cells:
                    cells[key] = new_cell(
                        values=(new_state(state=present.id),), source=described.source
                    )
                    characters[key] = replace(
                        characters[key], states=tuple(dict.fromkeys((*states, present)))
                    )

    def _taxon(self, name: str) -> Taxon:
        corpus = self._corpus
        own = corpus.described[name]
        author = corpus.treatments[own[0]].author
        unread = dict.fromkeys(
            one.text for index in own for one in corpus.descriptions[index].unread
        )
        return Taxon(
            id=self._ids[name],
            label=escape(name) + (author and f" <note>{escape(author)}</note>"),
            cells=self._cells[name],
            excluded=name in corpus.groups,
            facts={_UNREAD: " | ".join(unread)} if unread else {},
        )

    def _key(self, key: PrintedKey, number: int) -> StoredKey:
        """Each couplet hangs from the first lead that goes to it."""
        couplets = key.couplets()
        ids = {lead: f"key{number}_lead{index}" for index, lead in enumerate(key.leads, 1)}
        parents, waiting = {key.leads[0].couplet: ""}, [key.leads[0].couplet]
        for couplet in (*waiting, *couplets):
            waiting = [couplet]
            parents.setdefault(couplet, f"key{number}_lost{len(parents)}")
            while waiting:
                for lead in couplets[waiting.pop(0)]:
                    if lead.goto in couplets and lead.goto not in parents:
                        parents[lead.goto] = ids[lead]
                        waiting.append(lead.goto)
        leads = []
        for lead in key.leads:
            row = self._corpus.row_named(lead.name) if lead.name else ""
            is_jump = lead.goto in couplets and parents[lead.goto] != ids[lead]
            leads.append(
                Lead(
                    id=ids[lead],
                    parent=parents[lead.couplet],
                    statement=escape(lead.text),
                    goto=ids[couplets[lead.goto][0]] if is_jump else "",
                    name=self._name(row or plain_name(lead.name)) if lead.name else "",
                    taxa=(self._ids[row],) if row else (),
                )
            )
        return StoredKey(
            id=f"key{number}", label=escape(key.title or "Identification key"), leads=tuple(leads)
        )

    def _name(self, name: str) -> str:
        if name not in self._names:
            key = slug(name, "name", {one.id for one in self._names.values()}, prefix="name_")
            self._names[name] = TaxonName(id=key, label=escape(name))
        return self._names[name].id


def _are_of_two_places(found: list[tuple[int, Statement]]) -> bool:
    """Then "flat below, involute above" gives no alternatives."""
    return len({one.circumstance for _, one in found} - {""}) == 2


def _is_whole(column: Column) -> bool:
    """A snail may have 4.5 whorls."""
    figures = (x for one in column.all() if one.figures for x in one.figures.figures if x)
    return column.property == "count" and all(x == int(x) for x in figures)
