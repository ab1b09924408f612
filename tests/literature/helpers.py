from sddtools.text.cells import CellWords


def cells(dataset, row=0, numeric=True):
    words, own = CellWords(dataset), dataset.taxa[row].cells
    wanted = (c for c in dataset.characters if c.id in own and c.numeric == numeric)
    return "; ".join(f"{c.name}: {words.cell(own[c.id], c)}".replace('"', "") for c in wanted)
