"""What a whole number counts: the part after it, or the subject before it."""

from collections.abc import Sequence
from itertools import takewhile

from .lexicon import Lexicon
from .nouns import NounFinder
from .readings import Around, Reading, circumstance
from .statements import Part
from .tokens import Token
from .words import GRAMMAR, LINKS, PLACES, word_set

GROUPS = {"pairs", "pair", "rows", "row", "series", "whorls"}
_NO_COUNT_AFTER = word_set(
    "first last than as at on beyond the basal apical distal proximal anterior "
    "posterior upper lower following preceding next"
)
"""Words after which a number picks some parts out, or compares with them."""
_NO_PARTS = word_set("times specimen specimens individuals paratypes measurements others ones")
_WHERE = word_set("on in near under between around")
UNCOUNTED = "It is not known what it counts."


class Counter:
    def __init__(self, lexicon: Lexicon, nouns: NounFinder, is_animal: bool) -> None:
        self._lexicon, self._nouns, self._is_animal = lexicon, nouns, is_animal

    def read(self, around: Around) -> Reading:
        before, token, after, _ = around
        lexicon, words = self._lexicon, [one.word for one in before]
        following = after[0].word.lstrip("-‐‑–") if after else ""
        is_joined = bool(after) and after[0].start == token.end
        is_of_the_next = not is_joined and any(
            lexicon.kind(one.word) == "noun" and lexicon.may_be_plural(one.word)
            for one in after[1:2]
        )
        if lexicon.counted_by(following, is_joined) and not is_of_the_next:
            return Reading("count", Part(following), is_of_subject=True)  # "3-veined"
        if is_joined or (words and words[-1] in _NO_COUNT_AFTER):
            return Reading(doubt=UNCOUNTED)
        own = list(takewhile(lambda one: one.word not in GRAMMAR, after[:6]))
        group = next((at for at, one in enumerate(own) if one.word in GROUPS), None)
        if group is not None:
            return self._of_groups(around, group)
        if reading := self._of_what_follows(around, self._with_its_noun(around)):
            return reading
        if words[:1] == ["per"] and len(words) <= 3 and not after:
            return Reading("count", circumstance=" ".join(words))
        is_described = lexicon.kind(following) in ("adverb", "adjective")
        goes_on = following in (*PLACES, "with", "each") or (is_described and not self._is_animal)
        if self._is_bare(before) and (not after or goes_on):
            return Reading("count", circumstance=circumstance(after))
        if (
            not after
            and words[-2:-1] == ["with"]
            and (part := self._nouns.last_of(before))
            and lexicon.is_plural(part.noun)
        ):
            return Reading("count", part, True)  # "with stamens 5"
        return Reading(doubt=UNCOUNTED)

    def _is_bare(self, before: Sequence[Token]) -> bool:
        idle = ("is", "are", "=", "of", "or", "borne", "numbering")
        return all(one.word in idle or self._lexicon.kind(one.word) == "adverb" for one in before)

    def _of_groups(self, around: Around, group: int) -> Reading:
        """ "3 pairs of teeth", "8 scale rows", "hairs in 2 series"."""
        before, _, after, _ = around
        name, part = after[group].word.rstrip("s") + "s", None
        if [one.word for one in after[group + 1 : group + 2]] == ["of"]:
            found = self._nouns.at(after, group + 2, is_expected=True, loosely=True)
        else:
            found = self._nouns.at(after[:group], 0, is_expected=False, loosely=True)
        if found:
            part = found.parts[0]
        elif before and before[-1].word == "in":
            part = self._nouns.last_of(before[:-1])
        elif name == "pairs" and not self._is_bare(before):
            return Reading(doubt=UNCOUNTED)
        if name == "pairs":
            return Reading("count", part, bool(part), (name,))
        return Reading("count", Part(name, (*part.which, part.noun) if part else ()), True)

    def _of_what_follows(self, around: Around, after: Sequence[Token]) -> Reading | None:
        """ "5 long teeth"."""
        if not after or after[0].word in PLACES or after[0].word in LINKS:
            return None
        found = self._nouns.at(after, 0, is_expected=bool(around.before), loosely=True)
        if not found:
            return None
        part, is_one = found.parts[0], around.least <= 1
        if part.noun in _NO_PARTS or not (
            is_one or len(part.noun) < 4 or self._lexicon.may_be_plural(part.noun)
        ):
            return Reading(doubt=UNCOUNTED)
        return Reading("count", part, True, circumstance=circumstance(after[found.end :]))

    def _with_its_noun(self, around: Around) -> Sequence[Token]:
        """In "5 anterior and 4 posterior teeth" the first count borrows the noun of the last."""
        after, kind = around.after, self._lexicon.kind
        own = [one for one in after if one.word not in ("and", "or", "-")]
        # "19 (♂) or 20 (♀) segments", but not "4, 4 and 5 setae"
        has_a_bracket = after and after[0].start > around.token.end + 2
        if not (
            (own or has_a_bracket)
            and around.ahead
            and all(kind(one.word) == "adjective" for one in own)
        ):
            return after
        for at, token in enumerate(around.ahead):
            if kind(token.word) == "noun":
                return [*own, *around.ahead[at:]]
            if token.word and token.word != "and" and kind(token.word) == "function":
                break
        return after


def is_elliptical(around: Around) -> bool:
    """Whether it counts more of the last thing: "2 on the femur, 4 on the tibia"."""
    before, after = around.before, around.after
    is_placed = after and (after[0].word in _WHERE or after[0].word.endswith(("ally", "orly")))
    return bool(is_placed) and (
        not before or before[-1].word in ("and", "but", "with", "including")
    )
