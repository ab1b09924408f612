"""An article or a manuscript, as the data set that its descriptions and keys give."""

from pathlib import Path

from ..literature.assembly import Assembly
from ..literature.corpus import Corpus
from ..literature.proofing import check_keys
from ..model import Place
from .base import Reading, ReadOptions


def read(path: Path, options: ReadOptions) -> Reading:
    corpus = Corpus([path], options.encoding)

    def locate(taxon: int | None, character: int | None) -> Place:
        if taxon is None:
            return Place(str(path))
        return corpus.beginning(corpus.rows[taxon])

    datasets = (Assembly(corpus).dataset,)
    return Reading(datasets, corpus.diagnostics, (locate,), proofread=lambda: check_keys(corpus))
