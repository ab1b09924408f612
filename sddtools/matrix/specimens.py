"""The specimens that a data set holds."""

from .grid import Matrix, by_character


def specimen_values(matrix: Matrix, taxon: int, character: int) -> list[list[float]]:
    """Each specimen's exact measurements, in the character's unit. Withheld ones are left out."""
    key, own = matrix.characters[character].id, matrix.taxa[taxon]
    cells = [specimen.cells.get(key) for sample in own.samples for specimen in sample.specimens]
    values: list[list[float]] = [[]] * len(cells)
    if key in own.cells and own.cells[key].has("withheld"):
        return values
    for cell, rows in by_character({key: cell} if cell else {} for cell in cells).get(key, ()):
        centres = (span.centre for span in matrix.resolve(character, cell).spans)
        exact = [float(x) for x in centres if x is not None and x.is_finite()]
        for row in rows:
            values[row] = exact
    return values


def stored_values(matrix: Matrix, taxon: int, character: int) -> list[float]:
    return [value for own in specimen_values(matrix, taxon, character) for value in own]
