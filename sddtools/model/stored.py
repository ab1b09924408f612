"""The model as plain values and JSON, in the form that version 1 of our formats stores.

Users' files hold digests of this form, so it must never change: a record is its tag and the
fields that lack their defaults, and a Decimal is a string with its digits as written.
"""

import json
import re
from decimal import Decimal
from functools import cache
from math import isfinite
from typing import Any, get_type_hints

from pydantic import TypeAdapter

from .base import Model, Record, defaults_of, stated_fields

_STORED_IF_GIVEN = {"scope", "type"}
"""Stored even with their defaults, if a reader gave them: SDD's always does."""


def to_plain(value: Any) -> Any:
    """Dicts, lists and scalars."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, tuple | list):
        return [to_plain(item) for item in value]
    if isinstance(value, Record):
        value = _stored_fields(value)
    if isinstance(value, dict):
        return {key: to_plain(item) for key, item in value.items()}
    if isinstance(value, Decimal):
        return str(value)
    return value if isfinite(value) else None


def _stored_fields(record: Record) -> dict[str, Any]:
    stored = stated_fields(record)
    if isinstance(record, Model):
        given = _STORED_IF_GIVEN & record.model_fields_set
        return stored | {name: getattr(record, name) for name in sorted(given)} if given else stored
    tag = tag_of(type(record))
    return {tag[0]: tag[1], **stored} if tag else stored


def from_plain(plain: Any, kind: Any) -> Any:
    """The reverse. Raises ValueError if it is no value of that type."""
    return _adapter(kind).validate_python(plain)


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    is_model = isinstance(kind, type) and issubclass(kind, Record)
    return TypeAdapter(kind, config=None if is_model else {"allow_inf_nan": True})


@cache
def tag_of(kind: type[Record]) -> tuple[str, str] | None:
    """The field that tells this type from the others of its union, and its value there."""
    name = getattr(kind, "TAG", None)
    return (name, defaults_of(kind)[name]) if name else None


def to_json(plain: Any, *, sort_keys: bool = False) -> str:
    """Floats are spelt out here, so that no library's next release can change a digest."""
    text = _ENCODERS[sort_keys](plain)
    return _TOKEN.sub(_respelt, text) if _EXPONENT.search(text) else text


_ENCODERS = [
    json.JSONEncoder(
        ensure_ascii=False, separators=(",", ":"), sort_keys=sort, default=to_plain
    ).encode
    for sort in (False, True)
]
_EXPONENT = re.compile(r"e[-+][0-9]")
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|(-?[0-9.]+)e([-+][0-9]+)')


def _respelt(token: re.Match[str]) -> str:
    if token[2] is None:  # a string
        return token[0]
    return f"{Decimal(token[0]):f}" if token[2] == "-05" else f"{token[1]}e{int(token[2])}"


def first_fault(error: Exception) -> str:
    """What pydantic objects to, in one line."""
    if not hasattr(error, "errors"):
        return str(error)
    fault = error.errors()[0]
    place = ".".join(str(step) for step in fault["loc"] if "[" not in str(step))
    return f"{fault['msg']}, at {place}" if place else str(fault["msg"])


@cache
def field_types(kind: type[Record]) -> dict[str, Any]:
    """By field name, with the tag left out."""
    tag, types = getattr(kind, "TAG", None), get_type_hints(kind)
    return {name: types[name] for name in defaults_of(kind) if name != tag}
