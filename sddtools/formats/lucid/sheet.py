"""Lucid's CSV: entities across the top, and a row for each state or numeric feature."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from pathlib import Path

from ...model import Code, DataError, Place
from ...model.finding import fold
from ...tables import Entry, write_grid
from ...tables.sources import read_sheets
from ..interactive import MAX_DEPTH
from . import codes
from .key import NOT_SCOPED, PRESENT, SCORES, UNCERTAIN, Item, Key, Range, walk

_Cell = tuple[int, str]
"""A line, and the text."""
_PADDING = r"(?:\.0+)?(?:[eE][-+]?0+)?"
_SCORE = re.compile(rf"[0-6](?:{_PADDING}|(?::[^:]*){{4}})")
_PATH = re.compile(r".*(?:\S:\S.*|\S#)")
_TABLE_CORNERS = ("taxon", "taxa", "character", "characters", "species", "specimen", "id")
_WORD = re.compile(r"[^\W\d]{2}")
_RATIO = "∶"


def _table(path: Path, encoding: str | None) -> tuple[list[list[_Cell]], list[_Cell]]:
    """With the features down the side, whichever way the file has them; and remarks' headings."""
    rows = read_sheets(path, encoding)[0].rows
    # Titles and footnotes fill one cell. A header of one entity does too, but not the first.
    rows = [(line, row) for line, row in rows if any(row[1:]) or _PATH.fullmatch(row[0])]
    width = max((len(row) for _, row in rows), default=0)
    padded = ([(line, text) for text in row + [""] * (width - len(row))] for line, row in rows)
    columns = [list(one) for one in zip(*padded, strict=True) if any(text for _, text in one)]
    names = [one for one in columns if not one[0][1] and _holds_words(one)]
    if len(names) == 1 and not _holds_words(columns[0]):
        columns.sort(key=lambda one: one is not names[0])
    remarks = [one for one in columns[1:] if _holds_words(one)]
    if len(remarks) * 2 < len(columns):  # or it is a table of words
        columns = [one for one in columns if one not in remarks]
    table = [list(row) for row in zip(*columns, strict=True)]
    if len(table) < 2 or len(columns) < 2:
        return [], []
    is_turned = _feature_signs(table[0]) > _feature_signs(columns[0])
    return columns if is_turned else table, [one[0] for one in remarks if one not in columns]


def _holds_words(column: list[_Cell]) -> bool:
    texts = {text for _, text in column[1:] if text}
    return any(map(_WORD.search, texts)) and not any(map(_SCORE.fullmatch, texts))


def _feature_signs(names: list[_Cell]) -> tuple[bool, float]:
    """Entities have paths too, but no #, and seldom all of them."""
    texts = [text for _, text in names[1:]]
    paths = sum(bool(_PATH.fullmatch(text)) for text in texts)
    return any(text.endswith("#") for text in texts), paths / len(texts)


def recognises(path: Path) -> bool:
    with path.open("rb") as file:
        if b"<lif3_key" in file.read(4096).replace(b"\0", b""):
            return False
    try:
        table, _ = _table(path, None)
    except DataError:
        return False
    if not table or fold(table[0][0][1]) in _TABLE_CORNERS:
        return False
    cells = Counter(text for row in table[1:] for _, text in row[1:] if text)
    scores = sum(count for text, count in cells.items() if _SCORE.fullmatch(text))
    names = [row[0] for row in table]
    # A table of counts may have headings such as "Stamen#", but then no ranges like Lucid's.
    shaped = any(":" in text for text in cells) or any(":" in text for _, text in names[1:])
    return shaped and _feature_signs(names)[1] > 0.7 and scores > 0.7 * cells.total()


def parse(path: Path, encoding: str | None) -> Key:
    key = Key(str(path))
    (header, *rows), remarks = _table(path, encoding)
    found: dict[tuple[str, ...], Item] = {}

    def report(code: Code, line: int, message: str) -> None:
        key.diagnostics.append(code(message, Place(key.file, line)))

    for line, heading in remarks:
        report(codes.REMARKS, line, f'The column "{heading}" holds no scores, and is not read.')
    if _feature_signs(header) == _feature_signs([header[0], *(row[0] for row in rows)]):
        message = f'Both sides hold paths; "{header[1][1]}" and those beside it are read as taxa.'
        report(codes.ORIENTATION, header[0][0], message)

    def item_at(cell: _Cell, top: list[Item], leaf: Item) -> Item | None:
        line, text = cell
        *groups, leaf.name = (
            step.strip() for step in text.removesuffix("#" * (leaf.kind == "numeric")).split(":")
        )
        leaf.line = line
        if len(groups) > MAX_DEPTH:
            report(codes.STRUCTURE, line, f'"{leaf.name}" is nested over {MAX_DEPTH} deep.')
            return None
        if not leaf.name or (leaf.kind == "state" and not groups):
            form = "a name" if leaf.kind == "entity" else "Feature:State or Feature#"
            report(codes.STRUCTURE, line, f'"{text}" stands where {form} should.')
            return None
        kind = "entity" if leaf.kind == "entity" else "feature"
        for depth, name in enumerate(groups, 1):
            group = Item("entity" if kind == "entity" else "feature", name, line)
            if found.setdefault((kind, *groups[:depth]), group) is group:
                top.append(group)
            top = found[kind, *groups[:depth]].children
        item = found.setdefault((leaf.kind, *groups, leaf.name), leaf)
        if item in named:
            report(codes.STRUCTURE, line, f'"{text}" is given twice.')
            return None
        named.add(item)
        top += [item] * (item is leaf)
        return item

    named: set[Item] = set()
    entities = [item_at(cell, key.entities, Item("entity", "")) for cell in header[1:]]
    for name, *cells in rows:
        if [text for _, text in cells] == [text for _, text in header[1:]] and not name[1]:
            continue
        item = item_at(name, key.features, Item("numeric" if name[1][-1:] == "#" else "state", ""))
        for entity, (line, text) in zip(entities, cells, strict=True):
            if not item or not entity or text == "0":
                continue
            code, *figures = text.split(":")
            score = SCORES.get(re.sub(rf"(?<=^\d){_PADDING}$", "", code))
            bare = item.kind == "state" or (not figures and score in (0, UNCERTAIN, NOT_SCOPED))
            if score is None or len(figures) != (0 if bare else 4):
                fault = f'"{text}" is not a score' if text else "the score is missing"
                report(codes.SCORE, line, f'{entity.name}, "{name[1]}": {fault}.')
            elif score and item.kind == "state":
                item.scores[entity] = score
            elif score:
                item.ranges[entity] = [Range(score, tuple(figures), line)]
    return key


def _paths(items: list[Item], key: Key, above: str = "") -> Iterator[tuple[Item, str]]:
    taken: set[str] = set()
    for item in items:
        name = stem = re.sub(r"#$", "#.", item.name.replace(":", _RATIO))
        while fold(name) in taken:
            name = f"{name} ({len(taken) + 1})" if name == stem else f"{name}′"
        taken.add(fold(name))
        if name != item.name:
            key.diagnostics.append(codes.RENAMED(f'"{item.name}" becomes "{name}".'))
        yield item, above + name
        yield from _paths(item.children, key, f"{above}{name}:")


def _range(rows: Sequence[Range], dropped: Counter[str]) -> Entry:
    if len(rows) > 1:
        dropped["gaps between alternative ranges"] += 1
        columns = zip(*(row.figures for row in rows), strict=True)
        ends = zip((min, min, max, max), columns, strict=True)
        rows = [Range(PRESENT, tuple(end(column, key=Decimal) for end, column in ends))]
    return ":".join([str(rows[0].score), *rows[0].figures]) if rows else 0


def serialise(key: Key, dropped: Counter[str]) -> bytes:
    features = [item for item, _ in walk(key.features)]
    scored = {entity for item in features for entity in (*item.scores, *item.ranges)}
    entities = {e: path for e, path in _paths(key.entities, key) if e in scored or not e.children}
    rows: list[list[Entry]] = [["", *entities.values()]]
    for item, path in _paths(key.features, key):
        if item.kind == "state":
            rows.append([path, *(item.scores.get(entity, 0) for entity in entities)])
        elif item.kind == "numeric":
            rows.append([f"{path}#", *(_range(item.ranges.get(e, ()), dropped) for e in entities)])
    return write_grid(rows, ".csv")
