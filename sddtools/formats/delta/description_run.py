"""The DELTA directives that lay descriptions out."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ...model import Dataset, Directive, Finder, UsageError
from ...model.text import Text, plain
from ..layout import DescriptionRun
from .kept import write_kept
from .numbers import BadEntry, parse_positions
from .text_in import label_to_markup

_TRANSLATE = "TRANSLATE INTO NATURAL LANGUAGE"
_SHAPING = ("LINK CHARACTERS", "NEW PARAGRAPHS AT CHARACTERS")
_DATA_FILES = ("specs", "chars", "items")
_ITEM_SECTION = re.compile(r"\s*(?:([0-9]{1,9})\.|(.*)/)\s([-0-9\s]*)", re.DOTALL)


class DeltaRun(DescriptionRun):
    """What the data files and the description run say. Other runs, such as tokey, do not count."""

    def __init__(self, dataset: Dataset) -> None:
        super().__init__(dataset)
        self._position = {character.id: i for i, character in enumerate(dataset.characters)}
        self._by_name: dict[str, list[Directive]] = defaultdict(list)
        files = _files_of_run(dataset.directives)
        for directive in dataset.directives:
            if directive.file in files:
                self._by_name[directive.name].append(directive)
        self.has_layout = self.has(*_SHAPING)
        self.exists = self.has_layout or self.has(_TRANSLATE)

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

    def _numbers(self, directive: Directive, text: str, kind: str) -> Iterator[int]:

        if not write_kept(directive, self._dataset, self._position, []):
            raise _unusable(directive, "it was written for another numbering")
        count = len(self._dataset.taxa if kind == "item" else self._dataset.characters)
        try:
            for word in text.split():
                yield from parse_positions(word, count, kind)
        except BadEntry as error:
            raise _unusable(directive, str(error)) from None


def _unusable(directive: Directive, cause: str) -> UsageError:
    return UsageError(f"*{directive.name} in {directive.file} cannot be used: {cause}.")


def _files_of_run(directives: tuple[Directive, ...]) -> set[str]:
    runs = [d.file for d in directives if d.name == _TRANSLATE]
    runs = runs or [d.file for d in directives if d.name in _SHAPING]
    # Beside tonat there may be tonatr, tonath and tonatsr, for RTF, HTML and short forms.
    waiting = sorted(runs, key=lambda run: (not run.lower().startswith("tonat"), len(run)))[:1]
    files = set(_DATA_FILES)
    while waiting:
        if (file := waiting.pop()) not in files:
            files.add(file)
            waiting += (d.data for d in directives if d.file == file and d.name.startswith("INPUT"))
    return files
