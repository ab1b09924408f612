"""Putting output in place whole or not at all."""

import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from ..files.folders import PREVIOUS, PRIVATE_MARK, is_clutter, private_file
from ..files.reading import OPENED
from ..formats.base import Survey
from ..model import UsageError
from ..model.text import unused
from .inputs import spare_inputs

_DRAFT = ".sddtools.partial"
_OPEN_STREAM = re.compile(r"/dev/(?:stdout|stderr|fd/\d+)|/proc/self/fd/\d+")


def is_stream(path: Path) -> bool:
    """A pipe or a terminal, or standard output wherever that leads."""
    return bool(_OPEN_STREAM.fullmatch(path.as_posix())) or path.is_char_device() or path.is_fifo()


def check_free(path: Path, force: bool) -> None:
    if force or not path.exists() or is_stream(path):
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


def _write_through(path: Path, content: bytes, replaced: Path, mode: int = 0) -> None:
    with suppress(FileExistsError):  # a file in the way is better reported by `open`
        path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        if replaced.exists():
            shutil.copymode(replaced, path)
        elif mode:
            with suppress(OSError):  # not every file system has permissions
                path.chmod(mode)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def save_file(path: Path, content: bytes, *, force: bool, rewriting: bool = False) -> None:
    """Only when `rewriting` it with all that it held may this replace a file that was read."""
    check_free(path, force)
    if is_stream(path):
        with path.open("ab") as stream:
            stream.write(content)
        return
    if path.exists() and not path.is_file():
        kind = "a folder" if path.is_dir() else "no ordinary file"
        raise UsageError(f"{path} is {kind}, and this format is one file.")
    if not rewriting:
        spare_inputs([path])
    real = Path(os.path.realpath(path))
    if not real.exists():
        OPENED.discard(real)  # what was read under this name is gone
    with _drafting(_beside(real), path) as draft:
        _write_through(draft, content, real)
        draft.replace(real)


def save_table(path: Path, rows: Sequence[Sequence[str]], *, force: bool) -> None:
    from ..tables import write_grid

    suffix = path.suffix.lower() or ".csv" * is_stream(path)
    if suffix not in (".csv", ".tsv", ".xlsx"):
        raise UsageError(f"The name of the table {path} must end in .csv, .tsv or .xlsx.")
    save_file(path, write_grid(rows, suffix), force=force)


@contextmanager
def saving_private(data: Path, content: bytes, *, force: bool, rewriting: bool) -> Iterator[None]:
    """Once `data` is saved, the private file beside it is this one, or none if this is empty."""
    path = private_file(data)
    if os.path.lexists(path):
        if not path.is_file() or f"\n{PRIVATE_MARK}:".encode() not in b"\n" + path.read_bytes():
            raise UsageError(f"{path} would be read with {data}, and is no part of it. Move it.")
        if not data.exists() and not content:
            raise UsageError(f"{path} is left from other data, and would be read too. Move it.")
        check_free(path, force)
        spare_inputs([] if rewriting else [path])
    with _drafting(_beside(path), data) as draft:
        if content:
            _write_through(draft, content, path, mode=0o600)
        yield
        if content:
            draft.replace(path)
        else:
            path.unlink(missing_ok=True)


def keep_copy(path: Path) -> Path:
    """Beside it, under a name that is free."""
    copy = path.with_name(unused(f"{path.name}.bak", {p.name for p in path.parent.iterdir()}))
    with _drafting(_beside(copy), copy) as draft:
        _write_through(draft, path.read_bytes(), path)
        draft.replace(copy)
    return copy


def save_folder(
    path: Path, files: dict[str, bytes], found: Survey | None, *, rewriting: bool = False
) -> None:
    """`found` is what the folder holds, if it exists. Only what that calls replaced is touched."""
    if found:
        _check_folder(path, files, found, rewriting)
    elif path.exists():
        raise UsageError(f"{path} is a file, and this format is a folder.")
    with _drafting(path / _DRAFT if found else _beside(path), path) as draft:
        for name, content in files.items():
            _write_through(draft / "new" / name, content, path / name)
        if found:
            _swap(path, found, list(files), draft)
        else:
            (draft / "new").rename(path)


def _check_folder(path: Path, files: dict[str, bytes], found: Survey, rewriting: bool) -> None:
    if not rewriting:
        spare_inputs([*found.standing, *found.replaced, *(path / PREVIOUS).rglob("*")])
    for file in (path / name for name in files):
        if file.parent != path and file.parent.is_symlink():
            raise UsageError(f"{file.parent} is a link to another folder. Move it.")
        # By identity, since on some systems ITEMS and items are one file.
        is_replaced = file.exists() and any(map(file.samefile, found.replaced))
        if os.path.lexists(file) and not is_replaced:
            raise UsageError(f"{file} is in the way, and is no part of a data set. Move it.")
    if found.stale:
        raise UsageError(
            f"{', '.join(map(str, found.stale))} would be read with the new files, and change "
            "the data. Move or delete that, or give the output another name."
        )


def _swap(folder: Path, found: Survey, new: list[str], draft: Path) -> None:
    """The folder itself stays: it may be a shell's, or hold any amount of the user's own.

    Every old file goes before any new one comes, and PREVIOUS stands for the data meanwhile.
    """
    previous, old = folder / PREVIOUS, found.replaced
    was_whole = not previous.is_dir()
    if was_whole:
        (draft / "old").mkdir()
        for file in {*found.standing, *old}:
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


def _duplicate(file: Path, to: Path) -> None:
    to.parent.mkdir(parents=True, exist_ok=True)
    try:
        os.link(file.resolve(), to)
    except OSError:  # memory sticks and network drives have no links
        _write_through(to, file.read_bytes(), file)
