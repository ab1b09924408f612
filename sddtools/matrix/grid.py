"""A data set resolved. Implicit values, variants and dependencies are applied here only."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, cached_property

from ..model import Cell, Dataset, StateValue
from ..model.views import MOST_ROWS, html_table
from ..text.cells import CellWords
from .cells import NOTHING, RULED_OUT, Resolved, Source, resolve
from .dependencies import Dependencies, Gate, Lacking
from .distinct import Written, by_character
from .measured import RatioParts, ratio_cell, ratio_parts
from .sets import StateSet, TaxonSet, bits, set_of

Column = list[tuple[Resolved, list[int]]]
"""The distinct cells of a character, each with the taxa that have it."""


def _is_only_named(cell: Cell) -> bool:
    return not cell.values and not cell.others


class Matrix:
    """Every cell of a data set, with what follows from the cells around it.

    Implicit values, the cells that a variant inherits and dependencies are filled in. Taxa and
    characters are positions from 0. Each column is worked out when first wanted.

    Parameters:
        dataset: The data.

    >>> matrix = sddtools.Matrix(sddtools.read("samples/maples"))
    >>> cell = matrix.cell(taxon=0, character=0)
    >>> cell.status, cell.source
    ('known', 'implicit')
    """

    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self.characters = dataset.characters
        self.taxa = dataset.taxa
        self.everyone: TaxonSet = (1 << len(self.taxa)) - 1
        self.position = {character.id: i for i, character in enumerate(self.characters)}
        self.state_position = [
            {state.id: i for i, state in enumerate(character.states)}
            for character in self.characters
        ]
        self.modifiers = dataset.modifiers()
        self.dependencies = Dependencies(self.characters)
        self.gates = self.dependencies.gates
        self.column, self.lacking = cache(self._column), cache(self._lacking)
        self._stated, self._by_taxon = cache(self._find_stated), cache(self._find_by_taxon)

    def __repr__(self) -> str:
        return f"<Matrix of {len(self.taxa):,} taxa and {len(self.characters):,} characters>"

    def _repr_html_(self) -> str:
        words, shown = CellWords(self.dataset), self.characters[:MOST_ROWS]

        def said(taxon: int, index: int) -> str:
            found = self.cell(taxon, index)
            return words.cell(found.cell, shown[index]) if found.status == "known" else found.status

        rows = (
            [taxon.name, *(said(row, index) for index in range(len(shown)))]
            for row, taxon in enumerate(self.taxa[:MOST_ROWS])
        )
        return html_table(repr(self).strip("<>"), ["", *(c.name for c in shown)], rows)

    @cached_property
    def written(self) -> dict[str, Written]:
        """By character id, even one that names no character."""
        return by_character(taxon.cells for taxon in self.taxa)

    @cached_property
    def rows(self) -> list[dict[int, Resolved]]:
        """For each taxon, the cells that are written, inherited or implicit."""
        rows: list[dict[int, Resolved]] = [{} for _ in self.taxa]
        for index in range(len(self.characters)):
            for cell, taxa in self.column(index):
                for taxon in taxa:
                    rows[taxon][index] = cell
        return rows

    def cell(self, taxon: int, character: int) -> Resolved:
        """A value is returned even where a dependency forbids it; `is_ruled_out` tells."""
        found = self._by_taxon(character).get(taxon, NOTHING)
        if found.status == "unknown" and self.is_ruled_out(taxon, character):
            return RULED_OUT
        return found

    def is_ruled_out(self, taxon: int, character: int) -> bool:
        return bool(self.lacking(character).always >> taxon & 1)

    def may_be_ruled_out(self, taxon: int, character: int) -> bool:
        """For all of its specimens, or for some."""
        return bool(self.lacking(character).at_times >> taxon & 1)

    def all_states(self, character: int) -> StateSet:
        return (1 << len(self.characters[character].states)) - 1

    def resolve(self, character: int, cell: Cell, source: Source = "written") -> Resolved:
        states = self.state_position[character]
        return resolve(cell, self.characters[character], states, self.modifiers, source)

    def ratio_parts(self, character: int) -> RatioParts | None:
        return ratio_parts(self.characters[character], self.characters, self.position)

    @cached_property
    def families(self) -> list[TaxonSet]:
        """For each taxon, itself with its main item and their variants, which are one taxon."""
        mains = [taxon.main_id or f"#{row}" for row, taxon in enumerate(self.taxa)]
        members: dict[str, TaxonSet] = defaultdict(int)
        for row, main in enumerate(mains):
            members[main] |= 1 << row
        return [members[main] for main in mains]

    @cached_property
    def _inherited(self) -> dict[str, Written]:
        main_cells = {taxon.id: taxon.cells for taxon in self.taxa if taxon.id}

        def taken_from(main: Mapping[str, Cell], own: Mapping[str, Cell]) -> dict[str, Cell]:
            return {k: cell for k, cell in main.items() if k not in own}

        return by_character(
            taken_from(main_cells.get(t.variant_of, {}), t.cells) for t in self.taxa
        )

    def _given(self, key: str) -> Iterator[tuple[Cell, list[int], Source]]:
        yield from ((cell, taxa, "written") for cell, taxa in self.written.get(key, ()))
        yield from ((cell, taxa, "inherited") for cell, taxa in self._inherited.get(key, ()))

    def _find_stated(self, index: int) -> Column:
        """Written and inherited cells. A taxon inherits a ratio from its own specimens."""
        character, states = self.characters[index], self.state_position[index]
        column = [
            (resolve(cell, character, states, self.modifiers, source), taxa)
            for cell, taxa, source in self._given(character.id)
        ]
        if character.ratio and (parts := self.ratio_parts(index)):
            given = set_of(taxon for _, taxa in column for taxon in taxa)
            for taxon in bits(self.everyone & ~given):
                if cell := ratio_cell(self.taxa[taxon], character, parts):
                    column.append((self.resolve(index, cell, "inherited"), [taxon]))
        return column

    def _with_implicit(self, index: int, barred: TaxonSet = 0) -> Column:
        character, column = self.characters[index], self._stated(index)
        if not (character.implicit or character.implicit_if_named):
            return column
        named = set_of(t for c, taxa in column if c.cell and _is_only_named(c.cell) for t in taxa)
        silent = self.everyone & ~set_of(taxon for _, taxa in column for taxon in taxa)
        for state, given in ((character.implicit, silent), (character.implicit_if_named, named)):
            if state and (implied := given & ~barred):
                rest = ((c, [t for t in taxa if not implied >> t & 1]) for c, taxa in column)
                cell = self.resolve(index, Cell(values=(StateValue(state=state),)), "implicit")
                column = [*(group for group in rest if group[1]), (cell, list(bits(implied)))]
        return column

    @cached_property
    def _closed(self) -> dict[Gate, Lacking]:
        @cache
        def controller(index: int) -> list[tuple[Resolved, TaxonSet]]:
            return [(cell, set_of(taxa)) for cell, taxa in self._with_implicit(index)]

        return self.dependencies.closed(controller, self.everyone)

    def _lacking(self, character: int) -> Lacking:
        return self.dependencies.lacking(character, self._closed)

    def _column(self, character: int) -> Column:
        return self._with_implicit(character, barred=self.lacking(character).always)

    def _find_by_taxon(self, character: int) -> dict[int, Resolved]:
        return {taxon: cell for cell, taxa in self.column(character) for taxon in taxa}
