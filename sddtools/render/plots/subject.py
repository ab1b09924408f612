"""The characters and taxa that a plot is about."""

from collections.abc import Container, Sequence

from ...matrix import Matrix
from ...matrix.estimates import MatrixEstimator
from ...model import Dataset, Estimate, Finder, UsageError
from ...ranges.fitting import Settings

MOST_TAXA = 1000
_NAMED = 5


class Subject:
    """Taxa and characters are positions from 0. `notes` collects what the user should be told."""

    def __init__(
        self, dataset: Dataset, characters: Sequence[str | int], taxa: Sequence[str | int]
    ) -> None:
        self.characters = list(map(Finder(dataset.characters, "character"), characters))
        for character in (dataset.characters[index] for index in self.characters):
            if not character.numeric:
                raise UsageError(f'"{character.name}" is not a numeric character.')
        chosen = map(Finder(dataset.taxa, "taxon"), taxa)
        self.taxa = list(dict.fromkeys(chosen) or range(len(dataset.taxa)))
        self.matrix = Matrix(dataset)
        self.notes: list[str] = []

    def name(self, taxon: int) -> str:
        return self.matrix.taxa[taxon].name

    def axis_label(self, character: int) -> str:
        entry = self.matrix.characters[character]
        return f"{entry.name} ({entry.full_unit})" if entry.full_unit else entry.name

    def estimates(self, character: int) -> dict[int, Estimate]:
        """By taxon. They draw on all the taxa, so that choosing some changes no curve."""
        outcomes = MatrixEstimator(self.matrix, Settings(), keep_stored=True).column(character)
        return {outcome.taxon: outcome.estimate for outcome in outcomes if outcome.estimate}

    def keep(self, usable: Container[int], needs: str) -> None:
        """Leave out the taxa that lack what the plot needs, and say so."""
        missing = [self.name(taxon) for taxon in self.taxa if taxon not in usable]
        self.taxa = [taxon for taxon in self.taxa if taxon in usable]
        about = " and ".join(f'"{self.matrix.characters[c].name}"' for c in self.characters)
        if not self.taxa:
            raise UsageError(f"None of the taxa has {needs} for {about}.")
        if len(self.taxa) > MOST_TAXA:
            raise UsageError(
                f"{len(self.taxa):,} taxa are too many for one plot. "
                f"Choose up to {MOST_TAXA:,} with --include-taxa."
            )
        if missing:
            more = f" and {len(missing) - _NAMED:,} more" if len(missing) > _NAMED else ""
            self.notes.append(
                f"Left out, for lack of {needs}: {'; '.join(missing[:_NAMED])}{more}."
            )
