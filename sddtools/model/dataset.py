"""A whole data set."""

from .base import Model
from .characters import Character, CharacterTree, Concept, Modifier
from .entity import NO_SCOPE, Entity, Media, Scope
from .finding import find
from .keys import StoredKey
from .taxa import Description, Hierarchy, Taxon, TaxonName
from .views import MOST_ROWS, brief, html_table


class DirectiveEntry(Model):
    """Characters that a directive lists together, and any value it gives them."""

    characters: tuple[str, ...]
    value: str = ""


class Directive(Model):
    """A DELTA directive that is kept to be written back."""

    name: str
    data: str = ""
    entries: tuple[DirectiveEntry, ...] = ()
    """Replaces `data` where that lists characters, so that it follows them when they move."""
    file: str = "specs"
    after: str = ""
    """The data directive that it follows in that file."""
    numbering: str = ""
    """Where `data` may hold character or item numbers, a digest of the order they assume."""


class Dataset(Entity):
    """Characters, taxa and their cells: all that DELTA, SDD and our YAML can say.

    `label` is the title. `character` and `taxon` take a number from 1, an id or a label.

    >>> maples = sddtools.read("samples/maples")
    >>> maples.taxon("A. rubrum").name
    'Acer rubrum'
    """

    language: str = ""
    characters: tuple[Character, ...] = ()
    taxa: tuple[Taxon, ...] = ()
    concepts: tuple[Concept, ...] = ()
    trees: tuple[CharacterTree, ...] = ()
    names: tuple[TaxonName, ...] = ()
    hierarchies: tuple[Hierarchy, ...] = ()
    descriptions: tuple[Description, ...] = ()
    keys: tuple[StoredKey, ...] = ()
    scope: Scope = NO_SCOPE
    vouchers: tuple[Entity, ...] = ()
    """Specimens in collections, which scopes refer to."""
    agents: tuple[Entity, ...] = ()
    publications: tuple[Entity, ...] = ()
    areas: tuple[Entity, ...] = ()
    audiences: tuple[Entity, ...] = ()
    spare_media: tuple[Media, ...] = ()
    """Media that nothing in the model holds; uninterpreted XML may refer to them."""
    file_xml: tuple[str, ...] = ()
    """Contacts and extensions of the SDD file that this data set opens."""
    directives: tuple[Directive, ...] = ()

    def modifiers(self) -> dict[str, Modifier]:
        return {m.id: m for concept in self.concepts for m in concept.modifiers}

    def character(self, reference: str | int) -> Character:
        return self.characters[find(self.characters, reference, "character")]

    def taxon(self, reference: str | int) -> Taxon:
        return self.taxa[find(self.taxa, reference, "taxon")]

    def _repr_html_(self) -> str:
        caption = f"{self.name}: {len(self.taxa):,} taxa, {len(self.characters):,} characters"
        characters = (
            (n, c.name, c.type, brief(", ".join(state.name for state in c.states) or c.full_unit))
            for n, c in enumerate(self.characters[:MOST_ROWS], 1)
        )
        taxa = ((n, t.name, len(t.cells)) for n, t in enumerate(self.taxa[:MOST_ROWS], 1))
        terms = html_table(caption, ("No.", "Character", "Type", "States or unit"), characters)
        return terms + html_table("", ("No.", "Taxon", "Cells written"), taxa)
