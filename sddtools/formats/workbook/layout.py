"""The sheets of a workbook and their headings, which the writer and the reader share."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ...model.finding import fold
from ...model.text import escape
from ...tables.grid import Grid
from ...tables.headers import TOP, padded
from ...tables.phrases import status_of
from ...tables.sheet import Sheet

MATRIX, CHARACTERS, TAXA, SPECIMENS, ABOUT = "Matrix", "Characters", "Taxa", "Specimens", "About"
GUIDE, STAMP = "Guide", "sddtools"
UNSHOWN = "unknown <the value cannot be shown in a cell, but is kept>"
NO_WORDS = "(none)"
"""The wording of a character whose states speak for themselves."""

CHARACTER_COLUMNS = {
    "character": "characters?|label|name|character name",
    "type": "type|kind",
    "unit": "units?",
    "group": "group|heading",
    "only if": "only if|applicable if",
    "inapplicable if": "inapplicable if|not if",
    "implicit": "implicit|default",
    "reliability": "reliability|weight",
    "excluded": "excluded?",
    "wording": "wording",
    "decimals": "decimals|decimal places",
    "notes": "notes?|details?|definition|description",
    "states": r"states?(?: in order| \d+)?",
}
"""The usual headings, each with a pattern for all that mean the same."""
TAXON_COLUMNS = {
    "taxon": "taxon|taxa|species|name|scientific name",
    "variant of": "variant of",
    "abundance": "abundance",
    "excluded": "excluded?",
    "notes": "notes?|details?|remarks",
}
SPECIMEN_COLUMNS = {
    "taxon": TAXON_COLUMNS["taxon"],
    "specimen": "specimen|voucher|id",
    "sample": "sample",
    "label data": "label data",
}


class Sheets(NamedTuple):
    """Those of one data set."""

    matrix: Sheet | None
    characters: Sheet | None
    taxa: Sheet | None
    specimens: Sheet | None
    about: Sheet | None


def sheet_name(role: str, number: int) -> str:
    """`number` is that of the data set, from 1."""
    return role if number == 1 else f"{role} {number}"


def heading_of(name: str, unit: str) -> str:
    return f"{name} ({unit})" if unit else name


def without_brackets(name: str) -> str:
    return " ".join(re.sub(r"\([^()]*\)", " ", name).split())


def short_names(states: Sequence[str]) -> list[str]:
    """A cell may leave out what a name has in brackets, unless that tells it from another."""
    short = [without_brackets(name) if "(" in name else name for name in states]
    uses = Counter(fold(form) for forms in zip(states, short, strict=True) for form in set(forms))
    return [
        own if own and uses[fold(own)] == 1 and not status_of(own) else name
        for name, own in zip(states, short, strict=True)
    ]


def label_of(name: str, wording: str) -> str:
    """As in DELTA, what descriptions leave out of a character's name is a comment."""
    if not wording or wording == name:
        return escape(name)
    if wording == NO_WORDS:
        return f"<note>{escape(name)}</note>"
    if without_brackets(name) == wording:
        return re.sub(r"\(([^()]*)\)", r"<note>\1</note>", escape(name))
    return f"{escape(wording)} <note>{escape(name)}</note>"


def role_of(heading: str, columns: dict[str, str]) -> str:
    return next((role for role, forms in columns.items() if re.fullmatch(forms, fold(heading))), "")


def listed(sheet: Sheet | None, file: str, columns: dict[str, str]) -> Grid | None:
    """The rows under the first that has the first of these headings."""
    first = next(iter(columns))
    for index, (_, header) in enumerate(sheet.rows[:TOP] if sheet else ()):
        if sheet and any(role_of(heading, columns) == first for heading in header):
            return plain_grid(sheet, file, index)
    return None


def plain_grid(sheet: Sheet, file: str, header: int = 0) -> Grid:
    """Just as the cells stand. No row is taken for a title, a total or a footnote."""
    (line, headings), *body = sheet.rows[header:]
    width = max(len(row) for _, row in sheet.rows)
    rows, lines = [padded(row, width) for _, row in body], [*(own for own, _ in body), line]
    return Grid(
        padded(headings, width),
        rows,
        file,
        lines,
        list(range(width)),
        sheet.name,
        decimal=sheet.decimal,
        comments=sheet.looks.comments,
    )


def _defines_characters(sheet: Sheet) -> bool:
    """A table of taxa may also be called Characters, and be headed so."""
    grid = listed(sheet, "", CHARACTER_COLUMNS)
    roles = (
        [role_of(heading, CHARACTER_COLUMNS) for heading in grid.header if heading] if grid else []
    )
    return bool(roles) and (all(roles) or "states" in roles or "type" in roles)


def sheets_by_dataset(sheets: Sequence[Sheet]) -> list[Sheets]:
    """Empty unless a sheet defines the characters."""
    named = {fold(sheet.name): sheet for sheet in sheets}
    found: list[Sheets] = []
    while True:
        roles = (MATRIX, CHARACTERS, TAXA, SPECIMENS, ABOUT)
        own = Sheets(*(named.get(fold(sheet_name(role, len(found) + 1))) for role in roles))
        if not (own.characters and _defines_characters(own.characters)):
            return found
        if own.matrix is None and not found:
            # A plain table, to which a Characters sheet was added.
            others = [s for s in sheets if s.rows and not s.hidden and not any(s is x for x in own)]
            others = [s for s in others if s.name != GUIDE and len(s.rows[-1][1]) > 1]
            own = (
                own._replace(matrix=others[0])
                if others
                else own._replace(matrix=own.taxa, taxa=None)
            )
        found.append(own)
