"""What kind of word each word is: by the glossary, by its ending, and by how the text uses it."""

import re
from collections.abc import Iterable
from functools import cache, cached_property
from typing import Literal

from ...tables.glossary import Glossary, Term
from ...text.frequency import SHARES
from .figures import NUMBER_WORDS
from .tokens import Phrase, Token
from .words import GRAMMAR, PLAIN_ADJECTIVES, PLAIN_NOUNS, PROPERTIES, TOPICS, word_set

Kind = Literal["noun", "adjective", "adverb", "property", "function", "unknown"]


_ADJECTIVE = re.compile(
    r"(?:ate|ous|ose|al|ar|ic|ed|ing|oid|form|ent|ant|ile|ive|less|like|ish|y|ble|est|ior|most|ine|ite"
    r"|ute|ward|wards|wise|ful|se|ct|nd|ght|ow|[dkl]en|rp)$"
)
_ADVERB = re.compile(r"^(?:little|later|soon|elsewhere)$|...(?:[rst]|ri|im|ud|ic|al)ad$")
_SURE_NOUN = re.compile(r"(?:(?<!part)(?<!oppos)ite|ment|ance|ity|body|proct|phore|base|pod|leg)$")
_NOUN = re.compile(
    r"(?:[^su']s|us|ae|[aio]|um|on|[aeiy]x|ite|ule|ole|cle|phore|spore|mere|ome|ness|ure|ance|ment)$"
)
_FOREIGN_ADJECTIVE = re.compile(
    r"(?:[ai]d[ao]s?|os[ao]s?|ic[ao]s?|ée?s?|ique?s?|eu(?:x|ses?)|al(?:es?)?|ais|aux|ar(?:es)?"
    r"|[ae]nt(?:es?)?|formes?|oides?|ïdes?|at(?:us|ae?|um|is?)|ace[aou]s?|áce[ao]s?|ig|lich|isch"
    r"|bar|iv[ao]s?|bles?|ilis?|[ae]ns)$"
)
_COUNTED = re.compile(r"(?:ed|ate|ous|ar|fid|partite|plex|fold)$")
_COUNTING = word_set("merous septate articulate articulated jointed locular foliolate angulate")
_DIRECTIONS = word_set("longitudinal vertical horizontal diagonal medial maximal minimal linear")
_ENDINGS = re.compile(r"(?:ies|ices|[ie]x|ia|ium|ial|ae|es|is|us|um|on|al|ar|ed|ate|[aeiosy])$")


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
        self.is_plural, self.singular = cache(self._is_plural), cache(self._singular)
        self._listed = cache(self._look_up)

    def _learn(self, first: Token, second: Token, opens: bool) -> None:
        """What is said to be "3 mm long" is a part. So is what opens a sentence and has a state."""
        is_state = second.word in self.glossary.terms and second.word not in self.glossary.positions
        is_measured = second.word in ("length", "width") or (
            second.figures and (opens or any(second.figures.properties))
        )
        is_modifier = re.search("(?:ly|ed|ing|ous|ose|al|ar|er|est)$", first.word)
        if (is_measured or (opens and is_state)) and not (first.figures or is_modifier):
            self._openers.add(first.word)

    def _kind(self, word: str) -> Kind:
        glossary, last = self.glossary, re.split("[-‐‑–]", word)[-1]
        if word.partition("/")[0] in PROPERTIES:
            return "property"
        if word in GRAMMAR or word in NUMBER_WORDS or re.fullmatch("[ivx–-]+", word):
            return "function"
        if (len(word) < 3 or not word[0].isalpha()) and word not in glossary.kinds:
            return "function"
        listed = self._listed(word)
        if listed and (listed.name == word or not word.endswith(("al", "ar", "ic"))):
            return "noun"
        known = (glossary.terms, glossary.positions, glossary.kinds, PLAIN_ADJECTIVES)
        if any(word in words for words in known) or (last != word and last == "like"):
            return "adjective"
        if word in SHARES or glossary.is_degree(word) or _ADVERB.search(word):
            return "adverb"
        is_a_wing = word.endswith("wing") and word.removesuffix("wing") in glossary.positions
        if is_a_wing or word in PLAIN_NOUNS or re.fullmatch("[^aeiouy]+ing", word):
            return "noun"
        if last != word and last:
            return "unknown" if re.fullmatch(r"[\d+ivx]+", last) else self._kind(last)  # "Cx-1"
        is_used_as_one = word in self._openers or f"{word}s" in self._seen
        if is_used_as_one or word in TOPICS or _SURE_NOUN.search(word):
            return "noun"
        if _ADJECTIVE.search(word) and (len(word) > 4 or word.endswith("ed")):
            return "adjective"
        return "noun" if _NOUN.search(word) else "unknown"

    def is_foreign_adjective(self, word: str) -> bool:
        return bool(_FOREIGN_ADJECTIVE.search(word)) and word not in self._openers

    def _look_up(self, word: str) -> Term | None:
        return next(filter(None, map(self.glossary.parts.get, (word, *_singulars(word)))), None)

    def is_part(self, word: str) -> bool:
        return self._listed(word) is not None

    def _is_plural(self, word: str) -> bool:
        if word.endswith("a"):
            singulars = (form for form in _singulars(word) if form != word)
            return word.endswith(("idia", "ora", "mata")) or any(
                form in self._seen or form in self.glossary.parts for form in singulars
            )
        return bool(re.search("(?:[^sui]s|ae|i|teeth|feet)$", word))

    def may_be_plural(self, word: str) -> bool:
        """As "sensilla" may be, for all that the text shows."""
        is_latin = word.endswith("a") and not (self.is_part(word) or word.endswith("soma"))
        return is_latin or self.is_plural(word)

    def counted_by(self, word: str, is_joined: bool = False) -> bool:
        """Whether it is like the "veined" of "3-veined". After a gap it must come from a noun."""
        if is_joined:
            return bool(_COUNTED.search(word))
        return word in _COUNTING or bool(self.part_in(word))

    def part_in(self, word: str) -> str:
        """Vein, for "veined"."""
        forms = (word[:-2], word[:-1], word[:-3]) if word.endswith("ed") else ()
        return next(filter(self.is_part, forms), "")

    def noun_for(self, word: str) -> str:
        """Pronotum, for "pronotal". Empty if it is the adjective of no part."""
        is_a_direction = word in self.glossary.positions or word in _DIRECTIONS
        if is_a_direction or word in PLAIN_ADJECTIVES or not word.endswith(("al", "ar", "ic")):
            return ""
        listed = self._listed(word)
        return listed.name if listed else self._nouns_by_stem.get(self.stem(word), word)

    @cached_property
    def _nouns_by_stem(self) -> dict[str, str]:
        words = sorted(self._seen) + list(self.glossary.parts)
        return {self.stem(word): self.singular(word) for word in words if self.kind(word) == "noun"}

    def rank(self, word: str) -> str:
        """Organs, pieces or ornaments. Empty if the glossary does not say."""
        listed = self._listed(word)
        return listed.property if listed else ""

    def _singular(self, word: str) -> str:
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
