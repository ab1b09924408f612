"""The stored directive files, such as tokey and layout, as text beside the data files."""

from pathlib import PureWindowsPath
from typing import NamedTuple

from ....model.text import unused
from ...runs import DATA_FILES
from ..lines import wrap_long_lines
from ..phrases import HOMES, INPUTS, WRITTEN_AS
from . import text
from .arguments import Arguments
from .contents import Contents, Line
from .directive_numbers import CONFOR, KEY
from .slots import Cursor, Damage, Kind

_PROGRAMS = {0: CONFOR, 3: KEY}
_OTHER_PROGRAMS = {1: "Intkey's", 2: "DIST's"}
_ROLES = {1: "specs", 2: "chars", 4: "items"}
_NUMBER_MASK = (1 << 30) - 1
_FOREIGN = 1 << 30
_TEXT_ONLY = ("DATA BUFFER SIZE", "STATE CODES")
"""These describe the text that the data were once imported from."""


class _Stored(NamedTuple):
    name: str
    """In lower case and with no folder; a data file has our name for it."""
    program: int
    size: int
    data: Cursor


def _bare(name: str) -> str:
    return PureWindowsPath(name.strip().strip('"')).name.lower()


def add_directive_files(contents: Contents, files: dict[str, list[Line]]) -> None:
    names: dict[str, str] = {}
    stored: list[_Stored] = []
    for key in contents.directive_file_ids:
        with contents.going_on("A directive file"):
            fixed, data = contents.file.open(key, Kind.DIRECTIVE_FILE, "260s8xi2H", contents.offset)
            path, count, role, program = fixed
            given = _bare(contents.file.decode(path.partition(b"\0")[0], data.at)) or "directives"
            if program in _PROGRAMS:
                name = unused(_ROLES.get(role, given), names.values())
                names.setdefault(given, name)
                stored.append(_Stored(name, program, count, data))
            else:
                owner = _OTHER_PROGRAMS.get(program, "Other programs'")
                contents.not_read[f"{owner} directive files"].append(given)
    reader = _Reader(contents, names)
    for file in stored:
        with contents.going_on(f'The directive file "{file.name}"'):
            before, after = reader.lines(file)
            files[file.name] = before + files.get(file.name, []) + after


class _Reader:
    def __init__(self, contents: Contents, names: dict[str, str]) -> None:
        self._contents, self._names = contents, names
        self._arguments = Arguments(contents)

    def lines(self, file: _Stored) -> tuple[list[Line], list[Line]]:
        """What goes before the data that the file stands for, and what goes after."""
        before: list[Line] = []
        after: list[Line] = []
        lines, inputs = before, set()
        for position, code in file.data.pairs(file.size):
            if not code:
                continue
            data = file.data.ahead(position)
            offset = data.at
            data = data.part(data.integer())
            if data.integer() != code:
                raise Damage(offset, "a directive is not of the kind that its index says")
            name, shape = _PROGRAMS[file.program].get(code & _NUMBER_MASK, ("", ""))
            home = HOMES.get(WRITTEN_AS.get(name, name))
            if not name or code & _FOREIGN or (shape == "data" and not home):
                what = name if name and not code & _FOREIGN else f"number {code & _NUMBER_MASK}"
                self._contents.not_read["The directives"].append(f"{what} in {file.name}")
            elif shape != "data":
                lines += ((offset, words) for words in self._text(file, name, shape, data, code))
            elif home == file.name:
                lines = after
            elif file.name not in DATA_FILES and home not in inputs and code > 0:
                inputs.add(home)
                lines.append((offset, f"*INPUT FILE {home}"))
        return before, after

    def _text(self, file: _Stored, name: str, shape: str, data: Cursor, code: int) -> list[str]:
        words: str = getattr(self._arguments, shape)(data)
        is_off = code < 0
        if name in INPUTS:
            is_off |= file.name in DATA_FILES and _bare(words) not in self._names
            words = self._names.get(_bare(words), words)
        if name in _TEXT_ONLY and file.name in DATA_FILES:
            return []
        whole = f"*COMMENT {name} {text.verbatim(words)}" if is_off else f"*{name} {words}"
        return wrap_long_lines(whole).splitlines()
