"""Real published ranges, against specimens that other people measured.

    python -m benchmarks.floras [--splits 10]

Taxa weigh equally.
"""

import argparse
import csv
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

import sddtools
from sddtools.identify import Identifier
from sddtools.identify.batch import LEAST_PROBABILITY
from sddtools.matrix.estimates import estimate_matrix
from sddtools.model import Dataset

from .specimens import (
    FOLDER,
    SAMPLE_SIZES,
    Floats,
    as_published,
    as_specimens,
    columns_of,
    specimen_sets,
    splits,
    truth_of,
    with_specimens,
)

MONOGRAPHS = FOLDER.parent / "monographs"
NAMES = ("escallonia", "atlantic_antbirds", "atlantic_ovenbirds", "atlantic_thrushes")
SEDGES = (("sedges_fna_vs_foc", "fna", "foc"), ("sedges_fna_vs_cflora", "fna", "cflora"))
ALLOWANCES, TEMPERINGS = (0, 0.1, 0.15, 0.2, 0.25), (0.1, 0.15, 0.2, 0.25, 0.3)


class Flora(NamedTuple):
    name: str
    ranges: Dataset
    by_taxon: list[Floats]
    """A row for each specimen, with NaN where it was not measured."""


def flora(name: str) -> Flora:
    ranges = sddtools.read(MONOGRAPHS / f"{name}_ranges.csv")
    with (MONOGRAPHS / f"{name}_specimens.csv").open(encoding="utf-8") as file:
        header, *rows = csv.reader(file)
    by_taxon = [
        np.array([[float(x or "nan") for x in r[1:]] for r in rows if r[0] == taxon.name])
        for taxon in ranges.taxa
    ]
    return Flora(name, ranges, [own.reshape(-1, len(header) - 1) for own in by_taxon])


def floras() -> Iterator[Flora]:
    return map(flora, NAMES)


def scores(dataset: Dataset, test: list[Floats], model: str = "calibrated", **tried: Any) -> Floats:
    """Log-loss, accuracy, and the mean probability of the first choice."""
    truth, weights = truth_of(test)
    logs = Identifier(dataset, model, **tried).log_probabilities(columns_of(dataset, test))
    loss = -logs[np.arange(len(truth)), truth].clip(min=np.log(LEAST_PROBABILITY))
    each = [loss, logs.argmax(axis=1) == truth, np.exp(logs.max(axis=1))]
    return np.asarray(np.average(each, axis=1, weights=weights))


def coverage(dataset: Dataset, test: list[Floats], **tried: Any) -> float:
    """The share of values inside the 95% interval for a new specimen."""
    identifier = Identifier(dataset, **tried)
    inside: dict[int, list[bool]] = defaultdict(list)
    for index in range(len(dataset.characters)):
        for taxon, prediction in identifier.curves(index).predictions.items():
            low, high = prediction.interval()
            inside[taxon] += [low <= x <= high for x in test[taxon][:, index] if x == x]
    return fmean(fmean(own) for own in inside.values() if own)


def real_ranges() -> None:
    """Each set is scored with the allowance and tempering that did best on all the others."""
    trials: list[dict[str, Any]] = [
        {"allowance": a, "tempering": t} for a, t in product(ALLOWANCES, TEMPERINGS)
    ]
    real = list(floras())
    cases = [[(one.ranges, one.by_taxon)] for one in real]
    cases += [sedges(*pair) for pair in SEDGES]
    losses = np.array(
        [[fmean(scores(a, b, **tried)[0] for a, b in own) for own in cases] for tried in trials]
    )
    chosen = (losses.sum(axis=1, keepdims=True) - losses).argmin(axis=0)
    print("| Set | Constants | Log-loss | Guessing | Accuracy | Confidence | Inside 95% |")
    print("|---|---|---|---|---|---|---|")
    for (name, ranges, test), best in zip(real, chosen, strict=False):
        for tried in (dict[str, Any](), trials[best]):
            loss, accuracy, confidence = scores(ranges, test, **tried)
            print(
                f"| {name} | {tried or 'default'} | {loss:.2f} | {np.log(len(test)):.2f} | "
                f"{accuracy:.0%} | {confidence:.0%} | {coverage(ranges, test, **tried):.0%} |"
            )
        loss, accuracy, confidence = scores(ranges, test, "tyrrell")
        print(f"| {name} | Tyrrell's | {loss:.2f} | | {accuracy:.0%} | {confidence:.0%} | |")


def sedges(stem: str, *names: str) -> list[tuple[Dataset, list[Floats]]]:
    """Each flora's ranges, against specimens drawn from the other's."""
    both = [sddtools.read(MONOGRAPHS / f"{stem}_{name}_ranges.csv") for name in names]
    generator, cases = np.random.default_rng(2027), []
    for ranges, other in (both, both[::-1]):
        test = np.full((len(other.taxa), 10, len(other.characters)), np.nan)
        for taxon, index, made, _ in estimate_matrix(sddtools.Matrix(other)):
            if made:
                test[taxon, :, index] = abs(generator.normal(made.mean, made.sd, 10))
        cases.append((ranges, list(test)))
    return cases


def each_and_both(ranges: Dataset, two: list[Floats], test: list[Floats]) -> list[float]:
    measured = as_specimens(ranges.characters, two)
    return [scores(one, test)[0] for one in (ranges, measured, with_specimens(ranges, measured))]


def two_specimens(count: int) -> None:
    """The two specimens are among neither those that made the range nor those identified."""
    rows, generator = {}, np.random.default_rng(2027)
    for name, ranges, by_taxon in floras():
        draws = ([generator.permutation(own) for own in by_taxon] for _ in range(count))
        parts = (([own[:2] for own in draw], [own[2:] for own in draw]) for draw in draws)
        rows[name] = np.mean([each_and_both(ranges, *part) for part in parts], axis=0)
    simulated = [
        each_and_both(
            as_published(one, [own[2:][:n] for own in training], flora_style=False, n_known=False),
            [own[:2] for own in training],
            test,
        )
        for one in specimen_sets()
        for training, test in splits(one, count)
        for n in SAMPLE_SIZES
    ]
    rows["simulated"] = np.mean(simulated, axis=0)
    print("\n| Log-loss | Range | Two specimens | Both |\n|---|---|---|---|")
    for name, losses in rows.items():
        print(f"| {name} | {' | '.join(f'{loss:.2f}' for loss in losses)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--splits", type=int, default=10)
    count = parser.parse_args().splits
    real_ranges()
    two_specimens(count)


if __name__ == "__main__":
    main()
