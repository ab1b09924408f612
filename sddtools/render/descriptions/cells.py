"""What one cell says, in words.

Runs are put end to end here and tidied once, by whoever makes a paragraph of them.
"""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache, lru_cache
from operator import itemgetter

from ...formats.runs import JobRun
from ...keys.burdens import meaningless_states
from ...matrix import Matrix, is_misinterpretation
from ...model import Cell, Measurement, StateValue, Status, Text, TextValue, Value
from ...model.text import Run, main, runs
from ...text.figures import figure
from ...text.frequency import RARE, SHARES
from ..alternatives import from_to
from ..clauses import Clause
from ..flowing import FlowingWords
from ..phrases import Phrase, capitalised, cut, lowered, phrase, read, words_of
from ..wording import Words
from . import figures

BREAK = Run("\n")
SPACE = Run(" ")
_OPEN, _CLOSE = Run(" ("), Run(")")
_STATUS = {"unknown": "unknown", "inapplicable": "not applicable", "variable": "variable"}
_LOOKS = re.compile(r"<(?:/?[ib]|rtf (?![^<>]*plain)[^<>]+)>")
_SHORT_LIST, _SHORT_NOTE = 4, 36
_WARNINGS = ("to-be-checked", "to-be-ignored")
_ADVERB = re.compile(r"(?:\w+ly|very|more or less|somewhat|rather|almost|often|sometimes|about)$")
_EXCEPTIONS = tuple(f"{word} " for word, share in SHARES.items() if share < RARE)
_PLACE = re.compile(
    r"(?:at|on|in|near|from|towards?|when) [\w -]{1,30}|\w+ally|above|below|beneath"
)
_QUALIFIER = re.compile(r"[a-z(][^.;:]{0,40}$")


class CellWords:
    """Labels meant for a description run stand as written; others are worded as in keys."""

    def __init__(
        self,
        matrix: Matrix,
        run: JobRun | None = None,
        *,
        styles: bool = True,
        flowing: bool = False,
        statistics: bool = True,
        asides: bool = True,
    ) -> None:
        """Without `styles`, italics and bold may be left out, which is much quicker.

        If `flowing`, values are worded to follow a part: "4 mm long", "pink, rarely white".
        Without `asides`, comments that would need brackets are left out.
        """
        self._asides = asides
        self._meaningless = cache(lambda index: meaningless_states(matrix.characters[index]))
        self._flowing, self._statistics = flowing, statistics
        self._styles = styles
        self._as_written = bool(run and run.exists)
        self._matrix, self._characters = matrix, matrix.characters
        self.words = (FlowingWords if flowing else Words)(
            matrix.dataset, run.vocabulary() if run else None
        )
        self._say = say = self.words.say
        self._comma, self._or = f"{say(',')} ", f"{say(',')} {say('or')} "
        self._state_value = cache(self._word)
        self._modifiers = matrix.dataset.modifiers()
        self._literal = bool(run and run.has_layout)
        self._comments = not (run and run.has("OMIT COMMENTS"))
        self._inapplicables = not (run and run.has("OMIT INAPPLICABLES"))
        self._dash = "-" if run and not styles and run.has("OMIT TYPESETTING MARKS") else "–"
        self._dash = self.words.dash(self._dash)
        self._listed = cache(run.sets if run else lambda _: {})
        self._state = cache(self._find_state)
        self._note = lru_cache(maxsize=2048)(read)
        self._unit = cache(self.words.unit)
        self.subject = cache(self._find_subject)

    def _find_subject(self, index: int) -> Clause:
        character = self._characters[index]
        bare = read(character.label)
        if self._literal or (self._as_written if bare else character.subheading):
            return Clause(bare, ())
        clause = self.words.clause(index, ())
        if character.categorical or character.numeric:
            return clause
        if not bare:
            label = read(character.label, "bare")
            return Clause(cut(label, 0, len(words_of(label).rstrip(" :"))), (), ": ")
        # DELTA's authors write a feature to run on into its text; others write a label.
        if not self._matrix.dataset.directives and words_of(bare)[-1] not in ":?":
            return clause._replace(link=": ")
        return clause

    def _find_state(self, index: int, state: int) -> Phrase:
        if not self._as_written:
            return self.words.state(index, state)
        label = self._markup(self._characters[index].states[state].label)
        return read(label) or read(label, "bare")

    def said(self, index: int, cell: Cell) -> Phrase:
        """Empty if it says nothing. Give a resolved cell, from which withheld values are gone."""
        if not cell.others:
            return self._record(index, cell)
        records = (self._record(index, one) for one in (cell, *cell.others))
        return _joined(list(filter(None, records)), self._or, self._or)

    def _record(self, index: int, cell: Cell) -> Phrase:
        if len(cell.values) == 1 and not (cell.note or cell.origin):
            value = cell.values[0]
            if isinstance(value, TextValue | Measurement):
                return self._value(index, value, True)
        choices = list(self._choices(index, cell.values))
        if self._flowing:
            choices = [one for choice in choices for one in self._readable(index, choice)]
        if not choices:  # an omitted status may still have a comment, which then stands alone
            choices = [[v] for v in cell.values if isinstance(v, Status) and v.note]
        if not choices and not all(isinstance(value, Status) for value in cell.values):
            return ()
        said = self._alternatives(index, choices)
        if cell.note and (note := self._comment(cell.note)):
            if not said:
                said = note
            elif self._literal or _QUALIFIER.match(words_of(note)):
                said = (*note, SPACE, *said)
            else:
                said += _bracketed(note)
        remarks = [
            v.code.replace("-", " ")
            for v in cell.values
            if isinstance(v, Status) and v.code in _WARNINGS
        ]
        if cell.origin.lower() == "calculated":
            remarks.append("calculated")
        return said + _bracketed(phrase(", ".join(remarks))) if said and remarks else said

    def _choices(self, index: int, values: Sequence[Value]) -> Iterator[list[Value]]:
        """The values between one "or" and the next, less those that the taxon does not have."""
        choice: list[Value] = []
        known = self._matrix.state_position[index]
        for value in values:
            if isinstance(value, StateValue):
                wanted = value.state in known and value.frequency != 0
                if self._flowing and wanted and known[value.state] in self._meaningless(index):
                    wanted = False
                if value.modifiers and is_misinterpretation(value, self._modifiers):
                    wanted = False
            elif isinstance(value, Status):
                wanted = value.code in _STATUS
                wanted &= not self._flowing or value.code == "variable"
                wanted &= self._inapplicables or value.code != "inapplicable"
            else:
                wanted = True
            if choice and (value.link == "or" or (not wanted and value.link == "to")):
                yield choice
                choice = []
            if wanted:
                choice.append(value)
        if choice:
            yield choice

    def _readable(self, index: int, choice: list[Value]) -> list[list[Value]]:
        """A range of ordered states is listed, where "to" could not stand between its ends."""
        character, place = self._characters[index], self._matrix.state_position[index]
        if character.type != "ordered" or len(choice) != 2 or choice[1].link != "to":
            return [choice]
        first, last = choice
        if not (isinstance(first, StateValue) and isinstance(last, StateValue)):
            return [choice]
        start, end = place[first.state], place[last.state]
        if start > end or from_to(self._state(index, start), self._state(index, end), self._say):
            return [choice]
        between = (StateValue(state=state.id) for state in character.states[start + 1 : end])
        return [[value] for value in (first, *between, last)]

    def _alternatives(self, index: int, choices: list[list[Value]]) -> Phrase:
        if all(isinstance(c[0], Status) and c[0].code != "variable" for c in choices):
            return _joined([n for c in choices if (n := self._comment(c[0].note))], "; ", "; ")
        items = [item for choice in choices if (item := self._choice(index, choice))]
        if len(items) < 2:
            return items[0] if items else ()
        if isinstance(choices[0][0], TextValue):
            return _joined(items, "; ", "; ")
        is_rare = [words_of(item).startswith(_EXCEPTIONS) for item in items]
        if self._flowing and any(is_rare) and not all(is_rare):
            usual = [item for item, rare in zip(items, is_rare, strict=True) if not rare]
            rare = [item for item in items if item not in usual]
            return _joined([self.words.either(usual), *rare], self._comma, self._comma)
        if (not self._literal and len(items) <= _SHORT_LIST) or self._flowing:
            return self.words.either(items)
        if not self._literal:
            has_commas = any("," in run.text for item in items for run in item)
            return _joined(items, self._or if has_commas else self._comma, self._or)
        comma = "" if self._is_in_comma_list(index) else self._say(",")
        word = " " if index in self._listed("OMIT OR FOR CHARACTERS") else self._say.spaced("or")
        return _joined(items, comma + word, comma + word)

    def _is_in_comma_list(self, index: int) -> bool:
        return index in self._listed("REPLACE SEMICOLON BY COMMA")

    def _choice(self, index: int, values: list[Value]) -> Phrase:
        if not (last := len(values) - 1):
            return self._value(index, values[0], True)
        items = [self._value(index, value, n == last) for n, value in enumerate(values)]
        if all(value.link == "and" for value in values[1:]):
            serial = self._literal and index not in self._listed("OMIT FINAL COMMA")
            comma = self._say(",") if serial and last > 1 else ""
            return _joined(items, self._comma, comma + self._say.spaced("and"))
        said = list(items[0])
        for value, item in zip(values[1:], items[1:], strict=True):
            said += (Run(self._say.spaced(value.link)), *item)
        return tuple(said)

    def _value(self, index: int, value: Value, with_unit: bool) -> Phrase:
        if isinstance(value, StateValue):  # cells share their states, so each is worded once
            return self._state_value(index, value, False)
        return self._word(index, value, with_unit)

    def _word(self, index: int, value: Value, with_unit: bool) -> Phrase:
        remarks = []
        if isinstance(value, StateValue):
            said = self._state(index, self._matrix.state_position[index][value.state])
            if value.frequency is not None and value.frequency != 1:
                remarks.append(f"{_percent(value.frequency)}%")
        elif isinstance(value, TextValue):
            said = paragraphs_of(self._markup(value.text))
        elif isinstance(value, Status):
            said = (Run(self._say(_STATUS[value.code])),)
        else:
            said = self._measurement(index, value, with_unit)
        if not said:
            return ()
        if not (remarks or value.modifiers or value.note):
            return said
        state = words_of(said)
        for use in reversed(value.modifiers):
            modifier = self._modifiers.get(use.modifier)
            word = lowered(read(modifier.label)) if modifier else ()
            if modifier and word:
                if modifier.kind in ("frequency", "certainty") or _ADVERB.match(words_of(word)):
                    said = (*word, SPACE, *said)
                else:
                    remarks.insert(0, words_of(word))
                own = [_percent(x) for x in (use.lower, use.upper) if x is not None]
                if modifier.kind == "frequency" and len(own) == 2 and own != ["0", "100"]:
                    remarks.append(f"{self._dash.join(dict.fromkeys(own))}%")
        if remarks:
            said += _bracketed(phrase(", ".join(remarks)))
        if value.note and (note := self._comment(value.note)):
            text = words_of(note)
            if not self._flowing:
                said += _bracketed(note)
            elif (
                not remarks and f" {state} " in f" {text} " and len(text) < len(state) + _SHORT_NOTE
            ):
                # A comment such as "weakly appressed" takes the place of its state.
                said = phrase(cut(said, 0, len(words_of(said)) - len(state)), note)
            elif text in SHARES:
                said = (*note, SPACE, *said)
            elif _PLACE.fullmatch(text):
                said += (SPACE, *note)
            elif self._asides:
                said += _bracketed(note)
        return said

    def _measurement(self, index: int, value: Measurement, with_unit: bool) -> Phrase:
        omit_lower = index in self._listed("OMIT LOWER FOR CHARACTERS")
        value = value if self._as_written else figures.as_measured(value)
        value = value if self._statistics else figures.range_alone(value)
        character = self._characters[index]
        numbers, asides = figures.worded(value, character, self._dash, omit_lower, self._say)
        numbers = self.words.with_point(numbers)
        if not numbers:
            numbers, asides = asides, ""
        if not numbers:
            return ()
        unit = self._unit(index)
        if not (unit or self._flowing) or not with_unit:
            said: Phrase = (Run(numbers),)
        elif index in self._listed("OMIT SPACE BEFORE UNITS"):
            said = (Run(numbers), *unit)
        elif self._as_written and unit[0].text[0] not in "-%":
            said = (Run(f"{numbers} "), *unit)
        else:
            said = self.words.amount(index, numbers)
        return (*said, Run(f" ({asides})")) if asides else said

    def _comment(self, note: Text) -> Phrase:
        return self._note(self._markup(note)) if note and self._comments else ()

    def _markup(self, text: Text) -> str:
        markup = main(text)
        if self._styles or "<" not in markup:
            return markup
        return _LOOKS.sub("", markup.replace("<i>", "").replace("</i>", ""))


def paragraphs_of(text: Text) -> Phrase:
    """Free text, with BREAK where it starts a new line."""
    markup = main(text)
    if "<" not in markup:
        return read(markup)
    said = [BREAK if run.text[0] == "\n" else run for run in runs(markup)]
    while said and said[-1].text.isspace():
        said.pop()
    if said:
        said[-1] = said[-1].saying(said[-1].text.rstrip())
    return tuple(said)


def split(said: Sequence[Run]) -> Iterator[Phrase]:
    """Paragraphs, in which neighbouring runs of one style are merged."""
    if not any(map(itemgetter(1), said)):  # no styles, as in nearly all plain text
        lines = "".join(map(itemgetter(0), said)).replace("  ", " ").split("\n")
        yield from ((Run(words),) for line in lines if (words := line.strip(" ")))
        return
    paragraph: list[Run] = []
    texts: list[str] = []
    styles = BREAK.styles
    for text, own, _ in (*said, BREAK):
        if texts and (own != styles or text == "\n"):
            merged = "".join(texts).replace("  ", " ")
            if not paragraph or paragraph[-1].text[-1] == " ":
                merged = merged.lstrip(" ")
            if merged:
                paragraph.append(Run(merged, styles))
            texts = []
        if text != "\n":
            texts.append(text)
            styles = own
        elif paragraph:
            last = paragraph.pop()
            if ending := last.text.rstrip(" "):
                paragraph.append(Run(ending, last.styles))
            yield tuple(paragraph)
            paragraph = []


def as_opening(said: Phrase) -> Phrase:
    """With a capital, after any breaks."""
    start = next((n for n, run in enumerate(said) if not run.text.isspace()), 0)
    return said[:start] + capitalised(said[start:])


def _bracketed(note: Phrase) -> Phrase:
    if note[0].text.startswith(", "):  # it was written to run on: "pink, white at base"
        return note
    if note[0].text[0] == "(" and re.fullmatch(r"\([^()]*\)", words_of(note)):
        return (SPACE, *note)
    return (_OPEN, *note, _CLOSE)


def _joined(items: Sequence[Phrase], between: str, last: str) -> Phrase:
    said: list[Run] = []
    separator = Run(between)
    for item in items[:-1]:
        said += item
        said.append(separator)
    if said:
        said[-1] = Run(last)
    return (*said, *items[-1]) if items else ()


def _percent(share: Decimal) -> str:
    return figure(Decimal(f"{share * 100:.3g}").normalize() + 0)
