"""Directives that we do not interpret: keeping them, and writing them back where they stood.

An interpreted directive that stood outside its usual file leaves an empty one as its marker.
"""

import re
from collections.abc import Sequence
from zlib import crc32

from ...model import (
    Character,
    Dataset,
    Diagnostic,
    Directive,
    DirectiveEntry,
    Entity,
    Taxon,
    replace,
)
from ...model.text import unused
from ..runs import DATA_FILES
from . import codes
from .files import EXTRAS, Sources, roles_of
from .lines import wrap, wrap_long_lines
from .numbers import BadEntry, format_ranges, parse_positions
from .phrases import (
    CHARACTER_LISTS,
    CHARACTER_SETS,
    CHARACTER_VALUES,
    HOMES,
    INPUTS,
    KNOWN,
    NUMBERLESS,
    SIZES,
    TO_KEY,
    WRITTEN_AS,
    phrase_at,
)
from .scan import RawDirective, SourceFile
from .text_out import westernise

COMPUTED_SIZE = "Size computed by sddtools."
"""A comment before a size marks it as ours, and no part of the data."""

DEFAULT_KEY_RUN = (
    Directive(name="INPUT FILE", data="specs", file="tokey"),
    Directive(name=TO_KEY, file="tokey"),
    Directive(name="KEY OUTPUT FILE", data="kchars", file="tokey"),
    Directive(name="INPUT FILE", data="chars", file="tokey"),
    Directive(name="KEY OUTPUT FILE", data="kitems", file="tokey"),
    Directive(name="INPUT FILE", data="items", file="tokey"),
)
MASKS = ("EXCLUDE CHARACTERS", "EXCLUDE ITEMS")


def written_as(name: str) -> str:
    return WRITTEN_AS.get(name, name)


def choose_interpreted(sources: Sources) -> list[RawDirective]:
    """All that the data files and the key's run say, then what other runs alone say."""
    known = [d for d in sources.data if written_as(d.name) in HOMES and d.name != "HEADING"]
    chosen = [*known, *[d for d in sources.data if d.name == "HEADING"][:1]]
    for run in sorted(sources.runs, key=lambda run: run not in sources.in_key_run):
        stated = {"HEADING", *SIZES, *(written_as(directive.name) for directive in chosen)}
        if run not in sources.in_key_run:
            stated.update(MASKS)  # a mask holds for its own run only
        wanted = HOMES.keys() - stated
        chosen += (d for d in run.directives if written_as(d.name) in wanted)
    return chosen


def numbering(name: str, characters: Sequence[Character], taxa: Sequence[Taxon]) -> str:
    """The order that the numbers in a directive assume."""
    about_characters = name in (*CHARACTER_LISTS, "PRESET CHARACTERS", "ALLOWED VALUES")
    about_characters |= name.startswith(("KEY STATES", "CHARACTER ", "DEFINE CHARACTERS"))
    return " ".join(map(_order, (characters,) if about_characters else (characters, taxa)))


def _order(entities: Sequence[Entity]) -> str:
    return f"{len(entities)}:{crc32(' '.join(e.id for e in entities).encode()):08x}"


def _still_numbered(directive: Directive, dataset: Dataset) -> bool:
    """Characters and items may be added at the end."""
    lists: tuple[Sequence[Entity], ...] = (dataset.characters, dataset.taxa)
    for order, entities in zip(directive.numbering.split(), lists, strict=False):
        count = order.partition(":")[0]
        if not count.isdecimal() or order != _order(entities[: int(count)]):
            return False
    return True


class Keeper:
    def __init__(
        self,
        sources: Sources,
        interpreted: list[RawDirective],
        dataset: Dataset,
        diagnostics: list[Diagnostic],
    ) -> None:
        self._sources, self._dataset = sources, dataset
        self._interpreted = set(interpreted)
        self._diagnostics = diagnostics
        self._names: dict[SourceFile, str] = {}
        for run in sorted(sources.runs, key=lambda run: run not in sources.in_key_run):
            name = run.path.name.lower() if run.path.name.isupper() else run.path.name
            self._names[run] = unused(file_name(name), (*DATA_FILES, *self._names.values()))

    def directives(self) -> list[Directive]:
        kept = sorted(self._from_data(), key=_place_in_data_files)
        # Beside another run for keys, the usual one must show which of them counts.
        has_rival = sum(run.has(TO_KEY) for run in self._sources.runs) > 1
        for run in sorted(self._sources.runs, key=self._names.__getitem__):
            own = [d for raw in run.directives for d in self._from_run(raw, self._names[run])]
            if has_rival or tuple(d for d in own if not is_marker(d)) != DEFAULT_KEY_RUN:
                kept += own
        return kept

    def _from_data(self) -> list[Directive]:
        kept: list[Directive] = []
        stream = self._sources.data
        homes: dict[SourceFile, str] = {}
        after: dict[SourceFile, str] = {}
        for position, raw in enumerate(stream):
            name = written_as(raw.name)
            home = homes.setdefault(raw.file, next(iter(roles_of(raw.file)), "specs"))
            if raw in self._interpreted:
                if name in SIZES:
                    if not position or stream[position - 1].data.strip() != COMPUTED_SIZE:
                        size = raw.data.strip(" \t\n.:")
                        if size != _exact_size(name, self._dataset):
                            kept.append(Directive(name=name, data=size))
                elif HOMES[name] == "tokey":
                    kept.append(
                        Directive(name=name, after=after.get(raw.file, "") * (home == "specs"))
                    )
                if HOMES[name] != "tokey":
                    homes[raw.file], after[raw.file] = HOMES[name], name
            elif raw.data.strip() != COMPUTED_SIZE:
                if raw.name and raw.name not in KNOWN:
                    message = f'The directive "*{raw.name}" is not known.'
                    self._diagnostics.append(codes.UNKNOWN_DIRECTIVE(message, raw.place))
                kept.append(replace(self._keep(raw, home), after=after.get(raw.file, "")))
        return kept

    def _from_run(self, raw: RawDirective, file: str) -> list[Directive]:
        if raw in self._interpreted:
            return [Directive(name=written_as(raw.name), file=file)]
        target = self._sources.target(raw) if raw.name in INPUTS else None
        if target is None:
            return [self._keep(raw, file)]
        names = [self._names[target]] if target in self._names else roles_of(target)
        if target not in self._names and not any(d.file is target for d in self._sources.data):
            return [self._keep(raw, file)]  # a copy of the data that was not read
        return [Directive(name=raw.name, data=name, file=file) for name in names]

    def _keep(self, raw: RawDirective, file: str) -> Directive:
        data = "\n".join(line.rstrip() for line in raw.data.strip().split("\n"))
        if not raw.name:
            message = "Text before the first directive was kept as a comment."
            self._diagnostics.append(codes.NONSTANDARD(message, raw.place))
            return Directive(name="COMMENT", data=data, file=file)
        if entries := self._entries(raw.name, data):
            return Directive(name=raw.name, entries=entries, file=file)
        if raw.name in NUMBERLESS or not re.search("[0-9]", data):
            return Directive(name=raw.name, data=data, file=file)
        order = numbering(raw.name, self._dataset.characters, self._dataset.taxa)
        return Directive(name=raw.name, data=data, file=file, numbering=order)

    def _entries(self, name: str, data: str) -> tuple[DirectiveEntry, ...]:
        if name not in (*CHARACTER_LISTS, *CHARACTER_SETS, *CHARACTER_VALUES):
            return ()
        characters = self._dataset.characters
        entries = []
        for word in [":".join(data.split())] if name in CHARACTER_LISTS else data.split():
            numbers, _, value = word.partition(",")
            try:
                positions = parse_positions(numbers, len(characters), "character")
            except BadEntry:
                return ()
            entries.append(
                DirectiveEntry(characters=tuple(characters[i].id for i in positions), value=value)
            )
        return tuple(entries)


def _place_in_data_files(directive: Directive) -> tuple[int, int]:
    order = ["", *HOMES]
    position = order.index(directive.name if directive.name in SIZES else directive.after)
    return DATA_FILES.index(directive.file), position * 2 + (directive.name not in SIZES)


def _exact_size(name: str, dataset: Dataset) -> str:
    return str(least_sizes(dataset).get(name, ""))


def least_sizes(dataset: Dataset) -> dict[str, int]:
    most_states = max((len(character.states) for character in dataset.characters), default=0)
    return {
        "MAXIMUM NUMBER OF STATES": max(2, most_states),
        "MAXIMUM NUMBER OF ITEMS": max(1, len(dataset.taxa)),
    }


def is_marker(directive: Directive) -> bool:
    return directive.name in HOMES and not directive.data and not directive.entries


def file_name(name: str) -> str:
    """A name that is safe in any folder, and that CONFOR can input."""
    safe = re.sub(r"[^A-Za-z0-9_.-]+", "_", name).strip(".")[:60] or "directives"
    return f"{safe}_" if safe.lower() == EXTRAS else safe


def write_kept(
    directive: Directive, dataset: Dataset, position: dict[str, int], diagnostics: list[Diagnostic]
) -> str:
    """Its text, or "" if it cannot be written truly."""
    if directive.numbering and not _still_numbered(directive, dataset):
        message = f"*{directive.name} in {directive.file} was written for another numbering."
        diagnostics.append(codes.STALE_DIRECTIVE(message))
        return ""
    name = " ".join(re.findall("[A-Z]+(?:86)?", directive.name.upper()))
    if not directive.entries:
        data = westernise(directive.data)
        if not re.match(r"[^\s\w*#<>]\s", data):  # unless a delimiter quotes them
            data = re.sub(r"(?<!\S)\*(?= ?[A-Za-z])", "{}*", data)
        gap = "\n" if data.startswith("#") else "" if re.match(r"[.:]\s|$", data) else " "
        if name not in KNOWN and phrase_at(f"{name} {data}", 0)[0] != name:
            gap = "\n"  # or its data would run into its name
        return wrap_long_lines(f"*{name}{gap}{data}") if name else ""
    words = []
    for entry in directive.entries:
        positions = [position[c] for c in entry.characters if c in position]
        if directive.name in CHARACTER_SETS:
            words.append(":".join(format_ranges(positions)))
        else:
            value = f",{entry.value}" if entry.value else ""
            words += (run + value for run in format_ranges(positions))
    return wrap(" ".join([f"*{name}", *filter(None, words)]))
