"""What every format's reader and writer take and give.

A format module has `read(path, options) -> Reading` and `write(datasets, options) -> Output`.
A reader raises DataError only when nothing can be read; otherwise it reports and goes on.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ..model import Dataset, Diagnostic, Locator
from ..model.views import Brief


@dataclass(frozen=True, repr=False)
class Reading(Brief):
    datasets: tuple[Dataset, ...]
    diagnostics: list[Diagnostic]
    locators: tuple[Locator, ...]
    """One for each data set."""
    picked: bool = False
    """The reader has already applied `ReadOptions.dataset`."""
    proofread: Callable[[], list[Diagnostic]] | None = None
    """For a manuscript: finds the faults of its keys."""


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
    may_be_private: bool = True
    """False if the data are known to have no private fact, which saves looking again."""
    origin: Dataset | None = None
    """For a workbook: the version that its edits count from, if that is not the one written."""


@dataclass(frozen=True)
class Output:
    content: bytes | dict[str, bytes]
    """One file, or a folder's files by relative path."""
    unseen: Counter[str] = field(default_factory=Counter)
    """What is kept for sddtools but hidden from other programs, by kind."""
    dropped: Counter[str] = field(default_factory=Counter)
    """What a one-way format leaves out, by kind."""
    diagnostics: list[Diagnostic] = field(default_factory=list)
    private: Counter[str] = field(default_factory=Counter)
    """The private facts that are kept out of `content`, by kind."""
    private_file: bytes | None = None
    """Those facts, to be saved beside it. None if the format reads no such file."""
    size: tuple[int, int] | None = None
    """How many taxa and characters were written, if that may not be all."""


@dataclass(frozen=True)
class Survey:
    """What a folder holds, to a format that is about to write there."""

    standing: list[Path]
    """The files of the data that are read from it now."""
    replaced: list[Path]
    """Those that the new files take the place of."""
    stale: list[Path]
    """Others, which would change what is read back."""


def schema_path(name: str) -> Path:
    """A file of schemas/, which the wheel ships inside the package."""
    package = Path(__file__).resolve().parent.parent
    shipped = package / "schemas"
    return (shipped if shipped.is_dir() else package.parent / "schemas") / name
