"""From a statement as written to measurements in one unit and in order."""

import re
from decimal import Context, Decimal
from itertools import pairwise
from typing import Any, NamedTuple

from ..model import Measurement, Span, Statistic
from .grammar import Statement
from .journals import labelled
from .spans import Draft, Figure
from .tokens import Ambiguous, Unclear, tokenise
from .units import RangeError, convert, unit_in

_SPREADS = ("sd", "se", "±")
_MIDDLES = ("centre", "mean", "median", "mode")
_LONGEST = 500
"""Characters. Anything longer is prose."""
_DAY, _YEAR = "(?:[0-2]?[0-9]|3[01])", "(?:19|20)[0-9]{2}"
DATE = re.compile(rf"{_DAY}[-/]{_DAY}[-/]{_YEAR}|{_YEAR}-{_DAY}-{_DAY}")
_DERIVED = Context(prec=6)


class Parsed(NamedTuple):
    """One dimension of a range as it was written."""

    measurement: Measurement
    """If there are alternatives, the range that covers them all."""
    unit: str
    figures: Span
    assumptions: tuple[str, ...] = ()
    alternatives: tuple[Measurement, ...] = ()
    """Each part of "2-4 or 8-10", in `unit`. Empty for a single range."""
    remark: str = ""
    """Words after the figures that are not notation, such as "pairs" or "in fruit"."""


def dimensions(text: str, decimal: str | None) -> tuple[Parsed, ...]:
    if len(text) > _LONGEST:
        raise Unclear(f"it is longer than {_LONGEST} characters")
    if DATE.fullmatch(text.strip()):
        raise Ambiguous("it could be a range, or a date that a spreadsheet made of one")
    tokens = tokenise(labelled(text), decimal)
    kinds = [token.kind for token in tokens]
    if "number" not in kinds:
        raise Unclear("it has no digits")
    if kinds.count("(") != kinds.count(")"):
        raise Unclear("its brackets do not match")
    statement = Statement(tokens)
    statement.read()
    _share_units(statement.figures, statement.leading_unit)
    _refuse_bare_fractions(statement)
    drafts = statement.drafts
    groups = [drafts] if statement.joined_by == "or" else [[draft] for draft in drafts]
    return tuple(_parsed(group, statement) for group in groups)


def _share_units(figures: list[Figure], leading: str) -> None:
    """A figure takes the next unit in its clause, or else the last before it, or else the next."""
    written = [(at, f.clause, f.unit) for at, f in enumerate(figures) if f.unit]
    for at, figure in enumerate(figures):
        later = [(clause, unit) for place, clause, unit in written if place >= at]
        choices = [unit for clause, unit in later if clause == figure.clause]
        choices += [unit for place, _, unit in reversed(written) if place < at]
        choices += [leading] if leading else [unit for _, unit in later]
        figure.unit = choices[0] if choices else ""


def _refuse_bare_fractions(statement: Statement) -> None:
    for figure in statement.figures:
        slashed = "/" in figure.text and " " not in figure.text
        is_usual = figure.text[-2:] in ("/2", "/3", "/4") or all(
            "/" in f.text for f in statement.figures
        )
        simple = len(statement.figures) > 1 and is_usual
        if slashed and not (figure.unit or statement.remark or simple):
            raise Ambiguous(f'"{figure.text}" could be a fraction, or counts for left and right')


def _one_unit(drafts: list[Draft]) -> str:
    """Brings the figures to the smallest of their units."""
    named = [(name, f) for d in drafts for name, f in d.figures.items() if name != "n"]
    named += [("", f) for d in drafts for f in (*d.lower, *d.upper, *d.rare)]
    if not named:
        raise Unclear("it gives only a sample size")
    symbols = dict.fromkeys(figure.unit for _, figure in named)
    if len(symbols) == 1:
        return named[0][1].unit
    smallest = min(filter(None, map(unit_in, symbols)), key=lambda unit: unit.size).symbol
    for name, figure in named:
        try:
            figure.value = convert(figure.value, figure.unit, smallest, difference=name in _SPREADS)
        except RangeError as error:
            raise Unclear(str(error).rstrip(".")) from None
    return smallest


def _parsed(drafts: list[Draft], statement: Statement) -> Parsed:
    unit = _one_unit(drafts)
    found = [_measurement(draft, statement.spread) for draft in drafts]
    whole = found[0] if len(found) == 1 else _covering(found)
    assumptions = [sentence for draft in drafts for sentence in draft.assumptions]
    if statement.remark:
        assumptions.append(f'"{statement.remark}" was taken not to change the figures.')
    figures = whole.span()
    if whole.low is not None or whole.high is not None:
        figures = Span(whole.min, whole.low, figures.centre, whole.high, whole.max)
    alternatives = tuple(found) if len(found) > 1 else ()
    sentences = tuple(dict.fromkeys(assumptions))
    return Parsed(whole, unit, figures, sentences, alternatives, statement.remark)


def _covering(parts: list[Measurement]) -> Measurement:
    spans = [part.span() for part in parts]
    usual = [x for span in spans for x in span[1:4] if x is not None]
    every = [x for span in spans for x in span if x is not None]
    if not usual:
        raise Unclear("its alternatives have no values")
    return Measurement(
        min=min(every) if min(every) < min(usual) else None,
        low=min(usual),
        high=max(usual),
        max=max(every) if max(every) > max(usual) else None,
        open_low=any(part.open_low for part in parts),
        open_high=any(part.open_high for part in parts),
        approximate=any(part.approximate for part in parts),
    )


def _measurement(draft: Draft, spread: str) -> Measurement:
    _settle_extremes(draft)
    _check_order(draft.figures)
    if "±" in draft.figures:
        draft.put(spread or "sd", draft.figures.pop("±"))
        if not spread:
            draft.assumptions.append(
                "The figure after ± was read as an SD; some authors mean a standard error."
            )
    values: dict[str, Any] = {name: figure.value for name, figure in draft.figures.items()}
    if any(values.get(name, 0) < 0 for name in _SPREADS):
        raise Unclear("an SD or standard error cannot be negative")
    n = values.get("n")
    if n is not None and (n < 1 or n != n.to_integral_value()):
        raise Unclear("a sample size is a whole number from 1")
    if (error := values.pop("se", None)) is not None:
        if n is None or "sd" in values:
            values["statistics"] = (Statistic(type="SEMean", value=error),)
            if "sd" not in values:
                draft.assumptions.append("The standard error gives no SD, since n is not stated.")
        else:
            values["sd"] = _DERIVED.multiply(error, n.sqrt())
            draft.assumptions.append(f"The SD is the standard error times the root of n = {n}.")
    values |= dict.fromkeys(draft.flags, True)
    return Measurement(**values)


def _settle_extremes(draft: Draft) -> None:
    usual = [f.value for name, f in draft.figures.items() if name in ("low", "high", *_MIDDLES)]
    for figure in draft.rare:
        if not usual or min(usual) <= figure.value <= max(usual):
            raise Ambiguous(f"the rare value {figure.text} is not outside the usual ones")
        (draft.lower if figure.value < min(usual) else draft.upper).append(figure)
    for name, extremes, pick in (("min", draft.lower, min), ("max", draft.upper, max)):
        for figure in extremes:
            _check_order(draft.figures | {name: figure})
        if extremes:
            draft.put(name, pick(extremes, key=lambda figure: figure.value))
        if len(extremes) > 1:
            draft.assumptions.append("Of several extremes on one side, the outermost was taken.")


def _check_order(figures: dict[str, Figure]) -> None:
    limits = [(name, figures[name]) for name in ("min", "low", "high", "max") if name in figures]
    for (below, first), (above, second) in pairwise(limits):
        if first.value > second.value:
            raise Ambiguous(_disorder(below, first, above, second))
    # A mean may lie outside the usual range, but not outside the extremes.
    floor = figures.get("min") or figures.get("low")
    ceiling = figures.get("max") or figures.get("high")
    for name in _MIDDLES:
        if middle := figures.get(name):
            inner = name == "centre"
            low, high = (figures.get(x) if inner else None for x in ("low", "high"))
            low, high = low or floor, high or ceiling
            if (low and middle.value < low.value) or (high and middle.value > high.value):
                raise Ambiguous(f"{middle.text} is outside its limits, so either may be misprinted")


def _disorder(below: str, first: Figure, above: str, second: Figure) -> str:
    if (below, above) != ("low", "high"):
        return f"an extreme lies inside the range, so {first.text} or {second.text} is misplaced"
    readings = [f"{second.text}-{first.text} reversed", "a misprint"]
    if "/" in second.text or "⁄" in second.text:
        readings.insert(0, f"{first.text} and {second.text}")
    elif first.text.isdigit() and second.text.isdigit():
        elided = first.text[: -len(second.text)] + second.text
        if Decimal(elided) > first.value:
            readings.insert(0, f"short for {first.text}-{elided}")
    return f"the limits descend, so it could be {', or '.join(readings)}"


def figures_json(parsed: Parsed) -> dict[str, object]:
    given = parsed.measurement
    numbers = {**parsed.figures._asdict(), "sd": given.sd}
    figures: dict[str, object] = {k: None if x is None else float(x) for k, x in numbers.items()}
    figures |= {"n": given.n and int(given.n), "unit": parsed.unit or None}
    return figures | {
        flag: getattr(given, flag) for flag in ("open_low", "open_high", "approximate")
    }
