"""Consoles that are not UTF-8."""

import codecs
import io
import sys
import unicodedata
from typing import TextIO

AS_JSON, _AS_NEAREST = "sddtools-json", "sddtools-nearest"
_NEAREST = dict.fromkeys("–—−‐‑", "-") | dict.fromkeys("‘’′", "'") | dict.fromkeys("“”″", '"')
_NEAREST |= dict.fromkeys("\u00a0\u2009\u202f", " ") | dict.fromkeys("µμ", "u")
_NEAREST |= {"±": "+/-", "×": "x", "≤": "<=", "≥": ">=", "≈": "~", "…": "...", "→": "->"}
_NEAREST |= {"²": "^2", "³": "^3", "°": " deg", "♂": "(male)", "♀": "(female)"}


def _nearest(error: UnicodeError) -> tuple[str | bytes, int]:
    """3-6 is read more easily than 3\\u20136. What has no likeness is escaped, never dropped."""
    assert isinstance(error, UnicodeEncodeError)
    letter, end = error.object[error.start], error.start + 1
    if "\udc80" <= letter <= "\udcff":  # a byte of a file's name
        return letter.encode(errors="surrogateescape"), end
    parts = unicodedata.normalize("NFD", letter)
    bare = "".join(part for part in parts if not "\u0300" <= part <= "\u0337")
    return _NEAREST.get(letter, bare if bare.isascii() else ascii(letter)[1:-1]), end


def _escaped(error: UnicodeError) -> tuple[str, int]:
    import json

    assert isinstance(error, UnicodeEncodeError)
    return json.dumps(error.object[error.start : error.end])[1:-1], error.end


codecs.register_error(_AS_NEAREST, _nearest)
codecs.register_error(AS_JSON, _escaped)


def is_utf8(stream: TextIO) -> bool:
    return codecs.lookup(stream.encoding or "utf-8").name == "utf-8"


def prepare() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_AS_NEAREST)


def expect_json() -> None:
    """Escaped JSON is right whether its reader expects UTF-8 or the console's encoding."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not is_utf8(sys.stdout):
        sys.stdout.reconfigure(encoding="ascii", errors=AS_JSON)
