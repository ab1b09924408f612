"""Published descriptions and keys, to a data set."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from .converting import Conversion, write
from .editing.threeway import ThreeWay, came_from
from .files.archive import is_workbook
from .formats import registry
from .formats.base import WriteOptions
from .io.loading import StrPath, load, main_dataset, usable, without_gc
from .io.saving import check_free, keep_copy, save_file
from .literature.assembly import Assembly, Score
from .literature.corpus import Corpus
from .model import Dataset, Diagnostic, UsageError
from .model.views import Brief
from .ranges.readings import figures_json

_PROPERTIES = {"depth": "height", "span": "width", "distance": "other", "weight": "other"}
"""Where the JSON has no name of its own for one."""


@dataclass(frozen=True, repr=False)
class Extraction(Brief):
    """A data set that was read from the literature, and each statement that went into it."""

    dataset: Dataset
    measurements: list[dict[str, Any]]
    states: list[dict[str, Any]]
    unread: list[dict[str, str]]
    """The phrases whose figures were left out, each with the reason."""
    figures: int
    """How many expressions of figures the descriptions have."""
    diagnostics: list[Diagnostic]
    sources: tuple[Path, ...]

    def to_json(self) -> dict[str, Any]:
        """What `extract --json` prints."""
        taxa = [taxon.name for taxon in self.dataset.taxa if not taxon.excluded]
        lists = ("measurements", "states", "unread", "diagnostics")
        return {"taxa": taxa, **{name: getattr(self, name) for name in lists}}

    def save(self, path: StrPath, format: str | None = None, *, force: bool = False) -> Conversion:
        """Write the data set. Corrections in a workbook from an earlier run are kept.

        Parameters:
            path, format, force: As for `write`.
        """
        path, xlsx = Path(path), registry.XLSX
        check_free(path, force)
        is_again = (
            path.is_file() and is_workbook(path) and registry.for_output(path, format) == xlsx
        )
        if not is_again or any(map(path.samefile, self.sources)):
            return write(self.dataset, path, format, force=force)
        origins = xlsx.origins(path)
        merged, noticed = self.dataset, []
        if origins and came_from(origins[0], self.dataset):
            reading = load(path)
            corrected = main_dataset(usable(reading, keep_going=False))
            merge = ThreeWay(
                merged, corrected, origins[0], reading.locators[0], "replace", deletes=True
            )
            merged, noticed = merge.merged(), merge.diagnostics
        # Its origin is what was read this time, so that the corrections still show as edits.
        output = xlsx.write([merged], WriteOptions(origin=self.dataset))
        assert isinstance(output.content, bytes)
        keep_copy(path)
        save_file(path, output.content, force=True, rewriting=True)
        size = len(merged.taxa), len(merged.characters)
        return Conversion((merged,), xlsx.name, output.unseen, output.dropped, noticed, size=size)


def extract(
    sources: StrPath | Sequence[StrPath],
    *,
    glossary: StrPath | None = None,
    encoding: str | None = None,
) -> Extraction:
    """Read the descriptions and keys in articles, floras or manuscripts.

    Parameters:
        sources: One file or several: text, Markdown, Word, HTML, PDF, TaxPub or Plazi XML, a
            Darwin Core Archive, or a table of names and descriptions.
        glossary: A YAML file of more terms and parts.
        encoding: Of text whose encoding is guessed wrongly.

    >>> sddtools.extract("samples/sedges.txt").measurements[0]["text"]
    '15–40 cm tall'
    """
    paths = [Path(path) for path in ([sources] if isinstance(sources, str | PathLike) else sources)]
    if not paths:
        raise UsageError("Name at least one source.")
    with without_gc():
        corpus = Corpus(paths, encoding, Path(glossary) if glossary else None)
        assembly, rows = Assembly(corpus), {name: row for row, name in enumerate(corpus.rows)}
        scores = sorted(
            assembly.scores,
            key=lambda score: (rows[score.taxon], score.description, score.statement.start),
        )
        entries = [_entry(score, corpus) for score in scores]
    unread = [
        {
            "taxon": treatment.name,
            "text": one.text,
            "reason": one.reason,
            "place": treatment.place(one.start),
        }
        for treatment, description in zip(corpus.treatments, corpus.descriptions, strict=True)
        for one in description.unread
    ]
    return Extraction(
        assembly.dataset,
        [entry for entry in entries if "range" in entry],
        [entry for entry in entries if "states" in entry],
        unread,
        sum(description.figure_count for description in corpus.descriptions),
        corpus.diagnostics,
        tuple(paths),
    )


def _entry(score: Score, corpus: Corpus) -> dict[str, Any]:
    said, treatment = score.statement, corpus.treatments[score.description]
    part = said.part.owner if said.part.is_implied and said.part.owner else said.part
    entry: dict[str, Any] = {
        "taxon": score.taxon,
        "character": score.character,
        "structure": part.printed,
    }
    if said.figures:
        entry |= {
            "property": _PROPERTIES.get(said.property, said.property),
            "range": figures_json(said.figures),
        }
    else:
        entry["states"] = list(dict.fromkeys(quality.name for quality in said.states))
    return entry | {
        "text": said.text,
        "phrase": treatment.description.text[said.start : said.end],
        "place": treatment.place(said.start),
        "inherited_from": score.inherited_from or None,
    }
