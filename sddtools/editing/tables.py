"""Reading new data. A table's columns take the types of the characters that they match."""

import re
from contextlib import suppress
from dataclasses import replace

from ..formats import registry
from ..formats.base import Reading
from ..formats.table.layout import taxa_in_rows
from ..formats.table.reader import TableReader
from ..formats.table.states import braced, status_of
from ..io.loading import StrPath, open_source, pick
from ..model import Character, Dataset, Diagnostic, Entity, Finder, UsageError
from ..model.finding import Ambiguous
from ..model.text import escape
from ..ranges.units import split_unit
from ..tables import Grid, read_grids, split_measure
from .matching import counterpart

_TAG = re.compile(r" ?\[(?:numeric|integer|states|text)\]$", re.IGNORECASE)
_GAP = re.compile(r"( and/or |,? or | to | and |\s*[/|;,&]\s*)", re.IGNORECASE)
_NUMBERS = re.compile(r"(#?\d+) ?[-–] ?(#?\d+)")
_AROUND = re.compile(r"((?:[a-z]+ly|sometimes|often) )?(.+?)( ?\([\d.,]+ ?%?\)|\?)?", re.I)
_LONGEST = 15


def read_new(
    path: StrPath, base: Dataset, sheet: str | int | None, encoding: str | None
) -> Reading:
    with open_source(path) as source:
        if source.format not in registry.TABLES:
            return pick(source.read(encoding, dataset=sheet), sheet)
        grids = read_grids(source.path, encoding, sheet)
    if len(grids) > 1:
        sheets = ", ".join(grid.sheet for grid in grids)
        raise UsageError(f"{path} has several sheets ({sheets}). Pick one with --sheet.")
    report: list[Diagnostic] = list(grids[0].diagnostics)
    grid = _typed(_turned(grids[0], base, report), base)
    dataset, locate = TableReader(grid, report).read("")
    return Reading((dataset,), report, (locate,))


def _position(matcher: Finder, words: str) -> int | None:
    with suppress(Ambiguous):  # it is reported when the data sets are matched
        return counterpart(matcher, Entity(label=escape(words)), "")
    return None


def _turned(grid: Grid, base: Dataset, report: list[Diagnostic]) -> Grid:
    """The names of known taxa show which way round the table is."""
    taxa = Finder(base.taxa, "taxon")
    top, side = (
        sum(_position(taxa, name) is not None for name in names if re.search(r"[^\W\d]", name))
        for names in (grid.header[1:], [row[0] for row in grid.rows])
    )
    if bool(top) != bool(side):
        grid = replace(grid, header=["character" if top else "taxon", *grid.header[1:]])
    return taxa_in_rows(grid, report)


def _typed(grid: Grid, base: Dataset) -> Grid:
    characters = Finder(base.characters, "character")
    header, rows = list(grid.header), [list(row) for row in grid.rows]
    for column, heading in enumerate(header[1:], 1):
        name = _TAG.sub("", heading)
        index = _position(characters, name)
        if index is None and not split_measure(name)[1]:
            index = _position(characters, split_unit(name)[0])
        if index is None:
            continue
        character = base.characters[index]
        tag = "states" if character.categorical else "numeric" if character.numeric else "text"
        header[column] = f"{name} [{tag}]"
        if character.categorical:
            states = Finder(character.states, "state")
            known = {t: _protected(t, character, states) for t in {row[column] for row in rows}}
            for row in rows:
                row[column] = known[row[column]]
    return replace(grid, header=header, rows=rows)


def _protected(text: str, character: Character, states: Finder) -> str:
    """With known labels in braces, so that "red or brown" stays one state."""

    def is_label(words: str) -> bool:
        return bool(states.candidates(words))

    def as_label(words: str) -> str:
        if is_label(words) and not words.isdecimal():
            return braced(words)
        found = _AROUND.fullmatch(words)
        if found and is_label(found[2]) and not found[2].isdecimal():
            return f"{found[1] or ''}{braced(found[2])}{found[3] or ''}"
        return ""

    if "{" in text or (status_of(text) and not is_label(text)):
        return text
    pieces, result = _GAP.split(text), []
    while pieces:
        lengths = range(min(len(pieces), _LONGEST), 0, -2)
        length = next((n for n in lengths if as_label("".join(pieces[:n]))), 1)
        words = "".join(pieces[:length])
        if not as_label(words) and (span := _NUMBERS.fullmatch(words)):
            words = f"{span[1]} to {span[2]}"
        result += [as_label(words) or words, *pieces[length : length + 1]]
        pieces = pieces[length + 1 :]
    return _with_spans("".join(result), character, states)


def _with_spans(text: str, character: Character, states: Finder) -> str:
    """ "a to c" and "a and c" as lists, which the table reader cannot mistake for one label."""
    end = r"(\{(?:[^}]|\}\})*\}|#?\d+)"

    def spelt(found: re.Match[str]) -> str:
        names = [found[1], found[2]]
        if all(name.lstrip("#").isdecimal() and len(name) < 4 for name in names):
            first, last = sorted(int(name.lstrip("#")) for name in names)
            mark = "#" * names[0].startswith("#")
            return "/".join(f"{mark}{n}" for n in range(first, last + 1))
        ends = [_position(states, name.strip("{}")) for name in names]
        if character.type == "ordered" and ends[0] is not None and ends[1] is not None:
            first, last = sorted((ends[0], ends[1]))
            names[1:1] = (f"#{n + 1}" for n in range(first + 1, last))
        return "/".join(names)

    if re.fullmatch(end, text):
        return text
    return re.sub(r"(?<=[}\d]) and (?=[{#\d])", "/", re.sub(f"{end} to {end}", spelt, text))
