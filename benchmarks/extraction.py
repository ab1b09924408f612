"""How much `extract` reads rightly, by the judge in ../shared, and how fast.

python -m benchmarks.extraction
"""

import json
import subprocess
import sys
import time
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory

import sddtools

SHARED = Path(__file__).resolve().parents[2] / "shared"
LABELLED = SHARED / "expected/measurements"
WORKED_WITH = ("spartina", "coprosma", "tytthus", "bulbothrix")
KEPT_ASIDE = ("oleandra", "serangium", "tetrameranthus")


def judged(genera: tuple[str, ...], folder: Path, *options: str) -> str:
    arguments = []
    for genus in genera:
        result = sddtools.extract(LABELLED / f"{genus}.txt")
        (folder / f"{genus}.json").write_text(json.dumps({"measurements": result.measurements}))
        arguments += [str(LABELLED / f"{genus}.tsv"), str(folder / f"{genus}.json")]
    command = [sys.executable, str(SHARED / "tools/judge_extract.py"), *arguments, *options]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def flora(size: int) -> str:
    """The labelled descriptions over and over, under new names and with other figures."""
    paths = sorted(LABELLED.glob("*.txt"))
    texts = [
        part.partition("\n")[2]
        for path in paths
        for part in path.read_text("utf-8").strip().split("\n\n")
    ]
    treatments = []
    for number in range(size):
        epithet = "".join(ascii_lowercase[int(digit)] for digit in str(number))
        text = texts[number % len(texts)].replace(" mm", f"{number // len(texts) % 100 or ''} mm")
        treatments.append(f"Genus b{epithet}ensis\n{text}")
    return "\n\n".join(treatments)


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        for genera in (WORKED_WITH, KEPT_ASIDE):
            print(judged(genera, folder, *sys.argv[1:]))
        for size in (100, 1000, 10_000):
            text = flora(size)
            (folder / "flora.txt").write_text(text, "utf-8")
            start = time.process_time()
            sddtools.extract(folder / "flora.txt")
            print(
                f"{size:,} descriptions: {len(text) / (time.process_time() - start):,.0f} characters a second"
            )


if __name__ == "__main__":
    main()
