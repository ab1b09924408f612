"""What Clavis requires about a key. Nothing here depends on the clock or on chance."""

import re
from collections.abc import Sequence
from urllib.parse import quote
from uuid import NAMESPACE_URL, uuid5

from ...model import Dataset, Entity, UsageError
from ...model.text import escape
from ..base import WriteOptions
from ..credits import Credits, credits_of
from .document import kept

NO_DATE = "2000-01-01 00:00:00"
"""The earliest that the schema allows."""
_MOMENT = re.compile(
    r"(20\d\d-(?:0[1-9]|1[0-2])-(?:[012]\d|3[01]))(?:T((?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d))?"
)
_CREATIVE_COMMONS = re.compile(r"cc-(by(?:-nc)?(?:-sa|-nd)?)-([1-4]\.0|2\.5)")


def required_credits(dataset: Dataset, options: WriteOptions) -> Credits:
    """The options overrule the data. Raises UsageError if neither gives a creator or licence."""
    credits = credits_of(dataset)
    names = [name.strip() for name in (options.creator or "").split(";") if name.strip()]
    known = {agent.name: agent for agent in dataset.agents}
    creators = [known.get(name) or Entity(id=name, label=escape(name)) for name in names]
    creators = creators or list(credits.creators)
    given = options.licence or credits.licence
    licence = _licence_address(given.strip())
    needs = []
    if not creators:
        needs.append('a creator, and the data name none: give --creator "NAME; NAME"')
    if not licence:
        lack = f'"{given}" is not one' if given else "the data give none"
        needs.append(
            f"the web address of a licence, and {lack}: give --licence URL, or a Creative "
            "Commons name such as CC-BY-4.0"
        )
    if needs:
        raise UsageError(" ".join(f"Clavis requires {need}." for need in needs))
    return credits._replace(creators=creators, licence=licence)


def _licence_address(given: str) -> str:
    name = re.sub(r"\s+", "-", given.lower())
    if name in ("cc0", "cc0-1.0"):
        return "https://creativecommons.org/publicdomain/zero/1.0/"
    if found := _CREATIVE_COMMONS.fullmatch(name):
        return f"https://creativecommons.org/licenses/{found[1]}/{found[2]}/"
    return as_uri(given) if re.fullmatch(r"https?://\S+", given) else ""


def as_uri(address: str) -> str:
    return quote(re.sub(r"%(?![0-9A-Fa-f]{2})", "%25", address), safe="%/:?#@!$&'()*+,;=")


def moment(date: str) -> str:
    found = _MOMENT.match(date.strip())
    return f"{found[1]} {found[2] or '00:00:00'}" if found else ""


def identifier(dataset: Dataset, creators: Sequence[Entity]) -> str:
    """It outlasts edits: it rests on the title and creators, and on the taxa only if untitled."""
    subject = [dataset.name] if dataset.label else [taxon.name for taxon in dataset.taxa]
    words = "\n".join([*subject, *(person.name for person in creators)])
    return kept(dataset, "identifier", str) or str(uuid5(NAMESPACE_URL, ascii(words)))
