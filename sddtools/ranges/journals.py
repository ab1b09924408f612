"""The cells of journals' tables, in which only the order says which statistic is which."""

import re

_NUMBER = r"\d+(?:[.,]\d+)?"
_RANGE = rf"(?P<range>{_NUMBER} ?[-–—−] ?{_NUMBER})"
_MEAN = rf"(?P<mean>{_NUMBER} ?(?:±|\+/?-) ?{_NUMBER})"
_SIZE = r"(?:\((?:[nN] ?= ?)?(?P<n>\d+)\))"
_UNIT = r"(?P<unit> ?[a-zµμ%]{1,2})?"
_FORMS = tuple(
    re.compile(form + _UNIT)
    for form in (
        rf"{_MEAN}[ ,;]+{_RANGE} ?{_SIZE}?",
        rf"{_MEAN} ?\({_RANGE}\) ?{_SIZE}",
        rf"{_RANGE}(?:[ ,;]+| ?{_SIZE} ?){_MEAN}",
        rf"{_RANGE}[ ,;]+{_MEAN} ?{_SIZE}",
        rf"\(?n ?= ?(?P<n>\d+), r ?[:=] ?{_RANGE}, [µμ] ?= ?{_MEAN}\)?",
    )
)


def labelled(text: str) -> str:
    """ "126.9±5.8 122-145" as "122-145 (mean 126.9±5.8)". Any other text is unchanged."""
    if "±" not in text and "+" not in text:
        return text
    found = next(filter(None, (form.fullmatch(" ".join(text.split())) for form in _FORMS)), None)
    if not found:
        return text
    size = f", n = {found['n']}" if found["n"] else ""
    return f"{found['range']}{found['unit'] or ''} (mean {found['mean']}{size})"
