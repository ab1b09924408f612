"""What a figure in a phrase measures, and of which part, by the words on each side of it."""

import re
from collections.abc import Sequence

from ...ranges.units import unit_in
from .counting import Counter
from .figures import Figures, size_property
from .lexicon import Lexicon
from .nouns import NounFinder
from .readings import Around, Reading, circumstance, clause
from .statements import Part
from .tokens import Token
from .words import ARTICLES, BRINGS_IN, LETTERS, PLACES, PROPERTIES, TOPICS, word_set

_APART = word_set("apart spaced from distant separated above below inserted attached behind")
_ALONG = word_set(
    "extending exceeding beyond exserted projecting protruding fused connate united free cut "
    "divided adnate by for than"
)
_ACRONYM = re.compile(
    r"[A-Z][A-Za-z]?[A-Z]{1,3}\d?(?:[/–-][A-Z][A-Za-z]{0,3}\d?)?|[A-Za-z]['’]?(?:/[A-Za-z])?|Qm|Qav"
)
_SHORT_CODE = re.compile(r"(?![IVX]+$|A$|In|At|Of)[A-Z][A-Za-z]?")
_COMPARING = word_set("as than equal subequal relative twice times half exceeding")
_TOTAL = word_set("total overall standard snout-vent snout–vent")
_UNSAID = word_set("total overall maximum max greatest is ranging ranges varies and the")
_OF_UNITS = {"angle": "angle", "percentage": "ratio", "mass": "weight"}


def _words(tokens: Sequence[Token]) -> tuple[str, ...]:
    words = (t for t in tokens if t.word[:1].isalpha() or t.word == "×" or t.is_number)
    return tuple(t.text if "/" in t.text else t.word for t in words)


def _content(tokens: Sequence[Token]) -> tuple[str, ...]:
    return tuple(t.word for t in tokens if t.word[:1].isalpha() and t.word not in ARTICLES)


def _is_fraction(figures: Figures) -> bool:
    return any(x is not None and x.as_tuple().exponent != 0 for x in figures.dimensions[0].figures)


class Measurer:
    def __init__(self, lexicon: Lexicon, nouns: NounFinder, is_animal: bool) -> None:
        self._lexicon, self._nouns = lexicon, nouns
        self._counter = Counter(lexicon, nouns, is_animal)

    def read(self, around: Around) -> Reading:
        before, after, figures = around.before, around.after, around.figures
        unit, following = unit_in(figures.dimensions[0].unit), after[0].word if after else ""
        is_size = (
            any(figures.properties)
            or len(figures.dimensions) > 1
            or bool(unit and unit.kind == "length")
        )
        if (after and after[0].text in ("times", "x", "×")) or (
            following == "as" and not (unit or is_size)
        ):
            ratio, named = self._ratio(before, after), self.named(before, (), True)
            ratio.part = named.part if named else None  # "width of the petiole twice its length"
            if before[:1] and before[0].word == "and":  # "... and rectum 1.2 times"
                ratio.part = self._nouns.last_of(before)
            return ratio
        is_compared = after and not is_size and _words(before)[-1:] == ("of",)
        if (is_compared and _words(before)[-2:-1] in (("length",), ("width",))) or (
            is_size and following == "of" and not unit
        ):  # "the length of 3 segments", "0.5 diameter of the eye"
            return Reading(doubt="It is part of a comparison.")
        named = self.named(before, after, is_size)
        # "whole length clothed with scales 5 mm long" names no measurement.
        if named and not (
            len(named.measure) > 3 and (any(figures.properties) or figures.dimensions[1:])
        ):
            if unit and unit.kind == "percentage" and named.property != "ratio":
                named.measure = (*named.measure, named.property, *_words(after[:4]))
                named.property = "ratio"
            return named
        if is_size:
            return self._size(figures, before, after)
        if unit:
            return _in_other_units(_OF_UNITS.get(unit.kind, "other"), before, after)
        if _is_fraction(figures) and "whorls" not in _words(after[:2]):  # of a shell
            return self._fraction(figures, before, after)
        return self._counter.read(around._replace(before=_since_a_figure(before)))

    def _ratio(self, before: Sequence[Token], after: Sequence[Token]) -> Reading:
        words = ["times" if word in ("x", "×") else word for word in _words(clause(after[:9]))]
        of = [token.word for token in before if token.word in ("width", "height", "diameter")]
        return Reading(
            "ratio",
            measure=(*["times"] * (words[:1] != ["times"]), *words, *(f"({w})" for w in of)),
        )

    def _fraction(
        self, figures: Figures, before: Sequence[Token], after: Sequence[Token]
    ) -> Reading:
        """A fraction with no unit is a share, or a size whose unit goes without saying."""
        is_a_share = figures.dimensions[0].remark
        done = [word for word in _content(before) if word in _ALONG - {"by", "for", "than"}]
        if done and is_a_share:
            return Reading("ratio", measure=(done[-1],))  # "connate 4/5 of their length"
        if _words(after) in (("length",), ("width",)):  # "carapace 4.1 length"
            return Reading(after[0].word)
        if {"length", "long", "width", "wide"}.intersection(_content(after[:6])):
            return self._ratio(before, after)
        words = [w for w in _content(before) if self._lexicon.kind(w) != "adverb"]
        if not (is_a_share or _content(clause(after))):
            if len(words) == 1 and (property := size_property(words[0])):  # "long 0.13"
                return Reading(property)
            if words in ([], ["total"]):
                return Reading("size", is_whole=bool(words))
        return Reading(doubt="Nothing says what it measures.")

    def named(
        self, before: Sequence[Token], after: Sequence[Token], is_size: bool
    ) -> Reading | None:
        """ "basal width 3 mm", "length of the cuneus 3 mm", "pronotal length 3 mm"."""
        words = [t for t in _since_a_figure(before) if t.text != "="]
        named = [at for at, t in enumerate(words) if t.word.partition("/")[0] in PROPERTIES]
        if not named:
            return self._by_an_acronym(words, any(t.text == "=" for t in before), is_size)
        if len({PROPERTIES.get(words[at].word) for at in named}) > 1 and not is_size:
            measure = tuple(w for w in _content(words) if w not in ("ratio", "to", "of"))
            return Reading("ratio", measure=measure)
        name, head, rest = words[named[0]].word, words[: named[0]], words[named[0] + 1 :]
        if head and _SHORT_CODE.fullmatch(head[-1].text) and not head[-1].is_number:
            return _acronym(head[-1].text, True)  # "CB length"
        if not is_size and _COMPARING.intersection(_words([*words, *after[:2]])):
            return Reading(doubt="It is part of a comparison.")  # "equal in length to segment 3"
        reading = Reading(PROPERTIES.get(name, "ratio"), circumstance=circumstance(after))
        reading.is_named, reading.is_whole = True, not _TOTAL.isdisjoint(_words(head))
        lexicon, others = self._lexicon, _words(self._take_its_part(reading, head, rest))
        idle = {*_UNSAID, name, *lexicon.glossary.kinds}
        said = [word for word in others if word not in idle and lexicon.kind(word) != "adverb"]
        while said and said[-1] in ("of", "from", "the", "in", "at"):
            said.pop()
        reading.measure = (*[name] * ("/" in name), *said)
        return reading

    def _by_an_acronym(self, words: list[Token], is_equated: bool, is_size: bool) -> Reading | None:
        is_a_place = words[1:] and words[-2].word in ("on", "in")  # "on PDA"
        last = words[-1].text if words and not is_a_place and not words[-1].is_number else ""
        is_marked = is_equated or (last.isupper() and last[1:].strip("IVX"))
        if is_marked and _ACRONYM.fullmatch(last) and not self._lexicon.is_part(last.lower()):
            return _acronym(last, is_size)
        return None

    def _take_its_part(self, reading: Reading, head: list[Token], rest: list[Token]) -> list[Token]:
        """From the words before and after its property. Gives back the others."""
        nouns, start = self._nouns, int(bool(rest) and rest[0].word == "of")
        is_at_a_place = _words(rest[:3:2]) == ("at", "of")  # "width at tip of leg"
        if reading.property == "span":
            reading.part = Part("wingspan")
        elif rest and (found := nouns.at(rest, start, is_expected=bool(start))):
            reading.part = None if found.parts[0].noun in TOPICS else found.parts[0]
            rest = rest[found.end :]
        elif is_at_a_place and (found := nouns.at(rest, 3, is_expected=True)):
            reading.part, rest = found.parts[0], [*rest[:2], *rest[found.end :]]
        elif head and (noun := self._lexicon.noun_for(head[-1].word)):
            reading.part, reading.is_of_subject, head = Part(noun), True, head[:-1]
        elif part := nouns.last_of(_since_a_place(head)):  # "with a beak length of 2 mm"
            reading.part, reading.is_of_subject, head = part, True, []
        return [*head, *rest]

    def _size(self, figures: Figures, before: Sequence[Token], after: Sequence[Token]) -> Reading:
        # "52 mm in total length"
        end = next((at for at, t in enumerate(after[:4]) if t.word in PROPERTIES), -1)
        name = [token for token in after[: end + 1] if token.word != "in"]
        is_plain = all(self._lexicon.kind(token.word) != "function" for token in name)
        if name and is_plain and not any(figures.properties):
            reading = self.named(name, after[end + 1 :], True) or Reading()
            reading.part = reading.part or self._nouns.last_of(before)
            return reading
        reading = Reading(circumstance=circumstance(after), is_of_subject=True)
        if len(before) > 1 and before[-1].word == "de":  # "longues de 3 cm"
            reading.property = size_property(before[-2].word)
        reading.part = self._nouns.last_of(before)
        is_brought_in = any(t.word in BRINGS_IN | ARTICLES | PLACES for t in before)
        found = self._nouns.at(after, 0, is_expected=is_brought_in, loosely=True)
        is_in_front = any(figures.properties) or any(t.word in ("with", "a", "an") for t in before)
        if found and is_in_front and is_brought_in and not reading.part:
            reading.part, reading.circumstance = found.parts[0], ""  # "with a 2 mm long beak"
        if not any(figures.properties) and len(figures.dimensions) == 1:
            lead = before[:-1] if _words(before[-1:]) == ("from",) else before  # "from 2 to 5 mm"
            _as_a_distance(reading, lead, after)
        return reading


def _as_a_distance(reading: Reading, before: Sequence[Token], after: Sequence[Token]) -> None:
    """ "3 mm apart", or "exceeding the lemma by 1 mm", is no size of a part."""
    words = [word for word in _content([*before[-4:], *after[:1]]) if word in _APART | _ALONG]
    if not words or any(token.word in BRINGS_IN for token in before[-3:]):
        return
    reading.part, reading.property = None, "length" if _APART.isdisjoint(words) else "distance"
    reading.measure = () if words[0] in ("spaced", "apart", "from") else (words[0],)
    others = [token.word for token in before]
    beyond = others[others.index(words[0]) + 1 :] if words[0] in others else []
    reading.circumstance = " ".join(w for w in beyond if w != "by") or reading.circumstance


def _since_a_figure(tokens: Sequence[Token]) -> Sequence[Token]:
    return tokens[max((at + 1 for at, token in enumerate(tokens) if token.figures), default=0) :]


def _since_a_place(tokens: Sequence[Token]) -> Sequence[Token]:
    return tokens[max((at + 1 for at, one in enumerate(tokens) if one.word in PLACES), default=0) :]


def _in_other_units(property: str, before: Sequence[Token], after: Sequence[Token]) -> Reading:
    if property == "ratio" and _ALONG.isdisjoint(_content(before)) and _content(after):
        return Reading(property, measure=_words(after[:6]))
    done = [word for word in _content(before) if word in _ALONG - {"by", "for", "than"}]
    return Reading(property, measure=tuple(done[-1:]) if property == "ratio" else ())


def _acronym(text: str, is_size: bool) -> Reading:
    """One that is not spelt out. Its last letter may tell what it is."""
    if re.search("[–-]", text):
        return Reading("distance", measure=(text,))
    if "/" in text or (not is_size and (len(text) == 1 or text[0] == "Q" or text[-1] in "IR'’")):
        return Reading("ratio", measure=(text,))
    if len(text) < 3:  # AL is the abdomen of one author, and the antenna of the next
        return Reading(doubt=f'The source does not say what "{text}" stands for.')
    return Reading(LETTERS.get(text[-1], "size"), Part(text))
