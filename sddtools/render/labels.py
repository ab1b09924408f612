"""A character's own words: its feature and its states, with the comments that they need."""

import re
from collections import defaultdict
from functools import cache, cached_property

from ..model import Character, Dataset
from ..model.names import PROPERTY
from ..model.text import main, plain, resolve_notes
from ..text.common import is_common_word
from .clauses import Clause
from .phrases import Phrase, cut, ends_in_address, lowered, phrase, read, words_of

# Abstract nouns show themselves by their endings: orientation, thickness, density, phyllotaxy.
_PROPERTY = (
    rf"(?:{PROPERTY}|presence|absence|arrangement|\w{{3,}}(?:[st]ions?|ness|ity|omy|axy|ogy))"
)
NAMES_PROPERTY = re.compile(rf"\b{_PROPERTY}\b(?:$|,| (?:of|in|on|at|per|from)\b| ?\()", re.I)
LEADS_ON = re.compile(
    r"(?:[:=]|\b(?:with|without|at|by|in|on|of|to|from|than|as|is|are|has|have|a|an|the))$"
)
DIMENSIONS = {
    "long": "length",
    "wide": "width",
    "broad": "width",
    "high": "height",
    "tall": "height",
    "deep": "depth",
    "thick": "thickness",
    "across": "diameter",
    "diam": "diameter",
    "diameter": "diameter",
}
DIMENSION = re.compile(rf"\b({'|'.join([*DIMENSIONS, *DIMENSIONS.values()])})\b", re.I)
_VAGUE_SIZE = re.compile(r"(?:very )?(?:small|medium|large|short|long|narrow|broad|wide|tall)\b")
_LEADING_NOTE = re.compile(r"\(([^()]*)\) ")
_WORD = re.compile(r"[^\W\d_]+")
YES_OR_NO = re.compile(r"(?:yes|no|true|false)(?:$|,)", re.I)
_SHORT_SUBJECT = 40
_SHORT_COMMENT = 60


class Labels:
    """Characters and states are positions from 0.

    Comments are left out unless the sense needs them or `comments` asks. Inner ones never show.
    """

    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self.characters = dataset.characters
        self._subject = cache(self._find_subject)
        self._states = cache(self._find_states)

    def clause(self, character: int, predicate: Phrase, comments: bool = False) -> Clause:
        subject, link = self._subject(character, comments)
        return Clause(subject, predicate, link)

    def caption(self, character: int) -> Phrase:
        """The character as a list would give it."""
        own = self.characters[character]
        return (read(own.label) and read(own.label, "brackets")) or read(own.label, "bare")

    def state(self, character: int, state: int, comments: bool = False) -> Phrase:
        return self._states(character, comments)[state]

    @cached_property
    def _bare(self) -> list[str]:
        return [plain(character.label) for character in self.characters]

    @cached_property
    def _namesakes(self) -> dict[str, list[int]]:
        groups = defaultdict(list)
        for position, bare in enumerate(self._bare):
            groups[bare.casefold()].append(position)
        return groups

    @cached_property
    def _sentence_case(self) -> bool:
        """Capitals begin most labels, so they do not mark proper names. German's always might."""
        starts = [bare[0].isupper() for bare in self._bare if bare]
        return 2 * sum(starts) > len(starts) and not self.dataset.language.startswith("de")

    @cached_property
    def _lower_case_words(self) -> set[str]:
        labels = (e.label for c in self.characters for e in (c, *c.states))
        return {w for label in labels for w in _WORD.findall(main(label)) if w.islower()}

    def _is_question(self, character: Character) -> bool:
        return True

    def _find_subject(self, character: int, comments: bool) -> tuple[Phrase, str]:
        own = self.characters[character]
        subject = read(own.label)
        if not any(letter.isalnum() for letter in self._bare[character]):
            lengths = [len(plain(state.label).split()) for state in own.states]
            if min(lengths, default=0) >= 3 and not comments:
                return (), " "
            subject = _first_part(read(own.label, "bare"))
            subject = cut(subject, 0, len(words_of(subject).rstrip(" :")))
            return (subject, ": ") if subject or own.states else (phrase(own.id), ": ")
        link = self._link(own, self._bare[character])
        if comments or self._needs_comments(character):
            subject = _with_comments(own, trailing=True)
        elif self._needs_qualifier(character):
            subject = _with_comments(own, trailing=False)
        is_question = words_of(subject).endswith("?")
        return lowered(subject) if self._sentence_case and not is_question else subject, link

    def _link(self, character: Character, bare: str) -> str:
        if ends_in_address(bare):
            return "" if bare.endswith(("=", "/", "#", ":")) else " "
        if bare.endswith("?") or LEADS_ON.search(bare):
            return " "
        states = [plain(state.label) for state in character.states]
        foreign = self._sentence_case and self.dataset.language[:2] not in ("", "en")
        is_label = (
            bare.endswith(("]", ")"))
            or (self._sentence_case and len(bare) > _SHORT_SUBJECT)
            or bare[-1].isdigit()
            or NAMES_PROPERTY.search(bare)
            or any(YES_OR_NO.match(state) for state in states)
            or (states and all(state[:1].isupper() for state in states if state[:1].isalpha()))
        )
        plain_presence = {state.lower() for state in states} == {"present", "absent"}
        if plain_presence:
            return ": " if re.search(r"\bpresence\b", bare, re.I) else " "
        return ": " if is_label or foreign else " "

    def _needs_comments(self, character: int) -> bool:
        """Without them, nothing says what is measured, or another character reads the same."""
        own, bare = self.characters[character], self._bare[character]
        if "<note>" not in main(own.label):
            return False
        if own.numeric and not DIMENSION.search(f"{bare} {own.full_unit}"):
            whole = plain(own.label, "bare")
            counts = own.type == "integer" and (own.unit or re.search(r"number|count", whole))
            if not counts and not LEADS_ON.search(bare):
                return True
        said = answers_to(own)
        others = (self.characters[c] for c in self._namesakes[bare.casefold()] if c != character)
        return any(2 * len(said & answers_to(other)) > len(said) for other in others)

    def _needs_qualifier(self, character: int) -> bool:
        """As in "<ovary> hairs", which other hairs would be taken for."""
        bare = self._bare[character].casefold()
        if not qualifier_of(self.characters[character]):
            return False
        kinds = {qualifier_of(self.characters[c]) for c in self._namesakes[bare]} - {""}
        return len(kinds) > 1 or " " not in bare.removeprefix("the ")

    def _find_states(self, character: int, comments: bool) -> list[Phrase]:
        own = self.characters[character]
        bare = [plain(state.label) for state in own.states]
        seen = [text.casefold() for text in bare]
        labels = []
        for state, text in zip(own.states, bare, strict=True):
            full = read(state.label, "brackets" if text else "bare")
            gloss = words_of(full)[len(text) :]
            gives_size = _VAGUE_SIZE.match(text) and re.fullmatch(r" \(.{0,15}\d.{0,15}\)", gloss)
            needed = comments or gives_size or not text or seen.count(text.casefold()) > 1
            label = (full if needed else read(state.label)) or phrase(state.id)
            if re.search(r" \S+ (?:[^\W\dA-Z]{4,}|.*\))\.$", words_of(label)):
                label = cut(label, 0, len(words_of(label)) - 1)
            labels.append(label)
        feature = self._bare[character]
        if self._are_common_words(bare) and not (feature.endswith("?") and self._is_question(own)):
            labels = list(map(lowered, labels))
        subject, link = self._subject(character, comments)
        repeated = f"{feature.casefold()} "
        if subject and link == " ":
            labels = [
                phrase(cut(label, len(repeated)))
                if words_of(label).casefold().startswith(repeated)
                else label
                for label in labels
            ]
        return labels

    def _are_common_words(self, states: list[str]) -> bool:
        """Whether the capitals are only those of a list: "Ovate", but not "Alaska"."""
        firsts = [found[0] for text in states if (found := _WORD.match(text))]
        capitals = [word.lower() for word in firsts if word[0].isupper()]
        if 2 * len(capitals) <= len(firsts) or self.dataset.language.startswith("de"):
            return False
        common = [w for w in capitals if w in self._lower_case_words or is_common_word(w)]
        return 2 * len(common) >= len(capitals)


def answers_to(character: Character) -> set[str]:
    if character.numeric:
        return {f"{character.type} {character.full_unit}"}
    return {plain(state.label).casefold() for state in character.states}


def qualifier_of(character: Character) -> str:
    """A comment that goes before the feature."""
    label = main(character.label)
    found = _LEADING_NOTE.match(plain(label, "brackets")) if "<note>" in label else None
    return found[1] if found and not plain(label).startswith("(") else ""


def _with_comments(character: Character, trailing: bool) -> Phrase:
    """A comment before the feature reads as part of it; later ones go in brackets."""
    label = main(character.label)
    qualifier = qualifier_of(character)
    said = read(resolve_notes(label, "brackets"))
    head = cut(said, 1, 1 + len(qualifier)) if qualifier and qualifier != "whether" else ()
    rest = cut(said, len(qualifier) + 3) if qualifier else said
    return phrase(head, " ", _without_asides(rest) if trailing else read(label))


def _without_asides(said: Phrase) -> Phrase:
    """Brackets side by side are merged, and a long last comment ends with its first part."""
    said = phrase(run.saying(run.text.replace(") (", ", ")) for run in said)
    text = words_of(said)
    opening = text.find("(")
    if text.endswith(")") and opening > 0 and len(text) - opening > _SHORT_COMMENT:
        inside = _first_part(cut(said, opening + 1, len(text) - 1))
        if words_of(inside).count("(") == words_of(inside).count(")"):
            return phrase(cut(said, 0, opening + 1), inside, ")")
    return said


def _first_part(comment: Phrase) -> Phrase:
    """What follows a colon or semicolon in a long comment is advice to whoever scores it."""
    text = words_of(comment)
    stop = re.search(r"[:;] ", text) if len(text) > _SHORT_COMMENT else None
    return cut(comment, 0, stop.start()) if stop else comment
