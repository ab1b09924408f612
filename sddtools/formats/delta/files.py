"""Finding the files of a data set, and splicing them into one stream of directives."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ...files.folders import folder_of
from ...files.reading import check_size, noting_guesses, read_text
from ...model import DataError, Diagnostic, Place
from ..runs import DATA_FILES
from . import codes
from .pairing import sets_among
from .phrases import FOR_KEY_PROGRAM, HOMES, INPUTS, KNOWN, TO_KEY, phrase_at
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


def has_our_extras(folder: Path) -> bool:
    """A user's own overlay may be called extras.yaml too."""
    extras = folder / EXTRAS
    if not extras.is_file():
        return False
    check_size(extras)
    return b"\nremainder:" in extras.read_bytes()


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
    has_extras: bool = True
    """False if any extras.yaml in the folder is about another data set there."""
    _opened: dict[Path, SourceFile] = field(default_factory=dict)
    _used: set[SourceFile] = field(default_factory=set)

    def open(self, path: Path) -> SourceFile:
        key = path.resolve()
        if key not in self._opened:
            self._opened[key] = SourceFile(path, self._text_of(path))
        return self._opened[key]

    def _text_of(self, path: Path) -> str:
        """Beside our extras.yaml there is no need to guess: we wrote Windows-1252."""
        if not self.encoding and has_our_extras(self.root):
            with noting_guesses() as guesses:
                text = read_text(path, None, western=True)
            return read_text(path, "cp1252") if guesses else text
        return read_text(path, self.encoding, western=True)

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


def gather(path: Path, encoding: str | None) -> list[Sources]:
    """One for each data set. Only a folder can give several."""
    sources = Sources(folder_of(path), encoding)
    named = sources.open(path) if path.is_file() else None
    if named:
        sources.add(named, required=True)
        if named.has(TO_KEY):
            sources.mark_key_run(named)
        present = {HOMES.get(directive.name) for directive in sources.data}
        if {"chars", "items"} <= present or not (roles_of(named) or _is_for_key_program(named)):
            return [sources]
        if len(directive_files(path.parent)) == 1 or len(roles_of(named)) > 1:
            return [sources]
        # One part of a data set was named, or a file for KEY: read it with the rest.
    files = [sources.open(found) for found in directive_files(sources.root)]
    if named and not roles_of(named):
        files = [file for file in files if not _is_for_key_program(file)] + [named]
    sets = sets_among(files)
    tags = [tag for tag in sets if named in sets[tag]]
    if not tags and not any(_is_named(file, "chars") for file in files):
        # Unless the directive files settle it, each is as good as the other.
        inputs = {target for file in files for target in sources.inputs(file)}
        used = [tag for tag in sets if inputs.intersection(sets[tag])]
        tags = list(sets) * (len(used) != 1)
    gathered = []
    for tag in tags or [""]:
        own = Sources(sources.root, encoding, _opened=sources._opened)
        own.has_extras = not tag or not any(_is_named(file, "chars") for file in files)
        _gather_folder(own, _of_set(own, files, sets, tag) if tags else files, named)
        gathered.append(own)
    return gathered


def _is_for_key_program(file: SourceFile) -> bool:
    is_for_confor = any(d.name.startswith("TRANSLATE INTO") for d in file.directives)
    is_for_key = file.has(*FOR_KEY_PROGRAM) or _is_named(file, "key")
    return is_for_key and not is_for_confor and not roles_of(file)


def _of_set(
    sources: Sources, files: list[SourceFile], sets: dict[str, list[SourceFile]], tag: str
) -> list[SourceFile]:
    """Its own files, and those that belong to no other set and input nothing that does."""
    others = {file for name, group in sets.items() if name != tag for file in group}
    roles = {role for file in sets[tag] for role in roles_of(file)}
    return [
        file
        for file in files
        if file in sets[tag]
        or not (others.intersection(_reached(file, sources)) or roles.intersection(roles_of(file)))
    ]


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
    # A named file goes with whatever its own runs input.
    using = [run for run in runs if named and named in _reached(run, sources)]
    used = {
        group
        for run in using or [*runs, *files]
        if (group := tuple(f for f in _reached(run, sources) if role in roles_of(f)))
        and group != (run,)
        and (using or set(customary) <= set(group))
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
