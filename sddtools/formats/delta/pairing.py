"""Telling apart data sets that share a folder, as specs_bees and specs_wasps do."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence

from .scan import SourceFile

_ROLE = re.compile(r"specs?|chars?|items?|cnotes|cimages|timages|tokey|tonat|tonex|toint|key")


def _without_role(file: SourceFile) -> str:
    name = file.path.name.lower().removesuffix(".txt")
    roles = sorted(_ROLE.finditer(name), key=lambda found: -len(found[0]))
    rest = name[: roles[0].start()] + name[roles[0].end() :] if roles else name
    return rest.strip(" ._-")


def _stem(file: SourceFile) -> str:
    return file.path.stem.lower()


def sets_among(files: Sequence[SourceFile]) -> dict[str, list[SourceFile]]:
    """By what their names share, the files of each data set. Empty unless there are several."""
    tags: tuple[Callable[[SourceFile], str], ...] = (_without_role, _stem)
    for tag in tags:
        groups: dict[str, list[SourceFile]] = defaultdict(list)
        for file in files:
            groups[tag(file)].append(file)
        whole = {
            name: group
            for name, group in sorted(groups.items())
            if any(file.has("CHARACTER LIST") for file in group)
            and any(file.has("ITEM DESCRIPTIONS") for file in group)
        }
        if len(whole) > 1:
            return whole
    return {}
