"""The labels that begin the sections of a treatment, and telling a description that has none."""

import re

from ..tables.glossary import Glossary

_DESCRIPTION = (
    r"(?:(?:re-?|emended |amended |morphological |general |diagnostic |brief )?"
    r"descri(?:ptions?|pción|ção|ptio)|beschreibung)(?: (?:of )?(?:the )?"
    r"(?P<kind>(?:holotype |adult )?(?:fe)?male|workers?|queens?|larvae?|holotype|adults?))?"
)
_NAMING = (
    r"(?:holo|lecto|neo|para|syn|iso|epi)?types?(?: examined)?|type \w+|(?:common"
    r"|vernacular) names?"
    r"|synonyms?|synonymy|basionym|illustrations?|nomenclature|citation"
)
"""What may stand between a name and its description."""
_OTHER = (
    r"(?:differential )?diagnos[ie]s|recognition|latin|definition"
    r"|(?:(?:additional|other|selected|representative|type) )*(?:materials?|specimens?)"
    r"(?: (?:examined|studied|seen|cited))?"
    r"|(?:geographic(?:al)? )?(?:distribution|range|habitats?|ecology|phenology|biology|hosts?)"
    r"(?:(?:,| and| &) \w+)*|etymology|derivation of name|remarks?|notes?|comments?|discussion"
    r"|comparisons?|affinities|relationships?|taxonomic \w+|similar species|variation|variability"
    r"|conservation(?: \w+)?|uses|chemistry|spot tests|alt|altitude|elev|elevation"
    r"|f[lr](?=\.?:|\. (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))"
    r"|flowering(?: time| period)?|fruiting|references?|literature(?: cited)?|acknowledge?ments?"
    r"|introduction|abstract|keys? to\b.*"
)
_LONGER = (
    r"(?:\w+ ){0,2}(?:distribution|habitat|notes|comments)(?: [a-z]\w+){0,2}(?: [A-Z]\w+)*(?=:)"
)
_ANY = (
    rf"(?:(?P<description>{_DESCRIPTION})|(?P<naming>{_NAMING})|{_OTHER}|{_LONGER})"
    r"(?: ?\([^()]*\))? ?"
)
LABEL = re.compile(rf"{_ANY}(?:[.:]+ ?[—–-]? ?|[—–] ?|$)", re.IGNORECASE)
INNER_LABEL = re.compile(rf"(?<=[.)] )(?=[A-Z])(?i:{_ANY})[.:—]+ ")
SUBHEADING = re.compile(
    r"(?i)(?:(?:holo|para|allo)type |adult )?(?:fe)?male|worker|queen|larva|colou?r|measurement"
)
"""A heading under which a description goes on."""
CAPTION = re.compile(r"(?:Fig(?:ure)?s?|Table|Map|Plate)\.? ?\d")
SIZE_OF_GROUP = re.compile(r"(?:^|(?<=\. ))(?:About |Ca?\. )?\d[\d–-]* species\b")
_SIZE = re.compile(r"\d ?[cmµμ]?m\b")
_YEAR = re.compile(r"\b(?:1[789]|20)\d\d\b(?![^()]*\)|[–-]| ?[µμ]m)")
_PROSE = {"is", "was", "were", "has", "have", "which", "this", "This", "differs", "species"}
_TRIES = 4
_SAMPLE = 1000
"""The number of characters by which a passage is judged."""


def is_term(word: str, glossary: Glossary) -> bool:
    word = word.lower().rstrip(",.:;")
    lists = (glossary.terms, glossary.parts, glossary.positions, glossary.kinds)
    return any(form in known for form in (word, word[:-1]) for known in lists)


def describes(text: str, glossary: Glossary) -> bool:
    """Whether it is rich in terms and sizes, and poor in verbs and dates."""
    sample = text[:_SAMPLE]
    words = re.findall(r"[^\W\d]{2,}|\d[\d.,–-]* ?[cmµμ]?m\b|\d+\.\d", sample)
    sizes = sum(word[0].isdigit() for word in words)
    telling = sizes + sum(is_term(word, glossary) for word in words)
    prose = sum(word in _PROSE for word in words) * (sizes < 3)
    return (
        telling > 0.12 * len(words) + 3 * prose
        and len(_YEAR.findall(sample)) <= 1 + len(words) // 40
    )


def description_start(text: str, glossary: Glossary) -> int | None:
    """Past any sentences of citation that run into it."""
    label, sentences = LABEL.match(text), re.finditer(r"\b([A-Z][a-z]+)[,;]? [a-z\d(]", text)
    starts = [one.start() for one in sentences if is_term(one[1], glossary)]
    head = text[: starts[0]] if starts else text
    is_cited = _YEAR.search(head) or (label and not re.match(r"(?i)\w+types?\.", label[0]))
    starts = starts if is_cited else [0, *starts]
    start = next((at for at in starts[:_TRIES] if describes(text[at:], glossary)), None)
    return 0 if start and not is_cited and re.search(r"\d\.\d", text[:start]) else start


def says_anything(text: str, glossary: Glossary) -> bool:
    """Which "See Smith (1956)" does not."""
    words = (word[0] for word in re.finditer(r"\b[a-z]{3,}", text))
    return bool(_SIZE.search(text)) or any(is_term(w, glossary) for w in words)
