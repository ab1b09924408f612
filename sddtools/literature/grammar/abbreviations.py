"""Spelling out the abbreviations that name measurements, such as HW for head width."""

import re
from collections.abc import Mapping, Sequence

from ...tables.glossary import Glossary
from .statements import Part
from .tokens import Token
from .words import LETTERS, PROPERTIES

_SHORT = r"[A-Z][A-Za-z]{0,3}[A-Z]\d?"
_WORDS = r"[A-Za-z][a-z-]+(?: [a-zIV\d-]+){1,7}"
_DEFINED = (
    re.compile(rf"(?<![\w/])(?P<short>{_SHORT})\)?(?: ?[=:,\t–—-] ?| \(|\s+)(?P<words>{_WORDS})"),
    re.compile(
        rf"(?:[,;:.] |^|\band )(?P<words>{_WORDS})(?: \(=? ?| [=–—] )(?P<short>{_SHORT})\b(?!/)"
    ),
)
_BREAK = re.compile(
    r"\b(?:measured|taken|from|in|as|along|is|are|was|were|and|with|without|including|excluding)\b"
)
"""What stands beyond these says how it was measured."""
_LEG = {"Fm": "femur", "Fe": "femur", "Pt": "patella", "Pa": "patella", "Ti": "tibia"}
_LEG |= {"Tb": "tibia", "Mt": "metatarsus", "Me": "metatarsus", "Ta": "tarsus", "Ts": "tarsus"}
_LEG_SEGMENT = re.compile(rf"(?i)\b({'|'.join(_LEG)}):? \d\.\d")


def definitions(text: str) -> dict[str, str]:
    """From "HW – head width" or "head width (HW)". One with two meanings is left out."""
    meanings: dict[str, set[str]] = {}
    for found in (one for form in _DEFINED for one in form.finditer(text)):
        pieces = (piece.split() for piece in _BREAK.split(found["words"].lower()))
        words = next((one for one in pieces if not PROPERTIES.keys().isdisjoint(one)), [])
        initials = [part[0] for word in words for part in word.split("-") if part]
        shared = sum(letter in initials for letter in found["short"].lower())
        # In a list, the words on the other side belong to the next abbreviation.
        if len(words) > 1 and shared > 1 and sum(word in PROPERTIES for word in words) == 1:
            meanings.setdefault(found["short"], set()).add(" ".join(words))
    known = {short: min(sorted(own), key=len) for short, own in meanings.items() if _agree(own)}
    taken = list(known.values())
    known = {short: own + f" {short}" * (taken.count(own) > 1) for short, own in known.items()}
    # Of a frog, TL may be the tibia's length, in words that were not understood.
    is_another = "(TL)" in text and not re.search(r"(?i:total length)[^;.]*\(TL\)", text)
    return {"TL": ""} | known if is_another else known


def _agree(meanings: set[str]) -> bool:
    """As "head width" and "maximum width of head" do."""
    shortest, *others = sorted(({w[:5] for w in one.split()} - {"of"} for one in meanings), key=len)
    return all(shortest <= other for other in others)


class Abbreviations:
    """As the source defines them, or else as most authors use them for the group in `text`."""

    def __init__(self, text: str, defined: Mapping[str, str], glossary: Glossary) -> None:
        self._meanings = dict(glossary.abbreviations)
        self._initials = {"B": "body"} | ({} if "FW" in text else {"H": "head"})  # or a hind wing
        if not re.search("(?i)SVL|(?:tibia|tail|thigh|thorax) length", text):
            self._meanings["TL"] = "total length"
        if re.search(r"(?i)\b(?:gaster|worker|petiole)\b", text):  # an ant
            self._initials |= {"E": "eye", "S": "scape"}
        elif "lytr" in text or all(re.search(rf"\b{one}\b", text) for one in ("PL", "PW", "EL")):
            self._initials |= {"P": "pronotum", "E": "elytra", "T": "total"}
            self._initials |= {"F": "forebody"} if "BL" in text else {}
        if len({one.lower() for one in _LEG_SEGMENT.findall(text)}) > 2:
            self._meanings |= {form: _LEG[one] for one in _LEG for form in (one, one.lower())}
        if re.search(r" l \d.* w \d", text):
            self._meanings |= {"l": "length", "w": "width"}
        self._meanings |= LETTERS | dict(defined)

    def spelt_out(self, tokens: Sequence[Token], subjects: Sequence[Part]) -> list[Token]:
        """Only beside a figure. The words keep the place of their abbreviation."""
        if not any(token.figures for token in tokens):
            return list(tokens)
        result: list[Token] = []
        for at, token in enumerate(tokens):
            after = [one for one in tokens[at + 1 : at + 3] if one.text != "="]
            before = tokens[at - 1].figures if at else None
            is_beside = (after and after[0].figures) or (
                before and before.dimensions and before.dimensions[0].unit and len(token.text) > 1
            )
            is_a_name = is_beside and token.word and not (at and tokens[at - 1].word == "at")
            meaning = self._meaning(token.text, subjects) if is_a_name else ""
            spelt = [token._replace(text=word, word=word.lower()) for word in meaning.split()]
            result += spelt or [token]
        return result

    def _meaning(self, short: str, subjects: Sequence[Part]) -> str:
        over, is_a_ratio, _ = short.partition("/")
        if (
            is_a_ratio
            and over not in LETTERS
            and (meaning := self._meaning(over, subjects).split())
        ):
            return " ".join([*(word for word in meaning if word not in PROPERTIES), "ratio", short])
        if short in self._meanings or len(short) != 2 or short[1] not in "LWH":
            return self._meanings.get(short, "")
        # "Abdomen broad, AL 0.9"
        own = (one.noun for one in subjects if one.noun[0] == short[0].lower())
        part = next(own, "") or self._initials.get(short[0], "")
        return part and f"{part} {LETTERS[short[1]]}"
