"""The columns of one character, such as its min, max and mean, as one measurement."""

from decimal import Decimal
from typing import Any

from ..model import Code, Measurement, Statistic, replace
from ..model.cells import SIZES
from . import codes

_FIELDS = (*SIZES, "n")
WHOLE = ("", "range", "mean_sd", "mean_se")
"""The measures whose cells may be any range notation."""


class BadCell(Exception):
    def __init__(self, message: str, code: Code = codes.NUMBER, column: int = 0) -> None:
        self.message, self.code, self.column = message, code, column


def combined(given: dict[str, tuple[Measurement, ...]], column: int) -> tuple[Measurement, ...]:
    """The measurements that the columns of one character give together."""
    if not given.keys() - {"n", "row_n"}:
        return ()
    if len(given) == 1 and "" in given:
        return given[""]
    whole = [measure for measure in WHOLE if measure in given]
    if any(len(given[measure]) > 1 for measure in whole):
        if len(given.keys() - {"row_n"}) > 1:
            raise BadCell("Alternative ranges cannot share one set of statistics.", column=column)
        return given[whole[0]]
    base = given[whole[0]][0] if whole else Measurement()
    fields: dict[str, Any] = {}

    def put(name: str, value: Decimal | None) -> None:
        if value is not None and fields.setdefault(name, value) != value:
            raise BadCell(f"The {name} is given as both {fields[name]} and {value}.", column=column)

    extremes = {"extreme_min": "min", "extreme_max": "max"}
    inner = {"min": "low", "max": "high"} if extremes.keys() & given.keys() else {}
    for measure, (one, *_) in given.items():
        if measure in WHOLE:
            for name in _FIELDS:
                put("se" if (measure, name) == ("mean_se", "sd") else name, getattr(one, name))
        elif measure != "row_n":
            put((inner | extremes).get(measure, measure), one.centre if one.sd is None else one.sd)
    if fields.keys() & {"sd", "se"} and not fields.keys() & {"mean", "low", "high", "median"}:
        fields["mean"] = fields.pop("centre", None)
    if "row_n" in given:
        fields.setdefault("n", given["row_n"][0].centre)
    if (error := fields.pop("se", None)) is not None:
        fields["statistics"] = (*base.statistics, Statistic(type="SEMean", value=error))
    fields["approximate"] = any(one.approximate for one, *_ in given.values())
    if not fields.keys() & {"centre", "mean", "median", "mode"} and not whole:
        # A limit on its own bounds one side only.
        lows, highs = fields.keys() & {"min", "low"}, fields.keys() & {"max", "high"}
        if len(highs) == 1 and not lows:
            fields.update(high=fields.pop(highs.pop()), open_low=True)
        elif len(lows) == 1 and not highs:
            fields.update(low=fields.pop(lows.pop()), open_high=True)
    return (replace(base, **{**dict.fromkeys(_FIELDS), **fields}),)
