"""The sheet that defines the characters."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal

from ...model import (
    Character,
    CharacterType,
    Code,
    Condition,
    Diagnostic,
    Rule,
    State,
    replace,
    state_id,
)
from ...model.finding import fold
from ...model.text import escape
from ...tables.cells import is_missing, read_number
from ...tables.grid import Grid
from ...tables.phrases import unbraced
from ...tables.states import alternatives
from . import codes
from .layout import role_of, short_names
from .renames import by_name, in_place

_TYPES: dict[CharacterType, str] = {
    "unordered": "unordered(?: .*)?|states?|categorical|multistate|binary|qualitative|um",
    "ordered": "ordered(?: .*)?|ordinal|om",
    "integer": "integer|counts?|whole numbers?|meristic|in",
    "real": "real|numeric|number|measurement|continuous|quantitative|rn",
    "text": "(?:free )?text|te",
    "sequence": "sequence",
}
_YES, _NO = ("yes", "y", "true", "x", "1", "excluded"), ("no", "n", "false", "0")


class Record:
    """One row of a sheet that lists things, by the roles of its columns."""

    def __init__(
        self, grid: Grid, row: int, roles: dict[str, int], report: list[Diagnostic]
    ) -> None:
        self.grid, self.row, self._roles, self._report = grid, row, roles, report

    def __getitem__(self, role: str) -> str:
        return self.grid.rows[self.row][self._roles[role]] if role in self._roles else ""

    def tell(self, role: str, message: str, code: Code = codes.SHEET) -> None:
        self._report.append(code(message, self.grid.place(self.row, self._roles.get(role, 0))))

    def number(self, role: str) -> Decimal | None:
        try:
            return None if is_missing(self[role]) else read_number(self[role], ".")
        except ValueError as error:
            self.tell(role, f"{role}: {error}")
            return None

    def flag(self, role: str) -> bool:
        if not (is_missing(self[role]) or fold(self[role]) in _YES + _NO):
            self.tell(role, f'{role}: "{self[role]}" is neither yes nor no.')
        return fold(self[role]) in _YES


def roles_of(grid: Grid, columns: dict[str, str]) -> dict[str, int]:
    """The first column of each role. One that has the usual heading comes before any other."""
    found = {
        role_of(heading, columns): at for at, heading in reversed(list(enumerate(grid.header)))
    }
    found |= {
        heading: at for at, heading in reversed(list(enumerate(grid.header))) if heading in columns
    }
    return {role: at for role, at in found.items() if role}


def records(grid: Grid | None, columns: dict[str, str], report: list[Diagnostic]) -> list[Record]:
    """Those that have a name, each once."""
    if grid is None:
        return []
    roles, key, found = roles_of(grid, columns), next(iter(columns)), dict[str, Record]()
    for record in (Record(grid, row, roles, report) for row in range(len(grid.rows))):
        if not record[key]:
            record.tell(key, f"This row names no {key}.")
        elif found.setdefault(fold(record[key]), record) is not record:
            record.tell(key, f'"{record[key]}" is listed twice.')
    return list(found.values())


def state_columns(grid: Grid, columns: dict[str, str], report: list[Diagnostic]) -> list[int]:
    """That headed "states", and those with no heading that follow it."""
    found: list[int] = []
    for at, heading in enumerate(grid.header):
        role = role_of(heading, columns)
        if role == "states" or (not heading and found[-1:] == [at - 1]):
            found.append(at)
        elif not role and any(grid.texts(at)):
            message = f'The column "{heading}" is not read. The headings are: {", ".join(columns)}.'
            report.append(codes.UNREAD(message, grid.place(column=at)))
    return found


def state_names(record: Record, columns: list[int]) -> list[str]:
    """One to a cell, or all in the first."""
    texts = list(filter(None, (record.grid.rows[record.row][at] for at in columns)))
    if len(texts) == 1:
        parts = (
            re.split(";", texts[0])
            if ";" in texts[0] and "{" not in texts[0]
            else alternatives(texts[0])
        )
        texts = [part.strip() for part in parts if part.strip()]
    return list(map(unbraced, texts))


def type_of(record: Record, has_states: bool) -> CharacterType | None:
    """None if only the cells can tell."""
    given = fold(record["type"])
    found = next((kind for kind, forms in _TYPES.items() if re.fullmatch(forms, given)), None)
    if given and not found:
        record.tell("type", f'"{record["type"]}" is no type. The types are: {", ".join(_TYPES)}.')
    return found or ("unordered" if has_states else "real" if record["unit"] else None)


@dataclass
class Defined:
    """A character under the names that it was written with, so that its remainder finds it."""

    character: Character
    name: str
    ids: dict[str, str] = field(default_factory=dict)
    """Of its states, by their folded names, old and new."""
    new_label: str = ""
    new_states: dict[int, str] = field(default_factory=dict)
    """The names that were typed over others, by position."""

    def set_states(self, names: list[str], old: tuple[str, ...], record: Record) -> None:
        was = self._renamed(names, old, record)
        states: dict[str, State] = {}
        for index, name in enumerate(names):
            if index not in was and fold(name) in self.ids:
                continue
            written = old[was[index]] if index in was else name
            key = state_id(self.character.id, escape(written), states)
            if written != name:
                self.new_states[len(states)] = name
            states[key] = State(id=key, label=escape(written))
            self.ids[fold(written)] = key
            self.ids.setdefault(fold(name), key)
        self.character = replace(self.character, states=tuple(states.values()))
        for listed in (old, names):
            for name, short in zip(listed, short_names(listed), strict=True):
                if short != name and fold(name) in self.ids:
                    self.ids.setdefault(fold(short), self.ids[fold(name)])

    def _renamed(self, names: list[str], old: tuple[str, ...], record: Record) -> dict[int, int]:
        known = by_name(names, old)
        new = [index for index in range(len(names)) if index not in known]
        gone = sorted(set(range(len(old))).difference(known.values()))
        typed_over = in_place(known, new, gone)
        new, gone = (
            [i for i in new if i not in typed_over],
            [i for i in gone if i not in typed_over.values()],
        )
        moved = {new[0]: gone[0]} if len(new) == len(gone) == 1 else {}
        for index, was in (typed_over | moved).items():
            code = codes.RENAME_GUESSED if index in moved else codes.RENAMED
            record.tell("states", f'{self.name}: "{old[was]}" is now "{names[index]}".', code)
        return known | typed_over | moved


def _parted(text: str, mark: str) -> list[str]:
    """At each mark that is outside braces."""
    found = re.finditer(rf"\{{(?:[^}}]|\}}\}})*\}}|({mark})", text)
    edges = [0, *(edge for one in found if one[1] for edge in one.span()), len(text)]
    return [text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True)]


def rules_of(record: Record, defined: dict[str, Defined]) -> Iterator[Rule]:
    """`defined` has each character by its folded names, old and new."""
    for role in ("inapplicable if", "only if"):
        for text in filter(None, _parted(record[role], ";")):
            found = [_condition(part, record, role, defined) for part in _parted(text, "//")]
            if conditions := tuple(filter(None, found)):
                yield Rule(
                    effect="applicable" if role == "only if" else "inapplicable",
                    conditions=conditions,
                )


def _condition(
    text: str, record: Record, role: str, defined: dict[str, Defined]
) -> Condition | None:
    parts = _parted(text, "=")
    name, states = parts if len(parts) == 2 else map(str.strip, text.rpartition(":")[::2])
    controller = defined.get(fold(unbraced(name)))
    if controller is None:
        record.tell(role, f'"{text}" names no character. Write it as "leaves = absent or scaly".')
        return None
    ids = controller.ids
    names = list(map(unbraced, alternatives(states, lambda run: fold(run) in ids)))
    if wrong := [name for name in names if fold(name) not in ids]:
        record.tell(role, f'"{controller.name}" has no state "{wrong[0]}".')
        return None
    return Condition(
        character=controller.character.id, states=tuple(ids[fold(name)] for name in names)
    )
