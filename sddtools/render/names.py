"""Names of taxa as they are printed: Latin in italics, authorities and rank words not."""

import re
from collections import Counter
from collections.abc import Sequence

from ..keys.latin import PARTICLE, QUALIFIER, RANK, SURELY_LATIN, VIRUS
from ..model import Entity
from ..model.text import Run, main, notes_of
from .phrases import Phrase, cut, joined, phrase, read, styled, words_of

_EPITHET = r"[a-zë]{2,}(?:-[a-zë]+)?(?![\w.'’])"
_ROMAN = re.compile(rf"(?:^| )(?:(?:{RANK}|{QUALIFIER}|[x×])(?: |$))+")
_BINOMIAL = re.compile(
    rf"(?:× ?)?(?P<genus>[A-Z](?:[a-zë]+|\.))(?: \((?P<subgenus>[A-Z][a-z]+)\))? "
    rf"(?:x |× ?|(?:cf|aff|nr)\.? )?(?!{PARTICLE}|{QUALIFIER}|{RANK})(?P<species>{_EPITHET})"
    rf"(?: (?!{PARTICLE}|{QUALIFIER}|{RANK})(?P<third>{_EPITHET}))?"
    rf"(?P<rest>$|,? (?:[^a-z]|d'|{PARTICLE}|{QUALIFIER}|{RANK}|x ).*)"
)
_OPEN_NAME = re.compile(rf"([A-Z][a-z]+)(?:$| (?:{QUALIFIER}|[(A-Z\"'‘“]))")
_BELOW_SPECIES = re.compile(rf"(?<!\S){RANK} (?!{PARTICLE}|{RANK})({_EPITHET})")
_AUTHORITY = re.compile(r"[A-Z]\w*\.|\d{4}|\([A-Z]")


def name_phrases(entities: Sequence[Entity]) -> list[Phrase]:
    """A comment, which is usually the authority, shows only where two names would be alike."""
    labels = [read(e.label) or read(e.label, "bare") or phrase(e.id) for e in entities]
    texts = list(map(words_of, labels))
    found = list(map(_binomial, texts))
    shaped = [match for match in found if match]
    # "Grass snake" has the shape of "Acer campestre"; the company that it keeps tells them apart.
    mostly_latin = 2 * sum(map(_is_latin, shaped)) > len(shaped)
    found = [m if m and (mostly_latin or _is_latin(m)) else None for m in found]
    genera = {match["genus"] for match in found if match}
    counts = Counter(texts)
    result = []
    for entity, label, text, match in zip(entities, labels, texts, found, strict=True):
        if any("i" in run.styles for run in label):
            label = _restyled(label, [m.span() for m in _ROMAN.finditer(text)], italic=False)
        elif match:
            spans = [match.span(g) for g in ("genus", "subgenus", "species", "third") if match[g]]
            spans += [m.span(1) for m in _BELOW_SPECIES.finditer(text, match.start("rest"))]
            label = _restyled(label, spans, italic=True)
        elif (genus := _OPEN_NAME.match(text)) and (
            genus[1] in genera or re.match(r" spp?\b", text[genus.end(1) :])
        ):
            label = _restyled(label, [genus.span(1)], italic=True)
        if counts[text] > 1 and read(entity.label):
            label = phrase(label, " ", words_of(read(notes_of(main(entity.label)))))
        result.append(label)
    return result


def name_list(names: Sequence[Phrase]) -> Phrase:
    """With semicolons if a name has a comma, as "Müller, 1776" does."""
    return joined(names, "; " if any("," in words_of(name) for name in names) else ", ")


def _binomial(text: str) -> re.Match[str] | None:
    match = _BINOMIAL.fullmatch(text)
    if match and VIRUS.search(last := match["third"] or match["species"]):
        return None
    return None if match and match["third"] and not SURELY_LATIN.search(last) else match


def _is_latin(match: re.Match[str]) -> bool:
    return bool(SURELY_LATIN.search(match["species"]) or _AUTHORITY.search(match["rest"]))


def _restyled(label: Phrase, spans: list[tuple[int, int]], italic: bool) -> Phrase:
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
