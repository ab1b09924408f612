"""The lines at which treatments begin, and the names and authors in them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..model.names import parse_name, scientific_names, without_authority
from ..tables.glossary import Glossary
from .lines import Line
from .sections import CAPTION, LABEL, describes, is_term

_NUMBERING = re.compile(r"^(?:\d+[a-z]?(?:\.\d+)*[.)]?|[•*])\s+(?=\D)")
_NOVELTY = re.compile(
    r",? \(?(?:(?:sp|spec|subsp|var|gen|comb|stat|nom)\.? ?(?:nov|n)\b|n\. ?sp\b"
    r"|new (?:species|combination|genus)|Figs?\b).*"
)
_AUTHOR = re.compile(
    r"(?:\([^()]*\)|[^,;:\d(]|,(?= (?:[A-Z][\w-]+,? )+(?:&|et) ))*(?:, \d{4}\b\)?(?! ?\.? ?\d))?"
)
_SENTENCE = re.compile(
    r" (?:is|are|was|were|has|have|differs|can|may|occurs|grows|resembles|which|with) "
)
_FAMILY = re.compile(
    r"(?i)(?:(?:sub)?family:? )?([a-z]+(?:aceae|oideae|idae|inae))(?: (?-i:[A-Z(])|$)"
)
_LONGEST, _SHORT = 300, 80


class Heading(NamedTuple):
    name: str
    author: str = ""
    rest: str = ""
    """Any description that runs on from it."""
    is_sure: bool = True
    """Otherwise it is a taxon's only if a description follows."""


def is_family(name: str) -> bool:
    return bool(_FAMILY.fullmatch(name))


def author_in(citation: str) -> str:
    """ "(L.) Mill., Gard. Dict. 1768" up to its comma. A zoologist's year stays."""
    found = _AUTHOR.match(_NOVELTY.sub("", citation))
    return found[0].strip(" ,") if found else ""


def headings_in(lines: Sequence[Line], glossary: Glossary) -> dict[int, Heading]:
    """By line. Where the source marks some of them, the other names are those of synonyms."""
    marked = {i: line for i, line in enumerate(lines) if line.kind == "name"}
    if marked:
        return {i: Heading(line.text, author_in(line.author)) for i, line in marked.items()}
    candidates = {i: one for i in range(len(lines)) if (one := _candidate(lines, i, glossary))}
    found = _latin(candidates)
    styled = {i: heading for i, heading in found.items() if lines[i].kind}
    if sum(" " in heading.name and heading.is_sure for heading in styled.values()) > 1:
        return styled
    has_species = any(re.match(r"\w+ ", one.name) and one.is_sure for one in found.values())
    for index, (text, _) in candidates.items():
        if index in found:
            continue
        if lines[index].kind and not (has_species or is_term(text.split()[0], glossary)):
            genus = re.fullmatch(r"([A-Z][a-z]+) (\(?[A-Z].*\..*|[A-Z][a-z]+)", text)
            name, author = genus.groups() if genus else (text, "")
            found[index] = Heading(name, author, is_sure=False)
        elif _is_plain_name(lines, index, glossary):
            found[index] = Heading(without_authority(text), is_sure=False)
    return found


def _candidate(lines: Sequence[Line], index: int, glossary: Glossary) -> tuple[str, str] | None:
    """The heading that the line may be, and any description that runs on from it."""
    line, before = lines[index], lines[index - 1] if index else Line("")
    is_apart = not before.text or line.kind or before.kind
    if not line.text or not (is_apart or (before.text[-1] in ".)" and len(line.text) < _SHORT)):
        return None
    text, rest = _NUMBERING.sub("", line.text), ""
    words = list(re.finditer(r"\S+", text[:_LONGEST]))
    for word in words[2:] if is_apart and not line.kind else ():
        is_after_a_stop = text[word.start() - 2] in ".:—–-)\t"
        if is_after_a_stop and word[0][0].isupper() and is_term(word[0], glossary):
            text, rest = text[: word.start()].rstrip(" :—–-\t"), text[word.start() :]
            break
    is_description = len(words) > 1 and all(is_term(word[0], glossary) for word in words[:2])
    if len(text) > _LONGEST or is_description or LABEL.match(text) or CAPTION.match(text):
        return None
    text = re.sub(r"(?<=[a-z]{4})[.:]$", "", text) if text.count(" ") < 2 else text
    return _NOVELTY.sub("", text.replace("\t", " ")), rest


def _latin(candidates: dict[int, tuple[str, str]]) -> dict[int, Heading]:
    """Those that name a species, or the genus of one, or a family."""
    texts = [text for text, _ in candidates.values()]
    names = [
        own if (own := parse_name(text)) and own.is_latin else by_company
        for text, by_company in zip(texts, scientific_names(texts), strict=True)
    ]
    genera = {name.genus for name in names if name and name.species and name.is_latin}
    found = {}
    for (index, (text, rest)), name in zip(candidates.items(), names, strict=True):
        if name and (name.species or name.genus in genera) and not _SENTENCE.search(name.rest):
            end = name.italic[-1][1]
            author = author_in(text[end:].strip(" ,"))
            found[index] = Heading(without_authority(text[:end]), author, rest, name.is_latin)
        elif (family := _FAMILY.match(text)) and not _SENTENCE.search(text):
            found[index] = Heading(family[1].capitalize(), rest=rest, is_sure=False)
    return found


def _is_plain_name(lines: Sequence[Line], index: int, glossary: Glossary) -> bool:
    """Any name will do on a line of its own, with a description straight under it."""
    line, after = lines[index], lines[index + 1].text if index + 1 < len(lines) else ""
    words = line.text.split()
    is_apart = not (index and lines[index - 1].text) and not line.kind
    is_short = len(words) <= 5 and not re.search(r"[,;:]|[a-z]{4}\.$|\d ?[cmµ]?m\b", line.text)
    is_part = len(words) == 1 and is_term(words[0], glossary)
    return (
        is_apart and is_short and not is_part and after[:1].isupper() and describes(after, glossary)
    )
