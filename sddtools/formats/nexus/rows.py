"""The MATRIX command: each taxon's scores.

A bad score is left unknown. So is a whole row of the wrong length, since nothing shows which of
its scores are out of place.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from . import codes
from .building import Score
from .scores import GROUP, Parts, Scorer
from .syntax import QUOTED, Command, Source, name_key, unquoted

_NAME = re.compile(rf"""\s*({QUOTED}|"[^"\n]*"|\S+)""")
_SYMBOL = re.compile(rf"(\s*)({GROUP}|\S)")
_WORD = re.compile(rf"(\s*)({GROUP}|{QUOTED}|[^\s(){{}}]+|\S)")
_LETTERS = re.compile(r"[^\W\d]{2}")
_NAME_LIKE = re.compile(r"""[a-z_'"]|[^\x00-\x7f]|[A-Z]{3}""")
_CAPITALISED = re.compile(r"[A-Z][a-z]{2}")
_JOINED_NAME = re.compile(r"(?<![^\W\d])[^\W\d][a-z]{2}")


@dataclass
class RawRow:
    name: str
    start: int
    scores: list[Score | Parts] = field(default_factory=list)
    is_spoilt: bool = False


class RowReader:
    def __init__(self, source: Source, matrix: Command, scorer: Scorer) -> None:
        self._source, self._scorer = source, scorer
        self._text, self._base = matrix.text.rstrip(), matrix.start
        self._entry = _WORD if scorer.by_words else _SYMBOL
        self._interleaved, self._turned = scorer.is_on("INTERLEAVE"), scorer.is_on("TRANSPOSE")
        self._names: set[str] = set()
        self._first: list[Score | Parts] = []
        self.row_names: list[str] = []
        """Those of the characters, if the matrix is transposed."""

    def common_width(self) -> int:
        """How many scores follow the name on every line, or 0 if the lines differ."""
        lines = ((_NAME.match(line), line) for line in self._text.split("\n"))
        widths = {len(self._entry.findall(line, name.end())) for name, line in lines if name}
        return widths.pop() if len(widths) == 1 else 0

    def read(
        self, taxa: Sequence[str], taxon_count: int, width: int, labelled: bool = True
    ) -> list[RawRow]:
        if not taxa and (self._turned or not labelled):
            what = "A transposed matrix" if self._turned else "A matrix with NOLABELS"
            raise self._source.error(f"{what} needs TAXLABELS.", self._base)
        if self._turned:
            rows = self._rows([str(n + 1) for n in range(width)], width, len(taxa), labelled)
            if len(rows) != width:
                raise self._source.error("The transposed matrix cannot be read.", self._base)
            self.row_names = [row.name for row in rows]
            rows = [RawRow(n, self._base, [r.scores[i] for r in rows]) for i, n in enumerate(taxa)]
        else:
            rows = self._rows(taxa, taxon_count, width, labelled)
        if taken := [f'"{sign}" as {what}' for sign, what in self._scorer.undeclared.items()]:
            message = f"FORMAT does not declare all the symbols. Read: {', '.join(taken)}."
            self._source.report(message, self._base, codes.NONSTANDARD)
        return rows

    def _rows(self, names: Sequence[str], height: int, width: int, labelled: bool) -> list[RawRow]:
        report = self._source.report
        self._names = set() if self._turned else {name_key(n) for n in names if not n.isdecimal()}
        rows: dict[str, RawRow] = {}
        position = turn = 0
        while found := _NAME.match(self._text, position):
            name = unquoted(found[1]) if labelled else names[turn % len(names)]
            position, start = found.end() if labelled else found.start(1), found.start(1)
            row = rows.setdefault(name_key(name), new := RawRow(name, self._base + start))
            if row is not new and not self._interleaved:
                message = f'"{name}" has a second row, but FORMAT has no INTERLEAVE.'
                if len(row.scores) < width:  # together they must still come out right
                    report(message, new.start, codes.NONSTANDARD)
                else:
                    report(message, new.start)
                    row = new
            self._first = self._first if turn else row.scores
            position = self._fill(row, position, width, turn % (height or 1), labelled)
            turn += 1
        for row in rows.values():
            if len(row.scores) < width and not row.is_spoilt:
                message = f'"{row.name}" has {len(row.scores)} of the {width} scores.'
                report(message, row.start)
            if row.is_spoilt or len(row.scores) < width:
                row.scores = [None] * width
        if height and len(rows) != height:
            report(f"The matrix has {len(rows)} rows, and DIMENSIONS says {height}.", self._base)
        return list(rows.values())

    def _fill(self, row: RawRow, position: int, width: int, turn: int, labelled: bool) -> int:
        """Read scores into the row, and return where the next row starts."""
        text, scores, scorer = self._text, row.scores, self._scorer
        before, faults = len(scores), []
        while len(scores) < width and (found := self._entry.match(text, position)):
            if "\n" in found[1] and (
                (self._interleaved and len(scores) > before)
                or (labelled and self._opens_row(position))
            ):
                break
            try:
                if not scorer.is_match(found[2]):
                    scores.append(scorer.score(found[2], turn if self._turned else len(scores)))
                elif len(scores) < len(self._first):
                    scores.append(self._first[len(scores)])
                else:
                    raise ValueError("the match character has nothing above it to match")
            except ValueError as cause:
                scores.append(None)
                message = f'"{row.name}", score {len(scores)} of {width}: {cause}.'
                faults.append((message, self._base + found.start(2)))
            position = found.end()
        if labelled and self._runs_on(position):
            faults = [*faults[:1], (f'"{row.name}" has more than {width} scores.', row.start)]
            row.is_spoilt = True
            position = end if (end := text.find("\n", position)) >= 0 else len(text)
        for fault in faults:
            self._source.report(*fault)
        return position

    def _opens_row(self, position: int) -> bool:
        """Whether the next line starts with a name, and does not carry on the row before it."""
        found = _NAME.match(self._text, position)
        assert found
        word, scorer = found[1], self._scorer
        is_known = name_key(unquoted(word)) in self._names
        if is_known and (scorer.by_words or not scorer.declares(word)):
            return True
        if scorer.by_words:
            return scorer.continuous and bool(_LETTERS.search(word))
        if scorer.declares(word):
            return bool(_CAPITALISED.match(word))
        return bool(_NAME_LIKE.search(word))

    def _runs_on(self, position: int) -> bool:
        """Whether the line goes on with something other than the next taxon's name."""
        after = _NAME.match(self._text, position)
        if not after or "\n" in self._text[position : after.start(1)]:
            return False
        if after.start(1) == position:
            return not _JOINED_NAME.match(self._text, position)
        return not _LETTERS.search(after[1])
