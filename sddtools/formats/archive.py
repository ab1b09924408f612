"""A zip of a file or of a DELTA folder."""

from pathlib import Path

from ..model import Code, DataError, Place
from .base import MAX_FILE_BYTES, TOO_LARGE

MAX_MEMBERS = 20_000

BAD_ZIP = Code(
    "zip-unreadable",
    "error",
    "A zip is damaged or encrypted, or a member's name leads outside it.",
    "Unpack it with another program, and give the file or folder instead.",
)


def is_zip(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) in (b"PK\x03\x04", b"PK\x05\x06")


def unpack(path: Path, folder: Path) -> None:
    import zipfile
    import zlib

    place = Place(str(path))
    try:
        with zipfile.ZipFile(path) as archive:
            members = [m for m in archive.infolist() if not m.filename.startswith("__MACOSX")]
            if len(members) > MAX_MEMBERS or sum(m.file_size for m in members) > MAX_FILE_BYTES:
                message = f"It unpacks to over {MAX_FILE_BYTES >> 20} MiB or {MAX_MEMBERS} files."
                raise DataError([TOO_LARGE(message, place)])
            for member in members:
                if not (folder / member.filename).resolve().is_relative_to(folder.resolve()):
                    raise DataError([BAD_ZIP(f'"{member.filename}" leads outside it.', place)])
            archive.extractall(folder, members)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise DataError([BAD_ZIP(f"The zip cannot be unpacked: {error}.", place)]) from error
