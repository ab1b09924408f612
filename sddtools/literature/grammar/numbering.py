"""Telling the number that names a part, as in "segment 2", from one that counts or measures it."""

import re
from collections.abc import Sequence

from .lexicon import Lexicon
from .tokens import Token
from .words import GRAMMAR, PROPERTIES, word_set

_SMALL = re.compile(r"[1-3]?\d(?:(?: ?[-–−+] ?| to | or )[1-3]?\d)*")
_CODE = re.compile(r"[A-Za-z]{1,3}\d{1,2}[a-z]?|[a-z]{1,3}['’′″]+|[b-z]|(?!..[aeiou])[a-z]{2,3}")
_SERIAL = re.compile(
    r"(?:segment|ite|mere|leg|article|joint|ring|terg(?:um|a)|stern(?:um|a)|[sc]h?a?etiger|pod|stria"
    r"|interval|epimer(?:on|a)|coxa|femur|femora|tibia|tars(?:us|i)|ped|cirr(?:us|i)|toe|finger|maxilla|antenna)[es]?$"
)
_AFTER_A_COUNT = word_set("per pair pairs each times x × long wide as apart")


def _is_serial(noun: str) -> bool:
    """Whether parts of this name are usually numbered."""
    return bool(_SERIAL.search(noun))


def numbered(tokens: Sequence[Token], lexicon: Lexicon, is_animal: bool) -> list[Token]:
    """With each such number as a word. "2 and 3" becomes one."""
    result: list[Token] = []
    for at, token in enumerate(tokens):
        after = tokens[at + 1] if at + 1 < len(tokens) else None
        is_small = token.figures and _SMALL.fullmatch(token.text)
        if is_small and result[1:] and result[-1].word == "and" and result[-2].is_number:
            if not (after and lexicon.is_plural(after.word)):
                first = result[-2]
                result[-2:] = [first._replace(text=f"{first.text} and {token.text}", end=token.end)]
                continue
        elif is_small and after and after.text == "=" and not result:
            token = Token(token.text, token.text, token.start, token.end, is_number=True)
        elif result and result[-1].word and not result[-1].is_number:
            noun = result[-1]
            if (is_small and _is_a_name(noun, token, after, lexicon, is_animal)) or (
                is_animal and after and after.figures and _is_a_code(noun, token, lexicon)
            ):
                token = Token(token.text, token.text, token.start, token.end, is_number=True)
        result.append(token)
    return result


def _is_a_code(noun: Token, token: Token, lexicon: Lexicon) -> bool:
    """The c2 of "setae c2 23"."""
    is_short = _CODE.fullmatch(token.text) and token.word not in ("c", "ca", "x", "l", "w")
    is_seta = lexicon.singular(noun.word).endswith("eta")
    return bool(is_short) and is_seta and token.word not in GRAMMAR


def _is_a_name(
    noun: Token, number: Token, after: Token | None, lexicon: Lexicon, is_animal: bool
) -> bool:
    is_a_letter = re.fullmatch(r"[A-Z][a-z]?[A-Z]?|Abd|Ant", noun.text) and after and after.word
    is_a_noun = lexicon.kind(noun.word) in ("noun", "unknown")
    if not (is_a_letter or is_a_noun):
        return False
    if after and (after.figures or after.word in PROPERTIES or after.text == "="):
        return True
    if after and after.word == "as" and _is_serial(noun.word):  # "segment 2 as long as wide"
        return True
    if after and (after.word in _AFTER_A_COUNT or after.start == number.end):
        return False
    if after and lexicon.counted_by(after.word):
        return False
    is_plural, is_one = lexicon.is_plural(noun.word), number.text.isdecimal()
    if not _is_serial(noun.word):
        is_counted = after and lexicon.is_plural(after.word) and after.word.isalpha()
        return is_animal and bool(after) and not (is_plural or is_counted)
    if after:
        return not (is_plural and is_one and after.word in ("in", "on"))
    # "Segments 42" is a count, and "femur 9" may be a size.
    first, *_, last = map(int, re.findall(r"\d+", f"{number.text} {number.text}"))
    return is_animal and (not is_one and (last < 12 or first < 6) if is_plural else last < 8)
