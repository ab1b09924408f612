"""Telling the columns that say where or when a specimen was found, which may be private."""

import re
from collections.abc import Mapping, Sequence

from ..model.names import PROPERTY
from ..ranges.units import split_unit
from ..text.common import is_common_word
from .cells import date_problem

_PLACES = """
    locality localities location place site station plot transect quadrat population pop provenance
    country county province municipality district region island town village latitude longitude
    lat lon lng coordinates coords gps utm mgrs easting northing gridref elevation altitude
    localité lieu localidad lugar localidade località fundort standort ort vindplaats
"""
PLACE_WORDS = set(_PLACES.split())
_DARWIN_CORE = re.compile(
    r"(?:dwc)?(?:(?:verbatim|georeference|footprint|coordinate|decimal|geodetic|event)\w+"
    r"|(?:occurrence|location|identification|associated|organism|material|higher)\w+"
    r"|(?:min|max)imum(?:elevation|depth|distanceabovesurface)inmeters|(?:start|end)dayofyear"
    r"|continent|waterbody|islandgroup|countrycode|stateprovince|pointradiusspatialfit"
    r"|verticaldatum|recordedby|recordnumber|identifiedby|dateidentified|fieldnumber|fieldnotes"
    r"|samplingprotocol|samplingeffort|basisofrecord|typestatus|preparations|disposition"
    r"|othercatalognumbers|(?:owner)?institutioncode|collectioncode|datasetname|informationwithheld"
    r"|datageneralizations|dynamicproperties|rightsholder|accessrights|license|modified"
    r"|kingdom|phylum|taxonrank|infraspecificepithet|scientificnameauthorship)"
)
"""Darwin Core's terms for a record, its event and its location, without their spaces."""
_COORDINATES = re.compile(
    r"\d ?[°º] ?[\d.,]+ ?['′’]|\d[°º]? ?[NS]\b.*\d[°º]? ?[EW]\b|\b[NS] ?\d.*\b[EW] ?\d"
    r"|^\d+\.\d+[°º]? ?[NSEW]$|^\(?-?\d+\.\d{3,}[,; ] ?-?\d+\.\d{3,}\)?$|^POINT ?\("
    r"|^(?:\d\d? ?[C-X] ?)?[A-Z]{2} ?\d{2,5} ?\d{2,5}$|^\d\d? ?[C-X] \d{6}"
)
_LANDMARK = re.compile(
    r"\d ?(?:km|mi|miles?) [NSEW]{1,3}\b|\b(?:near|road|rd|trail|river|creek|lake|mt|mount|valley"
    r"|park|reserve|farm|cave|gorge|canyon|quarry|bay|hill|north|south|east|west)\b",
    re.IGNORECASE,
)
_DECIMAL = re.compile(r"[-−]?(\d{1,3})[.,](\d+)")


def is_darwin_core(words: Sequence[str]) -> bool:
    is_of_a_part = any(re.fullmatch(PROPERTY, word) or word == "of" for word in words[1:-1])
    return bool(_DARWIN_CORE.fullmatch("".join(words))) and not is_of_a_part


def why_like_a_place(heading: str, texts: Sequence[str]) -> str:
    """Empty if nothing suggests it. `texts` are the column's distinct values."""
    name, unit = split_unit(heading)
    words = re.findall(r"[^\W\d_]+", name.casefold())
    if unit not in ("", "°", "m", "ft"):
        return ""
    if PLACE_WORDS.intersection(words) or words == ["long"]:
        return "is headed like a place"
    if any(map(_COORDINATES.search, texts)):
        return "holds coordinates"
    if unit:
        return ""
    if 2 * sum(bool(date_problem(text)) for text in texts) > len(texts):
        return "holds dates"
    if any(re.fullmatch(PROPERTY, word) for word in words):
        return ""
    return (
        "holds what may be names of places"
        if 2 * sum(map(_is_like_a_name, texts)) >= len(texts)
        else ""
    )


def _is_like_a_name(text: str) -> bool:
    """States are mostly in lower case, and capitals that only begin a common word name nothing."""
    words = re.findall(r"[^\W\d_]{3,}", text)
    capitals = [word for word in words if word[0].isupper() and not is_common_word(word.lower())]
    return bool(capitals) or len(words) > 5 or (len(words) > 1 and bool(_LANDMARK.search(text)))


def coordinate_columns(columns: Mapping[int, tuple[str, Sequence[str]]]) -> set[int]:
    """Pairs of neighbours whose bare numbers could be degrees, or metres on a grid.

    `columns` has each one's heading and distinct values.
    """
    bare = {
        index: texts
        for index, (heading, texts) in columns.items()
        if texts
        and split_unit(heading)[1] in ("", "°")
        and not re.search(PROPERTY, heading.lower())
    }
    found = set()
    for index in (index for index in bare if index + 1 in bare):
        texts = [*bare[index], *bare[index + 1]]
        is_grid = all(re.fullmatch(r"\d{6,7}(?:[.,]\d+)?", text) for text in texts)
        if is_grid or _could_be_degrees(bare[index], bare[index + 1]):
            found |= {index, index + 1}
    return found


def _could_be_degrees(*pair: Sequence[str]) -> bool:
    """Nothing is measured by hand to three decimals, unless it is small."""
    columns = [list(filter(None, map(_DECIMAL.fullmatch, texts))) for texts in pair]
    if any(2 * len(numbers) <= len(texts) for numbers, texts in zip(columns, pair, strict=True)):
        return False
    smaller, larger = sorted(max(int(number[1]) for number in numbers) for numbers in columns)
    numbers = [*columns[0], *columns[1]]
    is_fine = 2 * sum(len(number[2]) >= 3 for number in numbers) > len(numbers)
    is_signed = any(all(number[0][0] in "-−" for number in own) for own in columns)
    return smaller <= 90 and 2 <= larger <= 180 and (is_fine or is_signed)
