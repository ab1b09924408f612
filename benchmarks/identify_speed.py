"""Identification's speed, each beside a plain alternative in the same run.

python -m benchmarks.identify_speed
"""

import resource
import statistics
import time
from collections.abc import Callable
from decimal import Decimal
from functools import partial

import numpy as np

import sddtools
from sddtools.identify import Identifier, Observation
from sddtools.matrix import bits
from sddtools.model import Cell, Character, Dataset, Measurement, Taxon

from .jobs import LIAS

SPECIMENS, TAXA, CHARACTERS = 10_000, 1_000, 20


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def batch() -> None:
    generator = np.random.default_rng(2027)
    means = generator.uniform(20, 80, (TAXA, CHARACTERS))
    sds = generator.uniform(1, 5, (TAXA, CHARACTERS))
    truth = generator.integers(TAXA, size=SPECIMENS)
    values = generator.normal(means[truth], sds[truth])
    keys = [f"c{number}" for number in range(CHARACTERS)]
    rows = (
        {
            k: Cell(values=(Measurement(mean=Decimal(m), sd=Decimal(s)),))
            for k, m, s in zip(keys, *row, strict=True)
        }
        for row in zip(means, sds, strict=True)
    )
    dataset = Dataset(
        characters=tuple(Character(id=key, type="real") for key in keys),
        taxa=tuple(Taxon(id=f"t{number}", cells=cells) for number, cells in enumerate(rows)),
    )
    columns = dict(zip(keys, values.T, strict=True))
    ours = seconds(lambda: Identifier(dataset).log_probabilities(columns))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{SPECIMENS:,} x {TAXA:,} x {CHARACTERS}: {ours:.2f} s with set-up, {peak:.0f} MiB")

    from scipy import special, stats

    def plain(log_density: Callable[..., object]) -> object:
        parts = (
            log_density(x[:, None], m, s) for x, m, s in zip(values.T, means.T, sds.T, strict=True)
        )
        return special.log_softmax(sum(map(np.asarray, parts)), axis=1)

    for name, log_density in (
        ("normal", stats.norm.logpdf),
        ("t", lambda x, mean, sd: stats.t.logpdf(x, 4, mean, sd)),
    ):
        theirs = seconds(partial(plain, log_density))
        print(f"  scipy.stats {name} densities: {theirs:.2f} s; ratio {ours / theirs:.2f}")


def query() -> None:
    start = time.perf_counter()
    identifier = Identifier(sddtools.read(LIAS))
    identifier.advise()
    print(f"LIAS: loading and the first advice take {time.perf_counter() - start:.1f} s")
    times = []
    for row in identifier.matrix.rows[::100]:
        seen = [Observation(c, 1 << next(bits(r.states))) for c, r in row.items() if r.states][:10]
        times.append(seconds(lambda s=seen: (identifier.identify(s, 10), identifier.advise(s))))  # type: ignore[misc]
    usual, worst = statistics.median(times) * 1000, max(times) * 1000
    print(f"  a query with advice: median {usual:.0f} ms, worst {worst:.0f} ms")


if __name__ == "__main__":
    batch()
    query()
