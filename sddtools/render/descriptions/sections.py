"""The order of characters in a description, and its paragraphs and subheadings."""

from typing import NamedTuple

from ...formats.runs import JobRun
from ...model import Dataset
from ...model.text import main
from ...text.groups import tree_groups
from ..phrases import Phrase, capitalised, joined, phrase, read, styled, words_of


class Place(NamedTuple):
    order: int
    paragraph: int
    section: int
    subheading: Phrase


def places(dataset: Dataset, run: JobRun) -> dict[int, Place]:
    """By character: from subheadings, else the character list's headings, else a tree."""
    characters = dataset.characters
    breaks = run.sets("NEW PARAGRAPHS AT CHARACTERS")
    order = list(range(len(characters)))
    titles = {i: read(c.subheading) for i, c in enumerate(characters) if c.subheading}
    if not titles and not breaks:
        titles = {i: read(c.heading) for i, c in enumerate(characters) if c.heading}
    if not titles and not breaks and (groups := _best_groups(dataset)):
        grouped = [i for _, members in groups for i in members]
        order = sorted(set(order).difference(grouped)) + grouped
        titles = {members[0]: title for title, members in groups}
    result = {}
    paragraph = section = 0
    title: Phrase = ()
    for position, index in enumerate(order):
        opens = main(characters[index].label).startswith("<p>")
        paragraph += opens or index in (breaks or titles)
        if index in titles:
            section, title = section + 1, _run_in(titles[index])
        result[index] = Place(position, paragraph, section, title)
    return result


def _run_in(title: Phrase) -> Phrase:
    if title and not any(run.styles for run in title):
        title = styled(capitalised(title), "b")
    return phrase(title, ".") if words_of(title)[-1:] not in ".:?!–—" else title


def _best_groups(dataset: Dataset) -> list[tuple[Phrase, list[int]]]:
    groups = tree_groups(dataset).items()
    return [
        (joined(list(filter(None, map(read, path))), ": "), members) for path, members in groups
    ]
