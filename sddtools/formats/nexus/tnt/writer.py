"""Writing TNT. The file is a script, so every name is reduced to letters, digits and "_"."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal

from ....model import Dataset
from ...base import Output, WriteOptions
from .. import codes
from ..columns import Columns, Limits

_LARGEST = 65
_STEP = Decimal("0.001")
_SIGNS = {"<": " lt ", ">": " gt ", "%": " percent ", "µ": "u", "×": " x ", "+": " plus "}


def _word(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.translate(str.maketrans(_SIGNS)))
    bare = "".join(c for c in letters if not unicodedata.combining(c))
    return "_".join(re.findall(r"(?:[A-Za-z0-9]|(?<=\d)\.(?=\d))+", bare))


def write_tnt(datasets: Sequence[Dataset], options: WriteOptions) -> Output:
    columns = Columns(datasets, options, "other")
    names, characters = columns.taxon_names(_word), columns.dataset.characters
    order = columns.continuous + columns.discrete
    labels = {index: f"c{columns.number(index)} {columns.label(index)}" for index in order}
    lines = ["nstates cont;" if columns.continuous else "nstates 32;"]
    lines += [f"taxname +{max(32, *map(len, names)) + 1};", "xread"]
    lines += [f"'{_word(columns.dataset.name) or 'matrix'}'", f"{len(order)} {len(names)}"]
    if columns.continuous:
        measured = [_measured(columns, index, labels) for index in columns.continuous]
        lines += ["&[cont]", *map(" ".join, zip(names, *measured, strict=True))]
    if columns.discrete:
        lines += ["&[num]"] * bool(columns.continuous)
        for taxon, name in enumerate(names):
            row = "".join(columns.states(taxon, index, "[]", "[]") for index in columns.discrete)
            lines.append(f"{name} {row}")
    lines.append(";")
    for sign, kind in (("-", "unordered"), ("+", "ordered")):
        if numbers := [str(n) for n, i in enumerate(order) if characters[i].type == kind]:
            lines.append(f"ccode {sign} {' '.join(numbers)};")
    lines.append("cnames")
    for number, index in enumerate(order):
        states = characters[index].states if characters[index].categorical else ()
        words = [_word(state.name) or f"state_{n}" for n, state in enumerate(states)]
        lines.append(f"{{{number} {' '.join([_word(labels[index]), *words])};")
    return columns.output([*lines, ";", "proc /;"])


def _measured(columns: Columns, index: int, labels: dict[int, str]) -> list[str]:
    cells = [columns.limits(taxon, index) for taxon in range(len(columns.dataset.taxa))]
    for taxon, cell in enumerate(cells):
        if isinstance(cell, Limits) and None in cell[:2]:
            columns.dropped["ranges with an open end (written as ?)"] += 1
            cells[taxon] = "?"
        elif isinstance(cell, Limits) and cell.mean is not None and cell.low != cell.high:
            columns.dropped["means beside a range"] += 1
        elif cell == "-":
            columns.dropped["inapplicable measurements (written as ?)"] += 1
    figures = [x for c in cells if isinstance(c, Limits) for x in c[:2] if x is not None]
    shift, power = -min([Decimal(0), *figures]), 0
    while (max(figures, default=0) + shift).scaleb(-power) > _LARGEST:
        power += 1
    steps = [f"plus {shift:f}"] * bool(shift) + [f"divided by {10**power}"] * bool(power)
    if steps:
        name, change = columns.dataset.characters[index].name, ", then ".join(steps)
        columns.diagnostics.append(codes.RESCALED(f'"{name}" is {change}.', character=name))
        labels[index] += f" {change}"

    def figure(x: Decimal) -> str:
        exact = (x + shift).scaleb(-power)
        columns.dropped["digits past the third decimal place"] += exact != exact.quantize(_STEP)
        return f"{exact.quantize(_STEP):f}"

    return [
        "?"
        if isinstance(cell, str)
        else "-".join(figure(x) for x in dict.fromkeys(cell[:2]) if x is not None)
        for cell in cells
    ]
