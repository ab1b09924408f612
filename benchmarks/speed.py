"""Time and peak memory of whole processes, as ratios within one run.

    python -m benchmarks.speed [--confor PROGRAM] [--only WORD]

PROGRAM is Open DELTA's or the original CONFOR; it is given the name of a directive file.
"""

import argparse
import compileall
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from .measure import Command, compare, run_once

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT.parent / "shared" / "data"
LIAS = DATA / "sdd" / "diversitydescriptions" / "LIAS_Main.sdd11.xml"
SDDTOOLS = Path(sys.executable).with_name("sddtools")
_DIRECTIVES = {
    "check": "*INPUT FILE specs\n*INPUT FILE chars\n*INPUT FILE items\n",
    "describe": "*PRINT FILE tonat.prt\n*INPUT FILE specs\n*TRANSLATE INTO NATURAL LANGUAGE\n"
    "*PRINT WIDTH 78\n*OMIT TYPESETTING MARKS\n*INPUT FILE chars\n*INPUT FILE items\n",
    "todelta": "*INPUT FILE specs\n*TRANSLATE INTO DELTA FORMAT\n*OUTPUT WIDTH 80\n"
    "*OUTPUT FILE chars.new\n*INPUT FILE chars\n*OUTPUT FILE items.new\n*INPUT FILE items\n",
}


class Job(NamedTuple):
    name: str
    ours: Command
    peer: str = ""
    theirs: tuple[Command, ...] = ()
    inputs: tuple[Command, ...] = ()
    """Commands that make what the job reads; they are not timed."""
    delta: Path | None = None
    """Copied into the working folder, for a peer that reads from there."""


def python(code: str) -> Command:
    return [sys.executable, "-c", code]


def convert(source: Path | str, target: str) -> Command:
    return [
        SDDTOOLS,
        "convert",
        source,
        target,
        "--force",
        *["--to", "delta"] * ("." not in target),
    ]


def jobs(confor: Path | None) -> Iterator[Job]:
    sample = ROOT / "samples" / "maples"
    yield Job("sample to SDD", convert(sample, "o.xml"), "import typer", (python("import typer"),))
    for name in ("cflora", "vide"):
        data = DATA / "delta" / name
        api = f"import sddtools; sddtools.write(sddtools.read(r'{data}'), 'o', 'delta', force=True)"
        tasks: tuple[tuple[str, Command, str], ...] = (
            ("validate", [SDDTOOLS, "validate", data], "check"),
            (
                "validate in Python",
                python(f"import sddtools; sddtools.validate(r'{data}')"),
                "check",
            ),
            ("describe", [SDDTOOLS, "describe", data, "-o", "o.txt", "--force"], "describe"),
            ("DELTA to DELTA", convert(data, "o"), "todelta"),
            ("read and write DELTA in Python", python(api), "todelta"),
        )
        for title, ours, directives in tasks:
            theirs: tuple[Command, ...] = ([confor, directives],) if confor else ()
            yield Job(f"{name}: {title}", ours, "CONFOR", theirs, delta=data)
    parse = python(f"from lxml import etree; etree.parse(r'{LIAS}')")
    yield Job("LIAS: read", python(f"import sddtools; sddtools.read(r'{LIAS}')"), "lxml", (parse,))
    yield Job("LIAS: validate", [SDDTOOLS, "validate", LIAS], "lxml", (parse,))
    for name, data in (*((n, DATA / "delta" / n) for n in ("cflora", "vide")), ("LIAS", LIAS)):
        for target in ("o.yaml", "o.xml"):
            ours = [SDDTOOLS, "estimate", data, "-o", target, "--force"]
            yield Job(f"{name}: estimate to {target}", ours, "convert", (convert(data, target),))
    forms = {"DELTA": "", "SDD": ".xml", "YAML": ".yaml"}
    for name, data in (("vide", DATA / "delta" / "vide"), ("LIAS", LIAS)):
        for source, reads in forms.items():
            for target, writes in forms.items():
                title, made = f"{name}: convert {source} to {target}", convert(data, f"in{reads}")
                yield Job(title, convert(f"in{reads}", f"out{writes}"), inputs=(made,))


def _row(job: Job, repeats: int) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if job.delta:
            for part in ("specs", "chars", "items"):
                shutil.copyfile(job.delta / part, folder / part)
            for name, text in _DIRECTIVES.items():
                (folder / name).write_text(text)
        run_once(job.inputs, folder)
        ours, *peers = compare([[job.ours], *[job.theirs] * bool(job.theirs)], folder, repeats)
    if not peers:
        return f"| {job.name} | {ours} | | | |"
    time, memory = (mine / theirs for mine, theirs in zip(ours, peers[0], strict=True))
    return f"| {job.name} | {ours} | {job.peer}: {peers[0]} | {time:.2f} | {memory:.2f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--confor", type=Path)
    parser.add_argument("--only", default="", help="run the jobs whose names hold this")
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()
    compileall.compile_dir(ROOT / "sddtools", quiet=1)  # as an installed package is
    print("| Job | sddtools | Beside | Time ratio | Memory ratio |\n|---|---|---|---|---|")
    for job in jobs(arguments.confor and arguments.confor.resolve()):
        if arguments.only in job.name:
            print(_row(job, arguments.repeats), flush=True)


if __name__ == "__main__":
    main()
