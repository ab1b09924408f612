"""Pictures for the page: local ones embedded, remote ones as links."""

import io
import re
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from unicodedata import normalize
from urllib.parse import unquote

from ...files.reading import note_input
from ...model import Diagnostic, Media
from ...model.text import plain, resolve_notes
from ...privacy import file_name
from ...text.lists import listing, quoted_path
from .codes import PICTURE_LEFT_OUT, PICTURES_REDUCED
from .packing import block

_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "BMP", "TIFF")
_SIDES = ((1200, 1200), (1200, 700), (1200, 400), (700, 400), (400, 250), (250, 150))
"""The longest side of a picture to choose by, and of any other: tried until all fit."""
_MOST_PIXELS = 80_000_000
MOST_BYTES = 15_000_000
"""Of all pictures together, so that the page can still be emailed."""
_REMOTE = re.compile(r"https?://[^/?#@\s\\]+(?:[/?#].*)?", re.IGNORECASE)
_SITE = re.compile(r"https?://[a-z0-9.-]+(?::[0-9]+)?(?=[/?#]|$)")
_LIKE_A_PATH = re.compile(r"\\|(?:^|\s)(?:~?/\S|\w:/|file:)|\.(?:jpe?g|png|gif|bmp|tiff?)$", re.I)
_SUBJECT = re.compile(r"<note>\s*@subject\b(.*?)</note>", re.IGNORECASE | re.DOTALL)

Shown = dict[str, str | int]


class _LeftOutError(Exception):
    """Its message says why."""


class Pictures:
    """Numbers the pictures as they are asked for, and sizes them once all are known."""

    def __init__(self, folders: Iterable[Path]) -> None:
        self._folders = [folder.resolve() for folder in folders]
        self._left_out: dict[str, dict[str, None]] = defaultdict(dict)
        self._numbers: dict[Path, int] = {}
        self._sources: dict[Path, str] = {}
        self._favoured: set[Path] = set()
        self._sides = _SIDES[0]
        self.sites: set[str] = set()
        """Where the remote pictures are."""
        self._path, self._entries = cache(self._path_of), cache(_entries)
        self._address = cache(self._address_of)

    def of(self, media: Iterable[Media], *, to_choose_by: bool = False) -> list[Shown]:
        """Those to choose by, as a state's or a lead's are, are the last to be reduced."""
        shown: list[Shown] = []
        for one in media:
            if _REMOTE.fullmatch(one.source):
                self.sites.update(_SITE.findall(one.source.lower())[:1])
                shown.append({"caption": _caption(one), "link": one.source})
            elif one.source and (path := self._path(one.source)):
                number = self._numbers.setdefault(path, len(self._numbers))
                self._favoured.update([path] * to_choose_by)
                shown.append({"caption": _caption(one), "number": number})
        return shown

    def blocks(self) -> Iterator[str]:
        """The script passes over a picture that has no block."""
        self._sides = next(filter(self._all_fit, _SIDES), _SIDES[-1])
        room = MOST_BYTES
        for path in sorted(self._numbers, key=lambda path: path not in self._favoured):
            address = self._sized(path, self._sides) if room >= 0 else ""
            room -= len(address)
            if room < 0:
                why = f"past the {MOST_BYTES // 10**6} MB that pictures may take"
                self._left_out[why][self._sources[path]] = None
            elif address:
                yield block(f"picture-{self._numbers[path]}", address)

    def diagnostics(self) -> Iterator[Diagnostic]:
        if self._sides != _SIDES[0]:
            yield PICTURES_REDUCED(
                "To fit in the page, pictures of states, characters and leads are at most "
                "{} pixels a side, and others {}.".format(*self._sides)
            )
        for why, sources in self._left_out.items():
            yield PICTURE_LEFT_OUT(f"Left out as {why}: {listing(map(quoted_path, sources))}.")

    def _all_fit(self, sides: tuple[int, int]) -> bool:
        room = MOST_BYTES
        return all((room := room - len(self._sized(path, sides))) >= 0 for path in self._numbers)

    def _sized(self, path: Path, sides: tuple[int, int]) -> str:
        return self._address(path, sides[path not in self._favoured])

    def _address_of(self, path: Path, side: int) -> str:
        try:
            return _data_address(path, side)
        except _LeftOutError as error:
            self._left_out[str(error)][self._sources[path]] = None
            return ""

    def _path_of(self, source: str) -> Path | None:
        found = [path.resolve() for path in self._matches(source)]
        for path in found:
            if any(map(path.is_relative_to, self._folders)):
                note_input(path)
                self._sources.setdefault(path, file_name(source))
                return path
        why = "outside the data set's folder" if found else "not found"
        self._left_out[why][file_name(source)] = None
        return None

    def _matches(self, source: str) -> Iterator[Path]:
        """Names written on Windows have backslashes, and any case."""
        if "\0" in unquote(source):
            return
        for folder in self._folders:
            for name in (source, unquote(re.sub(r"^file:(?://)?", "", source))):
                for start in ("", "images"):
                    path = folder
                    for part in Path(start, name.replace("\\", "/")).parts:
                        entries = self._entries(path)
                        path /= entries.get(part) or entries.get(_folded(part), part)
                    if path.name in self._entries(path.parent) and path.is_file():
                        yield path


def _caption(media: Media) -> str:
    """Programs often label a picture with the place it came from. DELTA's is its @subject."""
    said = map(plain, (media.label, *_SUBJECT.findall(resolve_notes(media.overlays, "tags"))))
    return next((words for words in said if words and not _LIKE_A_PATH.search(words)), "")


def _folded(name: str) -> str:
    """macOS stores an accent apart from its letter."""
    return normalize("NFD", name).casefold()


def _entries(folder: Path) -> dict[str, str]:
    try:
        names = sorted(path.name for path in folder.iterdir())
    except OSError:
        return {}
    return {_folded(name): name for name in names} | {name: name for name in names}


def _data_address(path: Path, side: int) -> str:
    """Only the pixels are kept: a photograph's metadata may give away a locality."""
    from PIL import Image, ImageOps

    try:
        with Image.open(path, formats=_FORMATS) as original:
            if original.width * original.height > _MOST_PIXELS:
                raise _LeftOutError("too large")
            original.draft(None, (side, side))
            upright = ImageOps.exif_transpose(original)
            if upright.mode.startswith("I;16"):  # a plain conversion would clip it to white
                upright = upright.point(lambda level: level / 257)
            layer = upright.convert("RGBA")
    except Image.DecompressionBombError:
        raise _LeftOutError("too large") from None
    except (OSError, ValueError, SyntaxError):
        raise _LeftOutError("not an image that can be read") from None
    layer.thumbnail((side, side))
    picture = Image.new("RGB", layer.size, "white")
    picture.paste(layer, mask=layer)
    photograph, drawing = io.BytesIO(), io.BytesIO()
    picture.save(photograph, "JPEG", quality=85)
    choices = [("jpeg", photograph.getvalue())]
    if picture.getcolors(256):
        picture.quantize(256).save(drawing, "PNG")
        choices.append(("png", drawing.getvalue()))
    kind, content = min(choices, key=lambda choice: len(choice[1]))
    return f"data:image/{kind};base64,{b64encode(content).decode()}"
