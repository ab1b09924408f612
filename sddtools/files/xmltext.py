"""What every XML format needs: safe parsing, clear errors, and the characters XML forbids."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from lxml import etree

from ..model import Code, DataError, Place
from .reading import TOO_LARGE

ILL_FORMED = Code(
    "xml-ill-formed",
    "error",
    "The file is not well-formed XML.",
    "Correct that line. A literal & is written &amp; and a literal < is written &lt;.",
)
EXTERNAL_ENTITY = Code(
    "xml-external-entity",
    "error",
    "The XML declares an entity that stands for another file or a web address.",
    "Put the text itself in the file and remove the declaration.",
)

SAFE: dict[str, Any] = {
    "resolve_entities": "internal",
    "no_network": True,
    "remove_comments": True,
    "remove_pis": True,
}
FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_EXTERNAL_ENTITY = re.compile(rb"<!ENTITY\s+(?:%\s+)?(\S+)\s+(?:SYSTEM|PUBLIC)\b")
_PROLOG_BYTES = 1 << 16
_LIMITS = {
    "amplification|entity nesting": "Its entities expand to many times the size of the file.",
    "Excessive depth": "Its elements nest over 256 deep.",
    "huge text|Text node too long|Buffer size limit": "A text in it is over 10 MB long.",
}
"""By libxml2's words, whose advice is for programmers."""


@contextmanager
def parsing(stream: IO[bytes], file: str, encoding: str | None) -> Iterator[None]:
    """Turns whatever goes wrong in parsing the stream into a DataError."""
    refuse_external_entities(stream, file)
    try:
        yield
    except etree.XMLSyntaxError as error:
        raise ill_formed(error, file) from None
    except LookupError:
        message = f'The XML parser does not know the encoding "{encoding}".'
        raise DataError([ILL_FORMED(message, Place(file))]) from None


def ill_formed(error: etree.XMLSyntaxError, file: str) -> DataError:
    cause = re.sub(r",? line \d+, column \d+$", "", error.msg or "").strip().rstrip(".")
    if limit := next((said for sign, said in _LIMITS.items() if re.search(sign, cause)), None):
        return DataError([TOO_LARGE(limit, Place(file, error.lineno or 1))])
    if "EntityRef" in cause:
        cause = f"an & is not escaped as &amp; ({cause})"
    message = f"The file is not well-formed XML: {cause}."
    return DataError([ILL_FORMED(message, Place(file, error.lineno or 1))])


def refuse_external_entities(stream: IO[bytes], file: str) -> None:
    """The parser never loads one; this says why, where it would only call it undefined."""
    prolog = stream.read(_PROLOG_BYTES).replace(b"\0", b"")
    stream.seek(0)
    prolog = re.split(rb"<\w", prolog, maxsplit=1)[0]
    if found := _EXTERNAL_ENTITY.search(prolog):
        name = found[1].decode(errors="replace")
        place = Place(file, prolog.count(b"\n", 0, found.start()) + 1)
        message = f'The entity "{name}" is external; other files and addresses are never read.'
        raise DataError([EXTERNAL_ENTITY(message, place)])
