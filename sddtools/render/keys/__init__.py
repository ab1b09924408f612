"""Keys, built or stored, in every layout and format. See docs/key-output.md."""

from os import PathLike
from pathlib import Path

from ...keys.types import Key, Statement
from ...model import Dataset, UsageError
from ...saving import check_free, save_file
from ..documents import DOCUMENT_FORMATS, write_document
from ..documents.text import unstyled
from . import exports
from .built import outline_of
from .layouts import document_of
from .leads import LeadWords
from .outline import Outline
from .stored import stored_outline

_SUFFIXES = DOCUMENT_FORMATS | {
    "dot": (".dot", ".gv"),
    "csv": (".csv",),
    "json": (".json",),
    "sdd": (".xml", ".sdd"),
}
_ALIASES = {"word": "docx", "keybase": "csv"} | {
    suffix[1:]: name for name, suffixes in _SUFFIXES.items() for suffix in suffixes
}
FORMATS = tuple(_SUFFIXES)
LAYOUTS = ("bracketed", "indented")


def format_for(path: str | PathLike[str]) -> str:
    for name, suffixes in _SUFFIXES.items():
        if Path(path).suffix.lower() in suffixes:
            return name
    choices = ", ".join(suffixes[0] for suffixes in _SUFFIXES.values())
    raise UsageError(f"The name {path} gives no format for a key. End it in one of {choices}.")


def render_key(key: Key, format: str = "text", layout: str = "bracketed") -> bytes:
    format = _checked(format, layout)
    outline = outline_of(key)
    if format == "json":
        return exports.built_json(key, outline)
    if format == "sdd":
        from .sdd import built_sdd

        return built_sdd(key, outline)
    return _rendered(outline, format, layout)


def render_stored(
    dataset: Dataset,
    which: str | int | None = None,
    format: str = "text",
    layout: str = "bracketed",
) -> bytes:
    """A key that the data set holds, by id, label or number, with the subkeys that it leads to."""
    format = _checked(format, layout)
    outline, keys = stored_outline(dataset, which)
    if format == "json":
        return exports.stored_json(outline)
    if format == "sdd":
        from .sdd import stored_sdd

        return stored_sdd(dataset, keys)
    return _rendered(outline, format, layout)


def write_key(
    key: Key,
    path: str | PathLike[str],
    format: str | None = None,
    *,
    layout: str = "bracketed",
    force: bool = False,
) -> None:
    """The format follows the name unless given."""
    check_free(Path(path), force)
    save_file(Path(path), render_key(key, format or format_for(path), layout), force=force)


_recent: list[LeadWords] = []


def lead_words(dataset: Dataset, statement: Statement) -> str:
    """One statement as plain text."""
    # A dialogue words many statements of one data set, which is then studied only once.
    if not _recent or _recent[0].words.dataset is not dataset:
        _recent[:] = [LeadWords(dataset)]
    return unstyled(_recent[0].couplet([((statement,), range(len(dataset.taxa)))])[0])


def _checked(format: str, layout: str) -> str:
    name = _ALIASES.get(format.lower(), format.lower())
    if name not in FORMATS:
        raise UsageError(f'A key has no format "{format}". Choose from {", ".join(FORMATS)}.')
    if layout not in LAYOUTS:
        raise UsageError(f'A key has no layout "{layout}". Choose {" or ".join(LAYOUTS)}.')
    return name


def _rendered(outline: Outline, format: str, layout: str) -> bytes:
    if format == "dot":
        return exports.dot(outline)
    if format == "csv":
        return exports.keybase(outline)
    return write_document(document_of(outline, layout), format)
