"""The order of characters in a description, and its paragraphs and subheadings."""

from typing import NamedTuple

from ...formats.layout import DescriptionRun
from ...model import CharacterTree, Dataset
from ...model.text import main
from ..phrases import Phrase, capitalised, joined, phrase, read, styled, words_of


class Place(NamedTuple):
    order: int
    paragraph: int
    section: int
    subheading: Phrase


def places(dataset: Dataset, run: DescriptionRun) -> dict[int, Place]:
    """By character: from subheadings, else the character list's headings, else a tree."""
    characters = dataset.characters
    breaks = run.sets("NEW PARAGRAPHS AT CHARACTERS")
    order = list(range(len(characters)))
    titles = {i: read(c.subheading) for i, c in enumerate(characters) if c.subheading}
    if not titles and not breaks:
        titles = {i: read(c.heading) for i, c in enumerate(characters) if c.heading}
    if not titles and not breaks and (groups := _best_groups(dataset)):
        grouped = [i for _, members in groups for i in members]
        order = sorted(set(order).difference(grouped)) + grouped
        titles = {members[0]: title for title, members in groups}
    result = {}
    paragraph = section = 0
    title: Phrase = ()
    for position, index in enumerate(order):
        opens = main(characters[index].label).startswith("<p>")
        paragraph += opens or index in (breaks or titles)
        if index in titles:
            section, title = section + 1, _run_in(titles[index])
        result[index] = Place(position, paragraph, section, title)
    return result


def _run_in(title: Phrase) -> Phrase:
    if title and not any(run.styles for run in title):
        title = styled(capitalised(title), "b")
    return phrase(title, ".") if words_of(title)[-1:] not in ".:?!–—" else title


def _best_groups(dataset: Dataset) -> list[tuple[Phrase, list[int]]]:
    """Those of the tree that puts most characters in company."""
    found = (_groups(dataset, tree) for tree in dataset.trees)
    useful = [groups for groups in found if len(groups) > 1]
    return max(useful, key=lambda g: sum(len(members) - 1 for _, members in g), default=[])


def _groups(dataset: Dataset, tree: CharacterTree) -> list[tuple[Phrase, list[int]]]:
    labels = {concept.id: read(concept.label) for concept in dataset.concepts}
    nodes = {node.id: node for node in tree.nodes if not node.character}
    position = {character.id: i for i, character in enumerate(dataset.characters)}
    members: dict[tuple[Phrase, ...], list[int]] = {}
    for node in tree.nodes:
        if node.character in position:
            above: dict[str, Phrase] = {}
            parent = node.parent
            while parent and parent in nodes and parent not in above:
                above[parent] = labels.get(nodes[parent].concept, ())
                parent = nodes[parent].parent
            path = tuple(filter(None, reversed(above.values())))
            members.setdefault(path, []).append(position.pop(node.character))
    members.pop((), None)
    # A root that holds everything says nothing.
    while len({path[:1] for path in members}) == 1 and all(len(path) > 1 for path in members):
        members = {path[1:]: group for path, group in members.items()}
    return [(joined(path, ": "), group) for path, group in members.items()]
