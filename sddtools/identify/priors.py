"""How likely each taxon is before the specimen is looked at."""

from collections.abc import Mapping

import numpy as np

from ..model import Dataset, Finder, UsageError, on_scale
from .columns import Floats
from .results import normalise

Prior = str | Mapping[str, float] | None


def log_prior(dataset: Dataset, prior: str | Mapping[str, float]) -> Floats:
    if prior == "uniform":
        weights = np.ones(len(dataset.taxa))
    elif prior == "abundance":
        levels = [on_scale(taxon.abundance) for taxon in dataset.taxa]
        weights = 2 ** (np.array(levels, dtype=float) - 5)
    elif isinstance(prior, str):
        raise UsageError(f'There is no prior "{prior}". Use uniform, abundance, or weights.')
    else:
        find, weights = Finder(dataset.taxa, "taxon"), np.full(len(dataset.taxa), np.nan)
        for name, weight in prior.items():
            if not 0 <= weight < np.inf:
                raise UsageError(f'The prior for "{name}" is not a weight of 0 or more.')
            weights[find(name)] = weight
        unlisted, given = np.isnan(weights), np.nansum(weights)
        if unlisted.any() and given >= 1:
            raise UsageError("Give a prior for every taxon, or probabilities that leave some over.")
        weights[unlisted] = (1 - given) / max(unlisted.sum(), 1)
        if not weights.any():
            raise UsageError("Some taxon must have a prior above 0.")
    # A prior of 0 is kept finite, so that evidence is.
    return normalise(np.log(weights / weights.max() + 1e-300))
