"""From 300 to 3,000 taxa: how the time of `rules` and `merge` grows beside their output.

python -m benchmarks.growth
"""

import random
import string
import tempfile
from pathlib import Path

from .jobs import tool
from .measure import run_once


def write_table(path: Path, taxa: int, seed: int) -> None:
    """Forty characters, a quarter of them measured. One cell in twenty is empty."""
    chance = random.Random(seed)

    def word() -> str:
        return "".join(chance.choices(string.ascii_lowercase, k=8))

    def cell(column: int) -> str:
        low = chance.randint(10, 200)
        value = f"form {chance.choice('abcd')}" if column % 4 else f"{low}-{low + 12}"
        return value * (chance.random() > 0.05)

    header = ["taxon", *(f"part {n}" + " (mm)" * (n % 4 == 0) for n in range(40))]
    rows = [[f"{word().title()} {word()}", *map(cell, range(40))] for _ in range(taxa)]
    path.write_text("".join(",".join(row) + "\n" for row in [header, *rows]))


def main() -> None:
    commands = {
        "o.clp": tool("rules", "old.csv", "-o", "o.clp", "--force"),
        "o.yaml": tool("merge", "old.csv", "new.csv", "--add", "taxa", "-o", "o.yaml", "--force"),
    }
    print("| Command | 300 taxa | 3,000 taxa | Time ratio | Output ratio |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for output, command in commands.items():
            costs, sizes = [], []
            for taxa in (300, 3000):
                write_table(folder / "old.csv", taxa, 1)
                write_table(folder / "new.csv", taxa, 2)
                costs.append(run_once([command], folder))
                sizes.append((folder / output).stat().st_size)
            ratios = f"{costs[1].seconds / costs[0].seconds:.1f} | {sizes[1] / sizes[0]:.1f}"
            print(f"| {command[1]} | {costs[0]} | {costs[1]} | {ratios} |", flush=True)


if __name__ == "__main__":
    main()
