"""The rows of the matrix, the specimens behind them, and names and their hierarchies."""

from decimal import Decimal

from .base import Record
from .cells import Cell
from .entity import Entity, Scope
from .text import Text, plain


class Specimen(Entity, frozen=True, kw_only=True):
    """One individual or organ. A measured value is a Measurement's `centre`."""

    cells: dict[str, Cell] = {}


class Sample(Entity, frozen=True, kw_only=True):
    """Specimens recorded together."""

    specimens: tuple[Specimen, ...] = ()


class Taxon(Entity, frozen=True, kw_only=True):
    """A DELTA item or an SDD coded description."""

    cells: dict[str, Cell] = {}
    """What is written, by character id. A Matrix adds what follows from it."""
    variant_of: str = ""
    """The taxon that supplies the cells this one lacks."""
    abundance: Decimal | None = None
    """From 0 to 10; 5 if not given."""
    excluded: bool = False
    """Left out of keys."""
    heading: Text = ""
    scope: Scope = Scope()
    unnamed: bool = False
    """It describes no named taxon. Otherwise, if the scope has no name, the label is one."""
    samples: tuple[Sample, ...] = ()

    @property
    def main_id(self) -> str:
        """Shared by a main item and its variants, which are one taxon."""
        return self.variant_of or self.id

    @property
    def name(self) -> str:
        """The name without its authority."""
        return plain(self.label) or super().name


class TaxonName(Entity, frozen=True, kw_only=True):
    rank: str = ""
    """SDD's code for the rank."""


class HierarchyNode(Record, frozen=True):
    id: str = ""
    parent: str = ""
    name: str = ""
    synonyms: tuple[str, ...] = ()
    attributes: dict[str, str] = {}
    xml: tuple[str, ...] = ()


class Hierarchy(Entity, frozen=True, kw_only=True):
    type: str = "UnspecifiedTaxonomy"
    scope: Scope = Scope()
    nodes: tuple[HierarchyNode, ...] = ()


class Description(Entity, frozen=True, kw_only=True):
    """A description in prose. Its text, with any SDD markup, is in `xml`."""

    scope: Scope = Scope()
