"""Units of measurement: finding them in free text, and converting between them exactly."""

import re
import unicodedata
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ..model import SddtoolsError


class RangeError(SddtoolsError, ValueError):
    """Text that is not a range, has more than one reading, or is in a unit that does not fit."""


class Unit(NamedTuple):
    symbol: str
    kind: str
    size: Fraction
    zero: Fraction = Fraction(0)
    """Where this unit's scale starts, in the base unit."""


_METRES = "metre metres meter meters metro metros mètre mètres metri"
_GRAMS = "gram grams gramme grammes gramm gramo gramos"
_LITRES = "litre litres liter liters litro litros"


def _prefixed(prefixes: str, names: str) -> str:
    return " ".join(prefix + name for prefix in prefixes.split() for name in names.split())


# For each kind: the symbol, the size in the kind's base unit, and other spellings.
_TABLE = {
    "length": (
        ("nm", "1e-9", f"нм 纳米 {_prefixed('nano nanó', _METRES)}"),
        (
            "µm",
            "1e-6",
            f"um µ mkm micron microns micra мкм 微米 {_prefixed('micro mikro micró', _METRES)}",
        ),
        ("mm", "1e-3", f"мм 毫米 {_prefixed('milli milí mili', _METRES)}"),
        ("cm", "1e-2", f"cms см 厘米 公分 {_prefixed('centi centí zenti', _METRES)}"),
        ("dm", "1e-1", f"дм 分米 {_prefixed('deci decí déci dezi', _METRES)}"),
        ("m", "1", f"м 米 公尺 {_METRES}"),
        ("km", "1e3", f"км 千米 公里 {_prefixed('kilo kiló', _METRES)}"),
        ("in", "0.0254", "ins inch inches"),
        ("ft", "0.3048", "foot feet"),
        ("yd", "0.9144", "yds yard yards"),
    ),
    "area": (("ha", "1e4", "hectare hectares"),),
    "volume": (
        ("µl", "1e-9", f"ul {_prefixed('micro', _LITRES)}"),
        ("ml", "1e-6", f"cc мл 毫升 {_prefixed('milli', _LITRES)}"),
        ("cl", "1e-5", _prefixed("centi", _LITRES)),
        ("dl", "1e-4", _prefixed("deci", _LITRES)),
        ("l", "1e-3", _LITRES),
    ),
    "mass": (
        ("pg", "1e-12", _prefixed("pico", _GRAMS)),
        ("ng", "1e-9", _prefixed("nano", _GRAMS)),
        ("µg", "1e-6", f"ug {_prefixed('micro', _GRAMS)}"),
        ("mg", "1e-3", f"мг 毫克 {_prefixed('milli mili', _GRAMS)}"),
        ("g", "1", f"gm г 克 {_GRAMS}"),
        ("kg", "1e3", f"кг 千克 公斤 {_prefixed('kilo', _GRAMS)}"),
        ("oz", "28.349523125", "ounce ounces"),
        ("lb", "453.59237", "lbs pound pounds"),
    ),
    "time": (
        ("ms", "1e-3", "msec millisecond milliseconds"),
        ("s", "1", "sec secs second seconds"),
        ("min", "60", "mins minute minutes"),
        ("h", "3600", "hr hrs hour hours"),
        ("d", "86400", "day days días jours tage"),
        ("wk", "604800", "wks week weeks"),
    ),
    # Months and years hold no fixed number of days.
    "calendar time": (
        ("month", "1", "months mo meses mois monate"),
        ("yr", "12", "yrs year years años ans jahre"),
    ),
    "temperature": (
        ("°C", "1", "degc celsius centigrade"),
        ("°F", "5/9", "degf fahrenheit"),
        ("K", "1", "kelvin"),
    ),
    "angle": (("°", "1", "deg degree degrees grados degrés grad 度"), ("arcmin", "1/60", "")),
    "percentage": (("%", "1", "percent pct percentage prozent"), ("‰", "1/10", "permille")),
}
_ZEROS = {"°F": Fraction(-160, 9), "K": Fraction("-273.15")}
_ENDLESS = Context(prec=12)
"""For quotients that never end, such as millimetres in inches."""


def _key(word: str) -> str:
    return unicodedata.normalize("NFKC", word.replace("º", "°").replace("˚", "°")).lower()


def _all_units() -> dict[str, Unit]:
    found: dict[str, Unit] = {}
    for kind, rows in _TABLE.items():
        for symbol, size, spellings in rows:
            unit = Unit(symbol, kind, Fraction(size), _ZEROS.get(symbol, Fraction(0)))
            names = [_key(name) for name in (symbol, *spellings.split())]
            found |= dict.fromkeys(names, unit)
            if kind == "length":
                area = Unit(f"{symbol}²", "area", unit.size**2)
                volume = Unit(f"{symbol}³", "volume", unit.size**3)
                for name in names:
                    found |= dict.fromkeys((f"{name}2", f"sq {name}", f"square {name}"), area)
                    found |= dict.fromkeys((f"{name}3", f"cu {name}", f"cubic {name}"), volume)
    for scale, name in (("c", "celsius"), ("f", "fahrenheit")):
        for degrees in ("°", "deg", "degree", "degrees"):
            found[f"{degrees} {scale}"] = found[f"{degrees} {name}"] = found[name]
    found["per cent"] = found["%"]
    del found["k"]  # a small k means thousands
    return found


UNITS = _all_units()
"""By spelling, in lower case and Unicode's NFKC form."""


def find_unit(name: str) -> Unit | None:
    """The unit that the whole of `name` spells."""
    words = _key(name).replace(".", " ").replace("^", "").split()
    return UNITS["kelvin"] if name.strip() == "K" else UNITS.get(" ".join(words))


_FACTOR = re.compile(r"[/·*_. ]+(?:per )?|\^?[-⁻−]?[1-3¹²³](?!\d)")
_OTHER_FACTORS = re.compile(r"[kmµμunM]?(?:mol|Pa|J|W|N|Hz|eq)|ppm|DW|FW|dw|fw|CO|H|O|C|P")
"""Of compound units only. None is converted."""


def _is_compound(text: str) -> bool:
    factors = list(filter(None, _FACTOR.split(text)))
    known = [bool(find_unit(factor)) for factor in factors]
    others = (
        _OTHER_FACTORS.fullmatch(f)
        for f, is_known in zip(factors, known, strict=True)
        if not is_known
    )
    return len(factors) > 1 and (any(known) or "/" in text) and all(others)


def whole_unit(text: str) -> str:
    """The symbol of the unit that the text spells. A compound, such as g/cm3, stays as it is."""
    unit = find_unit(text)
    return unit.symbol if unit else text if _is_compound(text) else ""


_WORDS = re.compile(r"[°º˚]\w*|[%‰/]|[\w^]+\.?|[-⁻]")
_AFTER_INCHES = {"long", "wide", "high", "tall", "thick", "broad", "deep", "across", "in"}


@lru_cache(maxsize=1024)
def unit_in(text: str) -> Unit | None:
    """The unit of a character, from text such as "cm long". A rate such as "per mm" has none."""
    if whole := find_unit(text):
        return whole
    words = _WORDS.findall(text)
    for start, word in enumerate(words):
        if word.lower() in ("per", "/") or word.isdigit():
            return None
        for end in (start + 2, start + 1):
            unit, after = find_unit(" ".join(words[start:end])), words[end : end + 2]
            if not unit or (word.lower() == "in" and after and after[0] not in _AFTER_INCHES):
                continue
            if start and after and word.lower() in _ALSO_WORDS:  # "to the second node"
                continue
            rate = after[:1] in (["/"], ["per"], ["⁻"]) or after == ["-", "1"]
            rate |= (
                _is_compound(" ".join(words[start : end + 1]))
                and end < len(words)
                and after[0] != "in"
            )
            rate |= bool(re.search(r"[x×*] ?10", text))  # a multiple of the unit
            return None if rate else unit
    return None


_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_LAST_WORD = re.compile(r"(,\s?| in |_in_|[_ ./])(?=([^_ ,/]+(?: [^_ ,/]+)?)$)")
_STATISTIC = re.compile(r"[_ .](?:min|max|mean|sd|se|median|low|high)$", re.IGNORECASE)
_ALSO_WORDS = {
    "in",
    "min",
    "s",
    "d",
    "h",
    "l",
    "k",
    "ms",
    "mo",
    "cc",
    "cl",
    "pg",
    "ha",
    "ans",
    "dm",
}
_ALSO_WORDS |= {"foot", "feet", "second", "day", "month", "year", "degree", "yard", "minute"}
"""Spellings that at the end of a header are more often something else: length_min, hind foot."""


def split_unit(header: str) -> tuple[str, str]:
    """The name and the unit's symbol in a header; the header and "" if it names no unit."""
    header = " ".join(header.split())
    for found in reversed(list(_BRACKETED.finditer(header))):
        inside = found[1].strip()
        symbol = whole_unit(inside.removeprefix("in ")) or whole_unit(inside)
        name = (header[: found.start()].rstrip(" _") + header[found.end() :]).strip(" _")
        if (
            symbol
            and name
            and inside.rstrip(".") not in ("min", "Min", "MIN", "L", "M", "D", "H", "S", "G", "Mg")
        ):
            return name, symbol
    if (last := _STATISTIC.search(header)) and (inner := split_unit(header[: last.start()]))[1]:
        return inner[0] + last[0], inner[1]
    for found in _LAST_WORD.finditer(header):
        name, mark, word = header[: found.start()].rstrip(" ,_"), found[1], found[2].lower()
        unit = find_unit(found[2])
        if not (unit and name) or word.rstrip(".") == "min":
            continue
        # In "SLA_mm2_mg" the last is only part of the unit, and nothing says what joins them.
        before = re.split(r"[ _.(/]", name)[-1]
        is_part = before.lower() not in _ALSO_WORDS and _is_compound(f"{before} {found[2]}")
        rate = re.search(r"(?:^|[ _.])(?:per|\d+)$", name, re.IGNORECASE) or mark == "/" or is_part
        rate = rate or (
            "/" in name and any(map(find_unit, re.findall(r"\b[a-zµ]{1,2}\d?\b", name)))
        )
        # As in "segment M", "leaf Mg" and "T_DL". A length is a length in any case.
        capital = (
            len(word) < 3 and found[2][0].isupper() and word not in ("mm", "cm", "km", "kg", "um")
        )
        if not rate and (mark.startswith(",") or not (word in _ALSO_WORDS or capital)):
            return name, unit.symbol
    return header, ""


def to_decimal(number: Fraction) -> Decimal:
    """Exact if the digits end, and else to 12 figures."""
    top, bottom = number.numerator, number.denominator
    ends = pow(10, bottom.bit_length(), bottom) == 0
    context = Context(prec=top.bit_length() + bottom.bit_length() + 1) if ends else _ENDLESS
    return context.divide(Decimal(top), Decimal(bottom))


def convert(number: Decimal, source: str, target: str, *, difference: bool = False) -> Decimal:
    """A number in another unit. A `difference`, such as an SD, ignores where a scale starts."""
    old, new = unit_in(source), unit_in(target)
    if old is None or new is None:
        raise RangeError(f'"{target if old else source}" is not a unit that can be converted.')
    if old.kind != new.kind:
        raise RangeError(
            f"{old.symbol} ({old.kind}) cannot be converted to {new.symbol} ({new.kind})."
        )
    if old == new or not number.is_finite():
        return number
    shift = 0 if difference else (old.zero - new.zero) / new.size
    ratio = old.size / new.size
    factor = to_decimal(ratio).normalize().as_tuple()
    if not shift and factor.digits == (1,):  # moving the point keeps the digits: 1.20 cm, 12.0 mm
        sign, digits, exponent = number.as_tuple()
        return Decimal(f"{Decimal((sign, digits, int(exponent) + int(factor.exponent))):f}")
    return to_decimal(Fraction(number) * ratio + shift)
