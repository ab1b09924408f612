"""What a one-way format leaves out, counted from the data set itself.

A format lists the fields that it keeps, so a field that is added to the model is reported as
lost until a format says otherwise.
"""

from collections import Counter
from collections.abc import Set
from functools import cache

from ..model import Cell, Dataset, Record, Status
from ..model.base import defaults_of
from ..model.text import TAG
from ..remainder.losses import kind_of

RESOLVED = frozenset(
    {
        *("Dataset.characters", "Dataset.taxa", "Taxon.cells", "Character.states"),
        *("Character.type", "label", "id", "borrowed", "derived", "values", "others"),
        *("StateValue.state", "unknown", "inapplicable", "unit", "unit_prefix"),
    }
)
"""What any format written through a Matrix keeps. Add to it with `|`."""

_KINDS = {
    "Dataset.label": "titles",
    "attributes": "XML attributes and elements",
    "xml": "XML attributes and elements",
    "file_xml": "XML attributes and elements",
    "concepts": "concepts",
    "descriptions": "descriptions in prose",
    "detail": "notes on characters, states, taxa and the data set",
    "percent_error": "measurement errors",
    "exclusive": "marks that a character takes one state",
    "heading": "headings",
    "subheading": "headings",
    "implicit": "implicit values (spelt out in the cells)",
    "implicit_if_named": "implicit values (spelt out in the cells)",
    "language": "language tags",
    "link": 'ways that values are joined ("and", "to")',
    "mandatory": "marks that a character is mandatory",
    "media": "images and other media",
    "spare_media": "images and other media",
    "note": "comments on cells and values",
    "ratio": "links from ratios to their parts",
    "reliability": "reliabilities",
    "rules": "dependency rules (spelt out in the cells)",
    "statistics": "percentiles and other statistics",
    "withheld": "withheld values",
}
"""Where losing a field outright is said otherwise than keeping it in a remainder."""
MARKUP = "formatting, comments or translations of text"


def count_dropped(dataset: Dataset, kept: Set[str], lost: Set[str] = frozenset()) -> Counter[str]:
    """`kept` names fields, as "note" or "Cell.note", and status codes; `lost` makes exceptions.

    Text is taken to be kept as plain text, unless `kept` holds MARKUP.
    """
    counts: Counter[str] = Counter()

    @cache
    def plan(cls: type[Record]) -> list[tuple[str, object, str]]:
        """Each field, its default, and the kind of loss if it is not kept."""
        steps = []
        for name, default in defaults_of(cls).items():
            key = f"{cls.__name__}.{name}"
            keeps = key not in lost and (key in kept or name in kept or key == "Status.code")
            steps.append((name, default, "" if keeps else _kind(key, name)))
        return steps

    def visit(record: Record, times: int) -> None:
        if isinstance(record, Cell) and record.has("withheld"):
            counts[_KINDS["withheld"]] += times
            return
        if isinstance(record, Status) and record.code not in kept:
            counts[f'marks "{record.code}"'] += times
        for name, default, kind in plan(type(record)):
            value = getattr(record, name)
            if value is default or value == default:
                continue
            parts = value if isinstance(value, tuple) else (value,)
            is_text = name in ("label", "detail", "note", "text", "unit", "heading", "subheading")
            if kind:
                counts[kind] += times * (1 if is_text else len(parts))
            elif is_text:
                if MARKUP not in kept and (len(parts) > 1 or TAG.search(str(value))):
                    counts[MARKUP] += times
            elif name == "cells":
                uses.update(value.values())
            else:
                for part in parts:
                    if isinstance(part, Record):
                        visit(part, times)

    uses: Counter[Cell] = Counter()
    visit(dataset, 1)
    for cell, times in uses.items():
        visit(cell, times)
    return counts


def _kind(key: str, name: str) -> str:
    return _KINDS.get(key) or _KINDS.get(name) or kind_of(name)
