"""The hidden sheet: what the names were when they were written, the remainder, and the origin."""

import base64
import json
import zlib
from collections.abc import Iterator, Sequence
from typing import Any

from ...files.reading import MAX_FILE_BYTES
from ...model import DataError, Model, Place
from ...model.stored import first_fault, to_json
from ...remainder import Remainder
from ...remainder.codes import DAMAGED
from ...tables.sheet import Sheet

VERSION = 1
_PREFACE = "What the other sheets cannot show. Do not edit it. Version:"
_CHUNK = 30_000


class WrittenCharacter(Model):
    name: str
    unit: str = ""
    wording: str = ""
    states: tuple[str, ...] = ()
    sketch: tuple[int, ...] = ()
    """Digests of some of its cells, by which it is known under a new name."""


class WrittenTaxon(Model):
    name: str
    sketch: tuple[int, ...] = ()
    specimens: int = 0
    """A digest of its rows on the sheet of specimens."""


class Stamp(Model):
    """Of one data set."""

    characters: tuple[WrittenCharacter, ...] = ()
    taxa: tuple[WrittenTaxon, ...] = ()
    remainder: Remainder | None = None


def stamp_rows(**parts: Any) -> Iterator[list[str]]:
    """Each part is JSON, compressed, in as many rows as it needs."""
    yield [_PREFACE, str(VERSION)]
    for name, part in parts.items():
        text = base64.b64encode(
            zlib.compress(to_json(part).encode(errors="surrogatepass"), 3)
        ).decode()
        yield from ([name, text[at : at + _CHUNK]] for at in range(0, len(text), _CHUNK))


def stored_part(sheet: Sheet, name: str, file: str, kind: type[Model]) -> Sequence[Any]:
    """One of that kind for each data set. Raises DataError if the sheet is damaged."""
    rows = [[*row, ""] for _, row in sheet.rows]
    try:
        if not rows or rows[0][1] != str(VERSION):
            raise ValueError(f"this release reads only version {VERSION}")
        packed = base64.b64decode("".join(row[1] for row in rows if row[0] == name))
        text = zlib.decompressobj().decompress(packed, MAX_FILE_BYTES)
        return [kind.model_validate(one) for one in json.loads(text)]
    except (ValueError, TypeError, RecursionError, zlib.error) as error:
        message = f"The hidden sheet is not as sddtools wrote it: {first_fault(error)}."
        raise DataError([DAMAGED(message, Place(file, cell=f"{sheet.name}!A1"))]) from None
