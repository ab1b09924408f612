"""What an English label is about: "lower glume length" is of the lower glumes, and reads "long"."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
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
    "|armature|proportions|symmetry|inclination|direction"
)
"""Properties that their states make plain: what is pink is so in colour."""
_IF_DESCRIBED = (
    "surface|position|placement|location|development|density|length|width|thickness|sculpture"
)
"""Those that only some states do: "dense", but not "high"."""
_GRADE = re.compile(r"\b(?:high|low|medium|moderate|small|large|great|weak|strong|normal)\b", re.I)
_NO_DESCRIPTION = re.compile(
    r"(?:yes|no|true|false|none|other|type|state|[a-z]\b)(?![a-z])|\W*\d", re.I
)
_NOT_A_PART = re.compile(
    r"\b(?:ratio|index|number|count|max|min|maximum|minimum|mean|average|relative|per|to|between"
    r"|and|or|when|than|from|with|is|are|main|ground|dominant|life|growth|cross)$|[/:=?()\d]",
    re.I,
)
_LEAD_IN = re.compile(
    r" ((?:with|without|in|on|at)(?: an?)?|extending|projecting"
    r"|(?:exceeding|overtopping|surpassing).* by)$"
)
_CIRCUMSTANCE = r"(?:at|in|near|when|including|excluding) [a-z -]+|[a-z]+ally"
"""Such as "in fruit", which goes after the value: "4 mm long in fruit"."""
_COUNTED = re.compile(
    r"(?:(?:more|fewer|less) than |up to |at least )?"
    r"(?:\d+|zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|few|several|many)\b"
)
_ASIDE = re.compile(r" (\([^()\d]+\))$")
_LENGTH = re.compile(r"[µμunmcdk]?m|in|ft|inch(?:es)?|\w*met(?:re|er)s?")
_MANY = """
    achene anther auricle awn blade bract bracteole branch branchlet bud callus capsule carpel cone
    culm filament floret flower frond fruit glume hair inflorescence internode keel leaf leaflet
    lemma ligule lobe lodicule margin mericarp node nutlet palea pedicel peduncle petal petiole
    phyllary plant rhizome root scale seed sepal sheath spike spikelet spine spore stamen stem
    stigma stipule stolon tepal tooth twig utricle vein
"""
"""A plant has many of these, so a flora puts them in the plural."""
_COVERING = re.compile(rf"(hair|trichome|bristle|gland|scale) (?:{_SELF_EVIDENT}|density|type)")
_HEAD = re.compile(r"(?:[\w-]+ ){0,2}?([a-z]{4,}) (?:on|in|at|of) ")
_VERB = re.compile(r"(?:[\w-]+ ){1,5}(?<!that )(?<!which )(?:is|are|has|have) ")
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


@lru_cache(maxsize=1 << 14)
def singular(word: str) -> str:
    """Good enough to tell that two words are the same."""
    word = word.casefold()
    if word in _SINGULAR or word.endswith(("ss", "us", "is")):
        return _SINGULAR.get(word, word)
    return re.sub(r"(?<=ch|sh|ss|us)es$|s$", "", re.sub(r"ies$", "y", word))


def _plural(word: str) -> str:
    if word.casefold() in _IRREGULAR or singular(word) != word.casefold():
        return _IRREGULAR.get(word.casefold(), word)
    if re.search(r"(?:um|ae?|is?|ex|ix|[^l]us)$", word) and word not in _MANY.split():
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


def is_term(word: str) -> bool:
    """Such as "ovate", which describes a part."""
    from ..tables.glossary import glossary

    return word in glossary().terms


def opens_with_part(label: str) -> bool:
    """If so, its capital marks no proper name."""
    first, *others = label.lower().split()
    noun = others[0] if others and label[1:].islower() and is_position(first) else first
    return label[0].isupper() and singular(noun) in _known_parts()


def topic_of(character: Character, label: str) -> Topic | None:
    """None if the label must be printed as it stands. `label` has no comments."""
    label = re.sub(r"^(?:overall|general|total|the) ", "", label.rstrip(" ?:"), flags=re.I)
    if aside := _ASIDE.search(label) if character.states else None:  # "tail colour (males)"
        topic = topic_of(character, label[: aside.start()])
        return topic._replace(part=(*topic.part, aside[1])) if topic and not topic.before else None
    label = re.sub(r"^(?:no\.?|nr\.?|#) of ", "number of ", label, flags=re.I)
    if character.numeric:
        part, after, is_count = _measured(character, label)
    elif counted := _counted(character, label):
        part, after, is_count = counted, "", True
    else:
        part, after, is_count = _described(character, label), "", False
    before = found[1] if (found := _LEAD_IN.search(part)) else ""
    words = part.removesuffix(f" {before}").removeprefix("the ").split()
    if not words or _NOT_A_PART.search(" ".join(words)):
        return None
    is_named = part != label and not any(word in _LINKS for word in words)
    is_tally = bool(re.match(r"(?:number|count) of ", label, re.I))  # its noun is plural already
    if is_named and not is_tally and (is_count or words[-1].casefold() in _MANY.split()):
        if not (many := _plural(words[-1])):
            return None
        words[-1] = many
    is_number = is_count and is_named and character.numeric and not after
    if is_number and len(words) > 1 and (had := _HAVING.get(words[-1])):
        whole = topic_of(_SHAPE, f"{' '.join(words[:-1])} shape")
        if whole and singular(whole.part[-1]) in _known_parts():
            return whole._replace(after=had)
    return as_written(words)._replace(before=before, after=after, is_count=is_count)


def whole_part(words: Sequence[str]) -> Topic:
    """The part by itself: "leaves", from the start of "leaf margin"."""
    return topic_of(_SHAPE, f"{' '.join(words)} shape") or as_written(words)


def with_covering(character: Character, label: str) -> str:
    """In "stems <hair direction>" it is the hairs that are spreading, and not the stems."""
    notes = re.findall(r"<note>([^<]*)</note>$", main(character.label))
    found = _COVERING.fullmatch(notes[0]) if notes else None
    said = " ".join([label, *(plain(state.label) for state in character.states)]).lower()
    return f"{label} {found[1]}s" if found and character.states and found[1] not in said else label


def is_clause(state: str, label: str) -> bool:
    """Whether a state has a verb, or names again what the label does."""
    state, label = state.lower().partition(" (")[0], label.lower()
    if state.startswith(f"{label} "):  # which is simply left out
        return False
    label = re.sub(r"^(?:presence|number) of (?:an? )?", "", label)
    said, named = ([singular(w) for w in re.findall(r"[a-z]+", text)] for text in (state, label))
    if said and any(_are_akin(said[0], word) for word in named if len(word) > 3):
        return True
    head = _HEAD.match(label)
    is_again = bool(head and singular(head[1]) in said)
    return (
        is_again
        or not set(pairwise(said)).isdisjoint(pairwise(named[:2]))
        or bool(_VERB.match(state))
    )


def _are_akin(word: str, other: str) -> bool:
    """As "propodeal" and "propodeum" are."""
    return word == other or (len(word) > 7 and word[:7] == other[:7])


def attributive(words: Sequence[str]) -> list[str]:
    """ "Stipules apex" is "stipule apex"."""
    result = list(words)
    for n, word in enumerate(words[:-1]):
        noun = next((w for w in words[n + 1 :] if not is_position(w)), "")
        if word.islower() and is_part(word) and is_part(noun):
            result[n] = singular(word)
    return result


def as_written(words: Sequence[str]) -> Topic:
    words = attributive(words)
    nouns = (n for n, word in enumerate(words, 1) if singular(word) in _known_parts())
    is_phrase = len(words) == 1 or any(word in _LINKS for word in words)
    return Topic(tuple(words), len(words) if is_phrase else next(nouns, len(words)))


def _without(property: str, label: str) -> tuple[str, str] | None:
    """The part and the property, from "petal colour" or "colour of petals"."""
    found = re.fullmatch(
        rf"(?P<part>.+?)[,:]? (?P<is>{property})|(?P<is2>{property}) of (?P<part2>.+)", label, re.I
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
    if (
        when := re.fullmatch(rf"(.+) ({dimensions}) ({_CIRCUMSTANCE})", label)
    ) and _LENGTH.fullmatch(unit):
        part, after, _ = _measured(character, f"{when[1]} {when[2]}")
        return part, f"{after} {when[3]}", False
    if (far := re.fullmatch(r"(.+) length (extending|projecting) (beyond .+)", label)) and unit:
        return f"{far[1]} {far[2]}", far[3], False
    if (verb := re.fullmatch(r"(.+) length (\w+ing\b.*)", label)) and _LENGTH.fullmatch(unit):
        # "Paleas exceeding 2 mm" would say that they are longer than that.
        for said in (f"{verb[1]} {verb[2]}", f"{verb[1]} {verb[2]} by"):
            if (found_in := _LEAD_IN.search(said)) and found_in.start() == len(verb[1]):
                return said, "", False
    each = re.fullmatch(r"(number of )?(.+?)(?: number| count)? (per \w+(?: \w+)?)", label, re.I)
    noun = each[2].split()[-1] if each else ""
    is_tally = "number" in label.lower() or (is_part(noun) and singular(noun) != noun.lower())
    if each and not unit and is_tally:
        return each[2], each[3], True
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


def _counted(character: Character, label: str) -> str:
    """What is counted in "number of teats", if every state is a number."""
    states = [plain(state.label).lower() for state in character.states]
    found = re.fullmatch("number of (.+)", label, re.I)
    return found[1] if found and states and all(map(_COUNTED.match, states)) else ""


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
