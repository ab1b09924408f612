"""Pictures for the page: local ones embedded, remote ones as links."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from pathlib import Path

from ...model import Diagnostic, Media
from ..pictures import PictureFiles, caption_of, is_remote
from .codes import PICTURES_REDUCED
from .packing import block

_SIDES = ((1200, 1200), (1200, 700), (1200, 400), (700, 400), (400, 250), (250, 150))
"""The longest side of a picture to choose by, and of any other: tried until all fit."""
MOST_BYTES = 15_000_000
"""Of all pictures together, so that the page can still be emailed."""
_SITE = re.compile(r"https?://[a-z0-9.-]+(?::[0-9]+)?(?=[/?#]|$)")

Shown = dict[str, str | int]


class Pictures:
    """Numbers the pictures as they are asked for, and sizes them once all are known."""

    def __init__(self, folders: Iterable[Path]) -> None:
        self._files = PictureFiles(folders)
        self._numbers: dict[Path, int] = {}
        self._favoured: set[Path] = set()
        self._sides = _SIDES[0]
        self.sites: set[str] = set()
        """Where the remote pictures are."""

    def of(self, media: Iterable[Media], *, to_choose_by: bool = False) -> list[Shown]:
        """Those to choose by, as a state's or a lead's are, are the last to be reduced."""
        shown: list[Shown] = []
        for one in media:
            if is_remote(one):
                self.sites.update(_SITE.findall(one.source.lower())[:1])
                shown.append({"caption": caption_of(one), "link": one.source})
            elif one.source and (path := self._files.find(one.source)):
                number = self._numbers.setdefault(path, len(self._numbers))
                self._favoured.update([path] * to_choose_by)
                shown.append({"caption": caption_of(one), "number": number})
        return shown

    def blocks(self) -> Iterator[str]:
        """The script passes over a picture that has no block."""
        self._sides = next(filter(self._all_fit, _SIDES), _SIDES[-1])
        room = MOST_BYTES
        for path in sorted(self._numbers, key=lambda path: path not in self._favoured):
            address = self._sized(path, self._sides) if room >= 0 else ""
            room -= len(address)
            if room < 0:
                self._files.leave_out(
                    path, f"past the {MOST_BYTES // 10**6} MB that pictures may take"
                )
            elif address:
                yield block(f"picture-{self._numbers[path]}", address)

    def diagnostics(self) -> Iterator[Diagnostic]:
        if self._sides != _SIDES[0]:
            yield PICTURES_REDUCED(
                "To fit in the page, pictures of states, characters and leads are at most "
                "{} pixels a side, and others {}.".format(*self._sides)
            )
        yield from self._files.diagnostics()

    def _all_fit(self, sides: tuple[int, int]) -> bool:
        room = MOST_BYTES
        return all((room := room - len(self._sized(path, sides))) >= 0 for path in self._numbers)

    def _sized(self, path: Path, sides: tuple[int, int]) -> str:
        found = self._files.pixels(path, sides[path not in self._favoured])
        return (
            f"data:image/{found.kind};base64,{b64encode(found.content).decode()}" if found else ""
        )
