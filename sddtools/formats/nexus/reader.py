"""NEXUS blocks as data sets: one for each set of taxa, with all its characters."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ...files.reading import read_text
from ...model import DataError, has_errors
from ..base import Reading, ReadOptions
from . import assumptions, codes, labels
from .building import Group, Row, Score, reading_of, states_used
from .rows import RawRow, RowReader
from .scores import Parts, Scorer
from .syntax import READ_BLOCKS, Block, Command, Source, name_key, unquoted

_READ = {"TITLE", "LINK", "DIMENSIONS", "FORMAT", "MATRIX", "TAXLABELS", "BLOCKID", "IDS"}
_READ |= {*labels.COMMANDS, "OPTIONS", "TYPESET", "CHARSET"}
_MATRICES = ("DATA", "CHARACTERS")
_SOURCE_NUMBER = re.compile(r"#\d+ ")


@dataclass
class _Taxa:
    group: Group
    declared: bool
    by_name: dict[str, Row] = field(default_factory=dict)

    def add(self, row: Row) -> Row:
        self.group.rows.append(row)
        return self.by_name.setdefault(name_key(row.name), row)


@dataclass
class _Part:
    """One block's characters within a group."""

    title: str
    group: Group
    first: int
    count: int
    names: dict[str, list[int]]


def read(path: Path, options: ReadOptions) -> Reading:
    return _Reader(Source(read_text(path, options.encoding), str(path))).read()


def no_matrix(source: Source, kinds: str) -> DataError:
    if has_errors(source.diagnostics):
        return DataError(source.diagnostics)
    skipped = "".join(f" {d.message}" for d in source.diagnostics[:3])
    return source.error(f"There is no {kinds} matrix.{skipped}", 0)


def state_names(
    source: Source, offset: int, label: str, given: list[str], symbols: Sequence[str], used: int
) -> list[str]:
    """A state with no label is called by its symbol."""
    spelt = [*symbols, *map(str, range(len(symbols), max(used, len(given))))]
    if given and used > len(given):
        message = f'"{label}" has no label for its state "{spelt[used - 1]}".'
        source.report(message, offset, codes.UNLABELLED)
    return ["".join(given[n : n + 1]) or spelt[n] for n in range(max(used, len(given), 1))]


def column(rows: Sequence[RawRow], index: int, part: int = 0) -> list[Score]:
    entries = (row.scores[index] for row in rows)
    return [entry.scores[part] if isinstance(entry, Parts) else entry for entry in entries]


class _Reader:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._taxa: list[_Taxa] = []
        self._parts: list[_Part] = []
        self._latest: _Part | None = None

    def read(self) -> Reading:
        source = self._source
        for block in self._with_labels_joined(list(source.blocks())):
            if block.name not in READ_BLOCKS:
                source.skip(f"The {block.name} block", block.start)
                continue
            try:
                if block.name == "TAXA":
                    self._declare(block, block.title)
                elif block.name in _MATRICES:
                    self._characters(block)
                else:
                    self._assumptions(block)
            except DataError as error:
                source.diagnostics += error.diagnostics
            for command in block.commands:
                if command.name not in _READ:
                    source.skip(f"The {command.name} command", command.start)
        groups = [taxa.group for taxa in self._taxa if taxa.group.characters]
        if not groups:
            raise no_matrix(source, "STANDARD or CONTINUOUS")
        return reading_of(groups, source.diagnostics, source.file)

    def _with_labels_joined(self, blocks: list[Block]) -> list[Block]:
        """A block that has labels and no matrix lends them to the one matrix that lacks them."""
        matrices = [b for b in blocks if b.name in _MATRICES and b.get("MATRIX").name]
        kept = []
        for block in blocks:
            lent = [c for c in block.commands if c.name in labels.COMMANDS]
            wanting = [m for m in matrices if not any(m.get(c.name).name for c in lent)]
            if lent and block.name in _MATRICES and block not in matrices and len(wanting) == 1:
                wanting[0].commands += lent
                message = "These labels stand apart from their matrix, and were joined to it."
                self._source.report(message, block.start, codes.NONSTANDARD)
            else:
                kept.append(block)
        return kept

    def _size(self, block: Block, name: str) -> int:
        dimensions = block.get("DIMENSIONS")
        given = dimensions.settings().get(name, "0")
        if not re.fullmatch("[0-9]{1,9}", given):
            raise self._source.error(f'{name} is "{given}", not a number.', dimensions.start)
        return int(given)

    def _declare(self, block: Block, title: str) -> None:
        names = labels.words_of(command := block.get("TAXLABELS"))
        self._taxa.append(taxa := _Taxa(Group(title), bool(names)))
        for name in names:
            if name_key(name) in taxa.by_name:
                self._source.report(f'TAXLABELS has a name twice: "{name}".', command.start)
            taxa.add(Row(name, self._source.place(command.start)))
        if names and (count := self._size(block, "NTAX")) not in (0, len(names)):
            message = f"TAXLABELS has {len(names)} names, and NTAX is {count}."
            self._source.report(message, command.start)

    def _taxa_of(self, block: Block) -> _Taxa:
        if link := name_key(block.link("TAXA")):
            for taxa in self._taxa:
                if name_key(taxa.group.title) == link:
                    return taxa
        if block.get("TAXLABELS").text.strip() or not self._taxa:
            self._declare(block, "")
        return self._taxa[-1]

    def _characters(self, block: Block) -> None:
        source, settings, self._latest = self._source, block.get("FORMAT").settings(), None
        kind = settings.get("DATATYPE", "STANDARD").upper()
        form = settings.get("STATESFORMAT", "STATESPRESENT").upper()
        if kind not in ("STANDARD", "CONTINUOUS", "RESTRICTION"):
            return source.skip(f"The {kind} matrix", block.start)
        if form != "STATESPRESENT" and kind != "CONTINUOUS":
            return source.skip(f"The matrix with STATESFORMAT={form}", block.start)
        width, matrix = self._size(block, "NCHAR"), block.get("MATRIX")
        if "NCHAR" not in block.get("DIMENSIONS").settings() or not matrix.name:
            raise source.error("The block needs NCHAR and a MATRIX.", block.start)
        if not width or not matrix.text.strip():
            cause = "NCHAR is 0" if not width else "its MATRIX is empty"
            return source.skip(f"The {block.name} block, since {cause},", block.start)
        names, states = labels.read_labels(source, block, width)
        scorer = Scorer(settings, states)
        reader = RowReader(source, matrix, scorer)
        labelled = not scorer.is_on("NOLABELS") and settings.get("LABELS", "").upper() != "NO"
        is_plain = labelled and not (scorer.is_on("TRANSPOSE") or scorer.is_on("INTERLEAVE"))
        taxa, height = self._taxa_of(block), self._size(block, "NTAX")
        has_a_line_each = len(re.findall(r"\S.*", matrix.text)) == (height or len(taxa.by_name))
        if is_plain and has_a_line_each and (found := reader.common_width()) not in (0, width):
            source.report(f"Every row has {found} scores, and NCHAR is {width}.", matrix.start)
            width = found
        if width > len(matrix.text):
            raise source.error(f"The matrix is too short for NCHAR={width}.", matrix.start)
        raw = reader.read([row.name for row in taxa.group.rows], height, width, labelled)
        if not height and taxa.declared and len(raw) != len(taxa.group.rows):
            message = f"The matrix has {len(raw)} rows for {len(taxa.group.rows)} taxa."
            source.report(message, raw[-1].start)
        return self._add(
            block, taxa, raw, dict(enumerate(reader.row_names)) | names, states, scorer
        )

    def _add(
        self,
        block: Block,
        taxa: _Taxa,
        raw: list[RawRow],
        names: dict[int, str],
        states: dict[int, list[str]],
        scorer: Scorer,
    ) -> None:
        group, width = taxa.group, len(raw[0].scores)
        rows = [self._row(taxa, one) for one in raw]
        by_name = {name_key(label): [index] for index, label in names.items()}
        first = len(group.characters)
        self._latest = _Part(block.title, group, first, width, by_name)
        self._parts.append(self._latest)
        ours = all(map(_SOURCE_NUMBER.match, names.values()))
        for index in range(width):
            label = names.get(index, "").partition(" ")[2] if ours else names.get(index, "")
            label = label or f"character {first + index + 1}"
            if scorer.continuous:
                for part, item in enumerate(scorer.parts or [""]):
                    group.add(f"{label} {item}".strip(), None, rows, column(raw, index, part))
            else:
                scores, given = column(raw, index), states.get(index, [])
                used = states_used(scores)
                own = state_names(self._source, block.start, label, given, scorer.symbols, used)
                group.add(label, own, rows, scores)

    def _row(self, taxa: _Taxa, raw: RawRow) -> Row:
        name, place, rows = raw.name, self._source.place(raw.start), taxa.group.rows
        row = taxa.by_name.get(name_key(name))
        if row is None and taxa.declared:
            if name.isdecimal() and len(name) < 9 and 0 < int(name) <= len(rows):
                row = rows[int(name) - 1]
            else:
                self._source.report(f'"{name}" is not among the TAXLABELS.', raw.start)
        row = row or taxa.add(Row(name, place))
        row.place = row.place if row.cells else place
        return row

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
                    self._source.skip('A TYPESET that is not marked "*"', command.start)
            except ValueError as cause:
                code = codes.SYNTAX if command.name == "TYPESET" else codes.NOT_READ
                self._source.report(f"{command.name}: {cause}.", command.start, code)

    def _set_types(self, part: _Part, kinds: dict[int, str], command: Command) -> None:
        others = set()
        for index, kind in kinds.items():
            ordered = kind in ("ORD", "ORDERED", "WAGNER")
            part.group.set_ordered(part.first + index, ordered)
            is_other = not ordered and not kind.startswith("UNORD")
            if is_other and part.group.characters[part.first + index].categorical:
                others.add(kind)
        for kind in sorted(others):
            self._source.skip(f"The character type {kind}", command.start)
