"""Objects that the writer makes up so that other programs see more, and folding them back.

An object is folded only if that loses nothing, so that one edited by hand comes back.
"""

from collections import defaultdict
from collections.abc import Container, Sequence
from itertools import groupby
from zlib import crc32

from ...model import (
    Character,
    CharacterTree,
    Concept,
    Dataset,
    Media,
    Modifier,
    Taxon,
    TaxonName,
    Text,
    replace,
)
from ...model.text import main
from .vocabulary import GENERATED, LABEL_LENGTH, OURS

MEDIA = f"{GENERATED}media"
NAME = f"{GENERATED}name."
TREE = f"{GENERATED}tree"
GROUP = f"{GENERATED}group"
FREQUENCY = f"{GENERATED}frequency"
HEADINGS = {"heading": f"{GENERATED}heading", "subheading": f"{GENERATED}subheading"}
"""How the ids of their concepts begin, by the character's field."""
TREE_LABEL = "Characters"
ESTIMATE_MARK = f"{{{OURS}}}Estimate"


def frequency_concept(concept_id: str, modifier_id: str) -> Concept:
    modifier = Modifier(id=modifier_id, label="with a stated frequency", kind="frequency")
    return Concept(id=concept_id, label="State frequencies", modifiers=(modifier,))


def media_label(source: str) -> str:
    """What stands in for the label that SDD requires."""
    return " ".join(source.replace("<", " ").split())[-LABEL_LENGTH:].strip()


def fold_media(media: Media) -> Media:
    if not media.id.startswith(MEDIA):
        return media
    label = "" if media.label == media_label(media.source) else media.label
    return replace(media, id="", label=label)


def name_id(label: Text) -> str:
    """It holds a digest of the label, which shows whether the name itself was edited."""
    return f"{NAME}{crc32(main(label).encode()):08x}"


def fold(dataset: Dataset, modifiers_in_use: Container[str]) -> Dataset:
    concepts = tuple(c for c in dataset.concepts if not _is_spent(c, modifiers_in_use))
    dataset = _fold_names(replace(dataset, concepts=concepts))
    for tree in dataset.trees:
        if tree.id.startswith(TREE):
            dataset = _fold_tree(dataset, tree)
    return dataset


def _is_spent(concept: Concept, modifiers_in_use: Container[str]) -> bool:
    if not concept.id.startswith(FREQUENCY) or not concept.modifiers:
        return False
    modifier = concept.modifiers[0].id
    return modifier not in modifiers_in_use and concept == frequency_concept(concept.id, modifier)


def _fold_names(dataset: Dataset) -> Dataset:
    names = {
        name.id: name
        for name in dataset.names
        if name.id.startswith(NAME)
        and isinstance(name.detail, str)
        and name == TaxonName(id=name.id, label=name.label, detail=name.detail)
    }
    if not names:
        return dataset
    rows: dict[str, list[str]] = defaultdict(list)
    taxa = []
    for taxon in dataset.taxa:
        name = names.get(taxon.scope.names[0]) if len(taxon.scope.names) == 1 else None
        if name and (name.label == taxon.label or name.id.startswith(name_id(name.label))):
            rows[name.id].append(taxon.id)
            taxon = _with_own_name(taxon, main(name.detail))
        taxa.append(taxon)
    keys = tuple(
        replace(
            key,
            leads=tuple(
                replace(lead, name="", taxa=tuple(rows[lead.name])) if lead.name in rows else lead
                for lead in key.leads
            ),
        )
        for key in dataset.keys
    )
    dataset = replace(dataset, taxa=tuple(taxa), keys=keys)
    # The name of a description that was deleted goes with it.
    spent = {key for key, name in names.items() if key in rows or name_id(name.label) in key}
    spent -= names_in_use(dataset)
    return replace(dataset, names=tuple(name for name in dataset.names if name.id not in spent))


def _with_own_name(taxon: Taxon, authority: str) -> Taxon:
    label = taxon.label
    if authority and isinstance(label, str):
        label = f"{label} <note>{authority}</note>"
    elif authority and not isinstance(label, str):
        label = (replace(label[0], text=f"{label[0].text} <note>{authority}</note>"), *label[1:])
    return replace(taxon, label=label, scope=replace(taxon.scope, names=()))


def names_in_use(dataset: Dataset) -> set[str]:
    scoped = (dataset.taxa, dataset.trees, dataset.hierarchies, dataset.descriptions, dataset.keys)
    used = {name for group in scoped for entity in group for name in entity.scope.names}
    used.update(dataset.scope.names, (lead.name for key in dataset.keys for lead in key.leads))
    for hierarchy in dataset.hierarchies:
        used.update(name for node in hierarchy.nodes for name in (node.name, *node.synonyms))
    return used


def _fold_tree(dataset: Dataset, tree: CharacterTree) -> Dataset:
    """The rules have been read from it already."""
    concepts = {concept.id: concept for concept in dataset.concepts}
    groups = {node.id: node for node in tree.nodes if not node.character}
    titles = {
        node.id: (field, concept)
        for node in groups.values()
        for field, stem in HEADINGS.items()
        if (concept := concepts.get(node.concept)) and concept.id.startswith(stem)
    }
    above: dict[str, list[str]] = {}
    for node in tree.nodes:
        path = (groups[node.parent].parent, node.parent) if node.parent in groups else ()
        above[node.character] = [group for group in path if group in titles]
    characters = []
    opened: set[str] = set()
    for character in dataset.characters:
        for group in above.get(character.id, ()):
            if group not in opened:
                opened.add(group)
                character = replace(character, **{titles[group][0]: titles[group][1].label})
        characters.append(character)
    dataset = replace(dataset, characters=tuple(characters))
    if (
        replace(tree, nodes=()) != CharacterTree(id=tree.id, label=TREE_LABEL)
        or len(titles) < len(groups)
        or any(node.xml or node.attributes for node in tree.nodes)
        or not _groups_are_unbroken(characters, above)
    ):
        return dataset
    trees = tuple(other for other in dataset.trees if other is not tree)
    spent = {c.id for _, c in titles.values() if c == Concept(id=c.id, label=c.label)}
    spent -= {node.concept for other in trees for node in other.nodes}
    kept = tuple(concept for concept in dataset.concepts if concept.id not in spent)
    return replace(dataset, trees=trees, concepts=kept)


def _groups_are_unbroken(characters: Sequence[Character], above: dict[str, list[str]]) -> bool:
    paths = [above[character.id] for character in characters if character.id in above]
    for depth in (1, 2):
        stretches = [key for key, _ in groupby(tuple(path[:depth]) for path in paths)]
        if len(stretches) > len(set(stretches)):
            return False
    return True
