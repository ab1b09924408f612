"""Time and peak memory of whole processes, as ratios within one run.

    python -m benchmarks.speed [SECTION...] [--confor PROGRAM] [--key PROGRAM] [--only WORD]

The programs are Open DELTA's or the original ones; each is given the name of a directive file.
"""

import argparse
import compileall
import shutil
import tempfile
from pathlib import Path

from . import jobs
from .measure import compare, run_once

SECTIONS = ("peers", "commands", "conversions", "scaling")


def _row(job: jobs.Job, folder: Path, made: set[str], repeats: int) -> str:
    """`made` remembers the inputs that are already in the folder."""
    for part in ("specs", "chars", "items") if job.delta else ():
        shutil.copyfile(f"{job.delta}/{part}", folder / part)
    for name, text in job.files:
        (folder / name).write_text(text)
    run_once([command for command in job.inputs if str(command) not in made], folder)
    made.update(map(str, job.inputs))
    ours, *others = compare([[job.ours], *[job.theirs] * bool(job.theirs)], folder, repeats)
    if not others:
        return f"| {job.name} | {ours} | | | |"
    time, memory = (mine / theirs for mine, theirs in zip(ours, others[0], strict=True))
    return f"| {job.name} | {ours} | {job.beside}: {others[0]} | {time:.2f} | {memory:.2f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    for program in ("--confor", "--key"):
        parser.add_argument(program, type=lambda path: Path(path).resolve(), metavar="PROGRAM")
    parser.add_argument("--only", default="", help="run the jobs whose names hold this")
    parser.add_argument("--repeats", type=int, help="default: 5 beside peers, otherwise 1")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(SECTIONS):
        parser.error(f"there is no section {unknown.pop()}")
    compileall.compile_dir(jobs.ROOT / "sddtools", quiet=1)  # as an installed package is
    listed = (
        jobs.beside_peers(arguments.confor, arguments.key),
        jobs.every_command(),
        jobs.conversions(),
        jobs.scaling(),
    )
    print("| Job | sddtools | Beside | Time ratio | Memory ratio |\n|---|---|---|---|---|")
    for section, each in zip(SECTIONS, listed, strict=True):
        if section in (arguments.sections or SECTIONS):
            repeats = arguments.repeats or (5 if section == "peers" else 1)
            made: set[str] = set()
            with tempfile.TemporaryDirectory() as folder:
                for job in (job for job in each if arguments.only in job.name):
                    print(_row(job, Path(folder), made, repeats), flush=True)


if __name__ == "__main__":
    main()
