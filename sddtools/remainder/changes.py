"""Differences between JSON-like values."""

import copy
import re
from hashlib import blake2b
from typing import Any

from ..model import Entity
from ..model.base import defaults_of
from ..model.stored import to_json, to_plain
from .types import VERSION, Change, TextEdit

_STRETCH = re.compile(r"<[^<>]*>|[^<>]+|.")
_WORD = re.compile(r"<[^<>]*>|[^<>()\s]+|\s+|.")
_SHORT_TEXT = 48


def plain_field(entity: Entity, field: str) -> Any:
    """A field as plain values, or None if it has its default."""
    value = getattr(entity, field)
    return None if value == defaults_of(type(entity))[field] else to_plain(value)


def digest(plain: object, version: int = VERSION) -> str:
    if plain is None:
        return ""
    text = to_json(plain, sort_keys=True)
    if version > 1:  # equal pictures are stored with or without their default type
        text = re.sub(',?"type":"Image"', "", text)
    return blake2b(text.encode(), digest_size=5).hexdigest()


def find_change(native: Any, full: Any) -> Change:
    """The root has the path "."; None stands for an absent value."""
    assigned: dict[str, Any] = {}
    unset: list[str] = []
    edited: dict[str, tuple[TextEdit, ...]] = {}

    def compare(old: Any, new: Any, path: str) -> None:
        if old == new:
            return
        prefix = "" if path == "." else f"{path}/"
        if new is None:
            unset.append(path)
        elif isinstance(old, str) and _is_wordings(new):
            compare([{"text": old}], new, path)
        elif isinstance(old, dict) and isinstance(new, dict) and _can_merge(old, new):
            for key in {**new, **old}:
                compare(old.get(key), new.get(key), prefix + key)
        elif isinstance(old, list) and isinstance(new, list) and len(old) <= len(new):
            for index, item in enumerate(new):
                compare(old[index] if index < len(old) else None, item, f"{prefix}{index}")
        elif isinstance(old, str) and isinstance(new, str) and (edits := _text_edits(old, new)):
            edited[path] = edits
        else:
            assigned[path] = new

    compare(native, full, ".")
    return Change(check=digest(native), set=assigned, unset=tuple(unset), edit=edited)


def _is_wordings(value: Any) -> bool:
    first = value[0] if isinstance(value, list) and value else None
    return isinstance(first, dict) and "text" in first and (len(value) > 1 or len(first) > 1)


def _can_merge(old: dict[str, Any], new: dict[str, Any]) -> bool:
    keys = (*old, *new)
    return old.get("kind") == new.get("kind") and not any("/" in k or k == "." for k in keys)


def _text_edits(old: str, new: str) -> tuple[TextEdit, ...]:
    """Edits that spare a long text from being stored twice; none if they would not."""
    if len(new) <= _SHORT_TEXT:
        return ()
    # Mostly the two differ in tags alone, which is much quicker to find.
    edits = _edits(_STRETCH.findall(old), _STRETCH.findall(new))
    if any(removed for _, removed, _ in edits):
        edits = _edits(_WORD.findall(old), _WORD.findall(new))
    return edits if sum(len(text) + 8 for _, _, text in edits) < len(new) else ()


def _edits(before: list[str], after: list[str]) -> tuple[TextEdit, ...]:
    from rapidfuzz.distance import Indel

    edits: list[TextEdit] = []
    offset = 0
    for step in Indel.opcodes(before, after):
        length = sum(map(len, before[step.src_start : step.src_end]))
        if step.tag != "equal":
            start, removed, inserted = offset, 0, ""
            if edits and edits[-1][0] + edits[-1][1] == offset:
                start, removed, inserted = edits.pop()
            inserted += "".join(after[step.dest_start : step.dest_end])
            edits.append((start, removed + length, inserted))
        offset += length
    return tuple(edits)


def apply_change(native: Any, change: Change) -> Any:
    """Raises LookupError, TypeError or ValueError if the change does not fit."""
    root = {".": copy.deepcopy(native)}
    for path, edits in change.edit.items():
        holder, key = _locate(root, path)
        text, pieces, position = holder[key], [], 0
        for start, removed, inserted in edits:
            pieces += [text[position:start], inserted]
            position = start + removed
        holder[key] = "".join([*pieces, text[position:]])
    for path, value in change.set.items():
        holder, key = _locate(root, path)
        if isinstance(holder, list) and key == len(holder):
            holder.append(value)
        else:
            holder[key] = value
    for path in change.unset:
        holder, key = _locate(root, path)
        del holder[key]
    return root.get(".")


def _locate(root: dict[str, Any], path: str) -> tuple[Any, Any]:
    holder: Any = root
    key: Any = "."
    for step in [] if path == "." else path.split("/"):
        if isinstance(holder[key], str):
            holder[key] = [{"text": holder[key]}]  # a text gains versions
        holder = holder[key]
        key = int(step) if isinstance(holder, list) else step
    return holder, key
