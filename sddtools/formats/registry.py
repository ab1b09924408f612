"""The formats, and how each is recognised. A format's code is imported when it is used."""

import re
from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, NamedTuple, cast

from ..files import archive
from ..files.folders import PRIVATE_MARK
from ..files.reading import check_size
from ..model import DataError, Dataset, Diagnostic, UsageError
from .base import Output, Reading, ReadOptions, Survey, WriteOptions
from .runs import Job, JobRun

if TYPE_CHECKING:
    from ..remainder.origin import Origin


class Format(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    signature: str = ""
    """A pattern that the start of a file matches."""
    package: str = ""
    """Where several formats share one. It then has a `write_<name>` for each."""
    lossless: bool = False
    """Its writer is given the private facts, and keeps them where they belong."""
    comment: bytes = b""
    """A pattern for comments that reading passes over."""
    has_schema: bool = False
    is_folder: bool = False

    def read(self, path: Path, options: ReadOptions) -> Reading:
        return cast(Reading, self._code().read(path, options))

    def write(self, datasets: Sequence[Dataset], options: WriteOptions) -> Output:
        function = f"write_{self.name.replace('-', '_')}" if self.package else "write"
        return cast(Output, getattr(self._code(), function)(datasets, options))

    def recognises(self, path: Path) -> bool:
        """For a format that no signature can tell."""
        return bool(self._code().recognises(path))

    def survey(self, folder: Path, files: Mapping[str, bytes]) -> Survey:
        """For a format that is a folder."""
        return cast(Survey, self._code().survey(folder, files))

    def check_schema(self, path: Path, schema: Path | None) -> list[Diagnostic]:
        return self._code().check_schema(path, schema) if self.has_schema else []

    def run_for(self, dataset: Dataset, job: Job) -> JobRun:
        return cast(JobRun, self._code().run_for(dataset, job))

    def origins(self, path: Path) -> "list[Origin] | None":
        """For a workbook: what its data sets were when it was written. None if it is tables."""
        return cast("list[Origin] | None", self._code().origins(path))

    def _code(self) -> ModuleType:
        return import_module(f"{__package__}.{self.package or self.name}")


DELTA = Format("delta", (), lossless=True, is_folder=True)
DLT = Format("dlt", (".dlt",), r"(?s)\A.{0,2}DELTA-Datafile", package="delta.dlt")
SDD = Format(
    "sdd",
    (".xml", ".sdd"),
    r"\A\s*<[?!\w]",
    lossless=True,
    comment=rb"(?s)<!--.*?-->",
    has_schema=True,
)
YAML = Format(
    "yaml",
    (".yaml", ".yml"),
    r"""(?im)^[\s{]*["']?sddtools["']?\s*:""",
    lossless=True,
    comment=rb"(?<![^\s\xbf\xfe\xff])#[^\r\n]*",
)
CSV = Format("csv", (".csv",), package="table")
TSV = Format("tsv", (".tsv", ".tab"), package="table")
# Its colours, formulas and other sheets are no part of the data, so all of it counts as comment.
XLSX = Format("xlsx", (".xlsx",), package="workbook", lossless=True, comment=rb"(?s).+")
NUMERIC_CSV = Format("numeric-csv", (), package="table")
XPER_CSV = Format("xper-csv", (), package="table")
TABLES = (CSV, TSV, XLSX, XPER_CSV)
NEXUS = Format("nexus", (".nex", ".nexus", ".nxs"), r"(?i)\A\s*#nexus", package="nexus")
NEXUS_CONTINUOUS = Format("nexus-continuous", (), package="nexus")
TNT = Format("tnt", (".tnt",), r"(?im)(?:^|;)[ \t]*xread\s*['0-9/]", package="nexus.tnt")
NEXML = Format(
    "nexml", (".nexml",), r"(?s)\A\s*(?:<[?!].*)?<(?:\w+:)?nexml\b", package="nexus.nexml"
)
LIF3 = Format("lif3", (".lif3",), r"(?s)\A\s*(?:<[?!].*)?<lif3_key\b", package="lucid")
LUCID_CSV = Format("lucid-csv", (), package="lucid")
CLAVIS = Format(
    "clavis",
    (".json",),
    r'(?s)\A\s*\{.*(?:"\$schema"\s*:\s*"[^"]*(?i:clavis)|"(?:taxon|character|statement):\w+")',
)
PRINTED = Format(
    "literature",
    (),
    r"(?is)\A%PDF|\A\s*(?:<[?!][^>]*>\s*)*<(?:article|html|document|(?:tp:taxon-)?treatment)\b",
    package="printed",
)
FORMATS = (
    PRINTED,
    DELTA,
    DLT,
    LIF3,
    NEXML,
    SDD,
    YAML,
    CLAVIS,
    LUCID_CSV,
    NEXUS,
    NEXUS_CONTINUOUS,
    TNT,
    *TABLES,
    NUMERIC_CSV,
)
READ = tuple(f for f in FORMATS if f not in (NEXUS_CONTINUOUS, NUMERIC_CSV))
WRITTEN = tuple(f for f in FORMATS if f not in (DLT, NEXML, PRINTED))
_SDD_ROOT = r"(?is)\A\s*(?:<[?!].*)?<(?:\w+:)?Datasets\b"
_PRINTED_KEY = (
    r"""(?m)\A1,"?[^\W\d][^\n]*,[^\n]*\n1,"?[^\W\d]"""  # KeyBase's
    r"|^ *1a?\.?[\t ][^\W\d][^\t\n]{8,}\t[^\t\n]+\n(?:1[b'.\x80-\xe2]{0,4}"
    r"|[-\x80-\xe2]{0,3})[\t ][^\W\d]"
)
"""One whose leads are in columns, and would pass for a table."""
_REPORTS = {
    "the private facts of the data beside it": f"(?m)^{PRIVATE_MARK}:",
    "a key's leads": r'\A\{\s*"couplets"\s*:',
    "the results of `identify`": r"\Aspecimen.best.probability.",
    "the table of `estimate`": r"\Ataxon.character.published.mean.sd.",
    "the table of `diagnose`": r"\ANo\..Character.[^\n]*Pairs separated",
}
"""Output that cannot be read back, though its name is like that of a data set."""
_LUCID_PATH = rb"""[A-Za-z)]:[A-Za-z][^,;\t\r\n]{0,200}[,;\t] *"?[0-6]\b|[A-Za-z)]#"?[,;\t\r\n]"""
_LUCID_SCORE = rb"[0-6](?:(?:\.0+)?(?:[eE]\+?0+)?|(?::[-\d.,]{0,30}){4})"
_LUCID_ROW_END = rb"""[,;\t|] *["']?%s[" ,;\t]{0,9}(?:[\r\n]|\Z)""" % _LUCID_SCORE


def detect(path: Path) -> Format:
    """By content; a file's name counts only where that says nothing."""
    if path.is_dir():
        return DELTA
    if not path.is_file():
        raise UsageError(f"{path} is a pipe or a device. Save the data to a file first.")
    check_size(path)
    if archive.is_workbook(path):
        return XLSX
    head = _head(path)
    if archive.is_document(path) or re.search(_PRINTED_KEY, head.decode("latin-1")):
        return PRINTED
    if report := _report_in(head):
        raise UsageError(f"{path} holds {report}, and is no data set.")
    for candidate in FORMATS:
        if candidate.signature and re.search(candidate.signature, head.decode("latin-1")):
            return candidate
    found = _by_suffix(path)
    if found in (None, *TABLES) and _is_lucid_csv(path):
        return LUCID_CSV
    if found in TABLES and _is_delimited(head):
        return found or CSV
    found = DELTA if is_part_of_folder(path) else found or (CSV if _is_delimited(head) else None)
    if found is None and path.suffix.lower() in (".txt", ".md", ".markdown", ".html", ".htm"):
        return PRINTED
    if found is None:
        raise UsageError(f"{path} is in none of the formats that are read: {_names(READ)}.")
    return found


def is_part_of_folder(path: Path) -> bool:
    """Whether it is one of several files that make a data set together."""
    return DELTA.recognises(path)


def run_for(dataset: Dataset, job: Job) -> JobRun:
    """What the data's own directives say about this job."""
    return DELTA.run_for(dataset, job) if dataset.directives else JobRun(dataset)


def _head(path: Path, size: int = 4096) -> bytes:
    """Its ASCII letters read the same in any encoding."""
    with path.open("rb") as file:
        return file.read(size).replace(b"\0", b"").lstrip(b"\xff\xfe\xef\xbb\xbf")


def _report_in(head: bytes) -> str | None:
    text = head.decode("latin-1")
    return next((name for name, start in _REPORTS.items() if re.search(start, text)), None)


def _is_lucid_csv(path: Path) -> bool:
    """A row of scores, or a feature's path, is the cue to look closely."""
    head = _head(path, 1 << 20)
    if b":" not in head or not (re.search(_LUCID_ROW_END, head) or re.search(_LUCID_PATH, head)):
        return False
    return LUCID_CSV.recognises(path)


def _is_delimited(head: bytes) -> bool:
    """Whether most lines have the same number of one separator, with no space after it."""
    lines = [re.sub(rb'"[^"]*"', b"", line) for line in head.splitlines() if line.strip()]
    for separator in (rb"\t", rb";(?! )", rb",(?! )"):
        counts = [len(re.findall(separator, line)) for line in lines]
        if any(n and counts.count(n) > max(1, len(lines) / 2) for n in set(counts)):
            return True
    return False


def by_content(path: Path) -> Format | None:
    """The format of a file among others, if it is beyond doubt or, for a table, also named."""
    head = _head(path)
    text, named = head.decode("latin-1"), _by_suffix(path)
    for known in (DLT, LIF3, NEXML, NEXUS, TNT):
        if re.search(known.signature, text):
            return known
    if re.search(_SDD_ROOT, text):
        return SDD
    if named in (YAML, CLAVIS) and named and re.search(named.signature, text):
        return named
    if named not in TABLES or _report_in(head):
        return None
    try:
        found = detect(path)
    except (DataError, UsageError):  # reading it will say why
        return named
    return found if found in (named, LUCID_CSV) else None


def is_data_file(path: Path) -> bool:
    """Whether it is a whole data set, or by its name a damaged one."""
    named = _by_suffix(path)
    if found := by_content(path):
        return named is not None or found == DLT
    if named == SDD:  # sound XML with another root is something else
        return path.suffix.lower() == ".sdd" or not re.search(rb"<\w", _head(path))
    if named == YAML:  # the version may come last
        return bool(re.search(rb"""sddtools["']? *:""", _head(path, 1 << 26)))
    return named in (DLT, LIF3, NEXML, NEXUS)


def for_output(path: Path, name: str | None) -> Format:
    if name is None:
        found = _by_suffix(path)
    else:
        found = next((f for f in FORMATS if f.name == name.lower()), None)
    if found is None:
        problem = f'There is no format "{name}"' if name else f"The name {path} gives no format"
        suffixes = ", ".join(suffix for f in WRITTEN for suffix in f.suffixes)
        names = _names(WRITTEN)
        raise UsageError(f"{problem}. End the name in {suffixes}, or use --to with {names}.")
    return found


def _by_suffix(path: Path) -> Format | None:
    return next((f for f in FORMATS if path.suffix.lower() in f.suffixes), None)


def _names(formats: Sequence[Format]) -> str:
    return ", ".join(f.name for f in formats)
