"""A data set spelt out as the rows of a table, in the grammar that reads them back."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import partial

from ..matrix import Matrix, Resolved, bits
from ..matrix.cells import without_prefix
from ..model import (
    Character,
    Dataset,
    Diagnostic,
    Estimate,
    Measurement,
    StateValue,
    TextValue,
    replace,
)
from ..model.cells import FIGURES, new_measurement
from ..model.finding import fold
from ..model.text import plain
from ..ranges.notation import format_range, parse_alternatives
from ..ranges.units import RangeError, split_unit
from ..text.frequency import SHARES
from . import codes
from .cells import is_missing
from .headings import is_plain
from .kinds import implies_kind
from .phrases import braced, reads_as_itself, status_of
from .writing import Entry


class TableRows:
    def __init__(self, dataset: Dataset, xper: bool = False) -> None:
        self._matrix, self._xper = Matrix(dataset), xper
        self._words = {key: fold(one.name) for key, one in dataset.modifiers().items()}
        self._lost: list[str] = []
        """What the cell in hand has lost."""
        self.dropped: Counter[str] = Counter()
        self.diagnostics: list[Diagnostic] = []

    def rows(self) -> Iterator[Sequence[Entry]]:
        matrix = self._matrix
        taxa = distinct_names([taxon.name for taxon in matrix.taxa], "taxon", self.diagnostics)
        columns: list[list[Entry]] = [["" if self._xper else "taxon", *taxa]]
        names = distinct_names(
            [character.name for character in matrix.characters], "character", self.diagnostics
        )
        for index, (name, character) in enumerate(zip(names, matrix.characters, strict=True)):
            cells = [matrix.cell(taxon, index) for taxon in range(len(taxa))]
            entries = self._entries(cells, self._speller(character, cells))
            unit = character.full_unit if character.numeric else ""
            heading = f"{name} ({unit})" if unit else name
            tag = self._tag(character, heading, entries)
            columns.append([f"{heading} [{tag}]" if tag else heading, *entries])
            if not self._xper and character.numeric:
                columns += _estimates(heading, cells)
        return zip(*columns, strict=True)

    def _entries(self, cells: list[Resolved], spell: Callable[[Resolved], Entry]) -> list[Entry]:
        entries = {}
        for cell, uses in Counter(cells).items():
            self._lost = []
            entries[cell] = spell(cell)
            for kind in self._lost:
                self.dropped[kind] += uses
        return [entries[cell] for cell in cells]

    def _tag(self, character: Character, heading: str, entries: list[Entry]) -> str:
        """The type, where the reader would not be sure of it."""
        if character.numeric:
            if self._xper:
                return "" if is_plain(heading) else "numeric"
            whole = all("." not in str(entry) for entry in entries if entry)
            if split_unit(heading)[1] and is_plain(heading) and character.type == "real":
                return ""
            return "integer" if character.type == "integer" and whole else "numeric"
        if not character.categorical:
            return "text"
        sure = is_plain(heading) and not implies_kind(heading)
        texts = {str(entry) for entry in entries if entry and not status_of(str(entry))}
        return "" if sure and (self._xper or (texts and max(map(len, texts)) <= 80)) else "states"

    def _speller(self, character: Character, cells: list[Resolved]) -> Callable[[Resolved], Entry]:
        if character.numeric:
            return partial(self._xper_number if self._xper else self._number, character)
        if not character.categorical:
            return self._text
        used = 0
        for cell in cells:
            used |= cell.states
        self.dropped["states that no taxon has"] += len(character.states) - used.bit_count()
        self.dropped["marks that states are ordered"] += character.type == "ordered"
        names = distinct_names(
            [state.name for state in character.states], "state", self.diagnostics
        )
        names = [n if not self._xper and reads_as_itself(n) else braced(n) for n in names]
        return partial(self._states, character, names)

    def _no_value(self, cell: Resolved) -> str:
        if cell.status == "known":
            self._lost.append("cells with nothing but a comment")
        if not self._xper:
            return "inapplicable" if cell.status == "inapplicable" else ""
        if cell.status == "inapplicable":
            return "not applicable"
        return "not described" if cell.source == "nothing" else "?"

    def _statuses(self, cell: Resolved) -> list[str]:
        also = ["unknown"] * cell.or_unknown + ["inapplicable"] * cell.or_inapplicable
        if self._xper and also:
            self._lost.append('"unknown" or "inapplicable" beside a value')
            return []
        return also

    def _text(self, cell: Resolved) -> Entry:
        values = cell.cell.all_values() if cell.cell and cell.status == "known" else ()
        text = "; ".join(plain(value.text) for value in values if isinstance(value, TextValue))
        if not text:
            return self._no_value(cell)
        return braced(text) if self._xper or status_of(text) or text[0] == "{" else text

    def _states(self, character: Character, names: list[str], cell: Resolved) -> Entry:
        if cell.misinterpreted:
            self._lost.append("misinterpreted states")
        if not cell.states or cell.cell is None:
            return self._no_value(cell)
        if self._xper:
            self._statuses(cell)
            return "&".join(names[state] for state in bits(cell.states))
        written = {v.state: v for v in cell.cell.all_values() if isinstance(v, StateValue)}
        pieces = []
        for state in bits(cell.states):
            value = written.get(character.states[state].id, StateValue(state=""))
            words = [self._words.get(use.modifier, "") for use in value.modifiers]
            often = [word for word in words if word in SHARES][:1]
            self._lost += ["modifiers"] * (len(words) - len(often))
            share = value.frequency
            percent = [f"({share.scaleb(2).normalize():f}%)"] if share and 0 < share <= 1 else []
            pieces.append(" ".join([*often, names[state], *percent]))
        return "/".join(pieces + self._statuses(cell))

    def _number(self, character: Character, cell: Resolved) -> Entry:
        if cell.status != "known":
            return self._no_value(cell)
        texts = []
        for one in cell.measurements:
            self._lost += ["modifiers"] * len(one.modifiers)
            text, loss = notation(in_own_unit(one, character), len(cell.measurements) > 1)
            texts.append(text)
            self._lost += [loss] * bool(loss)
        texts = [text for text in dict.fromkeys(texts) if text]
        if len(texts) > 1 and not _reads(" or ".join(texts)):
            self._lost.append("gaps between alternative ranges")
            figures = [x for span in cell.spans for x in span if x is not None]
            texts = [format_range(Measurement(low=min(figures), high=max(figures)))]
        if not texts:
            return "variable" if cell.variable else ""
        text = " or ".join(texts + (["variable"] * cell.variable + self._statuses(cell))[:1])
        if text.replace(".", "", 1).isdecimal():
            return Decimal(text) if str(Decimal(text)) == text else text
        return with_en_dashes(text)

    def _xper_number(self, character: Character, cell: Resolved) -> Entry:
        figures = [x for span in cell.spans for x in span if x is not None]
        if not figures:
            empty = {"not applicable": "[not applicable]", "not described": "[;]"}
            return empty.get(self._no_value(cell), "[?;?]")
        self._statuses(cell)
        if len(set(figures)) > 2 or len(cell.spans) > 1:
            self._lost.append("figures between the outermost limits")
        if any(one.open_low or one.open_high for one in cell.measurements):
            # Xper has closed ranges only, and would take "to 5" for exactly 5.
            self._lost.append("ranges with an open end")
            return "[?;?]"
        return f"[{min(figures):f};{max(figures):f}]"


def distinct_names(names: Sequence[str], kind: str, report: list[Diagnostic]) -> list[str]:
    """A table tells things apart by name alone, so a name that is taken gets its number."""
    taken, result = set(), []
    for number, given in enumerate(names, 1):
        name = given
        while not name or fold(name) in taken or (kind == "taxon" and _is_reserved(name)):
            name = f"{name} #{number}".strip()
        if name != given:
            report.append(codes.RENAMED(f'The {kind} "{given}" becomes "{name}".'))
        taken.add(fold(name))
        result.append(name)
    return result


def notation(one: Measurement, among_others: bool) -> tuple[str, str]:
    """The fullest notation that reads back, and what it leaves out."""
    for attempt, loss in _attempts(one, among_others):
        with suppress(RangeError):
            if _reads(text := format_range(attempt)):
                return text, loss
    return "", "measurements with no size"


def _attempts(one: Measurement, among_others: bool) -> Iterator[tuple[Measurement, str]]:
    if not (among_others and (one.sd or one.n or one.mean)):
        yield one, ""
    span = one.span()
    bare = new_measurement(**dict(zip(FIGURES, span, strict=True)))
    yield bare, "statistics that the notation cannot hold"
    if figures := sorted(x for x in span if x is not None and not x.is_nan()):
        outer = Measurement(low=figures[0], high=figures[-1])
        outer = outer if figures[0] < figures[-1] else Measurement(centre=figures[0])
        yield outer, "inner figures of irregular ranges"


def with_en_dashes(notation: str) -> str:
    """A spreadsheet makes a date of 3-6, and leaves 3–6 alone."""
    return re.sub(r"(?<=\d)-|(?<=.\()-", "–", notation)


def _is_reserved(name: str) -> bool:
    return is_missing(name) or fold(name) in ("taxon", "total", "unit", "units", "measure")


def _reads(text: str) -> bool:
    try:
        return bool(parse_alternatives(text, decimal="."))
    except RangeError:
        return False


def in_own_unit(one: Measurement, character: Character) -> Measurement:
    """With no statistics but those that range notation has."""
    one = without_prefix(one, character)
    if not one.statistics:
        return one
    if one.low is one.high is one.centre is None:
        low, centre, high = (
            one.statistic(f"ObserverEst{x}") for x in ("Lower", "Central", "Upper")
        )
        one = replace(one, low=low, centre=centre, high=high)
    return replace(one, statistics=())


def _estimates(heading: str, cells: list[Resolved]) -> Iterator[list[Entry]]:
    found = [cell.cell.estimate if cell.cell and cell.status == "known" else None for cell in cells]
    if any(found):
        yield [f"{heading} [estimated mean]", *(e.mean if e else None for e in found)]
        yield [f"{heading} [estimated SD]", *(e.sd if e else None for e in found)]
        yield [f"{heading} [estimated by]", *(_method(e) if e else None for e in found)]


def _method(estimate: Estimate) -> str:
    size = [f"n = {estimate.n}{' (assumed)' * estimate.n_assumed}"] if estimate.n else []
    coverage = [f"coverage {estimate.coverage:g}"] if estimate.coverage else []
    return "; ".join([estimate.method, *size, *coverage, *estimate.assumptions])
