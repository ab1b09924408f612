"""Reading concepts, characters, trees, names, hierarchies and keys."""

from collections.abc import Mapping
from typing import Any

from ...model import (
    Character,
    CharacterTree,
    Concept,
    Hierarchy,
    HierarchyNode,
    KeyState,
    Lead,
    Modifier,
    State,
    StoredKey,
    TaxonName,
    TreeNode,
)
from .parsing import Element
from .source import Source, child, remove, take, take_attribute, take_ref, take_refs, take_value
from .vocabulary import MODIFIER_CLASSES

_TRUE = ("true", "1")
_TRUTHS = (*_TRUE, "false", "0")


def _take_truth(element: Element | None, name: str) -> bool:
    if element is None or element.get(name) not in _TRUTHS:
        return False
    return element.attrib.pop(name) in _TRUE


def read_concept(source: Source, element: Element) -> Concept:
    return Concept(
        **source.head(element, "DescriptiveConcept"),
        modifiers_ordered=_take_truth(child(element, "Modifiers"), "ordered"),
        modifiers=tuple(_modifier(source, m) for m in take(element, "Modifiers", "Modifier")),
        states=tuple(
            _state(source, state, "StateDefinition")
            for state in take(element, "ConceptStates", "StateDefinition")
        ),
        **source.rest(element),
    )


def _modifier(source: Source, element: Element) -> Modifier:
    kind = take_value(child(element, "ModifierClass"), MODIFIER_CLASSES.__contains__)
    return Modifier(
        **source.head(element, "Modifier"),
        kind=MODIFIER_CLASSES.get(kind, ""),
        lower=source.take_number(child(element, "ProportionRange"), "lowerestimate"),
        upper=source.take_number(child(element, "ProportionRange"), "upperestimate"),
        **source.rest(element),
    )


def _state(source: Source, element: Element, among: str) -> State:
    return State(**source.head(element, among, needs_id=True), **source.rest(element))


def read_character(source: Source, element: Element, shared: Mapping[str, State]) -> Character:
    """`shared` has the states that concepts define."""
    fields = source.head(element, "Character", needs_id=True)
    assumptions = child(element, "Assumptions")
    if element.tag == "CategoricalCharacter":
        scale = child(assumptions, "MeasurementScale")
        # SDD has no default scale, so a stated "Nominal" is kept with the uninterpreted XML.
        ordered = take_value(scale, lambda name: name == "Ordinal")
        fields["type"] = "ordered" if ordered else "unordered"
        states = []
        for state in element.findall("States/*"):
            if state.tag == "StateDefinition":
                # Cells name the character too, so another character may reuse the id.
                states.append(_state(source, state, f"states of {fields['id']}"))
                remove(state)
            elif state.tag == "StateReference" and state.get("ref") in shared:
                states.append(shared[take_ref(state)])
        fields["states"] = tuple(states)
    elif element.tag == "QuantitativeCharacter":
        integer = take_value(child(assumptions, "ValuesAreInteger"), _TRUE.__contains__)
        fields["type"] = "integer" if integer else "real"
        fields |= _number_settings(source, element)
    else:
        fields["type"] = "text" if element.tag == "TextCharacter" else "sequence"
    return Character(**fields, **source.rest(element))


def _number_settings(source: Source, element: Element) -> dict[str, Any]:
    default = child(element, "Default")
    places = take_value(child(default, "DecimalPlaces"), lambda n: n.isdecimal() and len(n) < 5)
    return {
        "unit": source.take_text(child(element, "MeasurementUnit"), "Label"),
        "unit_prefix": take_value(child(default, "MeasurementUnitPrefix")),
        "decimal_places": int(places) if places else None,
        "key_states": _key_states(source, child(element, "Mappings")),
    }


def _key_states(source: Source, mappings: Element | None) -> tuple[KeyState, ...]:
    """Mappings that only declare intervals. Any others stay uninterpreted."""
    if mappings is None:
        return ()
    found = []
    for mapping in mappings:
        interval = child(mapping, "From")
        if interval is None or len(mapping) > 1 or set(interval.attrib) != {"lower", "upper"}:
            return ()
        low, high = (source.number(interval.get(end, ""), interval) for end in ("lower", "upper"))
        if low is None or high is None:
            return ()
        found.append(
            KeyState(low=low if low.is_finite() else None, high=high if high.is_finite() else None)
        )
    remove(mappings)
    return tuple(found)


def read_tree(source: Source, element: Element) -> CharacterTree:
    return CharacterTree(
        **source.head(element, "CharacterTree"),
        scope=source.take_scope(element),
        nodes=tuple(_tree_node(source, n) for n in take(element, "Nodes", "Node", "CharNode")),
        **source.rest(element),
    )


def _tree_node(source: Source, element: Element) -> TreeNode:
    rules = child(element, "DependencyRules")
    return TreeNode(
        id=source.take_id(element, "Node"),
        parent=take_ref(child(element, "Parent")),
        concept=take_ref(child(element, "DescriptiveConcept")),
        character=take_ref(child(element, "Character")),
        carries_inapplicable_if=take_refs(child(rules, "InapplicableIf"), "State"),
        carries_applicable_if=take_refs(child(rules, "OnlyApplicableIf"), "State"),
        **source.rest(element),
    )


def read_name(source: Source, element: Element) -> TaxonName:
    return TaxonName(
        **source.head(element, "TaxonName"),
        rank=take_attribute(child(element, "Rank"), "code"),
        **source.rest(element),
    )


def read_hierarchy(source: Source, element: Element) -> Hierarchy:
    nodes = tuple(
        HierarchyNode(
            id=source.take_id(node, "taxon node"),
            parent=take_ref(child(node, "Parent")),
            name=take_ref(child(node, "TaxonName")),
            synonyms=take_refs(child(node, "Synonyms"), "TaxonName"),
            **source.rest(node),
        )
        for node in take(element, "Nodes", "Node")
    )
    return Hierarchy(
        **source.head(element, "TaxonHierarchy"),
        type=take_value(child(element, "TaxonHierarchyType")) or "UnspecifiedTaxonomy",
        scope=source.take_scope(element),
        nodes=nodes,
        **source.rest(element),
    )


def read_key(source: Source, element: Element) -> StoredKey:
    return StoredKey(
        **source.head(element, "IdentificationKey"),
        scope=source.take_scope(element),
        question=source.take_text(child(element, "Question"), "Text"),
        leads=tuple(_lead(source, lead) for lead in take(element, "Leads", "Lead")),
        **source.rest(element),
    )


def _lead(source: Source, element: Element) -> Lead:
    return Lead(
        id=source.take_id(element, "Lead"),
        parent=take_ref(child(element, "Parent")),
        statement=source.take_text(element, "Statement"),
        media=source.take_media(element),
        question=source.take_text(child(element, "Question"), "Text"),
        name=take_ref(child(element, "TaxonName")),
        subkey=take_ref(child(element, "Subkey")),
        goto_lead_itself=_take_truth(child(element, "Reticulation"), "leadspecific"),
        goto=take_ref(child(element, "Reticulation")),
        **source.rest(element),
    )
