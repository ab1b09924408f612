"""What an English label is about: "lower glume length" is of the lower glumes, and reads "long"."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from ..model import Character, State
from ..model.text import main, notes_of, plain

_DIMENSIONS = {
    "length": "long",
    "width": "wide",
    "breadth": "wide",
    "height": "tall",
    "depth": "deep",
    "thickness": "thick",
    "diameter": "in diameter",
}
_SELF_EVIDENT = (
    "colou?r(?:ation)?|shape|growth form|form|outline|indument(?:um)?|pubescence|vestiture"
    "|hairiness|texture|habit|orientation|posture|arrangement|phyllotaxy|presence|section|lustre"
    "|division|build|duration|persistence|curvature|attachment|fusion|sexuality|size"
    "|armature"
)
"""Properties that their states make plain: what is pink is so in colour."""
_IF_DESCRIBED = "surface|position|density|length|width|thickness|sculpture"
"""Those that only some states do: "dense", but not "high"."""
_GRADE = re.compile(r"\b(?:high|low|medium|moderate|small|large|great|weak|strong|normal)", re.I)
_NO_DESCRIPTION = re.compile(
    r"(?:yes|no|true|false|none|other|type|state|[a-z]\b)(?![a-z])|\W*\d", re.I
)
_NOT_A_PART = re.compile(
    r"\b(?:ratio|index|number|count|max|min|maximum|minimum|mean|average|relative|per|to|between"
    r"|and|or|when|than|from|with|is|are|main|ground|dominant|life|growth|cross)$|[/:=?()\d]",
    re.I,
)
_LEAD_IN = re.compile(r" ((?:with|without|in|on|at)(?: an?)?|extending|exceeding|projecting)$")
_LENGTH = re.compile(r"[µμunmcdk]?m|in|ft|inch(?:es)?|\w*met(?:re|er)s?")
_MANY = """
    achene anther auricle awn blade bract bracteole branch branchlet bud callus capsule carpel cone
    culm filament floret flower frond fruit glume hair inflorescence internode keel leaf leaflet
    lemma ligule lobe lodicule margin mericarp node nutlet palea pedicel peduncle petal petiole
    phyllary rhizome scale seed sepal sheath spike spikelet spine spore stamen stem stigma stipule
    tepal tooth twig utricle vein
"""
"""A plant has many of these, so a flora puts them in the plural."""
_HAVING = {"veins": "-veined", "nerves": "-nerved", "lobes": "-lobed", "flowers": "-flowered"}
_LINKS = ("of", "in", "on", "at", "per", "with", "between", "and", "or", "to", "from")
_SHAPE = Character(states=(State(label="round"),))
_IRREGULAR = {"leaf": "leaves", "tooth": "teeth", "foot": "feet", "apex": "apices", "seta": "setae"}
_SINGULAR = {many: one for one, many in _IRREGULAR.items()}


class Topic(NamedTuple):
    part: tuple[str, ...]
    """The words that name it, as they are printed."""
    organ: int
    """How many of them name the organ, the last being its noun."""
    before: str = ""
    """Goes before the value, as "with" does."""
    after: str = ""
    """Goes after the unit, as "long" does."""
    is_count: bool = False

    @property
    def key(self) -> tuple[str, ...]:
        return _key(self.part)


@lru_cache(maxsize=1 << 14)
def _key(part: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(singular, part))


def singular(word: str) -> str:
    """Good enough to tell that two words are the same."""
    word = word.casefold()
    if word in _SINGULAR or word.endswith(("ss", "us", "is")):
        return _SINGULAR.get(word, word)
    return re.sub(r"(?<=ch|sh|ss|us)es$|s$", "", re.sub(r"ies$", "y", word))


def _plural(word: str) -> str:
    if word.casefold() in _IRREGULAR or singular(word) != word.casefold():
        return _IRREGULAR.get(word.casefold(), word)
    if re.search(r"(?:um|a|is|ex|ix|[^l]us)$", word) and word not in _MANY.split():
        return ""  # Latin, which is left as its author wrote it
    return re.sub(r"(?<=[^aeiou])y$", "ie", word) + (
        "es" if word.endswith(("ch", "sh", "s", "x")) else "s"
    )


@cache
def _known_parts() -> frozenset[str]:
    from ..tables.glossary import glossary

    return frozenset(glossary().parts)


def is_part(word: str) -> bool:
    return singular(word) in _known_parts() or singular(word) in _MANY.split()


def is_position(word: str) -> bool:
    """Such as "lower", which tells one glume from another."""
    from ..tables.glossary import glossary

    return word in glossary().positions


def opens_with_part(label: str) -> bool:
    """If so, its capital marks no proper name."""
    return label[0].isupper() and singular(label.split()[0]) in _known_parts()


def topic_of(character: Character, label: str) -> Topic | None:
    """None if the label must be printed as it stands. `label` has no comments."""
    label = re.sub(r"^(?:overall|general|total|the) ", "", label.rstrip(" ?:"), flags=re.I)
    if character.numeric:
        part, after, is_count = _measured(character, label)
    else:
        part, after, is_count = _described(character, label), "", False
    before = found[1] if (found := _LEAD_IN.search(part)) else ""
    words = part.removesuffix(f" {before}").removeprefix("the ").split()
    if not words or _NOT_A_PART.search(" ".join(words)):
        return None
    is_named = part != label and "of" not in words
    if is_named and (is_count or words[-1].casefold() in _MANY.split()):
        if not (many := _plural(words[-1])):
            return None
        words[-1] = many
    if is_count and is_named and len(words) > 1 and (had := _HAVING.get(words[-1])):
        whole = topic_of(_SHAPE, f"{' '.join(words[:-1])} shape")
        if whole and singular(whole.part[-1]) in _known_parts():
            return whole._replace(after=had)
    return as_written(words)._replace(before=before, after=after, is_count=is_count)


def as_written(words: Sequence[str]) -> Topic:
    nouns = (n for n, word in enumerate(words, 1) if singular(word) in _known_parts())
    is_phrase = len(words) == 1 or any(word in _LINKS for word in words)
    return Topic(tuple(words), len(words) if is_phrase else next(nouns, len(words)))


def _without(property: str, label: str) -> tuple[str, str] | None:
    """The part and the property, from "petal colour" or "colour of petals"."""
    found = re.fullmatch(
        rf"(?P<part>.+?),? (?P<is>{property})|(?P<is2>{property}) of (?P<part2>.+)", label, re.I
    )
    return (
        (found["part"] or found["part2"], (found["is"] or found["is2"]).lower()) if found else None
    )


def _measured(character: Character, label: str) -> tuple[str, str, bool]:
    unit, dimensions = character.full_unit, "|".join(_DIMENSIONS)
    if found := _without(dimensions, label):
        part, dimension = found
        if _LENGTH.fullmatch(unit):
            is_plant = re.search(r"\b(?:plant|stem|culm|tree|shrub|trunk|scape)s?$", part, re.I)
            is_high = dimension == "height" and not is_plant
            return part, "high" if is_high else _DIMENSIONS[dimension], False
        return part if unit.endswith(_DIMENSIONS[dimension]) else "", "", False
    if (verb := re.fullmatch(r"(.+) length (\w+ing)", label)) and _LENGTH.fullmatch(unit):
        return f"{verb[1]} {verb[2]}", "", False
    if found := _without("number|count", label):
        # "Accession number" counts nothing.
        is_counted = not label.lower().endswith("number") or is_part(found[0].split()[-1])
        return found[0] if is_counted and not unit else "", "", True
    note = notes_of(main(character.label))
    if _LENGTH.fullmatch(unit) and (named := re.findall(rf"\b({dimensions})\b", note.lower())):
        return label if len(named) == 1 else "", _DIMENSIONS[named[0]], False
    if not unit and re.search(r"\b(?:number|count)\b", note, re.I):
        return label, "", True
    return label if " " in unit or _LEAD_IN.search(label) or not unit else "", "", not unit


def _described(character: Character, label: str) -> str:
    states = [plain(state.label) for state in character.states]
    if not states or any(not state or _NO_DESCRIPTION.match(state) for state in states):
        return ""
    if found := _without(_SELF_EVIDENT, label):
        return found[0]
    if (found := _without("type", label)) and singular(found[0].split()[-1]) in _known_parts():
        return found[0]
    found = _without(_IF_DESCRIBED, label)
    if found and re.search(r"(?:[db]axial|upper|lower|inner|outer|dorsal|ventral) surface$", label):
        return label
    return found[0] if found and not any(map(_GRADE.search, states)) else label
