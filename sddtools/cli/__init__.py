"""The command line: the only code that prints, prompts or exits."""

import gc
import io
import sys
from collections.abc import Callable
from typing import Annotated

import typer

import sddtools

from . import convert, diff, info, validate
from .console import run_command

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)

COMMANDS: tuple[Callable[..., None], ...] = (
    info.info,
    convert.convert,
    validate.validate,
    diff.diff,
)
for command in COMMANDS:
    app.command()(run_command(command))


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"sddtools {sddtools.__version__}")
        raise typer.Exit


@app.callback()
def _toolkit(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Convert, check and use taxonomic descriptive data.

    DATA is a file, a folder of DELTA files, or a zip of either.
    Exit status: 0 done; 1 the data have errors or differ; 2 the command could not run.
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # for consoles that are not UTF-8
    gc.disable()  # the model has no cycles, and looking for them costs a third of a short run
    try:
        app(prog_name="sddtools")
    finally:
        gc.freeze()
