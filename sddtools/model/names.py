"""Scientific names: telling them from other labels, and taking them apart."""

import re
from collections.abc import Iterable
from typing import NamedTuple
from unicodedata import normalize

RANK = r"(?:notho)?(?:subsp|ssp|var|subvar|f|fo|forma|subf|morph|ab|subg|subgen|sect|ser)\b\.?"
QUALIFIER = r"(?:(?:spp?|cf|aff|nr|agg|indet|auct|hort|nom)\b\.?|s\. ?(?:l|lat|s|str)\.|sensu\b)"
_PARTICLE = r"(?:d[aeiu]|de[lnr]|della|des|l[ae]|v[ao]n|et|ex|in|and|of|the|group|complex)\b"
_NO_EPITHET = f"{_PARTICLE}|{QUALIFIER}|{RANK}"
_EPITHET = rf"(?!{_NO_EPITHET})[a-zéëï]{{2,}}(?:-[a-zéëï]+)*(?![\w.'’])"
_NAME = (
    r"(?:× ?|x )?(?P<genus>[A-Z](?:[a-zë]+(?:-[a-z]+)?\b|\.))"
    r"(?: \((?P<subgenus>[A-Z][a-z]+)\)(?= [a-z]))?"
    rf"(?:(?: |(?<=\.))(?:x |× ?|(?:cf|aff|nr)\.? )?(?P<species>{_EPITHET})"
    rf"(?: (?P<third>{_EPITHET}))?)?"
    rf"(?P<rest>$|,? (?:[^a-z]|d'|x |{_NO_EPITHET}).*)"
)
_BELOW_SPECIES = rf"(?<!\S)({RANK}) ?({_EPITHET})"

_AUTHOR = r"(?:[A-ZÀ-ÖØ-Þ](?:[\w'’-]{2,}|\w*\.)[\w.'’-]*|d'\w+\.?|1[789]\d\d|20\d\d)"
_LINK = r"(?:&|et|ex|in|and|al\.|f\.(?! [a-z]{3})|fil\.|d[aeiu]|de[lnr]|v[ao]n|l[ae])"
_AUTHORITY = rf" \(?(?:{_LINK} )*{_AUTHOR}(?:[,)]* \(?(?:{_AUTHOR}|{_LINK}))*\)?(?=$| {RANK})"
_SURELY_AUTHORITY = r"[A-Z]\w*\.|\d{4}|\([A-Z]"

_SURELY_LATIN = r"(?:a|ae|i|us|um|is|[ae]ns|[aeiy]x|oides|odes|ceps|color|ense|pes|fer)$"
"""Endings that few English words have."""
_MAYBE_LATIN = r"(?:[aiox]|ae|[aeinouy]s|um|on|[eou]r|[ai]le|lle|[at]re|ense|me)$"
"""Endings that few epithets lack."""
_NEVER_LATIN = r"(?:[bcdfghjklpqtvwyz]|[^u]m|ss)$"
"""Endings that few genera have: Leaf, Petal, Stem, Grass."""
PROPERTY = (
    "(?:colou?r|shape|form|outline|type|kind|size|length|width|breadth|height|depth|diameter"
    "|radius|area|weight|mass|ratio|index|number|count|angle|texture|pattern|degree|status)"
)
"""What a character says of a part. No epithet is one of these."""


class Name(NamedTuple):
    """A label that has the shape of a name. "Grass snake" has it too: see `is_latin`."""

    genus: str
    species: str
    below: tuple[tuple[str, str], ...]
    """Each lower epithet, after its rank as written: ("var.", "alba"). Zoologists write none."""
    rest: str
    """All that follows the species, or a zoologist's subspecies."""
    italic: tuple[tuple[int, int], ...]
    """Where the Latin words are."""

    @property
    def is_latin(self) -> bool:
        """Whether it is a species' name beyond doubt, with no others to judge by."""
        if not self.species or re.fullmatch(PROPERTY, self.species):
            return False
        if self.genus.endswith(".") or re.search(_SURELY_AUTHORITY, self.rest):
            return True
        if re.search(_SURELY_LATIN, self.genus):
            return bool(re.search(_MAYBE_LATIN, self.species))
        return bool(re.search(_SURELY_LATIN, self.species)) and not re.search(
            _NEVER_LATIN, self.genus
        )


def parse_name(label: str) -> Name | None:
    found = re.fullmatch(_NAME, label.replace("_", " "))
    if not found or re.search(r" \w*(?:virus|viroid)\b", label):
        return None
    if found["third"] and not re.search(_MAYBE_LATIN, found["third"]):
        return None
    words = [part for part in ("genus", "subgenus", "species", "third") if found[part]]
    lower = list(re.compile(_BELOW_SPECIES).finditer(found.string, found.start("rest")))
    lower = lower if found["species"] else []
    below = [("", found["third"])] * bool(found["third"]) + [(one[1], one[2]) for one in lower]
    italic = (*map(found.span, words), *(one.span(2) for one in lower))
    return Name(found["genus"], found["species"] or "", tuple(below), found["rest"], italic)


def scientific_names(labels: Iterable[str]) -> list[Name | None]:
    """Each label as a name, if it is one. The company that it keeps settles any doubt.

    A lone word counts as a genus, as nothing shows that it is not.
    """
    names = list(map(parse_name, labels))
    species = [name for name in names if name and name.species]
    sure = sum(name.is_latin for name in species)
    likely = sum(_could_be_latin(name) for name in species)
    if 2 * sure > len(species) or (sure and 3 * likely >= 2 * len(species)):
        return names
    return [name if name and (name.is_latin or not name.species) else None for name in names]


def _could_be_latin(name: Name) -> bool:
    return bool(re.search(_MAYBE_LATIN, name.species)) and not re.fullmatch(PROPERTY, name.species)


def without_authority(label: str) -> str:
    name = " ".join(normalize("NFC", label).replace("_", " ").split())
    bare = re.sub(_AUTHORITY, "", name)
    # In "Carex sp. Kew" and "Red Maple" the capitals are no authority.
    informal = re.search(r"\bspp?\b", bare) or (" " not in bare and not re.search(r"[.\d]", name))
    return name if informal else bare


def without_hybrid_sign(label: str) -> str:
    return " ".join(re.sub(r"×|(?<!\S)[xX](?= \w)", " ", label).split())


def abbreviated(label: str) -> str:
    """ "Geranium molle" as "G. molle". Any other label is unchanged."""
    return re.sub(r"^(\w)(?:[\w-]+ |\. ?)(?:\([A-Z]\w+\) )?(?=[a-z]{2})", r"\1. ", label)
