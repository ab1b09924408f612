"""Writing the parts that all objects have: text, references, media and uninterpreted XML."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from decimal import Decimal

from lxml import etree

from ...files.xmltext import FORBIDDEN, SAFE
from ...model import Entity, Media, Scope, Text, Wording, replace
from ...model.compact import changed, unchecked
from ...model.text import NoteMode, plain, to_html_subset
from .fragments import SPACE, attribute_name
from .generated import MEDIA, media_label
from .ids import Ids
from .parsing import Element
from .vocabulary import (
    CHARACTER_TAGS,
    LABEL_LENGTH,
    ORDER,
    OURS,
    PROSE_LENGTH,
    SDD,
    TARGETS,
    WRAPPERS,
    words,
)

NO_LABEL = "(no label)"
_PREFIX = f"{{{SDD}}}"
_new_wording = unchecked(Wording)
_SPACES = re.compile(r"[ \t\r\n]+")
_FROM_THE_MODEL_ONLY = {"Dataset", "CodedDescription", "SummaryData", "CharNode", *CHARACTER_TAGS}
_SINGLE = WRAPPERS | words("Rank Source ProportionRange")
_ADDITIONS = words(
    """State StateReference Modifier Parent Character DescriptiveConcept TaxonName Subkey
    Reticulation BasedOnSample Measure PMeasure Status"""
)
"""Kept XML of these kinds only adds to an element that the model gives, and goes with it."""


def name_of(element: Element) -> str:
    """The name of an SDD element, or "*" for a foreign one."""
    tag = str(element.tag)
    return tag[len(_PREFIX) :] if tag.startswith(_PREFIX) else "*"


def add(parent: Element, tag: str, text: str = "", /, **attributes: str) -> Element:
    element = etree.SubElement(parent, _PREFIX + tag)
    if text:
        element.text = FORBIDDEN.sub("", text)
    for name, value in attributes.items():
        if value:
            element.set(name, FORBIDDEN.sub("", value))
    return element


def add_refs(parent: Element, tag: str, *refs: str) -> None:
    for ref in filter(None, refs):
        add(parent, tag, ref=ref)


def parse_xml(text: str) -> list[Element]:
    """Elements written with SDD's namespace left implicit; none if they are not well formed."""
    try:
        return list(etree.fromstring(f'<x xmlns="{SDD}">{text}</x>', etree.XMLParser(**SAFE)))
    except (etree.XMLSyntaxError, ValueError):
        return []


def number(value: Decimal | None) -> str:
    if value is None or value.is_nan():
        return ""
    if value.is_infinite():
        return "-INF" if value < 0 else "INF"
    return f"{value:f}" if -30 < int(value.as_tuple().exponent) <= 0 else str(value)


def versions(text: Text, notes: NoteMode, limit: int = PROSE_LENGTH) -> Iterator[Wording]:
    """The text as SDD can hold it. A label that is only a note is written without brackets."""
    for wording in (_new_wording(text=text),) if isinstance(text, str) else text:
        mode = notes
        if limit == LABEL_LENGTH and "<note>" in wording.text and not plain(wording.text):
            mode = "bare"
        markup = to_html_subset(FORBIDDEN.sub("", wording.text), mode).strip(SPACE)
        if limit == LABEL_LENGTH or len(markup) > limit:
            markup = _SPACES.sub(" ", markup)
        if len(markup) > limit:
            markup = re.sub(r"<[^<>]*$|&#?\w*$", "", markup[: limit - 1]).rstrip() + "…"
        if markup:
            yield wording if markup == wording.text else changed(wording, text=markup)


def set_attributes(element: Element, attributes: dict[str, str]) -> None:
    for name, value in attributes.items():
        if name not in ("id", "ref", "xmlns") and "/xmlns/" not in name:
            with suppress(ValueError):
                if attribute_name(name) not in element.attrib:
                    element.set(attribute_name(name), value)


class Target:
    """One Dataset element being written."""

    def __init__(self, ids: Ids, media_elsewhere: dict[Media, str]) -> None:
        self.ids = ids
        self._elsewhere = media_elsewhere
        self._media_ids: dict[Media, str] = {}
        self._unwritten_media: list[tuple[str, Media]] = []

    def text(self, parent: Element, tag: str, text: Text, notes: NoteMode = "brackets") -> None:
        if not text:
            return
        for wording in versions(text, notes, LABEL_LENGTH if tag == "Label" else PROSE_LENGTH):
            element = add(parent, tag, wording.text)
            if not isinstance(text, str):
                named = {
                    "xml:lang": wording.language,
                    "role": wording.role,
                    "audience": self.ids.known("Audience", wording.audience) or wording.audience,
                    "translatedfrom": wording.translated_from,
                }
                set_attributes(element, {k: v for k, v in named.items() if v} | wording.attributes)

    def head(
        self, parent: Element, tag: str, entity: Entity, written_id: str, stand_in: str = ""
    ) -> Element:
        element = add(parent, tag, id=written_id)
        shown = add(element, "Representation")
        self.text(shown, "Label", entity.label)
        self.text(shown, "Detail", entity.detail)
        self.use_media(shown, entity.media)
        is_pictured = any(x.startswith("<Representation><MediaObject ") for x in entity.xml)
        if not len(shown) and not is_pictured:
            if tag == "SamplingEvent":
                element.remove(shown)
            else:
                add(shown, "Label", stand_in or written_id[:LABEL_LENGTH] or NO_LABEL)
        return element

    def entity(self, parent: Element, tag: str, entity: Entity, kind: str = "") -> Element:
        return self.head(parent, tag, entity, self.ids.define(kind or tag, entity.id))

    def finish(self, element: Element, attributes: dict[str, str], xml: Iterable[str]) -> None:
        """Add what was kept uninterpreted, and put the children in the schema's order."""
        set_attributes(element, attributes)
        for text in xml:
            for kept in parse_xml(text):
                self._follow_ids(kept)
                _merge(element, kept)
        _arrange(element)

    def _follow_ids(self, kept: Element) -> None:
        for inner in kept.iter(_PREFIX + "*"):
            if (ref := inner.get("ref")) and (kind := TARGETS.get(name_of(inner))):
                inner.set("ref", self.ids.known(kind, ref) or ref)
            if (own := inner.get("id")) is not None:
                inner.set("id", self.ids.file.fresh(own))

    def scope(self, parent: Element, scope: Scope, *generated: str) -> None:
        if scope.names or scope.xml or generated:
            element = add(parent, "Scope")
            names = (self.ids.ref("TaxonName", name) for name in scope.names)
            add_refs(element, "TaxonName", *names, *generated)
            self.finish(element, {}, scope.xml)

    def use_media(self, parent: Element, uses: Iterable[Media]) -> None:
        for media in uses:
            use = add(parent, "MediaObject", ref=self.media_id(media), role=media.role)
            self.finish(use, media.use_attributes, media.use_xml)

    def media_id(self, media: Media) -> str:
        key = media_key(media)
        if media.borrowed and key in self._elsewhere:
            return self._elsewhere[key]
        if key not in self._media_ids:
            file = self.ids.file
            written = self._media_ids[key] = file.claim(media.id) if media.id else file.fresh(MEDIA)
            self.ids.alias("MediaObject", media.id, written)
            self._unwritten_media.append((written, media))
        return self._media_ids[key]

    def define_media(self, dataset: Element) -> None:
        """Call this once everything that uses media has been written."""
        if not self._unwritten_media:
            return
        holder = add(dataset, "MediaObjects")
        for written, media in self._unwritten_media:  # it grows if media have media
            element = self.head(holder, "MediaObject", media, written, media_label(media.source))
            add(element, "Type", media.type or "Other")
            if media.source:
                add(element, "Source", href=media.source)
            self.finish(element, media.attributes, media.xml)


def media_key(media: Media) -> Media:
    """The same for every use of one object."""
    return replace(media, role="", overlays="", use_attributes={}, use_xml=(), borrowed=False)


def _merge(parent: Element, kept: Element) -> None:
    name = name_of(kept)
    if name in _FROM_THE_MODEL_ONLY or str(kept.tag).startswith(f"{{{OURS}}}"):
        return
    is_addition = name in _ADDITIONS and name_of(parent) != "Specimen"
    if is_addition or name in _SINGLE:
        key = next((k for k in ("ref", "code", "type") if is_addition and k in kept.attrib), "")
        twins = [
            e for e in parent.iterchildren(str(kept.tag)) if not key or e.get(key) == kept.get(key)
        ]
        if not twins and not is_addition:
            twins = [add(parent, name)]
        if twins:
            fresh = (twin for twin in twins if not set(kept.attrib) <= set(twin.attrib))
            twin = next(fresh, twins[0])
            set_attributes(twin, dict(kept.attrib))
            for inner in list(kept):
                _merge(twin, inner)
            _arrange(twin)
            if name in WRAPPERS and name != "Representation" and not len(twin):
                parent.remove(twin)
        return
    for inner in list(kept.iter(*(_PREFIX + tag for tag in _FROM_THE_MODEL_ONLY))):
        if (holder := inner.getparent()) is not None:
            holder.remove(inner)
    kept.tail = None
    parent.append(kept)


def _arrange(element: Element) -> None:
    """Children that have no place in SDD are left out, and so reach the remainder."""
    if len(element) and (ranks := ORDER.get(name_of(element))):
        children = list(element)
        places = [ranks.get(_slot(child), -1) for child in children]
        if min(places) < 0 or places != sorted(places):
            ranked = sorted(zip(places, children, strict=True), key=lambda pair: pair[0])
            element[:] = [child for place, child in ranked if place >= 0]


def _slot(child: Element) -> str:
    """A processing instruction holds the place of the element that it names."""
    if isinstance(child, etree._ProcessingInstruction):
        return "SummaryData" if child.target == "SummaryData" else "*"
    return name_of(child)
