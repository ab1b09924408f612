"""The remainder as elements of our namespace. schemas/sddtools-1.xsd describes them."""

import json
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote

from lxml import etree

from ...files.xmltext import FORBIDDEN
from ...model.stored import first_fault, from_plain, to_json, to_plain
from ...remainder import VERSION, CellChange, Change, Entry, Remainder
from .parsing import Element, split_tag
from .vocabulary import OURS

REMAINDER = f"{{{OURS}}}Remainder"
_UNSAFE_IN_ID = re.compile(f"%|{FORBIDDEN.pattern}")


def to_xml(remainder: Remainder, ratings: Mapping[str, int]) -> Element:
    """`ratings` has the rating that stands for each character's reliability in its cells."""
    root = etree.Element(REMAINDER, version=str(remainder.version), nsmap={"st": OURS})
    if ratings:
        root.set("ratings", " ".join(f"{key}={step}" for key, step in ratings.items()))
    _add_entry(root, remainder.dataset)
    return root


def _add_entry(parent: Element, entry: Entry) -> None:
    identifier = _UNSAFE_IN_ID.sub(lambda c: "%" + c[0].encode().hex("%"), entry.id)
    keys = {"for": identifier, "name": FORBIDDEN.sub("", entry.name), "content": entry.content}
    keys["unit"] = entry.unit
    element = etree.SubElement(parent, f"{{{OURS}}}Entry", {k: v for k, v in keys.items() if v})
    for field, value in entry.add.items():
        _add_json(element, "Add", value, field=field)
    for field, change in entry.changes.items():
        _add_json(element, "Change", change, field=field)
    for cell_change in entry.cells:
        _add_json(element, "Cells", cell_change)
    for field, digests in entry.others.items():
        _add_json(element, "Others", digests, field=field)
    for field, entries in entry.parts.items():
        parts = etree.SubElement(element, f"{{{OURS}}}Parts", field=field)
        for part in entries:
            _add_entry(parts, part)


def _add_json(parent: Element, name: str, value: object, **attributes: str) -> None:
    text = FORBIDDEN.sub(lambda c: f"\\u{ord(c[0]):04x}", to_json(to_plain(value)))
    etree.SubElement(parent, f"{{{OURS}}}{name}", attributes).text = text


def ratings_from_xml(root: Element) -> dict[str, int]:
    return {key: int(step) for key, step in re.findall(r"(\S+)=([1-5])", root.get("ratings", ""))}


def from_xml(root: Element) -> Remainder:
    """Raises ValueError, saying what is damaged."""
    version = root.get("version", "")
    if not version.isdecimal():
        raise ValueError("it has no version number")
    if int(version) > VERSION:
        return Remainder(version=int(version), dataset=Entry())
    if len(root) != 1:
        raise ValueError("it must hold one Entry")
    return Remainder(version=int(version), dataset=_entry(root[0]))


def _entry(element: Element) -> Entry:
    add: dict[str, Any] = {}
    changes, cells, parts, others = {}, [], {}, {}
    for inner in element:
        name, field = split_tag(inner.tag)[1], inner.get("field", "")
        if name == "Add":
            add[field] = _json(inner, Any)
        elif name == "Change":
            changes[field] = _json(inner, Change)
        elif name == "Cells":
            cells.append(_json(inner, CellChange))
        elif name == "Others":
            others[field] = _json(inner, tuple[str, ...])
        elif name == "Parts":
            parts[field] = tuple(map(_entry, inner))
        else:
            raise ValueError(f"<{name}> on line {inner.sourceline} is not part of it")
    return Entry(
        id=unquote(element.get("for", "")),
        **{key: element.get(key, "") for key in ("name", "content", "unit")},
        add=add,
        changes=changes,
        cells=tuple(cells),
        parts=parts,
        others=others,
    )


def _json(element: Element, kind: Any) -> Any:
    try:
        return from_plain(json.loads(element.text or ""), kind)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"line {element.sourceline}: {first_fault(error)}") from None
