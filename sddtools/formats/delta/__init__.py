"""DELTA text files. docs/delta.md says what is read and written."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ...files.folders import folder_of, private_file
from ...matrix.derived import fold_derived
from ...model import DataError, Dataset, Diagnostic, Locator, Place, has_errors
from ...model.text import plain, slug
from ..base import Output, Reading, ReadOptions, WriteOptions
from . import codes
from .files import EXTRAS, Sources, gather, gather_texts, recognises
from .reader import read_native
from .runs import DeltaRun
from .survey import dataset_folders, survey


def read(path: Path, options: ReadOptions) -> Reading:
    places = dataset_folders(path) if path.is_dir() else [path]
    if not places:
        raise DataError([codes.NOT_DELTA("The folder holds no DELTA files.", Place(str(path)))])
    read = [_read_one(one, place) for place in places for one in gather(place, options.encoding)]
    datasets, diagnostics, locators = zip(*read, strict=True)
    reported = [d for found in diagnostics for d in found]
    folder = folder_of(path)
    if private_file(folder).is_file():
        from ...remainder import apply_private

        datasets, found = apply_private(datasets, folder, ids_kept=False)
        reported += found
    return Reading(datasets, reported, locators)


def _read_one(sources: Sources, path: Path) -> tuple[Dataset, list[Diagnostic], Locator]:
    dataset, diagnostics, locate = read_native(sources, path)
    if sources.has_extras and (extras := sources.root / EXTRAS).is_file():
        from .extras import apply_extras

        dataset, reported = apply_extras(dataset, extras)
        diagnostics += reported
        dataset = _folded(dataset)
    return dataset, diagnostics, locate


def _folded(dataset: Dataset) -> Dataset:
    """Without the values that were spelt out for stray variants."""
    if any(cell.derived for taxon in dataset.taxa for cell in taxon.cells.values()):
        return fold_derived(dataset, missing_is_unknown=False)
    return dataset


def write(datasets: Sequence[Dataset], options: WriteOptions) -> Output:
    from ...privacy import without_private
    from ...remainder import count_losses, find_remainder, write_private
    from ...remainder.rename import with_ids_of
    from .extras import write_extras
    from .text_out import as_bytes
    from .writer import spell_out_stray_variants, write_native

    files: dict[str, bytes] = {}
    unseen: Counter[str] = Counter()
    private: Counter[str] = Counter()
    diagnostics: list[Diagnostic] = []
    in_folder = list(datasets)
    for index, dataset in enumerate(map(spell_out_stray_variants, datasets)):
        texts = write_native(dataset, diagnostics)
        native, complaints, _ = read_native(gather_texts(texts), Path())
        if has_errors(complaints):
            raise DataError(
                [codes.UNWRITABLE(d.message) for d in complaints if d.severity == "error"]
            )
        own = {name: as_bytes(text) for name, text in texts.items()}
        if dataset != native:
            public, renamed = dataset, with_ids_of(dataset, native)
            if options.may_be_private:
                public, kept_out = without_private(dataset, said=renamed)
                private += kept_out
            if public != dataset:
                in_folder[index] = _folded(public)
            if remainder := find_remainder(public, native, renamed):
                own[EXTRAS] = write_extras(remainder)
                unseen += count_losses(remainder)
        title = slug(plain(dataset.label), "dataset")
        folder = f"{index + 1}-{title}/" if len(datasets) > 1 else ""
        files |= {folder + name: content for name, content in own.items()}
    beside = write_private(datasets, in_folder)
    return Output(files, unseen, diagnostics=diagnostics, private=private, private_file=beside)


run_for = DeltaRun
