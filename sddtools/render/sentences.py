"""Statements joined as a flora joins them: "Petals 10–14 × 3.5–5.5 mm, obovate, pink"."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from .phrases import Phrase, capitalised, phrase, words_of
from .topics import Topic, is_part, is_position
from .wording import Words

_SIZE = re.compile(r"((?:c\. |up to )?[-–\d.()]+) (\S+) (long|wide)")


class Said(NamedTuple):
    character: int
    value: Phrase
    is_whole: bool = False
    """The value has its own subject."""


def sentence_of(
    words: Words, statements: Sequence[Said], in_prose: bool = False, capital: bool = True
) -> Phrase:
    """With a capital and no full stop. A part is named once, and what belongs to it follows it.

    Unless it is `in_prose`, each statement stays recognisable, for comparing leads.
    """
    parts: list[str | Phrase] = []
    comma, semicolon = f"{words.say(',')} ", f"{words.say(';')} "
    open_parts: list[tuple[str, ...]] = []
    has_own_part = False
    for character, value, is_whole in statements:
        # What follows "stem scales absent" would seem to be said of the scales.
        open_parts = [] if has_own_part else open_parts
        has_own_part = is_part(words_of(value).partition(" ")[0])
        topic = None if is_whole else words.topic(character)
        if not topic:
            subject, _, link = words.clause(character, ())
            parts += [
                semicolon,
                value if is_whole else phrase(subject, link if subject else "", value),
            ]
            open_parts = []
            continue
        key, value = topic.key, phrase(topic.before, " ", value)
        if open_parts and open_parts[-1] == key and not topic.is_count:
            is_list = not in_prose and ", " in words_of(phrase(parts[-1], value))
            parts += [semicolon if is_list else comma, value]
            continue
        while open_parts and (
            key[: len(open_parts[-1])] != open_parts[-1] or key == open_parts[-1]
        ):
            open_parts.pop()
        known = len(open_parts[-1]) if open_parts else 0
        is_aside = (
            in_prose and bool(open_parts) and open_parts != [_organ_of_first(words, statements)]
        )
        parts += [
            comma if is_aside else semicolon,
            phrase(" ".join(topic.part[known:]), " ", value),
        ]
        if not open_parts and in_prose and topic.organ < len(key):
            open_parts.append(key[: topic.organ])
        open_parts.append(key)
    return capitalised(phrase(*parts[1:])) if capital else phrase(*parts[1:])


def _organ_of_first(words: Words, statements: Sequence[Said]) -> tuple[str, ...]:
    topic = words.topic(statements[0].character)
    return topic.key[: topic.organ] if topic else ()


def by_organ(words: Words, statements: Sequence[Said]) -> Iterator[list[Said]]:
    """The sentences of one paragraph, in the order in which their organs first come."""
    first: dict[object, int] = {}

    def place(said: Said) -> tuple[int, ...]:
        if not (topic := words.topic(said.character)):
            return (first.setdefault(said.character, len(first)),)
        steps, rank = _steps(topic)
        return (*[first.setdefault(step, len(first)) for step in steps], rank)

    placed = sorted(((place(said), said) for said in statements), key=lambda pair: pair[0])
    for _, group in groupby(placed, lambda pair: pair[0][0]):
        sentence = [said for _, said in group]
        yield _with_sizes(words, sentence) if len(sentence) > 1 else sentence


@lru_cache(maxsize=1 << 14)
def _steps(topic: Topic) -> tuple[list[tuple[str, ...]], int]:
    """The parts from its organ down to it; and its rank there, with counts and sizes first."""
    key, organ = topic.key, topic.organ
    is_one_of_kind = organ > 1 and all(map(is_position, key[: organ - 1]))
    steps = [key[organ - 1 : organ] if is_one_of_kind else key[:organ]]
    steps += [key[:end] for end in range(organ + (not is_one_of_kind), len(key) + 1)]
    return steps, -2 if topic.after else -3 if topic.is_count else -1


def _with_sizes(words: Words, statements: list[Said]) -> list[Said]:
    """A part's length and width are given together."""
    sizes: dict[tuple[tuple[str, ...], str], list[tuple[int, re.Match[str]]]] = {}
    for position, said in enumerate(statements):
        topic = words.topic(said.character)
        if topic and not topic.before and (found := _SIZE.fullmatch(words_of(said.value))):
            sizes.setdefault((topic.key, found[3]), []).append((position, found))
    result = dict(enumerate(statements))
    for (key, dimension), lengths in sizes.items():
        widths = sizes.get((key, "wide"), [])
        if dimension == "long" and len(lengths) == len(widths) == 1:
            (here, length), (there, width) = lengths[0], widths[0]
            unit = "" if length[2] == width[2] else f" {length[2]}"
            value = phrase(f"{length[1]}{unit} × {width[1]} {width[2]}")
            result[here] = statements[here]._replace(value=value)
            del result[there]
    return list(result.values())
