"""Types of the model as plain values, guided by the types themselves."""

import re
from collections.abc import Callable, Collection, Mapping
from decimal import Decimal
from functools import cache
from typing import Any

from ...files.yamltext import Raw
from ...model import Media, Record, Wording
from ...model.base import stated_fields
from ...model.stored import tag_of
from .syntax import ID_FROM_LABEL, LANGUAGE, OWN_LANGUAGE, fields_of

Writers = Mapping[str, Callable[[Any], Any]]
"""Functions that write certain fields, in place of the form that their type implies."""


@cache
def _keys(cls: type) -> dict[str, str]:
    """By field name, in the order of writing."""
    return {field.name: key for key, field in fields_of(cls).items()}


def fields(
    record: Any, writers: Writers | None = None, without: Collection[str] = ()
) -> dict[str, Any]:
    cls: type = type(record)
    stated, keys = stated_fields(record), _keys(cls)
    if cls in ID_FROM_LABEL:
        stated["id"] = record.id
    return {
        keys[name]: writers[name](stated[name])
        if writers and name in writers
        else encode(stated[name])
        for name in filter(stated.__contains__, keys)
        if name not in without
    }


def encode(value: Any) -> Any:
    if isinstance(value, str):
        return value
    if isinstance(value, Decimal):
        return float(value) if value.is_infinite() else Raw(value)
    if isinstance(value, tuple):
        return _by_language(value) or [encode(item) for item in value]
    if isinstance(value, dict):
        return {key: encode(item) for key, item in value.items()}
    if not isinstance(value, Record):
        return value
    found, tag = fields(value), tag_of(type(value))
    if isinstance(value, Media) and found.keys() == {"source"}:
        return value.source
    return {tag[0]: tag[1], **found} if tag else found


def _by_language(wordings: tuple[Any, ...]) -> dict[str, str] | None:
    result = {}
    for wording in wordings:
        if not isinstance(wording, Wording) or wording != Wording(
            text=wording.text, language=wording.language
        ):
            return None
        if wording.language and not re.fullmatch(LANGUAGE, wording.language):
            return None
        result[wording.language or OWN_LANGUAGE] = wording.text
    return result if len(result) == len(wordings) else None


def one_or_list(items: list[Any]) -> Any:
    return items[0] if len(items) == 1 and isinstance(items[0], str) and items[0] else items
