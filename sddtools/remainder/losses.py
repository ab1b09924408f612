"""What a remainder holds, by kind and count: the things other programs will not see."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from .types import Change, Entry, Remainder

_KINDS = {
    "abundance": "abundances",
    "attributes": "XML attributes and elements with no equivalent",
    "cells": "details of specimens' values",
    "derived": "marks that a value is implicit or inherited",
    "detail": "formatting, comments or translations of details",
    "directives": "DELTA directives",
    "distribution": "distributions",
    "error": "measurement errors",
    "estimate": "estimates",
    "excluded": "exclusions from keys",
    "facts": "synonyms, types and other facts about taxa",
    "frequency": "state frequencies",
    "implicit": "implicit values",
    "key_states": "key states",
    "keys": "stored keys",
    "label": "formatting, comments or translations of labels",
    "link": "ways that values are joined",
    "mandatory": "mandatory characters",
    "names": "taxon names",
    "note": "formatting, position or translations of notes",
    "ranked": "marks that the order of states matters",
    "ratio": "links from ratios to their parts",
    "reliability": "exact reliabilities",
    "rules": "forms of dependency rules",
    "sample": "links from summaries to their specimens",
    "samples": "specimen samples",
    "scope": "links to names, specimens and places",
    "source": "phrases that values were read from",
    "sd": "standard deviations",
    "n": "sample sizes",
    "state": "order of the states in a span",
    "unnamed": "marks that a description has no named taxon",
    "text": "formatting, comments or translations of text values",
    "trees": "character trees",
    "type": "character or media types",
    "unit": "formatting or translations of units",
    "values": "values and statuses with no equivalent",
    "code": "values and statuses with no equivalent",
    "variant_of": "links from variants to main items",
    "xml": "XML attributes and elements with no equivalent",
} | dict.fromkeys(
    ("min", "low", "centre", "high", "max", "mean", "median", "mode"),
    "kinds of measure (mean, minimum...)",
)


def count_losses(remainder: Remainder | None) -> Counter[str]:
    counts: Counter[str] = Counter()
    if remainder:
        _count_entry(remainder.dataset, counts)
    return counts


def _count_entry(entry: Entry, counts: Counter[str]) -> None:
    for field, value in entry.add.items():
        is_list_of_things = isinstance(value, list) and field not in ("label", "detail", "unit")
        counts[kind_of(field)] += len(value) if is_list_of_things else 1
    for field, change in entry.changes.items():
        if change.set or change.edit:
            counts[kind_of(field)] += 1
    for cell_change in entry.cells:
        for kind in set(map(kind_of, _cell_fields(cell_change))):
            counts[kind] += len(cell_change.taxa)
    for parts in entry.parts.values():
        for part in parts:
            _count_entry(part, counts)


def _cell_fields(change: Change) -> Iterator[str]:
    paths: dict[str, Any] = {**change.set, **change.edit}
    for path, value in paths.items():
        if path == ".":
            yield from value or ["empty cells"]
            continue
        steps = [step for step in path.split("/") if not step.isdecimal()]
        while len(steps) > 1 and steps[0] in ("values", "others"):
            steps.pop(0)
        yield steps[0]


def kind_of(field: str) -> str:
    return _KINDS.get(field, field.replace("_", " "))
