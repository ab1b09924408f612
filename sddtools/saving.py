"""Putting output in place whole or not at all."""

import os
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

from .model import UsageError


def check_free(path: Path, force: bool) -> None:
    is_empty_folder = path.is_dir() and not any(path.iterdir())
    if path.exists() and not is_empty_folder and not force:
        raise UsageError(f"{path} exists. Use --force to replace it.")


def _draft_of(path: Path) -> Path:
    return path.with_name(f".{path.name}.{os.getpid()}.partial")


def _write_through(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def save_file(path: Path, content: bytes, *, force: bool) -> None:
    check_free(path, force)
    if path.is_dir():
        raise UsageError(f"{path} is a folder, and this format is one file.")
    _replace_files({path.resolve(): content})


def save_table(path: Path, rows: Sequence[Sequence[str]], *, force: bool) -> None:
    from .formats.grid import write_grid

    if path.suffix.lower() not in (".csv", ".tsv", ".xlsx"):
        raise UsageError(f"The name of the table {path} must end in .csv, .tsv or .xlsx.")
    save_file(path, write_grid(rows, path.suffix.lower()), force=force)


def save_folder(
    path: Path, files: dict[str, bytes], *, force: bool, own_files: Callable[[Path], list[Path]]
) -> None:
    """In a folder that exists, only `own_files` are replaced or removed."""
    check_free(path, force)
    if path.is_file():
        raise UsageError(f"{path} is a file, and this format is a folder.")
    if path.is_dir():
        old, new = set(own_files(path)), {path / name: content for name, content in files.items()}
        for foreign in (file for file in new if file.exists() and file not in old):
            raise UsageError(f"{foreign} is in the way, and is no part of a data set. Move it.")
        _replace_files(new)
        # By identity, since on some systems ITEMS and items are one file.
        for stale in (file for file in old if not any(map(file.samefile, new))):
            stale.unlink()
        return
    draft = _draft_of(path)
    try:
        for name, content in files.items():
            _write_through(draft / name, content)
        draft.rename(path)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _replace_files(files: dict[Path, bytes]) -> None:
    """Nothing is replaced until everything is safely on disk."""
    try:
        for path, content in files.items():
            _write_through(_draft_of(path), content)
            if path.exists():
                shutil.copymode(path, _draft_of(path))
        for path in files:
            _draft_of(path).replace(path)
    finally:
        for path in files:
            if _draft_of(path).exists():
                _draft_of(path).unlink()
