"""Reading the parts that all objects have: text, references, media and the rest.

Whatever is interpreted is taken out of the tree. What stays is kept as uninterpreted XML.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from typing import Any

from ...model import Media, Scope, Text, Wording, replace
from ...model.text import STYLES, caption, slug, unused
from . import codes
from .dialects import Repairer
from .fragments import SPACE, attributes_of, fragment
from .generated import fold_media
from .parsing import Element, split_tag
from .vocabulary import DEFAULT_ROLES, LABEL_LENGTH, LANG, NO_LANGUAGE, TARGETS

_OUR_TAGS = re.compile(r"<(?=/?note>|rtf |keepcase>)")
_SPACES = re.compile(r"[ \t\r\n]+")
_NUMBER = re.compile(r"[-+]?(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?|INF)")
_MEDIA_NESTING = 20


def take(parent: Element, wrapper: str, *tags: str) -> Iterator[Element]:
    """The members of a collection, each removed once it has been read."""
    for holder in list(parent.iterchildren(wrapper)):
        for member in list(holder.iterchildren(*tags)):
            yield member
            holder.remove(member)


def child(parent: Element | None, tag: str) -> Element | None:
    return None if parent is None else next(parent.iterchildren(tag), None)


def take_attribute(element: Element | None, name: str) -> str:
    """The element goes too, if that was all it said."""
    if element is None:
        return ""
    value = element.attrib.pop(name, "")
    if not element.attrib and not len(element):
        remove(element)
    return value


def take_ref(element: Element | None) -> str:
    """An element that says more stays, with its `ref`, to be merged again on writing."""
    if element is None:
        return ""
    ref = element.get("ref", "")
    if ref and len(element.attrib) == 1 and not len(element):
        remove(element)
    return ref


def take_refs(parent: Element | None, tag: str) -> tuple[str, ...]:
    if parent is None:
        return ()
    return tuple(filter(None, map(take_ref, list(parent.iterchildren(tag)))))


def take_value(element: Element | None, accept: Callable[[str], bool] = bool) -> str:
    if element is None or not accept(value := (element.text or "").strip()):
        return ""
    remove(element)
    return value


def remove(element: Element) -> None:
    if (parent := element.getparent()) is not None:
        parent.remove(element)


class Source:
    """One Dataset element being read, among those of its file."""

    def __init__(self, element: Element, repairer: Repairer, file: list["Source"]) -> None:
        self.element = element
        self.repairer = repairer
        self.report = repairer.report
        self.language = element.attrib.pop(LANG, NO_LANGUAGE).strip()
        self._file = file
        self._ids: dict[str, set[str]] = defaultdict(set)
        self._media_elements = {
            self._unique_id(media, "MediaObject") or f" {position}": media
            for position, media in enumerate(element.iterfind("MediaObjects/MediaObject"))
        }
        self._media: dict[str, Media] = {}
        self._opened: list[str] = []
        self._held: set[str] = set()

    def number(self, written: str, element: Element) -> Decimal | None:
        written = self.repairer.decimal_point(written.strip(), element)
        return Decimal(written) if _NUMBER.fullmatch(written) else None

    def take_number(self, element: Element | None, name: str) -> Decimal | None:
        if element is None or (number := self.number(element.get(name, ""), element)) is None:
            return None
        take_attribute(element, name)
        return number

    def text(self, elements: Iterable[Element]) -> Text:
        versions = [version for element in elements if (version := self._version(element))]
        if len(versions) == 1 and isinstance(versions[0], str):
            return versions[0]
        wordings = [Wording(text=v) if isinstance(v, str) else v for v in versions]
        wordings.sort(key=lambda w: (bool(w.role), bool(w.language), bool(w.audience)))
        return tuple(wordings) or ""

    def take_text(self, parent: Element | None, tag: str) -> Text:
        if parent is None or not (elements := list(parent.iterchildren(tag))):
            return ""
        text = self.text(elements)
        for element in elements:
            parent.remove(element)
        return text

    def _version(self, element: Element) -> str | Wording:
        tag, markup = str(element.tag), element.text or ""
        if len(element):
            self.report(codes.MARKUP, f"<{tag}> holds elements; they were read as text.", element)
            markup = _flattened(element)
        markup = markup.strip(SPACE)
        if not markup:
            self.report(codes.EMPTY, f"<{tag}> is empty.", element)
            return ""
        if tag == "Label":
            if "  " in markup or not markup.isprintable():
                markup = _SPACES.sub(" ", markup)
            if len(markup) > LABEL_LENGTH:
                message = f"A label of {len(markup)} characters was kept whole; SDD allows 255."
                self.report(codes.NONSTANDARD, message, element)
        if "<" in markup:
            markup = _OUR_TAGS.sub("&lt;", markup)
        if not element.keys():
            return markup
        rest = attributes_of(element)
        language, role = rest.pop("xml:lang", "").strip(), rest.pop("role", "")
        wording = Wording(
            text=markup,
            language="" if language.lower() == self.language.lower() else language,
            role="" if role == DEFAULT_ROLES.get(tag) else role,
            audience=rest.pop("audience", ""),
            translated_from=rest.pop("translatedfrom", ""),
            attributes=rest,
        )
        return markup if wording == Wording(text=markup) else wording

    def _unique_id(self, element: Element, kind: str) -> str:
        identifier, taken = element.get("id", ""), self._ids[kind]
        if identifier in taken:
            identifier = self._fresh(identifier)
            element.set("id", identifier)
        if identifier:
            taken.add(identifier)
        return identifier

    def _fresh(self, stem: str) -> str:
        identifier = unused(stem, self.repairer)
        self.repairer.reserve(identifier)
        return identifier

    def take_id(self, element: Element, kind: str) -> str:
        """Unique among the objects of this kind, or empty."""
        self._unique_id(element, kind)
        return element.attrib.pop("id", "")

    def head(self, element: Element, kind: str, needs_id: bool = False) -> dict[str, Any]:
        """An entity's id, label, detail and media."""
        label: Text = ""
        detail: Text = ""
        media: tuple[Media, ...] = ()
        if (shown := child(element, "Representation")) is not None:
            label = self.take_text(shown, "Label")
            if len(shown):
                detail, media = self.take_text(shown, "Detail"), self.take_media(shown)
            if not len(shown) and not shown.keys():
                element.remove(shown)
        identifier = self.take_id(element, kind)
        if needs_id and not identifier:
            identifier = self._fresh(slug(caption(label), "id"))
            message = f'This <{element.tag!s}> has no id, and was given "{identifier}".'
            self.report(codes.MISSING_ID, message, element)
        return {"id": identifier, "label": label, "detail": detail, "media": media}

    def rest(self, element: Element) -> dict[str, Any]:
        """An object's `attributes` and `xml`: whatever has not been taken from it."""
        return {"attributes": attributes_of(element), "xml": self.keep(element)}

    def keep(self, elements: Iterable[Element]) -> tuple[str, ...]:
        kept = []
        for element in elements:
            if text := fragment(element):
                kept.append(text)
                if ' ref="' in text:
                    self._check_references(element)
        return tuple(kept)

    def _check_references(self, element: Element) -> None:
        for inner in element.iter():
            ref, kind = inner.get("ref"), TARGETS.get(str(inner.tag))
            if ref and kind and ref not in self.repairer.ids[kind]:
                message = f'<{inner.tag!s}> refers to "{ref}", but no {kind} has that id.'
                self.report(codes.DANGLING, message, inner)

    def take_scope(self, parent: Element) -> Scope:
        if (element := child(parent, "Scope")) is None:
            return Scope()
        scope = Scope(names=take_refs(element, "TaxonName"), xml=self.keep(element))
        parent.remove(element)
        return scope

    def take_media(self, parent: Element) -> tuple[Media, ...]:
        """A reference that leads nowhere stays in the tree."""
        found = []
        for use in list(parent.iterchildren("MediaObject")):
            ref = use.get("ref", "")
            home = next((s for s in (self, *self._file) if ref in s._media_elements), None)
            if home is None or ref in home._opened or len(home._opened) > _MEDIA_NESTING:
                continue
            media, rest = home._defined_media(ref), attributes_of(use)
            del rest["ref"]
            if home is self:
                self._held.add(ref)
            if rest or len(use) or home is not self:
                role, xml, borrowed = rest.pop("role", ""), self.keep(use), home is not self
                media = replace(
                    media, role=role, use_attributes=rest, use_xml=xml, borrowed=borrowed
                )
            found.append(media)
            parent.remove(use)
        return tuple(found)

    def _defined_media(self, key: str) -> Media:
        if key not in self._media:
            element = self._media_elements[key]
            self._opened.append(key)
            self._ids["MediaObject"].discard(key)
            media = Media(
                **self.head(element, "MediaObject"),
                type=take_value(child(element, "Type")) or "Image",
                source=take_attribute(child(element, "Source"), "href").strip(),
                **self.rest(element),
            )
            self._opened.pop()
            self._media[key] = fold_media(media)
            remove(element)
        return self._media[key]

    def spare_media(self) -> tuple[Media, ...]:
        """Call this once everything else has been read."""
        defined = {key: self._defined_media(key) for key in self._media_elements}
        return tuple(media for key, media in defined.items() if key not in self._held)


def _flattened(element: Element) -> str:
    markup = element.text or ""
    for inner in element:
        name, inside = split_tag(inner.tag)[1], _flattened(inner)
        if name in STYLES:
            inside = f"<{name}>{inside}</{name}>"
        markup += ("<br>" if name == "br" else "") + inside + (inner.tail or "")
    return markup
