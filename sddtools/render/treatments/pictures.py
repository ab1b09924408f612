"""Pictures for a document, found and cleaned of metadata as they are for the page."""

from base64 import b64decode
from pathlib import Path

from ...files.reading import note_input
from ..page.pictures import Pictures, _data_address


class Figures(Pictures):
    def __init__(self, folder: Path | None) -> None:
        super().__init__(folder)
        self.files: list[tuple[str, bytes]] = []
        """By each picture's number: where it lies in the data's folder, and its pixels."""

    def _embed(self, path: Path) -> int:
        assert self._folder
        note_input(path)
        content = b64decode(_data_address(path).partition(",")[2])
        self.files.append((path.relative_to(self._folder).as_posix(), content))
        return len(self.files) - 1
