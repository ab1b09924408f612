"""What the heading of a column says about its contents."""

import re

from ..ranges.units import split_unit

_TAXON = (
    *("taxon", "taxa", "taxon name", "scientific name", "species name", "latin name", "binomial"),
    *("species", "specific epithet", "spp", "otu", "name", "genus"),
)
_FILLERS = {"no", "nr", "num", "number", "code", "name", "of", "by", "on"}
_SPECIMEN = {"id", "specimen", "voucher", "barcode", "accession", "catalog", "catalogue"}
_SPECIMEN |= {"individual", "sample", "sheet", "record", "rownames", "plant", "tag"}
_CONTEXT = {"collector", "collectors", "collection", "collected", "coll", "recorded", "observer"}
_CONTEXT |= {"population", "pop", "locality", "site", "plot", "country", "county", "province"}
_CONTEXT |= {"date", "year", "month", "day", "event", "herbarium", "museum", "institution"}
_CONTEXT |= {"latitude", "longitude", "decimal", "note", "notes", "remarks", "comment", "comments"}
_CONTEXT |= {"family", "subspecies", "variety", "author", "authority", "replicate"}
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
    key = key_of(heading)
    return _TAXON.index(key) if key in _TAXON else None


def names_specimen(heading: str) -> bool:
    words = set(words_of(heading))
    return is_label(heading) and (bool(words & _SPECIMEN) or words <= {"no", "nr", "code"})


def is_label(heading: str) -> bool:
    """A heading with a unit is a measurement, even "ID (mm)"."""
    words = words_of(heading)
    if not words or split_unit(heading)[1] or key_of(heading) in _COUNTS:
        return False
    if words[-1] in ("id", "date") or words[0] == "date" or taxon_rank(heading) is not None:
        return True
    if "of" in words and words[0] in _FILLERS and words[-1].endswith("s"):
        return False
    return set(words) <= _FILLERS | _SPECIMEN | _CONTEXT


def may_be_count(heading: str) -> bool:
    return key_of(heading) in _COUNTS or is_count(heading)


def is_count(heading: str) -> bool:
    words = words_of(heading)
    rest = set(words) - _FILLERS - _COUNTS
    return words == ["specimen", "count"] or (bool(rest) and rest <= _SURE_COUNTS)


def stacks_characters(header: list[str]) -> bool:
    """One column names a character, and another holds the values of them all."""
    keys = set(map(key_of, header))
    naming = {"character", "trait", "trait name", "variable", "measurement", "measurement type"}
    return bool(keys & naming and keys & {"value", "state", "measurement value", "trait value"})


def is_total(text: str) -> bool:
    return key_of(text) in _TOTALS
