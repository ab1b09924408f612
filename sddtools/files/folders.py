"""What lies in a folder besides the data."""

from pathlib import Path

PREVIOUS = "before-interrupted-save"
"""The old files of a folder, whole, for as long as the new ones are being moved in."""
PRIVATE_SUFFIX = ".private.yaml"
PRIVATE_MARK = "sddtools-private"


def is_clutter(path: Path) -> bool:
    """What Windows, macOS, an open office document or a killed run leaves in a folder."""
    names = ("thumbs.db", "desktop.ini", "__macosx")
    return path.name.startswith((".", "~$")) or path.name.lower() in names


def folder_of(data: Path) -> Path:
    """The folder that the data are, or that their file lies in."""
    return data if data.is_dir() else data.parent


def private_file(data: Path) -> Path:
    """Where the private facts of a file or folder are kept: beside it, under its whole name."""
    if data.is_symlink() or data.name in ("", ".."):
        data = data.resolve()
    if data.name == PREVIOUS:
        return private_file(data.parent)
    return data.with_name(data.name + PRIVATE_SUFFIX)
