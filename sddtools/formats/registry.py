"""The formats, and how each is recognised. A format's code is imported when it is used."""

import re
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from ..model import Dataset, UsageError
from . import archive
from .base import Output, Reading, ReadOptions, WriteOptions


class Format(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    signature: str = ""
    """A pattern that the start of a file matches."""
    package: str = ""
    """Where several formats share one. It then has a `write_<name>` for each."""

    @property
    def read(self) -> Callable[[Path, ReadOptions], Reading]:
        return self._module().read  # type: ignore[no-any-return]

    @property
    def write(self) -> Callable[[Sequence[Dataset], WriteOptions], Output]:
        function = f"write_{self.name.replace('-', '_')}" if self.package else "write"
        return getattr(self._module(), function)  # type: ignore[no-any-return]

    def _module(self) -> ModuleType:
        return import_module(f"{__package__}.{self.package or self.name}")


DELTA = Format("delta", ())
DLT = Format("dlt", (".dlt",), r"(?s)\A.{0,2}DELTA-Datafile", package="delta.dlt")
SDD = Format("sdd", (".xml", ".sdd"), r"\A\s*<[?!\w]")
YAML = Format("yaml", (".yaml", ".yml"), r"""(?im)^[\s{]*["']?sddtools["']?\s*:""")
CSV = Format("csv", (".csv",), package="table")
TSV = Format("tsv", (".tsv", ".tab"), package="table")
XLSX = Format("xlsx", (".xlsx",), package="table")
XPER_CSV = Format("xper-csv", (), package="table")
TABLES = (CSV, TSV, XLSX, XPER_CSV)
NEXUS = Format("nexus", (".nex", ".nexus", ".nxs"), r"(?i)\A\s*#nexus", package="nexus")
NEXUS_CONTINUOUS = Format("nexus-continuous", (), package="nexus")
TNT = Format("tnt", (".tnt",), package="nexus")
LIF3 = Format("lif3", (".lif3",), r"(?s)\A\s*(?:<[?!].*)?<lif3_key\b", package="lucid")
LUCID_CSV = Format("lucid-csv", (), package="lucid")
CLAVIS = Format(
    "clavis",
    (".json",),
    r'(?s)\A\s*\{.*(?:"\$schema"\s*:\s*"[^"]*(?i:clavis)|"(?:taxon|character|statement):\w+")',
)
FORMATS = (DELTA, DLT, LIF3, SDD, YAML, CLAVIS, LUCID_CSV, NEXUS, NEXUS_CONTINUOUS, TNT, *TABLES)
_LUCID_ROW_END = (
    rb"""[,;\t|] *["']?[0-6](?:\.0+|(?::[-\d.,]{0,30}){4})?[" ,;\t]{0,9}(?:[\r\n]|\Z)"""
)


def detect(path: Path) -> Format:
    """By content; a file's name counts only where that says nothing."""
    if path.is_dir():
        return DELTA
    if archive.is_workbook(path):
        return XLSX
    with path.open("rb") as file:
        head = file.read(4096).replace(b"\0", b"").lstrip(b"\xff\xfe\xef\xbb\xbf")
    for candidate in FORMATS:
        if candidate.signature and re.search(candidate.signature, head.decode("latin-1")):
            return candidate
    from .delta import looks_like_delta

    found = _by_suffix(path)
    if found in (None, *TABLES) and _is_lucid_csv(path):
        return LUCID_CSV
    if found in TABLES and _is_delimited(head):
        return found or CSV
    found = DELTA if looks_like_delta(path) else found or (CSV if _is_delimited(head) else None)
    if found is None:
        raise UsageError(f"{path} is in none of the formats that are read: {_names()}.")
    return found


def _is_lucid_csv(path: Path) -> bool:
    """A row of nothing but scores is the cue to look closely."""
    with path.open("rb") as file:
        head = file.read(1 << 20).replace(b"\0", b"")
    if b":" not in head or not re.search(_LUCID_ROW_END, head):
        return False
    from .lucid.sheet import is_lucid

    return is_lucid(path)


def _is_delimited(head: bytes) -> bool:
    """Whether most lines have the same number of one separator, with no space after it."""
    lines = [re.sub(rb'"[^"]*"', b"", line) for line in head.splitlines() if line.strip()]
    for separator in (rb"\t", rb";(?! )", rb",(?! )"):
        counts = [len(re.findall(separator, line)) for line in lines]
        if any(n and counts.count(n) > max(1, len(lines) / 2) for n in set(counts)):
            return True
    return False


def is_data_file(path: Path) -> bool:
    """Whether its name and its content agree that it is a whole data set."""
    named = _by_suffix(path)
    if named is None:
        with path.open("rb") as file:  # this signature is too long to be met by chance
            return bool(re.search(DLT.signature, file.read(16).decode("latin-1")))
    if named == CLAVIS:  # most JSON is something else
        with path.open("rb") as file:
            return bool(re.search(CLAVIS.signature, file.read(4096).decode("utf-8-sig", "replace")))
    return named != TNT and detect(path) in (named, LIF3, LUCID_CSV)


def for_output(path: Path, name: str | None) -> Format:
    if name is None:
        found = _by_suffix(path)
    else:
        found = next((f for f in FORMATS if f.name == name.lower()), None)
    if found is None:
        problem = f'There is no format "{name}"' if name else f"The name {path} gives no format"
        suffixes = ", ".join(suffix for f in FORMATS for suffix in f.suffixes)
        raise UsageError(f"{problem}. End the name in {suffixes}, or use --to with {_names()}.")
    return found


def _by_suffix(path: Path) -> Format | None:
    return next((f for f in FORMATS if path.suffix.lower() in f.suffixes), None)


def _names() -> str:
    return ", ".join(f.name for f in FORMATS)
