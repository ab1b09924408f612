from decimal import Decimal

import pytest

from sddtools.ranges.units import RangeError, convert, split_unit, unit_in


@pytest.mark.parametrize(
    ("number", "source", "target", "expected"),
    [
        ("1.20", "cm", "mm", "12.0"),
        ("3", "m", "millimetres", "3000"),
        ("5", "μm", "mm", "0.005"),
        ("1.5", "in", "mm", "38.1"),
        ("1", "mm", "in", "0.0393700787402"),
        ("2", "ft", "in", "24"),
        ("1", "sq. cm", "mm²", "100"),
        ("1", "ha", "m2", "10000"),
        ("2", "cm^3", "ml", "2"),
        ("1", "lb", "kg", "0.45359237"),
        ("2", "weeks", "days", "14"),
        ("-40", "°F", "°C", "-40"),
        ("100", "℃", "°F", "212"),
        ("0", "°C", "K", "273.15"),
        ("5", "‰", "%", "0.5"),
    ],
)
def test_conversions_by_definition(number, source, target, expected):
    assert str(convert(Decimal(number), source, target)) == expected


def test_a_difference_ignores_the_scale_s_zero():
    assert convert(Decimal(5), "°C", "°F", difference=True) == 9


@pytest.mark.parametrize("pair", [("mm", "g"), ("cm", "cm2"), ("months", "days"), ("mm", "ells")])
def test_unlike_units_are_refused(pair):
    with pytest.raises(RangeError):
        convert(Decimal(1), *pair)


@pytest.mark.parametrize(
    ("text", "symbol"),
    [("cm long", "cm"), ("in. long", "in"), ("in mm", "mm"), ("% of length", "%")]
    + [(text, None) for text in ("in a row", "per 10 mm", "mm/s", "mm x 10", "to the second node")],
)
def test_a_character_s_unit(text, symbol):
    assert getattr(unit_in(text), "symbol", None) == symbol


@pytest.mark.parametrize(
    "header", ["length (mm)", "length_mm", "length [MM]", "length, mm", "length in mm", "length.mm"]
)
def test_a_header_s_unit(header):
    assert split_unit(header) == ("length", "mm")
    assert split_unit(f"{header}_max") == ("length_max", "mm")


@pytest.mark.parametrize(
    "header", ["length_min", "length (min)", "hind foot", "teeth per cm", "wing (M)", "mm"]
)
def test_headers_with_no_unit(header):
    assert split_unit(header) == (header, "")


def test_a_measurement_converts_with_its_statistics_and_distribution():
    from math import log

    from sddtools.model import Measurement, Statistic
    from sddtools.model.distributions import LogNormal
    from sddtools.ranges.conversion import converted

    figures = {"Var": 400, "CV": 7, "GeoMean": 30}
    statistics = tuple(Statistic(type=kind, value=x) for kind, x in figures.items())
    value = Measurement(
        mean=30, sd=20, statistics=statistics, distribution=LogNormal(mu=log(30), sigma=0.5)
    )
    new = converted(value, "mm", "cm")
    assert (new.mean, new.sd, *(s.value for s in new.statistics)) == (3, 2, 4, 7, 3)
    assert (new.distribution.mu, new.distribution.sigma) == pytest.approx((log(3), 0.5))
    warm = converted(Measurement(mean=10, sd=5), "°C", "°F")
    assert (warm.mean, warm.sd) == (50, 9)
