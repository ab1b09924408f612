"""The rows of the matrix, the specimens behind them, and names and their hierarchies."""

from decimal import Decimal

from .base import EMPTY, ByName, Model
from .cells import Cell
from .entity import NO_SCOPE, Entity, Scope
from .text import Text, plain


class Specimen(Entity):
    """One individual or organ. A measured value is a Measurement's `centre`."""

    cells: ByName[Cell] = EMPTY


class Sample(Entity):
    """Specimens recorded together."""

    specimens: tuple[Specimen, ...] = ()


class Taxon(Entity):
    """A DELTA item or an SDD coded description."""

    cells: ByName[Cell] = EMPTY
    """What is written, by character id. A Matrix adds what follows from it."""
    variant_of: str = ""
    """The taxon that supplies the cells this one lacks."""
    abundance: Decimal | None = None
    """From 0 to 10; 5 if not given."""
    excluded: bool = False
    """Left out of keys."""
    heading: Text = ""
    scope: Scope = NO_SCOPE
    unnamed: bool = False
    """It describes no named taxon. Otherwise, if the scope has no name, the label is one."""
    samples: tuple[Sample, ...] = ()
    facts: ByName[str] = EMPTY
    """What is no character, such as its synonyms or its type: plain text, by heading."""

    @property
    def main_id(self) -> str:
        """Shared by a main item and its variants, which are one taxon."""
        return self.variant_of or self.id

    @property
    def name(self) -> str:
        """The name without its authority."""
        return plain(self.label) or super().name


class TaxonName(Entity):
    """A name that taxa, hierarchies and keys refer to."""

    rank: str = ""
    """SDD's code for the rank."""


class HierarchyNode(Model):
    """One name in a hierarchy, under its parent."""

    id: str = ""
    parent: str = ""
    name: str = ""
    synonyms: tuple[str, ...] = ()
    attributes: ByName[str] = EMPTY
    xml: tuple[str, ...] = ()


class Hierarchy(Entity):
    """A classification: a tree of taxon names."""

    type: str = "UnspecifiedTaxonomy"
    scope: Scope = NO_SCOPE
    nodes: tuple[HierarchyNode, ...] = ()


class Description(Entity):
    """A description in prose. Its text, with any SDD markup, is in `xml`."""

    scope: Scope = NO_SCOPE
