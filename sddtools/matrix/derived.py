"""Implicit and inherited values, written out for formats that have neither."""

from ..model import UNKNOWN, Cell, Dataset, replace
from .cells import Resolved
from .grid import Matrix


def spell_out(dataset: Dataset) -> Dataset:
    """Write implicit and inherited values into the cells, marked as derived."""
    if not _has_unwritten_values(dataset):
        return dataset
    matrix = Matrix(dataset)
    marked: dict[Resolved, Cell] = {}
    taxa = []
    for taxon, row in zip(dataset.taxa, matrix.rows, strict=True):
        cells = dict(taxon.cells)
        for index, resolved in row.items():
            character = dataset.characters[index].id
            if resolved.source == "written" or resolved.cell is None:
                continue
            if dataset.characters[index].ratio and not taxon.variant_of:
                continue  # it follows the specimens, wherever they go
            if character in cells:
                # The character is named with no value; its note stays.
                values = tuple(resolved.cell.all_values())
                cells[character] = replace(cells[character], values=values, derived="values")
            else:
                if resolved not in marked:
                    marked[resolved] = replace(resolved.cell, derived="cell")
                cells[character] = marked[resolved]
        taxa.append(replace(taxon, cells=cells))
    return replace(dataset, taxa=tuple(taxa))


def fold_derived(spelt: Dataset, *, missing_is_unknown: bool = True) -> Dataset:
    """Undo `spell_out`, keeping whatever was edited in between as a written value.

    Where every taxon was spelt out, a cell that is now missing was deleted, and is unknown.
    """
    if not _has_unwritten_values(spelt) and not any(
        cell.derived for taxon in spelt.taxa for cell in taxon.cells.values()
    ):
        return spelt
    folded = [
        replace(
            taxon,
            cells={
                character: replace(cell, values=(), derived="") if cell.derived else cell
                for character, cell in taxon.cells.items()
                if cell.derived != "cell"
            },
        )
        for taxon in spelt.taxa
    ]
    again = spell_out(replace(spelt, taxa=tuple(folded)))
    mains = {taxon.id: taxon.cells for taxon in spelt.taxa if taxon.id}
    for row, (was, now) in enumerate(zip(spelt.taxa, again.taxa, strict=True)):
        deleted = sorted(now.cells.keys() - was.cells.keys()) if missing_is_unknown else ()
        edits = dict.fromkeys(deleted, UNKNOWN)
        for character, cell in was.cells.items():
            if cell.derived and cell != now.cells.get(character):
                if _was_inherited(cell, mains.get(was.variant_of, {}).get(character)):
                    continue
                edits[character] = replace(cell, derived="")
        if edits:
            folded[row] = replace(folded[row], cells=folded[row].cells | edits)
    return replace(spelt, taxa=tuple(folded))


def _was_inherited(cell: Cell, main: Cell | None) -> bool:
    """The first release wrote the main item's values where a variant had only a comment."""
    return cell.derived == "values" and main is not None and cell.values == (*main.all_values(),)


def _has_unwritten_values(dataset: Dataset) -> bool:
    return any(c.implicit or c.implicit_if_named for c in dataset.characters) or any(
        taxon.variant_of for taxon in dataset.taxa
    )
