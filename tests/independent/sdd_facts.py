"""An SDD file as a multiset of facts: each element with its attributes and text, by id path.

Taken as equal, as the standard has it: white space, the spelling of a number, defaults, order
that has no meaning, alternative cells merged, and Between with or without its middle states.
"""

import re
from collections import Counter
from functools import lru_cache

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


def _attributes(items, tag):
    for key, value in items:
        if DEFAULT_ATTRIBUTES.get((tag, key)) != value and "XMLSchema-instance" not in key:
            if key in NUMBERS and re.fullmatch(r"[-+.\deE]+", value):
                value = repr(float(value))
            yield key.rpartition("}")[2], " ".join(value.split())


@lru_cache(maxsize=1 << 16)
def _describe(tag, parent, items):
    kind = tag.removeprefix(f"{{{SDD}}}")
    if parent in ("SummaryData", "SamplingUnit"):
        kind = SYNONYMS.get(kind, kind)
    attributes = dict(_attributes(items, kind))
    if kind == "TechnicalMetadata":
        attributes.pop("created", None)
    key = attributes.get("id") or attributes.get("ref")
    return kind, f"{kind}[{key}]" if key else kind, tuple(sorted(attributes.items()))


def _walk(element, tag, path, found):
    seen = {}
    linked = tag in ("Nodes", "Leads")
    ordered = linked or tag in ORDERED or element.get("statemodel", "").endswith("Seq")
    for child in element.iterchildren(etree.Element):
        kind, step, attributes = _describe(child.tag, tag, tuple(child.items()))
        size, text = len(child), child.text or ""
        if kind == "Generator" or (kind == "TechnicalMetadata" and size < 2):
            continue  # these tell of the program that wrote the file
        if kind == "CharNode":
            step += f"[{child_ref(child, 'Character')}]"
        if size:
            text = " ".join([text, *[c.tail or "" for c in child]])
        # Repeated cells are alternatives: states merge, but each set of measures stays a set.
        repeat = seen[step] = seen.get(step, 0) + 1
        here = (
            f"{path}/{step}#{repeat}"
            if repeat > 1 and size and kind != "Categorical"
            else f"{path}/{step}"
        )
        if kind != "Categorical" or (step, attributes) not in seen or text.strip():
            found.append((here, *attributes, " ".join(text.split())))
            seen[step, attributes] = 1
        if ordered and (tag != "Categorical" or kind == "State"):
            siblings = "after", child_ref(child, "Parent") if linked else None
            seen[siblings] = seen.get(siblings, 0) + 1
            found.append((here, "place", seen[siblings]))
        if size:
            _walk(child, kind, here, found)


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
    found = []
    _walk(root, "Datasets", "", found)
    return Counter(found)


def remove_blurred(source, *written):
    """Take out the cells that are rewritten for other programs, and say how many there are.

    They are those of a character with several in one description, or with a typical value and
    no limit on one side.
    """

    def cells(root):
        found = {}
        for summary in root.iter("{*}SummaryData"):
            for cell in summary:
                found.setdefault((summary.getparent().get("id"), cell.get("ref")), []).append(cell)
        return found

    def is_blurred(first, *others):
        kinds = {measure.get("type") or "UMethCentral" for measure in first.iter("{*}Measure")}
        has_limits = kinds & {"Min", "UMethLower"} and kinds & {"Max", "UMethUpper"}
        return others or ("UMethCentral" in kinds and not has_limits)

    keys = [key for key, own in cells(source).items() if is_blurred(*own)]
    for found in map(cells, (source, *written)):
        for cell in (cell for key in keys for cell in found.get(key, ())):
            cell.getparent().remove(cell)
    return len(keys)
