"""Writing NEXUS."""

from collections.abc import Iterator, Sequence

from ...model import Dataset
from ..base import Output, WriteOptions
from .columns import SYMBOLS, Columns, Limits


def write_nexus(datasets: Sequence[Dataset], options: WriteOptions) -> Output:
    """One matrix, because many programs refuse a file that has a continuous one too."""
    columns = Columns(datasets, options, "nexus", coded=True)
    if columns.discrete:
        kind = "numeric characters (--to nexus-continuous keeps them)"
        columns.dropped[kind] += len(columns.continuous)
        columns.continuous = []
    return _write(columns)


def write_nexus_continuous(datasets: Sequence[Dataset], options: WriteOptions) -> Output:
    return _write(Columns(datasets, options, "nexus"))


def _printable(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def _quoted(text: str) -> str:
    return "'" + _printable(text).replace("'", "''") + "'"


def _write(columns: Columns) -> Output:
    names = list(map(_quoted, columns.taxon_names(_printable)))
    both = bool(columns.discrete and columns.continuous)
    lines = ["#NEXUS", "", '[A label starts with "#" and its number in the source data.]', ""]
    lines.append("BEGIN TAXA;")
    if columns.dataset.label:
        lines.append(f"  TITLE {_quoted(columns.dataset.name)};")
    lines += [f"  DIMENSIONS NTAX={len(names)};", "  TAXLABELS"]
    lines += [*(f"    {name}" for name in names), "  ;", "END;"]
    if columns.discrete:
        lines += _discrete(columns, names, both)
    if columns.continuous:
        lines += _continuous(columns, names)
    return columns.output(lines)


def _block(
    columns: Columns, title: str, form: str, chosen: list[int], rows: dict[str, str]
) -> Iterator[str]:
    yield from ("", "BEGIN CHARACTERS;", f"  TITLE {title};", f"  DIMENSIONS NCHAR={len(chosen)};")
    yield from (f"  FORMAT {form};", "  CHARSTATELABELS")
    for number, index in enumerate(chosen, 1):
        states = list(map(_quoted, columns.state_names(index)))
        label = _quoted(f"#{columns.number(index)} {columns.label(index)}")
        end = "," * (number < len(chosen))
        yield f"    {number} {' '.join([label, '/', *states]) if states else label}{end}"
    yield from ("  ;", "  MATRIX")
    width = max(map(len, rows))
    yield from (f"    {name:{width}}  {row}" for name, row in rows.items())
    yield from ("  ;", "END;")


def _discrete(columns: Columns, names: list[str], titled: bool) -> Iterator[str]:
    most = max(len(columns.state_names(index)) for index in columns.discrete)
    symbols = " ".join(SYMBOLS[: max(2, most)])
    rows = {
        name: "".join(columns.states(taxon, index, "()", "{}") for index in columns.discrete)
        for taxon, name in enumerate(names)
    }
    form = f'DATATYPE=STANDARD MISSING=? GAP=- SYMBOLS="{symbols}"'
    yield from _block(columns, "Categorical", form, columns.discrete, rows)
    kinds: dict[str, list[str]] = {}
    for number, index in enumerate(columns.discrete, 1):
        kinds.setdefault("ord" if columns.is_ordered(index) else "unord", []).append(str(number))
    if "ord" in kinds:
        listed = ", ".join(f"{kind}: {' '.join(numbers)}" for kind, numbers in kinds.items())
        link = " (CHARACTERS = Categorical)" * titled
        yield from ("", "BEGIN ASSUMPTIONS;", f"  TYPESET * types{link} = {listed};", "END;")


def _continuous(columns: Columns, names: list[str]) -> Iterator[str]:
    grid = [[columns.limits(t, index) for index in columns.continuous] for t in range(len(names))]
    known = [cell for row in grid for cell in row if isinstance(cell, Limits)]
    items = ["MIN", "MAX", "AVERAGE"][: 2 + any(cell.mean is not None for cell in known)]
    single = all(cell.low == cell.high for cell in known)

    def entry(cell: Limits | str) -> str:
        figures: list[object] = [cell] * 3 if isinstance(cell, str) else list(cell)
        if isinstance(cell, Limits) and cell.low == cell.high == cell.mean and not single:
            figures[:2] = None, None  # a lone mean says nothing of the limits
        words = ["?" if x is None else x if isinstance(x, str) else f"{x:f}" for x in figures]
        return words[0] if single else f"({' '.join(words[: len(items)])})"

    form = "DATATYPE=CONTINUOUS MISSING=? GAP=-" + ("" if single else f" ITEMS=({' '.join(items)})")
    rows = {name: " ".join(map(entry, row)) for name, row in zip(names, grid, strict=True)}
    yield from _block(columns, "Continuous", form, columns.continuous, rows)
