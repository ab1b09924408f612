"""Finding the files of a data set, and splicing them into one stream of directives."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ...files.reading import read_text
from ...model import DataError, Diagnostic, Place
from . import codes
from .phrases import DATA_FILES, HOMES, INPUTS, KNOWN, TO_KEY, phrase_at
from .scan import RawDirective, SourceFile

EXTRAS = "extras.yaml"
_SNIFFED_BYTES = 4096
_MAX_INPUT_DEPTH = 32
_LINE_OPENING_STAR = re.compile(r"^\ufeff?(?:[\d.]+[ \t])?[ \t]*\*", re.MULTILINE)
_NOT_SOURCES = (".lst", ".prt", ".yaml", ".yml", ".md", ".xml", ".sdd", ".html", ".htm", ".rtf")
_ROLES = {
    "specs": ("NUMBER OF CHARACTERS", "CHARACTER TYPES"),
    "chars": ("CHARACTER LIST",),
    "items": ("ITEM DESCRIPTIONS",),
    "cnotes": ("CHARACTER NOTES",),
    "cimages": ("CHARACTER IMAGES",),
    "timages": ("TAXON IMAGES",),
}


def recognises(path: Path) -> bool:
    """Whether it has a customary name, or a line near the start opens a directive we know."""
    if path.name.lower() in DATA_FILES:
        return True
    with path.open("rb") as file:
        head = file.read(_SNIFFED_BYTES).replace(b"\0", b"").lstrip(b"\xff\xfe\xef\xbb\xbf")
    if b"DELTA-Datafile" in head[:16]:
        return False  # the Editor's file, which holds directive text too
    return _opens_directive(head.decode("latin-1").replace("\r", "\n"))


def _opens_directive(text: str) -> bool:
    stars = _LINE_OPENING_STAR.finditer(text, 0, _SNIFFED_BYTES)
    return any(phrase_at(text, star.end())[0] in KNOWN for star in stars)


def directive_files(folder: Path) -> list[Path]:
    return [
        path
        for path in sorted(folder.iterdir())
        if path.is_file()
        and not path.name.startswith(".")
        and path.suffix.lower() not in _NOT_SOURCES
        and recognises(path)
    ]


def roles_of(file: SourceFile) -> list[str]:
    """Which of our data files its content goes to."""
    return [role for role, names in _ROLES.items() if file.has(*names)]


@dataclass
class Sources:
    """The files of one data set."""

    root: Path
    encoding: str | None
    data: list[RawDirective] = field(default_factory=list)
    """The directives of the data files, with inputs spliced in."""
    runs: list[SourceFile] = field(default_factory=list)
    """Files that say what to do with the data, such as tokey and layout."""
    in_key_run: set[SourceFile] = field(default_factory=set)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    in_memory: dict[str, SourceFile] = field(default_factory=dict)
    """Stands in for the folder when a writer reads its own output back."""
    _opened: dict[Path, SourceFile] = field(default_factory=dict)
    _used: set[SourceFile] = field(default_factory=set)

    def open(self, path: Path) -> SourceFile:
        key = path.resolve()
        if key not in self._opened:
            self._opened[key] = SourceFile(path, read_text(path, self.encoding))
        return self._opened[key]

    def target(self, directive: RawDirective) -> SourceFile | None:
        """The file that an INPUT FILE names, if it is in the data set."""
        if self.in_memory:
            return self.in_memory.get(directive.data.strip())
        path = directive.file.path.parent
        for part in re.split(r"[\\/]+", directive.data.strip().strip('"')):
            path = _child(path, part)
        inside = path.resolve().is_relative_to(self.root.resolve())
        return self.open(path) if inside and path.is_file() else None

    def inputs(self, file: SourceFile) -> list[SourceFile]:
        targets = (self.target(d) for d in file.directives if d.name in INPUTS)
        return [target for target in targets if target]

    def add(self, file: SourceFile, *, required: bool, stack: tuple[SourceFile, ...] = ()) -> None:
        """Take in a file and what it inputs. Only a `required` input may not be missing."""
        if file in self._used:
            return
        self._used.add(file)
        self.diagnostics += file.diagnostics
        is_data = bool(roles_of(file)) or any(roles_of(outer) for outer in stack)
        if not is_data:
            self.runs.append(file)
        for directive in file.directives:
            if directive.name not in INPUTS:
                self.data += [directive] if is_data else []
            elif target := self._checked_target(directive, required, (*stack, file)):
                self.add(target, required=required, stack=(*stack, file))

    def _checked_target(
        self, directive: RawDirective, required: bool, stack: tuple[SourceFile, ...]
    ) -> SourceFile | None:
        target, name = self.target(directive), directive.data.strip()
        if target and target not in stack and len(stack) < _MAX_INPUT_DEPTH:
            return target
        if target:
            message = f'"{name}" inputs itself, or inputs nest over {_MAX_INPUT_DEPTH} deep.'
            self.diagnostics.append(codes.INPUT_FILE(message, directive.place))
        else:
            # INPUT DELTA FILE may name a file that came with CONFOR, and holds no data.
            needed = required and directive.name == "INPUT FILE"
            code = codes.INPUT_FILE if needed else codes.FILE_SKIPPED
            message = f'There is no file "{name}" in the folder of this data set.'
            self.diagnostics.append(code(message, directive.place))
        return None

    def add_run(self, file: SourceFile) -> None:
        """Take in a run of a folder, whose inputs are already chosen."""
        if file not in self._used:
            self._used.add(file)
            self.runs.append(file)

    def mark_key_run(self, file: SourceFile) -> None:
        if file not in self.in_key_run:
            self.in_key_run.add(file)
            for target in self.inputs(file):
                if not roles_of(target):
                    self.add_run(target)
                    self.mark_key_run(target)


def _child(folder: Path, name: str) -> Path:
    """DOS names have no case."""
    if "\0" in name or len(name) > 200:
        return folder / "?"
    if not folder.is_dir() or (folder / name).exists():
        return folder / name
    alike = (path for path in folder.iterdir() if path.name.casefold() == name.casefold())
    return next(alike, folder / name)


def gather(path: Path, encoding: str | None) -> Sources:
    sources = Sources(path if path.is_dir() else path.parent, encoding)
    if path.is_file():
        file = sources.open(path)
        sources.add(file, required=True)
        if file.has(TO_KEY):
            sources.mark_key_run(file)
        present = {HOMES.get(directive.name) for directive in sources.data}
        if {"chars", "items"} <= present or not roles_of(file):
            return sources
        if len(directive_files(path.parent)) == 1 or len(roles_of(file)) > 1:
            return sources
        # One part of a data set was named: read it with the rest.
        sources = Sources(path.parent, encoding)
    files = [sources.open(found) for found in directive_files(sources.root)]
    _gather_folder(sources, files, sources.open(path) if path.is_file() else None)
    return sources


def gather_texts(texts: dict[str, str]) -> Sources:
    return gather_files({name: SourceFile(Path(name), texts[name]) for name in texts})


def gather_files(by_name: Mapping[str, SourceFile]) -> Sources:
    files = dict(sorted(by_name.items()))
    sources = Sources(Path(), None, in_memory=files)
    _gather_folder(
        sources,
        [f for f in files.values() if f.path.name in DATA_FILES or _opens_directive(f.text)],
        None,
    )
    return sources


def _gather_folder(sources: Sources, files: list[SourceFile], named: SourceFile | None) -> None:
    runs = [file for file in files if not roles_of(file)]
    chosen = {role: _choose(role, files, runs, sources, named) for role in _ROLES}
    for file in (file for group in chosen.values() for file in group):
        sources.add(file, required=True)
    taken = {directive.file for directive in sources.data}
    for file in files:
        if roles_of(file) and file not in taken:
            message = f'"{file.path.name}" repeats part of the data set, and was not read.'
            sources.diagnostics.append(codes.FILE_SKIPPED(message, Place(str(file.path))))
    key_runs = [file for file in runs if _is_named(file, "tokey") or file.has(TO_KEY)]
    for file in sorted(key_runs, key=lambda file: not _is_named(file, "tokey"))[:1]:
        sources.add_run(file)
        sources.mark_key_run(file)
    for file in runs:
        sources.add_run(file)


def _is_named(file: SourceFile, role: str) -> bool:
    return file.path.name.lower() in (role, f"{role}.txt")


def _choose(
    role: str,
    files: list[SourceFile],
    runs: list[SourceFile],
    sources: Sources,
    named: SourceFile | None,
) -> list[SourceFile]:
    """The files that hold one part of the data, among any backups and translations."""
    candidates = [file for file in files if role in roles_of(file)]
    if named in candidates:
        return [named]
    customary = [file for file in candidates if _is_named(file, role)][:1]
    if len(candidates) == 1:
        return candidates
    used = {
        group
        for run in [*runs, *files]
        if (group := tuple(f for f in _reached(run, sources) if role in roles_of(f)))
        and group != (run,)
        and set(customary) <= set(group)
    }
    if len(used) == 1:
        return list(used.pop())
    if customary or not candidates:
        return customary
    names = ", ".join(file.path.name for file in candidates)
    message = f"Each of these files could be the data set's {role}: {names}."
    raise DataError([codes.NOT_DELTA(message, Place(str(sources.root)))])


def _reached(start: SourceFile, sources: Sources) -> Iterator[SourceFile]:
    seen, waiting = set(), [start]
    while waiting:
        file = waiting.pop()
        if file not in seen:
            seen.add(file)
            yield file
            waiting += reversed(sources.inputs(file))
