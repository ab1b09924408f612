"""Words for how often a state or a value occurs, and the share of specimens that each implies."""

import re
from functools import lru_cache

from ..model import Modifier, StateValue, Text, Value
from ..model.text import plain

_PHRASES = {
    0.05: "rarely|rare|very rarely|very rare|seldom|exceptionally|raramente|rara vez|raro|rarement"
    "|excepcionalmente|exceptionnellement|selten|zelden|редко|稀",
    0.2: "occasionally|sometimes|infrequently|less often|less commonly|a veces|parfois|seltener"
    "|manchmal|реже|иногда|有时|偶",
    0.7: "often|frequently|a menudo|souvent|oft|vaak|часто",
    0.8: "mostly|usually|commonly|typically|generally|normally|mainly|most often|nearly always"
    "|generalmente|normalmente|geralmente|généralement|le plus souvent|meist|meistens|meestal"
    "|обычно|通常",
}
SHARES = {phrase: share for share, phrases in _PHRASES.items() for phrase in phrases.split("|")}
"""By phrase, in lower case."""
RARE = 0.25
"""A state that fewer specimens have is an exception."""


def stated_frequency(value: Value, modifiers: dict[str, Modifier]) -> float | None:
    """The share of specimens that have a value, if a number or a modifier gives it."""
    if isinstance(value, StateValue) and value.frequency is not None:
        return float(value.frequency)
    for use in value.modifiers:
        modifier = modifiers.get(use.modifier)
        if modifier and modifier.kind == "frequency":
            lower = modifier.lower if use.lower is None else use.lower
            upper = modifier.upper if use.upper is None else use.upper
            # SDD gives the whole span to mean that there is no estimate.
            if lower is not None and upper is not None and upper - lower < 1:
                return float(lower + upper) / 2
    return None


def implied_frequency(value: Value, modifiers: dict[str, Modifier]) -> float | None:
    """The stated share, or else what a word in a modifier or a note implies."""
    stated = stated_frequency(value, modifiers)
    if stated is not None or not (value.note or value.modifiers):
        return stated
    for use in value.modifiers:
        if use.modifier in modifiers and (share := _share_in(modifiers[use.modifier].label)):
            return share
    return _share_in(value.note)


@lru_cache(maxsize=1 << 14)
def _share_in(text: Text) -> float | None:
    """Whole phrases only: "hairy <usually densely>" says nothing of how often it is hairy."""
    phrases = (words.strip().lower() for words in re.split("[,;]", plain(text)))
    return next((SHARES[phrase] for phrase in phrases if phrase in SHARES), None)
