"""A small document, and its writers. Text stays text in each of them."""

from importlib import import_module

from .blocks import Block, Document, Heading, Inline, KeyRow, Link, Paragraph, Table

__all__ = [
    "DOCUMENT_FORMATS",
    "Block",
    "Document",
    "Heading",
    "Inline",
    "KeyRow",
    "Link",
    "Paragraph",
    "Table",
    "write_document",
]

DOCUMENT_FORMATS = {
    "text": (".txt",),
    "markdown": (".md", ".markdown"),
    "html": (".html", ".htm"),
    "docx": (".docx",),
    "latex": (".tex",),
}
"""Each with its suffixes. A module of the same name writes it."""


def write_document(document: Document, format: str) -> bytes:
    written: str | bytes = import_module(f".{format}", __name__).write(document)
    return written.encode() if isinstance(written, str) else written
