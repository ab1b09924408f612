"""How much `extract` reads rightly, by the judge in ../shared, and how fast.

python -m benchmarks.extraction
"""

import json
import re
import subprocess
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory
from typing import Any

import sddtools
from sddtools.formats import registry
from sddtools.model.names import without_authority

SHARED = Path(__file__).resolve().parents[2] / "shared"
LABELLED = SHARED / "expected/measurements"
WORKED_WITH = ("spartina", "coprosma", "tytthus", "bulbothrix")
OWN = Path(__file__).with_name("labels")
"""Model-labelled, for descriptions in these articles:"""
ARTICLES = ("crassomicrodus", "cyamon", "raveniola", "tetrameranthus", "oleandra", "serangium")
KEPT_ASIDE = ("oleandra", "serangium", "tetrameranthus")
_FIGURES = ("extreme_low", "low", "centre", "high", "extreme_high")


def judged(results: dict[Path, list[dict[str, Any]]], folder: Path, *options: str) -> str:
    """`results` has the measurements for each file of labels."""
    arguments = []
    for labels, measurements in results.items():
        (folder / labels.name).write_text(json.dumps({"measurements": measurements}))
        arguments += [str(labels), str(folder / labels.name)]
    command = [sys.executable, str(SHARED / "tools/judge_extract.py"), *arguments, *options]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def of_genera(genera: Sequence[str]) -> dict[Path, list[dict[str, Any]]]:
    texts = (LABELLED / f"{genus}.txt" for genus in genera)
    return {path.with_suffix(".tsv"): sddtools.extract(path).measurements for path in texts}


def own_entries(kind: str, labels: Path) -> list[dict[str, Any]]:
    """The measurements or states of the taxa that we have labels for."""
    named = labels.read_text("utf-8")
    results = (sddtools.extract(SHARED / f"data/literature/{name}.xml") for name in ARTICLES)
    entries = (entry for result in results for entry in getattr(result, kind))
    return [
        e for e in entries if e["taxon"] in named and " " in e["taxon"] and not e["inherited_from"]
    ]


def judged_states() -> tuple[int, float, float, list[str]]:
    """The number of labels, the shares found and wrong, and the faults."""
    labels = set()
    for block in (OWN / "states.txt").read_text("utf-8").partition("\n")[2].split("\n\n"):
        taxon, *lines = block.strip().splitlines()
        for nouns, _, states in (line.partition(": ") for line in lines):
            labels |= {(taxon, nouns, state) for state in states.split(", ")}
    given = {
        (entry["taxon"], re.sub(r" [IVX–]+$", "", entry["structure"]).split()[-1], state.lower())
        for entry in own_entries("states", OWN / "states.txt")
        for state in entry["states"]
    }

    def agree(label: tuple[str, str, str], one: tuple[str, str, str]) -> bool:
        return label[::2] == one[::2] and any(
            noun[:4] == one[1][:4] for noun in label[1].split("|")
        )

    missed = [label for label in labels if not any(agree(label, one) for one in given)]
    wrong = [one for one in given if not any(agree(label, one) for label in labels)]
    faults = [
        f"{kind}: {' '.join(one)}"
        for kind, found in (("missed", missed), ("wrong", wrong))
        for one in sorted(found)
    ]
    return len(labels), 1 - len(missed) / len(labels), len(wrong) / len(given), faults


def share_read_back(data: Path, folder: Path) -> float:
    """Of the numeric cells that our own descriptions print, those whose figures `extract` gives."""
    dataset = sddtools.read(data)
    (folder / "own.txt").write_text(str(sddtools.describe(dataset)), "utf-8")
    read: dict[tuple[str, str], list[float]] = defaultdict(list)
    for entry in sddtools.extract(folder / "own.txt").measurements:
        figures = (entry["range"][name] for name in _FIGURES)
        read[entry["taxon"], entry["character"]] += (x for x in figures if x is not None)
    given = Counter((taxon, min(own), max(own)) for (taxon, _), own in read.items())
    matrix, wanted = sddtools.Matrix(dataset), Counter[tuple[str, float, float]]()
    described = registry.run_for(dataset, "descriptions").characters()
    for taxon, row in zip(dataset.taxa, matrix.rows, strict=True):
        for cell in (cell for index, cell in row.items() if cell.spans and index in described):
            own = [float(x) for span in cell.spans for x in span if x is not None]
            wanted[without_authority(taxon.name), min(own), max(own)] += 1
    return (wanted & given).total() / wanted.total()


def share_keyed_singly(article: Path) -> float:
    """Of the species, those that some lead names alone, and none with others."""
    key = sddtools.build_key(sddtools.extract(article).dataset).to_json()
    taxa = sddtools.read(article).taxa
    ends = [
        lead["taxa"] for couplet in key["couplets"] for lead in couplet["leads"] if lead.get("taxa")
    ]
    alone = {end[0] for end in ends if len(end) == 1} - {
        n for end in ends if len(end) > 1 for n in end
    }
    return len(alone) / sum(not taxon.excluded for taxon in taxa)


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
            print(judged(of_genera(genera), folder, *sys.argv[1:]))
        labels = OWN / "measurements.tsv"
        print(judged({labels: own_entries("measurements", labels)}, folder, *sys.argv[1:]))
        count, found, wrong, faults = judged_states()
        print(
            f"{count} states: {found:.1%} found, {wrong:.1%} wrong",
            *faults * len(sys.argv[1:]),
            sep="\n",
        )
        for data in ("grasses", "cflora"):
            print(f"{data}: {share_read_back(SHARED / 'data/delta' / data, folder):.1%} read back")
        for article in ("spartina", "lepidium", "poa"):
            print(
                f"{article}: {share_keyed_singly(SHARED / f'data/literature/{article}.xml'):.0%} "
                "keyed singly"
            )
        for size in (100, 1000, 10_000):
            text = flora(size)
            (folder / "flora.txt").write_text(text, "utf-8")
            start = time.process_time()
            sddtools.extract(folder / "flora.txt")
            print(
                f"{size:,} descriptions: {len(text) / (time.process_time() - start):,.0f} "
                "characters a second"
            )


if __name__ == "__main__":
    main()
