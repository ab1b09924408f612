"""Keys, built or stored, in every layout and format. See docs/keys.md."""

from os import PathLike
from pathlib import Path

from ...io.saving import check_free, save_file
from ...keys.types import Key, Statement
from ...model import Dataset, UsageError
from ...privacy import without_private
from ..documents import DOCUMENT_FORMATS, choose_format, write_document
from ..documents.html import KEY_STYLE, fragment
from ..documents.text import unstyled
from . import exports
from .built import outline_of
from .layouts import document_of
from .leads import LeadWords
from .outline import Outline
from .stored import stored_outline

FORMATS = DOCUMENT_FORMATS | {
    "dot": (".dot", ".gv"),
    "csv": (".csv",),
    "json": (".json",),
    "sdd": (".xml", ".sdd"),
}
LAYOUTS = ("bracketed", "indented", "pensoft")


def format_for(path: str | PathLike[str]) -> str:
    return choose_format(FORMATS, None, Path(path))


def render_key(key: Key, format: str = "text", layout: str = "bracketed") -> bytes:
    format = choose_format(FORMATS, format)
    check_layout(layout)
    outline = outline_of(key)
    if format == "json":
        return exports.built_json(key, outline)
    if format == "sdd":
        from .sdd import built_sdd

        return built_sdd(key, outline)
    return _rendered(outline, format, layout)


def key_fragment(key: Key) -> str:
    """HTML to put inside a page."""
    return f"<style>{KEY_STYLE}</style>{fragment(document_of(outline_of(key), 'bracketed'))}"


def render_stored(
    dataset: Dataset,
    which: str | int | None = None,
    format: str = "text",
    layout: str = "bracketed",
) -> bytes:
    """A key that the data set holds, by id, label or number, with the subkeys that it leads to."""
    format = choose_format(FORMATS, format)
    check_layout(layout)
    dataset, _ = without_private(dataset)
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
    """Save a key as a document, a table or a graph.

    Parameters:
        key: From `build_key`.
        path: The file to write. Its name gives the format.
        format: The format, if the name does not say.
        layout: "bracketed", "indented" or "pensoft".
        force: Replace a file that exists.

    >>> sddtools.write_key(sddtools.build_key("samples/maples"), "out/key.docx")
    """
    check_free(Path(path), force)
    save_file(Path(path), render_key(key, format or format_for(path), layout), force=force)


_recent: list[LeadWords] = []


def lead_words(dataset: Dataset, statement: Statement) -> str:
    """One statement as plain text."""
    # A dialogue words many statements of one data set, which is then studied only once.
    if not _recent or _recent[0].words.dataset is not dataset:
        _recent[:] = [LeadWords(dataset)]
    return unstyled(_recent[0].couplet([((statement,), range(len(dataset.taxa)))])[0])


def check_layout(layout: str) -> None:
    if layout not in LAYOUTS:
        raise UsageError(f'A key has no layout "{layout}". Choose {" or ".join(LAYOUTS)}.')


def _rendered(outline: Outline, format: str, layout: str) -> bytes:
    if format == "dot":
        return exports.dot(outline)
    if format == "csv":
        return exports.keybase(outline)
    return write_document(document_of(outline, layout), format)
