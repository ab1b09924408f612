"""How well a data set's own specimens are identified, each by the rest of the data."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from math import exp, log
from statistics import fmean

from .identify import Identifier, Observation, Performance
from .io.loading import Data, read
from .matrix import Matrix
from .matrix.specimens import published_part, specimen_values
from .matrix.summaries import decimal_places, describe, frequencies
from .model import Cell, Dataset, Sample, Specimen, Taxon, UsageError, Value, replace
from .model.views import Brief, html_table

MISNAMED_ODDS = 20
"""Of another name against its own, from which a specimen looks misnamed."""


@dataclass(frozen=True, slots=True)
class Suspect:
    """A specimen that looks misnamed."""

    specimen: str
    named: str
    named_probability: float
    likelier: str
    probability: float
    fits_nothing: bool
    """It is unlike the other taxon too, so a measurement may be wrong."""


@dataclass(frozen=True, repr=False)
class CrossValidation(Brief):
    """How a data set's specimens were identified, each while it was left out of the data."""

    specimens: int
    folds: int
    accuracy: float
    balanced_accuracy: float
    """With the taxa weighed equally."""
    log_loss: float
    sure_but_wrong: int
    """Specimens that were given another name at 99% or more."""
    confusion: dict[str, dict[str, int]]
    """By the name that specimens bear, how many were identified as each taxon."""
    misnamed: tuple[Suspect, ...]
    """The most doubtful first."""
    untested: tuple[str, ...]
    """Taxa with a single specimen and no other description."""

    def _repr_html_(self) -> str:
        names = list(dict.fromkeys(n for k, row in self.confusion.items() for n in (k, *row)))
        rows = ([k, *(str(row.get(n, 0)) for n in names)] for k, row in self.confusion.items())
        return html_table(f"Accuracy {self.accuracy:.1%}", ["named \\ identified as", *names], rows)


def cross_validate(data: Data, *, folds: int = 10) -> CrossValidation:
    """Identify each stored specimen by the rest of the data, and find those that look misnamed.

    Parameters:
        data: A data set that holds specimens, as one from `summarize` does, or its path.
        folds: Into how many parts each taxon's specimens are dealt. Each is left out in turn.

    >>> measured = sddtools.summarize("samples/maple-specimens.csv").dataset
    >>> sddtools.cross_validate(measured).specimens
    48
    """
    return tested(read(data), folds)[0]


def tested(dataset: Dataset, folds: int) -> tuple[CrossValidation, Performance]:
    if folds < 2:
        raise UsageError("Cross-validation needs at least 2 folds.")
    matrix, names = Matrix(dataset), [taxon.name for taxon in dataset.taxa]
    dealers = [_Dealer(matrix, taxon, folds) for taxon in range(len(names))]
    folds = min(folds, max((len(dealer.specimens) for dealer in dealers), default=0))
    performance, suspects = Performance(), []
    untested: dict[str, None] = {}
    for fold in range(folds):
        taxa = tuple(dealer.without(fold) for dealer in dealers)
        identifier = Identifier(replace(dataset, taxa=taxa), prior="uniform")
        held = []
        for taxon, dealer in enumerate(dealers):
            own = list(dealer.held_out(fold))
            if own and not taxa[taxon].cells:
                untested[names[taxon]] = None
            else:
                held += [(taxon, specimen) for specimen in own]
        results = identifier.identify_each((specimen for _, specimen in held), top=1)
        for (taxon, _), (result, logs) in zip(held, results, strict=True):
            performance.add(taxon, logs)
            if (odds := float(logs.max() - logs[taxon])) >= log(MISNAMED_ODDS):
                own_name = names[taxon], exp(logs[taxon])
                other = result.best.taxon, result.best.probability
                suspects.append(
                    (-odds, Suspect(result.specimen, *own_name, *other, result.fits_nothing))
                )
    if not performance.specimens:
        raise UsageError(
            "Cross-validation needs a data set that holds several specimens of a taxon. "
            "Make one from a table of them with `summarize`."
        )
    confusion: dict[str, dict[str, int]] = {}
    for (named, best), count in sorted(performance.confusion.items()):
        row = confusion.setdefault(names[named], {})
        row[names[best]] = row.get(names[best], 0) + count
    result_of_all = CrossValidation(
        specimens=performance.specimens,
        folds=folds,
        accuracy=performance.accuracy,
        balanced_accuracy=fmean(row.get(k, 0) / sum(row.values()) for k, row in confusion.items()),
        log_loss=performance.log_loss,
        sure_but_wrong=performance.sure_but_wrong,
        confusion=confusion,
        misnamed=tuple(one for _, one in sorted(suspects, key=lambda pair: pair[0])),
        untested=tuple(untested),
    )
    return result_of_all, performance


class _Dealer:
    """Deals one taxon's specimens into folds in turn, and describes the taxon without each fold."""

    def __init__(self, matrix: Matrix, taxon: int, folds: int) -> None:
        self._matrix, self._position, self._folds = matrix, taxon, folds
        self._taxon = matrix.taxa[taxon]
        self.specimens = [one for sample in self._taxon.samples for one in sample.specimens]
        self._values = {
            index: specimen_values(matrix, taxon, index)
            for index, character in enumerate(matrix.characters)
            if character.numeric and self.specimens
        }

    def held_out(self, fold: int) -> Iterator[tuple[str, list[Observation]]]:
        for row in range(fold, len(self.specimens), self._folds):
            specimen = self.specimens[row]
            if seen := list(self._observations(row, specimen)):
                yield specimen.name or f"{self._taxon.name} {row + 1}", seen

    def _observations(self, row: int, specimen: Specimen) -> Iterator[Observation]:
        for key, cell in specimen.cells.items():
            index, own = self._matrix.position.get(key), self._taxon.cells.get(key)
            if index is None or self._matrix.characters[index].excluded:
                continue
            if index in self._values:
                if values := self._values[index][row]:
                    yield Observation(index, value=fmean(values))
            elif not (own and own.has("withheld")) and (
                states := self._matrix.resolve(index, cell).states
            ):
                yield Observation(index, states)

    def without(self, fold: int) -> Taxon:
        if fold >= len(self.specimens):
            return self._taxon
        rows = [row for row in range(len(self.specimens)) if row % self._folds != fold]
        cells = {}
        for key, cell in self._taxon.cells.items():
            index = self._matrix.position.get(key)
            if index is not None and (kept := self._cell(index, cell, rows)):
                cells[key] = kept
        sample = Sample(specimens=tuple(self.specimens[row] for row in rows))
        return replace(self._taxon, cells=cells, samples=(sample,))

    def _cell(self, index: int, cell: Cell, rows: list[int]) -> Cell | None:
        """Whatever was published stays. What summarised the specimens is worked out again."""
        character, found = self._matrix.characters[index], self._matrix.cell(self._position, index)
        values: tuple[Value, ...]
        if found.measurements:
            values = tuple(published_part(found, self._values[index]))
            if values == found.measurements:
                return cell
            left = [Decimal(repr(x)) for row in rows for x in self._values[index][row]]
            if left and not values:
                values = (describe(left, decimal_places(left), character.type == "integer"),)
        elif found.states and cell.sample:
            own = (self.specimens[row].cells.get(character.id) for row in rows)
            values = frequencies(
                [one for one in own if one and self._matrix.resolve(index, one).states]
            )
        else:
            return cell
        return Cell(values=values) if values else None
