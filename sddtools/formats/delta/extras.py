"""extras.yaml: the remainder that travels beside DELTA files."""

from pathlib import Path

from ...files import yamltext
from ...files.reading import read_text
from ...model import DataError, Dataset, Diagnostic, Place
from ...model.stored import first_fault, to_plain
from ...remainder import Remainder, apply_remainder, codes

_PREFACE = """\
# What DELTA cannot say about the data in this folder. sddtools wrote it and reads it back;
# edit the DELTA files, not this. Put additions of your own in another overlay.
"""


def write_extras(remainder: Remainder) -> bytes:
    document = {"sddtools": 1, "extends": ".", "remainder": to_plain(remainder)}
    return (_PREFACE + yamltext.dump(document)).encode()


def apply_extras(native: Dataset, path: Path) -> tuple[Dataset, list[Diagnostic]]:
    place = Place(str(path))
    try:
        document = yamltext.load(read_text(path, "utf_8"), str(path))
        if isinstance(document, dict) and "extends" in document and "remainder" not in document:
            return native, []  # a user's own overlay, which is read when it is named
        stored = document.get("remainder") if isinstance(document, dict) else None
        remainder = Remainder.model_validate(stored)
    except DataError as error:
        return native, list(error.diagnostics)
    except ValueError as error:
        message = f"The file is not as sddtools wrote it: {first_fault(error)}."
        return native, [codes.DAMAGED(message, place)]
    return apply_remainder(native, remainder, place)
