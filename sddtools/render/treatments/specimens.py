"""Specimens examined, by country. Only label data of known kinds are printed."""

import re
from collections import Counter
from datetime import date

from ...model import Specimen, Taxon
from ...model.text import plain
from ...tables.places import why_like_a_place
from ...tables.roles import key_of
from ...text.labels import parted_fields
from ...text.vocabulary import Vocabulary
from ..phrases import Phrase, joined, phrase, styled

_HEADINGS = {
    "country": "country countrycode pays país pais land",
    "region": "stateprovince state province region department",
    "district": "county district municipality island",
    "locality": "locality verbatimlocality location place site "
    "localité localidad localidade fundort",
    "latitude": "decimallatitude verbatimlatitude latitude lat",
    "longitude": "decimallongitude verbatimlongitude longitude lon long lng",
    "coordinates": "verbatimcoordinates coordinates coords gps utm gridref",
    "elevation": "minimumelevationinmeters verbatimelevation elevation altitude "
    "elevationm altitudem",
    "date": "eventdate verbatimeventdate date collectiondate datecollected year",
    "collector": "recordedby collector collectors collectedby coll leg",
    "number": "recordnumber collectornumber collectionnumber collectorno collno fieldnumber",
    "institution": "institutioncode herbarium museum institution collectioncode",
    "catalogue": "catalognumber cataloguenumber barcode accession accessionnumber",
    "status": "typestatus",
}
_KIND = {heading: kind for kind, headings in _HEADINGS.items() for heading in headings.split()}
_POSITION = re.compile(
    r"\d ?[°º](?! ?[CF])|^(?:[-−]?\d{1,3}\.\d{2,}[,; ]*){1,2}$|\d\.\d+ ?[NSEW]\b"
    r"|\d\.\d{3,} [-−]?\d+\.\d{3}|(?i:\b(?:lat|lon|long|latitude|longitude)\b[.:= ]*[-−]?\d)"
    r"|(?<![\w./])[-−]?\d{1,3}\.\d{4,}$|\b\d{6,7} \d{6,7}\b"
)


def without_coordinates(text: str) -> str:
    """Free text, less each part between commas or brackets that could give a position."""
    parts = re.split(r"(\s*[(\[][^()\[\]]*[)\]]|[,;]\s+|\.\s+(?=[A-Z]))", text)
    kept = [part for part in parts if not _gives_position(part.strip(" ()[]."))]
    if len(kept) == len(parts):
        return text
    return re.sub(r"(?:[,;]\s*)+(?=[,;.]| \()", "", "".join(kept)).strip(" ,;")


def _gives_position(text: str) -> bool:
    is_code = bool(re.fullmatch(r"[A-Z]{1,6}[ -]\d+!?", text))  # a herbarium and its number
    is_plain = why_like_a_place("", [text]) == "holds coordinates"
    return not is_code and (is_plain or bool(_POSITION.search(text)))


def holds_coordinates(heading: str) -> bool:
    return _kind_of(heading) in ("latitude", "longitude", "coordinates")


def _kind_of(heading: str) -> str:
    return _KIND.get(key_of(heading).replace(" ", "").removeprefix("dwc"), "")


def specimens_examined(taxon: Taxon, say: Vocabulary, coordinates: bool) -> Phrase:
    """Empty if no specimen has a label."""
    countries: dict[str, Counter[tuple[str, Phrase]]] = {}
    unlabelled = 0
    for specimen in (one for sample in taxon.samples for one in sample.specimens):
        fields = _fields(specimen)
        cited = _cited(specimen, fields, coordinates, say)
        if cited or fields.get("country") or fields.get("region"):
            own = countries.setdefault(fields.get("country", "").upper(), Counter())
            own[fields.get("region", ""), cited] += 1
        else:
            unlabelled += 1
    said = []
    for country in sorted(countries, key=lambda name: (not name, name)):
        entries, last = [], ""
        for (region, cited), count in sorted(countries[country].items(), key=lambda x: x[0][0]):
            opening = f"{region}{': ' * bool(cited)}" if region != last else ""
            entries.append(phrase(opening, cited, f" [{count}]" if count > 1 or not cited else ""))
            last = region
        name = country or (say("Country not given") if len(countries) > 1 else "")
        said.append(
            phrase(styled(phrase(f"{name}." if name else ""), "b"), " ", joined(entries, "; "))
        )
    if said and unlabelled:
        said.append(phrase(say("{} without label data").format(unlabelled)))
    return joined(said, ". ")


def _fields(specimen: Specimen) -> dict[str, str]:
    detail, found = plain(specimen.detail), dict[str, str]()
    fields = parted_fields(detail)
    for heading, value in ({"locality": detail} if fields is None else fields).items():
        if kind := _kind_of(heading):
            in_metres = kind == "elevation" and key_of(heading).endswith((" m", "meters"))
            found.setdefault(kind, f"{value} m" if in_metres else value)
    return found


def _cited(
    specimen: Specimen, fields: dict[str, str], coordinates: bool, say: Vocabulary
) -> Phrase:
    def given(between: str, *kinds: str) -> str:
        return between.join(fields[kind] for kind in kinds if fields.get(kind))

    place = given(", ", "district", "locality")
    position = given(", ", "latitude", "longitude") or given("", "coordinates")
    where = [place, position] if coordinates else [without_coordinates(place)]
    facts = [*where, given("", "elevation"), _day(given("", "date"), say)]
    collection = given(" ", "collector", "number") if "collector" in fields else ""
    kept, label = given(" ", "institution", "catalogue"), plain(specimen.label)
    # The specimen's own label is printed unless its fields have said it.
    if not set(label.split()) <= set(f"{collection} {kept}".split()) and "catalogue" not in fields:
        if collection and "number" not in fields and not kept:
            collection = f"{collection} {label}"
        else:
            kept = f"{kept} {label}".strip()
    kept = ": ".join(filter(None, (given("", "status"), kept)))
    parts = list(filter(None, [*map(phrase, facts), styled(phrase(collection), "i")]))
    return phrase(joined(parts, ", "), f" ({kept})" if parts and kept else kept)


def _day(text: str, say: Vocabulary) -> str:
    is_month = bool(re.fullmatch(r"\d{4}-\d\d", text))
    whole = f"{text}-01" if is_month else text.partition(" ")[0]
    try:
        day = date.fromisoformat(whole if len(whole) >= 10 else "")
    except ValueError:
        return text
    months, between = (_MONTHS, " ") if say.is_english else (_NUMERALS, ".")
    return between.join([str(day.day), months[day.month - 1], str(day.year)][is_month:])


_MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
_NUMERALS = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"]
