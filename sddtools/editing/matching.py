"""Which of a data set's taxa, characters or states one of the new data's is."""

import re

from ..model import Entity, Finder
from ..model.finding import Ambiguous
from ..model.text import plain

_NUMBERED = re.compile(r"#?([0-9]{1,9})\.?|#?([0-9]{1,9})[.:]? (.+)|(.+) #([0-9]{1,9})( \(.+\))?")


def counterpart(finder: Finder, entity: Entity, kind: str) -> int | None:
    """An id counts only beside a label that agrees: programs all number theirs alike."""
    words = entity.name
    found = finder.candidates(words)
    if len(found) != 1:  # an authority or a comment may tell namesakes apart
        found = finder.candidates(plain(entity.label, "bare")) or found
    if found := found or finder.candidates(plain(entity.label)):
        return finder.only(words, {i for i in found if finder.entities[i].id == entity.id} or found)
    if numbered := _NUMBERED.fullmatch(words):
        index = int(numbered[1] or numbered[2] or numbered[5]) - 1
        label = numbered[3] or (numbered[4] or "") + (numbered[6] or "")
        if not label and not 0 <= index < len(finder.entities):
            raise Ambiguous(f"There is no {kind} number {index + 1}.")
        if not label or index in finder.candidates(label):
            return index
    return None
