"""Names of taxa as they are printed: Latin in italics, authorities and rank words not."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from ..model import Entity
from ..model.names import QUALIFIER, RANK, abbreviated, parse_name, scientific_names
from ..model.text import Run, main, notes_of
from .phrases import Phrase, cut, joined, phrase, read, styled, words_of

_ROMAN = re.compile(rf"(?:^| )(?:(?:{RANK}|{QUALIFIER}|[x×])(?: |$))+")
_MENTION = re.compile(
    r"(?<![\w/.=@-])(?P<genus>[A-Z](?:[a-z]+\b|\.))"
    r"(?: ×? ?(?P<epithet>[a-z-]{3,})\b(?: (?:subsp|ssp|var|f)\. (?P<lower>[a-z-]{3,}))?)?"
)


def name_phrases(entities: Sequence[Entity]) -> list[Phrase]:
    """A comment, which is usually the authority, shows only where two names would be alike."""
    labels = [read(e.label) or read(e.label, "bare") or phrase(e.id) for e in entities]
    texts = list(map(words_of, labels))
    names = scientific_names(texts)
    genera = {name.genus for name in names if name and name.species}
    counts = Counter(texts)
    result = []
    for entity, label, text, name in zip(entities, labels, texts, names, strict=True):
        if any("i" in run.styles for run in label):
            label = _restyled(label, [m.span() for m in _ROMAN.finditer(text)], italic=False)
        elif name and (name.genus in genera or re.match(r" spp?\b", name.rest)):
            label = _restyled(label, name.italic, italic=True)
        if counts[text] > 1 and read(entity.label):
            label = phrase(label, " ", words_of(read(notes_of(main(entity.label)))))
        result.append(label)
    return result


def italicised(text: str) -> Phrase:
    """A name in free text, such as a synonym with its author and reference."""
    said = phrase(text)
    name = parse_name(words_of(said))
    return _restyled(said, name.italic, italic=True) if name else said


class Mentions:
    """Sets in italics the genera of these taxa where free text names them, with their epithets."""

    def __init__(self, entities: Sequence[Entity]) -> None:
        names = [n for n in scientific_names(e.name for e in entities) if n and n.species]
        self._genera = {name.genus for name in names}
        self._initials = {f"{genus[0]}." for genus in self._genera}
        self._epithets = {e for n in names for e in (n.species, *(low for _, low in n.below))}

    def italicised(self, said: Phrase) -> Phrase:
        """Text that has italics of its own is left as it is."""
        if any("i" in run.styles for run in said):
            return said
        spans = []
        for found in _MENTION.finditer(words_of(said)):
            genus, epithet = found["genus"], found["epithet"]
            is_known = epithet in self._epithets
            if genus in self._genera or (genus in self._initials and is_known):
                spans.append(found.span("genus"))
                name = parse_name(f"{genus} {epithet}") if epithet else None
                if is_known or (name and name.is_latin):
                    spans.append(found.span("epithet"))
                    spans += [found.span("lower")] * bool(found["lower"])
        return _restyled(said, spans, italic=True) if spans else said


def short_names(entities: Sequence[Entity], among: Iterable[int]) -> list[Phrase]:
    """With each genus cut to its initial, if no other genus `among` these has the same."""
    full = name_phrases(entities)
    names = scientific_names(map(words_of, full))
    genera = {name.genus for n in among if (name := names[n])}
    initials = Counter(genus[0] for genus in genera)
    result = []
    for said, name in zip(full, names, strict=True):
        text = words_of(said)
        short = (
            abbreviated(text) if name and name.species and initials[name.genus[0]] == 1 else text
        )
        if name and initials[name.genus[0]] == 1 and text.startswith(f"{name.genus} ×"):
            short = f"{text[0]}.{text[len(name.genus) :]}"
        if short != text:
            said = phrase((said[0].saying(short[:3]),), cut(said, len(text) - len(short) + 3))
        result.append(said)
    return result


def name_list(names: Sequence[Phrase]) -> Phrase:
    """With semicolons if a name has a comma, as "Müller, 1776" does."""
    return joined(names, "; " if any("," in words_of(name) for name in names) else ", ")


def _restyled(label: Phrase, spans: Sequence[tuple[int, int]], italic: bool) -> Phrase:
    parts: list[Phrase] = []
    position, text = 0, words_of(label)
    for start, end in spans:
        if text[position:start] == " ":
            start = position
        inside = cut(label, start, end)
        roman = tuple(Run(run.text, run.styles - {"i"}) for run in inside)
        parts += [cut(label, position, start), styled(inside, "i") if italic else roman]
        position = end
    return phrase(*parts, cut(label, position))
