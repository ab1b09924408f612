"""HTML, TaxPub or JATS, and Plazi's XML, as lines."""

import re
from collections.abc import Iterator
from pathlib import Path

from lxml import etree, html

from ..files.reading import read_text
from ..files.xmltext import SAFE, parsing
from .grammar.words import word_set
from .lines import GAP, Document, Line, tidied, unreadable

_Element = etree._Element
_UNSEEN = word_set(
    "script style head nav footer object-id fig figure figcaption caption ref-list front back "
    "mods footnote fn"
)
_HEADINGS = {"title", "h1", "h2", "h3", "h4", "h5", "h6", "dt"}
_BLOCKS = _HEADINGS | word_set(
    "p div li dd ul ol dl table tbody thead tr section article body main blockquote pre "
    "sec table-wrap list list-item taxon-treatment treatment-sec nomenclature "
    "treatment subSubSection subSection paragraph key keyStep keyLead"
)
_RANKS = {"subspecies": "subsp.", "section": "sect.", "subsection": "subsect.", "series": "ser."}
_RANKS |= dict.fromkeys(("variety", "variated", "varietas"), "var.") | {"form": "f.", "forma": "f."}


def marked_up(path: Path, encoding: str | None, is_html: bool) -> Document:
    if is_html:
        text = re.sub(r"\A\s*<\?xml[^>]*>", "", read_text(path, encoding))
        if not text.strip():
            raise unreadable(path, "The file is empty.")
        root: _Element = html.document_fromstring(
            text, html.HTMLParser(remove_comments=True, remove_pis=True)
        )
    else:
        with path.open("rb") as file, parsing(file, str(path), encoding):
            root = etree.parse(file, etree.XMLParser(encoding=encoding, **SAFE)).getroot()
    titles = (*root.iterfind(".//{*}article-title"), *root.iterfind("head/title"))
    title = _text(titles[0]) if titles else root.get("docTitle", "")
    return Document(str(path), list(_lines(root, 0)), title=title)


def _tag(element: _Element) -> str:
    return str(element.tag).rpartition("}")[2].rpartition(":")[2]


def _own_text(element: _Element) -> str:
    text = element.text or ""
    return text if _tag(element) == "pre" else re.sub(r"\s+", " ", text)


def _pieces(element: _Element) -> Iterator[str]:
    tag = _tag(element)
    if tag in ("br", "break"):
        yield "\n"
    elif tag not in _UNSEEN:
        yield " " * (tag in _BLOCKS or tag == "taxon-name-part") + _own_text(element)
        for child in element:
            yield from _pieces(child)
            yield re.sub(r"\s+", " ", child.tail or "")


def _text(element: _Element) -> str:
    return tidied("".join(_pieces(element)).replace("\n", " "))


def _lines(element: _Element, depth: int) -> Iterator[Line]:
    tag, number = _tag(element), element.sourceline or 0
    kind = element.get("sec-type") or element.get("type") or ""
    if tag in _UNSEEN:
        return
    if tag == "nomenclature" or (tag, kind) == ("subSubSection", "nomenclature"):
        yield from _name(element)
    elif tag == "tr":
        yield Line(tidied("\t".join(map(_text, element))), number)
    elif tag in _HEADINGS:
        yield from (Line(_text(element), number, "heading"), GAP)
    else:
        if tag in ("subSubSection", "treatment-sec") and kind and element.find("title") is None:
            yield from (Line(kind.replace("_", " ").capitalize(), number, "heading"), GAP)
        yield from _content(element, depth + (tag in ("ul", "ol", "list", "blockquote")))
        if tag in ("taxon-treatment", "treatment"):
            yield Line("References", number, "heading")  # whatever follows is no part of it


def _content(element: _Element, depth: int) -> Iterator[Line]:
    words, number = [_own_text(element)], element.sourceline or 0

    def paragraph() -> Iterator[Line]:
        lines = [
            Line(text, number, indent=depth)
            for line in "".join(words).split("\n")
            if (text := tidied(line))
        ]
        words.clear()
        return iter([*lines, GAP] if lines else ())

    for child in element:
        if any(_tag(inner) in _BLOCKS for inner in child.iter()):
            yield from paragraph()
            yield from _lines(child, depth)
        else:
            words += _pieces(child)
        words.append(re.sub(r"\s+", " ", child.tail or ""))
    yield from paragraph()


def _name(nomenclature: _Element) -> Iterator[Line]:
    name = next(
        (e for e in nomenclature.iter() if _tag(e) in ("taxon-name", "taxonomicName")), None
    )
    if name is None:
        return
    parts = [
        (part.get("taxon-name-part-type", "").lower(), _text(part))
        for part in name.iterfind("{*}taxon-name-part")
    ]
    parts = parts or [
        (rank.lower(), name.get(rank, ""))
        for rank in ("genus", "species", "subSpecies", "variety", "form")
    ]
    words = [
        f"{_RANKS[rank]} {text}" if rank in _RANKS else text
        for rank, text in parts
        if text
        and rank not in ("subgenus", "infraspecific-rank", "authority")
        and not text.endswith(".")
    ]
    authority = nomenclature.find("{*}taxon-authority")
    author = name.get("authorityName", "") if authority is None else _text(authority)
    printed = " ".join(words) or name.get(name.get("rank") or "rank") or _text(name)
    yield Line(printed, name.sourceline or 0, "name", author=author)
