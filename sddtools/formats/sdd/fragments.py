"""Uninterpreted XML as the model holds it: compact strings, SDD's namespace left implicit."""

from .parsing import Element, split_tag
from .vocabulary import WRAPPERS, XML

SPACE = " \t\r\n"
_XML_PREFIX = f"{{{XML}}}"


def escaped(text: str) -> str:
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text.replace("\r", "&#13;")


def quoted(value: str) -> str:
    value = escaped(value).replace('"', "&quot;").replace("\n", "&#10;").replace("\t", "&#9;")
    return f'"{value}"'


def attributes_of(element: Element) -> dict[str, str]:
    return {name.replace(_XML_PREFIX, "xml:"): value for name, value in element.items()}


def attribute_name(stored: str) -> str:
    return _XML_PREFIX + stored[4:] if stored.startswith("xml:") else stored


def fragment(element: Element) -> str:
    """For an element that was normalised. Empty if it says nothing."""
    return _serialised(element, {"xml": XML}, foreign=False)


def _serialised(element: Element, declared: dict[str, str], foreign: bool) -> str:
    namespace, name = split_tag(element.tag)
    foreign = foreign or bool(namespace)
    needed = {}
    if foreign:
        prefix = element.prefix or ""
        needed[prefix] = namespace
        name = f"{prefix}:{name}" if prefix else name
    attributes = []
    for key, value in element.items():
        space, key = split_tag(key)
        if space:
            bound = {"xml": XML, **element.nsmap}
            prefix = next(p for p, uri in bound.items() if p and uri == space)
            needed[prefix] = space
            key = f"{prefix}:{key}"
        attributes.append(f" {key}={quoted(value)}")
    start = name
    for prefix, space in sorted(needed.items()):
        if declared.get(prefix) != space:
            start += f" xmlns{':' if prefix else ''}{prefix}={quoted(space)}"
    start += "".join(sorted(attributes))
    texts = [element.text or "", *(child.tail or "" for child in element)]
    if (len(element) or not foreign) and not "".join(texts).strip(SPACE):
        texts = [""] * len(texts)
    inside = escaped(texts[0]) + "".join(
        _serialised(child, declared | needed, foreign) + escaped(tail)
        for child, tail in zip(element, texts[1:], strict=True)
    )
    if inside:
        return f"<{start}>{inside}</{name}>"
    return "" if start in WRAPPERS and not foreign else f"<{start}/>"
