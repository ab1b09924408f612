"""What kind of word each word is: by the glossary, by its ending, and by how the text uses it."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Literal

from ..tables.glossary import Glossary, Term
from ..text.frequency import SHARES
from .figures import NUMBER_WORDS
from .tokens import Phrase, Token
from .words import word_set

Kind = Literal["noun", "adjective", "adverb", "property", "function", "unknown"]


ARTICLES = word_set(
    "the a an its their both each all most some any several many few numerous this le la les l un "
    "une el los las o os as um uma der die das ein eine"
)
BRINGS_IN = word_set("with bearing having has have without into avec con com mit cum")
"""What follows these is another part, which a figure may then be about."""
PLACES = word_set(
    "at on in near from towards toward along around between among beyond above below beneath "
    "under over across through throughout within inside outside behind before after of to by for "
    "per than as like except excluding including against onto up when where while until if de du "
    "des da do dos"
)
SIZES = word_set("long short thick thin large small")
LINKS = word_set("and or and/or but then nor et ou y e und oder")
_OTHER_FUNCTIONS = word_set(
    "is are was were be been being it they these those which that not no never also only so such "
    "otherwise more less very somewhat rather quite almost much well even still always again "
    "there together apart about ca c times x here however thus may can either neither other "
    "others same ± half none both ones "
    "shows possesses allows occur occurs become becomes measure measures"
)
PROPERTIES = {
    "length": "length", "lengths": "length", "longueur": "length", "longitud": "length",
    "comprimento": "length", "länge": "length",
    "width": "width", "widths": "width", "breadth": "width", "largeur": "width", "anchura": "width",
    "largura": "width", "breite": "width",
    "height": "height", "hauteur": "height", "altura": "height", "höhe": "height",
    "diameter": "diameter", "diameters": "diameter", "diam": "diameter", "durchmesser": "diameter",
    "thickness": "thickness", "depth": "depth", "size": "size", "sizes": "size",
    "dimensions": "size",
    "wingspan": "width", "number": "count", "count": "count", "ratio": "ratio", "index": "ratio",
    "distance": "distance", "interdistances": "distance", "weight": "weight", "mass": "weight",
}  # fmt: skip
TOPICS = word_set(
    "description redescription colour color colouration coloration measurements structure texture "
    "sculpture morphology habit shape form variation variability general holotype paratype "
    "paratypes lectotype neotype allotype specimen specimens species outline appearance aspect "
    "life alcohol range average mean consistency fig figs figure"
)
"""Nouns that are no part."""
_ADJECTIVE = re.compile(
    r"(?:ate|ous|ose|al|ar|ic|ed|ing|oid|form|ent|ant|ile|ive|less|like|ish|y|ble|est|ior|most|ine|ite"
    r"|ute|ward|wards|wise|ful|se|ct|nd|ght|ow|[dkl]en|rp)$"
)
_NOUN = re.compile(
    r"(?:[^su']s|us|ae|[aio]|um|on|[aeiy]x|ite|ule|ole|cle|phore|spore|mere|ome|ness|ure|ance|ment)$"
)
_FOREIGN_ADJECTIVE = re.compile(
    r"(?:[ai]d[ao]s?|os[ao]s?|ic[ao]s?|ée?s?|ique?s?|eu(?:x|ses?)|al(?:es?)?|ais|aux|ar(?:es)?"
    r"|[ae]nt(?:es?)?|formes?|oides?|ïdes?|at(?:us|ae?|um|is?)|ace[aou]s?|áce[ao]s?|ig|lich|isch"
    r"|bar|iv[ao]s?|bles?|ilis?|[ae]ns)$"
)
_ENDINGS = re.compile(r"(?:ies|ices|[ie]x|ia|ium|ial|ae|es|is|us|um|on|al|ar|ed|ate|[aeiosy])$")
_PLAIN_ADJECTIVES = word_set(
    "large small long short wide broad narrow thin thick high low deep shallow pale dark light "
    "bright fine coarse faint weak strong sharp blunt full dry wet fresh old young big tiny bare "
    "hard near larger smaller longer shorter wider broader narrower thinner thicker higher paler "
    "darker lighter denser finer coarser sparser greater deeper stouter common rare scarce clear "
    "close cut set borne split spread held left made seen found worn grown lost uniform brittle "
    "whole total medium minimum maximum plus extra due new standard"
)


class Lexicon:
    def __init__(self, glossary: Glossary, descriptions: Iterable[list[Phrase]]) -> None:
        self.glossary = glossary
        self._seen: set[str] = set()
        self._openers: set[str] = set()
        """The words that are a subject by themselves somewhere."""
        for phrases in descriptions:
            for phrase in phrases:
                self._seen.update(token.word for token in phrase.tokens)
                for one in (phrase, *(inner for _, aside in phrase.asides for inner in aside)):
                    if len(one.tokens) > 1:
                        self._learn(one.tokens[0], one.tokens[1], one.opener == ".")
        self.kind, self.stem = cache(self._kind), cache(self._stem)

    def _learn(self, first: Token, second: Token, opens: bool) -> None:
        """What is said to be "3 mm long" is a part. So is what opens a sentence and has a state."""
        is_state = second.word in self.glossary.terms and second.word not in self.glossary.positions
        is_measured = second.figures and (opens or any(second.figures.properties))
        is_modifier = re.search("(?:ly|ed|ing|ous|ose|al|ar|er|est)$", first.word)
        if (is_measured or (opens and is_state)) and not (first.figures or is_modifier):
            self._openers.add(first.word)

    def _kind(self, word: str) -> Kind:
        glossary, last = self.glossary, re.split("[-‐‑–]", word)[-1]
        if word.partition("/")[0] in PROPERTIES:
            return "property"
        if (
            word in ARTICLES
            or word in BRINGS_IN
            or word in PLACES
            or word in LINKS
            or word in _OTHER_FUNCTIONS
        ):
            return "function"
        if len(word) < 3 and word not in glossary.kinds:
            return "function"
        if word in NUMBER_WORDS or (not word[:1].isalpha() and word not in glossary.kinds):
            return "function"
        if (self.is_part(word) and not word.endswith(("al", "ar"))) or glossary.parts.get(
            word, ("",)
        )[0] == word:
            return "noun"
        if any(
            word in known
            for known in (glossary.terms, glossary.positions, glossary.kinds, _PLAIN_ADJECTIVES)
        ):
            return "adjective"
        if word in SHARES or glossary.is_degree(word) or word == "little":
            return "adverb"
        is_a_wing = word.endswith("wing") and word.removesuffix("wing") in glossary.positions
        if is_a_wing or re.fullmatch("[^aeiouy]+ing", word):  # "ring" is no participle
            return "noun"
        if last != word and last:
            return self._kind(last)
        if (
            word in self._openers
            or word in TOPICS
            or (f"{word}s" in self._seen and not word.endswith("ly"))
        ):
            return "noun"
        if (
            word.endswith(("ite", "ment", "ance"))
            and word.removeprefix("sub") not in glossary.terms
            and not word.endswith("partite")
        ):
            return "noun"
        return (
            "adjective" if _ADJECTIVE.search(word) else "noun" if _NOUN.search(word) else "unknown"
        )

    def is_foreign_adjective(self, word: str) -> bool:
        return bool(_FOREIGN_ADJECTIVE.search(word)) and word not in self._openers

    def _listed(self, word: str) -> Term | None:
        return next(filter(None, map(self.glossary.parts.get, (word, *_singulars(word)))), None)

    def is_part(self, word: str) -> bool:
        return self._listed(word) is not None

    def rank(self, word: str) -> str:
        """Organs, pieces or ornaments. Empty if the glossary does not say."""
        listed = self._listed(word)
        return listed.property if listed else ""

    def singular(self, word: str) -> str:
        """For a heading. A Latin plural stays unless the text or the glossary has its singular."""
        if listed := self._listed(word):
            return listed.name
        if word in ("species", "series"):
            return word
        if usual := self.glossary.positions.get(word) or self.glossary.kinds.get(word):
            return usual
        if seen := next((form for form in _singulars(word) if form in self._seen), None):
            return seen
        is_plain = re.search(r"[^sui]s$|ae$", word) and len(word) > 3
        return _singulars(word)[0] if is_plain else word

    def _stem(self, word: str) -> str:
        """Equal for lamina, laminae and blades, and for elytra and elytral."""
        word = self.singular(word)
        return (
            _ENDINGS.sub("", word)
            if len(word) > 4 and word not in self.glossary.positions
            else word
        )


@cache
def _singulars(word: str) -> tuple[str, ...]:
    endings = (
        ("ies", "y"), ("ches", "ch"), ("shes", "sh"), ("sses", "ss"), ("uses", "us"), ("xes", "x"),
        ("s", ""), ("ae", "a"), ("ices", "ex"), ("ices", "ix"), ("es", "is"),
        ("a", "um"), ("a", "on"), ("i", "us"),
    )  # fmt: skip
    return tuple(
        word.removesuffix(old) + new
        for old, new in endings
        if word.endswith(old) and len(word) > len(old) + 1
    )
