"""A data set as a table of resolved values, a taxon in each row."""

from collections.abc import Sequence
from functools import partial

from ...matrix import Matrix
from ...model import Dataset, Estimate, UsageError
from ...model.base import defaults_of
from ...model.cells import SIZES
from ...tables import write_grid
from ...tables.numeric import numeric_columns
from ...tables.rows import TableRows
from ..base import Output, WriteOptions
from ..dropped import RESOLVED, count_dropped
from ..interactive import only_matrix

_XPER_KEEPS = RESOLVED | {"low", "high", "centre", "min", "max", "variable", "text"}
_TABLE_KEEPS = _XPER_KEEPS | {
    *(*SIZES, "n", "open_low", "open_high", "approximate", "frequency", "estimate"),
    *(f"Estimate.{name}" for name in defaults_of(Estimate) if name != "distribution"),
    *("modifiers", "modifier"),
}


def _write(suffix: str, xper: bool, datasets: Sequence[Dataset], options: WriteOptions) -> Output:
    dataset, dropped = only_matrix(datasets, "A table")
    if not (dataset.taxa and dataset.characters):
        raise UsageError("A table needs taxa and characters, and there are none to write.")
    writer = TableRows(dataset, xper)
    content = write_grid(writer.rows(), suffix, xper=xper)
    keeps = _XPER_KEEPS if xper else _TABLE_KEEPS
    dropped += count_dropped(dataset, keeps, {"Dataset.label"}) + writer.dropped
    return Output(content, dropped=dropped, diagnostics=writer.diagnostics)


write_csv = partial(_write, ".csv", False)
write_tsv = partial(_write, ".tsv", False)
write_xper_csv = partial(_write, ".csv", True)


def write_numeric_csv(datasets: Sequence[Dataset], options: WriteOptions) -> Output:
    dataset, dropped = only_matrix(datasets, "A table")
    columns = numeric_columns(Matrix(dataset), with_statistics=True)
    table = [
        ["taxon", *(taxon.name for taxon in dataset.taxa)],
        *([name, *own] for name, own in columns),
    ]
    dropped += count_dropped(
        dataset, _TABLE_KEEPS - {"text", "modifiers", "frequency"}, {"Dataset.label"}
    )
    return Output(write_grid(zip(*table, strict=True), ".csv"), dropped=dropped)
