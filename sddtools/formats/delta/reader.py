"""From the files of one data set to what they say natively."""

import re
from collections import defaultdict
from pathlib import Path

from ...matrix import Matrix
from ...model import (
    Cell,
    DataError,
    Dataset,
    Diagnostic,
    Directive,
    Locator,
    Place,
    Status,
    replace,
)
from . import codes
from .character_list import read_character_list
from .facts import Facts
from .files import Sources
from .items import ItemReader, split_items
from .kept import Keeper, choose_interpreted
from .phrases import HOMES
from .scan import RawDirective
from .text_in import label_to_markup, unknown_marks
from .types import typed_characters

_SEQUENCE_NUMBERED = re.compile(r"\s*[0-9.]+[ \t]+\*[ ]?[A-Z]{3}|\s*[0-9.]+\s*$")


def read_native(sources: Sources, path: Path) -> tuple[Dataset, list[Diagnostic], Locator]:
    diagnostics = list(sources.diagnostics)
    _continue_lists(sources)
    _refuse_unsupported(sources)
    interpreted = choose_interpreted(sources)
    by_name: dict[str, list[RawDirective]] = defaultdict(list)
    for directive in interpreted:
        by_name[directive.name].append(directive)
    if "CHARACTER LIST" not in by_name:
        message = "There is no *CHARACTER LIST here, so the data cannot be read."
        raise DataError([*diagnostics, codes.NOT_DELTA(message, Place(str(path)))])

    listed = read_character_list(by_name["CHARACTER LIST"], diagnostics)
    items = split_items(by_name.get("ITEM DESCRIPTIONS", []), diagnostics)
    characters = typed_characters(listed, by_name, items, diagnostics)
    everything = [*sources.data, *(d for run in sources.runs for d in run.directives)]
    accept_duplicates = any(d.name == "ACCEPT DUPLICATE VALUES" for d in everything)
    item_reader = ItemReader(characters, accept_duplicates, diagnostics)
    taxa = item_reader.taxa(items)
    facts = Facts(characters, taxa, diagnostics)
    for directive in interpreted:
        facts.read(directive)
        if directive.name in ("CHARACTER LIST", "ITEM DESCRIPTIONS", "CHARACTER NOTES"):
            for mark, offset in unknown_marks(directive.data):
                place = directive.file.place(directive.start + offset)
                diagnostics.append(codes.UNKNOWN_RTF(f'"{mark}" is no RTF mark.', place))

    title = next((label_to_markup(d.data)[0] for d in by_name.get("HEADING", [])), "")
    dataset = Dataset(label=title, characters=facts.characters(), taxa=facts.taxa())
    if facts.variable:
        dataset = _with_variable(dataset, facts.variable)
    kept = Keeper(sources, interpreted, dataset, diagnostics).directives()
    kept += (
        Directive(name=raw.name, data=f"#{section.rstrip()}", file=HOMES[raw.name], after=raw.name)
        for raw, section in facts.unattached
    )

    def locate(taxon: int | None, character: int | None) -> Place:
        if taxon is not None:
            return item_reader.place(items[taxon], character)
        return Place(str(path)) if character is None else listed[character].place

    return replace(dataset, directives=tuple(kept)), diagnostics, locate


def _with_variable(dataset: Dataset, implicit: set[tuple[int, str]]) -> Dataset:
    """An implicit value of the model is a state, so an implicit V is written into the cells."""
    matrix, taxa = Matrix(dataset), []
    for row, taxon in enumerate(dataset.taxa):
        cells = dict(taxon.cells)
        for index, field in sorted(implicit):
            own = taxon.cells.get(key := dataset.characters[index].id)
            is_absent = own is None and not taxon.variant_of
            applies = is_absent if field == "implicit" else own is not None and not own.values
            if applies and not matrix.is_ruled_out(row, index):
                cells[key] = replace(own or Cell(), values=(Status(code="variable"),))
        taxa.append(replace(taxon, cells=cells))
    return replace(dataset, taxa=tuple(taxa))


def _continue_lists(sources: Sources) -> None:
    """An input file that opens with # goes on with the list that was being read."""
    for index, directive in enumerate(sources.data[1:], 1):
        if not directive.name and directive.data.lstrip().startswith("#"):
            name = sources.data[index - 1].name
            sources.data[index] = RawDirective(name, directive.file, directive.start, directive.end)


def _refuse_unsupported(sources: Sources) -> None:
    for directive in [*sources.data, *(d for run in sources.runs for d in run.directives)]:
        if not directive.name and _SEQUENCE_NUMBERED.match(directive.file.text, 0, 200):
            message = "The lines of this file open with sequence numbers, which are not read."
        elif directive.name == "STATE CODES" and directive in sources.data:
            message = "STATE CODES, which puts letters for state numbers, is not read."
        else:
            continue
        raise DataError([codes.UNSUPPORTED(message, directive.place)])
