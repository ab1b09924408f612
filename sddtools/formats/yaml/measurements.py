"""Range notation in cells, read with the character's unit and the file's decimal mark."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from ...files.yamltext import Map, Node, Seq
from ...model import Measurement
from ...ranges.notation import parse_alternatives
from ...ranges.tokens import marks_shown, tokenise
from ...ranges.units import RangeError
from . import codes
from .decode import Unreadable
from .names import Column
from .syntax import ABOUT

_NEEDS_MARK = re.compile(r"[0-9],[0-9]|[0-9]\.[0-9]{3}(?![0-9])")
_DECIMAL_COMMA = re.compile(r"[0-9],[0-9]{1,2}(?![0-9])")
_NOTE = re.compile(r"<[^<>]*>")
_FIGURE_KEYS = {"range", "values", "min", "low", "centre", "high", "max", "mean", "median", "sd"}


def parse_measurements(text: str, column: Column) -> tuple[Measurement, ...]:
    """One range, or alternatives."""
    try:
        return parse_alternatives(text, column.unit, decimal=_decimal(text, column))
    except RangeError as error:
        raise Unreadable(str(error), codes.BAD_RANGE) from None


def parse_measurement(text: str, column: Column) -> Measurement:
    first, *others = parse_measurements(text, column)
    if others:
        raise Unreadable(f'"{text}" gives alternatives. Write them as a list.', codes.BAD_RANGE)
    return first


def names_unit(text: str) -> bool:
    """Whether a range that has been read names a unit."""
    with suppress(RangeError):
        tokens = tokenise(re.sub("[0-9][0-9.,]*", "1", text), None)
        return any(token.kind == "unit" for token in tokens)
    return False


def _decimal(text: str, column: Column) -> str | None:
    if not _NEEDS_MARK.search(text):
        return None
    if column.character.type == "integer" and _DECIMAL_COMMA.search(text):
        raise RangeError(
            f'In "{text}" the comma could be a decimal comma or part two counts. '
            "Write decimals with a point, and alternatives as [3, 5]."
        )
    if marks := column.marks():
        return "." if "." in marks else ","
    # A bare 1.500 is a YAML number, and what we write ourselves. "1.500 m" is from elsewhere.
    return None if "," in text or text.rstrip(".)")[-1].isalpha() else "."


def file_marks(sections: list[Node | None], column: Callable[[str], Column]) -> set[str]:
    """The decimal marks shown by the numeric cells of these sections of taxa."""
    texts: set[str] = set()
    for section in sections:
        for taxon in section.values() if isinstance(section, Map) else ():
            for key, cell in taxon.items() if isinstance(taxon, Map) else ():
                with suppress(Unreadable):
                    if key != ABOUT and column(key).numeric:
                        texts.update(_figures(cell))
    return marks_shown(_NOTE.sub(" ", text) for text in texts)


def _figures(node: Node) -> Iterator[str]:
    if isinstance(node, str):
        yield node
    else:
        parts = node if isinstance(node, Seq) else [node[k] for k in node.keys() & _FIGURE_KEYS]
        for part in parts:
            yield from _figures(part)
