"""How far estimated SDs fall from those of the full samples.

    python -m benchmarks.sd_error

For each method and sample size: the median relative error within each data set, averaged over them.
"""

import numpy as np

import sddtools

from .specimens import SAMPLE_SIZES, Specimens, as_published, specimen_sets, splits

SPLITS = 30
# Flora style, n known, and the method.
METHODS = {
    "Tyrrell's 99% rule": (False, False, "tyrrell"),
    "Hozo": (False, True, "hozo"),
    "Wan": (False, True, "wan"),
    "default, n known": (False, True, "default"),
    "default, n unknown": (False, False, "default"),
    "flora style, n known": (True, True, "default"),
    "flora style, n unknown": (True, False, "default"),
}


def median_error(specimens: Specimens, n: int | None, how: tuple[bool, bool, str]) -> float:
    flora_style, n_known, method = how
    truth = [np.nanstd(rows, axis=0, ddof=1) for rows in specimens.by_taxon]
    errors = []
    for training, _ in splits(specimens, SPLITS):
        samples = [rows[:n] for rows in training]
        published = as_published(specimens, samples, flora_style=flora_style, n_known=n_known)
        for taxon, sds in zip(sddtools.estimate(published, method=method).taxa, truth, strict=True):
            for character, sd in zip(specimens.characters, sds, strict=True):
                cell = taxon.cells.get(character.id)
                if cell and cell.estimate and sd > 0:
                    errors.append(abs(cell.estimate.sd / sd - 1))
    return float(np.median(errors))


def main() -> None:
    sets, baseline = list(specimen_sets()), 0.0
    print("| Method | n = 5 | 10 | 30 | all | Mean | Ratio |\n|---|---|---|---|---|---|---|")
    for name, how in METHODS.items():
        errors = [float(np.mean([median_error(s, n, how) for s in sets])) for n in SAMPLE_SIZES]
        mean = sum(errors) / len(errors)
        baseline = baseline or mean
        figures = " | ".join(f"{error:.1%}" for error in (*errors, mean))
        print(f"| {name} | {figures} | {mean / baseline:.2f} |", flush=True)


if __name__ == "__main__":
    main()
