"""Giving characters, states and taxa other ids, and following every reference to them."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..model import (
    Cell,
    Character,
    CharacterTree,
    Condition,
    Dataset,
    Directive,
    Rule,
    StateValue,
    Taxon,
)


def rename(
    dataset: Dataset,
    characters: Sequence[str],
    states: Sequence[Sequence[str]],
    taxa: Sequence[str],
) -> Dataset:
    """The new ids are given by position."""
    renamer = _Renamer(dataset, characters, states, taxa)
    if not (renamer.characters or renamer.taxa or any(renamer.states.values())):
        return dataset
    return replace(
        dataset,
        characters=tuple(map(renamer.character, dataset.characters)),
        taxa=tuple(map(renamer.taxon, dataset.taxa)),
        trees=tuple(map(renamer.tree, dataset.trees)),
        directives=tuple(map(renamer.directive, dataset.directives)),
    )


class _Renamer:
    def __init__(
        self,
        dataset: Dataset,
        characters: Sequence[str],
        states: Sequence[Sequence[str]],
        taxa: Sequence[str],
    ) -> None:
        self.characters = _changed([c.id for c in dataset.characters], characters)
        self.taxa = _changed([taxon.id for taxon in dataset.taxa], taxa)
        self.states = {
            character.id: _changed([state.id for state in character.states], new)
            for character, new in zip(dataset.characters, states, strict=True)
        }
        self._any_state = {k: v for changed in self.states.values() for k, v in changed.items()}
        self._cells: dict[str, dict[int, Cell]] = {character: {} for character in self.states}

    def _states(self, character: str, ids: tuple[str, ...]) -> tuple[str, ...]:
        return _mapped(self.states.get(character, {}), ids)

    def character(self, character: Character) -> Character:
        own = self.states[character.id]
        return replace(
            character,
            id=self.characters.get(character.id, character.id),
            states=tuple(replace(s, id=own.get(s.id, s.id)) for s in character.states),
            implicit=own.get(character.implicit, character.implicit),
            implicit_if_named=own.get(character.implicit_if_named, character.implicit_if_named),
            rules=tuple(
                Rule(rule.effect, tuple(map(self._condition, rule.conditions)))
                for rule in character.rules
            ),
            key_states=tuple(
                replace(key_state, states=_mapped(own, key_state.states))
                for key_state in character.key_states
            ),
        )

    def _condition(self, condition: Condition) -> Condition:
        controller = condition.character
        return Condition(
            self.characters.get(controller, controller), self._states(controller, condition.states)
        )

    def taxon(self, taxon: Taxon) -> Taxon:
        samples = tuple(
            replace(s, specimens=tuple(replace(u, cells=self._row(u.cells)) for u in s.specimens))
            for s in taxon.samples
        )
        return replace(
            taxon,
            id=self.taxa.get(taxon.id, taxon.id),
            variant_of=self.taxa.get(taxon.variant_of, taxon.variant_of),
            cells=self._row(taxon.cells),
            samples=samples,
        )

    def _row(self, cells: dict[str, Cell]) -> dict[str, Cell]:
        row = {}
        for character, cell in cells.items():
            if own := self.states.get(character):
                done = self._cells[character]
                cell = done.get(id(cell)) or done.setdefault(id(cell), _cell(cell, own))
            row[self.characters.get(character, character)] = cell
        return row

    def tree(self, tree: CharacterTree) -> CharacterTree:
        nodes = tuple(
            replace(
                node,
                character=self.characters.get(node.character, node.character),
                carries_inapplicable_if=_mapped(self._any_state, node.carries_inapplicable_if),
                carries_applicable_if=_mapped(self._any_state, node.carries_applicable_if),
            )
            for node in tree.nodes
        )
        return replace(tree, nodes=nodes)

    def directive(self, directive: Directive) -> Directive:
        entries = tuple(
            replace(entry, characters=_mapped(self.characters, entry.characters))
            for entry in directive.entries
        )
        return replace(directive, entries=entries)


def _changed(old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    return {before: after for before, after in zip(old, new, strict=True) if before != after}


def _mapped(changed: dict[str, str], ids: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(changed.get(one, one) for one in ids)


def _cell(cell: Cell, states: dict[str, str]) -> Cell:
    values = tuple(
        replace(v, state=states.get(v.state, v.state)) if isinstance(v, StateValue) else v
        for v in cell.values
    )
    return replace(cell, values=values, others=tuple(_cell(o, states) for o in cell.others))
