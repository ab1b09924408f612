"""The DELTA directives that govern one job: those of the data files, and of its own run.

The model has one reliability for a character, though each run may give its own. So the reader
takes one directive of a kind, and leaves a marker where it stood. Here the facts of other runs
are taken out again, and those of this run are put in.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path

from ...matrix.derived import spell_out
from ...model import Cell, Dataset, Diagnostic, Directive, Finder, Status, UsageError, replace
from ...model.base import defaults_of
from ...model.text import Text, plain
from ..runs import DATA_FILES, NOT_OBEYED, SCALE, Job, JobRun, Preset, named, scaled
from .facts import ABOUT_ITEMS, NUMBERS, Facts
from .kept import MASKS, is_marker, write_kept, written_as
from .numbers import BadEntry, parse_number, parse_positions
from .phrases import HOMES
from .run_files import SHAPING, files_of_runs, heads_of, key_program_files, with_inputs
from .scan import SourceFile
from .text_in import label_to_markup

_ITEM_SECTION = re.compile(r"\s*(?:([0-9]{1,9})\.|(.*)/)\s([-0-9\s]*)", re.DOTALL)
_FIELDS = {
    **{name: (field,) for name, field in NUMBERS.items()},
    "KEY STATES": ("key_states",),
    "USE NORMAL VALUES": ("use_normal_values",),
    "IMPLICIT VALUES": ("implicit", "implicit_if_named"),
    "DEPENDENT CHARACTERS": ("rules",),
    "APPLICABLE CHARACTERS": ("rules",),
}
"""The facts that a run may state for itself, bar its exclusions."""
_VARIABLE = Cell(values=(Status(code="variable"),))
_OF_CELLS = ("IMPLICIT VALUES", "DEPENDENT CHARACTERS", "APPLICABLE CHARACTERS")
_MATTER = {
    "descriptions": (*_OF_CELLS, "DECIMAL PLACES"),
    "key": tuple(name for name in _FIELDS if name != "DECIMAL PLACES"),
    "nexus": (*_OF_CELLS, "KEY STATES"),
    "other": (),
}
_ALWAYS = ("CHARACTER FOR TAXON NAMES", "STOP AFTER ITEM", "USE LANGUAGE", "USE LAST VALUE CODED")
_UNOBEYED = {
    "descriptions": (
        *_ALWAYS,
        *("ALTERNATE COMMA", "CHINESE FORMAT", "SORT STATES", "TRANSLATE UNCODED CHARACTERS"),
    ),
    "key": (
        *_ALWAYS,
        *("ADD CHARACTER NUMBERS", "ALLOW IMPROPER SUBGROUPS", "KEY CHARACTER LIST"),
        "STOP AFTER COLUMN",
    ),
    "nexus": (*_ALWAYS, "CHARACTER RELIABILITIES", "CHARACTER WEIGHTS", "KEY CHARACTER LIST"),
    "other": (),
}
"""What would change the result in CONFOR or KEY, beyond its typesetting."""
_VOCABULARY = {
    **dict(enumerate(("or", "to", "and", "variable", "unknown", "not applicable"), 1)),
    7: "(variant)",
    12: "up to",
    13: "or more",
    14: ".",
    15: ",",
    17: ";",
    18: "decimal point",
    19: "dash",
}
"""By CONFOR's numbers. Its other words are for things that we do not print."""


class DeltaRun(JobRun):
    def __init__(self, dataset: Dataset, job: Job) -> None:
        super().__init__(dataset)
        self._job = job
        self._position = {character.id: i for i, character in enumerate(dataset.characters)}
        self._heads = heads_of(dataset.directives, job)
        self._files = with_inputs(dataset.directives, [*self._heads, *DATA_FILES])
        # KEY comes after CONFOR, so what its file says is the last word.
        for_key = set(self._heads).intersection(key_program_files(dataset.directives))
        self._own = [d for d in dataset.directives if d.file in self._files]
        self._own.sort(key=lambda directive: directive.file in for_key)
        # A mask in KEY's file takes the place of CONFOR's.
        self._masks = {
            written_as(d.name)
            for d in self._own
            if d.file in for_key and written_as(d.name) in MASKS
        }
        self._own = [
            d for d in self._own if d.file in for_key or written_as(d.name) not in self._masks
        ]
        self._by_name: dict[str, list[Directive]] = defaultdict(list)
        for directive in self._own:
            self._by_name[directive.name].append(directive)
        self.has_layout = self.has(*SHAPING)
        self.exists = bool(self._heads)

    def _foreign(self) -> list[Directive]:
        """The markers of facts that the model took from another run."""
        if not (self.exists or self._job == "key"):
            return []  # with no run of its own, a job may use whatever there is
        directives = self._dataset.directives
        markers = {d.name: d for d in directives if is_marker(d)}
        if self._job != "key":  # the usual tokey leaves no markers
            usual = (name for name in HOMES if HOMES[name] == "tokey")
            markers = {name: Directive(name=name, file="tokey") for name in usual} | markers
        others = files_of_runs(directives) - self._files
        return [d for d in markers.values() if d.file in others and d.name in _MATTER[self._job]]

    def applied(self) -> Dataset:
        dataset = self._dataset
        for marker in self._foreign():
            dataset = _without(dataset, marker.name)
        for directive in self._stated():
            dataset = self._with(dataset, directive)
        if factors := self._factors():
            dataset = scaled(dataset, factors)
        return self._for_key(dataset) if self._job == "key" else dataset

    def _stated(self) -> list[Directive]:
        """The run's own facts, where the model holds those of another file."""
        own = (d for d in self._own if d.data or d.entries)
        return [d for d in own if written_as(d.name) in _MATTER[self._job]]

    def _with(self, dataset: Dataset, directive: Directive) -> Dataset:
        diagnostics: list[Diagnostic] = []
        facts = Facts(list(dataset.characters), list(dataset.taxa), diagnostics)
        for raw in SourceFile(Path(directive.file), self._text(directive)).directives:
            facts.read(raw)
        if diagnostics:
            raise _unusable(directive, diagnostics[0].message.rstrip("."))
        if facts.variable:
            raise _unusable(directive, "an implicit V must be given in the data files")
        return replace(dataset, characters=facts.characters(), taxa=facts.taxa())

    def _factors(self) -> dict[str, Decimal]:
        """As in CONFOR, only real characters are scaled."""
        factors: dict[str, Decimal] = {}
        for directive in self._by_name[SCALE]:
            if directive.data:
                raise _unusable(directive, "it names a character that is not there")
            for entry in directive.entries:
                factor = self._parsed(directive, entry.value)
                if factor <= 0:
                    raise _unusable(directive, "a factor must be above 0")
                factors |= dict.fromkeys(entry.characters, factor)
        real = (c.id for c in self._dataset.characters if c.type == "real")
        return {key: factors[key] for key in real if key in factors}

    def _for_key(self, dataset: Dataset) -> Dataset:
        """Only its vocabulary is left of its directives, so that none can be applied twice."""
        wanted, keyed = self.characters(), set(self.taxa())
        as_real = self.sets("TREAT INTEGER AS REAL")
        characters = list(dataset.characters)
        for index, character in enumerate(characters):
            if index in as_real and character.type == "integer":
                character = replace(character, type="real")
            stands = character.excluded and "EXCLUDE CHARACTERS" not in self._masks
            characters[index] = replace(character, excluded=stands or index not in wanted)
        variable = self.by_item("TREAT CHARACTERS AS VARIABLE")
        taxa = list((spell_out(dataset) if variable else dataset).taxa)
        for row, taxon in enumerate(taxa):
            if listed := variable.get(row):
                cells = dict.fromkeys((characters[index].id for index in listed), _VARIABLE)
                taxon = replace(taxon, cells=taxon.cells | cells)
            stands = taxon.excluded and "EXCLUDE ITEMS" not in self._masks
            taxa[row] = replace(taxon, excluded=stands or row not in keyed)
        kept = tuple(replace(d, file="specs", after="") for d in self._by_name["VOCABULARY"])
        return replace(dataset, characters=tuple(characters), taxa=tuple(taxa), directives=kept)

    def vocabulary(self) -> dict[str, str]:
        words = {}
        for directive in self._by_name["VOCABULARY"]:
            _, *parts = re.split(r"(?:^|\s)#\s*([0-9]{1,3})\.", directive.data)
            for number, text in zip(parts[::2], parts[1::2], strict=True):
                text = re.sub(r"^\s*<[^<>]*>", "", text).strip()
                word = plain(label_to_markup(text.removesuffix("/") or text)[0])
                if word and int(number) in _VOCABULARY:
                    words[_VOCABULARY[int(number)]] = word
        return words

    def unobeyed(self) -> list[Diagnostic]:
        own = [d for d in self._own if d.name in _UNOBEYED[self._job]]
        messages = [f"{named(directive)} is not obeyed." for directive in own]
        if self._job == "key":
            restated = {written_as(directive.name) for directive in self._stated()}
            foreign = (d for d in self._foreign() if d.name not in restated)
            messages += (f"{named(d)} belongs to another run, and is not used." for d in foreign)
            rivals = key_program_files(self._dataset.directives)
            if rivals and not self._files.intersection(rivals):
                messages.append(
                    f"There are several files for KEY ({', '.join(rivals)}), and none is obeyed. "
                    "Give one of them in place of the folder."
                )
        return [NOT_OBEYED(message) for message in dict.fromkeys(messages)]

    def number(self, name: str) -> float | None:
        given = [float(self._parsed(d, d.data.strip(" \n:"))) for d in self._by_name[name]]
        return given[-1] if given else None

    def presets(self) -> list[Preset]:
        presets = []
        for directive in self._by_name["PRESET CHARACTERS"]:
            self._text(directive)
            for word in directive.data.split():
                found = re.fullmatch("([0-9]{1,9}),([0-9]{1,9}):([0-9]{1,9})", word)
                if not found or int(found[1]) > len(self._dataset.characters):
                    raise _unusable(directive, f'"{word}" is not character,column:group')
                if int(found[1]):  # 0 leaves the choice open
                    presets.append(Preset(int(found[1]) - 1, int(found[2]), int(found[3])))
        return presets

    def has(self, *names: str) -> bool:
        return any(self._by_name.get(name) for name in names)

    def sets(self, name: str) -> dict[int, int]:
        entries = (entry for directive in self._by_name[name] for entry in directive.entries)
        return {
            self._position[character]: number
            for number, entry in enumerate(entries)
            for character in entry.characters
            if character in self._position
        }

    def title(self) -> Text:
        heading = next((directive.data for directive in self._by_name["HEADING"]), "")
        return label_to_markup(heading)[0] if heading else super().title()

    def characters(self) -> set[int]:
        characters = self._dataset.characters
        included = set(self.sets("INCLUDE CHARACTERS") or range(len(characters)))
        for directive in self._by_name["EXCLUDE CHARACTERS"]:
            if directive.data:
                included -= set(self._numbers(directive, directive.data, "character"))
            elif not directive.entries:  # a marker: the list went into the model
                included -= {i for i, character in enumerate(characters) if character.excluded}
        return included - self.sets("EXCLUDE CHARACTERS").keys()

    def taxa(self) -> list[int]:
        taxa = self._dataset.taxa
        included = set(range(len(taxa)))
        for directive in self._by_name["INCLUDE ITEMS"]:
            included &= set(self._numbers(directive, directive.data, "item"))
        for directive in self._by_name["EXCLUDE ITEMS"]:
            included -= set(self._numbers(directive, directive.data, "item"))
            if not directive.data:
                included -= {i for i, taxon in enumerate(taxa) if taxon.excluded}
        return sorted(included)

    def by_item(self, name: str) -> dict[int, set[int]]:
        result: dict[int, set[int]] = {}
        for directive in self._by_name[name]:
            find = Finder(self._dataset.taxa, "item")
            for section in re.split(r"(?<!\S)#", directive.data)[1:]:
                found = _ITEM_SECTION.fullmatch(f"{section} ")
                if not found:
                    raise _unusable(directive, f'"#{section.strip()[:40]}" is not understood')
                item = find.get(int(found[1]) if found[1] else plain(label_to_markup(found[2])[0]))
                if item is not None:
                    result[item] = set(self._numbers(directive, found[3], "character"))
        return result

    def _parsed(self, directive: Directive, text: str) -> Decimal:
        try:
            return parse_number(text)
        except BadEntry as error:
            raise _unusable(directive, str(error)) from None

    def _text(self, directive: Directive) -> str:
        if text := write_kept(directive, self._dataset, self._position, []):
            return text
        raise _unusable(directive, "it was written for another numbering")

    def _numbers(self, directive: Directive, text: str, kind: str) -> Iterator[int]:
        self._text(directive)
        count = len(self._dataset.taxa if kind == "item" else self._dataset.characters)
        try:
            for word in text.split():
                yield from parse_positions(word, count, kind)
        except BadEntry as error:
            raise _unusable(directive, str(error)) from None


def _unusable(directive: Directive, cause: str) -> UsageError:
    return UsageError(f"{named(directive)} cannot be used: {cause}.")


def _without(dataset: Dataset, name: str) -> Dataset:
    axis = "taxa" if name in ABOUT_ITEMS else "characters"
    cleared = tuple(
        replace(one, **{field: defaults_of(type(one))[field] for field in _FIELDS[name]})
        for one in getattr(dataset, axis)
    )
    return replace(dataset, **{axis: cleared})
