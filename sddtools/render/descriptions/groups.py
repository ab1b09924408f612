"""What a description leaves to others: the genus, and a table of statistics."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...model import Measurement
from ...model.names import scientific_names
from ..documents import Table
from ..flowing import column_heading
from ..phrases import Phrase, capitalised, phrase, styled
from . import figures
from .prose import Describer


class Genus(NamedTuple):
    name: Phrase
    species: list[int]
    shared: set[int]
    """The characters of which all its species say the same."""


def genera(describer: Describer, taxa: Sequence[int]) -> Iterator[Genus]:
    """Those with several species here that share something, and no description of their own."""
    rows, members = describer.dataset.taxa, dict[str, list[int]]()
    names = scientific_names(rows[taxon].name for taxon in taxa)
    for taxon, name in zip(taxa, names, strict=True):
        if name and not name.genus.endswith("."):
            members.setdefault(name.genus, []).append(taxon if name.species else -1)
    for genus, species in members.items():
        if -1 in species or len({rows[taxon].main_id for taxon in species}) < 2:
            continue
        first, *others = (describer.statements(taxon) for taxon in species)
        shared = {index for index, _ in set(first).intersection(*others)}
        if shared := {index for index in shared if describer.dataset.characters[index].observable}:
            yield Genus(styled(phrase(genus), "i"), species, shared)


def statistics_table(describer: Describer, taxon: int) -> list[Table]:
    """Empty if no measurement has a mean, a median or a sample size beside its range."""
    words, rows = describer.cells.words, []
    row = describer.matrix.rows[taxon]
    for index in filter(row.__contains__, describer.measured):
        found = row[index].cell
        for value in found.all_values() if found else ():
            if not isinstance(value, Measurement) or value.mean is value.median is value.n is None:
                continue
            if said := figures.tabulated(value, words.characters[index], words.say):
                rows.append([capitalised(column_heading(words, index)), *map(phrase, said)])
    say = words.say
    mean = f"{say('mean').capitalize()} ± {say('SD')}"
    header = [say("Character"), say("Range"), mean, say("median").capitalize(), "n"]
    used = [n for n in range(len(header)) if any(row[n] for row in rows)]
    kept = [[row[n] for n in used] for row in rows]
    return [Table([phrase(header[n]) for n in used], kept)] if rows else []
