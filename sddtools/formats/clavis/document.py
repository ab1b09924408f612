"""The parts of a Clavis file that are read, as leniently as real keys need."""

import json
import re
from decimal import Decimal
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from ...model import Entity
from ...model.stored import from_plain

Localized = str | dict[str, str]
Ids = str | list[str]
KEPT = "{urn:sddtools:1}clavis"
"""An attribute for what only Clavis has a use for, as JSON."""
TOGETHER = Decimal("0.99")
"""The frequency of each of several states that always occur together. The viewer cannot take 1."""
NOT_APPLICABLE = "state:sddtools_1_not_applicable"
"""Begins the id of the state that we add for taxa to which a character does not apply."""
_MARKDOWN = r"[\\`*_\[\]<#]"


class Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, defer_build=True)


class Described(Part):
    id: str
    media: Ids = []
    description: Localized = ""
    description_details: Localized = ""


class State(Described):
    title: Localized = ""


class Character(Described):
    title: Localized = ""
    type: Literal["exclusive", "non-exclusive", "numerical"] = "exclusive"
    states: list[State] | State = []
    logical_premise: str = ""
    min: Decimal | None = None
    max: Decimal | None = None
    step_size: Decimal | None = None
    unit: Localized = ""


class Taxon(Described):
    scientific_name: str = ""
    scientific_name_author: str = ""
    vernacular_name: Localized = ""
    placeholder_name: Localized = ""
    label: Localized = ""
    is_end_point: bool = False
    external_reference: Any = None
    children: list["Taxon"] = []


class Statement(Part):
    id: str = ""
    taxon: str
    character: str
    value: str | tuple[Decimal, Decimal]
    frequency: Decimal = Decimal(1)
    description: Localized = ""


class Person(Part):
    id: str
    name: Localized


class MediaElement(Part):
    id: str = ""
    media_element: dict[str, Any] = {}


class Key(Part):
    json_schema: Any = Field(None, alias="$schema")
    title: Localized = ""
    description: Localized = ""
    description_details: Localized = ""
    media: Ids = []
    language: Ids = []
    license: Any = None
    creator: Ids = []
    contributor: Ids = []
    created: str = ""
    last_modified: str = ""
    identifier: str = ""
    external_services: Any = None
    taxa: list[Taxon]
    characters: list[Character]
    statements: list[Statement] = []
    persons: list[Person] = []
    media_elements: list[MediaElement] = []


ServiceId = Annotated[str, Field(pattern="^service:[a-z0-9_]+$")]


class Resource(Part):
    service_id: ServiceId
    external_id: str


class Service(Part):
    id: ServiceId
    title: str = ""
    description: str = ""
    provider: str = ""
    url: str | Resource = ""


_T = TypeVar("_T")


def listed(one_or_more: list[_T] | _T) -> list[_T]:
    return one_or_more if isinstance(one_or_more, list) else [one_or_more]


def keep(**fields: Any) -> dict[str, str]:
    given = {name: value for name, value in fields.items() if value}
    return {KEPT: json.dumps(given, default=str, ensure_ascii=False)} if given else {}


def kept(entity: Entity | None, name: str, shape: Any) -> Any:
    """What `keep` stored, if it still has a shape that the schema allows."""
    try:
        fields = json.loads(entity.attributes[KEPT]) if entity else {}
        return from_plain(fields[name], shape)
    except (KeyError, TypeError, ValueError):
        return None


def to_markdown(text: str) -> str:
    return re.sub(_MARKDOWN, r"\\\g<0>", text)


def from_markdown(text: str) -> str:
    return re.sub(rf"\\({_MARKDOWN})", r"\1", text)
