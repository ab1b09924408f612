"""Putting output in place whole or not at all."""

import os
import re
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from ..files.folders import PREVIOUS, is_clutter
from ..model import UsageError

_DRAFT = ".sddtools.partial"
_OPEN_STREAM = re.compile(r"/dev/(?:stdout|stderr|fd/\d+)|/proc/self/fd/\d+")


def _is_stream(path: Path) -> bool:
    """A pipe or a terminal, or standard output wherever that leads."""
    return bool(_OPEN_STREAM.fullmatch(path.as_posix())) or path.is_char_device() or path.is_fifo()


def check_free(path: Path, force: bool) -> None:
    if force or not path.exists() or _is_stream(path):
        return
    if not (path.is_dir() and all(map(is_clutter, path.iterdir()))):
        raise UsageError(f"{path} exists. Use --force to replace it.")


def _remove(path: Path) -> None:
    with suppress(OSError):
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink()


@contextmanager
def _drafting(draft: Path, destination: Path) -> Iterator[Path]:
    """Clears the draft before and after, and blames failures on the name that the user gave."""
    _remove(draft)
    try:
        yield draft
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(destination)) from error
    finally:
        _remove(draft)


def _beside(path: Path) -> Path:
    return path.with_name(f".{path.name[:50]}.{os.getpid()}.{hash(path.name):x}.partial")


def _write_through(path: Path, content: bytes, replaced: Path) -> None:
    with suppress(FileExistsError):  # a file in the way is better reported by `open`
        path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        if replaced.exists():
            shutil.copymode(replaced, path)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def save_file(path: Path, content: bytes, *, force: bool) -> None:
    check_free(path, force)
    if _is_stream(path):
        with path.open("ab") as stream:
            stream.write(content)
        return
    if path.exists() and not path.is_file():
        kind = "a folder" if path.is_dir() else "no ordinary file"
        raise UsageError(f"{path} is {kind}, and this format is one file.")
    real = Path(os.path.realpath(path))
    with _drafting(_beside(real), path) as draft:
        _write_through(draft, content, real)
        draft.replace(real)


def save_table(path: Path, rows: Sequence[Sequence[str]], *, force: bool) -> None:
    from ..tables import write_grid

    suffix = path.suffix.lower() or ".csv" * _is_stream(path)
    if suffix not in (".csv", ".tsv", ".xlsx"):
        raise UsageError(f"The name of the table {path} must end in .csv, .tsv or .xlsx.")
    save_file(path, write_grid(rows, suffix), force=force)


def save_folder(
    path: Path, files: dict[str, bytes], *, force: bool, own_files: Callable[[Path], list[Path]]
) -> None:
    """In a folder that exists, only `own_files` are replaced or removed."""
    check_free(path, force)
    if path.exists() and not path.is_dir():
        raise UsageError(f"{path} is a file, and this format is a folder.")
    old = own_files(path) if path.is_dir() else None
    for file in (path / name for name in files):
        # By identity, since on some systems ITEMS and items are one file.
        if file.exists() and not any(map(file.samefile, old or ())):
            raise UsageError(f"{file} is in the way, and is no part of a data set. Move it.")
    with _drafting(_beside(path) if old is None else path / _DRAFT, path) as draft:
        for name, content in files.items():
            _write_through(draft / "new" / name, content, path / name)
        if old is None:
            (draft / "new").rename(path)
        else:
            _swap(path, old, list(files), draft)


def _swap(folder: Path, old: list[Path], new: list[str], draft: Path) -> None:
    """The folder itself stays: it may be a shell's, or hold any amount of the user's own.

    Every old file goes before any new one comes, and PREVIOUS stands for the data meanwhile.
    """
    previous = folder / PREVIOUS
    was_whole = not previous.is_dir()
    if was_whole:
        (draft / "old").mkdir()
        for file in old:
            _duplicate(file, draft / "old" / file.relative_to(folder))
        (draft / "old").rename(previous)
    try:
        for file in old:
            file.unlink()
        for name in new:
            (folder / name).parent.mkdir(exist_ok=True)
            (draft / "new" / name).replace(folder / name)
    except BaseException:
        if was_whole:
            for name in (name for name in new if not (draft / "new" / name).exists()):
                (folder / name).unlink()
            for file in (file for file in old if not file.exists()):
                _duplicate(previous / file.relative_to(folder), file)
            previous.rename(draft / "done")
        raise
    previous.rename(draft / "done")
    for emptied in {file.parent for file in old} - {folder}:
        with suppress(OSError):
            emptied.rmdir()


def _duplicate(file: Path, to: Path) -> None:
    to.parent.mkdir(parents=True, exist_ok=True)
    try:
        os.link(file.resolve(), to)
    except OSError:  # memory sticks and network drives have no links
        _write_through(to, file.read_bytes(), file)
