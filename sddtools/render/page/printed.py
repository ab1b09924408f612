"""The page's printed keys: the author's own, then a built one. script/key.js follows them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ... import model
from ...keys.building import checked_key
from ...keys.criteria import Settings
from ...keys.problem import problem_of
from ...keys.types import Key
from ...matrix import Matrix
from ...model import Dataset, UsageError
from ...model.keys import Lead
from ...privacy import without_private
from ...text.vocabulary import Vocabulary
from ..documents import KeyRow
from ..documents.blocks import text_of
from ..documents.html import fragment, inline
from ..keys.built import outline_of
from ..keys.layouts import document_of
from ..keys.outline import Outline
from ..keys.stored import stored_outline
from ..phrases import phrase, words_of
from .pictures import Pictures, Shown
from .subjects import Subjects
from .tables import Json

_Ends = list[list[tuple[Sequence[int | None], list[Shown]]]]
"""By couplet and lead: the subjects that it names, and its pictures."""


def stored_keys(
    dataset: Dataset, layout: str, subjects: Subjects, pictures: Pictures
) -> Iterator[Json]:
    """A subkey is part of the key that leads to it."""
    leads = [lead for key in dataset.keys for lead in key.leads]
    if leads:  # one with no statement is worded from the names of its pictures
        dataset = without_private(dataset)[0]
    serials = iter(range(len(leads)))
    # An outline has words only. Its twin, whose leads say their own numbers, shows which is which.
    numbered = (
        model.replace(
            key, leads=tuple(model.replace(x, statement=str(next(serials))) for x in key.leads)
        )
        for key in dataset.keys
    )
    twin = model.replace(dataset, keys=tuple(numbered))

    def end(lead: Lead) -> tuple[Sequence[int | None], list[Shown]]:
        named = [subjects.by_taxon.get(taxon) for taxon in lead.taxa]
        named = named or [subjects.by_name.get(lead.name)]
        return named, pictures.of(lead.media, to_choose_by=True)

    inner, shown = {lead.subkey for lead in leads} - {""}, set[int]()
    for number, key in sorted(enumerate(dataset.keys, 1), key=lambda pair: pair[1].id in inner):
        if id(key) in shown:
            continue
        outline, used = stored_outline(dataset, number)
        shown.update(map(id, used))
        ends = [
            [end(leads[int(words_of(step.text).split()[0])]) for step in fork.steps]
            for fork in stored_outline(twin, number)[0].forks
        ]
        if outline.forks:
            yield _followable(replace(outline, notes=()), layout, ends, words_of(outline.title))


def built_key(matrix: Matrix, given: Key | None, layout: str, subjects: Subjects) -> Json:
    """A UsageError says why there is none."""
    key = given or checked_key(problem_of(matrix), Settings("search"))[0]
    if not key.couplets:
        raise UsageError("No character separates the taxa outright.")
    rows = [subjects.by_taxon.get(taxon.id) for taxon in key.dataset.taxa]
    ends: _Ends = [
        [([rows[t] for t in (*x.taxa, *x.rarely)], []) for x in one.leads] for one in key.couplets
    ]
    return _followable(outline_of(key), layout, ends, "")


def _followable(outline: Outline, layout: str, ends: _Ends, title: str) -> Json:
    rows: list[Json] = []
    say = Vocabulary(outline.language)
    for couplet, *lead in _printed_order(outline, layout):
        rows.append({"couplet": couplet, "lead": None})
        if lead:
            step, (named, shown) = outline.forks[couplet].steps[lead[0]], ends[couplet][lead[0]]
            rare = (phrase(f"{say('rarely')} ", name) for name in step.rarely)
            names = list(zip(map(inline, (*step.names, *rare)), named, strict=False))
            rows[-1]["lead"] = {"goto": step.goto, "names": names, "pictures": shown}
    html = fragment(replace(document_of(outline, layout), title=()))
    return {"title": title, "html": html, "rows": rows}


def _printed_order(outline: Outline, layout: str) -> list[list[int]]:
    """Each printed row's couplet and lead. A couplet's question has no lead."""
    forks = tuple(
        replace(
            fork,
            question=fork.question and phrase(str(n)),
            steps=tuple(replace(x, text=phrase(f"{n} {m}")) for m, x in enumerate(fork.steps)),
        )
        for n, fork in enumerate(outline.forks)
    )
    blocks = document_of(replace(outline, forks=forks), layout).blocks
    return [list(map(int, text_of(row.text).split())) for row in blocks if isinstance(row, KeyRow)]
