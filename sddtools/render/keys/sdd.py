"""A key as an SDD document. It holds names, the characters it uses, and no taxon's scores."""

from collections.abc import Sequence

from ...formats.base import WriteOptions
from ...formats.registry import SDD
from ...keys.types import Key, Statement
from ...model import Character, Dataset, Media, State, StoredKey, Taxon, TaxonName, replace
from ...model.keys import Answer, Lead
from ...model.text import Text, escape, notes_of, resolve_notes
from ..phrases import markup
from .exports import mentioned, note_lines, rare_words
from .outline import NOT_SEPARATED, Outline


def built_sdd(key: Key, outline: Outline) -> bytes:
    dataset = key.dataset
    leads: list[Lead] = []
    parents = {couplet.number: "" for couplet in key.couplets[:1]}
    for couplet, fork in zip(key.couplets, outline.forks, strict=True):
        for position, (lead, step) in enumerate(zip(couplet.leads, fork.steps, strict=True), 1):
            own = f"lead{couplet.number}.{position}"
            taxa = tuple(dataset.taxa[taxon].id for taxon in lead.taxa)
            rejoins = lead.goto and parents.setdefault(lead.goto, own) != own
            leads.append(
                Lead(
                    id=own,
                    parent=parents[couplet.number],
                    statement=markup(step.text) + escape(rare_words(step)),
                    goto=f"lead{lead.goto}.1" if rejoins else "",
                    answers=tuple(
                        _answer(dataset, said)
                        for said in (lead.statement, *lead.confirmatory)
                        if said.over is None and (said is lead.statement or not said.usually)
                    ),
                    taxa=taxa,
                )
            )
            if len(taxa) > 1:
                leads += [
                    Lead(id="", parent=own, statement=NOT_SEPARATED, taxa=(taxon,))
                    for taxon in taxa
                ]
    stored = StoredKey(
        id="key",
        label=markup(outline.title),
        detail="<br>".join(map(escape, note_lines(outline))),
        leads=tuple(leads),
    )
    listed = sorted({*key.taxa, *(one.taxon for one in key.set_aside)})
    characters = [dataset.characters[c] for c in mentioned(key)]
    return _written(dataset, [stored], characters, [dataset.taxa[t] for t in listed], [])


def _answer(dataset: Dataset, said: Statement) -> Answer:
    character = dataset.characters[said.character]
    states = tuple(character.states[state].id for state in said.states)
    return Answer(
        character=character.id,
        states=states,
        low=said.low,
        high=said.high,
        inapplicable=said.inapplicable,
    )


def stored_sdd(dataset: Dataset, keys: Sequence[StoredKey]) -> bytes:
    leads = [lead for key in keys for lead in key.leads]
    asked = {answer.character for lead in leads for answer in lead.answers}
    taxa, names = {t for lead in leads for t in lead.taxa}, {lead.name for lead in leads}
    public = [
        StoredKey(
            id=key.id,
            label=_public(key.label),
            detail=_public(key.detail),
            question=_public(key.question),
            leads=tuple(map(_public_lead, key.leads)),
        )
        for key in keys
    ]
    return _written(
        dataset,
        public,
        [character for character in dataset.characters if character.id in asked],
        [taxon for taxon in dataset.taxa if taxon.id in taxa],
        [name for name in dataset.names if name.id in names],
    )


def _public_lead(lead: Lead) -> Lead:
    return replace(
        lead,
        statement=_public(lead.statement),
        question=_public(lead.question),
        media=tuple(
            Media(id=m.id, label=_public(m.label), source=m.source, type=m.type, role=m.role)
            for m in lead.media
        ),
        attributes={},
        xml=(),
    )


def _public(text: Text) -> Text:
    if isinstance(text, str):
        return resolve_notes(text, "brackets" if resolve_notes(text, "drop") else "bare")
    return tuple(replace(version, text=str(_public(version.text))) for version in text)


def _public_name(label: Text) -> Text:
    """An authority stays a comment."""
    if isinstance(label, str) and (name := resolve_notes(label, "drop")) and notes_of(label):
        return f"{name} <note>{notes_of(label)}</note>"
    return _public(label)


def _written(
    dataset: Dataset,
    keys: list[StoredKey],
    characters: list[Character],
    taxa: list[Taxon],
    names: list[TaxonName],
) -> bytes:
    """Each entity is made afresh from its public parts, so that nothing else can come along."""
    public = Dataset(
        label=_public(dataset.label) or keys[0].label,
        language=dataset.language,
        characters=tuple(
            Character(
                id=c.id,
                label=_public(c.label),
                type=c.type,
                states=tuple(State(id=s.id, label=_public(s.label)) for s in c.states),
                unit=_public(c.unit),
                unit_prefix=c.unit_prefix,
            )
            for c in characters
        ),
        taxa=tuple(Taxon(id=t.id, label=_public_name(t.label)) for t in taxa),
        names=tuple(TaxonName(id=n.id, label=_public_name(n.label), rank=n.rank) for n in names),
        keys=tuple(keys),
    )
    content = SDD.write((public,), WriteOptions()).content
    assert isinstance(content, bytes)
    return content
