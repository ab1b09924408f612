"""The states that a run of words gives: "usually narrowly ovate to elliptic"."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...model import Link
from ...tables.glossary import Term
from ...text.frequency import RARE, SHARES
from .lexicon import Lexicon
from .statements import Quality
from .tokens import Token
from .words import ARTICLES, BRINGS_IN, SIZES, word_set

_LINKS: dict[str, Link] = {
    "or": "or",
    "to": "to",
    "and": "and",
    "and/or": "or",
    "but": "or",
    "then": "or",
}
_CHANGES = word_set("becoming turning drying maturing ripening fading changing")
_PASSED = word_set("is are also all both otherwise more less being always even either much well")


class Said(NamedTuple):
    property: str
    qualities: list[Quality]
    start: int
    end: int
    """Of its words, in the description."""
    place: str = ""


def _terms(word: str, lexicon: Lexicon) -> list[Term]:
    """ "ovate-lanceolate" is both. "yellow-green" is a green, and "subrugose" is rugose."""
    known = lexicon.glossary.terms
    plain = re.sub("^(?:sub|semi|micro)-?|-colou?red$|(?<=ate)d$", "", word)
    if term := known.get(word) or known.get(plain):
        return [term]
    *first, last = re.split("[-‐‑–]", word)
    if first and last in ("shaped", "shape", "like"):
        return [Term(f"{'-'.join(first)}-shaped", "shape")]
    if not first or (term := known.get(last)) is None or first[0] == "non":
        return []
    other = None if first[-1] in ("narrow", "broad") else known.get(first[-1])
    if other and (other.property, term.property) == ("apex", "shape"):  # "rounded-triangular"
        other = other._replace(property="shape")
    return [other, term] if other and other.property == term.property != "colour" else [term]


def qualities_of(
    tokens: Sequence[Token], lexicon: Lexicon, often: str = ""
) -> tuple[list[Said], int]:
    """With the number of tokens taken up. They stop at a noun, or a word that brings one."""
    found: dict[str, Said] = {}
    link: Link = "or"
    degrees: list[str] = []
    begun, is_negated, last, taken = None, False, None, 0
    for at, token in enumerate(tokens):
        word, kind = token.word, lexicon.kind(token.word) if token.word else "function"
        after = tokens[at + 1].word if at + 1 < len(tokens) else ""
        terms = _terms(word, lexicon) if kind != "noun" or word in lexicon.glossary.terms else []
        begun = token.start if begun is None else begun
        following = _terms(after, lexicon) if terms and after else []
        if following and _qualifies(word, terms[0], following[0], lexicon):
            degrees.append(word)
        elif terms:
            if terms[0].property != "indument":  # "long pilose" is one state, "long, white" two
                degrees = [one for one in degrees if one not in SIZES]
            for index, term in enumerate(terms):
                is_as_listed = len(terms) > 1 or word in lexicon.glossary.terms or word == term.name
                note = "" if is_as_listed and not degrees else " ".join([*degrees, word])
                said = found.get(term.property) or Said(term.property, [], begun, token.end)
                own: Link = link if said.qualities and last == term.property else "or"
                said.qualities.append(
                    Quality("not " * is_negated + term.name, "to" if index else own, often, note)
                )
                found[term.property], last = said._replace(end=token.end), term.property
            link, degrees, begun, is_negated, taken = (
                "or",
                [],
                None,
                is_negated and after in ("or", "nor"),
                at + 1,
            )
        elif word in _LINKS:
            if is_negated and not degrees:  # "not or slightly notched"
                degrees, is_negated = ["not"], False
            is_degree_of = bool(degrees)  # "sparsely to densely hairy"
            link, degrees = link if is_degree_of else _LINKS[word], [*degrees, word] * is_degree_of
        elif word in SHARES:
            often = word
        elif word in ("not", "never", "non", "nor"):
            is_negated = True
        elif kind == "adverb" or word in _CHANGES or word in lexicon.glossary.degrees:
            degrees.append(word)
        elif kind in ("adjective", "unknown") and not (
            word.endswith(("ing", "ed")) and _takes_object(after, lexicon)
        ):
            degrees, begun, is_negated = [], None, False
        elif word not in _PASSED:
            break
    return list(found.values()), taken


def _qualifies(word: str, term: Term, following: Term, lexicon: Lexicon) -> bool:
    """As in "reddish brown" and "appressed pubescent"."""
    pair = (term.property, following.property)
    return (
        pair in (("colour", "colour"), ("orientation", "indument"))
        or word in lexicon.glossary.degrees
    )


def _takes_object(word: str, lexicon: Lexicon) -> bool:
    """What follows "forming" in "forming dense tufts" is said of the tufts."""
    return (
        bool(word) and word not in _LINKS and (word in BRINGS_IN or lexicon.kind(word) != "adverb")
    )


def is_rare(often: str) -> bool:
    return SHARES.get(often, 1) < RARE


def with_place(found: list[Said], rest: Sequence[Token], text: str) -> Iterator[Said]:
    """ "glabrous above" holds for one place, which becomes its note."""
    words = [token for token in rest[:8] if token.word]
    end = next(
        (
            i
            for i, token in enumerate(words)
            if token.word in BRINGS_IN or (token.word in _LINKS and _ends_a_place(words, i))
        ),
        len(words),
    )
    place = text[words[0].start : words[end - 1].end] if end else ""
    for said in found:
        if place and said.end == max(one.end for one in found):
            last = said.qualities[-1]
            said.qualities[-1] = last._replace(note=f"{last.note} {place}".strip())
            said = said._replace(place=place)
        yield said


def _ends_a_place(words: Sequence[Token], link: int) -> bool:
    """Which the links of "to the axis" and "for most or all of its length" do not."""
    return words[link - 1].word not in ARTICLES if link else words[0].word != "to"
