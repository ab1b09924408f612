"""Checking a file against an XML schema."""

import re
import warnings
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lxml import etree

from ...files.reading import check_size
from ...files.xmltext import SAFE, ill_formed, refuse_external_entities
from ...model import DataError, Diagnostic, Place, UsageError
from ..base import schema_path
from . import codes
from .parsing import Element, line_of, split_tag
from .vocabulary import OURS

if TYPE_CHECKING:
    import xmlschema

SDD_XSD = "sdd-1.1.xsd"
EXTENSION_XSD = "sddtools-1.xsd"
_MOST_EXPLAINED = 50
_LARGEST_EXPLAINED = 200
_MESSAGE_LENGTH = 400


@cache
def own_schema(name: str = SDD_XSD) -> etree.XMLSchema:
    return etree.XMLSchema(etree.parse(schema_path(name)))


def element_at(root: Element, path: str | None) -> Element | None:
    """The element at a path from libxml2, whose prefixes are the document's own."""
    if not path:
        return None
    found: list[object] = root.xpath(re.sub(r"/([^/\[*@]+:[^/\[]+)", r"/*[name()='\1']", path))
    return next((node for node in found if isinstance(node, etree._Element)), None)


def check_schema(path: Path, xsd: Path | None = None) -> list[Diagnostic]:
    """Breaches of `xsd`, or of our schema for SDD 1.1, and of the schema for our extension."""
    try:
        root = _parse(path)
    except DataError as error:
        return list(error.diagnostics)
    if xsd is not None and not xsd.is_file():
        raise UsageError(f"There is no schema file {xsd}.")
    faults = _faults(root, xsd)
    extension = own_schema(EXTENSION_XSD)
    for element in root.iter(f"{{{OURS}}}*"):
        parent = element.getparent()
        is_outermost = parent is None or split_tag(parent.tag)[0] != OURS
        if is_outermost and not extension.validate(element):
            faults += [(error.line, _readable(error.message)) for error in extension.error_log]
    return [codes.INVALID(message, Place(str(path), line or None)) for line, message in faults]


def _parse(path: Path) -> Element:
    check_size(path)
    with path.open("rb") as stream:
        refuse_external_entities(stream, str(path))
        parser: etree.XMLParser = etree.XMLParser(**SAFE)
        try:
            return etree.parse(stream, parser).getroot()
        except etree.XMLSyntaxError as error:
            raise ill_formed(error, str(path)) from None


def _faults(root: Element, xsd: Path | None) -> list[tuple[int | None, str]]:
    try:
        schema = etree.XMLSchema(etree.parse(xsd, etree.XMLParser(**SAFE))) if xsd else own_schema()
    except (etree.XMLSchemaParseError, etree.XMLSyntaxError, OSError):
        errors = _slow_schema(xsd or schema_path(SDD_XSD)).iter_errors(root)  # type: ignore[arg-type]
        return [(error.sourceline, _described(error)) for error in errors]
    if schema.validate(root):
        return []
    explainer = _Explainer(xsd or schema_path(SDD_XSD))
    faults: dict[tuple[int | None, str], None] = {}
    for error in schema.error_log:
        element = None if "keyref" in error.message else element_at(root, error.path)
        message = _readable(error.message)
        if element is not None and "Expected is" in message:
            message = explainer.explain(element, message)
        faults[error.line if element is None else line_of(element), message] = None
    return list(faults)


def _readable(message: str) -> str:
    # For codes that are QNames, libxml2 lists their namespaces in place of their names.
    message = re.sub(r"an element of the set \{'\{.*", "a code allowed there.", message)
    message = re.sub(
        r"(?<!other)\{[a-z]+:[^{}' ]*\}|\[facet '\w+'\] ", "", " ".join(message.split())
    )
    return message if len(message) <= _MESSAGE_LENGTH else f"{message[:_MESSAGE_LENGTH]}…"


def _slow_schema(xsd: Path) -> "xmlschema.XMLSchemaBase":
    import xmlschema

    failure: Exception | None = None
    for version in (xmlschema.XMLSchema10, xmlschema.XMLSchema11):
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                return version(str(xsd), allow="local", defuse="always")
        except (xmlschema.XMLSchemaException, SyntaxError, OSError) as error:
            failure = failure or error
    cause = str(getattr(failure, "message", failure)).strip().partition("\n")[0]
    raise UsageError(f"{xsd} cannot be used as an XML schema: {cause}")


def _described(error: Any) -> str:
    where = f"Element '{split_tag(error.elem.tag)[1]}': " if error.elem is not None else ""
    return _readable(where + (error.reason or error.message))


class _Explainer:
    """libxml2 stops listing what may stand in a place after ten names; xmlschema says what must.

    It is far too slow for whole files, so it sees only the children of the element at fault.
    """

    def __init__(self, xsd: Path) -> None:
        self._xsd = xsd
        self._schema: Any = None
        self._known: dict[tuple[str, ...], str] = {}

    def explain(self, element: Element, message: str) -> str:
        parent = element if "Missing child" in message else element.getparent()
        if parent is None or len(parent) > _LARGEST_EXPLAINED:
            return message
        path = [str(above.tag) for above in (parent, *parent.iterancestors())][::-1]
        key = (*path, "", *(str(child.tag) for child in parent))
        if key not in self._known and len(self._known) < _MOST_EXPLAINED:
            self._known[key] = self._reason(parent, path)
        return self._known.get(key) or message

    def _reason(self, parent: Element, path: list[str]) -> str:
        if self._schema is None:
            try:
                self._schema = _slow_schema(self._xsd)
            except UsageError:
                self._schema = False
        declaration = self._schema.find("/".join(path)) if self._schema else None
        if declaration is None or not hasattr(declaration, "type"):
            return ""
        outline = etree.Element(parent.tag, nsmap=parent.nsmap)
        for child in parent:
            etree.SubElement(outline, child.tag)
        errors = declaration.iter_errors(outline, max_depth=1)
        return next((_described(e) for e in errors if getattr(e, "expected", None)), "")
