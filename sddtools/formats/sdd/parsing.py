"""XML to a tree without its cells, which are kept as bytes, each distinct one once."""

import re
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO, TypeAlias

from lxml import etree

from ...files.xmltext import SAFE, parsing
from ...model import DataError, Place
from . import codes
from .vocabulary import SDD

Element: TypeAlias = etree._Element

SDD_SPELLINGS = ("", SDD, SDD.rstrip("/"), SDD.replace("http:", "https:"))
_OLD_NAMESPACE = re.compile(r"tdwg\.org/.*(UBIF|SDD)", re.IGNORECASE)
_PREFIXED = re.compile(rb'<\w+:|[">]\w+:\w+["<]')
_TIGHT_COLON = re.compile(rb":(?<=\w:)\w")
"""Far quicker to look for than a prefix, and seldom there."""
_SEPARATOR = "\ufdd0"
_BATCH = 256
_LAST_EXACT_LINE = 65534


@dataclass
class Row:
    """The cells of one SummaryData, by their numbers in the store."""

    cells: list[int]
    lines: "array[int]"
    overshoot: int

    def line(self, position: int) -> int:
        line = self.lines[position]
        return line - self.overshoot if line > _LAST_EXACT_LINE else line


@dataclass
class CellStore:
    """The distinct cells of one Dataset."""

    count: int = 0
    rows: dict[Element, list[Row]] = field(default_factory=dict)
    """By description."""
    _numbers: dict[bytes, dict[bytes, int]] = field(default_factory=dict)
    """By the enclosing start tag, which declares the namespaces, then by the cell's bytes."""

    def add(self, description: Element, summary: Element) -> None:
        lines = array("L")
        overshoot = (summary.text or "").count("\n")
        summary.text = _SEPARATOR
        for cell in summary:
            lines.append(cell.sourceline or 0)
            cell.tail = _SEPARATOR
        # One serialisation for the row costs a fraction of one for each cell.
        whole = etree.tostring(summary, encoding="utf-8", with_tail=False)
        start, *pieces, _ = whole.split(_SEPARATOR.encode())
        if len(pieces) != len(lines):
            pieces = [etree.tostring(cell, encoding="utf-8", with_tail=False) for cell in summary]
        known = self._numbers.setdefault(start, {})
        for piece in pieces:
            if piece not in known:
                known[piece] = self.count
                self.count += 1
        row = Row([known[piece] for piece in pieces], lines, overshoot)
        self.rows.setdefault(description, []).append(row)

    def drain(self) -> Iterator[tuple[int, Element, bool]]:
        """Each cell's number and element, and whether its tags are bare names already."""
        parser = etree.XMLParser(**SAFE)
        while self._numbers:
            start, known = self._numbers.popitem()
            end = b"</%s>" % start[1:-1].split()[0]
            pieces, numbers = list(known), list(known.values())
            for first in range(0, len(pieces), _BATCH):
                body = b"".join(pieces[first : first + _BATCH])
                is_prefixed = _TIGHT_COLON.search(body) and _PREFIXED.search(body)
                bare = not (is_prefixed or b"xmlns" in body)
                batch = b"<x>%s</x>" % body if bare else start + body + end
                cells = etree.fromstring(batch, parser)
                for number, cell in zip(numbers[first : first + _BATCH], cells, strict=True):
                    yield number, cell, bare


def split_tag(tag: object) -> tuple[str, str]:
    """The namespace and the local name."""
    namespace, _, name = str(tag).rpartition("}")
    return namespace[1:], name


def line_of(element: Element) -> int | None:
    line = element.sourceline
    if line and line > _LAST_EXACT_LINE:
        # Past this line libxml2 gives the line on which the next text ends.
        line -= (element.text or ("" if len(element) else element.tail) or "").count("\n")
    return line


def parse(
    stream: IO[bytes], file: str, encoding: str | None = None
) -> tuple[Element, dict[Element, CellStore]]:
    """The root, and the cells by Dataset element."""
    stores: dict[Element, CellStore] = {}
    with parsing(stream, file, encoding):
        events = etree.iterparse(stream, tag="{*}SummaryData", encoding=encoding, **SAFE)
        for _, summary in events:
            above = list(summary.iterancestors())
            if len(above) > 2 and _is(above[0], "CodedDescription") and _is(summary, "SummaryData"):
                stores.setdefault(above[2], CellStore()).add(above[0], summary)
                summary.clear(keep_tail=True)
    root: Element = events.root  # type: ignore[assignment]
    _refuse_other_formats(root, Place(file, root.sourceline))
    return root, stores


def _is(element: Element, name: str) -> bool:
    namespace, local = split_tag(element.tag)
    return local == name and namespace in SDD_SPELLINGS


def _refuse_other_formats(root: Element, place: Place) -> None:
    namespace, name = split_tag(root.tag)
    if namespace not in SDD_SPELLINGS and _OLD_NAMESPACE.search(namespace):
        version = "SDD 1.0" if "2005/UBIF" in namespace else "a draft of SDD"
        message = f"The file is {version} (namespace {namespace}); only SDD 1.1 can be read."
        raise DataError([codes.OLD_VERSION(message, place)])
    if root.find(".//{*}DescriptiveTerminology") is not None:
        message = "The file has the layout of SDD 1.0; only SDD 1.1 can be read."
        raise DataError([codes.OLD_VERSION(message, place)])
    if not _is(root, "Datasets"):
        where = f" in the namespace {namespace}" if namespace not in SDD_SPELLINGS else ""
        message = f"The root element is <{name}>{where}; that of SDD 1.1 is <Datasets> in {SDD}."
        raise DataError([codes.NOT_SDD(message, place)])
    if not any(_is(child, "Dataset") for child in root):
        raise DataError([codes.NOT_SDD("The file holds no <Dataset>.", place)])
