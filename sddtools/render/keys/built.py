"""A built key in words, with the taxa that it leaves out or leaves together."""

from collections.abc import Iterator, Sequence

from ...keys.types import Key, Lead
from ..documents import Block, Heading, Paragraph
from ..labels import Labels
from ..names import name_list, name_phrases, short_names
from ..phrases import Phrase, joined, phrase, read, styled
from ..wording import Words
from .leads import LeadWords
from .outline import Fork, Outline, Step
from .printed import PrintedLeads

_OWN_PARAGRAPHS = 12
_MOST_COMPANIONS = 3


def outline_of(key: Key) -> Outline:
    wording = (LeadWords if key.certain else PrintedLeads)(key.dataset)
    names, say = name_phrases(key.dataset.taxa), wording.words.say
    starts = {couplet.number: couplet.groups for couplet in key.couplets}
    position = {couplet.number: n for n, couplet in enumerate(key.couplets)}
    below: dict[int, set[int]] = {}

    def taxa_of(lead: Lead) -> set[int]:
        return below[lead.goto] if lead.goto else set(lead.taxa)

    forks = []
    for couplet in reversed(key.couplets):
        below[couplet.number] = set().union(*map(taxa_of, couplet.leads))
        said = [((x.statement, *x.confirmatory), sorted(taxa_of(x))) for x in couplet.leads]
        steps = (
            Step(
                text,
                tuple(names[t] for t in lead.taxa or starts.get(lead.goto or 0, ())),
                position.get(lead.goto or 0),
                rarely=tuple(names[t] for t in lead.rarely),
            )
            for lead, text in zip(couplet.leads, wording.couplet(said), strict=True)
        )
        groups = joined([names[group] for group in couplet.groups], ", ", say.spaced("and"))
        before, _, after = say("Key to {}").partition("{}")
        forks.append(Fork(tuple(steps), heading=phrase(before, groups, after) if groups else ()))
    unkeyed = [] if forks else [(names[t], "nothing in the data separates it") for t in key.taxa]
    title = read(key.dataset.label) or phrase(say("Identification key"))
    return Outline(
        phrase(title, f" ({key.scope})" if key.scope else ""),
        tuple(reversed(forks)),
        tuple(_notes(key, names, wording.words)),
        (*unkeyed, *((names[one.taxon], one.reason) for one in key.set_aside)),
        key.dataset.language,
        dict(zip(names, short_names(key.dataset.taxa, key.taxa), strict=True)),
    )


def _notes(key: Key, names: list[Phrase], words: Words) -> Iterator[Block]:
    if not key.couplets:
        listed = joined([names[taxon] for taxon in key.taxa], ", ", " and ")
        what = "no character in the data separates" if len(key.taxa) > 1 else "it holds only"
        yield Paragraph(phrase(f"This key has no couplets: {what} ", listed or "nothing", "."))
    if key.right:
        yield Paragraph(phrase(accuracy_words(key, words)))
    if key.set_aside:
        yield Heading(phrase(f"Taxa set aside ({len(key.set_aside)})"))
    reasons: dict[str, dict[tuple[int, ...], list[Phrase]]] = {}
    for one in key.set_aside:
        groups = reasons.setdefault(one.reason, {})
        groups.setdefault(tuple(sorted(one.to_score)), []).append(names[one.taxon])
    for reason, groups in reasons.items():
        yield Paragraph(phrase(f"Not in the key, because {reason}:"))
        yield from (Paragraph(phrase(name_list(n), _score(c))) for c, n in groups.items())
    if key.together:
        yield Heading(phrase("Taxa that the data do not separate"))
        yield from map(Paragraph, _together(key, names))
    wanted = {c for one in key.set_aside for c in one.to_score}
    wanted.update(c for group in key.together for c in group.to_score)
    if wanted:
        caption = Labels(key.dataset).caption  # as the author wrote it, to be found again
        yield Heading(phrase("Characters to score"))
        yield from _entries(
            [phrase(styled(phrase(f"{c + 1}"), "b"), " ", caption(c)) for c in sorted(wanted)]
        )


def _together(key: Key, names: list[Phrase]) -> Iterator[Phrase]:
    """The leads name them already, so of many only those that can be mended are repeated."""
    groups = key.together
    if len(groups) > _OWN_PARAGRAPHS:
        groups = tuple(group for group in groups if group.to_score)
        advice = " More scores may separate these:" * bool(groups)
        yield phrase("Where a lead names several taxa, the data do not tell them apart.", advice)
    for group in groups:
        first, *others = (names[taxon] for taxon in group.taxa)
        said = joined(others, ", ", " and ")
        if len(others) > _MOST_COMPANIONS and key.couplets:
            said = phrase(f"the {len(others)} taxa named with it")
        yield phrase(first, " cannot be told from ", said, _score(group.to_score))


def accuracy_words(key: Key, words: Words) -> str:
    return words.say(
        "Some couplets hold only for most specimens. "
        "The key is expected to name about {} of specimens rightly."
    ).format(f"{min(key.accuracy, 0.99):.0%}")


def _score(characters: Sequence[int]) -> str:
    numbers = ", ".join(str(character + 1) for character in sorted(characters))
    return f" [score {numbers}]" if characters else ""


def _entries(entries: list[Phrase]) -> list[Paragraph]:
    if len(entries) > _OWN_PARAGRAPHS:
        entries = [joined(entries, "; ")]
    return [Paragraph(entry) for entry in entries]
