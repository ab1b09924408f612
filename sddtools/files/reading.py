"""From a file to text, within the limit on size."""

from pathlib import Path

from ..model import Code, DataError, Place

MAX_FILE_BYTES = 1 << 30
OPENED: set[Path] = set()
"""Every file that this process has taken data from. Saving spares them."""

TOO_LARGE = Code(
    "limit-exceeded",
    "error",
    "The input passes a stated limit on size, nesting or aliases.",
    "Check that this is the right file; real data sets stay far below the limits.",
)


UNDECODABLE = Code(
    "encoding-unknown",
    "error",
    "The bytes are not text in UTF-8, UTF-16 or Windows-1252, or in the encoding named.",
    "Name the encoding with --encoding.",
)


def note_input(path: Path) -> None:
    OPENED.add(path.resolve())


def check_size(path: Path) -> None:
    if path.stat().st_size > MAX_FILE_BYTES:
        message = f"The file is larger than the limit of {MAX_FILE_BYTES >> 20} MiB."
        raise DataError([TOO_LARGE(message, Place(str(path)))])


def read_text(path: Path, encoding: str | None) -> str:
    check_size(path)
    note_input(path)
    text = decode(path.read_bytes(), encoding)
    if text is None:
        expected = encoding or "UTF-8, UTF-16 or Windows-1252"
        raise DataError([UNDECODABLE(f"The file is not text in {expected}.", Place(str(path)))])
    return text


def decode(data: bytes, encoding: str | None) -> str | None:
    from charset_normalizer import from_bytes

    candidates = [encoding] if encoding else ["utf_8", "utf_16", "cp1252"]
    # Coded data look like noise beside prose, so no amount of "mess" rules an encoding out.
    matches = from_bytes(data, cp_isolation=candidates, threshold=1000)
    # Valid UTF-8 is never an accident, though a short text may look tidier as Windows-1252.
    best = next((m for m in matches if "utf_8" in m.could_be_from_charset), matches.best())
    return None if best is None else str(best)
