"""Headings that name a measure of a character: "leaf length min", "SD (leaf length)"."""

import re

_SPELLINGS = {
    "extreme_min": "(?:extreme|outside|outer|absolute|abs|ext)[ _.]*(?:min(?:imum)?|low)",
    "extreme_max": "(?:extreme|outside|outer|absolute|abs|ext)[ _.]*(?:max(?:imum)?|high)",
    "min": "min(?:imum|imal)?|lowest|smallest",
    "max": "max(?:imum|imal)?|highest|largest",
    "low": "(?:usual|normal|typical)[ _.]*(?:min|low)|low(?:er)?(?:[ _.]*(?:limit|bound))?|lo|from",
    "high": "(?:usual|normal|typical)[ _.]*(?:max|high)|(?:high|upper)(?:[ _.]*(?:limit|bound))?"
    "|hi|to",
    "mean_sd": r"(?:mean|average) ?(?:±|\+/?-) ?s\.?d",
    "mean_se": r"(?:mean|average) ?(?:±|\+/?-) ?s\.?e\.?m?",
    "mean": "mean|average|avg|ave|x̄",
    "median": "median",
    "sd": r"s\.?d|std|(?:st|std|standard)[ _.]*dev(?:iation)?",
    "se": r"s\.?e\.?m?|(?:st|std|standard)[ _.]*err(?:or)?",
    "n": "n|sample[ _.]*size|(?:no|number)[ _.]*(?:of[ _.]*)?specimens",
    "range": "range",
}
_WORD = "|".join(f"(?P<{measure}>{spelling})" for measure, spelling in _SPELLINGS.items())
_GAP = r"[ _.,:(\[-]+"
_UNIT = r"(?P<unit> ?[(\[][^()\[\]]+[)\]]|[ _.,]+(?:in )?[a-zµμ%]{1,2}[23²³]?)??"
_NOT_FIRST = "(?!upper|lo|hi|from|to|smallest|largest|median|se|range)"
"""Before a name these are part of it: upper lip, median vein."""
_PATTERNS = (
    re.compile(rf"(?P<stem>)(?:{_WORD})\.?(?P<unit> ?[(\[][kcdmµμu]?[mg][)\]])?", re.IGNORECASE),
    re.compile(rf"(?P<stem>.+?){_GAP}(?:{_WORD})\.?[)\]]?{_UNIT}", re.IGNORECASE),
    re.compile(rf"{_NOT_FIRST}(?:{_WORD}){_GAP}(?:of )?(?P<stem>.+)(?P<unit>)", re.IGNORECASE),
)
_CAMEL = re.compile(r"(?<=[a-z])(?=(?:Min|Max|Mean|SD|Sd|N)\b)|(?<=^min|^max)(?=[A-Z])")


def split_measure(heading: str) -> tuple[str, str]:
    """The heading without its measure, and the measure: a key of `_SPELLINGS`, or ""."""
    spaced = _CAMEL.sub(" ", heading)
    for pattern in _PATTERNS:
        if found := pattern.fullmatch(spaced):
            stem = found["stem"]
            if stem.count(")") > stem.count("("):
                stem = stem.replace(")", "", 1)
            elif stem.count("(") > stem.count(")"):
                stem += ")"
            return (stem + (found["unit"] or "")).strip(), next(m for m in _SPELLINGS if found[m])
    return heading, ""


def is_measure(heading: str) -> bool:
    """Whether it names a measure and no character."""
    return bool(_PATTERNS[0].fullmatch(heading))
