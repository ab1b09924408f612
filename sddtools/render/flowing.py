"""Labels worded to run on into their values, as a flora's do."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property

from ..model import Character, Dataset
from ..model.text import Run, main, notes_of, plain
from .clauses import shared_opening
from .labels import DIMENSION, DIMENSIONS, LEADS_ON, NAMES_PROPERTY, YES_OR_NO, answers_to
from .phrases import Phrase, cut, ends_in_address, lowered, phrase, read, words_of
from .topics import Topic, as_written, opens_with_part, singular, topic_of
from .wording import Words

_ASKS = re.compile(r"(?:is|are|do|does|did|has|have|can|how|what|which|where|when)\b", re.I)
_OF_THE_WHOLE = re.compile(
    r"habit|duration|longevity|life[ -]?(?:span|form|cycle)|growth form", re.I
)
_PLOIDY = re.compile(r"(2?n)(?: chromosome (?:number|count))?")


class FlowingWords(Words):
    """A label such as "petal length" is read as a part and a property."""

    def __init__(self, dataset: Dataset, own: Mapping[str, str] | None = None) -> None:
        super().__init__(dataset, own)
        self._known: dict[int, Topic | None] = {}

    def topic(self, character: int) -> Topic | None:
        """None too where it would read the same as another character."""
        if character not in self._known:
            topic, said = self._read[character], answers_to(self.characters[character])
            alike = self._alike[topic.key, topic.before, topic.after] if topic else ()
            others = (answers_to(self.characters[c]) for c in alike if c != character)
            is_twin = any(2 * len(said & other) > len(said) for other in others)
            self._known[character] = None if is_twin else topic
        return self._known[character]

    @cached_property
    def _read(self) -> list[Topic | None]:
        return list(map(self._read_topic, range(len(self.characters))))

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
        is_common = self._sentence_case or (self.say.is_english and opens_with_part(bare))
        label = words_of(lowered(phrase(bare))) if is_common else bare
        topic = topic_of(own, label) if self.say.is_english and not _ASKS.match(label) else None
        if topic and not self._needs_qualifier(character):
            part = " ".join(topic.part)
            is_read = topic.after or topic.is_count or part != label
            is_question = bare.endswith("?") and label.rstrip("? ").endswith(part)
            if is_read and not is_question and not NAMES_PROPERTY.search(part):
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
        if (spaced := _spaced(words_of(subject))) != words_of(subject):
            subject = phrase(spaced)
        text, states = words_of(subject), [plain(state.label) for state in own.states]
        if own.numeric and (ploidy := _PLOIDY.fullmatch(text)):
            return (Run(ploidy[1], keep_case=True),), " = "
        if self._is_question(own):
            return subject, link
        if _OF_THE_WHOLE.fullmatch(text) and states and all(s[:3].isalpha() for s in states):
            return (), " "
        if text.endswith("?"):
            subject = cut(subject, 0, len(text.rstrip("? ")))
            return lowered(subject) if self._sentence_case else subject, ": "
        is_measure = own.numeric and NAMES_PROPERTY.search(text) and text[-1].isalpha()
        return subject, " " if is_measure else link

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
