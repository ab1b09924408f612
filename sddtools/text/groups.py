"""The groups that characters are in, such as the parts of a plant."""

from collections.abc import Iterable

from ..model import CharacterTree, Dataset, Text, UsageError
from ..model.finding import fold
from ..model.text import caption
from .lists import listing, quoted

Groups = dict[tuple[Text, ...], list[int]]
"""The positions of each group's characters, by the labels of the groups that lead down to it."""


def tree_groups(dataset: Dataset) -> Groups:
    """Those of the tree that puts most characters in company."""
    found = (_groups(dataset, tree) for tree in dataset.trees)
    useful = [groups for groups in found if len(groups) > 1]
    return max(useful, key=lambda groups: sum(len(own) - 1 for own in groups.values()), default={})


def _groups(dataset: Dataset, tree: CharacterTree) -> Groups:
    labels = {concept.id: concept.label for concept in dataset.concepts if caption(concept.label)}
    nodes = {node.id: node for node in tree.nodes if not node.character}
    position = {character.id: i for i, character in enumerate(dataset.characters)}
    members: Groups = {}
    for node in tree.nodes:
        if node.character in position:
            above: dict[str, Text] = {}
            parent = node.parent
            while parent and parent in nodes and parent not in above:
                above[parent] = labels.get(nodes[parent].concept, "")
                parent = nodes[parent].parent
            path = tuple(filter(None, reversed(above.values())))
            members.setdefault(path, []).append(position.pop(node.character))
    members.pop((), None)
    # A root that holds everything says nothing.
    while len({path[:1] for path in members}) == 1 and all(len(path) > 1 for path in members):
        members = {path[1:]: group for path, group in members.items()}
    return members


def characters_in(dataset: Dataset, wanted: Iterable[str]) -> set[int]:
    """Those under a heading or in a tree's group of this name, or whose labels begin with it."""
    known: dict[str, set[int]] = {}
    for index, name in enumerate(group_names(dataset)):
        known.setdefault(name, set()).add(index)
    for tree in dataset.trees:
        for path, members in _groups(dataset, tree).items():
            for name in map(caption, path):
                known.setdefault(name, set()).update(members)
    found: set[int] = set()
    for name in wanted:
        word = fold(name).strip(" .:").removesuffix("s")
        own = {
            i for k, v in known.items() if fold(k).strip(" .:").removesuffix("s") == word for i in v
        }
        starts = (f"{word} ", f"{word}s ", f"{word}: ", f"{word}s: ")
        own |= {i for i, c in enumerate(dataset.characters) if fold(c.name).startswith(starts)}
        if not own or not word:
            names = listing(map(quoted, filter(None, known)))
            advice = f"The groups are {names}." if names else "The data have no groups."
            raise UsageError(f"No group of characters is called {quoted(name)}. {advice}")
        found |= own
    return found


def group_names(dataset: Dataset) -> list[str]:
    """For each character: the heading that it stands under, or else its group in a tree."""
    names, last = [], ""
    for character in dataset.characters:
        names.append(last := caption(character.heading) or last)
    for path, members in ({} if last else tree_groups(dataset)).items():
        for index in members:
            names[index] = ": ".join(map(caption, path))
    return names
