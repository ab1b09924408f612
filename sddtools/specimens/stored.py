"""The specimens that a data set holds."""

from ..matrix import Matrix


def stored_values(matrix: Matrix, taxon: int, character: int) -> list[float]:
    """Each specimen's exact measurements, in the character's unit. Withheld ones are left out."""
    key = matrix.characters[character].id
    summary = matrix.taxa[taxon].cells.get(key)
    if summary and summary.has("withheld"):
        return []
    read: dict[int, list[float]] = {}
    values: list[float] = []
    for sample in matrix.taxa[taxon].samples:
        for cell in filter(None, (specimen.cells.get(key) for specimen in sample.specimens)):
            if id(cell) not in read:
                centres = (span.centre for span in matrix.resolve(character, cell).spans)
                read[id(cell)] = [float(x) for x in centres if x is not None and x.is_finite()]
            values += read[id(cell)]
    return values
