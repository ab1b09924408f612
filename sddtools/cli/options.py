"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Data = Annotated[Path, Argument(metavar="DATA", help="A file, a DELTA folder, or a zip.")]
DatasetChoice = Annotated[
    str | None, Option("--dataset", help="One of several data sets: its number, id or label.")
]
Encoding = Annotated[
    str | None, Option("--encoding", help="Of text that is not Unicode; else it is guessed.")
]
Force = Annotated[bool, Option("--force", help="Replace the output if it exists.")]
Json = Annotated[bool, Option("--json", help="Print the result as JSON.")]
KeepGoing = Annotated[bool, Option("--keep-going", help="Go on past input that cannot be read.")]
To = Annotated[
    str | None, Option("--to", metavar="FORMAT", help="The format, if the name does not say.")
]
ShowAll = Annotated[bool, Option("--all", help="List every case, not a few of each kind.")]
Out = Annotated[Path | None, Option("--output", "-o", help="Its name gives the format.")]
_LIST = "as numbers, ranges, ids or labels: 1,4-9."
IncludeTaxa = Annotated[
    list[str] | None, Option("--include-taxa", metavar="LIST", help=f"Only these, {_LIST}")
]
IncludeCharacters = Annotated[
    list[str] | None, Option("--include-characters", metavar="LIST", help=f"Only these, {_LIST}")
]
NativeMoments = Annotated[
    bool, Option("--native-moments", help="In SDD, also write estimates as calculated values.")
]


Statistics = Annotated[
    bool, Option("--statistics", help="Give means and sample sizes in the text, not a table.")
]
