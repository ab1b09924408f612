"""Documents that go to a file or to standard output."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import sddtools

from .console import show_document, tell


def checked_format(
    out: Path | None, to: str | None, force: bool, known: Mapping[str, Sequence[str]]
) -> str:
    """The format to write, once it is clear that the output can be written."""
    from ..io.saving import check_free
    from ..render.documents import choose_format

    format = choose_format(known, to, out)
    if out:
        check_free(out, force)
    elif format in ("docx", "xlsx"):
        raise sddtools.UsageError(f"This format needs a file, which needs a name: -o NAME.{format}")
    return format


def check_one_output(out: Path | None, to: str | None, as_json: bool) -> None:
    if as_json and not out and to not in (None, "json"):
        raise sddtools.UsageError(f"--json and --to {to} cannot both go to standard output.")


def put(parts: Iterable[bytes], format: str, out: Path | None, force: bool) -> None:
    from ..io.saving import save_file

    if out:
        save_file(out, b"".join(parts), force=force)
        tell(f"Wrote {out}.")
    else:
        show_document(parts, format)
