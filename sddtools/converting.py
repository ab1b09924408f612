"""Writing data sets, and converting from one format to another."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from .checks import check
from .files import archive
from .formats import registry
from .formats.base import Output, WriteOptions
from .io.loading import StrPath, load, main_dataset, without_gc
from .io.saving import check_free, save_file, save_folder
from .model import DataError, Dataset, Diagnostic, Entity, UsageError, has_errors

Selection = Iterable[str | int] | Callable[[Sequence[Entity]], Iterable[str | int] | None] | None
"""Numbers from 1, ids and labels, or a function that picks them once the data are read."""


@dataclass(frozen=True)
class Conversion:
    """What was written, and what did not come through natively."""

    datasets: tuple[Dataset, ...]
    format: str
    unseen: Counter[str]
    """Kept for sddtools, but hidden from other programs: a count for each kind."""
    dropped: Counter[str]
    """Left out by a one-way format."""
    diagnostics: list[Diagnostic]
    written: bool = True


def write(
    data: Dataset | Sequence[Dataset],
    path: StrPath,
    format: str | None = None,
    *,
    force: bool = False,
    native_moments: bool = False,
    creator: str | None = None,
    licence: str | None = None,
) -> Conversion:
    """The format follows the name unless given. DELTA is a folder."""
    datasets = (data,) if isinstance(data, Dataset) else tuple(data)
    target = registry.for_output(Path(path), format)
    check_free(Path(path), force)
    with without_gc():
        output = target.write(datasets, WriteOptions(native_moments, creator, licence))
    _save(output, Path(path), force)
    return Conversion(datasets, target.name, output.unseen, output.dropped, output.diagnostics)


def check_spares_input(out: Path, source: Path, rewriting: registry.Format | None = None) -> None:
    """Not even `force` replaces an input, unless with all of it, in its own lossless format."""
    if not (out.exists() and source.exists()):
        return
    if out.samefile(source):
        is_lossless = rewriting in (registry.DELTA, registry.SDD, registry.YAML)
        if is_lossless and not archive.is_zip(out) and registry.detect(out) == rewriting:
            return
    elif not (source.is_dir() and out.is_file() and out.parent.samefile(source)):
        return
    else:
        from .formats.delta import own_files

        if not any(map(out.samefile, own_files(source))):
            return
    raise UsageError(f"{out} is an input, and would be overwritten. Give the output another name.")


def _save(output: Output, path: Path, force: bool) -> None:
    if isinstance(output.content, bytes):
        save_file(path, output.content, force=force)
    else:
        from .formats.delta import own_files

        save_folder(path, output.content, force=force, own_files=own_files)


def convert(
    source: StrPath,
    destination: StrPath,
    format: str | None = None,
    *,
    dataset: str | int | None = None,
    encoding: str | None = None,
    force: bool = False,
    keep_going: bool = False,
    strict: bool = False,
    native_moments: bool = False,
    creator: str | None = None,
    licence: str | None = None,
    include_taxa: Selection = None,
    include_characters: Selection = None,
) -> Conversion:
    """Unreadable input raises DataError. Inconsistent data are carried over, with warnings.

    With `strict`, nothing is written if other programs would miss anything.
    """
    target = registry.for_output(Path(destination), format)
    is_whole = dataset is None and include_taxa is None and include_characters is None
    rewriting = target if is_whole and not keep_going else None
    check_spares_input(Path(destination), Path(source), rewriting)
    check_free(Path(destination), force)
    with without_gc():
        reading = load(source, dataset=dataset, encoding=encoding)
        diagnostics = list(reading.diagnostics)
        if has_errors(diagnostics) and not keep_going:
            raise DataError(diagnostics)
        for one, locate in zip(reading.datasets, reading.locators, strict=True):
            diagnostics += (d.as_warning() for d in check(one, locate, advice=False))
        datasets, options = reading.datasets, WriteOptions(native_moments, creator, licence)
        if include_taxa is not None or include_characters is not None:
            from .editing.subset import left_out, subset

            whole = main_dataset(datasets)
            taxa = include_taxa(whole.taxa) if callable(include_taxa) else include_taxa
            chosen = include_characters
            characters = chosen(whole.characters) if callable(chosen) else chosen
            datasets = (subset(whole, taxa=taxa, characters=characters),)
            diagnostics += left_out(whole, datasets[0])
            numbers = {c.id: number for number, c in enumerate(whole.characters, 1)}
            options = WriteOptions(native_moments, creator, licence, numbers)
        output = target.write(datasets, options)
    diagnostics += output.diagnostics
    left_behind = any(d.code.startswith("remainder-") for d in diagnostics)
    written = not (strict and (output.unseen or output.dropped or left_behind))
    if written:
        _save(output, Path(destination), force)
    return Conversion(datasets, target.name, output.unseen, output.dropped, diagnostics, written)
