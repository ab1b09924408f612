"""What the head of a list says of the figures in it: "Lengths (in µm): femur 90, tibia 75"."""

import re
from collections.abc import Sequence

from ...ranges.units import unit_in
from .statements import Statement
from .tokens import Phrase

_UNIT = re.compile(r"(?:\bin |\bunits? |[(\[] ?)(?:([cmµμ]m)\b|(millimet|micromet|micron))")
_SPELT_OUT = {"millimet": "mm", "micromet": "µm", "micron": "µm", "μm": "µm"}
_MEASUREMENTS = re.compile(r"(?i)\b(?:measurements|dimensions|morphometr)")
_BRACKET = 30
NO_SIZES = ("count", "ratio", "angle", "other", "weight")


class Lists:
    def __init__(self, unit: str) -> None:
        """`unit` is that of the whole source, if it states one."""
        self._lasting_unit = self.unit = unit
        self.property = ""
        """Of the sizes in the rest of this sentence."""
        self.are_measurements = False
        """A heading has said that sizes follow, so that a bare number is no count."""
        self._was_headed = False

    def begin(self, text: str, phrases: Sequence[Phrase]) -> None:
        """At each sentence."""
        tokens = [token for phrase in phrases for token in phrase.tokens]
        inner = [t for p in phrases for _, aside in p.asides for one in aside for t in one.tokens]
        start = min((token.start for token in tokens[:1] + inner[:1]), default=1)
        end = max((token.end for token in tokens[-1:] + inner[-1:]), default=0)
        # The bracket of a short heading may have been passed over: "Measurements (mm; n = 5)".
        sentence = text[max(0, start - 1) : end + _BRACKET * (len(tokens) < 3)]
        has_figures = any(token.figures for token in tokens)
        is_headed, stated = bool(_MEASUREMENTS.search(sentence)), _UNIT.search(sentence)
        unit = stated and _SPELT_OUT.get(stated[1] or stated[2], stated[1])
        if unit and (is_headed or self._was_headed or not has_figures):
            self._lasting_unit = unit
        self.unit, self.property = unit or self._lasting_unit, ""
        self.are_measurements = is_headed or bool(unit) or (self.are_measurements and has_figures)
        self._was_headed = is_headed

    def give_units(self, statements: Sequence[Statement]) -> None:
        """To the sizes of one sentence. "Length 6.4, width 1.8 mm" has one for both."""
        sizes = [one for one in statements if one.figures and one.property not in NO_SIZES]
        printed = {one.figures.unit for one in sizes if one.figures and one.figures.unit}
        lengths = [name for name in printed if (unit := unit_in(name)) and unit.kind == "length"]
        unit_name = lengths[0] if len(lengths) == 1 and not self.unit else self.unit
        for one in sizes:
            if one.figures and not one.figures.unit:
                one.figures = one.figures._replace(unit=unit_name)
