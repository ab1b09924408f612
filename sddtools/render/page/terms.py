"""Characters and taxa as the page shows them. Fields that end in Html are already escaped."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from ...identify import Identifier
from ...identify.wording import described
from ...matrix import Resolved
from ...model import Character, CharacterTree, Dataset, Entity
from ...model.text import caption, plain, runs
from ...ranges.units import UNITS, unit_in
from ...text.cells import CellWords
from ..descriptions import subjects
from ..descriptions.cells import CellWords as CellProse
from ..descriptions.prose import Describer
from ..documents.html import inline
from ..names import name_phrases
from ..phrases import Phrase, phrase, read, words_of
from .pictures import Pictures
from .tables import Json

Groups = dict[str, list[int]]
_UNGROUPED = "Other characters"


def illustrations(entity: Entity, pictures: Pictures) -> Json:
    stretches = groupby(runs(entity.detail), lambda run: "\n" in run.text)
    notes = _html(phrase(stretch) for _, stretch in stretches)
    return {"notesHtml": notes, "pictures": pictures.of(entity)}


def _html(paragraphs: Iterable[Phrase]) -> str:
    return "".join(f"<p>{inline(one)}</p>" for one in paragraphs if one)


def characters_of(dataset: Dataset, pictures: Pictures) -> list[Json | None]:
    return [
        _term(character, pictures)
        | {"states": _states(character, pictures)}
        | {"unit": character.full_unit, "conversions": _conversions(character)}
        if character.observable
        else None
        for character in dataset.characters
    ]


def taxa_of(dataset: Dataset) -> list[Json]:
    names = name_phrases(subjects(dataset))
    return [{"name": words_of(name), "nameHtml": inline(name)} for name in names]


def accounts_of(dataset: Dataset, describer: Describer, pictures: Pictures) -> list[Json]:
    """For each of `taxa_of`, what it opens to."""
    said: Iterable[list[Phrase]]
    if dataset.taxa:
        titles = enumerate(map(describer.title, range(len(dataset.taxa))))
        said = (
            [title] * (title != describer.names[t]) + describer.paragraphs(t) for t, title in titles
        )
    else:
        said = map(describer.stored.paragraphs, dataset.descriptions)
    return [
        {"descriptionHtml": _html(own)} | illustrations(entity, pictures)
        for entity, own in zip(subjects(dataset), said, strict=True)
    ]


def cell_words(identifier: Identifier, describer: Describer) -> list[list[str]]:
    """By character and row of its table, in HTML: what a taxon with that row is said to have."""
    prose, literal = (
        CellProse(identifier.matrix, describer.run, styles=True),
        CellWords(identifier.dataset),
    )

    def words(index: int, cell: Resolved) -> str:
        character = identifier.dataset.characters[index]
        said = prose.said(index, cell.cell) if cell.cell and cell.status == "known" else ()
        return inline(phrase(said or described(literal, cell, character)))

    return [
        [words(index, cell) for cell in identifier.column(index).cells]
        if character.observable
        else []
        for index, character in enumerate(identifier.dataset.characters)
    ]


def value_words(identifier: Identifier) -> list[list[str]]:
    """The same as plain text, in the words that `identify` uses to part a tie."""
    words = CellWords(identifier.dataset)
    return [
        [described(words, cell, character) for cell in identifier.column(index).cells]
        if character.observable
        else []
        for index, character in enumerate(identifier.dataset.characters)
    ]


def groups_of(dataset: Dataset) -> list[Json]:
    """From the first tree that has groups, or else from the headings."""
    observable = {n for n, character in enumerate(dataset.characters) if character.observable}
    for groups in _groupings(dataset):
        placed = {n for members in groups.values() for n in members}
        groups.setdefault(_UNGROUPED, []).extend(sorted(observable - placed))
        kept = {name: [n for n in members if n in observable] for name, members in groups.items()}
        if sum(map(bool, kept.values())) > 1:
            return [{"name": name, "characters": own} for name, own in kept.items() if own]
    return [{"name": "", "characters": sorted(observable)}]


def _term(entity: Entity, pictures: Pictures) -> Json:
    label = read(entity.label, "brackets" if read(entity.label) else "bare")
    return {
        "id": entity.id,
        "name": entity.name,
        "nameHtml": inline(label or phrase(entity.id)),
    } | illustrations(entity, pictures)


def _states(character: Character, pictures: Pictures) -> list[Json]:
    """An answer is worded without the states' comments, if that still tells them apart."""
    brief = [plain(state.label) for state in character.states]
    are_distinct = all(brief) and len(set(brief)) == len(brief)
    return [
        _term(state, pictures) | {"brief": words if are_distinct else state.name}
        for state, words in zip(character.states, brief, strict=True)
    ]


def _conversions(character: Character) -> list[tuple[str, float]]:
    """The units that a measurement may be typed in, each in the character's own."""
    own = unit_in(character.full_unit)
    found = {character.full_unit: 1.0} if character.full_unit else {}
    for unit in UNITS.values():
        if own and (unit.kind, unit.zero) == (own.kind, own.zero):
            factor = float(unit.size / own.size)
            found |= dict.fromkeys((unit.symbol, unit.symbol.replace("µ", "u")), factor)
    return list(found.items())


def _groupings(dataset: Dataset) -> Iterator[Groups]:
    for tree in dataset.trees:
        yield _from_tree(dataset, tree)
    for field in ("heading", "subheading"):
        groups: Groups = {}
        title = ""
        for index, character in enumerate(dataset.characters):
            title = re.sub(r"[.:\s]+$", "", caption(getattr(character, field))) or title
            if title:
                groups.setdefault(title, []).append(index)
        yield groups


def _from_tree(dataset: Dataset, tree: CharacterTree) -> Groups:
    concepts = {concept.id: caption(concept.label) for concept in dataset.concepts}
    nodes = {node.id: node for node in tree.nodes if node.id}
    unplaced = {character.id: n for n, character in enumerate(dataset.characters)}
    paths: dict[int, list[str]] = {}
    for node in tree.nodes:
        if node.character in unplaced:
            above: dict[str, str] = {}
            parent = node.parent
            while parent in nodes and parent not in above:
                above[parent] = concepts.get(nodes[parent].concept, "")
                parent = nodes[parent].parent
            paths[unplaced.pop(node.character)] = [n for n in reversed(above.values()) if n]
    has_one_root = len({tuple(path[:1]) for path in paths.values()}) == 1
    groups: Groups = {}
    for index, path in paths.items():
        if title := " › ".join(path[has_one_root:]):
            groups.setdefault(title, []).append(index)
    return groups
