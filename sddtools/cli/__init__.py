"""The command line: the only code that prints, prompts or exits."""

import gc
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

import sddtools

from . import (
    convert,
    crossvalidate,
    describe,
    diagnose,
    diff,
    estimate,
    extract,
    identify,
    info,
    key,
    merge,
    page,
    plot,
    rules,
    summarize,
    treatment,
    validate,
)
from .console import run_command
from .streams import prepare

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """A negative number, such as the range "-8 to -2", is no option."""
        if "--stored" in args:  # alone, it means the first
            at = args.index("--stored") + 1
            after = args[at] if at < len(args) else "-"
            is_alone = after.startswith("-") or (at == 1 and Path(after).exists())
            args = [*args[:at], *["1"] * is_alone, *args[at:]]
        return super().parse_args(ctx, [f" {a}" if re.match(r"-[0-9.]", a) else a for a in args])


COMMANDS: tuple[Callable[..., None], ...] = (
    info.info,
    convert.convert,
    validate.validate,
    diff.diff,
    merge.merge,
    extract.extract,
    estimate.estimate,
    identify.identify,
    key.key,
    rules.rules,
    summarize.summarize,
    crossvalidate.crossvalidate,
    plot.plot,
    page.page,
    describe.describe,
    diagnose.diagnose,
    treatment.treatment,
)
_FORMATS = """\b
Formats, as named to --to:
  Nothing lost  delta (a folder), sdd (.xml, .sdd), yaml, xlsx
  Tables        csv, tsv, xper-csv, numeric-csv
  Keys          lif3, lucid-csv, clavis (.json)
  Matrices      nexus (.nex), nexus-continuous, tnt
All but numeric-csv are read, known by their content; so are nexml, the DELTA Editor's dlt,
and literature (see extract).
"""
for command in COMMANDS:
    epilog = _FORMATS if command in (convert.convert, merge.merge) else None
    app.command(command.__name__, cls=_Command, epilog=epilog)(run_command(command))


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
    prepare()
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # looking for them reads every package
    gc.disable()  # the model has no cycles, and looking for them costs a third of a short run
    # Typer builds the parser of every command that it knows, though one at most will run.
    named = [c for c in app.registered_commands if c.name in sys.argv[1:2]]
    app.registered_commands = named or app.registered_commands
    try:
        app(prog_name="sddtools")
    finally:
        gc.freeze()
