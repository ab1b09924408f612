"""What the checks share: the matrix, and the diagnostics so far."""

from functools import cached_property

from ..matrix import Matrix
from ..model import Code, Diagnostic, Locator
from ..text.cells import CellWords
from ..text.lists import quoted

Problem = tuple[Code, str]


class Report:
    def __init__(self, matrix: Matrix, locate: Locator) -> None:
        self.matrix = matrix
        self.dataset = matrix.dataset
        self.words = CellWords(matrix.dataset)
        self.diagnostics: list[Diagnostic] = []
        self._locate = locate

    @cached_property
    def taxon_names(self) -> list[str]:
        return [taxon.name for taxon in self.dataset.taxa]

    @cached_property
    def character_names(self) -> list[str]:
        return [character.name for character in self.dataset.characters]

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
