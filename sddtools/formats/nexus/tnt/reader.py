"""The matrix, names and additivity in a TNT script. No other command is carried out."""

import re
from collections.abc import Iterator
from pathlib import Path

from ....files.reading import read_text
from ....model import DataError
from ...base import Reading, ReadOptions
from ..building import Group, Row, Score, reading_of, states_used
from ..columns import SYMBOLS
from ..reader import column, no_matrix, state_names
from ..rows import RowReader
from ..scores import Scorer
from ..syntax import Command, Source, name_key, unquoted

_COMMAND = re.compile(r"[\s;]*([A-Za-z]*)((?:\s*'[^']*')?[^;]*)")
_NAMES = re.compile(r"(?:\s*[{\[][^;]*;)*")
_HEAD = re.compile(r"(?:\s*/[^\s']*)?\s*(?:'([^']*)')?\s*([0-9]{1,9})\s+([0-9]{1,9})(?!\S)")
_SECTION = re.compile(r"(?<!\S)&[ \t]*(?:\[\s*([A-Za-z]*)[^\]]*\]|(?!\S))")
_POLYMORPHISM = re.compile(r"\[([0-9A-Z?\s-]*|\w{1,2})\]")
_ENTRY = re.compile(r"\([^()]*\)|\S")
_SCOPE = re.compile(r"[/=]\s*[0-9]+|([0-9]{0,9})\.([0-9]{0,9})|([0-9]{1,9})|\S")
_SOURCE_NUMBER = re.compile(r"c\d+ ")
_KINDS = {"num": "numeric", "con": "continuous", "dna": "DNA", "pro": "protein", "lan": "landmark"}
_COMMANDS = ("xread", "ccode", "cnames", "nstates", "procedure")
_DATA = ("tread", "costs", "smatrix", "xgroup", "agroup", "ancstates", "cstree")
"""Commands that hold data. The rest only steer an analysis."""


def read(path: Path, options: ReadOptions) -> Reading:
    source = Source(read_text(path, options.encoding), str(path))
    matrices: list[_Matrix] = []
    kind = "numeric"
    for command in _commands(source.text):
        try:
            if command.name == "nstates":
                said = re.search("dna|pro|num|con|^ *[0-9]", command.text.lower())
                kind = _KINDS.get(said[0], "numeric") if said else kind
            elif command.name == "xread":
                matrices.append(_Matrix(source, command, kind))
            elif command.name == "ccode" and matrices:
                matrices[-1].read_codes(command)
            elif command.name == "cnames" and matrices:
                matrices[-1].read_names(command)
            elif command.name in _DATA:
                source.skip(f"The {command.name} command", command.start)
        except DataError as error:
            source.diagnostics += error.diagnostics
    groups = [group for matrix in matrices if (group := matrix.group()).characters]
    if not groups:
        raise no_matrix(source, "numeric or continuous")
    return reading_of(groups, source.diagnostics, source.file)


def _commands(text: str) -> Iterator[Command]:
    """By their full names, which a script may shorten."""
    position = 0
    while (found := _COMMAND.match(text, position)) and found.end() > position:
        word = found[1].lower()
        known = (name for name in (*_COMMANDS, *_DATA) if len(word) > 1 and name.startswith(word))
        name, position = next(known, ""), found.end()
        if name == "cnames" and (names := _NAMES.match(text, found.end(1))) and names[0]:
            position = names.end()  # each of its entries has a semicolon of its own
        elif name == "procedure" and found[2].strip() == "/":
            return
        yield Command(name, text[found.end(1) : position], found.end(1))


class _Matrix:
    def __init__(self, source: Source, xread: Command, kind: str) -> None:
        head = _HEAD.match(xread.text)
        if not head:
            raise source.error("xread needs the numbers of characters and taxa.", xread.start)
        self._source, self._start = source, xread.start
        self._title = " ".join((head[1] or "").replace("_", " ").split())
        self._width, height = int(head[2]), int(head[3])
        if self._width > len(xread.text):
            raise source.error(f"The matrix is too short for {head[2]} characters.", xread.start)
        self._rows: dict[str, Row] = {}
        self._columns: dict[int, tuple[bool, list[Row], list[Score]]] = {}
        """By number: whether it is measured, and the rows with their scores."""
        self._names: dict[int, list[str]] = {}
        self._ordered: set[int] = set()
        marks = list(_SECTION.finditer(xread.text, head.end()))
        starts = [(head.end(), kind)]
        starts += ((m.end(), _KINDS.get((m[1] or "")[:3].lower(), m[1] or kind)) for m in marks)
        ends = [*(mark.start() for mark in marks), len(xread.text)]
        sections = [
            (Command(own, xread.text[start:end], xread.start + start))
            for (start, own), end in zip(starts, ends, strict=True)
            if xread.text[start:end].strip()
        ]
        done = 0
        for section in sections:
            done += self._read_section(section, done, is_last=section is sections[-1])
        if len(self._rows) != height:
            message = f"The matrix has {len(self._rows)} rows, and xread says {height}."
            source.report(message, xread.start)

    def _read_section(self, section: Command, first: int, is_last: bool) -> int:
        """Returns its number of characters. The command's name is the kind of its data."""
        text, measured = _POLYMORPHISM.sub(r"(\1)", section.text), section.name == "continuous"
        name_and_scores = text.strip().partition("\n")[0].split(maxsplit=1)
        line = "".join(name_and_scores[1:])
        width = len(line.split() if measured else _ENTRY.findall(line))
        width = self._width - first if is_last else width
        if section.name not in ("numeric", "continuous"):
            self._source.skip(f"The {section.name} matrix", section.start)
            return width
        if width <= 0:
            message = f"These scores do not fit the {self._width} characters that xread gives."
            self._source.report(message, section.start)
            return 0
        settings = {"DATATYPE": "CONTINUOUS"} if measured else {"SYMBOLS": SYMBOLS}
        reader = RowReader(self._source, section._replace(text=text), Scorer(settings, {}))
        raw = reader.read([row.name for row in self._rows.values()], 0, width)
        rows = []
        for one in raw:
            name = one.name.partition("@")[0].strip() or one.name  # its higher taxa follow
            row = Row(name, self._source.place(one.start))
            rows.append(self._rows.setdefault(name_key(one.name), row))
        for index in range(width):
            self._columns[first + index] = measured, rows, column(raw, index)
        return width

    def read_codes(self, command: Command) -> None:
        additive, others = None, set()
        for found in _SCOPE.finditer(command.text):
            if found[0] in "+-":
                additive = found[0] == "+"
            elif found[0] == "*":
                additive = None
            elif found[1] is None and found[3] is None:
                others.add("".join(found[0].split()))
            elif additive is not None:
                first = int(found[3] or found[1] or 0)
                last = int(found[3] or found[2] or self._width - 1)
                if not first <= last < self._width:
                    message = f'ccode: "{found[0]}" is not within 0 to {self._width - 1}.'
                    self._source.report(message, command.start + found.start())
                elif additive:
                    self._ordered.update(range(first, last + 1))
                else:
                    self._ordered.difference_update(range(first, last + 1))
        if others - {"[", ")", "/1"}:  # which restate the defaults
            self._source.skip("What ccode says of weights, activity and costs", command.start)

    def read_names(self, command: Command) -> None:
        for found in re.finditer(r"\{\s*([0-9]{1,9})\s([^;]*)", command.text):
            if int(found[1]) >= self._width:
                message = f"cnames names character {found[1]}; the last is {self._width - 1}."
                self._source.report(message, command.start + found.start())
            words = re.split(r"\s/", found[2])[0].split()  # a comment may follow
            self._names[int(found[1])] = list(map(unquoted, words))

    def group(self) -> Group:
        group = Group(self._title, list(self._rows.values()))
        ours = all(words and _SOURCE_NUMBER.match(words[0]) for words in self._names.values())
        for number, (measured, rows, scores) in self._columns.items():
            label, *given = self._names.get(number) or [""]
            label = (label.partition(" ")[2] if ours else label) or f"character {number}"
            used = states_used(scores)
            states = state_names(self._source, self._start, label, given, SYMBOLS, used)
            group.add(label, None if measured else states, rows, scores)
            group.set_ordered(len(group.characters) - 1, number in self._ordered)
        return group
