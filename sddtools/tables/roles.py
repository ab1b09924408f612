"""What a heading says that its column is for: names, labels, counts or totals."""

import re

from ..model.finding import fold
from ..ranges.units import split_unit
from .places import PLACE_WORDS, is_darwin_core

_TAXON = (
    *("taxon", "taxa", "taxons", "taxon name", "taxon names"),
    *("scientific name", "scientific names"),
    *("species name", "species names", "latin name", "latin names", "binomial", "species"),
    *("espèce", "espèces", "espece", "especie", "especies", "espécie", "art", "soort"),
    *("specific epithet", "spp", "otu", "item", "items", "item name", "entity", "entities"),
    *("name", "genus"),
)
_FILLERS = {"no", "nr", "num", "number", "code", "name", "label", "of", "by", "on"}
_SPECIMEN = {"id", "specimen", "voucher", "barcode", "accession", "catalog", "catalogue"}
_SPECIMEN |= {"individual", "sample", "sheet", "record", "rownames", "plant", "tag"}
_CONTEXT = {"collector", "collectors", "collection", "collected", "coll", "recorded", "observer"}
_CONTEXT |= PLACE_WORDS
_CONTEXT |= {"date", "year", "month", "day", "event", "herbarium", "museum", "institution"}
_CONTEXT |= {"decimal", "note", "notes", "remarks", "comment", "comments"}
_CONTEXT |= {"family", "subspecies", "variety", "author", "authority", "replicate", "rep"}
_NOTES = re.compile(
    r"(?:notes?|remarks?|comments?|description|references?|sources?|citation|authors?|authority"
    r"|synonyms?|(?:common|vernacular) names?|url|id|.* (?:id|notes|remarks|comments))"
)
_AUTHOR = re.compile(r"(?:(?:species|taxon|name|scientific name) )?author(?:s|ity|ship)?|auth")
_FACT = re.compile(
    r"(?:\w+ )*(?:synonyms?|synonymy|basionym|protologue|author(?:s|ity|ship)?)"
    r"|type (?:locality|localities|specimens?|material|collection|species|data)"
    r"|(?:holo|lecto|neo|syn|para)types?|(?:common|vernacular) names?"
)
_COUNTS = {"n", "count", "counts", "number", "freq", "frequency", "tally"}
_SURE_COUNTS = {"specimens", "individuals"}
_TOTALS = {"total", "totals", "grand total", "sum", "mean", "average", "median", "sd", "min", "max"}


def words_of(heading: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z]|ID)", " ", heading.replace("#", " no "))
    return re.findall(r"[^\W_]+", spaced.casefold())


def key_of(heading: str) -> str:
    return " ".join(words_of(heading))


def taxon_rank(heading: str) -> int | None:
    """The lower, the likelier that the column names the taxon."""
    key = key_of(heading).replace(" ", "")
    return next((rank for rank, known in enumerate(_TAXON) if known.replace(" ", "") == key), None)


def names_specimen(heading: str) -> bool:
    words = set(words_of(heading))
    is_id = bool(words & _SPECIMEN) or words <= {"no", "nr", "code"}
    return is_label(heading) and is_id and not words & PLACE_WORDS


def is_label(heading: str) -> bool:
    """A heading with a unit is a measurement, even "ID (mm)"; so is "interocular distance (ID)"."""
    words = words_of(re.sub(r"(?<=\w) \([A-Z]+\)$", "", heading))
    if is_darwin_core(words) or holds_notes(heading) or is_fact(heading):
        return True
    if not words or split_unit(heading)[1] or key_of(heading) in _COUNTS:
        return False
    if words[-1] in ("id", "date") or words[0] == "date" or taxon_rank(heading) is not None:
        return True
    if "of" in words and words[0] in _FILLERS and words[-1].endswith("s"):
        return False
    return set(words) <= _FILLERS | _SPECIMEN | _CONTEXT


def holds_notes(heading: str) -> bool:
    """Free text, which is never read as states."""
    return bool(_NOTES.fullmatch(fold(heading)))


def may_be_count(heading: str) -> bool:
    return key_of(heading) in _COUNTS or is_count(heading)


def is_count(heading: str) -> bool:
    words = words_of(heading)
    rest = set(words) - _FILLERS - _COUNTS
    return words == ["specimen", "count"] or (bool(rest) and rest <= _SURE_COUNTS)


def is_total(text: str) -> bool:
    return key_of(text) in _TOTALS


def is_author(heading: str) -> bool:
    return bool(_AUTHOR.fullmatch(key_of(heading)))


def is_fact(heading: str) -> bool:
    """About the taxon's name, and not about what it looks like."""
    return is_author(heading) or bool(_FACT.fullmatch(key_of(heading)))
