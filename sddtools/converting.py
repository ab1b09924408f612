"""Writing data sets, and converting from one format to another."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path

from .checks import check
from .files.folders import private_file
from .formats import registry
from .formats.base import Output, WriteOptions
from .io.inputs import is_rewritten_whole, note_source
from .io.loading import Data, StrPath, load, main_dataset, read_all, without_gc
from .io.saving import check_free, is_stream, keep_copy, save_file, save_folder, saving_private
from .model import Code, DataError, Dataset, Diagnostic, Entity, Place, has_errors
from .model.views import Brief
from .privacy import without_private

Selection = Iterable[str | int] | Callable[[Sequence[Entity]], Iterable[str | int] | None] | None
"""Numbers from 1, ids and labels, or a function that picks them once the data are read."""

COMMENTS_KEPT = Code(
    "comments-kept-aside",
    "warning",
    "A file was written again in place. Its comments are no part of the data, so a copy was kept.",
    "Carry over the comments that you want, and delete the copy.",
)


@dataclass(frozen=True, repr=False)
class Conversion(Brief):
    """What was written, and what did not come through natively."""

    datasets: tuple[Dataset, ...]
    format: str
    unseen: Counter[str]
    """Kept for sddtools, but hidden from other programs: a count for each kind."""
    dropped: Counter[str]
    """Left out by a one-way format."""
    diagnostics: list[Diagnostic]
    private: Counter[str] = field(default_factory=Counter)
    """The private facts of the data, by kind."""
    private_in: dict[str, int] = field(default_factory=dict)
    """How many of them each file or folder holds. The rest were left out."""
    written: bool = True
    size: tuple[int, int] = (0, 0)
    """How many taxa and characters the output has."""


def write(
    data: Data | Sequence[Dataset],
    path: StrPath,
    format: str | None = None,
    *,
    force: bool = False,
    public: bool = False,
    native_moments: bool = False,
    creator: str | None = None,
    licence: str | None = None,
) -> Conversion:
    """Save data in any format, and say what other programs will not see of them.

    Not even `force` replaces a file that this process has read, except with all of its data
    sets, characters and taxa, in its own format.

    Parameters:
        data: A data set, several, or a path.
        path: The file to write, or the folder for DELTA. Its name gives the format.
        format: The format, if the name does not say. DELTA needs "delta".
        force: Replace output that exists.
        public: Leave out every private fact.
        native_moments: In SDD, also write estimates as calculated values.
        creator, licence: Who made the key, and its licence, which Clavis requires.

    >>> sddtools.write(sddtools.read("samples/maples"), "out/maples.xml").format
    'sdd'
    """
    if isinstance(data, Sequence) and not isinstance(data, str):
        datasets = tuple(data)
    else:
        datasets = read_all(data)
    target = registry.for_output(Path(path), format)
    check_free(Path(path), force)
    options = WriteOptions(native_moments, creator, licence)
    return _write(datasets, Path(path), target, options, force=force, public=public)


def _write(
    datasets: tuple[Dataset, ...],
    path: Path,
    target: registry.Format,
    options: WriteOptions,
    *,
    force: bool,
    public: bool,
    strict: bool = False,
    earlier: Sequence[Diagnostic] = (),
) -> Conversion:
    keeps_private = target.lossless and not public
    with without_gc():
        censored = [without_private(dataset) for dataset in datasets]
        private = sum((counts for _, counts in censored), Counter[str]())
        shown = datasets if keeps_private else [dataset for dataset, _ in censored]
        output = target.write(
            shown, replace(options, may_be_private=keeps_private and bool(private))
        )
    held = {str(path): (private - output.private).total()} if keeps_private else {}
    if output.private_file and not is_stream(path):
        held[str(private_file(path))] = output.private.total()
    held = {file: count for file, count in held.items() if count}
    diagnostics = [*earlier, *output.diagnostics]
    size = output.size or (
        sum(len(dataset.taxa) for dataset in datasets),
        sum(len(dataset.characters) for dataset in datasets),
    )
    result = Conversion(
        datasets, target.name, output.unseen, output.dropped, diagnostics, private, held, size=size
    )
    hides_private = not public and held.get(str(path), 0) < private.total()
    missed = output.unseen or output.dropped or hides_private
    if strict and (missed or any(d.code.startswith("remainder-") for d in diagnostics)):
        return replace(result, private_in={}, written=False)
    rewriting = not (public and private) and is_rewritten_whole(path, target.name, datasets)
    if rewriting and _loses_comments(path, target, output):
        message = f"The old file, with its comments, is kept as {keep_copy(path)}."
        diagnostics.append(COMMENTS_KEPT(message, Place(str(path))))
    _save(output, path, target, force, rewriting)
    if rewriting:
        note_source(path, target.name, datasets)
    return result


def _loses_comments(path: Path, target: registry.Format, output: Output) -> bool:
    if not (isinstance(output.content, bytes) and target.comment and path.is_file()):
        return False
    comments = re.findall(target.comment, path.read_bytes().replace(b"\0", b""))
    return any(comment not in output.content for comment in comments)


def _save(
    output: Output, path: Path, target: registry.Format, force: bool, rewriting: bool
) -> None:
    content, beside = output.content, output.private_file
    with (
        nullcontext()
        if beside is None or is_stream(path)
        else saving_private(path, beside, force=force, rewriting=rewriting)
    ):
        if isinstance(content, bytes):
            save_file(path, content, force=force, rewriting=rewriting)
        else:
            found = target.survey(path, content) if path.is_dir() else None
            save_folder(path, content, found, rewriting=rewriting)


def convert(
    source: Data,
    destination: StrPath,
    format: str | None = None,
    *,
    dataset: str | int | None = None,
    encoding: str | None = None,
    force: bool = False,
    keep_going: bool = False,
    strict: bool = False,
    public: bool = False,
    native_moments: bool = False,
    creator: str | None = None,
    licence: str | None = None,
    include_taxa: Selection = None,
    include_characters: Selection = None,
) -> Conversion:
    """Read a source, check it, and write it in another format.

    Input that cannot be read raises DataError. Inconsistent data are carried over, with warnings.

    Parameters:
        source: A path, a data set or a DataFrame.
        destination, format, force, public, native_moments, creator, licence: As for `write`.
        dataset, encoding, keep_going: As for `read`.
        strict: Write nothing if other programs would miss anything.
        include_taxa, include_characters: Write only these, as `subset` does.

    >>> sddtools.convert("samples/maples", "out/maples.yaml").written
    True
    """
    target = registry.for_output(Path(destination), format)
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
    path = Path(destination)
    return _write(
        datasets,
        path,
        target,
        options,
        force=force,
        public=public,
        strict=strict,
        earlier=diagnostics,
    )
