"""Keys built from 70% of the specimens, beside scikit-learn's tree with two leaves a taxon.

python -m benchmarks.specimen_keys [SPLITS]
"""

import csv
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.tree import DecisionTreeClassifier

import sddtools

from .specimens import Floats, Specimens, specimen_sets, splits, truth_of


def key_from(specimens: Specimens, training: list[Floats]) -> dict[str, Any]:
    names = [character.id for character in specimens.characters]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "specimens.csv")
        with path.open("w", newline="") as file:
            rows = (
                [f"taxon {taxon}", *("" if np.isnan(x) else f"{x:.10g}" for x in row)]
                for taxon, own in enumerate(training)
                for row in own
            )
            csv.writer(file).writerows([["taxon", *names], *rows])
        dataset = sddtools.summarize(path, characters=names).dataset
    assert len(dataset.characters) == len(names)
    return sddtools.build_key(dataset).to_json()


def chance_of(key: dict[str, Any], row: Floats, taxon: int, number: int = 1) -> float:
    """A lead with several names is a guess among them, as is a couplet that cannot be answered."""
    chances = []
    for lead in key["couplets"][number - 1]["leads"]:
        x = row[lead["character"] - 1] / (row[lead["over"] - 1] if "over" in lead else 1)
        low, high = lead["low"], lead["high"]
        is_below = low is not None and (x <= low if lead.get("low_exclusive") else x < low)
        if is_below or (high is not None and x > high):
            continue
        if "goto" in lead:
            chances.append(chance_of(key, row, taxon, lead["goto"]))
        else:
            chances.append((taxon + 1 in lead["taxa"]) / len(lead["taxa"]))
    return float(np.mean(chances))


def main(count: int = 100) -> None:
    print(f"{'':20}{'key':>7}{'tree':>7}{'ratio':>7}{'said':>7}{'couplets a taxon':>18}")
    means = []
    for specimens in specimen_sets():
        found = []
        for training, test in splits(specimens, count):
            key, (truth, weights) = key_from(specimens, training), truth_of(test)
            rows, taxa = np.concatenate(test), len(training)
            right = [chance_of(key, row, taxon) for row, taxon in zip(rows, truth, strict=True)]
            tree = DecisionTreeClassifier(
                max_leaf_nodes=2 * taxa, class_weight="balanced", random_state=0
            )
            tree.fit(np.concatenate(training), truth_of(training)[0])
            ours, theirs = (
                np.average(x, weights=weights) for x in (right, tree.predict(rows) == truth)
            )
            found.append((1 - ours, 1 - theirs, 1 - key["accuracy"], len(key["couplets"]) / taxa))
        ours, theirs, said, _ = np.mean(found, axis=0)
        most = max(one[3] for one in found)
        figures = f"{ours:7.1%}{theirs:7.1%}{ours / theirs:7.2f}{said:7.1%}{most:18.2f}"
        print(f"{specimens.name:20}{figures}")
        means.append((ours, theirs, said))
    ours, theirs, said = np.mean(means, axis=0)
    print(f"{'mean':20}{ours:7.1%}{theirs:7.1%}{ours / theirs:7.2f}{said:7.1%}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
