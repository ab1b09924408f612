"""Numbers and ranges as they are printed."""

from collections.abc import Callable, Sequence
from decimal import Decimal

from ..model import Measurement, Span
from .vocabulary import ENGLISH, Vocabulary

Spelling = Callable[[Decimal], str]


def figure(number: Decimal | float) -> str:
    if isinstance(number, Decimal):
        return f"{number:f}" if abs(number.adjusted()) < 20 else str(number)
    return f"{number:g}"


def places_measured(m: Measurement, span: Span) -> int:
    """The decimals of the measurements themselves. Statistics of specimens are stored with more."""
    figures: tuple[Decimal | None, ...] = (span.extreme_low, span.extreme_high, span.low, span.high)
    if is_summary(m):
        figures = tuple(a if b is None else b for a, b in zip(figures[2:], figures, strict=False))
        finer = (_places(x) - 1 for x in (span.low, span.high) if x is not None)
        return max([*finer, *(_places(x) for x in figures if x is not None)])
    own = figures if any(x is not None for x in figures) else (span.centre,)
    return max((_places(x) for x in own if x is not None), default=0)


def _places(number: Decimal) -> int:
    exponent = number.as_tuple().exponent
    return min(max(-exponent, 0), 20) if isinstance(exponent, int) else 0


def is_summary(m: Measurement) -> bool:
    """Whether its range was worked out from specimens. A typed one must never be rounded."""
    if m.n is None or m.min is None or m.max is None:
        return False
    pairs = (m.low, m.statistic("PercLower")), (m.high, m.statistic("PercUpper"))
    return all(b is not None and a in (b, b.to_integral_value()) for a, b in pairs)


def span_words(figures: Sequence[str | None], link: str = "-") -> str:
    """The five figures of a span, as (2-)3-5(-7). A link such as " to " keeps its spaces."""
    lowest, *usual, highest = figures
    text, gap = link.join(filter(None, usual)), " " * link.endswith(" ")
    if lowest is not None:
        text = f"({lowest}{link.rstrip()}){gap}{text}"
    return text if highest is None else f"{text}{gap}({link.lstrip()}{highest})"


def range_words(
    span: Span,
    open_low: bool = False,
    open_high: bool = False,
    number: Spelling = figure,
    dash: str = "-",
    say: Vocabulary = ENGLISH,
) -> str:
    """For people to read, with open ends in words. Empty if there is no usual figure."""
    lowest, low, centre, high, highest = span
    usual = {x for x in (low, centre, high) if x is not None}
    if not usual:
        return ""
    is_single = len(usual) == 1
    link = f" {say('to')} " if any(x is not None and x.is_signed() for x in span) else dash
    shown = (lowest, *usual, highest) if is_single else span
    text = span_words([None if x is None else number(x) for x in shown], link)
    if low is centre is lowest is None or (open_low and is_single and lowest is None):
        text = f"{say('up to')} {text}"
    elif open_low:
        text = f"≤{text}"
    if centre is high is highest is None:
        return f"{say('at least')} {text}"
    return f"{text} {say('or more')}" if open_high else text
