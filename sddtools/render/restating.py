"""Characters that are put as a form would put them, restated as a flora would."""

import re

from ..model import Character, replace
from ..model.text import main, plain
from ..text.common import is_common_word
from .labels import NAMES_PROPERTY
from .phrases import lowered, phrase, words_of
from .topics import is_part, is_term, singular

_ANSWERS = {"yes": True, "true": True, "no": False, "false": False}
_CLAIM = re.compile(
    r"(?P<part>(?:[a-z-]+ ){0,2}?(?P<noun>[a-z]+))"
    r"(?: (?P<said>[a-z-]+|with(?: [a-z-]+){1,3}))?\??",
    re.I,
)
_NOT_SIMPLE = re.compile(
    r"\b(?:some|any|all|most|every|both|one|no|not|and|or|is|are|do|does|has|have|\w+less)\b", re.I
)
_BRACKETED = re.compile(r"(?P<part>[^<>[\]]+) \[(?P<property>[a-z]+)\]")
_BORNE = re.compile(
    r"(?:presence of )?(?:an? )?(?P<borne>[\w -]+?) [oi]n (?P<bearer>[^<>?]+)", re.I
)
_OPPOSITES = {"present": "absent", "absent": "present"}


def restated(character: Character) -> Character:
    return _by_bearer(_as_claim(_unbracketed(character)))


def _unbracketed(character: Character) -> Character:
    """Some programs write "halter [color]" and "frontal setae [number]"."""
    found = _BRACKETED.fullmatch(main(character.label))
    if not found or not NAMES_PROPERTY.fullmatch(found["property"]):
        return character
    part, property = found["part"], found["property"]
    if property == "number":
        opening = "Number" if part[0].isupper() else "number"
        return replace(character, label=f"{opening} of {words_of(lowered(phrase(part)))}")
    return replace(character, label=f"{part} {property}")


def _by_bearer(character: Character) -> Character:
    """ "Carina on pronotum", "with carina" or "without carina", is said of the pronotum."""
    found = _BORNE.fullmatch(main(character.label)) if character.states else None
    if not found:
        return character
    borne = set(map(singular, found["borne"].split()))
    for state in character.states:
        link, *words = re.findall(r"[\w-]+", plain(state.label).lower()) or [""]
        if link not in ("with", "without") or not borne <= set(map(singular, words)):
            return character
    return replace(character, label=found["bearer"])


def _as_claim(character: Character) -> Character:
    """ "Flowers scented", yes or no, becomes flowers that are "scented" or "not scented"."""
    if len(character.states) != 2:
        return character
    label = main(character.label)
    answers = [_ANSWERS.get(main(state.label).lower()) for state in character.states]
    found = _CLAIM.fullmatch(label) if set(answers) == {True, False} else None
    if not found or _NOT_SIMPLE.search(label):
        return character
    part, noun, said = found["part"], found["noun"], (found["said"] or "present").lower()
    if is_part(said):
        part, noun, said = f"{part} {said}", said, "present"
    # After a singular, a word may be another noun: "flower scent".
    is_adjective = is_common_word(said) and (said.endswith("ed") or singular(noun) != noun.lower())
    if said.startswith("with "):
        denied = f"without{said[4:]}"
    elif said in _OPPOSITES or is_adjective or is_term(said):
        denied = _OPPOSITES.get(said, f"not {said}")
    else:
        return character
    if not is_part(noun):
        return character
    states = zip(character.states, answers, strict=True)
    worded = (replace(state, label=said if answer else denied) for state, answer in states)
    return replace(character, label=part, states=tuple(worded))
