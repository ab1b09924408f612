"""How far the probabilities can be trusted, on real specimens.

    python -m benchmarks.log_loss [--splits 30]

Taxa and data sets weigh equally. "Left out" scores each data set with the constants that did best
on the other six.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB

from sddtools.identify import Identifier
from sddtools.identify.batch import LEAST_PROBABILITY, SURE
from sddtools.model import Dataset

from .specimens import (
    SAMPLE_SIZES,
    Floats,
    Specimens,
    as_published,
    as_specimens,
    columns_of,
    specimen_sets,
    splits,
    truth_of,
)

FROM_RANGES = [
    {"tempering": t, "error_floor": f} for t, f in product((0.1, 0.2, 0.3), (0.003, 0.01))
]
FROM_SPECIMENS = [
    {"pooling": p, "joint_degrees": d} for p, d in product((4, 8, 16, 32), (6, 12, 24))
]
Scores = Iterator[tuple[str, str, Floats]]
"""A method, its constants if they are being tried, and its figures on one split."""


def figures(probabilities: Floats, test: list[Floats]) -> Floats:
    """Log-loss, accuracy, and the share that are wrong at 99% or more."""
    truth, weights = truth_of(test)
    right = probabilities.argmax(axis=1) == truth
    loss = -np.log(probabilities[np.arange(len(truth)), truth].clip(min=LEAST_PROBABILITY))
    sure_but_wrong = ~right & (probabilities.max(axis=1) >= SURE)
    return np.asarray(np.average([loss, right, sure_but_wrong], axis=1, weights=weights))


def ours(dataset: Dataset, test: list[Floats], model: str = "calibrated", **tried: Any) -> Floats:
    columns = columns_of(dataset, test)
    return figures(np.exp(Identifier(dataset, model, **tried).log_probabilities(columns)), test)


def from_ranges(specimens: Specimens, training: list[Floats], test: list[Floats]) -> Scores:
    for n in SAMPLE_SIZES:
        samples = [rows[:n] for rows in training]
        bare = as_published(specimens, samples, flora_style=False, n_known=False)
        with_n = as_published(specimens, samples, flora_style=False, n_known=True)
        yield "min-max: Tyrrell's 99% rule", "", ours(bare, test, "tyrrell")
        yield "min-max and n: calibrated", "", ours(with_n, test)
        yield "min-max: calibrated", "", ours(bare, test)
        for tried in FROM_RANGES:
            yield "min-max and n: left out", str(tried), ours(with_n, test, "calibrated", **tried)
            yield (
                "min-max: calibrated, left out",
                str(tried),
                ours(bare, test, "calibrated", **tried),
            )


def from_specimens(specimens: Specimens, training: list[Floats], test: list[Floats]) -> Scores:
    # scikit-learn takes no missing values, so it gets the training means in their place.
    means = np.nanmean(np.vstack(training), axis=0)
    known, unknown = (np.where(np.isnan(x), means, x) for x in map(np.vstack, (training, test)))
    truth, _ = truth_of(training)
    priors = np.full(len(training), 1 / len(training))
    for name, peer in (
        ("GaussianNB", GaussianNB(priors=priors)),
        ("shrinkage LDA", LinearDiscriminantAnalysis("lsqr", "auto", priors)),
    ):
        yield f"specimens: {name}", "", figures(peer.fit(known, truth).predict_proba(unknown), test)
    dataset = as_specimens(specimens.characters, training)
    yield "specimens: calibrated", "", ours(dataset, test)
    for tried in FROM_SPECIMENS:
        yield (
            "specimens: calibrated, left out",
            str(tried),
            ours(dataset, test, "calibrated", **tried),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--splits", type=int, default=30)
    count, sets = parser.parse_args().splits, list(specimen_sets())
    runs: dict[str, dict[str, list[Floats]]] = defaultdict(lambda: defaultdict(list))
    for specimens in sets:
        for split in splits(specimens, count):
            for method, tried, scored in (
                *from_ranges(specimens, *split),
                *from_specimens(specimens, *split),
            ):
                runs[method][tried].append(scored)
    print("| Data and method | Log-loss | Accuracy | Wrong at 99% | Log-loss by set | Chosen |")
    print("|---|---|---|---|---|---|")
    for method, trials in runs.items():
        table = np.array([np.reshape(t, (len(sets), -1, 3)).mean(axis=1) for t in trials.values()])
        loss_elsewhere = table[..., 0].sum(axis=1, keepdims=True) - table[..., 0]
        chosen = loss_elsewhere.argmin(axis=0)
        by_set = table[chosen, np.arange(len(sets))]
        loss, accuracy, wrong = by_set.mean(axis=0)
        each = " ".join(f"{x:.2f}" for x in by_set[:, 0])
        usual = list(trials)[np.bincount(chosen).argmax()]
        print(f"| {method} | {loss:.3f} | {accuracy:.1%} | {wrong:.2%} | {each} | {usual} |")


if __name__ == "__main__":
    main()
