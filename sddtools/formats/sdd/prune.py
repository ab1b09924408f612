"""Making a document valid by taking out what the schema refuses. The remainder keeps it."""

import re
from functools import cache
from urllib.parse import quote

from lxml import etree

from ...model import DataError
from ..base import schema_path
from . import codes
from .parsing import Element
from .schema import SDD_XSD, element_at, own_schema
from .target import NO_LABEL, add, name_of
from .vocabulary import CHARACTER_TAGS, SDD

_XS = "{http://www.w3.org/2001/XMLSchema}"
_ATTRIBUTE = re.compile(r"Element '[^']*', attribute '([^']*)'")
_ESSENTIAL = {"Datasets", "Dataset", "CodedDescription", "StateDefinition", *CHARACTER_TAGS}
_FALLBACKS = {"Type": "Other", "TaxonHierarchyType": "UnspecifiedTaxonomy"}


@cache
def _references() -> list[tuple[etree.XPath, str, etree.XPath]]:
    """The schema's own rules: the referring elements, their attribute, and the ids allowed."""
    schema = etree.parse(schema_path(SDD_XSD))

    def selector(rule: Element) -> etree.XPath:
        return etree.XPath(rule[0].get("xpath", ""), namespaces={"s": SDD})

    keys = {rule.get("name"): selector(rule) for rule in schema.iter(f"{_XS}unique", f"{_XS}key")}
    return [
        (selector(rule), rule[1].get("xpath", "").lstrip("@"), keys[rule.get("refer")])
        for rule in schema.iter(f"{_XS}keyref")
    ]


def prune(root: Element) -> None:
    schema = own_schema()
    while not schema.validate(root):
        # libxml2 does not say which element holds a dangling reference.
        errors = [e for e in schema.error_log if "No match found for key" not in e.message]
        faults = [(element_at(root, error.path), error.message) for error in errors]
        first = schema.error_log[0].message
        changed = len(errors) < len(schema.error_log) and _remove_dangling(root)
        mended: set[Element] = set()
        for element, message in faults:
            # One fault can raise several errors, so each element has one remedy a round.
            if element is not None and element not in mended and _mend(element, message):
                mended.add(element)
        if not changed and not mended:
            raise DataError([codes.UNWRITABLE(f"The SDD would not be valid: {first}")])


def _remove_dangling(root: Element) -> bool:
    changed = False
    for referring, attribute, defining in _references():
        defined = {None, *(element.get("id") for element in defining(root))}
        for element in referring(root):
            if element.get(attribute) not in defined:
                changed |= _remove(element)
    return changed


def _mend(element: Element, message: str) -> bool:
    name = name_of(element)
    found = _ATTRIBUTE.match(message)
    attribute = found[1] if found else "uri" if "uriOnce" in message else ""
    if attribute and attribute in element.attrib:
        if attribute == "ref" and "not allowed" not in message:
            return _remove(element)
        value = element.attrib.pop(attribute)
        if attribute == "href" and (address := _as_uri(value)) != value:
            element.set(attribute, address)
        return True
    if "not expected" not in message:
        if name in _FALLBACKS and element.text != _FALLBACKS[name]:
            element.text = _FALLBACKS[name]
            return True
        if name == "Representation" and not len(element):
            add(element, "Label", NO_LABEL)
            return True
    return _remove(element)


def _as_uri(address: str) -> str:
    """With what may not stand in an address escaped. Doing it twice changes nothing more."""
    scheme, rest = re.findall(r"(?s)^([A-Za-z][A-Za-z0-9+.-]*://|)(.*)", address)[0]
    return str(scheme) + quote(re.sub("%(?![0-9A-Fa-f]{2})", "%25", rest), safe="%/?&=+,;")


def _remove(element: Element) -> bool:
    parent = element.getparent()
    if parent is None or (name_of(element) in _ESSENTIAL and _is_in_place(element, parent)):
        return False
    parent.remove(element)
    return True


def _is_in_place(element: Element, parent: Element) -> bool:
    """False for a namesake that came from kept XML."""
    return name_of(element) != "StateDefinition" or name_of(parent) in ("States", "ConceptStates")
