"""Lucid's matrix keys, as LIF3 and as CSV. Both pass through one `Key`."""

from collections.abc import Sequence
from pathlib import Path

from ...model import Dataset
from ..base import Output, Reading, ReadOptions, WriteOptions
from .sheet import recognises


def read(path: Path, options: ReadOptions) -> Reading:
    from . import lif3, sheet
    from .reader import to_reading

    syntax = sheet if sheet.recognises(path) else lif3
    return to_reading(syntax.parse(path, options.encoding))


def write_lif3(datasets: Sequence[Dataset], options: WriteOptions) -> Output:
    from . import lif3
    from .writer import to_key

    key, dropped, size = to_key(datasets, lif3.KEEPS)
    return Output(lif3.serialise(key, dropped), dropped=+dropped, size=size)


def write_lucid_csv(datasets: Sequence[Dataset], options: WriteOptions) -> Output:
    from . import sheet
    from .writer import to_key

    key, dropped, size = to_key(datasets, frozenset())
    return Output(
        sheet.serialise(key, dropped), dropped=+dropped, diagnostics=key.diagnostics, size=size
    )
