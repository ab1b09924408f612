"""A zip of a file or of a DELTA folder, and the zips that are workbooks."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import IO, TYPE_CHECKING

from ..model import Code, DataError, Place
from .reading import MAX_FILE_BYTES, TOO_LARGE

if TYPE_CHECKING:
    from zipfile import ZipFile

MAX_MEMBERS = 20_000
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin"}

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


def is_workbook(path: Path) -> bool:
    """Whether its content is that of an xlsx, xls or ods file."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        head = file.read(128)
    if head.startswith(b"\xd0\xcf\x11\xe0"):
        # Other programs use this container too, and an encrypted xlsx is one.
        names = (name.encode("utf-16-le") for name in ("Workbook\0", "Book\0", "EncryptedPackage"))
        return path.stat().st_size <= MAX_FILE_BYTES and any(
            map(path.read_bytes().__contains__, names)
        )
    if not is_zip(path):
        return False
    with opened(path) as archive:
        names_in_zip = set(archive.namelist())
    return bool(names_in_zip & _WORKBOOK_PARTS) or {"content.xml", "mimetype"} <= names_in_zip


def is_document(path: Path) -> bool:
    """Whether it is a Word file or a Darwin Core Archive."""
    if not is_zip(path):
        return False
    with opened(path) as archive:
        return bool({"word/document.xml", "meta.xml"}.intersection(archive.namelist()))


@contextmanager
def opened(path: Path) -> Iterator["ZipFile"]:
    """The zip, if it is sound and within the limits."""
    import zipfile
    import zlib

    place = Place(str(path))
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            if len(members) > MAX_MEMBERS or sum(m.file_size for m in members) > MAX_FILE_BYTES:
                message = f"It unpacks to over {MAX_FILE_BYTES >> 20} MiB or {MAX_MEMBERS} files."
                raise DataError([TOO_LARGE(message, place)])
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise DataError([BAD_ZIP(f"The zip cannot be unpacked: {error}.", place)]) from error


def unpack(path: Path, folder: Path) -> None:
    with opened(path) as archive:
        members = [m for m in archive.infolist() if not m.filename.startswith("__MACOSX")]
        for member in members:
            if not (folder / member.filename).resolve().is_relative_to(folder.resolve()):
                message = f'"{member.filename}" leads outside it.'
                raise DataError([BAD_ZIP(message, Place(str(path)))])
        archive.extractall(folder, members)


def undated(zipped: IO[bytes]) -> bytes:
    """An office file without the times of its members, so that it is the same from run to run."""
    from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

    result = BytesIO()
    with ZipFile(zipped) as source, ZipFile(result, "w") as target:
        for name in source.namelist():
            target.writestr(ZipInfo(name), source.read(name), ZIP_DEFLATED)
    return result.getvalue()
