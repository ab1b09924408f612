"""A small document, and its writers. Text stays text in each of them."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path

from ...model import UsageError
from .blocks import Block, Document, Heading, Inline, KeyRow, Link, Paragraph, Picture, Table

DOCUMENT_FORMATS = {
    "text": (".txt",),
    "markdown": (".md", ".markdown"),
    "html": (".html", ".htm"),
    "docx": (".docx",),
    "latex": (".tex",),
}
"""Each with its suffixes. A module of the same name writes it."""
_OTHER_NAMES = {"word": "docx", "keybase": "csv"}


def choose_format(
    known: Mapping[str, Sequence[str]], name: str | None, path: Path | None = None
) -> str:
    """By its name or suffix, else by the name of the file, else text."""
    by_suffix = {suffix: format for format, suffixes in known.items() for suffix in suffixes}
    if name:
        word = _OTHER_NAMES.get(name.lower(), name.lower())
        if (format := by_suffix.get(f".{word}", word)) not in known:
            raise UsageError(f'There is no format "{name}". Choose from {", ".join(known)}.')
        return format
    if path and path.suffix.lower() not in by_suffix:
        choices = ", ".join(suffixes[0] for suffixes in known.values())
        raise UsageError(f"The name {path} gives no format. End it in one of {choices}.")
    return by_suffix[path.suffix.lower()] if path else "text"


def write_document(document: Document, format: str) -> bytes:
    written: str | bytes = import_module(f".{format}", __name__).write(document)
    return written.encode() if isinstance(written, str) else written
