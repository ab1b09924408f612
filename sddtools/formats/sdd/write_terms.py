"""Writing concepts, characters, trees, names, hierarchies and keys."""

import re
from collections.abc import Iterable, Mapping

from ...model import (
    Character,
    CharacterTree,
    Concept,
    Hierarchy,
    Lead,
    State,
    StoredKey,
    TaxonName,
    Text,
    TreeNode,
    replace,
)
from .generated import GROUP, HEADINGS, TREE, TREE_LABEL
from .parsing import Element
from .rules import Outstanding
from .target import NO_LABEL, Target, add, add_refs, name_of, number
from .vocabulary import MODIFIER_CLASSES

_CLASS_NAMES = {kind: name for name, kind in MODIFIER_CLASSES.items()}
_SEQUENCE_TYPE = re.compile(r"<SequenceType>(Nucleotide|Protein)</SequenceType>")


def tags_for(character: Character) -> tuple[str, str]:
    """Its element and that of its cells. One that lacks what SDD requires is written as text."""
    if character.categorical and character.states:
        return "CategoricalCharacter", "Categorical"
    if character.numeric:
        return "QuantitativeCharacter", "Quantitative"
    if character.type == "sequence" and any(map(_SEQUENCE_TYPE.fullmatch, character.xml)):
        return "SequenceCharacter", "Sequence"
    return "TextCharacter", "TextChar"


def write_concept(target: Target, parent: Element, concept: Concept) -> None:
    element = target.entity(parent, "DescriptiveConcept", concept)
    if concept.modifiers:
        holder = add(element, "Modifiers", ordered="true" if concept.modifiers_ordered else "")
        for modifier in concept.modifiers:
            inner = target.entity(holder, "Modifier", modifier)
            if modifier.kind:
                add(inner, "ModifierClass", _CLASS_NAMES[modifier.kind])
            if modifier.lower is not None or modifier.upper is not None:
                lower, upper = number(modifier.lower), number(modifier.upper)
                add(inner, "ProportionRange", lowerestimate=lower, upperestimate=upper)
            target.finish(inner, modifier.attributes, modifier.xml)
    if concept.states:
        holder = add(element, "ConceptStates")
        for state in concept.states:
            inner = target.entity(holder, "StateDefinition", state)
            target.finish(inner, state.attributes, state.xml)
    target.finish(element, concept.attributes, concept.xml)


def write_character(
    target: Target, parent: Element, character: Character, shared: Mapping[str, State]
) -> None:
    """`shared` has the states that concepts define."""
    tag = tags_for(character)[0]
    element = target.entity(parent, tag, character, "Character")
    if tag == "CategoricalCharacter":
        holder = add(element, "States")
        for state in character.states:
            if shared.get(state.id) == state:
                add_refs(holder, "StateReference", target.ids.known("StateDefinition", state.id))
            else:
                inner = target.entity(holder, "StateDefinition", state, f"states of {character.id}")
                target.finish(inner, state.attributes, state.xml)
        if character.type == "ordered":
            add(add(element, "Assumptions"), "MeasurementScale", "Ordinal")
    elif character.numeric:
        _number_settings(target, element, character)
    target.finish(element, character.attributes, character.xml)


def _number_settings(target: Target, element: Element, character: Character) -> None:
    if character.type == "integer":
        add(add(element, "Assumptions"), "ValuesAreInteger", "true")
    if character.key_states:
        holder = add(element, "Mappings")
        for key_state in character.key_states:
            lower, upper = number(key_state.low) or "-INF", number(key_state.high) or "INF"
            add(add(holder, "Mapping"), "From", lower=lower, upper=upper)
    if character.unit:
        target.text(add(element, "MeasurementUnit"), "Label", character.unit)
    if character.unit_prefix or character.decimal_places:
        default = add(element, "Default")
        if character.unit_prefix:
            add(default, "MeasurementUnitPrefix", character.unit_prefix)
        if character.decimal_places:
            add(default, "DecimalPlaces", str(character.decimal_places))


def outstanding_rules(target: Target, characters: Iterable[Character]) -> Outstanding:
    rules = Outstanding()
    for character in characters:
        for rule in character.rules:
            listed = (target.ids.state(c.character, s) for c in rule.conditions for s in c.states)
            states = list(dict.fromkeys(filter(None, listed)))
            if rule.effect == "inapplicable":
                rules.off[character.id] = list(dict.fromkeys(rules.off[character.id] + states))
            elif states:
                rules.on[character.id].append(states)
    return rules


def with_agreeing_rules(target: Target, tree: CharacterTree, rules: Outstanding) -> CharacterTree:
    """The states on its nodes are then given by the ids that they have in the file."""

    def written(states: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(filter(None, (target.ids.known("StateDefinition", s) for s in states)))

    nodes = tuple(
        replace(
            node,
            carries_inapplicable_if=written(node.carries_inapplicable_if),
            carries_applicable_if=written(node.carries_applicable_if),
        )
        for node in tree.nodes
    )
    return replace(tree, nodes=tuple(rules.agreeing_nodes(replace(tree, nodes=nodes))))


def generated_tree(
    target: Target, characters: Iterable[Character], rules: Outstanding
) -> tuple[list[CharacterTree], list[Concept]]:
    """A tree for the headings and for the rules that no tree holds, if there are any.

    The rules of text characters go in a second one, since IKey+ fails on them in the first.
    """
    nodes: list[TreeNode] = []
    of_texts: list[TreeNode] = []
    concepts: list[Concept] = []

    def open_group(field: str, label: Text, parent: str) -> str:
        identifier = target.ids.invent("DescriptiveConcept", HEADINGS[field])
        concepts.append(Concept(id=identifier, label=label))
        nodes.append(
            TreeNode(id=target.ids.invent("Node", GROUP), parent=parent, concept=concepts[-1].id)
        )
        return nodes[-1].id

    outer = inner = ""
    for character in characters:
        if character.heading:
            outer = inner = open_group("heading", character.heading, "")
        if character.subheading:
            inner = open_group("subheading", character.subheading, outer)
        own = rules.nodes_for(character.id)
        if not character.observable and has_rules(own):
            own, of_texts = [TreeNode(character=character.id)], of_texts + own
        nodes += (replace(node, parent=inner) for node in own)
    if not (concepts or of_texts or has_rules(nodes)):
        return [], []
    return [
        CharacterTree(id=target.ids.invent("CharacterTree", TREE), label=TREE_LABEL, nodes=(*own,))
        for own in (nodes, of_texts)
        if own
    ], concepts


def has_rules(nodes: Iterable[TreeNode]) -> bool:
    return any(node.carries_inapplicable_if or node.carries_applicable_if for node in nodes)


def write_tree(target: Target, parent: Element, tree: CharacterTree) -> None:
    ids = target.ids
    element = target.entity(parent, "CharacterTree", tree)
    target.scope(element, tree.scope)
    holder = add(element, "Nodes")
    for node in tree.nodes:
        if node.character:
            inner = add(holder, "CharNode")
        else:
            inner = add(holder, "Node", id=ids.define("Node", node.id))
        add_refs(inner, "Parent", ids.ref("Node", node.parent))
        if node.carries_applicable_if or node.carries_inapplicable_if:
            rules = add(inner, "DependencyRules")
            if node.carries_applicable_if:
                add_refs(add(rules, "OnlyApplicableIf"), "State", *node.carries_applicable_if)
            if node.carries_inapplicable_if:
                add_refs(add(rules, "InapplicableIf"), "State", *node.carries_inapplicable_if)
        add_refs(inner, "DescriptiveConcept", ids.ref("DescriptiveConcept", node.concept))
        add_refs(inner, "Character", ids.ref("Character", node.character))
        target.finish(inner, node.attributes, node.xml)
    target.finish(element, tree.attributes, tree.xml)


def write_name(target: Target, parent: Element, name: TaxonName) -> None:
    element = target.entity(parent, "TaxonName", name)
    if name.rank:
        add(element, "Rank", code=name.rank)
    target.finish(element, name.attributes, name.xml)


def write_hierarchy(target: Target, parent: Element, hierarchy: Hierarchy) -> None:
    ids = target.ids
    element = target.entity(parent, "TaxonHierarchy", hierarchy)
    target.scope(element, hierarchy.scope)
    add(element, "TaxonHierarchyType", hierarchy.type)
    if hierarchy.nodes:
        holder = add(element, "Nodes")
        for node in hierarchy.nodes:
            inner = add(holder, "Node", id=ids.define("taxon node", node.id))
            add_refs(inner, "Parent", ids.ref("taxon node", node.parent))
            add_refs(inner, "TaxonName", ids.ref("TaxonName", node.name))
            if node.synonyms:
                synonyms = (ids.ref("TaxonName", name) for name in node.synonyms)
                add_refs(add(inner, "Synonyms"), "TaxonName", *synonyms)
            target.finish(inner, node.attributes, node.xml)
    target.finish(element, hierarchy.attributes, hierarchy.xml)


def write_key(target: Target, parent: Element, key: StoredKey, names: Mapping[str, str]) -> None:
    """`names` has the id of each taxon's name."""
    element = target.entity(parent, "IdentificationKey", key)
    target.scope(element, key.scope)
    if key.question:
        target.text(add(element, "Question"), "Text", key.question)
    holder = add(element, "Leads")
    for lead in key.leads:
        _write_lead(target, holder, lead, names)
    target.finish(element, key.attributes, key.xml)


def _write_lead(target: Target, parent: Element, lead: Lead, names: Mapping[str, str]) -> None:
    ids = target.ids
    element = add(parent, "Lead", id=ids.define("Lead", lead.id))
    add_refs(element, "Parent", ids.ref("Lead", lead.parent))
    target.text(element, "Statement", lead.statement)
    target.use_media(element, lead.media)
    if all(name_of(inner) == "Parent" for inner in element):
        add(element, "Statement", NO_LABEL)
    if lead.question:
        target.text(add(element, "Question"), "Text", lead.question)
    add_refs(element, "TaxonName", ids.ref("TaxonName", lead.name))
    add_refs(element, "Subkey", ids.ref("IdentificationKey", lead.subkey))
    if goto := ids.ref("Lead", lead.goto):
        add(element, "Reticulation", ref=goto, leadspecific="true" if lead.goto_lead_itself else "")
    if len(lead.taxa) == 1 and not (lead.question or lead.name or lead.subkey or lead.goto):
        add_refs(element, "TaxonName", names.get(lead.taxa[0], ""))
    target.finish(element, lead.attributes, lead.xml)
