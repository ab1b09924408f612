"""NAME.private.yaml: the remainder that turns what may be handed on into the whole."""

from collections.abc import Sequence
from pathlib import Path

from ..files import yamltext
from ..files.folders import PRIVATE_MARK, private_file
from ..files.reading import read_text
from ..model import DataError, Dataset, Diagnostic, Place, replace
from ..model.stored import first_fault, from_plain, to_plain
from . import codes
from .anchors import Lineup, match
from .apply import apply_remainder
from .find import find_remainder
from .prints import Print, anchor_name, name_code, names_of
from .types import VERSION, Entry, Remainder

FILE_VERSION = 1
_PREFACE = """\
# PRIVATE: do not hand this on. It has the withheld values, inner comments, localities and paths
# of the data beside it. sddtools reads it with them; if you move or rename them, do the same here.
"""


def _content(dataset: Dataset) -> str:
    """Tells apart data sets with one title."""
    return ".".join(name_code(" ".join(sorted(names))) for names in names_of(dataset).values())


def write_private(whole: Sequence[Dataset], public: Sequence[Dataset]) -> bytes:
    """Empty if there is no difference."""
    found = [find_remainder(*pair) for pair in zip(whole, public, strict=True)]
    if not any(found):
        return b""
    remainders = []
    for remainder, dataset in zip(found, public, strict=True):
        entry = remainder.dataset if remainder else Entry(id=dataset.id)
        entry = replace(entry, name=anchor_name(dataset), content=_content(dataset))
        remainders.append(Remainder(version=VERSION, dataset=entry))
    document = {PRIVATE_MARK: FILE_VERSION, "datasets": to_plain(remainders)}
    return (_PREFACE + yamltext.dump(document)).encode()


def apply_private(
    public: Sequence[Dataset], data: Path, ids_kept: bool
) -> tuple[tuple[Dataset, ...], list[Diagnostic]]:
    """With the private facts that lie beside the file or folder `data`, if any do."""
    path, datasets = private_file(data), list(public)
    if not path.is_file():
        return tuple(datasets), []
    try:
        remainders = _read(path)
    except DataError as error:
        return tuple(datasets), list(error.diagnostics)
    place, entries, found = Place(str(path)), [r.dataset for r in remainders], {0: 0}
    if len(entries) > 1 or len(datasets) > 1:
        now = [Print.of(anchor_name(dataset), _content(dataset)) for dataset in datasets]
        then = [Print.of(entry.name, entry.content) for entry in entries]
        found = match(entries, datasets, Lineup(now, then, is_complete=True), ids_kept)
    diagnostics = [
        codes.unmatched(entry, "data sets", place)
        for position, entry in enumerate(entries)
        if position not in found.values() and (entry.add or entry.changes or entry.parts)
    ]
    for index, position in found.items():
        datasets[index], said = apply_remainder(
            public[index], remainders[position], place, ids_kept
        )
        diagnostics += said
    return tuple(datasets), diagnostics


def _read(path: Path) -> tuple[Remainder, ...]:
    document = yamltext.load(read_text(path, "utf_8"), str(path))
    try:
        if not isinstance(document, dict) or not document.get("datasets"):
            raise ValueError("it lists no data set")
        if (version := document.get(PRIVATE_MARK)) != FILE_VERSION:
            raise ValueError(f"it has version {version}, and this release reads {FILE_VERSION}")
        remainders: tuple[Remainder, ...] = from_plain(document["datasets"], tuple[Remainder, ...])
    except ValueError as error:
        message = f"The private facts cannot be read: {first_fault(error)}."
        raise DataError([codes.DAMAGED(message, Place(str(path)))]) from None
    return remainders
