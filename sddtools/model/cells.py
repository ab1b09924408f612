"""What is recorded for one taxon and one character."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Annotated, ClassVar, Literal, NamedTuple

from pydantic import Discriminator

from .base import EMPTY, ByName
from .compact import Compact, compact, unchecked
from .distributions import Distribution, Estimate
from .entity import Media
from .text import Text

Link = Literal["or", "and", "to", "with"]
StatusCode = Literal[
    "unknown",
    "inapplicable",
    "variable",
    "not-interpretable",
    "to-be-checked",
    "to-be-ignored",
    "withheld",
]

UNIT_PREFIXES = {
    "Tera": 12,
    "Giga": 9,
    "Mega": 6,
    "kilo": 3,
    "hecto": 2,
    "deca": 1,
    "noprefix": 0,
    "deci": -1,
    "centi": -2,
    "milli": -3,
    "micro": -6,
    "nano": -9,
    "pico": -12,
    "femto": -15,
    "atto": -18,
}


@compact
class ModifierUse(Compact):
    """A modifier such as "rarely", with this use's own proportions if it has any."""

    modifier: str
    lower: Decimal | None = None
    upper: Decimal | None = None


@compact
class _Value(Compact):
    TAG: ClassVar[str] = "kind"
    link: Link = "or"
    """How this value joins the one before it."""
    note: Text = ""
    modifiers: tuple[ModifierUse, ...] = ()


@compact
class StateValue(_Value):
    """A state that a taxon has, by its id."""

    kind: Literal["state"] = "state"
    state: str
    frequency: Decimal | None = None

    def __hash__(self) -> int:
        return hash((self.state, self.note))


@compact
class Statistic(Compact):
    """A measure by its SDD name, such as PercLower with parameter 10."""

    type: str
    value: Decimal
    parameter: Decimal | None = None


FIGURES = ("min", "low", "centre", "high", "max")
"""The fields of a Measurement that a plain range gives, in the order it gives them."""
SIZES = (*FIGURES, "mean", "median", "mode", "sd")
"""All its fields that are in the character's unit."""


class Span(NamedTuple):
    """A measurement as a flora prints it: (extreme_low-)low-centre-high(-extreme_high)."""

    extreme_low: Decimal | None
    low: Decimal | None
    centre: Decimal | None
    high: Decimal | None
    extreme_high: Decimal | None

    def scaled(self, power_of_ten: int) -> "Span":
        return Span(*(None if x is None else x.scaleb(power_of_ten) for x in self))


@compact
class Measurement(_Value):
    """Reported figures. A lone value is a `centre`; a plain range is `low` and `high`."""

    kind: Literal["measurement"] = "measurement"
    min: Decimal | None = None
    low: Decimal | None = None
    centre: Decimal | None = None
    """A typical value, not known to be a mean, median or mode."""
    high: Decimal | None = None
    max: Decimal | None = None
    mean: Decimal | None = None
    median: Decimal | None = None
    mode: Decimal | None = None
    sd: Decimal | None = None
    n: Decimal | None = None
    statistics: tuple[Statistic, ...] = ()
    """Measures that have no field of their own."""
    significant: tuple[tuple[str, int], ...] = ()
    """Significant figures, by the measure's SDD name."""
    unit_prefix: str = ""
    """Replaces the character's prefix for this value."""
    open_low: bool = False
    open_high: bool = False
    """The value may pass the outermost limit, as in "12-35+"."""
    approximate: bool = False
    credibility: float | None = None
    """The share of specimens that the author says the range covers."""
    distribution: Distribution | None = None
    """A model that the author states."""

    def __hash__(self) -> int:
        return hash((self.low, self.centre, self.high, self.mean, self.note))

    def statistic(self, *types: str) -> Decimal | None:
        return next((s.value for t in types for s in self.statistics if s.type == t), None)

    def span(self) -> Span:
        """The five figures. Min and Max with nothing between them are the ordinary range."""
        low, high, lowest, highest = self.low, self.high, self.min, self.max
        centre = self.centre
        if centre is None and not self.mean is self.median is self.mode is None:
            centre = _first(self.mean, self.median, self.mode)
        if self.statistics:
            low = _first(low, self.statistic("ObserverEstLower"))
            high = _first(high, self.statistic("ObserverEstUpper"))
            centre = _first(centre, self.statistic("ObserverEstCentral"))
        # Around a bare typical value they stay extremes, as in (3-)4(-6).
        if self.centre is None or low is not None or high is not None:
            if low is None and (high is None or lowest != high):
                low, lowest = lowest, None
            if high is None and (self.low is None or highest != low):
                high, highest = highest, None
        return Span(lowest, low, centre, high, highest)


def _first(*numbers: Decimal | None) -> Decimal | None:
    return next((number for number in numbers if number is not None), None)


@compact
class TextValue(_Value):
    """The content of a text or sequence character."""

    kind: Literal["text"] = "text"
    text: Text


@compact
class Status(_Value):
    """A value that is no observation, such as unknown, inapplicable or withheld."""

    kind: Literal["status"] = "status"
    code: StatusCode


Value = StateValue | Measurement | TextValue | Status


@compact
class Rating(Compact):
    """How good a cell is in some respect, on the scale of SDD."""

    context: str
    rating: int
    """From 1 (worst) to 5; 0 is unrated."""


@compact
class Cell(Compact):
    """What is said of one character for one taxon: its values, joined by their links."""

    values: tuple[Annotated[Value, Discriminator("kind")], ...] = ()
    note: Text = ""
    """Qualifies all the values: DELTA's comment before the comma, or its lone comment."""
    ranked: bool = False
    """The order of the states is significant."""
    ratings: tuple[Rating, ...] = ()
    media: tuple[Media, ...] = ()
    origin: str = ""
    """SDD's origin, where it is not original data."""
    sample: str = ""
    """Id of the sample that the values summarise."""
    attributes: ByName[str] = EMPTY
    xml: tuple[str, ...] = ()
    others: tuple["Cell", ...] = ()
    """Further records for this character that have notes or ratings of their own."""
    estimate: Estimate | None = None
    derived: Literal["", "cell", "values"] = ""
    """What was spelt out from an implicit value or a main item, for a format with neither."""
    source: str = ""
    """The published phrase that it was read from, and its place. Plain text."""

    def __hash__(self) -> int:
        return hash((self.values, self.note))

    def all_values(self) -> Iterator[Value]:
        yield from self.values
        for other in self.others:
            yield from other.all_values()

    def has(self, code: StatusCode) -> bool:
        for value in self.values:
            if type(value) is Status and value.code == code:
                return True
        return bool(self.others) and any(other.has(code) for other in self.others)


new_cell, new_state, new_text = unchecked(Cell), unchecked(StateValue), unchecked(TextValue)
new_measurement, new_status = unchecked(Measurement), unchecked(Status)
UNKNOWN = new_cell(values=(new_status(code="unknown"),))
INAPPLICABLE = new_cell(values=(new_status(code="inapplicable"),))
