"""What lies in a folder besides the data."""

from pathlib import Path

PREVIOUS = "before-interrupted-save"
"""The old files of a folder, whole, for as long as the new ones are being moved in."""


def is_clutter(path: Path) -> bool:
    """What Windows, macOS, an open office document or a killed run leaves in a folder."""
    names = ("thumbs.db", "desktop.ini", "__macosx")
    return path.name.startswith((".", "~$")) or path.name.lower() in names
