"""An image's file name and overlays, as CHARACTER IMAGES and TAXON IMAGES give them."""

from typing import NamedTuple

from . import text
from .contents import StoredCharacter, StoredItem
from .slots import Cursor, Damage, Kind, SlotFile

_OVERLAYS = (
    *("text", "item", "feature", "state", "value", "units", "enter", "subject", "sound"),
    *("heading", "keyword", "ok", "cancel", "notes", "imagenotes", "comment"),
)
_BUTTONS = ("ok", "cancel", "notes", "imagenotes")
_SWITCHES = {1: "n", 2: "c", 4: "m"}
_ELLIPSE, _POPUP, _COLOURED = 5, 1 << 25, 1 << 26
_BESIDE_ENTRY_BOX = -(1 << 15)


class Box(NamedTuple):
    shape: int
    flags: int
    x: int
    y: int
    w: int
    h: int


def image_text(file: SlotFile, key: int, owner: StoredCharacter | StoredItem) -> str:
    (name_size, count), data = file.open(key, Kind.IMAGE, "8x2H", owner.offset)
    name = text.verbatim(data.text(name_size))
    return " ".join([name, *(_overlay(data, owner) for _ in range(count))])


def _overlay(data: Cursor, owner: StoredCharacter | StoredItem) -> str:
    offset = data.at
    code, count, text_size, comment_size = data.fields("4H")
    if code >= len(_OVERLAYS):
        raise Damage(offset, f"there is no overlay of kind {code}")
    boxes = [Box(*data.fields("B3xI4h")) for _ in range(count)]
    kind, words, remark = _OVERLAYS[code], data.text(text_size), data.text(comment_size)
    if kind == "comment":
        return text.comment(words)
    parts = [f"@{kind}"]
    if kind in ("subject", "sound"):
        return text.comment(" ".join([*parts, words, *[f"<{remark}>"] * bool(remark)]))
    if kind == "state":
        if not isinstance(owner, StoredCharacter):
            raise Damage(offset, "an item's image shows a state")
        parts.append(str(owner.state(data.integer(), offset)))
    elif kind == "value":
        low, high = data.number(), data.number()
        parts.append(low if float(high) <= float(low) else f"{low}-{high}")
    elif kind == "keyword":
        parts.append(f'"{data.text(*data.fields("H"))}"')
    if remark:
        parts.append(f"<{remark}>")
    for box in boxes[:1]:
        parts += _position(box)[: 2 if kind in _BUTTONS else 4]
        parts += (word for hotspot in boxes[1:] for word in _hotspot(hotspot))
        if kind not in _BUTTONS:
            parts += (letter for flag, letter in _SWITCHES.items() if box.flags & flag)
    if words:
        parts.append(f"t={words}")
    return text.comment(" ".join(parts))


def _position(box: Box) -> list[str]:
    sides = zip("xywh", box[2:], strict=True)
    return [f"{name}={'~' if value == _BESIDE_ENTRY_BOX else value}" for name, value in sides]


def _hotspot(box: Box) -> list[str]:
    switches = {
        "e": box.shape == _ELLIPSE,
        "p": box.flags & _POPUP,
        f"f={box.flags & 0xFFFFFF:06X}": box.flags & _COLOURED,
    }
    return [*_position(box), *(word for word, is_on in switches.items() if is_on)]
