"""DELTA text files. docs/delta.md says what is read and written."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ...matrix.derived import fold_derived
from ...model import DataError, Dataset, Diagnostic, Locator, Place, has_errors
from ...model.text import plain, slug
from ..base import Output, Reading, ReadOptions, WriteOptions
from . import codes
from .files import EXTRAS, directive_files, gather, gather_texts, looks_like_delta
from .reader import read_native

__all__ = ["looks_like_delta", "own_files", "read", "write"]


def read(path: Path, options: ReadOptions) -> Reading:
    """A folder with no DELTA files of its own holds a data set in each subfolder."""
    places = [path]
    if path.is_dir() and not directive_files(path):
        inner = [p for p in path.iterdir() if p.is_dir() and directive_files(p)]
        places = sorted(inner, key=_natural_order)
    if not places:
        raise DataError([codes.NOT_DELTA("The folder holds no DELTA files.", Place(str(path)))])
    datasets, diagnostics, locators = zip(*(_read_one(p, options) for p in places), strict=True)
    return Reading(datasets, [d for found in diagnostics for d in found], locators)


def _natural_order(path: Path) -> str:
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(9), path.name)


def _read_one(path: Path, options: ReadOptions) -> tuple[Dataset, list[Diagnostic], Locator]:
    sources = gather(path, options.encoding)
    dataset, diagnostics, locate = read_native(sources, path)
    if (extras := sources.root / EXTRAS).is_file():
        from .extras import apply_extras

        dataset, reported = apply_extras(dataset, extras)
        diagnostics += reported
        if any(cell.derived for taxon in dataset.taxa for cell in taxon.cells.values()):
            dataset = fold_derived(dataset, missing_is_unknown=False)
    return dataset, diagnostics, locate


def own_files(folder: Path) -> list[Path]:
    """The files that new output replaces. A user's pictures and overlays are not among them."""
    numbered = [p for p in folder.iterdir() if p.is_dir() and re.match("[0-9]+-", p.name)]
    files = [path for inner in (folder, *numbered) for path in directive_files(inner)]
    extras = (inner / EXTRAS for inner in (folder, *numbered))
    return files + [p for p in extras if p.is_file() and b"\nremainder:" in p.read_bytes()]


def write(datasets: Sequence[Dataset], options: WriteOptions) -> Output:
    from ...remainder import count_losses, find_remainder
    from .writer import spell_out_stray_variants, write_native

    files: dict[str, bytes] = {}
    unseen: Counter[str] = Counter()
    diagnostics: list[Diagnostic] = []
    for number, dataset in enumerate(map(spell_out_stray_variants, datasets), 1):
        texts = write_native(dataset, diagnostics)
        native, complaints, _ = read_native(gather_texts(texts), Path())
        if has_errors(complaints):
            raise DataError(
                [codes.UNWRITABLE(d.message) for d in complaints if d.severity == "error"]
            )
        own = {name: text.replace("\n", "\r\n").encode("cp1252") for name, text in texts.items()}
        if remainder := find_remainder(dataset, native):
            from .extras import write_extras

            own[EXTRAS] = write_extras(remainder)
            unseen += count_losses(remainder)
        folder = f"{number}-{slug(plain(dataset.label), 'dataset')}/" if len(datasets) > 1 else ""
        files |= {folder + name: content for name, content in own.items()}
    return Output(files, unseen, diagnostics=diagnostics)
