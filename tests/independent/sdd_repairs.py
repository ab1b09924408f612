"""What must change for an invalid SDD file to become valid, done again with plain lxml.

A repair is made only if the reader reported it. Whatever else SDD has no place for is taken out
of the source only if our extension elements in the returned file spell it out.
"""

import re
from urllib.parse import unquote

from lxml import etree

from tests.independent.sdd_facts import LANG, OURS, name

TRUTHS = {"wahr": "true", "falsch": "false"}
REQUIRED = {
    "Dataset": ["Representation", f"@{LANG}"],
    "CharacterTree": ["Representation"],
    "CodedDescription": ["Representation"],
    "Publication": ["Representation"],
    "TaxonHierarchy": ["Representation", "TaxonHierarchyType"],
    "MediaObject": ["Type"],
}


def _remove(element):
    element.getparent().remove(element)


def _is_blank(element):
    return element is None or not (len(element) or element.attrib or (element.text or "").strip())


def _locale(root):
    for element in root.iter(etree.Element):
        if name(element) == "FormatPattern":
            element.text = element.text.replace(",", ".").replace(" ", ",")
        elif element.text in TRUTHS:
            element.text = TRUTHS[element.text]
        if name(element) == "Measure" and "value" in element.attrib:
            element.set("value", element.get("value").replace(",", "."))


def _markup(root):
    for statement in root.findall(".//{*}Statement"):
        etree.strip_tags(statement, "*")


def _empty(root):
    for element in reversed(list(root.iter(etree.Element))):
        if _is_blank(element):
            _remove(element)


def _second_ids(root):
    seen = set()
    for element in root.iterfind(".//*[@id]"):
        element.set("id", element.get("id") + "_2" * (element.get("id") in seen))
        seen.add(element.get("id"))


def _unsayable(root, kept):
    """References to nothing, and elements that lack an attribute that the schema requires."""
    ids = set(root.xpath("//@id"))
    found = [e for e in root.iterfind(".//*[@ref]") if e.get("ref") not in ids]
    found += (e for e in root.iterfind(".//{*}Creators/{*}Agent") if not e.get("role"))
    found += (e for e in root.iterfind(".//{*}Link") if not e.get("rel"))
    for element in set(found):
        if all(re.search(rf'"{re.escape(value)}\\?"', kept) for value in element.values()):
            _remove(element)
    for character in root.iterfind(".//{*}SequenceCharacter"):
        if character.find("{*}SequenceType") is None and '"sequence"' in kept:
            character.tag = "TextCharacter"
            for cell in root.iterfind(f".//{{*}}Sequence[@ref='{character.get('id')}']"):
                cell.tag, cell.find("{*}Sequence").tag = "TextChar", "Content"


def _required_parts(source, returned):
    """Take out of the returned file what the schema demands and the source did not give."""
    for kind, parts in REQUIRED.items():
        for old, new in zip(_defined(source, kind), _defined(returned, kind), strict=True):
            for part in parts:
                if part.startswith("@"):
                    if part[1:] not in old.attrib:
                        new.attrib.pop(part[1:], None)
                elif _is_blank(old.find(f"{{*}}{part}")) and new.find(f"{{*}}{part}") is not None:
                    _remove(new.find(f"{{*}}{part}"))
    if any("type" not in measure.attrib for measure in source.iterfind(".//{*}Measure[@value]")):
        for measure in returned.iterfind(".//{*}Measure[@type='UMethCentral']"):
            del measure.attrib["type"]


def _defined(root, kind):
    return [element for element in root.iter(f"{{*}}{kind}") if "ref" not in element.attrib]


def apply(source, returned, reported):
    """Changes both trees, so that what is left can be compared."""
    kept = " ".join(
        " ".join([element.text or "", *element.values()])
        for element in returned.iter(f"{{{OURS}}}*")
    )
    if "sdd-locale-repaired" in reported:
        _locale(source)
    if "sdd-markup-repaired" in reported:
        _markup(source)
    if "sdd-id-duplicate" in reported:
        _second_ids(source)
    _unsayable(source, kept)
    for head in source.findall(".//{*}Representation"):
        if "sdd-empty-element" in reported and all(map(_is_blank, head)):
            _remove(head)
    _required_parts(source, returned)
    if "sdd-empty-element" in reported:
        _empty(source)
        _empty(returned)
        # A multistate character must have states, and a text cell must have content.
        for character in source.findall(".//{*}CategoricalCharacter"):
            if character.find("{*}States") is None and f" {character.get('id')} " in kept:
                character.tag = "TextCharacter"
                for cell in source.findall(f".//{{*}}Categorical[@ref='{character.get('id')}']"):
                    if not len(cell):
                        _remove(cell)
        for cell in source.findall(".//{*}TextChar"):
            description = cell.getparent().getparent().get("id")
            if cell.find("{*}Content") is None and f'"{description}"' in kept:
                _remove(cell)
    spelt = set(re.findall(r'"uniqueid":"([^"]*)"', kept))
    for element in source.iterfind(".//*[@uniqueid]"):
        if "sdd-nonstandard" in reported and element.get("uniqueid") in spelt:
            del element.attrib["uniqueid"]
    for link in returned.iterfind(".//{*}Source[@href]"):
        if (
            link.get("href") != (malformed := unquote(link.get("href")))
            and f'"{malformed}"' in kept
        ):
            link.set("href", malformed)
