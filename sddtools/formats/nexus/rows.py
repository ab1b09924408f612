"""The FORMAT and MATRIX commands: each taxon's scores."""

import re
from decimal import Decimal, InvalidOperation

from ...model import Measurement, Statistic, Status
from .syntax import QUOTED, Block, Source, name_key, unquoted

Score = Status | Measurement | tuple[tuple[int, ...], bool] | None
"""A tuple holds the positions of states, and whether they are uncertain. None is missing."""

_NAME = re.compile(rf"""\s*({QUOTED}|"[^"\n]*"|\S+)""")
_GROUP = r"\([^()]*\)|\{[^{}]*\}"
_SYMBOL = re.compile(rf"(\s*)({_GROUP}|\S)")
_WORD = re.compile(rf"(\s*)({_GROUP}|{QUOTED}|[^\s(){{}}]+|\S)")
_ITEMS = {"MIN", "MAX", "AVERAGE", "MEDIAN", "SAMPLESIZE", "VARIANCE", "STDERROR"}


class RowReader:
    def __init__(self, source: Source, block: Block, state_labels: dict[int, list[str]]) -> None:
        self._source, self._matrix, self._labels = source, block.get("MATRIX"), state_labels
        self._format = settings = block.get("FORMAT").settings()
        self.continuous = settings.get("DATATYPE", "").upper() == "CONTINUOUS"
        self._fold = str if self._on("RESPECTCASE") else str.upper
        self._missing, self._gap, self._match = (
            self._fold(settings.get(name, default).strip("'\""))
            for name, default in (("MISSING", "?"), ("GAP", "-"), ("MATCHCHAR", ""))
        )
        listed = re.sub(r"""[\s'"]""", "", settings.get("SYMBOLS", "")) or "0~9"
        listed = re.sub(r"(\w)~(\w)", _spelt_range, self._fold(listed))
        self.symbols = [s for s in dict.fromkeys(listed) if s not in (self._missing, self._gap)]
        equated = self._fold(settings.get("EQUATE", "").strip("'\""))
        self._equates = dict(re.findall(rf"(\S)\s*=\s*({_GROUP}|\S)", equated))
        self._items = re.findall(r"\w+", settings.get("ITEMS", "AVERAGE").upper())
        self._by_words = self.continuous or self._on("TOKENS")
        self._known: dict[tuple[str, int], Score] = {}
        self.row_names: list[str] = []
        """Those of the characters, if the matrix is transposed."""

    def _on(self, name: str) -> bool:
        return not self._format.get(name, "no").upper().startswith("N")

    def read(
        self, taxa: list[str], taxon_count: int, width: int
    ) -> list[tuple[str, int, list[Score]]]:
        """Each taxon's name, offset and scores."""
        if not self._on("TRANSPOSE"):
            return self._rows(taxa, taxon_count, width, turned=False)
        if not taxa:
            raise self._source.error("A transposed matrix needs TAXLABELS.", self._matrix.start)
        rows = self._rows([str(n + 1) for n in range(width)], width, len(taxa), turned=True)
        self.row_names = [name for name, _, _ in rows]
        return [(n, self._matrix.start, [r[2][i] for r in rows]) for i, n in enumerate(taxa)]

    def _rows(
        self, names: list[str], height: int, width: int, turned: bool
    ) -> list[tuple[str, int, list[Score]]]:
        text, base, error = self._matrix.text.rstrip(), self._matrix.start, self._source.error
        interleaved, entry = self._on("INTERLEAVE"), _WORD if self._by_words else _SYMBOL
        unlabelled = self._on("NOLABELS") or self._format.get("LABELS", "").upper() == "NO"
        if unlabelled and not names:
            raise error("A matrix with NOLABELS needs TAXLABELS.", base)
        rows: dict[str, tuple[str, int, list[Score]]] = {}
        first: list[Score] = []
        position = turn = 0
        while found := _NAME.match(text, position):
            name = names[turn % len(names)] if unlabelled else unquoted(found[1])
            position, turn = found.start(1) if unlabelled else found.end(), turn + 1
            start = base + found.start(1)
            if name_key(name) in rows and not interleaved:
                raise error(f'"{name}" has a second row, but FORMAT has no INTERLEAVE.', start)
            row = rows.setdefault(name_key(name), (name, start, []))[2]
            first = row if turn == 1 else first
            before = len(row)
            while len(row) < width and (found := entry.match(text, position)):
                if interleaved and "\n" in found[1] and len(row) > before:
                    break
                try:
                    if self._fold(found[2]) != self._match:
                        character = (turn - 1) % height if turned else len(row)
                        row.append(self._score(found[2], character))
                    elif len(row) < len(first):
                        row.append(first[len(row)])
                    else:
                        raise ValueError("the match character has nothing above it to match")
                except ValueError as cause:
                    if "\n" in found[1] and row:
                        cause = ValueError(f"{cause}, or the row has too few scores")
                    message = f'"{name}", score {len(row) + 1} of {width}: {cause}.'
                    raise error(message, base + found.start(2)) from None
                position = found.end()
            after = _NAME.match(text, position)
            on_this_line = after and "\n" not in text[position : after.start(1)] and not unlabelled
            if (
                after
                and on_this_line
                and (after.start(1) == position or not re.search(r"[^\W\d]{2}", after[1]))
            ):
                raise error(f'"{name}" has more than {width} scores.', base + position)
        for name, start, row in rows.values():
            if len(row) < width:
                raise error(f'"{name}" has {len(row)} of the {width} scores.', start)
        if height and len(rows) != height:
            raise error(f"The matrix has {len(rows)} rows, and DIMENSIONS says {height}.", base)
        return list(rows.values())

    def _score(self, text: str, character: int) -> Score:
        key = text, character if self._by_words else 0
        if key not in self._known:
            meant = self._equates.get(self._fold(text), self._fold(text))
            if meant == self._missing:
                self._known[key] = None
            elif meant == self._gap:
                self._known[key] = Status(code="inapplicable")
            elif self.continuous:
                self._known[key] = self._measurement(meant)
            else:
                self._known[key] = self._states(meant, character)
        return self._known[key]

    def _states(self, text: str, character: int) -> Score:
        """Position -1 stands for a gap among the states."""
        grouped = len(text) > 1 and text[0] in "({"
        inner = text[1:-1] if grouped else text
        labels = [name_key(label) for label in self._labels.get(character, ())]
        found: list[int] = []
        spans = False
        for word in re.findall(rf"{QUOTED}|~|[^\s,~]+" if self._by_words else r"[^\s,/&]", inner):
            if word == "~" and found:
                spans = True
                continue
            if self._by_words and name_key(unquoted(word)) in labels:
                state = labels.index(name_key(unquoted(word)))
            elif word in self.symbols:
                state = self.symbols.index(word)
            elif word == self._missing:
                return None
            elif word == self._gap:
                state = -1
            else:
                raise ValueError(f'"{word}" is not among the symbols "{"".join(self.symbols)}"')
            found += [*range(found[-1] + 1, state), state] if spans else [state]
            spans = False
        if not found:
            raise ValueError(f'"{text}" holds no state')
        return tuple(dict.fromkeys(found)), text[0] == "{" or (grouped and "/" in inner)

    def _measurement(self, text: str) -> Score:
        words = text.strip("()").replace(",", " ").split()
        if len(words) != len(self._items):
            raise ValueError(f'"{text}" does not give the items {" ".join(self._items)}')
        given = {}
        for item, word in zip(self._items, words, strict=True):
            if word not in (self._missing, self._gap):
                try:
                    given[item] = Decimal(word)
                except InvalidOperation:
                    raise ValueError(f'"{word}" is not a number') from None
                if not given[item].is_finite() or abs(given[item].adjusted()) > 300:
                    raise ValueError(f'"{word}" is not a usable number')
        if not given:
            return Status(code="inapplicable") if set(words) == {self._gap} else None
        if len(self._items) == 1 and self._items[0] in ("AVERAGE", "STATES"):
            return Measurement(centre=given[self._items[0]])
        if unknown := given.keys() - _ITEMS:
            raise ValueError(f"the item {min(unknown)} is not one that is read")
        if given.get("VARIANCE", 0) < 0:
            raise ValueError("the variance is negative")
        low, high = given.get("MIN"), given.get("MAX")
        lone = low == high
        return Measurement(
            low=None if lone else low,
            high=None if lone else high,
            centre=low if lone else None,
            open_low=low is None and not lone,
            open_high=high is None and not lone,
            mean=given.get("AVERAGE"),
            median=given.get("MEDIAN"),
            n=given.get("SAMPLESIZE"),
            sd=given["VARIANCE"].sqrt() if "VARIANCE" in given else None,
            statistics=(Statistic(type="SEMean", value=given["STDERROR"]),)
            if "STDERROR" in given
            else (),
        )


def _spelt_range(found: re.Match[str]) -> str:
    return "".join(filter(str.isalnum, map(chr, range(ord(found[1]), ord(found[2]) + 1))))
