"""Taxa, new or changed by an overlay."""

from collections.abc import Sequence
from functools import partial

from ...files.yamltext import REPEATED_KEY, Map, Node
from ...model import Taxon, replace, taxon_id
from .amend import amend_cell
from .decode import Decoder, Unreadable, entries, line_of, mapping
from .names import Roster
from .read_cells import CellReader
from .read_characters import refuse_new_id
from .syntax import ABOUT


class TaxonReader:
    def __init__(
        self, decoder: Decoder, cells: CellReader, base: Sequence[Taxon], overlay: bool
    ) -> None:
        self._decoder = decoder
        self._cells = cells
        self._overlay = overlay
        self._published = base
        self._base = Roster(base, "taxon", {}, overlay)
        self._base_names = {taxon.name.casefold() for taxon in base}
        self._ids = {taxon.id for taxon in base}
        self._keys: dict[str, int] = {}
        self._variants: list[tuple[int, Node, int]] = []
        self.taxa = list(base)
        self.places: dict[int, tuple[int, list[str], list[int]]] = {}
        """For each taxon in this file, its line, and its cells' keys and lines."""

    def read(self, changed: Map, new: Map) -> None:
        for section, read in ((changed, self._change), (new, self._add)):
            for key, node, line in entries(section):
                self._decoder.taxon = key
                self._decoder.attempt(partial(read, key, line), node, line)
        roster = Roster(list(self.taxa), "taxon", self._keys, self._overlay)
        for index, node, line in self._variants:
            self._decoder.taxon = self.taxa[index].name
            main = self._decoder.attempt(roster.id, node, line, "variant_of") if node else ""
            self.taxa[index] = replace(self.taxa[index], variant_of=main or "")
        self._decoder.taxon = None

    def _about(self, index: int, line: int, body: Map) -> Map:
        about = self._decoder.section(body, ABOUT)
        self.places[index] = (line, list(body), body.lines)
        if "variant_of" in about:
            self._variants.append((index, about["variant_of"], line_of(about, "variant_of")))
        return about

    def _add(self, key: str, line: int, node: Node) -> None:
        body = mapping(node)
        self._decoder.taxon = name = Taxon(label=key).name
        if name.casefold() in self._base_names:
            raise Unreadable('This taxon is there already. Change it under "taxa".', REPEATED_KEY)
        about = self._about(len(self.taxa), line, body)
        found = self._decoder.fields(Taxon, about, {"cells": _refuse_cells}, ("variant_of",))
        found.setdefault("label", key)
        if "id" not in found:
            found["id"] = taxon_id(found["label"], self._ids)
        self._ids.add(found["id"])
        self._keys[key] = len(self.taxa)
        self.taxa.append(Taxon(cells=self._cells.row(body, ABOUT), **found))

    def _change(self, key: str, line: int, node: Node) -> None:
        index = self._base.position(key)
        if index in self.places:
            message = f"The same taxon is changed on line {self.places[index][0]}."
            raise Unreadable(message, REPEATED_KEY)
        taxon, body = self.taxa[index], mapping(node)
        self._decoder.taxon = taxon.name
        readers = {"cells": _refuse_cells, "id": refuse_new_id}
        about = self._about(index, line, body)
        found = self._decoder.fields(Taxon, about, readers, ("variant_of",))
        main = self._base.positions.get(taxon.variant_of) if taxon.variant_of else None
        published = taxon.cells if main is None else self._published[main].cells | taxon.cells
        cells = self._cells.row(body, ABOUT, partial(amend_cell, self._cells, published))
        self.taxa[index] = replace(taxon, cells=taxon.cells | cells, **found)


def _refuse_cells(node: Node) -> None:
    raise Unreadable(f'Cells go directly under the taxon, beside "{ABOUT}".')
