"""Opening data in any format: a file, a folder, or a zip of either."""

import codecs
import gc
import os
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, Union, cast

from ..files import archive
from ..files.folders import PREVIOUS, PRIVATE_SUFFIX, is_clutter
from ..files.reading import note_input, noting_guesses
from ..formats import registry
from ..formats.base import Reading, ReadOptions
from ..formats.runs import scaling_notice
from ..model import (
    Code,
    DataError,
    Dataset,
    Diagnostic,
    Locator,
    Place,
    UsageError,
    find,
    has_errors,
    unlocated,
)
from .inputs import note_source, was_read

if TYPE_CHECKING:
    from pandas import DataFrame

StrPath = str | os.PathLike[str]
Input = Union[StrPath, "DataFrame"]
Data = Union[Dataset, StrPath, "DataFrame"]
_MAX_OVERLAYS = 16

BAD_BASE = Code(
    "overlay-base",
    "error",
    "What an overlay extends is missing, leads back to the overlay, or lies outside its zip.",
    "Correct the path after `extends`, which is relative to the overlay.",
)
INTERRUPTED = Code(
    "save-interrupted",
    "warning",
    "A command was killed while it replaced the files of a folder. The earlier ones are whole.",
    f"Run that command again, or move the files of {PREVIOUS} back and delete it.",
)


@contextmanager
def without_gc() -> Iterator[None]:
    """The model has no cycles, and looking for them can double the time to build it."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


class Source:
    """Data ready to be read, with any zip unpacked."""

    def __init__(self, given: Path, unpacked: Path | None) -> None:
        self._given, self._unpacked = given, unpacked
        self._content = _content_of(unpacked, given) if unpacked else given
        self.path = _as_last_saved(self._content)
        with noting_guesses():  # a first look, which --encoding may yet override
            self.format = registry.detect(self.path)
        self._is_overlay = False

    def read(
        self, encoding: str | None, opened: tuple[Path, ...] = (), dataset: str | int | None = None
    ) -> Reading:
        try:
            encoding = encoding and codecs.lookup(encoding).name
        except LookupError:
            raise UsageError(f'There is no encoding "{encoding}".') from None
        trail = (*opened, self.path.resolve())

        def open_base(base: Path) -> Reading:
            if fault := self._fault_of_base(base, trail):
                raise DataError([BAD_BASE(f"{base} {fault}.", Place(str(self.path)))])
            self._is_overlay = True
            with open_source(base) as source:
                source._unpacked = source._unpacked or self._unpacked
                return source.read(encoding, trail)

        try:
            with noting_guesses() as guesses:
                reading = self.format.read(self.path, ReadOptions(open_base, encoding, dataset))
        except DataError as error:
            raise DataError(self.shown([*error.diagnostics, *guesses])) from None
        locators = tuple(map(self._shown_locator, reading.locators))
        diagnostics = self.shown([*reading.diagnostics, *guesses])
        if not self._is_overlay:  # or its base has said so
            diagnostics += (d for one in reading.datasets for d in scaling_notice(one))
        if self.path != self._content:
            message = f"Saving was interrupted, so the earlier files in {PREVIOUS} are read."
            diagnostics.insert(0, INTERRUPTED(message, Place(str(self._given))))
        pairs, proofread = zip(reading.datasets, locators, strict=True), reading.proofread
        return Reading(
            tuple(_refreshed(*pair, diagnostics) for pair in pairs),
            diagnostics,
            locators,
            reading.picked,
            proofread and (lambda: self.shown(proofread())),
        )

    def allow_rewriting(self, reading: Reading) -> None:
        """If that reading took in all that is there, and nothing from elsewhere."""
        unapplied = any(d.code.startswith("remainder-") for d in reading.diagnostics)
        is_partial = reading.picked or unapplied or has_errors(reading.diagnostics)
        if self._unpacked or self._is_overlay or is_partial or not self.format.lossless:
            return
        home = self._given
        if self.format.is_folder and home.is_file():
            home = home.parent
            if not all(map(was_read, self.format.survey(home, {}).standing)):
                return
        note_source(home, self.format.name, reading.datasets)

    def _fault_of_base(self, base: Path, trail: tuple[Path, ...]) -> str:
        if self._unpacked and not base.resolve().is_relative_to(self._unpacked.resolve()):
            return "lies outside the zip"
        if base.resolve() in trail or len(trail) > _MAX_OVERLAYS:
            return f"leads back to this overlay, or through more than {_MAX_OVERLAYS} others"
        return "" if base.exists() else "does not exist"

    def _shown_file(self, file: str | None) -> str | None:
        """Name a member by its zip, not by where it was unpacked."""
        if file and self._unpacked and archive.is_zip(self._given):
            return file.replace(str(self._unpacked), str(self._given))
        return file

    def shown(self, diagnostics: Sequence[Diagnostic]) -> list[Diagnostic]:
        if not self._unpacked:
            return list(diagnostics)
        return [replace(d, file=self._shown_file(d.file)) for d in diagnostics]

    def _shown_locator(self, locate: Locator) -> Locator:
        def shown(taxon: int | None, character: int | None) -> Place:
            place = locate(taxon, character)
            return replace(place, file=self._shown_file(place.file))

        return shown if self._unpacked else locate


def _refreshed(dataset: Dataset, locate: Locator, diagnostics: list[Diagnostic]) -> Dataset:
    """No estimate outlives an edit to its range."""
    numeric = [character.id for character in dataset.characters if character.numeric]
    cells = chain.from_iterable(map(taxon.cells.get, numeric) for taxon in dataset.taxa)
    if not any(cell.estimate for cell in filter(None, cells)):
        return dataset
    from ..matrix.estimates import refresh

    dataset, reported = refresh(dataset, locate)
    diagnostics += reported
    return dataset


@contextmanager
def open_source(path: StrPath) -> Iterator[Source]:
    given = Path(path)
    if not given.exists():  # a name typed here may have been stored by macOS, or the reverse
        spellings = (Path(unicodedata.normalize(form, str(given))) for form in ("NFC", "NFD"))
        given = next(filter(Path.exists, spellings), given)
    if not given.exists():
        raise UsageError(f"There is no file or folder {given}.")
    note_input(given)
    with without_gc():
        if not archive.is_zip(given) or archive.is_workbook(given) or archive.is_document(given):
            yield Source(given, None)
            return
        from tempfile import TemporaryDirectory

        with TemporaryDirectory() as folder:
            archive.unpack(given, Path(folder))
            yield Source(given, Path(folder))


def _is_beside_data(path: Path) -> bool:
    return is_clutter(path) or path.name.endswith(PRIVATE_SUFFIX) or path.name == "extras.yaml"


def _content_of(folder: Path, given: Path) -> Path:
    """The one data set in a zip, whatever notes, pictures and tables were packed with it."""
    inner = [path for path in sorted(folder.iterdir()) if not _is_beside_data(path)]
    if len(inner) == 1:
        return _content_of(inner[0], given) if inner[0].is_dir() else inner[0]
    files = [path for path in inner if path.is_file()]
    if any(map(registry.is_part_of_folder, files)):
        return folder
    found = {path: kind for path in files if (kind := registry.by_content(path))}
    chosen = [path for path in found if found[path] not in registry.TABLES]
    chosen = chosen or [p for p in files if p not in found and registry.is_data_file(p)] or [*found]
    if len(chosen) > 1:
        names = ", ".join(path.name for path in chosen)
        raise UsageError(f"{given} holds several data files ({names}). Unpack it and name one.")
    if chosen:
        return chosen[0]
    holders = [path for path in inner if path.is_dir() and find_sources(path)]
    return _content_of(holders[0], given) if len(holders) == 1 else folder


def _as_last_saved(path: Path) -> Path:
    """Where a save was killed half way, the files that it was replacing."""
    for folder in (path, *path.parents[:2]):
        if (kept := folder / PREVIOUS / path.relative_to(folder)).exists():
            return kept
    return path


def load(path: Data, *, dataset: str | int | None = None, encoding: str | None = None) -> Reading:
    """Read a source, and keep the warnings and errors that reading it gave.

    Unlike `read`, this raises DataError only if nothing at all can be read.

    Parameters:
        path: A file, a folder of DELTA files, a zip of either, or a pandas DataFrame.
        dataset: Which data set to read, if there are several. The default is all.
        encoding: Of text that is not Unicode. The default is a guess.

    >>> reading = sddtools.load("samples/archive/clovers")
    >>> len(reading.datasets), reading.diagnostics[0].line
    (1, 19)
    """
    if isinstance(path, Dataset):
        return Reading((path,), [], (unlocated,))
    if not isinstance(path, str | os.PathLike):
        return registry.CSV.read(cast(Any, path), ReadOptions(load))
    with open_source(path) as source:
        reading = source.read(encoding, dataset=dataset)
        source.allow_rewriting(reading)
        return pick(reading, dataset)


def find_sources(folder: StrPath) -> list[Path]:
    """List the data sets under a folder: DELTA folders, zips, and files in the other formats.

    Parameters:
        folder: It is searched to any depth.

    >>> [path.name for path in sddtools.find_sources("samples/archive")]
    ['clovers', 'gulls.csv', 'newts.xml', 'willows']
    """
    found, has_delta = [], False
    for path in sorted(Path(folder).iterdir()):
        if _is_beside_data(path) or (path.is_dir() and path.is_symlink()):
            continue
        if path.name == PREVIOUS:
            has_delta = True
        elif path.is_dir():
            found += find_sources(path)
        elif not path.is_file():
            continue
        elif path.suffix.lower() == ".zip" or registry.is_data_file(path):
            found.append(path)
        else:
            has_delta = has_delta or registry.is_part_of_folder(path)
    return [Path(folder)] * has_delta + found


def pick(reading: Reading, dataset: str | int | None) -> Reading:
    if dataset is None or reading.picked:
        return reading
    index = find(reading.datasets, dataset, "data set")
    picked, locate = reading.datasets[index], reading.locators[index]
    return Reading((picked,), reading.diagnostics, (locate,), proofread=reading.proofread)


def main_dataset(datasets: Sequence[Dataset]) -> Dataset:
    """The only data set, or the only one that has descriptions or keys."""
    candidates = [d for d in datasets if d.taxa or d.keys] if len(datasets) > 1 else datasets
    if len(candidates) != 1:
        names = "; ".join(f"{number}: {d.name}" for number, d in enumerate(datasets, 1))
        raise UsageError(f"There are {len(datasets)} data sets ({names}). Pick one with --dataset.")
    return candidates[0]


def read_all(
    path: Data, *, encoding: str | None = None, keep_going: bool = False
) -> tuple[Dataset, ...]:
    """Read every data set of a source, such as each sheet of a workbook.

    Parameters:
        path, encoding, keep_going: As for `read`.

    >>> len(sddtools.read_all("samples/maples"))
    1
    """
    return usable(load(path, encoding=encoding), keep_going)


def usable(reading: Reading, keep_going: bool) -> tuple[Dataset, ...]:
    if has_errors(reading.diagnostics) and not keep_going:
        raise DataError(reading.diagnostics)
    return reading.datasets


def read(
    path: Data,
    dataset: str | int | None = None,
    *,
    encoding: str | None = None,
    keep_going: bool = False,
) -> Dataset:
    """Read one data set, in any format. Input that cannot be read raises DataError.

    Parameters:
        path: A file, a folder of DELTA files, a zip of either, or a pandas DataFrame that has
            a row for each taxon.
        dataset: Which data set, if there are several: its number from 1, id or label.
        encoding: Of text that is not Unicode. The default is a guess.
        keep_going: Leave out what cannot be read, and return the rest.

    >>> maples = sddtools.read("samples/maples")
    >>> maples.taxa[0].name
    'Acer campestre'
    """
    return main_dataset(usable(load(path, dataset=dataset, encoding=encoding), keep_going))
