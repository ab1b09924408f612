"""Pictures for the page: local ones embedded, remote ones as links."""

import io
import re
from base64 import b64encode
from collections import defaultdict
from functools import cache
from pathlib import Path
from urllib.parse import unquote

from ...files.reading import note_input
from ...model import Diagnostic, Entity, Media
from ...model.text import plain
from ...privacy import file_name
from ...text.lists import listing, quoted_path
from .codes import PICTURE_LEFT_OUT
from .packing import block

_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "BMP", "TIFF")
_LONGEST_SIDE = 1200
_MOST_PIXELS = 80_000_000
_MOST_BYTES = 15_000_000
"""Of all pictures together, so that the page can still be emailed."""
_REMOTE = re.compile(r"https?://[^/?#@\s\\]+(?:[/?#].*)?", re.IGNORECASE)
_LIKE_A_PATH = re.compile(r"\\|(?:^|\s)(?:~?/\S|\w:/|file:)|\.(?:jpe?g|png|gif|bmp|tiff?)$", re.I)


class _LeftOutError(Exception):
    """Its message says why."""


class Pictures:
    def __init__(self, folder: Path | None) -> None:
        self._folder = folder.resolve() if folder else None
        self._left_out: dict[str, list[str]] = defaultdict(list)
        self._room = _MOST_BYTES
        self.blocks: list[str] = []
        self._by_source, self._by_path = cache(self._number), cache(self._embed)
        self._entries = cache(_entries)

    def of(self, entity: Entity) -> list[dict[str, str | int]]:
        return [shown for media in entity.media if (shown := self._shown(media))]

    def diagnostics(self) -> list[Diagnostic]:
        return [
            PICTURE_LEFT_OUT(f"Left out as {why}: {listing(map(quoted_path, sources))}.")
            for why, sources in self._left_out.items()
        ]

    def _shown(self, media: Media) -> dict[str, str | int] | None:
        # Programs often label a picture with the place it came from.
        caption = "" if _LIKE_A_PATH.search(plain(media.label)) else plain(media.label)
        if _REMOTE.fullmatch(media.source):
            return {"caption": caption, "link": media.source}
        number = self._by_source(media.source) if media.source else None
        return None if number is None else {"caption": caption, "number": number}

    def _number(self, source: str) -> int | None:
        try:
            return self._by_path(self._find(source))
        except _LeftOutError as error:
            self._left_out[str(error)].append(file_name(source))
            return None

    def _find(self, source: str) -> Path:
        """Names written on Windows have backslashes, and any case."""
        if self._folder and "\0" not in unquote(source):
            for name in (source, unquote(re.sub(r"^file:(?://)?", "", source))):
                for start in ("", "images"):
                    path = self._folder
                    for part in Path(start, name.replace("\\", "/")).parts:
                        entries = self._entries(path)
                        path /= entries.get(part) or entries.get(part.casefold(), part)
                    if path.name in self._entries(path.parent) and path.is_file():
                        if path.resolve().is_relative_to(self._folder):
                            return path.resolve()
                        raise _LeftOutError("outside the data set's folder")
        raise _LeftOutError("not found")

    def _embed(self, path: Path) -> int:
        note_input(path)
        address = _data_address(path) if self._room > 0 else ""
        self._room -= len(address)
        if self._room <= 0:
            raise _LeftOutError(f"past the {_MOST_BYTES // 10**6} MB that pictures may take")
        self.blocks.append(block(f"picture-{len(self.blocks)}", address))
        return len(self.blocks) - 1


def _entries(folder: Path) -> dict[str, str]:
    try:
        names = sorted(path.name for path in folder.iterdir())
    except OSError:
        return {}
    return {name.casefold(): name for name in names} | {name: name for name in names}


def _data_address(path: Path) -> str:
    """Only the pixels are kept: a photograph's metadata may give away a locality."""
    from PIL import Image, ImageOps

    try:
        with Image.open(path, formats=_FORMATS) as original:
            if original.width * original.height > _MOST_PIXELS:
                raise _LeftOutError("too large")
            original.draft(None, (_LONGEST_SIDE, _LONGEST_SIDE))
            upright = ImageOps.exif_transpose(original)
            if upright.mode.startswith("I;16"):  # a plain conversion would clip it to white
                upright = upright.point(lambda level: level / 257)
            layer = upright.convert("RGBA")
    except Image.DecompressionBombError:
        raise _LeftOutError("too large") from None
    except (OSError, ValueError, SyntaxError):
        raise _LeftOutError("not an image that can be read") from None
    layer.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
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
