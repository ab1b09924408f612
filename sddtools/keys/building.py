"""From a problem to a key that has been checked."""

from dataclasses import replace

from ..model import SddtoolsError
from .assemble import assemble
from .criteria import Settings
from .graph import drop_unreached, linked, numbered
from .problem import Problem
from .tree import Node
from .types import Key
from .verify import faults
from .xkey import build_tree


def checked_key(
    problem: Problem, settings: Settings, presets: Node | None = None, confirmatory: int = 0
) -> tuple[Key, Node]:
    """A sound and complete key, and the tree behind it."""
    root, set_aside = build_tree(problem, settings, presets)
    key = assemble(
        problem, root, two_leads=settings.two_leads, confirmatory=confirmatory, set_aside=set_aside
    )
    if found := faults(problem, key):
        raise SddtoolsError(
            f"The key failed its own check, which is a fault to report: {found[0]}."
        )
    if drop_unreached(start := linked(key.couplets)):
        key = replace(key, couplets=numbered(start))
    return key, root
