import csv
import re
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sddtools.model import Measurement
from sddtools.ranges.notation import FIGURES, RangeError, format_range, parse_range


def figures(measurement):
    return " ".join(str(x) if (x := getattr(measurement, f)) is not None else "_" for f in FIGURES)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("5", "_ _ 5 _ _"),
        ("010", "_ _ 10 _ _"),
        ("1.50-2.0", "_ 1.50 _ 2.0 _"),
        ("3-4-6", "_ 3 4 6 _"),
        ("(20-)24-36(-42)", "20 24 _ 36 42"),
        (" ( 4 – ) 5\xa0— 9 ( − 12 ) ", "4 5 _ 9 12"),
        ("(9)12-18(25)", "9 12 _ 18 25"),
        ("3-7-(9)", "_ 3 _ 7 9"),
        ("(0-)4(-6)", "0 _ 4 _ 6"),
        ("3 -6", "_ 3 _ 6 _"),
        ("-3--1", "_ -3 _ -1 _"),
        ("−3 to −1", "_ -3 _ -1 _"),
        ("(-9-)-5--3(--1)", "-9 -5 _ -3 -1"),
        ("-5--3(-+1)", "_ -5 _ -3 1"),
        ("6-3", "_ 6 _ 3 _"),
        ("1e-3-.5", "_ 0.001 _ 0.5 _"),
    ],
)
def test_readings(text, expected):
    assert figures(parse_range(text)) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no digits"),
        ("nan", "no digits"),
        ("3,5-4", "point"),
        ("(2-3-6", "brackets"),
        ("3-6 apples", '"apples"'),
        ("1-2-3-4", "the forms are"),
        ("3 6", "the forms are"),
        ("1.2.3", "the forms are"),
        ("3-", "the forms are"),
        ("-5--3(-1)", "minus sign"),
        ("6-10 (25)", "sample size"),
        ("6-10(8)", "sample size"),
        ("4--9", "long dash"),
        ("(2)-3-5", "minus sign"),
        ("(0)-3-5", "minus sign"),
    ],
)
def test_refusals_give_the_cause(text, cause):
    with pytest.raises(RangeError, match=cause):
        parse_range(text)


@given(
    st.lists(st.decimals(-99, 99, places=2), min_size=5, max_size=5).map(sorted),
    st.sampled_from([{"centre"}, {"low", "high"}, {"low", "centre", "high"}]),
    st.sets(st.sampled_from(["min", "max"])),
)
def test_what_is_formatted_is_parsed_back(numbers, usual, extremes):
    given = {f: x for f, x in zip(FIGURES, numbers, strict=True) if f in usual | extremes}
    assert figures(parse_range(format_range(Measurement(**given)))) == figures(Measurement(**given))


def test_half_a_range_has_no_notation():
    with pytest.raises(RangeError):
        format_range(Measurement(low=Decimal(1)))


def test_no_reference_range_is_misread(shared):
    """Notations that are not read yet are refused."""
    with (shared / "expected" / "ranges.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    read = 0
    for row in rows:
        try:
            found = parse_range(re.sub(rf" ?{row['unit']}$", "", row["text"]))
        except RangeError:
            continue
        columns = ("extreme_low", "low", "centre", "high", "extreme_high")
        expected = [Decimal(row[column]) if row[column] else None for column in columns]
        assert [getattr(found, name) for name in FIGURES] == expected, row["text"]
        read += 1
    assert read >= 15
