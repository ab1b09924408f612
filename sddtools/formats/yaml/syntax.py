"""The words and defaults of the format, which the reader, the writer and the schema share."""

from collections.abc import Mapping
from functools import cache
from typing import Any, get_args

from msgspec import inspect

from ...model import Cell, Concept, Measurement, Modifier, StateValue, Status, StatusCode, TextValue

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
VALUE_TYPES: Mapping[str, type] = {
    "state": StateValue,
    "status": Status,
    "text": TextValue,
    "measurement": Measurement,
}
ID_FROM_LABEL = (Concept, Modifier)
"""Besides characters, states and taxa, the types whose id may be left out."""

_RENAMED = {("Dataset", "label"): "title", ("Status", "code"): "status"}


@cache
def fields_of(cls: type) -> Mapping[str, inspect.Field]:
    """The fields of a type of the model, by their keys in the file."""
    info: Any = inspect.type_info(cls)
    return {_RENAMED.get((cls.__name__, field.name), field.name): field for field in info.fields}


@cache
def cell_keys() -> frozenset[str]:
    """The keys that tell a cell's long form from a mapping of states to frequencies."""
    return frozenset(
        ["kind", "range", "status", "text", *fields_of(Cell), *fields_of(StateValue)],
    )


def is_text(info: inspect.Type) -> bool:
    return isinstance(info, inspect.UnionType) and {type(t) for t in info.types} == {
        inspect.StrType,
        inspect.VarTupleType,
    }


def default_label(key: str) -> str:
    return key.replace("_", " ")


def default_type(has_states: bool) -> str:
    return "unordered" if has_states else "real"
