"""What every format's reader and writer take and give.

A format module has `read(path, options) -> Reading` and `write(datasets, options) -> Output`.
A reader raises DataError only when nothing can be read; otherwise it reports and goes on.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ..model import Code, DataError, Dataset, Diagnostic, Locator, Place

MAX_FILE_BYTES = 1 << 30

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


@dataclass(frozen=True)
class Reading:
    datasets: tuple[Dataset, ...]
    diagnostics: list[Diagnostic]
    locators: tuple[Locator, ...]
    """One for each data set."""
    picked: bool = False
    """The reader has already applied `ReadOptions.dataset`."""


@dataclass(frozen=True)
class ReadOptions:
    open_base: Callable[[Path], Reading]
    """Reads the data, in any format, that an overlay extends."""
    encoding: str | None = None
    dataset: str | int | None = None
    """For a format whose other parts need not be readable, such as a workbook's sheets."""


@dataclass(frozen=True)
class WriteOptions:
    native_moments: bool = False
    """Also write estimates as SDD cells with origin="Calculated"."""
    creator: str | None = None
    """For a format that requires one: names, with semicolons between them."""
    licence: str | None = None
    """For a format that requires one: the web address of the licence."""
    numbers: Mapping[str, int] = field(default_factory=dict)
    """For a subset: by id, the number of each character in the whole."""


@dataclass(frozen=True)
class Output:
    content: bytes | dict[str, bytes]
    """One file, or a folder's files by relative path."""
    unseen: Counter[str] = field(default_factory=Counter)
    """What is kept for sddtools but hidden from other programs, by kind."""
    dropped: Counter[str] = field(default_factory=Counter)
    """What a one-way format leaves out, by kind."""
    diagnostics: list[Diagnostic] = field(default_factory=list)


def check_size(path: Path) -> None:
    if path.stat().st_size > MAX_FILE_BYTES:
        message = f"The file is larger than the limit of {MAX_FILE_BYTES >> 20} MiB."
        raise DataError([TOO_LARGE(message, Place(str(path)))])


def read_text(path: Path, encoding: str | None) -> str:
    check_size(path)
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


def schema_path(name: str) -> Path:
    """A file of schemas/, which the wheel ships inside the package."""
    package = Path(__file__).resolve().parent.parent
    shipped = package / "schemas"
    return (shipped if shipped.is_dir() else package.parent / "schemas") / name
