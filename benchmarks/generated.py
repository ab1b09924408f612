"""Data sets of any size that resemble real ones: sparse, polymorphic, with ranges and comments.

python -m benchmarks.generated TAXA CHARACTERS FOLDER
"""

import random
import sys
from pathlib import Path

_SCORED = 0.3
_WORDS = ("leaf", "stem", "petal", "sepal", "fruit", "seed", "root", "bract", "hair", "vein")
_COMMENTS = ("rarely", "usually", "when young", "in \\i{}shade\\i0{}", "see the notes")


def write_delta(folder: Path, taxa: int, characters: int) -> None:
    """One character in ten is real, one in fifty text, and one in twenty depends on another."""
    chance = random.Random(taxa * characters)
    numbers = range(1, characters + 1)
    kinds = {n: "RN" if n % 10 == 0 else "TE" if n % 50 == 49 else "UM" for n in numbers}
    states = {n: chance.randint(2, 6) for n in numbers if kinds[n] == "UM"}
    dependents = {n for n in numbers if n % 20 == 2}
    specs = [
        f"*NUMBER OF CHARACTERS {characters}",
        "*MAXIMUM NUMBER OF STATES 6",
        f"*MAXIMUM NUMBER OF ITEMS {taxa}",
        "*DATA BUFFER SIZE 50000",
        "*CHARACTER TYPES",
        *(f"{n},{kind}" for n, kind in kinds.items() if kind != "UM"),
        "*NUMBERS OF STATES",
        *(f"{n},{count}" for n, count in states.items()),
        "*DEPENDENT CHARACTERS",
        *(f"{n - 1},1:{n}" for n in sorted(dependents)),
    ]
    chars = ["*CHARACTER LIST"]
    for n in numbers:
        chars.append(f"#{n}. {chance.choice(_WORDS)} {chance.choice(_WORDS)} {n}/")
        chars += ["mm/"] * (kinds[n] == "RN")
        chars += (f"{s}. form {s}/" for s in range(1, states.get(n, 0) + 1))

    def attribute(n: int) -> str:
        if kinds[n] == "TE":
            return f"{n}<{' '.join(chance.choices(_WORDS, k=6))}>"
        comment = f"<{chance.choice(_COMMENTS)}>" * (chance.random() < 0.05)
        if kinds[n] == "RN":
            low = chance.randint(10, 200)
            return f"{n},{low / 10}-{(low + chance.randint(2, 30)) / 10}{comment}"
        chosen = chance.sample(range(1, states[n] + 1), 1 + (chance.random() < 0.15))
        return f"{n},{'/'.join(map(str, sorted(chosen)))}{comment}"

    items = ["*ITEM DESCRIPTIONS"]
    for number in range(1, taxa + 1):
        row = {n: attribute(n) for n in numbers if chance.random() < _SCORED}
        items.append(f"# Genus{number // 20} species{number}/")
        items += (
            a for n, a in row.items() if n not in dependents or row.get(n - 1) == f"{n - 1},2"
        )
    folder.mkdir(parents=True, exist_ok=True)
    for name, lines in (("specs", specs), ("chars", chars), ("items", items)):
        (folder / name).write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    write_delta(Path(sys.argv[3]), int(sys.argv[1]), int(sys.argv[2]))
