"""Printing results, diagnostics and failures."""

from __future__ import annotations

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, ParamSpec, TextIO

import typer

import sddtools

from .streams import AS_JSON, expect_json, is_utf8

if TYPE_CHECKING:
    from ..model import Dataset, Diagnostic

P = ParamSpec("P")
SHOWN_OF_A_KIND = 5
_SEVERITIES = ("error", "warning", "info")
_NUMBER = re.compile(r"(?:[-+<>]?[0-9][0-9.,e+-]*%?)?")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def show(text: str = "", stream: TextIO | None = None) -> None:
    """Users' text stays text, even to a terminal."""
    print(_CONTROL.sub("\ufffd", text), file=stream or sys.stdout)


def tell(text: str) -> None:
    show(text, sys.stderr)


def json_bytes(value: object) -> bytes:
    from pydantic_core import to_json, to_jsonable_python

    try:
        return to_json(value, indent=2, inf_nan_mode="null") + b"\n"
    except ValueError:  # a file's name that is not text in this locale
        import json

        text = json.dumps(to_jsonable_python(value), ensure_ascii=False, indent=2)
        return f"{text}\n".encode(errors="surrogateescape").decode(errors="replace").encode()


def show_json(value: object) -> None:
    show_document([json_bytes(value)], "json")


def show_document(parts: Iterable[bytes], format: str) -> None:
    """UTF-8 parts. Text follows the console's encoding; other formats declare their own."""
    sys.stdout.flush()
    if is_utf8(sys.stdout) or format not in ("text", "markdown", "json"):
        sys.stdout.buffer.writelines(parts)
    elif format == "json":
        sys.stdout.buffer.writelines(part.decode().encode("ascii", AS_JSON) for part in parts)
    else:
        sys.stdout.writelines(part.decode() for part in parts)


def show_table(rows: Sequence[Sequence[str]], widest: int = 48) -> None:
    """Columns lined up, and those of numbers to the right. The last column is never cut."""
    cut = [
        [c if len(c) <= widest else f"{c[: widest - 3]}..." for c in r[:-1]] + [r[-1]] for r in rows
    ]
    layout = [
        (max(map(len, column)), all(_NUMBER.fullmatch(cell) for cell in column[1:]))
        for column in zip(*cut, strict=True)
    ]
    for row in cut:
        cells = zip(row, layout, strict=True)
        show("  ".join(c.rjust(w) if right else c.ljust(w) for c, (w, right) in cells).rstrip())


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def diagnostic_lines(diagnostics: Iterable[Diagnostic], show_all: bool = False) -> Iterator[str]:
    """Grouped by kind, worst first, so that a thousand of one do not bury the rest."""
    groups: dict[tuple[str, str], list[Diagnostic]] = defaultdict(list)
    for diagnostic in diagnostics:
        groups[diagnostic.severity, diagnostic.code].append(diagnostic)
    for (_, code), group in sorted(groups.items(), key=lambda g: _SEVERITIES.index(g[0][0])):
        shown = group if show_all else group[:SHOWN_OF_A_KIND]
        yield from map(str, shown)
        if len(shown) < len(group):
            yield f"  ... and {len(group) - len(shown):,} more of {code}"
        if group[0].remedy:
            yield f"  Remedy: {group[0].remedy}"


def tell_diagnostics(diagnostics: Iterable[Diagnostic], show_all: bool = False) -> None:
    for line in diagnostic_lines(diagnostics, show_all):
        tell(line)


def tally(diagnostics: Sequence[Diagnostic]) -> str:
    counts = Counter(diagnostic.severity for diagnostic in diagnostics)
    return f"{counted(counts['error'], 'error')}, {counted(counts['warning'], 'warning')}"


def open_dataset(
    data: Path, dataset: str | None, encoding: str | None, keep_going: bool = False
) -> Dataset:
    """The one data set that a command works on, telling the user what reading it noticed."""
    from ..files.reading import GUESSED
    from ..io.loading import main_dataset
    from ..model import has_errors

    with working(f"Reading {data.name}"):
        reading = sddtools.load(data, dataset=dataset, encoding=encoding)
    if has_errors(reading.diagnostics) and not keep_going:
        raise sddtools.DataError(reading.diagnostics)
    tell_diagnostics(
        d for d in reading.diagnostics if d.severity != "info" or d.code == GUESSED.name
    )
    return main_dataset(reading.datasets)


@contextmanager
def working(activity: str) -> Iterator[None]:
    """On a terminal, show the seconds passing once work has taken more than one."""
    if not sys.stderr.isatty():
        yield
        return
    import threading

    done, width = threading.Event(), len(activity) + 12

    def tick() -> None:
        seconds = 0
        while not done.wait(1):
            seconds += 1
            print(f"\r{activity}... {seconds} s", end="", file=sys.stderr, flush=True)
        if seconds:
            print("\r" + " " * width + "\r", end="", file=sys.stderr, flush=True)

    ticker = threading.Thread(target=tick, daemon=True)
    ticker.start()
    try:
        yield
    finally:
        done.set()
        ticker.join()


def run_command(command: Callable[P, None]) -> Callable[P, None]:
    """Turn our exceptions into messages and exit statuses."""

    @wraps(command)
    def run(*args: P.args, **options: P.kwargs) -> None:
        from ..files.reading import noting_guesses
        from ..io.inputs import forget_inputs

        try:
            forget_inputs()
            if options.get("as_json") or options.get("format") == "json":
                expect_json()
            with noting_guesses() as guesses:  # of files that are no data set, such as specimens
                try:
                    command(*args, **options)
                finally:
                    tell_diagnostics(guesses)
            sys.stdout.flush()
        except sddtools.DataError as error:
            tell_diagnostics(error.diagnostics, bool(options.get("show_all")))
            tell(f"Stopped: {tally(error.diagnostics)}.")
            if options.get("as_json"):
                show_json({"diagnostics": error.diagnostics})
            raise typer.Exit(1) from None
        except MemoryError:
            tell("error: There is not enough memory for these data.")
            raise typer.Exit(2) from None
        except BrokenPipeError:
            raise  # typer ends quietly
        except sddtools.SddtoolsError as error:
            tell(f"error: {error}")
            raise typer.Exit(2) from None
        except OSError as error:
            tell(
                f"error: {f'{error.filename}: ' if error.filename else ''}{error.strerror or error}"
            )
            raise typer.Exit(2) from None

    return run
