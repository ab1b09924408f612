"""The formats, and how each is recognised. A format's code is imported when it is used."""

import re
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from ..model import Dataset, UsageError
from .base import Output, Reading, ReadOptions, WriteOptions


class Format(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    signature: str = ""
    """A pattern that the start of a file matches."""

    @property
    def read(self) -> Callable[[Path, ReadOptions], Reading]:
        return import_module(f"{__package__}.{self.name}").read  # type: ignore[no-any-return]

    @property
    def write(self) -> Callable[[Sequence[Dataset], WriteOptions], Output]:
        return import_module(f"{__package__}.{self.name}").write  # type: ignore[no-any-return]


DELTA = Format("delta", ())
SDD = Format("sdd", (".xml", ".sdd"), r"\A\s*<[?!\w]")
YAML = Format("yaml", (".yaml", ".yml"), r"""(?im)^[\s{]*["']?sddtools["']?\s*:""")
FORMATS = (DELTA, SDD, YAML)


def detect(path: Path) -> Format:
    """By content; a file's name counts only where that says nothing."""
    if path.is_dir():
        return DELTA
    with path.open("rb") as file:
        head = file.read(4096).replace(b"\0", b"").lstrip(b"\xff\xfe\xef\xbb\xbf")
    for candidate in FORMATS:
        if candidate.signature and re.search(candidate.signature, head.decode("latin-1")):
            return candidate
    from .delta import looks_like_delta

    found = DELTA if looks_like_delta(path) else _by_suffix(path)
    if found is None:
        raise UsageError(f"{path} is in none of the formats that are read: {_names()}.")
    return found


def is_data_file(path: Path) -> bool:
    """Whether its name and its content agree that it is a whole data set."""
    named = _by_suffix(path)
    return named is not None and detect(path) == named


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
