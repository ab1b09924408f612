"""A data set as the values of its sheets."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal

from ...matrix.distinct import Row, by_character
from ...model import Cell, Character, Dataset, Diagnostic, Taxon
from ...model.finding import fold
from ...model.text import main, notes_of, plain
from ...tables.cells import tidy
from ...tables.phrases import braced, is_braced, reads_as_itself
from ...tables.rows import distinct_names
from ...tables.sheet import SOURCE_MARK, Position
from ...tables.writing import MAX_TEXT, Entry, check_fits, storable
from ...text.groups import group_names
from . import layout
from .about import about_rows
from .specimens import DEFAULT_SAMPLE, label_fields
from .spelling import Names, Speller, rules_text


@dataclass
class Page:
    """The first row is the header."""

    role: str
    rows: list[list[Entry]]
    comments: dict[Position, str] = field(default_factory=dict)


def _fitted(value: Entry) -> Entry:
    value = storable(value)
    return value[:MAX_TEXT] if isinstance(value, str) else value


def _figure(number: Decimal | int | None) -> str:
    return "" if number is None or not Decimal(number).is_finite() else f"{Decimal(number):f}"


def _names(names: list[str], kind: str, report: list[Diagnostic]) -> list[str]:
    shown = [tidy(str(_fitted(name)))[:1000].lstrip("'") for name in names]
    return distinct_names(shown, kind, report)


class Contents:
    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        renamed: list[Diagnostic] = []  # the remainder puts the names back
        self.taxa = _names([taxon.name for taxon in dataset.taxa], "taxon", renamed)
        self.units = [tidy(c.full_unit) if c.numeric else "" for c in dataset.characters]
        self.characters = _names([c.name for c in dataset.characters], "character", renamed)
        self._tell_headings_apart()
        self.states = [
            _names([state.name for state in c.states], "state", renamed) if c.categorical else []
            for c in dataset.characters
        ]
        self.wordings = list(map(_wording, dataset.characters, self.characters))
        self._names = {
            c.id: Names(
                name,
                dict(
                    zip((state.id for state in c.states), layout.short_names(states), strict=False)
                ),
            )
            for c, name, states in zip(
                dataset.characters, self.characters, self.states, strict=True
            )
        }
        self._modifiers = dataset.modifiers()
        self._headings = list(map(layout.heading_of, self.characters, self.units))

    def _tell_headings_apart(self) -> None:
        """Nor may one pass for a heading of the sheet of specimens."""
        taken = {"taxon", "specimen", "sample", "label data"}
        for index, unit in enumerate(self.units):
            while {
                fold(name := self.characters[index]),
                fold(layout.heading_of(name, unit)),
            } & taken:
                self.characters[index] = f"{name} #{index + 1}"
            taken |= {fold(name), fold(layout.heading_of(name, unit))}

    def pages(self) -> list[Page]:
        matrix = Page(layout.MATRIX, [[name] for name in ("taxon", *self.taxa)])
        self._add_scores(matrix, [taxon.cells for taxon in self.dataset.taxa], every_column=True)
        pages = [
            Page(layout.CHARACTERS, list(self._character_rows())),
            Page(layout.TAXA, list(self._taxon_rows())),
            self._specimens(),
            Page(layout.ABOUT, [list(row) for row in about_rows(self.dataset)]),
        ]
        for page in pages:
            page.rows = [list(map(_fitted, row)) for row in page.rows]
        for page in (matrix, *pages):
            check_fits(page.rows)
        return [matrix, *pages]

    def _add_scores(self, page: Page, rows: list[Row], every_column: bool) -> None:
        written, (header, *body) = by_character(rows), page.rows
        for character, heading in zip(self.dataset.characters, self._headings, strict=True):
            if not (every_column or character.id in written):
                continue
            speller = Speller(character, self._names[character.id], self._modifiers)
            column: list[Entry] = [""] * len(body)
            for cell, owners in written.get(character.id, ()):
                words, note = speller.text(cell), _fitted(_comment(cell))
                is_cut = len(words) > MAX_TEXT and character.observable
                text = layout.UNSHOWN if is_cut else _fitted(words)
                for row in owners:
                    column[row] = text if every_column else _as_number(text, character)
                    if note:
                        page.comments[row + 1, len(header)] = str(note)
            header.append(_fitted(heading))
            for own, entry in zip(body, column, strict=True):
                own.append(entry)

    def _character_rows(self) -> Iterator[list[Entry]]:
        yield list(layout.CHARACTER_COLUMNS)
        groups = group_names(self.dataset)
        for index, character in enumerate(self.dataset.characters):
            states = self.states[index]
            is_list = len(states) == 1 and not reads_as_itself(states[0])
            yield [
                self.characters[index],
                character.type,
                self.units[index],
                groups[index],
                rules_text(character.rules, "applicable", self._names),
                rules_text(character.rules, "inapplicable", self._names),
                self._names[character.id].states.get(character.implicit, ""),
                _figure(character.reliability),
                "yes" * character.excluded,
                self.wordings[index],
                _figure(character.decimal_places),
                main(character.detail),
                *(braced(state) if is_list or is_braced(state) else state for state in states),
            ]

    def _taxon_rows(self) -> Iterator[list[Entry]]:
        taxa, (first, *own) = self.dataset.taxa, layout.TAXON_COLUMNS
        given = {fold(heading): heading for taxon in taxa for heading in taxon.facts}
        facts = ({"synonyms": "synonyms", "type": "type"} | given).values()
        facts_shown = [
            h for h in facts if h.strip() and not layout.role_of(h, layout.TAXON_COLUMNS)
        ]
        names = dict(zip((taxon.id for taxon in taxa), self.taxa, strict=True))
        yield [first, "author", *facts_shown, *own]
        for taxon, name in zip(taxa, self.taxa, strict=True):
            yield [
                name,
                author_of(taxon),
                *(taxon.facts.get(heading, "") for heading in facts_shown),
                names.get(taxon.variant_of, "") if taxon.variant_of else "",
                _figure(taxon.abundance),
                "yes" * taxon.excluded,
                main(taxon.detail),
            ]

    def _specimens(self) -> Page:
        found = [
            (name, sample, specimen)
            for taxon, name in zip(self.dataset.taxa, self.taxa, strict=True)
            for sample in taxon.samples
            for specimen in sample.specimens
        ]
        taken = {*map(fold, self._headings), *map(fold, self.characters)}
        fields = [label_fields(main(specimen.detail), taken) for _, _, specimen in found]
        headings = list(dict.fromkeys(heading for own in fields for heading in own))
        has_samples = any(sample.name != DEFAULT_SAMPLE for _, sample, _ in found)
        rows: list[list[Entry]] = [["taxon", "specimen", *["sample"] * has_samples, *headings]]
        for (name, sample, specimen), own in zip(found, fields, strict=True):
            said = [own.get(heading, "") for heading in headings]
            rows.append([name, plain(specimen.label), *[sample.name] * has_samples, *said])
        page = Page(layout.SPECIMENS, rows)
        self._add_scores(page, [specimen.cells for _, _, specimen in found], every_column=False)
        return page


def author_of(taxon: Taxon) -> str:
    return plain(notes_of(main(taxon.label))) if plain(taxon.label) else ""


def _wording(character: Character, name: str) -> str:
    if "<note>" not in main(character.label):
        return ""
    words = tidy(plain(character.label)) or layout.NO_WORDS
    return "" if words == name else words


def _as_number(text: Entry, character: Character) -> Entry:
    """A specimen's figures can then be sorted and summed."""
    is_figure = (
        character.numeric and str(text).replace(".", "", 1).isdecimal() and len(str(text)) < 15
    )
    return float(str(text)) if is_figure else text


def _comment(cell: Cell) -> str:
    source = cell.source and f"{SOURCE_MARK} {cell.source}"
    return f"{main(cell.note)}\n{source}".strip()
