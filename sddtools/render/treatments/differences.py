"""The table that sets all the taxa of a treatment side by side."""

from collections.abc import Iterator, Sequence

from ...keys.diagnosis import Separations
from ...keys.types import Key
from ...matrix.naming import names_taxa
from ..descriptions.cells import CellWords
from ..descriptions.prose import Describer
from ..documents import Block, Paragraph, Table
from ..flowing import column_heading
from ..names import name_list, short_names
from ..phrases import Phrase, capitalised, cut, ended, joined, phrase, words_of

_MARKS = (("?", "unknown"), ("–", "not applicable"))
_MOST_CHARACTERS = 20
_MOST_TAXA = 7
"""In one table. More are shared out among several."""


def difference_tables(describer: Describer, taxa: Sequence[int], key: Key) -> Iterator[Block]:
    """The characters of the key, and then those that separate most pairs of taxa."""
    matrix = describer.matrix
    cells = CellWords(matrix, statistics=False, flowing=True, asides=False)
    separations = Separations(matrix, taxa)
    pairs = dict.fromkeys(separations.questions, 0)
    for taxon in taxa:
        for index, others in separations.of(taxon).items():
            pairs[index] += others.bit_count()
    leads = [lead for couplet in key.couplets for lead in couplet.leads]
    keyed = {c for lead in leads for s in (lead.statement, *lead.confirmatory) for c in s.subject}
    useful = [
        index
        for index in pairs
        if index in keyed or (pairs[index] and not names_taxa(matrix, index))
    ]
    useful.sort(key=lambda index: (index not in keyed, -pairs[index]))

    def value(taxon: int, index: int) -> Phrase:
        found = matrix.cell(taxon, index)
        if found.status != "known" or not found.cell:
            return phrase("–" if found.status == "inapplicable" else "?")
        said, unit = cells.said(index, found.cell), words_of(cells.words.amount(index, "0"))[1:]
        while unit and (at := words_of(said).rfind(unit)) > 0:  # it is in the heading
            said = phrase(cut(said, 0, at), cut(said, at + len(unit)))
        return said

    useful = sorted(useful[:_MOST_CHARACTERS])
    # A taxon that is hardly described would be a column of question marks.
    everyone, say, marks = taxa, cells.words.say, set[str]()
    taxa = [
        t
        for t in taxa
        if 5 * sum(matrix.cell(t, c).status != "unknown" for c in useful) > len(useful)
    ]
    names, count = short_names(matrix.taxa, everyone), -(-len(taxa) // _MOST_TAXA)
    for part in range(count if useful else 0):
        own = taxa[len(taxa) * part // count : len(taxa) * (part + 1) // count]
        rows = [
            [
                capitalised(column_heading(cells.words, index)),
                *(value(taxon, index) for taxon in own),
            ]
            for index in useful
        ]
        marks.update(words_of(cell) for row in rows for cell in row)
        yield Table([phrase(say("Character")), *(names[taxon] for taxon in own)], rows)
    notes = [phrase(f"{mark} = {say(meaning)}.") for mark, meaning in _MARKS if mark in marks]
    if marks and (left_out := [names[taxon] for taxon in everyone if taxon not in taxa]):
        notes.append(phrase(say("Too little known to compare:"), " ", ended(name_list(left_out))))
    if notes:
        yield Paragraph(joined(notes, " "), is_legend=True)
