"""Lucid Interchange Format 3. It has no published schema; the layout is that of real files."""

import re
from collections import Counter, defaultdict
from pathlib import Path
from typing import TypeAlias

from lxml import etree

from ...files.reading import check_size
from ...files.xmltext import FORBIDDEN, SAFE, parsing
from ...model import Code, DataError, Media, Place
from ...model.text import escape, plain
from ..interactive import MAX_DEPTH
from . import codes
from .key import SCORES, Item, Key, Range, walk

Element: TypeAlias = etree._Element

KEEPS = frozenset({"Dataset.label", "detail", "media", "source", "Media.type", "agents"})
_FIGURES = ("omin", "nmin", "nmax", "omax")
_PROPERTIES = {"title": "key_title", "description": "key_description", "authors": "key_authors"}
_UNSCOPED = "sddtools_1_not_scoped"
_MEDIA_TYPES = {"image": "Image", "video": "Video", "sound": "Sound", "html": "Text"}
_COPYRIGHT = "© "


def parse(path: Path, encoding: str | None) -> Key:
    check_size(path)
    with path.open("rb") as stream, parsing(stream, str(path), encoding):
        root = etree.parse(stream, etree.XMLParser(encoding=encoding, **SAFE)).getroot()
    for element in root.iter("{*}*"):
        element.tag = etree.QName(element).localname
    if root.tag != "lif3_key":
        message = f"The root element is <{root.tag}>; that of LIF3 is <lif3_key>."
        raise DataError([codes.STRUCTURE(message, Place(str(path), root.sourceline))])
    return _Parser(root, str(path)).key


def _get(element: Element, attribute: str) -> str:
    return element.get(attribute, "").strip()


class _Parser:
    def __init__(self, root: Element, file: str) -> None:
        self.key = Key(file)
        self._items: dict[str, Item] = {}
        self._subsets: set[str] = set()
        properties = {_get(p, "key"): _get(p, "value") for p in root.iterfind("properties/*")}
        for field, name in _PROPERTIES.items():
            setattr(self.key, field, properties.get(name, ""))
        self.key.unscoped_is_inapplicable = properties.get(_UNSCOPED) == "inapplicable"
        for element in root.iterfind("items/item"):
            self._add_item(element)
        self._nest(root)
        # Lucid puts these in <descriptions>, and Scratchpads in the root.
        for container in root.iter("container"):
            self._add_scores(container)
        for element in root.iterfind("media/media_item"):
            self._add_media(element)
        self._report_unread(root)

    def _report_unread(self, root: Element) -> None:
        unread: dict[str, list[Element]] = defaultdict(list)
        for element in root.iter("item", "media_item", "media_details"):
            for attribute, value in element.items():
                if attribute == "weight" and not re.fullmatch(r"\s*(?:1(?:\.0*)?)?\s*", value):
                    unread["Feature weights"].append(element)
                elif "thumb" in attribute.lower() and value.strip():
                    unread["Thumbnails"].append(element)
                elif attribute.endswith("_name") and value.strip() not in (
                    "",
                    _get(element, "name"),
                ):
                    unread["Alternative names"].append(element)
        for kind, elements in unread.items():
            self._report(codes.UNREAD, f"{kind} are not read ({len(elements)}).", elements[0])

    def _report(self, code: Code, message: str, element: Element) -> None:
        self.key.diagnostics.append(code(message, Place(self.key.file, element.sourceline)))

    def _add_item(self, element: Element) -> None:
        identifier, kind, name = (_get(element, a) for a in ("item_id", "item_type", "name"))
        item = Item("feature", name, element.sourceline, _get(element, "comments"))
        if kind == "state":
            item.kind = "state"
        elif kind == "entity":
            item.kind = "entity"
        elif kind != "feature":
            self._subsets.add(identifier)
            self._report(codes.UNREAD, f'The item "{name}" of type "{kind}" is not read.', element)
            return
        elif _get(element, "score_type") == "numeric":
            item.kind = "numeric"
            unit = (_get(element, "unit_prefix"), _get(element, "base_unit"))
            item.unit = "".join(part for part in unit if part.lower() != "none")
        if self._items.setdefault(identifier, item) is not item:
            self._report(codes.STRUCTURE, f'Two items have the id "{identifier}".', element)

    def _item(self, element: Element, *kinds: str) -> Item | None:
        identifier = _get(element, "item_id")
        item = self._items.get(identifier)
        if item and (item.kind in kinds or not kinds):
            return item
        if identifier not in self._subsets:
            message = f'No {" or ".join(kinds) or "item"} has the id "{identifier}".'
            self._report(codes.STRUCTURE, message, element)
        return None

    def _nest(self, root: Element) -> None:
        parents: dict[Item, Item | None] = {}
        for node in root.iterfind("trees/tree/treenode"):
            if item := self._item(node):
                above = _get(node, "parent_id")
                if above not in self._items and above not in ("", "0", "-1"):
                    self._report(codes.STRUCTURE, f'No item has the id "{above}".', node)
                parents.setdefault(item, self._items.get(above))
        for item in self._items.values():
            parents.setdefault(item, None)
        for item, parent in parents.items():
            ancestor = parent
            for _ in range(MAX_DEPTH):
                ancestor = ancestor and parents[ancestor]
            wanted = "entity" if item.kind == "entity" else "feature"
            if ancestor or (parent.kind != wanted if parent else item.kind == "state"):
                fault = "is in a loop, or too deep" if ancestor else f"is not under any {wanted}"
                message = f'The {item.kind} "{item.name}" {fault}.'
                place = Place(self.key.file, item.line)
                self.key.diagnostics.append(codes.STRUCTURE(message, place))
                if item.kind == "state":
                    continue
                parent = None
            top = self.key.entities if item.kind == "entity" else self.key.features
            (parent.children if parent else top).append(item)

    def _add_scores(self, container: Element) -> None:
        kind = _get(container, "type")
        if kind not in ("normal", "numeric"):
            if len(container):
                message = f'The {len(container)} entries of "{kind}" are not read.'
                self._report(codes.UNREAD, message, container)
            return
        for scoring in container.iterfind("scoring_item"):
            if not _get(scoring, "item_id"):
                message = f"{len(scoring)} scores name no state or feature, and are not read."
                self._report(codes.NO_STATE, message, scoring)
                continue
            item = self._item(scoring, "state" if kind == "normal" else "numeric")
            for scored in scoring.iterfind("scored_item"):
                if not item or not (entity := self._item(scored, "entity")):
                    continue
                if kind == "numeric":
                    self._add_ranges(item, entity, scored)
                    continue
                score = self._score(_get(scored, "value"), item, entity, scored)
                if score and item.scores.setdefault(entity, score) != score:
                    message = f'{entity.name} has two scores for "{item.name}".'
                    self._report(codes.STRUCTURE, message, scored)

    def _score(self, text: str, item: Item, entity: Item, element: Element) -> int | None:
        if text not in SCORES:
            message = f'{entity.name}, "{item.name}": "{text}" is not a score.'
            self._report(codes.SCORE, message, element)
        return SCORES.get(text)

    def _add_ranges(self, item: Item, entity: Item, scored: Element) -> None:
        if unit := _get(scored, "units"):
            item.unit = item.unit or unit
            if unit != item.unit:
                message = f'{entity.name}, "{item.name}": the unit is {unit}, not {item.unit}.'
                self._report(codes.SCORE, message, scored)
                return
        for row in scored.findall("scored_data") or [scored]:
            text = _get(row, "row_score_type") or _get(row, "score_type") or _get(scored, "value")
            if score := self._score(text or "1", item, entity, row):
                figures = tuple(_get(row, name) for name in _FIGURES)
                item.ranges.setdefault(entity, []).append(Range(score, figures, row.sourceline))

    def _add_media(self, element: Element) -> None:
        kind = _MEDIA_TYPES.get(_get(element, "type"), "Other")
        for use in element.iterfind("media_details"):
            if item := self._item(use):
                owner = _get(use, "copyright")
                media = Media(
                    source=_get(element, "path"),
                    type=kind,
                    label=escape(_get(use, "caption")),
                    detail=escape(_COPYRIGHT + owner) if owner else "",
                )
                item.media.append(media)


def _add(parent: Element, tag: str, **attributes: str) -> Element:
    given = {name: FORBIDDEN.sub("", value) for name, value in attributes.items() if value}
    return etree.SubElement(parent, tag, given)


def serialise(key: Key, dropped: Counter[str]) -> bytes:
    root = etree.Element("lif3_key")
    properties = _add(root, "properties")
    _add(properties, "property", key="KeyVersion", type="java.lang.Float", value="1.2")
    texts = {name: getattr(key, field) for field, name in _PROPERTIES.items()}
    texts[_UNSCOPED] = "inapplicable" * key.unscoped_is_inapplicable
    for name, text in texts.items():
        if text:
            _add(properties, "property", key=name, type="java.lang.String", value=text)
    items, trees = _add(root, "items"), _add(root, "trees")
    ids: dict[Item | None, str] = {None: "0"}
    for kind, top in (("feature", key.features), ("entity", key.entities), ("filter", [])):
        tree = _add(trees, "tree", type=kind)
        for item, parent in walk(top):
            ids[item] = str(len(ids) + 1)
            _write_item(items, item, ids[item])
            _add(tree, "treenode", item_id=ids[item], parent_id=ids[parent])
    _write_scores(_add(root, "descriptions"), key, ids)
    _write_media(_add(root, "media"), ids, dropped)
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _write_item(items: Element, item: Item, identifier: str) -> None:
    is_feature = item.kind in ("feature", "numeric")
    _add(
        items,
        "item",
        item_id=identifier,
        name=item.name,
        item_type="feature" if is_feature else item.kind,
        revision="false",
        comments=item.comments,
        score_type="numeric" if item.kind == "numeric" else "normal",
        weight="1.0" * is_feature,
        is_list_view_node="true" * (item.kind == "entity"),
    )


def _write_scores(parent: Element, key: Key, ids: dict[Item | None, str]) -> None:
    kinds = ("normal", "numeric", "filter", "dependencies")
    normal, numeric, *_ = [_add(parent, "container", type=kind) for kind in kinds]
    for item, _parent in walk(key.features):
        if item.scores or item.ranges:
            scoring = _add(normal if item.scores else numeric, "scoring_item", item_id=ids[item])
            for entity, score in item.scores.items():
                etree.SubElement(scoring, "scored_item", item_id=ids[entity], value=str(score))
            for entity, rows in item.ranges.items():
                scored = _add(scoring, "scored_item", item_id=ids[entity])
                for row in rows:
                    figures = dict(zip(_FIGURES, row.figures, strict=True))
                    _add(scored, "scored_data", row_score_type=str(row.score), **figures)


def _write_media(parent: Element, ids: dict[Item | None, str], dropped: Counter[str]) -> None:
    types = {ours: lucid for lucid, ours in _MEDIA_TYPES.items()}
    files: dict[str, Element] = {}
    for item, identifier in ids.items():
        for index, media in enumerate(item.media if item else ()):
            if not media.source or media.type not in types:
                dropped["images and other media"] += 1
                continue
            if media.source not in files:
                files[media.source] = _add(
                    parent,
                    "media_item",
                    media_id=str(len(files) + 1),
                    path=media.source,
                    type=types[media.type],
                    path_type="url" if "://" in media.source else "file",
                )
            detail = plain(media.detail)
            is_owner = detail.startswith(_COPYRIGHT)
            dropped["notes on media"] += bool(detail) and not is_owner
            _add(
                files[media.source],
                "media_details",
                item_id=identifier,
                media_index=str(index),
                caption=plain(media.label),
                copyright=detail.removeprefix(_COPYRIGHT) * is_owner,
                publish="true",
                revision="false",
            )
