"""Who made a data set, when, and under what licence. The model holds these as SDD's XML."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from lxml import etree

from ..files.xmltext import FORBIDDEN, SAFE
from ..model import Dataset, Entity, replace

_PARTS = ("<RevisionData", "<IPRStatements")
_NO_LICENCE = "IPRStatements/*[not(@role='License')]"
_ADDRESS = re.compile(r"https?://[^\s\"'<>]+[^\s\"'<>.,;)]")


class Credits(NamedTuple):
    creators: Sequence[Entity] = ()
    contributors: Sequence[Entity] = ()
    licence: str = ""
    """Its address if the data give one, otherwise its name."""
    created: str = ""
    modified: str = ""
    """As 2024-06-11T12:39:54."""


def _parsed(dataset: Dataset) -> etree._Element:
    wanted = "".join(xml for xml in dataset.xml if xml.startswith(_PARTS))
    parser = etree.XMLParser(recover=True, **SAFE)
    root: etree._Element = etree.fromstring(f"<x>{FORBIDDEN.sub('', wanted)}</x>", parser)
    return root


def credits_of(dataset: Dataset) -> Credits:
    root = _parsed(dataset)
    agents = {agent.id: agent for agent in dataset.agents}

    def people(group: str) -> list[Entity]:
        ids = (use.get("ref", "") for use in root.iterfind(f"RevisionData/{group}/Agent"))
        return [agents[one] for one in dict.fromkeys(ids) if one in agents]

    licence = ""
    for statement in root.iterfind("IPRStatements/IPRStatement[@role='License']"):
        words = " ".join(statement.itertext()).strip()
        address = _ADDRESS.search(f"{statement.get('href', '')} {words}")
        licence = address[0] if address else licence or words
    dates = (root.findtext(f"RevisionData/Date{which}", "") for which in ("Created", "Modified"))
    return Credits(people("Creators"), people("Contributors"), licence, *dates)


def copyrights_of(dataset: Dataset) -> list[str]:
    statements = _parsed(dataset).xpath(_NO_LICENCE)
    texts = (one.findtext("Label") or one.findtext("Detail") for one in statements)
    return [text for text in texts if text]


def with_credits(dataset: Dataset, credits: Credits) -> Dataset:
    """In place of any that it has. The people named must be among the data set's agents."""
    revision, rights = etree.Element("RevisionData"), etree.Element("IPRStatements")
    groups = (("Creators", "aut", credits.creators), ("Contributors", "ctb", credits.contributors))
    for tag, role, people in groups:
        if people:
            group = etree.SubElement(revision, tag)
            for person in people:
                etree.SubElement(group, "Agent", ref=person.id, role=role)
    for tag, date in (("DateCreated", credits.created), ("DateModified", credits.modified)):
        if date:
            etree.SubElement(revision, tag).text = date
    if credits.licence:
        statement = etree.SubElement(rights, "IPRStatement", role="License")
        etree.SubElement(statement, "Label").text = FORBIDDEN.sub("", credits.licence)
    others = [xml for xml in dataset.xml if not xml.startswith(_PARTS)]
    # A copyright statement stays beside a new licence.
    rights.extend(_parsed(dataset).xpath(_NO_LICENCE))
    xml = (etree.tostring(part, encoding="unicode") for part in (revision, rights) if len(part))
    return replace(dataset, xml=(*others, *xml))
