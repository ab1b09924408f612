"""What the checks share: the matrix by columns, and the diagnostics so far."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from ..matrix import Matrix, Resolved
from ..model import Cell, Code, Diagnostic, Locator
from .wording import CellWords, quoted

Column = list[tuple[Resolved, list[int]]]
"""Each distinct cell of a character, with the taxa that have it."""

Problem = tuple[Code, str]


class Report:
    def __init__(self, matrix: Matrix, locate: Locator) -> None:
        self.matrix = matrix
        self.dataset = matrix.dataset
        self.words = CellWords(matrix.dataset)
        self.diagnostics: list[Diagnostic] = []
        self._locate = locate
        self._columns: dict[int, Column] = {}
        self._has_variants = any(taxon.variant_of for taxon in matrix.taxa)

    @cached_property
    def taxon_names(self) -> list[str]:
        return [taxon.name for taxon in self.dataset.taxa]

    @cached_property
    def character_names(self) -> list[str]:
        return [character.name for character in self.dataset.characters]

    @cached_property
    def written(self) -> dict[str, dict[int, tuple[Cell, list[int]]]]:
        """By character id, each distinct written cell with the taxa that have it."""
        columns: dict[str, dict[int, tuple[Cell, list[int]]]] = defaultdict(dict)
        for index, taxon in enumerate(self.dataset.taxa):
            for key, cell in taxon.cells.items():
                column, identity = columns[key], id(cell)
                if identity in column:
                    column[identity][1].append(index)
                else:
                    column[identity] = cell, [index]
        return dict(columns)

    def column(self, index: int) -> Column:
        """Resolved when first wanted, since text characters seldom are."""
        if index not in self._columns:
            self._columns[index] = list(self.iter_column(index))
        return self._columns[index]

    def iter_column(self, index: int) -> Iterator[tuple[Resolved, list[int]]]:
        character, matrix = self.dataset.characters[index], self.matrix
        if self._has_variants or character.implicit or character.implicit_if_named:
            groups: dict[int, tuple[Resolved, list[int]]] = {}
            for taxon, row in enumerate(matrix.rows):
                if (found := row.get(index)) is not None:
                    groups.setdefault(id(found), (found, []))[1].append(taxon)
            return iter(groups.values())
        cells = self.written.get(character.id, {}).values()
        return ((matrix.resolve(index, cell), taxa) for cell, taxa in cells)

    @cached_property
    def _state_owners(self) -> dict[str, tuple[int, int]]:
        return {
            state: (character, position)
            for character, states in enumerate(self.matrix.state_position)
            for state, position in states.items()
        }

    def state_owner(self, state: str) -> tuple[int, int] | None:
        """The positions of a character that has this state, and of the state in it."""
        return self._state_owners.get(state)

    def character(self, index: int) -> str:
        return f"character {index + 1} {quoted(self.character_names[index])}"

    def add(
        self, code: Code, message: str, taxon: int | None = None, character: int | None = None
    ) -> None:
        self.diagnostics.append(
            code(
                message,
                self._locate(taxon, character),
                taxon=None if taxon is None else self.taxon_names[taxon],
                character=None if character is None else self.character_names[character],
            )
        )

    def about_character(self, code: Code, character: int, words: str) -> None:
        self.add(code, f"C{self.character(character)[1:]} {words}.", None, character)

    def about_cell(self, code: Code, taxon: int, character: int, words: str) -> None:
        message = f"{self.taxon_names[taxon]}, {self.character(character)}: {words}."
        self.add(code, message, taxon, character)
