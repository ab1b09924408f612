import csv
import random
from contextlib import suppress
from decimal import Decimal

import pytest

from sddtools.model import Measurement
from sddtools.model.cells import FIGURES
from sddtools.ranges.notation import format_range, parse_alternatives, parse_range, read_range
from sddtools.ranges.tokens import decimal_mark
from sddtools.ranges.units import RangeError


def test_every_reference_range(shared):
    with (shared / "expected" / "ranges.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    assert rows
    for row in rows:
        if row["note"].startswith("ambiguous"):
            with pytest.raises(RangeError):
                read_range(row["text"])
            continue
        first, *others = read_range(row["text"])
        columns = ("extreme_low", "low", "centre", "high", "extreme_high", "sd", "n")
        expected = [Decimal(row[column]) if row[column] else None for column in columns]
        assert [*first.figures, first.measurement.sd, first.measurement.n] == expected, row["text"]
        assert first.unit == row["unit"]
        assert len(others) == row["note"].startswith("two dimensions")


@pytest.mark.parametrize(
    ("text", "unit", "expected"),
    [
        ("010", "", "10"),
        ("1.50-2.0", "", "1.50-2.0"),
        ("1e-3-.5", "", "0.001-0.5"),
        ("−3 to −1", "", "-3--1"),
        ("(2)-3-5", "", "(2-)3-5"),
        ("(2--)3--5(--7) cm", "mm long", "(20-)30-50(-70)"),
        ("(1 or)2 or 3(or 4)", "", "(1-)2-3(-4)"),
        ("2, 3 or 4", "", "2-4"),
        ("3- to 5-lobed", "", "3-5"),
        ("3-5, rarely 2 or 7", "", "(2-)3-5(-7)"),
        ("3-5 cm (-1 m)", "cm", "3-5(-100)"),
        ("jusqu'à 1,5 m", "cm", "up to 150"),
        ("5 or fewer", "", "up to 5"),
        ("3-5(-many)", "", "3-5+"),
        ("1.200,5-2.000", "", "1200.5-2000"),
        ("mean ± SE = 9.4 ± 0.3, n = 16", "", "9.4 ± 1.2 (n = 16)"),
        ("9.4 ± 0.3 (SE) cm", "mm", "mean 94, SE 3"),
        ("10 ± 5 °C", "°F", "50 ± 9"),
        ("3-5 per 10 mm", "per 10 mm", "3-5"),
        ("2-3 times longer than wide", "", "2-3"),
    ],
)
def test_readings(text, unit, expected):
    assert format_range(parse_range(text, unit)) == expected


@pytest.mark.parametrize(
    ("text", "unit", "cause"),
    [
        ("nan", "", "no digits"),
        ("(2-3-6", "", "brackets"),
        ("1-2-3-4", "", "understood|forms"),
        ("3 6", "", "second measurement"),
        ("1.2.3", "", "not one number"),
        ("-5--3(-1)", "", "minus sign"),
        ("(-9)-3-5", "", "minus sign"),
        ("6-10 (25)", "", "sample size"),
        ("125-38", "", "125-138"),
        ("not 5", "", '"not"'),
        ("5 million", "", '"million"'),
        ("5 or absent", "", '"or"'),
        ("3-5 cm in fruit, 2 cm in flower", "cm", "between numbers"),
        ("2n = 24", "", "chromosome"),
        ("1-2-2020", "", "date"),
        ("10²", "", "power"),
        ("3 in diam.", "cm", "inches"),
        ("3 lines", "mm", "not a unit"),
        ("3 per mm", "per cm", "not a unit"),
        ("3 mm per day", "mm", "not a unit"),
        ("3 g", "mm", "mass"),
        ("3 mm", "", "no unit"),
        ("3 mm", "per spikelet", "per spikelet"),
        ("3 x 2", "", "2 dimensions"),
        ("2-4 or 8-10", "", "2 alternatives"),
        ("3-5 x 1-2 (mean 4)", "", "any of the ranges"),
        ("3-5 (mean 9)", "", "outside"),
    ],
)
def test_refusals_give_the_cause(text, unit, cause):
    with pytest.raises(RangeError, match=cause):
        parse_range(text, unit)


def test_alternatives_share_their_unit_and_are_covered():
    assert [*map(format_range, parse_alternatives("2-4 or 8-10 cm", "mm"))] == ["20-40", "80-100"]
    (parsed,) = read_range("2-4 or 8-10(-12)")
    assert (format_range(parsed.measurement), len(parsed.alternatives)) == ("2-10(-12)", 2)


def test_each_dimension_has_its_statistics():
    found = read_range("11-15 x 4-6 um (av. 13 ± 1 x 5 ± 0.5, n=40)")
    assert [format_range(parsed.measurement) for parsed in found] == [
        "11-15 (mean 13, SD 1, n = 40)",
        "4-6 (mean 5, SD 0.5, n = 40)",
    ]
    assert "read as an SD" in found[0].assumptions[0]


def test_closing_words_are_kept():
    assert parse_range("5 pairs").note == "pairs"
    assert parse_range("5 pairs", "pairs").note == ""


def test_decimal_marks():
    samples = (["2,5", "1.200"], ["1,200,000"], ["0.125"], ["1,200", "7"], ["2,5", "2.5"])
    assert [decimal_mark(texts) for texts in samples] == [",", ".", ".", None, None]
    assert [parse_range("1.200", decimal=mark).centre for mark in ".,"] == [Decimal("1.2"), 1200]


def ascending(rng, lowest=1):
    places = rng.randrange(3)
    return [Decimal(x).scaleb(-places) for x in sorted(rng.sample(range(lowest, 900), 5))]


def printed(rng, mark):
    """A range in a random style, and what it means."""
    numbers = dict(zip(FIGURES, ascending(rng), strict=True))
    a, b, c, d, e = (str(x).replace(".", mark) for x in numbers.values())
    gap = rng.choice(["", " ", "\xa0", "\u2009"])
    dash = gap + rng.choice(["-", "–", "—", "−", "--", "~", "～"]) + gap
    unit = rng.choice(["", " "]) + rng.choice(["mm", "mm.", "MM", "millimetres", "мм", "毫米"])
    plain = [f"{b}{dash}{d}", f"{b}{unit}{dash}{d}", f"{b} to {d}", f"{b} bis {d}"]
    worded = [f"entre {b} y {d}", f"from {b} to {d}", f"от {b} до {d}", f"da {b} a {d}"]
    meant = {"low": numbers["low"], "high": numbers["high"]}
    text = rng.choice(plain + worded)
    if text in plain and rng.random() < 0.5:
        text = rng.choice([f"({a}{dash})", f"({a})", f"[{a}{dash}]", f"({a} or)"]) + gap + text
        meant["min"] = numbers["min"]
    endings = [f"{gap}({dash}{e}){unit}", f"({e}){unit}", f"{unit}, rarely to {e}{unit}"]
    endings += [f" (selten {e}){unit}", f"{unit} ({dash}{e}{unit})"]
    if rng.random() < 0.5:
        text += rng.choice(endings)
        meant["max"] = numbers["max"]
    else:
        text += unit
    text += rng.choice(["", " long", " de largo"])
    if rng.random() < 0.5:
        label = rng.choice(["mean ", "x̄ = ", "av. ", "Mittel: ", "x="])
        text += rng.choice([" ({}; N={})", ", {}, n = {}", " [{}] (n={})"]).format(label + c, 12)
        meant |= {"mean": numbers["centre"], "n": 12}
    if rng.random() < 0.3:
        text = rng.choice(["c. ", "ca ", "≈", "etwa ", "约"]) + text
        meant["approximate"] = True
    return text, Measurement(**meant)


def test_ranges_printed_in_many_styles_are_read_back():
    rng = random.Random(1)
    for _ in range(1500):
        mark = rng.choice(".,·")
        text, meant = printed(rng, mark)
        assert parse_range(text, "mm") == meant, text
        other, also = printed(rng, mark)
        if also.mean is None and "rarely" not in other and "selten" not in other:
            pair = read_range(f"{text} {rng.choice('x×X')} {other}")
            assert [parsed.measurement for parsed in pair] == [meant, also], (text, other)


def test_what_is_formatted_is_parsed_back():
    rng = random.Random(2)
    checked = 0
    for _ in range(4000):
        numbers = dict(zip(FIGURES, ascending(rng, rng.choice([0, -900])), strict=True))
        numbers |= dict.fromkeys(("mean", "median", "mode"), numbers["centre"])
        numbers |= {"sd": Decimal("1.250"), "n": Decimal(9)}
        numbers |= dict.fromkeys(("open_low", "open_high", "approximate"), True)
        given = Measurement(**{name: x for name, x in numbers.items() if rng.random() < 0.45})
        try:
            text = format_range(given)
        except RangeError:
            continue
        assert repr(parse_range(text, decimal=".")) == repr(given), text
        checked += 1
    assert checked > 1000


def test_the_short_cut_agrees_with_the_grammar():
    def outcome(text):
        try:
            return repr(parse_range(text))
        except RangeError:
            return None

    rng = random.Random(3)
    for _ in range(1500):
        form = rng.choice(["{}", "{}-{}", "{}-{}-{}", "({}-){}(-{})", "({}-){}-{}(-{})"])
        text = form.format(*rng.choices(["0", "1", "1.0", "1.250", "07", "12.5", "2001"], k=4))
        assert outcome(text) == outcome(f"{text} "), text


def test_nonsense_is_read_or_refused_without_a_crash():
    rng = random.Random(4)
    pieces = "1 2 3.5 0 1,200 1/2 ½ 1e999 - - ( ) ( ) , ± x + < = / mm °C g in or to n mean SE min"
    pieces = [*pieces.split(), "rarely", "mostly", "many", "long", "range", "c.", "few", "pairs"]
    read = 0
    for _ in range(8000):
        text = rng.choice(["", " "]).join(rng.choices(pieces, k=rng.randint(1, 7)))
        with suppress(RangeError):
            read += bool(parse_alternatives(rng.choice(["", "1 ", "1-4 "]) + text, "cm"))
    assert read > 100
