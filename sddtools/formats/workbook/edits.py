"""The edits that are made once the remainder is back: new names, joined states and groups."""

from collections.abc import Sequence
from decimal import Decimal

from ...model import (
    Cell,
    Character,
    Dataset,
    Entity,
    StateValue,
    Taxon,
    Text,
    Value,
    replace,
)
from ...model.finding import fold
from ...model.text import caption, escape, main, notes_of, unused
from ...remainder.rename import Restater
from ...tables.cells import tidy
from ...tables.states import frequency_concept
from ...text.groups import group_names
from .characters import Defined


def _relabelled(old: Text, new: str) -> Text:
    """Its translations stay."""
    return new if isinstance(old, str) or not old else (replace(old[0], text=new), *old[1:])


def _renamed(entity: Entity, label: str) -> Entity:
    return replace(entity, label=_relabelled(entity.label, label))


def with_new_names(dataset: Dataset, defined: Sequence[Defined], taxa: dict[int, str]) -> Dataset:
    characters, joins = list(dataset.characters), {}
    for index, own in enumerate(defined):
        character = characters[index]
        if own.new_label:
            character = replace(character, label=_relabelled(character.label, own.new_label))
        if own.new_states and len(character.states) == len(own.character.states):
            character, joins[character.id] = _with_new_states(character, own)
        characters[index] = character
    rows = [_renamed_taxon(t, taxa[i]) if i in taxa else t for i, t in enumerate(dataset.taxa)]
    dataset = replace(dataset, characters=tuple(characters), taxa=tuple(rows))
    return _joined(dataset, {key: ids for key, ids in joins.items() if ids})


def _renamed_taxon(taxon: Taxon, name: str) -> Taxon:
    old = main(taxon.label)
    label = (
        f"<i>{escape(name)}</i>" if old.startswith(f"<i>{escape(taxon.name)}</i>") else escape(name)
    )
    author = old[old.index("<note>") :] if notes_of(old) and old.endswith("</note>") else ""
    return replace(taxon, label=_relabelled(taxon.label, f"{label} {author}".strip()))


def _with_new_states(character: Character, own: Defined) -> tuple[Character, dict[str, str]]:
    """With the id that each state goes over to, if it now has the name of another."""
    names = [own.new_states.get(i, state.name) for i, state in enumerate(own.character.states)]
    holders = {fold(names[i]): state.id for i, state in reversed(list(enumerate(character.states)))}
    holders |= {
        fold(names[i]): s.id for i, s in enumerate(character.states) if i not in own.new_states
    }
    states, joins = [], {}
    for index, state in enumerate(character.states):
        if (holder := holders[fold(names[index])]) != state.id:
            joins[state.id] = holder
        else:
            states.append(
                _renamed(state, escape(names[index])) if index in own.new_states else state
            )
    return replace(character, states=tuple(states)), joins


def _joined(dataset: Dataset, joins: dict[str, dict[str, str]]) -> Dataset:
    if not joins:
        return dataset
    restate = Restater({}, joins, {})
    fields = ("characters", "taxa", "trees", "keys")
    dataset = replace(dataset, **{name: restate(getattr(dataset, name)) for name in fields})
    taxa = (
        replace(
            t, cells=t.cells | {key: _each_once(t.cells[key]) for key in joins if key in t.cells}
        )
        for t in dataset.taxa
    )
    return replace(dataset, taxa=tuple(taxa))


def _each_once(cell: Cell) -> Cell:
    values: dict[object, Value] = {}
    for value in cell.values:
        key = value.state if isinstance(value, StateValue) else value
        first = values.setdefault(key, value)
        if first is not value and isinstance(first, StateValue) and isinstance(value, StateValue):
            shares = [share for share in (first.frequency, value.frequency) if share is not None]
            values[key] = replace(
                first,
                frequency=min(sum(shares, Decimal()), Decimal(1)) if len(shares) == 2 else None,
                modifiers=first.modifiers if value.modifiers else (),
                note="; ".join(filter(None, map(main, (first.note, value.note)))),
            )
    return replace(cell, values=tuple(values.values()))


def with_groups(dataset: Dataset, groups: Sequence[str]) -> Dataset:
    """A group that is left empty goes on from the row above."""
    if list(groups) == list(map(tidy, group_names(dataset))):
        return dataset
    markup = {tidy(caption(c.heading)): c.heading for c in dataset.characters}
    characters, last = [], ""
    for character, group in zip(dataset.characters, groups, strict=True):
        heading = markup.get(group, escape(group)) if group not in ("", last) else ""
        characters.append(replace(character, heading=heading))
        last = group or last
    return replace(dataset, characters=tuple(characters))


def with_frequency_words(dataset: Dataset, words: set[str]) -> Dataset:
    """Defines those that cells use, and that have no definition."""
    known = dataset.modifiers()
    wanted = [
        m for concept in frequency_concept(words) for m in concept.modifiers if m.id not in known
    ]
    if not wanted:
        return dataset
    cells = {cell for taxon in dataset.taxa for cell in taxon.cells.values()}
    used = {use.modifier for cell in cells for value in cell.values for use in value.modifiers}
    added: set[str] = {modifier.name for modifier in wanted if modifier.id in used}
    taken = {concept.id for concept in dataset.concepts}
    concepts = (replace(c, id=unused(c.id, taken)) for c in frequency_concept(added))
    return replace(dataset, concepts=(*dataset.concepts, *concepts))
