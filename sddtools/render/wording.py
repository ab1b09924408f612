"""Lists of states and ranges of numbers in a taxonomist's words, for keys and descriptions."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import groupby

from ..formats.registry import run_for
from ..model import Dataset, Span
from ..text.figures import figure, range_words
from ..text.vocabulary import Vocabulary
from .alternatives import alternatives, from_to, none_of
from .labels import DIMENSION, DIMENSIONS, LEADS_ON, Labels
from .phrases import Phrase, phrase, read, words_of
from .topics import Topic

_MEASURE = re.compile(r"(?:[µμnmcdk]?m|[mk]?g|in|ft|\w*met(?:re|er)s?)\b|[%°]")
_LARGEST_COUNT = 999


class Words(Labels):
    """Words the characters of one data set, with every label whole."""

    def __init__(self, dataset: Dataset, own: Mapping[str, str] | None = None) -> None:
        """`own` is the vocabulary of a run; by default, that of the data files."""
        super().__init__(dataset)
        self._own = run_for(dataset, "other").vocabulary() if own is None else own
        self.say = Vocabulary(dataset.language, self._own)

    def topic(self, character: int) -> Topic | None:
        """The part that a label names. Here every label is printed whole."""
        return None

    def figure(self, number: Decimal) -> str:
        return self.with_point(figure(number))

    def figures(self, span: Span) -> str:
        return range_words(span, dash=self.dash("–"), number=self.figure, say=self.say)

    def with_point(self, figures: str) -> str:
        point = self._own.get("decimal point")
        return re.sub(r"(?<=\d)\.(?=\d)", lambda _: point, figures) if point else figures

    def dash(self, usual: str) -> str:
        return self._own.get("dash", usual)

    def states(self, character: int, states: Sequence[int], comments: bool = False) -> Phrase:
        return self.either(self.state_items(character, states, comments))

    def either(self, items: Sequence[Phrase]) -> Phrase:
        return alternatives(items, self.say)

    def state_items(
        self, character: int, states: Sequence[int], comments: bool = False
    ) -> list[Phrase]:
        """Each state, or "a to c" for three or more that are next in order."""
        labels, items = self._states(character, comments), []
        for _, group in groupby(enumerate(sorted(states)), lambda pair: pair[1] - pair[0]):
            run = [labels[state] for _, state in group]
            is_scale = self.characters[character].type == "ordered" and len(run) > 2
            items += [said] if is_scale and (said := from_to(run[0], run[-1], self.say)) else run
        return items

    def all_but(self, character: int, states: Sequence[int]) -> Phrase:
        return none_of(self.state_items(character, states), self.say)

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
