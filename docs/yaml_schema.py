"""The JSON Schema of the YAML format, from the model and the short forms."""

import json
from decimal import Decimal
from types import NoneType
from typing import Any, get_args

from sddtools.formats.yaml.syntax import (
    ABOUT,
    BOOLEANS,
    LANGUAGE,
    NUMBER,
    OWN_LANGUAGE,
    RULE_KEYS,
    VALUE_TYPES,
    VERSION,
    fields_of,
    form_of,
)
from sddtools.model import (
    Cell,
    Character,
    Dataset,
    KeyState,
    Measurement,
    Media,
    ModifierUse,
    State,
    StateValue,
    Taxon,
    Value,
    Wording,
)
from sddtools.model.stored import tag_of

FILE_NAME = f"sddtools-{VERSION}.schema.json"

Schema = dict[str, Any]


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _any_of(*options: Schema) -> Schema:
    return {"anyOf": list(options)}


def _list(item: Schema) -> Schema:
    return {"type": "array", "items": item}


def _one_or_list(item: Schema) -> Schema:
    return _any_of(_list(item), item, _NULL)


def _mapping(value: Schema, **fixed: Schema) -> Schema:
    own = {"properties": fixed} if fixed else {}
    return {"type": ["object", "null"], **own, "additionalProperties": value}


def _closed(properties: Schema, *required: str) -> Schema:
    needs = {"required": list(required)} if required else {}
    return {"type": "object", "properties": properties, **needs, "additionalProperties": False}


_NULL: Schema = {"type": "null"}
_SCALAR = _ref("scalar")
_SHORT_FORMS: dict[type, Schema] = {
    Media: _SCALAR,
    ModifierUse: _SCALAR,
    State: _SCALAR,
    KeyState: _one_or_list(_SCALAR),
    Character: _NULL,
}
_SIMPLE: dict[type, Schema] = {
    str: _SCALAR,
    Decimal: _ref("number"),
    float: _ref("number"),
    int: {"type": ["integer", "string"], "pattern": "^[-+]?[0-9]+$"},
    bool: {"enum": [True, False, *BOOLEANS]},
    NoneType: _NULL,
}


class _Builder:
    def __init__(self) -> None:
        self.definitions: dict[str, Schema] = {}

    def of(self, kind: Any) -> Schema:
        match form_of(kind):
            case "text", _:
                return _ref("text")
            case "union", options:
                return _any_of(*map(self.of, options))
            case "record", _:
                return self.named(kind)
            case "list", (item, _):
                return _one_or_list(self.of(item))
            case "pair", parts:
                items = [self.of(part) for part in parts]
                return {"type": "array", "prefixItems": items, "items": False, "minItems": 2}
            case "mapping", (_, item):
                return _mapping(self.of(item))
            case "choice", words:
                return {"enum": sorted(words)}
        return _SIMPLE[kind]

    def named(self, cls: Any) -> Schema:
        name = cls.__name__
        if name not in self.definitions:
            self.definitions[name] = {}  # types may hold themselves
            form = self._cell() if cls is Cell else self.long_form(cls)
            self.definitions[name] = (
                _any_of(form, _SHORT_FORMS[cls]) if cls in _SHORT_FORMS else form
            )
        return _ref(name)

    def properties(self, cls: type, *without: str) -> Schema:
        return {key: self.of(f.type) for key, f in fields_of(cls).items() if key not in without}

    def long_form(self, cls: Any, **more: Schema) -> Schema:
        properties = self.properties(cls) | more
        required = [key for key, field in fields_of(cls).items() if field.required]
        if tag := tag_of(cls):
            properties[tag[0]] = {"const": tag[1]}
            required += [] if cls in get_args(Value) else [tag[0]]
        if cls is Measurement:
            properties["range"] = {"type": ["number", "string"], "pattern": "[0-9]"}
        elif cls is StateValue:
            properties["frequency"] = _ref("frequency")
        elif cls is Character:
            properties |= dict.fromkeys(RULE_KEYS, _mapping(_one_or_list(_SCALAR)))
        return _closed(properties, *required)

    def _cell(self) -> Schema:
        own = self.properties(Cell, "values")
        shares = {"type": "object", "additionalProperties": _ref("frequency")}
        item = _any_of(_SCALAR, *map(self.named, VALUE_TYPES.values()))
        return _any_of(
            _SCALAR,
            _list(item),
            shares,
            _closed({"values": _any_of(_one_or_list(item), shares), **own}),
            *(self.long_form(cls, **own) for cls in VALUE_TYPES.values()),
        )

    def datasets(self) -> tuple[Schema, Schema]:
        """The properties of a whole data set, and of an overlay."""
        about = _any_of(_closed(self.properties(Taxon, "cells")), _NULL)
        self.definitions["Taxon"] = _mapping(self.named(Cell), **{ABOUT: about})
        characters, taxa = _mapping(self.named(Character)), _mapping(_ref("Taxon"))
        common = self.properties(Dataset, "characters", "taxa")
        change = self.long_form(
            Character,
            states=_mapping(_closed(self.properties(State, "id"))),
            new_states=_list(self.named(State)),
        )
        del change["properties"]["id"]
        overlay = {
            "extends": {"type": "string", "description": "A path, from this file's folder."},
            "dataset": _SCALAR,
            "characters": _mapping(_any_of(change, _NULL)),
            "new_characters": characters,
            "taxa": taxa,
            "new_taxa": taxa,
        }
        return common | {"characters": characters, "taxa": taxa}, common | overlay


def build_schema() -> Schema:
    builder = _Builder()
    whole, overlay = builder.datasets()
    version = {"sddtools": {"enum": [VERSION, str(VERSION)]}}
    by_language = {
        "type": "object",
        "propertyNames": {"pattern": f"^({OWN_LANGUAGE}|{LANGUAGE})$"},
        "additionalProperties": _SCALAR,
    }
    text = _any_of(_SCALAR, by_language, _list(builder.named(Wording)))
    several = {"datasets": _list(_any_of(_ref("Dataset"), _ref("Overlay")))}
    extras = {"extends": {"const": "."}, "remainder": {"description": "Written by sddtools."}}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"sddtools YAML format, version {VERSION}",
        "type": "object",
        "required": ["sddtools"],
        "anyOf": [
            _ref("Dataset"),
            _ref("Overlay"),
            _closed(version | several, "datasets"),
            _closed(version | extras, "extends", "remainder"),
        ],
        "$defs": {
            "scalar": {
                "description": "Text, even where other YAML readers see a number or a boolean.",
                "type": ["string", "number", "boolean", "null"],
            },
            "number": {"type": ["number", "string"], "pattern": f"^{NUMBER}$"},
            "frequency": {"type": ["number", "string"], "pattern": f"^{NUMBER} ?%?$"},
            "text": text,
            "Dataset": _closed(version | whole),
            "Overlay": _closed(version | overlay, "extends"),
            **dict(sorted(builder.definitions.items())),
        },
    }


def schema_text() -> str:
    return json.dumps(build_schema(), indent=1) + "\n"
