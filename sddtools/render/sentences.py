"""Statements joined as a flora joins them: "Petals 10–14 × 3.5–5.5 mm, obovate, pink"."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from .phrases import Phrase, capitalised, phrase, words_of
from .topics import Topic, attributive, is_part, is_position, whole_part
from .wording import Words

_SIZE = re.compile(r"((?:c\. |up to )?[-–\d.()]+) (\S+) (long|wide)")
_OWN_NOUN = re.compile(r"([a-z]+) (?!(?:or|and|to|of|with|like|shaped|tipped)\b)[a-z]")
_SURFACES = [
    {(one, "surface"), (other, "surface")}
    for one, other in (("upper", "lower"), ("adaxial", "abaxial"), ("inner", "outer"))
]
_FIGURES = re.compile(r"\d")


class Said(NamedTuple):
    character: int
    value: Phrase
    is_whole: bool = False
    """The value has its own subject."""
    topic: Topic | None = None
    """What it is said of, if not what the character's label names."""


def _topic(words: Words, said: Said) -> Topic | None:
    return None if said.is_whole else said.topic or words.topic(said.character)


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
    for said in statements:
        character, value, is_whole, _ = said
        # What follows "stem scales absent" would seem to be said of the scales.
        open_parts = [] if has_own_part else open_parts
        has_own_part = is_part(words_of(value).partition(" ")[0]) or ";" in words_of(value)
        topic = _topic(words, said)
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
            pair = words_of(phrase(parts[-1])), words_of(value)
            is_list = not in_prose and ", " in "".join(pair) and not any(map(_FIGURES.search, pair))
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
        named = topic.part[known:]
        if noun := _OWN_NOUN.match(words_of(value)):  # "anthers", and "axis twisted"
            named = (*attributive([*named, noun[1]])[:-1],)
        parts += [comma if is_aside else semicolon, phrase(" ".join(named), " ", value)]
        if not open_parts and in_prose and topic.organ < len(key):
            open_parts.append(key[: topic.organ])
        open_parts.append(key)
    return capitalised(phrase(*parts[1:])) if capital else phrase(*parts[1:])


def _organ_of_first(words: Words, statements: Sequence[Said]) -> tuple[str, ...]:
    topic = _topic(words, statements[0])
    return topic.key[: topic.organ] if topic else ()


def by_organ(words: Words, statements: Sequence[Said]) -> Iterator[list[Said]]:
    """The sentences of one paragraph, in the order in which their organs first come."""
    first: dict[object, int] = {}

    def place(said: Said) -> tuple[int, ...]:
        if not (topic := _topic(words, said)):
            return (first.setdefault(said.character, len(first)),)
        steps, rank = _steps(topic)
        rank = -4 if said.value[0].text.startswith(("present", "absent")) else rank
        return (*[first.setdefault(step, len(first)) for step in steps], rank)

    statements = _with_both_surfaces(words, statements) if len(statements) > 1 else statements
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
    return steps, -3 if topic.is_count else -2 if topic.after else -1


def _with_both_surfaces(words: Words, statements: Sequence[Said]) -> Sequence[Said]:
    """Two surfaces of which the same is said, and nothing else, are given together."""
    surfaces: dict[tuple[str, ...], list[tuple[Said, Topic]]] = {}
    for said in statements:
        if (topic := words.topic(said.character)) and "surface" in topic.key[2:]:
            surfaces.setdefault(topic.key[: topic.key.index("surface") - 1], []).append(
                (said, topic)
            )
    for whole, found in surfaces.items():
        sides = {topic.key[len(whole) :] for _, topic in found}
        (first, topic), (last, _) = found[0], found[-1]
        is_plain = not re.search(r"[,;\d]| on ", words_of(first.value)) and not topic.before
        if len(found) == 2 and sides in _SURFACES and first.value == last.value and is_plain:
            both = first._replace(
                value=phrase(first.value, " on both surfaces"), topic=whole_part(topic.part[:-2])
            )
            statements = [
                both if said is first else said for said in statements if said is not last
            ]
    return statements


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
