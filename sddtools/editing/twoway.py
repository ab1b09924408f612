"""Adding new scores to a data set, cell by cell."""

from collections import Counter

from ..matrix import NOTHING, RULED_OUT, Matrix, Resolved, bits
from ..model import (
    INAPPLICABLE,
    UNKNOWN,
    Cell,
    Dataset,
    Diagnostic,
    Locator,
    Place,
    Sample,
    Status,
    Taxon,
    replace,
)
from ..model.text import unused
from ..text.lists import quoted
from . import codes
from .terms import Terms
from .values import OUTCOMES, agreed, both, shown, with_notes_of


class Merger:
    def __init__(
        self,
        base: Dataset,
        new: Dataset,
        terms: Terms,
        on_conflict: str | None,
        report: list[Diagnostic],
    ) -> None:
        self._new, self._terms, self._on_conflict, self._report = new, terms, on_conflict, report
        self._old_count = len(base.taxa)
        self._sample_ids = {sample.id for taxon in base.taxa for sample in taxon.samples}
        self.counts: Counter[str] = Counter()
        self.emptied: list[tuple[int, str, Place]] = []
        """The written cells that the new data leave empty: row, character and place."""
        self._incoming = [
            terms.cells({key: c for key, c in taxon.cells.items() if key in terms.columns})
            for taxon in new.taxa
        ]
        self._samples = [[self._restated(s, t) for s in t.samples] for t in new.taxa]
        self._matrix = Matrix(
            replace(
                base,
                characters=tuple(terms.characters),
                taxa=tuple(terms.taxa),
                concepts=terms.concepts(),
            )
        )
        # Controllers go first, so that a dependent meets the state that will govern it.
        gates = self._matrix.gates
        self._rank = {c: n for n, gate in enumerate(gates) for c in bits(gate.dependents)}
        self._controllers = {c for gate in gates for c, _ in gate.off_states}

    def _restated(self, sample: Sample, taxon: Taxon) -> Sample:
        terms = self._terms
        ids = {
            key: terms.characters[position].id
            for key, (_, position) in terms.columns.items()
            if not taxon.cells.get(key, UNKNOWN).has("withheld")
        }
        specimens = []
        for specimen in sample.specimens:
            cells = terms.cells({key: cell for key, cell in specimen.cells.items() if key in ids})
            specimens.append(replace(specimen, cells={ids[key]: c for key, c in cells.items()}))
        return replace(sample, specimens=tuple(specimens))

    def merged(self, locate: Locator) -> Dataset:
        taxa, columns = list(self._matrix.taxa), self._terms.columns
        sources = {character.id: index for index, character in enumerate(self._new.characters)}
        for index, position in enumerate(self._terms.rows):
            samples, sample_ids = self._with_samples(taxa[position], self._samples[index])
            self._taxon, self._cells = taxa[position], dict(taxa[position].cells)
            self._row = dict(self._matrix.rows[position])
            if position >= self._old_count:
                # Nobody has said that the implicit states hold for a new taxon.
                self._cells = {self._matrix.characters[c].id: UNKNOWN for c in self._row}
                self._row = {}
            self._off = self._matrix.dependencies.ruled_out(self._row)
            incoming = self._incoming[index]
            for key in sorted(incoming, key=lambda key: self._rank.get(columns[key][1], -1)):
                cell = incoming[key]
                if cell.sample:
                    cell = replace(cell, sample=sample_ids.get(cell.sample, ""))
                self._take(columns[key][1], cell, locate(index, sources[key]))
            for key in columns.keys() - incoming.keys() if position < self._old_count else ():
                old = self._row.get(columns[key][1], NOTHING)
                if old.status == "known" and old.source == "written":
                    own = self._matrix.characters[columns[key][1]].id
                    self.emptied.append((position, own, locate(index, sources[key])))
            taxa[position] = replace(self._taxon, cells=self._cells, samples=samples)
        return replace(self._matrix.dataset, taxa=tuple(taxa))

    def _with_samples(
        self, taxon: Taxon, new: list[Sample]
    ) -> tuple[tuple[Sample, ...], dict[str, str]]:
        """Specimens that are there already are not counted twice."""
        samples, ids = list(taxon.samples), {}
        for sample in new:
            same = next((s for s in samples if s.specimens == sample.specimens), None)
            ids[sample.id] = key = same.id if same else unused(sample.id, self._sample_ids)
            if same is None:
                self._sample_ids.add(key)
                samples.append(replace(sample, id=key))
        return tuple(samples), ids

    def _take(self, index: int, cell: Cell, place: Place) -> None:
        character, new = self._matrix.characters[index], self._matrix.resolve(index, cell)
        written, old = self._cells.get(character.id), self._row.get(index, NOTHING)
        if cell.has("withheld"):
            message = f"{self._taxon.name}, {character.name}: a withheld value is not merged."
            self._report.append(codes.ASSUMED(message, place))
        if new.status == "unknown":
            return
        if self._off >> index & 1 and (old.status == "unknown" or old.source == "implicit"):
            old = RULED_OUT
        withheld = written is not None and written.has("withheld")
        if old.status == "unknown" and not withheld:
            outcome = "filled"
            cell = replace(cell, note=written.note) if written and not cell.note else cell
            problem = self._shuts_out(index, new)
            has = f"has values for {problem}, which the new value rules out" if problem else ""
        elif not withheld and (same := agreed(old, new, character)) is not None:
            if old.cell in (None, same):
                self.counts["unchanged"] += 1
                return
            outcome, cell, has = "joined", same, ""
        else:
            why = {"written": "", "dependency": " by a dependency"}.get(old.source)
            value = "a withheld value" if withheld else f'"{shown(old, character)}"'
            has = f"has {value}{f' ({old.source})' if why is None else why}"
        if has:
            outcome = OUTCOMES.get(self._on_conflict or "", "")
            self._conflict(index, has, new, outcome, place)
            if outcome == "combined" and (withheld or old.status != "unknown"):
                cell = both((written if withheld else old.cell) or INAPPLICABLE, cell)
            elif outcome == "replaced" and withheld:
                cell = replace(cell, values=(*cell.values, Status(code="withheld")))
            elif outcome == "replaced":
                cell, lost = with_notes_of(written, cell)
                for note in lost:
                    message = f"{self._taxon.name}, {character.name}: {quoted(note)}."
                    self._report.append(codes.NOTE_DROPPED(message, place))
        self.counts[outcome] += 1
        if outcome not in ("kept", ""):
            if cell.estimate or cell.derived:
                cell = replace(cell, estimate=None, derived="")
            self._cells[character.id] = cell
            self._row[index] = new if cell is new.cell else self._matrix.resolve(index, cell)
            if index in self._controllers:
                self._off = self._matrix.dependencies.ruled_out(self._row)

    def _shuts_out(self, index: int, new: Resolved) -> str:
        if index not in self._controllers:
            return ""
        off = self._matrix.dependencies.ruled_out(self._row | {index: new}) & ~self._off
        cells = ((c, self._row.get(c, NOTHING)) for c in bits(off))
        filled = (c for c, cell in cells if cell.status == "known" and cell.source != "implicit")
        return ", ".join(f'"{self._matrix.characters[c].name}"' for c in filled)

    def _conflict(self, index: int, has: str, new: Resolved, outcome: str, place: Place) -> None:
        character, taxon = self._matrix.characters[index], self._taxon.name
        message = (
            f"{taxon}, {character.name}: the data set {has}; the new value is "
            f'"{shown(new, character)}".{f" {outcome.capitalize()}." if outcome else ""}'
        )
        code = codes.SETTLED if outcome else codes.CONFLICT
        self._report.append(code(message, place, taxon=taxon, character=character.name))
