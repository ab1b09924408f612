"""An SDD file as a multiset of facts: each element with its attributes and text, by id path.

Taken as equal, as the standard has it: white space, the spelling of a number, defaults, order
that has no meaning, alternative cells merged, and Between with or without its middle states.
"""

import re
from collections import Counter

from lxml import etree

SDD = "http://rs.tdwg.org/UBIF/2006/"
OURS = "urn:sddtools:1"
LANG = "{http://www.w3.org/XML/1998/namespace}lang"
CELLS = ("Categorical", "Quantitative", "TextChar", "Sequence")
SYNONYMS = {"Text": "TextChar"}
DEFAULT_ATTRIBUTES = {
    ("Label", "role"): "Full",
    ("Detail", "role"): "Description",
    ("Categorical", "statemodel"): "OrSet",
    **{(cell, "origin"): "OriginalData" for cell in CELLS},
}
NUMBERS = ("value", "par", "lower", "upper", "lowerestimate", "upperestimate")
ORDERED = {
    "Datasets",
    "Characters",
    "States",
    "TaxonNames",
    "CodedDescriptions",
    "Modifiers",
    "ConceptStates",
    "NaturalLanguageData",
}


def parse(path):
    return etree.parse(path, etree.XMLParser(remove_comments=True, huge_tree=True)).getroot()


def name(element):
    return element.tag.removeprefix(f"{{{SDD}}}")


def child_ref(element, tag):
    return next((child.get("ref") for child in element if name(child) == tag), None)


def _attributes(element, tag):
    for key, value in element.items():
        if DEFAULT_ATTRIBUTES.get((tag, key)) != value and "XMLSchema-instance" not in key:
            if key in NUMBERS and re.fullmatch(r"[-+.\deE]+", value):
                value = repr(float(value))
            yield key.rpartition("}")[2], " ".join(value.split())


def _walk(element, path, found):
    tag = name(element)
    seen = Counter()
    for child in element.iterchildren(etree.Element):
        kind = name(child)
        if tag in ("SummaryData", "SamplingUnit"):
            kind = SYNONYMS.get(kind, kind)
        if kind == "Generator" or (kind == "TechnicalMetadata" and len(child) < 2):
            continue  # these tell of the program that wrote the file
        attributes = dict(_attributes(child, kind)) if child.attrib else {}
        if kind == "TechnicalMetadata":
            attributes.pop("created", None)
        key = attributes.get("id") or attributes.get("ref") or child_ref(child, "Character")
        step = f"{kind}[{key}]" if key else kind
        # Repeated cells are alternatives: states merge, but each set of measures stays a set.
        if len(child) and kind != "Categorical":
            seen[step] += 1
            step += f"#{seen[step]}" * (seen[step] > 1)
        text = " ".join(" ".join([child.text or "", *(c.tail or "" for c in child)]).split())
        fact = (f"{path}/{step}", *sorted(attributes.items()), text)
        found[fact] = 1 if kind == "Categorical" else found[fact] + 1
        if (
            tag in ORDERED
            or element.get("statemodel", "").endswith("Seq")
            or tag in ("Nodes", "Leads")
        ):
            siblings = child_ref(child, "Parent") if tag in ("Nodes", "Leads") else None
            if tag != "Categorical" or kind == "State":
                seen["order", siblings] += 1
                found[f"{path}/{step}", "place", seen["order", siblings]] += 1
        if len(child):
            _walk(child, f"{path}/{step}", found)


def _fill_in_between(root):
    scales = {
        character.get("id"): [s.get("id") or s.get("ref") for s in character.find("{*}States")]
        for character in root.iter("{*}CategoricalCharacter")
        if character.findtext(".//{*}MeasurementScale") == "Ordinal"
    }
    for cell in root.iterfind(".//{*}Categorical[@statemodel='Between']"):
        if scale := scales.get(cell.get("ref")):
            seen = set()
            for state in sorted(cell.findall("{*}State"), key=len, reverse=True):
                if state.get("ref") in seen and not len(state):
                    cell.remove(state)
                seen.add(state.get("ref"))
            ends = [scale.index(state) for state in seen]
            for state in set(scale[min(ends) : max(ends)]) - seen:
                etree.SubElement(cell, "State", ref=state)


def _drop_defaults(root):
    for dataset in root.iter("{*}Dataset"):
        for text in dataset.xpath(".//*[@xml:lang = $own]", own=dataset.get(LANG, "")):
            del text.attrib[LANG]
    for flag in root.findall(".//{*}ValuesAreInteger"):
        if flag.text.strip() == "false":
            flag.getparent().remove(flag)
    for empty in root.findall(".//{*}Assumptions"):
        if not len(empty):
            empty.getparent().remove(empty)


def facts(root):
    """Our own extension elements are left out. The tree is normalised in place."""
    etree.strip_elements(root, f"{{{OURS}}}*")
    _drop_defaults(root)
    _fill_in_between(root)
    found = Counter()
    _walk(root, "", found)
    return found
