"""Features, states and numbers in a taxonomist's words, for keys and descriptions alike."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import cache, cached_property
from itertools import groupby, takewhile
from typing import NamedTuple

from ..formats.registry import run_for
from ..model import Character, Dataset
from ..model.names import PROPERTY
from ..model.text import main, plain, resolve_notes
from ..text.common import is_common_word
from ..text.figures import figure
from ..text.vocabulary import ENGLISH, Vocabulary
from .phrases import (
    Phrase,
    capitalised,
    cut,
    ends_in_address,
    joined,
    lowered,
    phrase,
    read,
    words_of,
)
from .topics import Topic

# Abstract nouns show themselves by their endings: orientation, thickness, density, phyllotaxy.
_PROPERTY = (
    rf"(?:{PROPERTY}|presence|absence|arrangement|\w{{3,}}(?:[st]ions?|ness|ity|omy|axy|ogy))"
)
NAMES_PROPERTY = re.compile(rf"\b{_PROPERTY}\b(?:$|,| (?:of|in|on|at|per|from)\b| ?\()", re.I)
_PREPOSITION = re.compile(r"(?:of|with|in|on|at) ")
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
_MEASURE = re.compile(r"(?:[µμnmcdk]?m|[mk]?g|in|ft|\w*met(?:re|er)s?)\b|[%°]")
_VAGUE_SIZE = re.compile(r"(?:very )?(?:small|medium|large|short|long|narrow|broad|wide|tall)\b")
_NEGATIVE = re.compile(r"\b(?:no|not|non|neither|never|without|absent|lacking|\w+less)\b", re.I)
_COMPOUND = re.compile(r"[,;:]| (?:or|and|to|but) ")
_LEADING_NOTE = re.compile(r"\(([^()]*)\) ")
_WORD = re.compile(r"[^\W\d_]+")
YES_OR_NO = re.compile(r"(?:yes|no|true|false)(?:$|,)", re.I)
_SHORT_STATE = 30
_SHORT_SUBJECT = 40
_LARGEST_COUNT = 999
_SHORT_COMMENT = 60


class Clause(NamedTuple):
    """A feature and what is said of it."""

    subject: Phrase
    predicate: Phrase
    link: str = " "
    """A colon if the subject is a label, which cannot begin a sentence about its states."""


def sentence(clauses: Sequence[Clause]) -> Phrase:
    """Clauses after semicolons, with a capital and no full stop. A repeated subject is dropped."""
    parts, before = [], ""
    for subject, predicate, link in clauses:
        words = words_of(subject)
        if link == " " and 0 < len(before) == shared_opening(words, before) and words[-1] != "?":
            subject = phrase(cut(subject, len(before)))
            before = words if subject else before
        else:
            before = words if link == " " else ""
        parts.append(phrase(subject, link if subject else "", predicate))
    return capitalised(joined(parts, "; "))


def shared_opening(subject: str, earlier: str) -> int:
    """The length of the whole words with which both begin."""
    pairs = zip(subject.split(" "), earlier.split(" "), strict=False)
    return len(" ".join(word for word, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)))


def alternatives(items: Sequence[Phrase], say: Vocabulary = ENGLISH) -> Phrase:
    """ "a, b or c"; but "a, or b, or c" where the items could be taken to run together."""
    texts = list(map(words_of, items))
    if any(_COMPOUND.search(t) or len(t) > _SHORT_STATE for t in texts) or any(
        re.match(r"(?:not|no|without) ", t) for t in texts[:-1]
    ):
        return joined(items, f"{say(',')} {say('or')} ")
    return joined(items, f"{say(',')} ", say.spaced("or"))


class Words:
    """Words the characters of one data set. Characters and states are positions from 0.

    Comments are left out unless the sense needs them or `comments` asks. Inner ones never show.
    """

    def __init__(self, dataset: Dataset, own: Mapping[str, str] | None = None) -> None:
        """`own` is the vocabulary of a run; by default, that of the data files."""
        self._own = run_for(dataset, "other").vocabulary() if own is None else own
        self.say = Vocabulary(dataset.language, self._own)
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

    def topic(self, character: int) -> Topic | None:
        """The part that a label names. Here every label is printed whole."""
        return None

    def figure(self, number: Decimal) -> str:
        return self.with_point(figure(number))

    def with_point(self, figures: str) -> str:
        point = self._own.get("decimal point")
        return re.sub(r"(?<=\d)\.(?=\d)", lambda _: point, figures) if point else figures

    def dash(self, usual: str) -> str:
        return self._own.get("dash", usual)

    def state(self, character: int, state: int, comments: bool = False) -> Phrase:
        return self._states(character, comments)[state]

    def states(self, character: int, states: Sequence[int], comments: bool = False) -> Phrase:
        return alternatives(self.state_items(character, states, comments), self.say)

    def state_items(
        self, character: int, states: Sequence[int], comments: bool = False
    ) -> list[Phrase]:
        """Each state, or "a to c" for three or more that are next in order."""
        labels, items = self._states(character, comments), []
        for _, group in groupby(enumerate(sorted(states)), lambda pair: pair[1] - pair[0]):
            run = [labels[state] for _, state in group]
            ends = f"{words_of(run[0])} {words_of(run[-1])}"
            is_scale = self.characters[character].type == "ordered" and len(run) > 2
            if is_scale and not _COMPOUND.search(ends) and not _NEGATIVE.search(ends):
                lead_in = _PREPOSITION.match(ends)
                again = lead_in and words_of(run[-1]).startswith(lead_in[0])
                last = cut(run[-1], lead_in.end()) if lead_in and again else run[-1]
                run = [phrase(run[0], self.say.spaced("to"), last)]
            items += run
        return items

    def all_but(self, character: int, states: Sequence[int]) -> Phrase:
        items, say = self.state_items(character, states), self.say
        texts = list(map(words_of, items))
        if any(_NEGATIVE.search(t) or _COMPOUND.search(t) for t in texts):
            return phrase(say("other than"), " ", alternatives(items, say))
        if len(items) == 2:
            return phrase(say("neither"), " ", items[0], say.spaced("nor"), items[1])
        return phrase(say("not"), " ", joined(items, ", ", say.spaced("or")))

    def unit(self, character: int) -> Phrase:
        own = self.characters[character]
        return phrase(own.full_unit) if own.unit_prefix else read(own.unit)

    def amount(self, character: int, figures: str) -> Phrase:
        """Figures, such as "3–5", with the character's unit."""
        unit = self.unit(character)
        text = words_of(unit)
        if re.fullmatch(r"[a-z]{3,}ed", text) and figures[-1].isdigit():
            return phrase(figures, "-", unit)
        after = topic.after if (topic := self.topic(character)) else ""
        if after.startswith("-"):
            return phrase(figures, after)
        return phrase(figures, "" if re.match(r"[%-]|°(?![CF])", text) else " ", unit, " ", after)

    def interval(
        self, character: int, low: Decimal | None, high: Decimal | None, above_low: bool = False
    ) -> Phrase:
        """None is an open end. `above_low` leaves `low` itself out."""
        unit = words_of(self.unit(character))
        counted = self.characters[character].type == "integer" and not _MEASURE.match(unit)
        few = all(abs(x) <= _LARGEST_COUNT for x in (low, high) if x is not None)
        plain_count = counted and few and not unit.endswith("ed")
        start, end = ("" if x is None else self.figure(x) for x in (low, high))
        say = self.say
        if low is None and high is None:
            dimension = DIMENSION.search(unit)
            kind = DIMENSIONS.get(dimension[1], dimension[1]) if dimension else "value"
            words = "in any number" if counted else f"of any {kind}"
            is_label = self._subject(character, False)[1] != " "
            return phrase(
                words[3:] if is_label or LEADS_ON.search(self._bare[character]) else words
            )
        if low is None:
            figures = f"{say('up to')} {end}"
            if counted and high in (0, 1):
                figures = f"{say('at most')} 1" if high else "0"
            elif plain_count:
                figures = f"{end} {say('or fewer')}"
        elif above_low:
            figures = f"{say('more than')} {start}"
            figures += f" {say('and')} {say('up to')} {end}" if end else ""
        elif high is None:
            figures = f"{start} {say('or more')}" if plain_count else f"{say('at least')} {start}"
        elif low == high:
            figures = start
        else:
            word = "or" if counted and high - low == 1 else "to" if low < 0 else ""
            link = say.spaced(word) if word else self.dash("–")
            figures = start + link + end
        return self.amount(character, figures)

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
        if not _qualifier(self.characters[character]):
            return False
        kinds = {_qualifier(self.characters[c]) for c in self._namesakes[bare]} - {""}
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
            if re.search(r" \S+ [a-z]{4,}\.$", words_of(label)):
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


def _qualifier(character: Character) -> str:
    """A comment that goes before the feature."""
    label = main(character.label)
    found = _LEADING_NOTE.match(plain(label, "brackets")) if "<note>" in label else None
    return found[1] if found and not plain(label).startswith("(") else ""


def _with_comments(character: Character, trailing: bool) -> Phrase:
    """A comment before the feature reads as part of it; later ones go in brackets."""
    label = main(character.label)
    qualifier = _qualifier(character)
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
