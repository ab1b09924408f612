"""Labels worded to run on into their values, as a flora's do."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, cached_property

from ..model import Character, Dataset
from ..model.text import Run, main, notes_of, plain
from .alternatives import grouped, merged_classes
from .clauses import shared_opening
from .labels import (
    DIMENSION,
    DIMENSIONS,
    LEADS_ON,
    NAMES_PROPERTY,
    YES_OR_NO,
    answers_to,
    qualifier_of,
)
from .phrases import Phrase, cut, ends_in_address, lowered, phrase, read, words_of
from .restating import restated
from .topics import Topic, as_written, is_clause, opens_with_part, singular, topic_of, with_covering
from .wording import Words

_ASKS = re.compile(r"(?:is|are|do|does|did|has|have|can|how|what|which|where|when)\b", re.I)
_OF_THE_WHOLE = re.compile(
    r"habit|duration|longevity|life[ -]?(?:span|form|cycle)|growth form", re.I
)
_FEW_WORDS = 4
_EITHER = re.compile(r"([\w-]+) or ([\w-]+)")
_NO_SUBJECT = re.compile(r"\b(?:presence|absence|whether|if|is|are)\b|[]:]$", re.I)
_SIZE = re.compile(r"(?<![\w./-])(\d+(?:\.\d+)?(?: ?- ?\d+(?:\.\d+)?)?) ?([µμmc]m)\b")
_PLOIDY = re.compile(
    r"(?P<n>2?n)(?: chromosome (?:number|count))?|chromosome (?:number|count),? \(?(?P<n2>2?n)\)?",
    re.I,
)


class FlowingWords(Words):
    """A label such as "petal length" is read as a part and a property."""

    def __init__(self, dataset: Dataset, own: Mapping[str, str] | None = None) -> None:
        super().__init__(dataset, own)
        if self.say.is_english:
            self.characters = tuple(map(restated, self.characters))
        self._has_clauses = cache(self._find_clauses)
        self._known: dict[int, Topic | None] = {}

    def topic(self, character: int) -> Topic | None:
        """None too where it would read the same as another character."""
        if character not in self._known:
            topic, said = self._read[character], answers_to(self.characters[character])
            alike = self._alike[topic.key, topic.before, topic.after] if topic else ()
            others = (answers_to(self.characters[c]) for c in alike if c != character)
            is_twin = any(2 * len(said & other) > len(said) for other in others)
            if topic and topic.key in self._plurals and self._is_derived(character, topic):
                topic = topic._replace(part=(*topic.part[:-1], self._plurals[topic.key]))
            self._known[character] = None if is_twin else topic
        return self._known[character]

    def _is_derived(self, character: int, topic: Topic) -> bool:
        """The label says more than the part, which is then not the author's own choice of words."""
        return len(self._bare[character].split()) > len(topic.part)

    def either(self, items: Sequence[Phrase]) -> Phrase:
        return grouped(items, self.say)

    def state_items(
        self, character: int, states: Sequence[int], comments: bool = False
    ) -> list[Phrase]:
        """Classes of size that adjoin are given as one range."""
        items = merged_classes(self._states(character, comments), sorted(states), self.say)
        return items or super().state_items(character, states, comments)

    def unit(self, character: int) -> Phrase:
        """None if it is only the noun that the label counts."""
        own, label = self.characters[character], self._bare[character]
        is_said = own.unit and re.match(rf"number of {re.escape(own.full_unit)}\b", label, re.I)
        return () if is_said else super().unit(character)

    @cached_property
    def _read(self) -> list[Topic | None]:
        return list(map(self._read_topic, range(len(self.characters))))

    @cached_property
    def _plurals(self) -> dict[tuple[str, ...], str]:
        """The parts that some label has in the plural, which "stolon length" then follows."""
        named = (topic for topic in self._read if topic and topic.part[-1].islower())
        return {topic.key: topic.part[-1] for topic in named if topic.part[-1] != topic.key[-1]}

    @cached_property
    def _alike(self) -> Mapping[tuple[tuple[str, ...], str, str], list[int]]:
        found = defaultdict(list)
        for index, topic in enumerate(self._read):
            if topic:
                found[topic.key, topic.before, topic.after].append(index)
        return found

    def _read_topic(self, character: int) -> Topic | None:
        own, bare = self.characters[character], self._bare[character]
        bare = _spaced(bare)
        is_styled = any(run.styles or run.keep_case for run in read(own.label))
        if not own.observable or not bare or is_styled or ends_in_address(bare):
            return None
        if self._has_clauses(character):
            return None
        is_common = self._sentence_case or (self.say.is_english and opens_with_part(bare))
        label = words_of(lowered(phrase(bare))) if is_common else bare
        is_statement = self.say.is_english and not _ASKS.match(label)
        topic = topic_of(own, with_covering(own, label)) if is_statement else None
        if topic and (not self._needs_qualifier(character) or self._is_either(character)):
            part = " ".join(topic.part)
            is_read = topic.after or topic.is_count or part != label
            is_question = bare.endswith("?") and label.rstrip("? ") == part
            # What can be absent is a thing, though it be called an extension or a constriction.
            is_thing = label.endswith(" presence") or not NAMES_PROPERTY.search(part)
            if is_read and not is_question and is_thing:
                return topic
        subject, link = self._subject(character, False)
        words = words_of(lowered(subject) if is_common else subject)
        if link != " " or not words or words[-1] in ":=?" or LEADS_ON.search(words):
            return None
        return topic if topic and words == label else as_written(words.split())

    def _find_subject(self, character: int, comments: bool) -> tuple[Phrase, str]:
        own, (subject, link) = (
            self.characters[character],
            super()._find_subject(character, comments),
        )
        if self._is_either(character) and not comments and not self._needs_comments(character):
            subject = lowered(read(own.label)) if self._sentence_case else read(own.label)
        if (spaced := _spaced(words_of(subject))) != words_of(subject):
            subject = phrase(spaced)
        text, states = words_of(subject), [plain(state.label) for state in own.states]
        if own.numeric and (ploidy := _PLOIDY.fullmatch(text)):
            return (Run(ploidy["n"] or ploidy["n2"], keep_case=True),), " = "
        if self._is_question(own):
            return subject, link
        if _OF_THE_WHOLE.fullmatch(text) and states and all(s[:3].isalpha() for s in states):
            return (), " "
        if text.endswith("?"):
            subject, link = cut(subject, 0, len(text.rstrip("? "))), ": "
            subject = lowered(subject) if self._sentence_case else subject
        if own.numeric:
            is_measure = NAMES_PROPERTY.search(text) and text[-1].isalpha()
            is_measure = is_measure or (
                not self.say.is_english and self._bare[character][-1:].isalpha()
            )
            is_tally = own.unit and not self.unit(character)
            return subject, ": " if is_tally else " " if is_measure else link
        if self._has_clauses(character) and text[-1:] not in ":=" and not LEADS_ON.search(text):
            return subject, ": "
        return subject, " " if link == ": " and self._runs_on(character) else link

    def _find_states(self, character: int, comments: bool) -> list[Phrase]:
        """Sizes in a state are set as all others are: "1-2mm" as "1–2 mm"."""

        def typeset(found: re.Match[str]) -> str:
            return f"{re.sub(' ?- ?', self.dash('–'), found[1])} {found[2]}"

        return [
            tuple(run.saying(_SIZE.sub(typeset, run.text)) for run in label)
            for label in super()._find_states(character, comments)
        ]

    def _is_either(self, character: int) -> bool:
        """A comment such as "<simple or compound> leaves" only says that any will do."""
        found = _EITHER.fullmatch(qualifier_of(self.characters[character]))
        return found is not None and any(
            {found[1], found[2]} == answers_to(other) for other in self.characters
        )

    def _find_clauses(self, character: int) -> bool:
        """Some state has a subject of its own, and so cannot run on from the label."""
        label, states = self._bare[character], self.characters[character].states
        return self.say.is_english and any(is_clause(plain(s.label), label) for s in states)

    def _runs_on(self, character: int) -> bool:
        """ "Spot density high" needs no colon, but names and codes do."""
        label = self._bare[character]
        states = [plain(state.label) for state in self.characters[character].states]
        if not states or not any(map(str.isalpha, label)):
            return False
        if not self.say.is_english and not _is_simple(label, states):
            return False
        has_names = any(
            s[:1].isupper() and s[1:2] != "-" for s in states
        ) and not self._are_common_words(states)
        has_figures = any(not state[:1].isalpha() for state in states)
        if has_names or (has_figures and label[-1].isdigit()):
            return False
        return not _NO_SUBJECT.search(label)

    def _is_question(self, character: Character) -> bool:
        """Some authors end every label with a question mark."""
        label = plain(character.label)
        has_answers = any(YES_OR_NO.match(plain(state.label)) for state in character.states)
        return has_answers or (label.endswith("?") and bool(_ASKS.match(label)))

    def ratio(self, above: int, below: int) -> Phrase:
        """Such as "bill length/depth ratio"."""
        first, second = self._measure(above), self._measure(below)
        shared = shared_opening(first, second)
        second = second[shared + 1 :] if 0 < shared < min(len(first), len(second)) else second
        return phrase(f"{first}/{second}", " ratio" * self.say.is_english)

    def _measure(self, character: int) -> str:
        own, topic = self.characters[character], self.topic(character)
        name = _spaced(self._bare[character] or own.name)
        dimension = DIMENSION.search(f"{topic.after if topic else ''} {own.full_unit}")
        if dimension and not DIMENSION.search(name):
            name = f"{name} {DIMENSIONS.get(dimension[1], dimension[1])}"
        return words_of(lowered(phrase(name))) if self._sentence_case else name


def _is_simple(label: str, states: Sequence[str]) -> bool:
    """In any language: a short label, with short states that do not repeat it."""
    named = label.casefold().split()
    said = [state.casefold().split() for state in states]
    return len(named) < _FEW_WORDS and all(
        len(words) <= _FEW_WORDS and set(named).isdisjoint(words[:1]) for words in said
    )


def _spaced(label: str) -> str:
    """A column's heading, such as petal_length, as words."""
    return label.replace("_", " ") if re.fullmatch(r"\w+", label) else label


def column_heading(words: Words, character: int) -> Phrase:
    """The character with its unit, for a table."""
    topic, said = words.topic(character), words.caption(character)
    said = phrase(_spaced(words_of(said))) if "_" in words_of(said) else said
    unit = words_of(words.unit(character))
    note = plain(notes_of(main(words.characters[character].label)))
    if topic and " " in note and singular(note.partition(" ")[0]) == topic.key[0]:
        said = phrase(note)  # the name, where the label is its wording
    elif topic and topic.before and note:
        said = phrase(" ".join(topic.part), f" ({note})")
    said = cut(said, 0, len(words_of(said).rstrip(" =:")))
    unit = re.sub(rf" (?:{'|'.join(DIMENSIONS)})$", "", unit) if note else unit
    if not unit or unit in words_of(said).replace(")", "").split():
        return said
    if words_of(said).endswith(")"):
        return phrase(cut(said, 0, len(words_of(said)) - 1), f", {unit})")
    return phrase(said, f" ({unit})")
