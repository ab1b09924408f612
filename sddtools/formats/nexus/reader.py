"""NEXUS blocks as data sets: one for each set of taxa, with all its characters."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ...files.reading import read_text
from ...model import (
    Cell,
    Character,
    Concept,
    Dataset,
    Diagnostic,
    Modifier,
    ModifierUse,
    Place,
    State,
    StateValue,
    Status,
    Taxon,
    UsageError,
    character_id,
    replace,
    state_id,
    taxon_id,
)
from ...model.text import escape
from ...ranges.units import split_unit
from ..base import Reading, ReadOptions
from . import assumptions, codes
from .rows import RowReader, Score
from .syntax import LABEL, Block, Command, Source, name_key, unquoted

_UNCERTAIN = Modifier(id="uncertain", label="perhaps", kind="certainty")
_READ = {"TITLE", "LINK", "DIMENSIONS", "FORMAT", "MATRIX", "TAXLABELS", "BLOCKID", "IDS"}
_READ |= {"CHARLABELS", "STATELABELS", "CHARSTATELABELS", "OPTIONS", "TYPESET", "CHARSET"}
_SETTINGS = ("ASSUMPTIONS", "SETS")
_SOURCE_NUMBER = re.compile(r"#\d+ ")


@dataclass
class _Group:
    """A set of taxa, and the characters scored for it."""

    title: str
    names: list[str]
    declared: bool
    characters: list[Character] = field(default_factory=list)
    cells: dict[str, dict[str, Cell]] = field(default_factory=dict)
    offsets: dict[str, int] = field(default_factory=dict)
    uncertain: bool = False


@dataclass
class _Part:
    """One block's characters within a group."""

    title: str
    group: _Group
    first: int
    count: int
    names: dict[str, list[int]]


def read(path: Path, options: ReadOptions) -> Reading:
    text = read_text(path, options.encoding)
    if path.suffix.lower() == ".tnt" and "#nexus" not in text[:100].lower():
        raise UsageError(f"TNT files are written but not read. Export {path} from TNT as NEXUS.")
    return _Reader(Source(text, str(path))).read()


class _Reader:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._report: list[Diagnostic] = []
        self._groups: list[_Group] = []
        self._parts: list[_Part] = []
        self._latest: _Part | None = None

    def _skip(self, what: str, offset: int) -> None:
        self._report.append(codes.NOT_READ(f"{what} is not read.", self._source.place(offset)))

    def read(self) -> Reading:
        for block in self._source.blocks():
            if block.name == "TAXA":
                self._groups.append(_Group(block.title, self._taxon_labels(block), True))
            elif block.name in ("DATA", "CHARACTERS"):
                self._characters(block)
            elif block.name in _SETTINGS:
                self._assumptions(block)
            else:
                self._skip(f"The {block.name} block", block.start)
                continue
            for command in block.commands:
                if command.name not in _READ:
                    self._skip(f"The {command.name} command", command.start)
        groups = [group for group in self._groups if group.characters]
        if not groups:
            skipped = "".join(f" {d.message}" for d in self._report[:3])
            raise self._source.error(f"There is no STANDARD or CONTINUOUS matrix.{skipped}", 0)
        return Reading(
            tuple(map(_dataset, groups)),
            self._report,
            tuple(_Locator(self._source, group) for group in groups),
        )

    def _size(self, block: Block, name: str) -> int:
        dimensions = block.get("DIMENSIONS")
        given = dimensions.settings().get(name, "0")
        if not re.fullmatch("[0-9]{1,9}", given):
            raise self._source.error(f'{name} is "{given}", not a number.', dimensions.start)
        return int(given)

    def _taxon_labels(self, block: Block) -> list[str]:
        command = block.get("TAXLABELS")
        names = [unquoted(word) for word in LABEL.findall(command.text) if word != ","]
        if names and (count := self._size(block, "NTAX")) not in (0, len(names)):
            message = f"TAXLABELS has {len(names)} names, and NTAX is {count}."
            raise self._source.error(message, command.start)
        if len(set(map(name_key, names))) < len(names):
            raise self._source.error("TAXLABELS has a name twice.", command.start)
        return names

    def _group_of(self, block: Block) -> _Group:
        own = self._taxon_labels(block)
        if link := name_key(block.link("TAXA")):
            for group in self._groups:
                if name_key(group.title) == link:
                    return group
        if own or not self._groups:
            self._groups.append(_Group("", own, bool(own)))
        return self._groups[-1]

    def _characters(self, block: Block) -> None:
        settings, self._latest = block.get("FORMAT").settings(), None
        kind = settings.get("DATATYPE", "STANDARD").upper()
        form = settings.get("STATESFORMAT", "STATESPRESENT").upper()
        if kind not in ("STANDARD", "CONTINUOUS", "RESTRICTION"):
            return self._skip(f"The {kind} matrix", block.start)
        if form != "STATESPRESENT" and kind != "CONTINUOUS":
            return self._skip(f"The matrix with STATESFORMAT={form}", block.start)
        width, matrix = self._size(block, "NCHAR"), block.get("MATRIX")
        if not width or not matrix.text.strip():
            raise self._source.error("The block needs NCHAR and a MATRIX.", block.start)
        if width > len(matrix.text):
            raise self._source.error(f"The matrix is too short for NCHAR={width}.", matrix.start)
        group = self._group_of(block)
        labels, state_labels = self._labels(block, width)
        reader = RowReader(self._source, block, state_labels)
        rows = reader.read(group.names, self._size(block, "NTAX"), width)
        labels = dict(enumerate(reader.row_names)) | labels
        cells = self._rows_of(group, rows, whole=not self._size(block, "NTAX"))
        names = {name_key(label): [index] for index, label in labels.items()}
        self._latest = _Part(block.title, group, len(group.characters), width, names)
        self._parts.append(self._latest)
        ours = all(map(_SOURCE_NUMBER.match, labels.values()))
        taken = {character.id for character in group.characters}
        for index, scores in enumerate(zip(*(row for _, _, row in rows), strict=True)):
            label = labels.get(index) or f"character {len(group.characters) + 1}"
            label = label.partition(" ")[2] if ours and index in labels else label
            label, unit = split_unit(label) if reader.continuous else (label, "")
            character = Character(id=character_id(escape(label), taken), label=escape(label))
            taken.add(character.id)
            if reader.continuous:
                character = replace(character, type="real", unit=unit)
            else:
                given = state_labels.get(index, [])
                character = self._with_states(character, given, reader.symbols, scores, block)
            group.characters.append(character)
            made = {score: _cell(score, character, group) for score in set(scores)}
            for row, score in zip(cells, scores, strict=True):
                if score is not None:
                    row[character.id] = made[score]
        return None

    def _rows_of(
        self, group: _Group, rows: list[tuple[str, int, list[Score]]], whole: bool
    ) -> list[dict[str, Cell]]:
        known, cells = set(map(name_key, group.names)), []
        for name, offset, _ in rows:
            key = name_key(name)
            if key not in known and not group.declared:
                group.names.append(name)
            elif key not in known:
                if not (name.isdecimal() and len(name) < 9 and 0 < int(name) <= len(group.names)):
                    raise self._source.error(f'"{name}" is not among the TAXLABELS.', offset)
                key = name_key(group.names[int(name) - 1])
            group.offsets.setdefault(key, offset)
            cells.append(group.cells.setdefault(key, {}))
        if whole and group.declared and len(rows) != len(group.names):
            message = f"The matrix has {len(rows)} rows for {len(group.names)} taxa."
            raise self._source.error(message, rows[-1][1])
        return cells

    def _with_states(
        self,
        character: Character,
        labels: list[str],
        symbols: list[str],
        scores: tuple[Score, ...],
        block: Block,
    ) -> Character:
        used = max((max(s[0]) + 1 for s in scores if isinstance(s, tuple)), default=0)
        if labels and used > len(labels):
            message = f'"{character.name}" has no label for its state "{symbols[used - 1]}".'
            self._report.append(codes.UNLABELLED(message, self._source.place(block.start)))
        states: dict[str, State] = {}
        for index in range(max(used, len(labels), 1)):
            symbol = symbols[index] if index < len(symbols) else str(index)
            label = escape("".join(labels[index : index + 1]) or symbol)
            key = state_id(character.id, label, states)
            states[key] = State(id=key, label=label)
        return replace(character, states=tuple(states.values()))

    def _labels(self, block: Block, width: int) -> tuple[dict[int, str], dict[int, list[str]]]:
        command = block.get("CHARLABELS")
        listed = [unquoted(word) for word in LABEL.findall(command.text) if word != ","]
        if len(listed) > width:
            message = f"CHARLABELS has {len(listed)} labels, and NCHAR is {width}."
            raise self._source.error(message, command.start)
        labels, states = dict(enumerate(listed)), {}
        for index, words in self._entries(block.get("STATELABELS"), width):
            states[index] = [unquoted(word) for word in words]
        for index, words in self._entries(block.get("CHARSTATELABELS"), width):
            slash = words.index("/") if "/" in words else len(words)
            labels[index] = " ".join(map(unquoted, words[:slash]))
            states[index] = [unquoted(word) for word in words[slash + 1 :]]
            if "/" in words[slash + 1 :]:
                message = f'The labels of character {index + 1} have a second "/" outside quotes.'
                raise self._source.error(message, block.get("CHARSTATELABELS").start)
        return {index: label for index, label in labels.items() if label}, states

    def _entries(self, command: Command, width: int) -> Iterator[tuple[int, list[str]]]:
        index, words = None, list[str]()
        for found in LABEL.finditer(command.text + ","):
            if found[0] == ",":
                if index is not None:
                    yield index, words
                index, words = None, []
            elif index is not None:
                words.append(found[0])
            elif re.fullmatch("[0-9]{1,9}", found[0]) and 0 < int(found[0]) <= width:
                index = int(found[0]) - 1
            else:
                message = f'"{found[0]}" stands where a character number up to {width} should be.'
                raise self._source.error(message, command.start + found.start())

    def _assumptions(self, block: Block) -> None:
        typesets = [c for c in block.commands if c.name == "TYPESET"]
        for command in block.commands:
            head, body = assumptions.split_definition(command)
            title = name_key(assumptions.block_named(head) or block.link("CHARACTERS"))
            named = (part for part in self._parts if name_key(part.title) == title)
            part = next(named, None) if title else self._latest
            if part is None:
                continue
            try:
                if command.name == "OPTIONS" and (kind := command.settings().get("DEFTYPE")):
                    self._set_types(part, dict.fromkeys(range(part.count), kind.upper()), command)
                elif command.name == "CHARSET" and head and "VECTOR" not in map(str.upper, head):
                    name = name_key(unquoted(head[head[0] == "*" and len(head) > 1]))
                    part.names[name] = assumptions.members(body, part.names, part.count)
                elif command.name == "TYPESET" and ("*" in head or len(typesets) == 1):
                    kinds = assumptions.types(command, part.names, part.count)
                    self._set_types(part, kinds, command)
                elif command.name == "TYPESET":
                    self._skip('A TYPESET that is not marked "*"', command.start)
            except ValueError as cause:
                place = self._source.place(command.start)
                code = codes.SYNTAX if command.name == "TYPESET" else codes.NOT_READ
                self._report.append(code(f"{command.name}: {cause}.", place))

    def _set_types(self, part: _Part, kinds: dict[int, str], command: Command) -> None:
        characters, others = part.group.characters, set()
        for index, kind in kinds.items():
            if (character := characters[part.first + index]).categorical:
                ordered = kind in ("ORD", "ORDERED", "WAGNER")
                characters[part.first + index] = replace(
                    character, type="ordered" if ordered else "unordered"
                )
                if not ordered and not kind.startswith("UNORD"):
                    others.add(kind)
        for kind in sorted(others):
            self._skip(f"The character type {kind}", command.start)


def _cell(score: Score, character: Character, group: _Group) -> Cell:
    if not isinstance(score, tuple):
        return Cell(values=(score,) if score else ())
    positions, uncertain = score
    group.uncertain |= uncertain
    uses = (ModifierUse(modifier=_UNCERTAIN.id),) * uncertain
    states = (StateValue(state=character.states[p].id, modifiers=uses) for p in positions if p >= 0)
    return Cell(values=(*states, *(Status(code="inapplicable"),) * (-1 in positions)))


def _dataset(group: _Group) -> Dataset:
    taxa: dict[str, Taxon] = {}
    for name in group.names:
        key = taxon_id(escape(name), taxa)
        taxa[key] = Taxon(id=key, label=escape(name), cells=group.cells.get(name_key(name), {}))
    concept = Concept(id="certainty", label="certainty", modifiers=(_UNCERTAIN,))
    return Dataset(
        label=escape(group.title),
        characters=tuple(group.characters),
        taxa=tuple(taxa.values()),
        concepts=(concept,) * group.uncertain,
    )


class _Locator:
    def __init__(self, source: Source, group: _Group) -> None:
        self._source = source
        self._offsets = [group.offsets.get(name_key(name), 0) for name in group.names]

    def __call__(self, taxon: int | None, character: int | None) -> Place:
        if taxon is None:
            return Place(self._source.place(0).file)
        return self._source.place(self._offsets[taxon])
