"""What a folder holds already, and what of it would get mixed up with new files."""

import re
from collections.abc import Mapping
from pathlib import Path

from ...files.folders import PREVIOUS
from ...files.reading import decode
from ...model import DataError, Dataset
from ..base import Survey
from .files import EXTRAS, directive_files, gather_texts, has_our_extras
from .reader import read_native


def dataset_folders(folder: Path) -> list[Path]:
    """A folder with no DELTA files of its own holds a data set in each subfolder."""
    return [folder] if directive_files(folder) else _subfolders(folder)


def _subfolders(folder: Path) -> list[Path]:
    inner = (p for p in folder.iterdir() if p.is_dir() and p.name != PREVIOUS)
    return sorted(filter(directive_files, inner), key=_natural_order)


def _natural_order(path: Path) -> str:
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(9), path.name)


def _files_of(folder: Path) -> list[Path]:
    return directive_files(folder) + [folder / EXTRAS] * has_our_extras(folder)


def survey(folder: Path, files: Mapping[str, bytes]) -> Survey:
    targets = list(dict.fromkeys((folder / name).parent for name in files))
    replaced, stale = [], []
    for target in filter(Path.is_dir, targets):
        new = {Path(name).name: files[name] for name in files if (folder / name).parent == target}
        there = _files_of(target)
        own = [path for path in there if path.name == EXTRAS or _is_replaced(path, new)]
        replaced += own
        stale += _changing(new, [path for path in there if path not in own])
    if targets != [folder]:
        stale += directive_files(folder)
        stale += (inner for inner in _subfolders(folder) if inner not in targets)
    standing = [path for inner in dataset_folders(folder) for path in _files_of(inner)]
    return Survey(standing, replaced, stale)


def _is_replaced(path: Path, new: Mapping[str, bytes]) -> bool:
    """DOS names have no case, so items replaces ITEMS, unless the folder has both."""
    namesakes = (path.with_name(name) for name in new if name.lower() == path.name.lower())
    return any(not namesake.exists() or namesake.samefile(path) for namesake in namesakes)


def _changing(new: Mapping[str, bytes], left: list[Path]) -> list[Path]:
    """Those that would be read with the new files, and make a difference."""
    if not left:
        return []
    texts = {name: content.decode("cp1252") for name, content in new.items() if name != EXTRAS}

    def read_with(paths: list[Path]) -> Dataset | None:
        more = {path.name: decode(path.read_bytes(), None) or "" for path in paths}
        try:
            return read_native(gather_texts(texts | more), Path())[0]
        except DataError:
            return None

    alone = read_with([])
    if read_with(left) == alone:
        return []
    return [path for path in left if read_with([path]) != alone] or left
