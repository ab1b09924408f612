"""What a figure in a phrase measures, and of which part, by the words on each side of it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..ranges.units import unit_in
from .figures import Figures, size_property
from .lexicon import ARTICLES, BRINGS_IN, LINKS, PLACES, PROPERTIES, TOPICS, Lexicon
from .nouns import NounFinder
from .statements import Part
from .tokens import Token
from .words import word_set

_COUNTED = re.compile(r"(?:ed|ate|ous|ar|fid|partite|plex|fold)$")
GROUPS = {"pairs", "pair", "rows", "series", "whorls"}
_APART = word_set("apart spaced from distant separated above below inserted attached behind")
_ALONG = word_set(
    "extending exceeding beyond exserted projecting protruding fused connate united free cut "
    "divided adnate by for than longer shorter"
)
_ACRONYM = re.compile(
    r"[A-Z][A-Za-z]?[A-Z]{1,3}\d?(?:[/–-][A-Z][A-Za-z]{0,3}\d?)?|[A-Za-z]['’]?(?:/[A-Za-z])?|Qm|Qav"
)
_UNSAID = word_set("total overall maximum greatest is ranging ranges varies and the")
_ENDS_AND_SIDES = word_set("base apex tip side surface margin")
_TIMES_AND_VIEWS = word_set("flower fruit bud outline view section cross-section profile life")
_LAST_LETTERS = {"L": "length", "W": "width", "H": "height", "D": "diameter"}


@dataclass
class Reading:
    property: str = ""
    """Empty for a size, which a word such as "long" may name."""
    part: Part | None = None
    """None for the subject of the phrase."""
    is_of_subject: bool = False
    """The part is something that the subject has."""
    measure: tuple[str, ...] = ()
    circumstance: str = ""
    doubt: str = ""


def _words(tokens: Sequence[Token]) -> tuple[str, ...]:
    return tuple(token.word for token in tokens if token.word[:1].isalpha() or token.word == "×")


def _clause(tokens: Sequence[Token]) -> Sequence[Token]:
    """Less any last words that belong to what follows."""
    end = len(tokens)
    while end and tokens[end - 1].word in LINKS | ARTICLES:
        end -= 1
    return tokens[:end]


def _printed(tokens: Sequence[Token]) -> str:
    return " ".join(token.text for token in _clause(tokens))


def _content(tokens: Sequence[Token]) -> tuple[str, ...]:
    return tuple(t.word for t in tokens if t.word[:1].isalpha() and t.word not in ARTICLES)


class Measurer:
    def __init__(self, lexicon: Lexicon, nouns: NounFinder, text: str) -> None:
        self._lexicon, self._nouns = lexicon, nouns
        self._initials = {"T": "body", "B": "body", "SV": "body", "H": "head"}
        if re.search("(?i)(?:tibia|tail|thigh) length", text):
            del self._initials["T"]
        if "lytr" in text:  # of an ant, PL would be the petiole and EL the eye
            self._initials |= {"P": "pronotum", "E": "elytra"}

    def read(
        self, figures: Figures, before: Sequence[Token], after: Sequence[Token], end: int
    ) -> Reading:
        """`before` and `after` reach to the subject, another figure or the phrase's end."""
        first = figures.dimensions[0]
        unit, following = unit_in(first.unit), after[0].word if after else ""
        is_size = (
            any(figures.properties)
            or len(figures.dimensions) > 1
            or bool(unit and unit.kind == "length")
        )
        if following in ("times", "x", "×") or (following == "as" and not unit):
            ratio, named = self._ratio(before, after), self._named(before, (), True)
            ratio.part = named.part if named else None  # "width of the petiole twice its length"
            if before[:1] and before[0].word == "and":  # "... and rectum 1.2 times"
                ratio.part = self.brought_in(before)
            return ratio
        if after and not is_size and _words(before)[-2:] in (("length", "of"), ("width", "of")):
            return Reading(doubt="It is part of a comparison.")  # "the length of 3 segments"
        if is_size and following == "of" and not unit:  # "0.5 diameter of the eye"
            return Reading(doubt="It is part of a comparison.")
        if named := self._named(before, after, is_size):
            if unit and unit.kind == "percentage" and named.property != "ratio":
                named.measure = (*named.measure, named.property, *_words(after[:4]))
                named.property = "ratio"
            return named
        if is_size:
            return self._size(figures, before, after)
        if unit:
            property = {"angle": "angle", "percentage": "ratio", "mass": "weight"}.get(
                unit.kind, "other"
            )
            if (
                property == "ratio"
                and not _ALONG.intersection(_content(before))
                and _content(after)
            ):
                return Reading(property, measure=_words(after[:6]))
            done = [word for word in _content(before) if word in _ALONG - {"by", "for", "than"}]
            return Reading(property, measure=tuple(done[-1:]) if property == "ratio" else ())
        if self._is_fraction(figures):
            return self._fraction(figures, before, after)
        return self._count(before, after, is_joined=bool(after) and after[0].start == end)

    def _is_fraction(self, figures: Figures) -> bool:
        return any(
            x is not None and x.as_tuple().exponent != 0 for x in figures.dimensions[0].figures
        )

    def _ratio(self, before: Sequence[Token], after: Sequence[Token]) -> Reading:
        words = ["times" if word in ("x", "×") else word for word in _words(_clause(after[:9]))]
        of = [token.word for token in before if token.word in ("width", "height", "diameter")]
        return Reading(
            "ratio",
            measure=(*["times"] * (words[:1] != ["times"]), *words, *(f"({w})" for w in of)),
        )

    def _fraction(
        self, figures: Figures, before: Sequence[Token], after: Sequence[Token]
    ) -> Reading:
        """A fraction with no unit is a share, or a size whose unit goes without saying."""
        done = [
            word
            for word in _content(before)
            if word in _ALONG and word not in ("by", "for", "than")
        ]
        if done and figures.dimensions[0].remark:
            return Reading("ratio", measure=(done[-1],))  # "connate 4/5 of their length"
        if _words(after) in (("length",), ("width",)):  # "carapace 4.1 length"
            return Reading(after[0].word)
        if {"length", "long", "width", "wide"}.intersection(_content(after)):
            return self._ratio(before, after)
        is_alone = not (
            figures.dimensions[0].remark
            or _content(after)
            or [w for w in _content(before) if self._lexicon.kind(w) != "adverb"]
        )
        return Reading("size") if is_alone else Reading(doubt="Nothing says what it measures.")

    def _named(
        self, before: Sequence[Token], after: Sequence[Token], is_size: bool
    ) -> Reading | None:
        """ "basal width 3 mm", "length of the cuneus 3 mm", "TL 3 mm"."""
        words = [t for t in before if t.text != "="]
        named = [
            i
            for i, t in enumerate(words)
            if t.word in PROPERTIES or t.word.split("/")[0] in PROPERTIES
        ]
        if not named:
            is_a_place = words[1:] and words[-2].word in ("on", "in")  # "on PDA"
            last = words[-1].text if words and not is_a_place else ""
            is_marked = len(words) < len(before) or (last.isupper() and last.strip("IVX"))
            is_acronym = (
                is_marked and _ACRONYM.fullmatch(last) and not self._lexicon.is_part(last.lower())
            )
            return _acronym(last, is_size, self._initials) if is_acronym else None
        at = named[0]
        rest, property = list(words[at + 1 :]), PROPERTIES.get(words[at].word, "ratio")
        if len(named) > 1 and not is_size:
            return Reading(
                "ratio", measure=tuple(w for w in _content(words) if w not in ("ratio", "to", "of"))
            )
        reading = Reading(property, circumstance=_printed(after[:5]))
        if rest and rest[0].word == "of" and (found := self._nouns.at(rest, 1, is_expected=True)):
            reading.part, rest = found.parts[0], rest[found.end :]
        said = [
            w
            for w in _words([*words[:at], *rest])
            if w not in _UNSAID and self._lexicon.kind(w) != "adverb"
        ]
        while said and said[-1] in ("of", "from", "the", "in", "at"):
            said.pop()
        is_own = "/" in words[at].word or words[at].word == "wingspan"
        reading.measure = (*[words[at].word] * is_own, *said)
        return reading

    def _size(self, figures: Figures, before: Sequence[Token], after: Sequence[Token]) -> Reading:
        words = [token.word for token in (*before, *after[:3])]
        reading = Reading(circumstance=_printed(after[:5]))
        # "longues de 3 cm"
        reading.property = (
            size_property(before[-2].word) if len(before) > 1 and before[-1].word == "de" else ""
        )
        reading.part, reading.is_of_subject = self.brought_in(before), True
        is_brought_in = any(
            t.word in BRINGS_IN or t.word in ARTICLES or t.word in PLACES for t in before
        )
        found = self._nouns.at(after, 0, is_expected=is_brought_in, loosely=True)
        is_in_front = any(figures.properties) or any(token.word == "with" for token in before)
        if found and is_in_front and not reading.part:
            reading.part, reading.circumstance = found.parts[0], ""  # "with a 2 mm long beak"
        if not any(figures.properties) and len(figures.dimensions) == 1:
            content = tuple(w for w in _content([*before[-3:], *after[:1]]) if w in _APART | _ALONG)
            if _APART.intersection(content):
                reading.property, reading.measure = (
                    "distance",
                    content[:1] if content[0] not in ("spaced", "apart", "from") else (),
                )
            elif content:
                reading.property, reading.measure = "length", content[:1]
            if content and not any(word in BRINGS_IN for word in words):
                reading.part = None
        return reading

    def brought_in(self, before: Sequence[Token]) -> Part | None:
        """The part in "with a beak 2 mm long". That in "hairy at the base" is only a place."""
        words = [token.word for token in before]
        if "is" in words[-2:]:  # "the part with hooks is 2 mm long"
            return None
        if words[-1:] == ["of"]:  # "meshes of 2 mm"
            before, words = before[:-1], words[:-1]
        for at, word in reversed(list(enumerate(words))):
            if not _may_bring_in(words, at):
                continue
            found = self._nouns.at(before, at + 1, is_expected=word in BRINGS_IN, loosely=True)
            if not found or found.parts[-1].noun in TOPICS or BRINGS_IN & set(words[found.end :]):
                continue
            part, rest = found.parts[-1], words[found.end :]
            is_last = all(self._lexicon.kind(one) in ("adverb", "adjective") for one in rest)
            noun = self._lexicon.singular(part.noun)
            is_time = word in ("in", "on") and (words[at + 1] == "the" or noun in _TIMES_AND_VIEWS)
            is_a_place = noun in _ENDS_AND_SIDES or before[found.end - 1].text.isupper()  # "on PDA"
            if word in BRINGS_IN or (is_last and not (is_time or is_a_place)):
                return part
        return None

    def _count(self, before: Sequence[Token], after: Sequence[Token], is_joined: bool) -> Reading:
        following = after[0].word.lstrip("-‐‑–") if after else ""
        if (
            following
            and _COUNTED.search(following)
            and (is_joined or (len(after) == 1 and following.endswith("ed")))
        ):
            return Reading("count", Part(following), is_of_subject=True)  # "3-veined"
        if is_joined:
            return Reading(doubt="It is not known what it counts.")
        grouped = next((i for i, token in enumerate(after[:6]) if token.word in GROUPS), None)
        is_of = grouped is not None and [t.word for t in after[grouped + 1 : grouped + 2]] == ["of"]
        measure = () if grouped is None else (after[grouped].word.rstrip("s") + "s",)
        start = grouped + 2 if grouped is not None and is_of else 0
        found = (
            self._nouns.at(after, start, is_expected=bool(before), loosely=True)
            if grouped is None or is_of
            else None
        )
        words = [token.word for token in before]
        if (
            found
            and following not in PLACES
            and (
                not words
                or words[-1] in BRINGS_IN
                or words[-1] in ("of", "in", "and", "by", "to")
                or self._lexicon.kind(words[-1]) == "adverb"
            )
        ):
            return Reading(
                "count",
                found.parts[0],
                True,
                measure,
                _printed(after[found.end :][:4]),
            )
        if words[:1] == ["per"] and len(words) <= 3 and not after:
            return Reading("count", circumstance=" ".join(words))
        is_bare = all(
            self._lexicon.kind(word) == "adverb" or word in ("in", "is", "are", "=", "of", "or")
            for word in words
        )
        if is_bare and (
            not after
            or measure
            or following in PLACES
            or self._lexicon.kind(following) in ("adverb", "adjective")
        ):
            return Reading(
                "count",
                measure=measure,
                circumstance="" if measure else _printed(after[:4]),
            )
        return Reading(doubt="It is not known what it counts.")


def _may_bring_in(words: Sequence[str], at: int) -> bool:
    word, before, after = words[at], words[at - 1] if at else "", words[at + 1 : at + 2]
    if word == "of":
        return before.endswith(("ed", "ing")) or before == "up"  # "composed of", "made up of"
    if word in ("to", "as"):
        return after in (["a"], ["an"])
    is_verb = word.endswith("ing") and before not in ARTICLES
    return is_verb or word in BRINGS_IN or word in LINKS or word in ("in", "on", "by")


def _acronym(text: str, is_size: bool, parts: Mapping[str, str]) -> Reading:
    """Its last letter tells what it is. `parts` has what the letters before that stand for."""
    first, _, second = text.partition("/")
    if re.search("[–-]", text):
        return Reading("distance", measure=(text,))
    if second or (not is_size and (len(text) == 1 or text[0] == "Q" or text[-1] in "I'’")):
        part = parts.get(first[:-1]) if first[:-1] == second[:-1] else None
        return Reading("ratio", Part(part) if part else None, measure=(text,))
    property = _LAST_LETTERS.get(text[-1], "size")
    return Reading(property, Part(parts.get(text[:-1], text)) if len(text) > 1 else None)
