"""The words and defaults of the format, which the reader, the writer and the schema share."""

from collections.abc import Mapping
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from pydantic_core import PydanticUndefined

from ...model import (
    Cell,
    Concept,
    Measurement,
    Modifier,
    Record,
    StateValue,
    Status,
    StatusCode,
    Text,
    TextValue,
    Value,
)
from ...model.base import defaults_of
from ...model.stored import field_types

VERSION = 1

BY_ID = "id="
"""Starts a reference that is an id as it stands, whether or not anything has that id."""
ABOUT = "about"
"""The key, among a taxon's cells, of everything else about the taxon."""
OWN_LANGUAGE = "default"
LANGUAGE = r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*"
NUMBER = r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,3})?"
BOOLEANS = {"true": True, "yes": True, "false": False, "no": False}

STATUSES: Mapping[str, StatusCode] = {code: code for code in get_args(StatusCode)}
RULE_KEYS = {"inapplicable_if": "inapplicable", "only_if": "applicable"}
OVERLAY_KEYS = ("extends", "dataset", "new_characters", "new_taxa")
VALUE_TYPES: Mapping[str, type[Value]] = {
    "state": StateValue,
    "status": Status,
    "text": TextValue,
    "measurement": Measurement,
}
ID_FROM_LABEL = (Concept, Modifier)
"""Besides characters, states and taxa, the types whose id may be left out."""

_RENAMED = {("Dataset", "label"): "title", ("Status", "code"): "status"}


class Field(NamedTuple):
    name: str
    type: Any
    default: Any
    required: bool


@cache
def fields_of(cls: type[Record]) -> Mapping[str, Field]:
    """The fields of a type of the model, by their keys in the file."""
    defaults = defaults_of(cls)
    fields = [
        Field(n, t, defaults[n], defaults[n] is PydanticUndefined)
        for n, t in field_types(cls).items()
    ]
    if cls in (StateValue, TextValue, Status):
        fields.sort(key=lambda field: field.name not in cls.__annotations__)
    return {_RENAMED.get((cls.__name__, field.name), field.name): field for field in fields}


@cache
def cell_keys() -> frozenset[str]:
    """The keys that tell a cell's long form from a mapping of states to frequencies."""
    return frozenset(
        ["kind", "range", "status", "text", *fields_of(Cell), *fields_of(StateValue)],
    )


Form = Literal["text", "union", "record", "list", "pair", "mapping", "choice", "scalar"]


@cache
def form_of(kind: Any) -> tuple[Form, tuple[Any, ...]]:
    """What sort of type a field has, and the types or words that it is made of."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return form_of(parts[0])
    if origin in (Union, UnionType):
        return "text" if kind == Text else "union", parts
    if origin is tuple:
        return "list" if parts[-1] is ... else "pair", parts
    if origin is not None:
        return "mapping" if origin is dict else "choice", parts
    return "record" if issubclass(kind, Record) else "scalar", ()


def default_label(key: str) -> str:
    return key.replace("_", " ")


def default_type(has_states: bool) -> str:
    return "unordered" if has_states else "real"
