"""Every command beside an earlier release of sddtools, taking turns.

    python -m benchmarks.earlier PROGRAM [--only WORD] [--repeats N]

Start-up is the time of the same command on the small sample.
"""

import argparse
import compileall
import tempfile
from pathlib import Path

from . import jobs
from .measure import Cost, compare


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("program", type=lambda path: Path(path).resolve())
    parser.add_argument("--only", default="", help="run the jobs whose names hold this")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    compileall.compile_dir(jobs.ROOT / "sddtools", quiet=1)

    def costs(data: Path | str, numeric: int, command: str, repeats: int) -> list[Cost]:
        ours = jobs.commands(data, numeric)[command][0]
        with tempfile.TemporaryDirectory() as folder:
            return compare([[ours], [[arguments.program, *ours[1:]]]], Path(folder), repeats)

    (_, sample, measured), *real = jobs.DATA_SETS
    print("| Job | Now | Earlier | Time ratio | Start-up aside |\n|---|---|---|---|---|")
    for command in jobs.commands(sample, measured):
        chosen = [one for one in real if arguments.only in f"{one[0]}: {command}"]
        start = costs(sample, measured, command, 3) if chosen else []
        for name, data, numeric in chosen:
            now, earlier = costs(data, numeric, command, arguments.repeats)
            ratio = now.seconds / earlier.seconds
            aside = (now.seconds - start[0].seconds) / (earlier.seconds - start[1].seconds)
            print(
                f"| {name}: {command} | {now} | {earlier} | {ratio:.2f} | {aside:.2f} |", flush=True
            )


if __name__ == "__main__":
    main()
