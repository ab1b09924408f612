"""Things that have an id and a label, and what can be attached to them."""

from collections.abc import Container

from .base import EMPTY, ByName, Model
from .text import Text, caption, plain, slug


class Entity(Model):
    id: str = ""
    label: Text = ""
    detail: Text = ""
    """Longer explanation: DELTA's character notes, SDD's Detail."""
    media: tuple["Media", ...] = ()
    attributes: ByName[str] = EMPTY
    """XML attributes that are kept but not interpreted, such as `uri`."""
    xml: tuple[str, ...] = ()
    """XML children that are kept but not interpreted: links, rights, other programs' data."""
    borrowed: bool = False
    """Defined by another data set of the same file, and copied so that this one stands alone."""

    @property
    def name(self) -> str:
        """The label as plain text, for people to read."""
        return caption(self.label) or self.id


class Media(Entity):
    """A picture, sound or film, held in full by whatever it illustrates."""

    source: str = ""
    type: str = "Image"
    role: str = ""
    """What it is for in this place, such as Primary or Diagnostic."""
    overlays: str = ""
    """DELTA's comments and hot spots for this use of it, as markup."""
    use_attributes: ByName[str] = EMPTY
    use_xml: tuple[str, ...] = ()
    """Uninterpreted parts of this use of it, such as a caption."""


Entity.model_rebuild()  # now that Media exists, so that other modules can extend it


class Scope(Model):
    """What a description, tree or key is about."""

    names: tuple[str, ...] = ()
    """Ids of taxon names."""
    xml: tuple[str, ...] = ()
    """Citations, specimens, areas, parts, stages and sexes."""


NO_SCOPE = Scope.model_construct()


# Formats with no ids of their own derive them from labels, so that they survive renumbering.


def character_id(label: Text, taken: Container[str]) -> str:
    return slug(caption(label), "character", taken)


def state_id(character: str, label: Text, taken: Container[str]) -> str:
    return slug(plain(label) or caption(label), "state", taken, prefix=f"{character}.")


def taxon_id(label: Text, taken: Container[str]) -> str:
    return slug(plain(label) or caption(label), "taxon", taken)
