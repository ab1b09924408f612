"""From a file to text, within the limit on size."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from pathlib import Path

from ..model import Code, DataError, Diagnostic, Place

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
    "The bytes are not text in any encoding that is recognised, or in the one named.",
    "Name the encoding with --encoding.",
)
GUESSED = Code(
    "encoding-guessed",
    "warning",
    "The text is neither ASCII nor Unicode, so its encoding was guessed. If that is "
    "Windows-1252, the commonest, this is only information.",
    "If the word is wrong, name the encoding with --encoding.",
)

_UNICODE = ("utf-8", "utf-8-sig", "utf-16")
_LEGACY = {
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "gb18030": "GB18030",
    "mac-roman": "Mac Roman",
}
_guesses: ContextVar[list[Diagnostic]] = ContextVar("guesses")


def note_input(path: Path) -> None:
    OPENED.add(path.resolve())


def check_size(path: Path) -> None:
    if path.stat().st_size > MAX_FILE_BYTES:
        message = f"The file is larger than the limit of {MAX_FILE_BYTES >> 20} MiB."
        raise DataError([TOO_LARGE(message, Place(str(path)))])


@contextmanager
def noting_guesses() -> Iterator[list[Diagnostic]]:
    """Gives a list that takes a diagnostic for each file whose encoding is guessed meanwhile."""
    token = _guesses.set([])
    try:
        yield _guesses.get()
    finally:
        _guesses.reset(token)


def read_text(path: Path, encoding: str | None, *, western: bool = False) -> str:
    """`western` is for a format whose programs all ran on Windows, and mostly in Windows-1252."""
    check_size(path)
    note_input(path)
    data = path.read_bytes()
    taken = encoding or guess_encoding(data, western=western)
    text = decode(data, taken)
    if text is None:
        expected = encoding or "any encoding that is recognised"
        raise DataError([UNDECODABLE(f"The file is not text in {expected}.", Place(str(path)))])
    if not encoding and taken in _LEGACY:
        _note_guess(path, taken, text, data.decode("cp1252", "replace"))
    return text


def _note_guess(path: Path, encoding: str, text: str, western: str) -> None:
    """The word that is shown is one that Windows-1252 would read otherwise, if there is any."""
    places = [found.start() for found in re.finditer(r"[^\x00-\x7f]", text)] or [0]
    encoding = "cp1252" if text == western else encoding
    at = next((place for place in places if text[place] != western[place]), places[0])
    before = re.split(r"[^\w.]", text[max(at - 20, 0) : at])[-1]
    after = re.split(r"[\x00-/:-@\[-`{-~]", text[at : at + 20])[0]
    message = f'The text was read as {_LEGACY[encoding]}, which gives "{before}{after}".'
    line = len(re.findall(r"\r\n?|\n", text[:at])) + 1
    guess = GUESSED(message, Place(str(path), line))
    guess = replace(guess, severity="info") if encoding == "cp1252" else guess
    if guess not in (guesses := _guesses.get([])):
        guesses.append(guess)


def guess_encoding(data: bytes, *, western: bool = False) -> str:
    if data.isascii():
        return "utf-8"
    import chardet

    candidates = [name for name in (*_UNICODE, *_LEGACY) if not (western and name == "mac-roman")]
    # The library takes ASCII words as a sign of Windows-1252, and they would drown the rest.
    lines = (line for line in data.splitlines() if not line.isascii())
    sample = data if western else b"\n".join(lines)
    found = chardet.detect(
        sample, include_encodings=candidates, compat_names=False, max_bytes=len(sample)
    )
    return found["encoding"] or "utf-8"


def decode(data: bytes, encoding: str | None) -> str | None:
    try:
        return data.decode(encoding or guess_encoding(data)).removeprefix("\ufeff")
    except (UnicodeError, LookupError):
        return None
