"""Characters and credits as the page shows them. Fields that end in Html are already escaped."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from ...formats.credits import copyrights_of, credits_of
from ...identify import Identifier
from ...identify.wording import described
from ...matrix import Resolved
from ...model import Character, CharacterTree, Dataset, Entity
from ...model.text import caption, plain, runs
from ...ranges.units import UNITS, unit_in
from ...text.cells import CellWords
from ..descriptions.cells import CellWords as CellProse
from ..descriptions.prose import Describer
from ..documents.html import inline
from ..phrases import Phrase, phrase, read
from .pictures import Pictures
from .tables import Json

Groups = dict[str, list[int]]


def notes_html(entity: Entity) -> str:
    stretches = groupby(runs(entity.detail), lambda run: "\n" in run.text)
    return paragraphs_html(phrase(stretch) for _, stretch in stretches)


def paragraphs_html(paragraphs: Iterable[Phrase]) -> str:
    return "".join(f"<p>{inline(one)}</p>" for one in paragraphs if one)


def about(dataset: Dataset, pictures: Pictures) -> Json:
    """Each credit is under the name of its heading in the page's words."""
    credits = credits_of(dataset)
    said = {
        "authors": "; ".join(person.name for person in credits.creators),
        "contributors": "; ".join(person.name for person in credits.contributors),
        "copyright": "; ".join(map(plain, copyrights_of(dataset))),
        "licence": plain(credits.licence),
        "dated": (credits.modified or credits.created).strip()[:10],
    }
    return {
        "notesHtml": notes_html(dataset),
        "pictures": pictures.of(dataset.media),
        "credits": [pair for pair in said.items() if pair[1]],
    }


def characters_of(identifier: Identifier, pictures: Pictures) -> list[Json | None]:
    """Those that share a label are tagged with their numbers."""
    characters = identifier.dataset.characters
    uses = Counter(c.name.casefold() for c in characters if c.observable)
    return [
        _term(character, pictures)
        | {
            "tag": f" #{index + 1}" * (uses[character.name.casefold()] > 1),
            "states": _states(character, pictures),
            "unit": character.full_unit,
            "isSigned": character.numeric and identifier.observer.is_signed(index),
        }
        if character.observable
        else None
        for index, character in enumerate(characters)
    ]


def units_of(dataset: Dataset) -> list[tuple[str, list[tuple[str, float]]]]:
    """For each unit in use, the spellings that may be typed, each with its size in that unit."""
    return [
        (unit, _conversions(unit)) for unit in sorted({c.full_unit for c in dataset.characters})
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


def groups_of(dataset: Dataset, ungrouped: str) -> list[Json]:
    """From the first tree that has groups, or else from the headings."""
    observable = {n for n, character in enumerate(dataset.characters) if character.observable}
    for groups in _groupings(dataset):
        placed = {n for members in groups.values() for n in members}
        groups.setdefault(ungrouped, []).extend(sorted(observable - placed))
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
        "notesHtml": notes_html(entity),
        "pictures": pictures.of(entity.media, to_choose_by=True),
    }


def _states(character: Character, pictures: Pictures) -> list[Json]:
    """An answer is worded without the states' comments, if that still tells them apart."""
    brief = [plain(state.label) for state in character.states]
    are_distinct = all(brief) and len(set(brief)) == len(brief)
    return [
        _term(state, pictures) | {"brief": words if are_distinct else state.name}
        for state, words in zip(character.states, brief, strict=True)
    ]


def _conversions(unit: str) -> list[tuple[str, float]]:
    own = unit_in(unit)
    return [(unit, 1.0)] + [
        (spelling, float(other.size / own.size))
        for spelling, other in UNITS.items()
        if own and (other.kind, other.zero) == (own.kind, own.zero)
    ]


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
