from pathlib import Path
from typing import Annotated

import typer

import sddtools

from .console import counted, show, show_json, tell, working
from .options import DatasetChoice, Encoding, Json, ShowAll

_SHOWN = 100


def diff(
    a: Annotated[Path, typer.Argument(metavar="A", help="Data in any format.")],
    b: Annotated[Path, typer.Argument(metavar="B", help="Data in any format.")],
    dataset: DatasetChoice = None,
    encoding: Encoding = None,
    show_all: ShowAll = False,
    as_json: Json = False,
) -> None:
    """Compare the meaning of two data sets, whatever their formats."""
    with working("Comparing"):
        differences = sddtools.diff(a, b, dataset=dataset, encoding=encoding)
    shown = differences if show_all or as_json else differences[:_SHOWN]
    if as_json:
        show_json({"differences": shown})
    else:
        for difference in shown:
            show(difference.message)
    more = "; --all lists the rest" if len(shown) < len(differences) else ""
    tell(f"{counted(len(differences), 'difference')}{more}." if differences else "No differences.")
    if differences:
        raise typer.Exit(1)
