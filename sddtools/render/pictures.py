"""Finding the pictures of a data set, and reading them without their metadata."""

import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import unquote

from ..files.reading import note_input
from ..model import Code, Diagnostic, Media
from ..model.text import plain, resolve_notes
from ..privacy import file_name
from ..text.lists import listing, quoted_path

PICTURE_LEFT_OUT = Code(
    "picture-left-out",
    "warning",
    "A picture is not in the page or treatment: it is missing, outside the data set's folder, "
    "too large, or not an image.",
    "Put pictures in the data set's folder or its images folder, or give http(s) addresses.",
)
_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "BMP", "TIFF")
_MOST_PIXELS = 80_000_000
_REMOTE = re.compile(r"https?://[^/?#@\s\\]+(?:[/?#].*)?", re.IGNORECASE)
_LIKE_A_PATH = re.compile(r"\\|(?:^|\s)(?:~?/\S|\w:/|file:)|\.(?:jpe?g|png|gif|bmp|tiff?)$", re.I)
_SUBJECT = re.compile(r"<note>\s*@subject\b(.*?)</note>", re.IGNORECASE | re.DOTALL)


class Pixels(NamedTuple):
    kind: str
    """ "jpeg" or "png"."""
    content: bytes


class _LeftOutError(Exception):
    """Its message says why."""


class PictureFiles:
    """Only files inside the `folders` are read."""

    def __init__(self, folders: Iterable[Path]) -> None:
        self._folders = [folder.resolve() for folder in folders]
        self._left_out: dict[str, dict[str, None]] = defaultdict(dict)
        self._sources: dict[Path, str] = {}
        self.find, self.pixels = cache(self._find), cache(self._pixels)
        self._entries = cache(_entries)

    def place_of(self, path: Path) -> str:
        """Where a file that was found lies in its folder."""
        return path.relative_to(next(filter(path.is_relative_to, self._folders))).as_posix()

    def leave_out(self, path: Path, why: str) -> None:
        self._left_out[why][self._sources[path]] = None

    def diagnostics(self) -> Iterator[Diagnostic]:
        for why, sources in self._left_out.items():
            yield PICTURE_LEFT_OUT(f"Left out as {why}: {listing(map(quoted_path, sources))}.")

    def _pixels(self, path: Path, side: int) -> Pixels | None:
        """No more than `side` either way."""
        try:
            return _reduced(path, side)
        except _LeftOutError as error:
            self.leave_out(path, str(error))
            return None

    def _find(self, source: str) -> Path | None:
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


def is_remote(media: Media) -> bool:
    return bool(_REMOTE.fullmatch(media.source))


def caption_of(media: Media) -> str:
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


def _reduced(path: Path, side: int) -> Pixels:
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
    choices = [Pixels("jpeg", photograph.getvalue())]
    if picture.getcolors(256):
        picture.quantize(256).save(drawing, "PNG")
        choices.append(Pixels("png", drawing.getvalue()))
    return min(choices, key=lambda choice: len(choice.content))
