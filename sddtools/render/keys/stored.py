"""A key that a data set stores, as numbered couplets. Bad references lose no lead."""

from ...keys.types import Statement
from ...model import Dataset, Finder, StoredKey, UsageError
from ...model.keys import Lead
from ..documents import Paragraph
from ..names import name_phrases
from ..phrases import Phrase, capitalised, joined, phrase, read
from .leads import LeadWords
from .outline import Fork, Outline, Step

_Place = tuple[int, int]
"""A key, and one of its leads or _TOP. The lead's children make a couplet."""
_TOP = -1


def stored_outline(dataset: Dataset, which: str | int | None) -> tuple[Outline, list[StoredKey]]:
    """With the keys that it draws on. By default, the first key that is no other's subkey."""
    if not dataset.keys:
        raise UsageError("The data set stores no identification key.")
    if which is None:
        inner = {x.subkey for key in dataset.keys for x in key.leads if x.subkey != key.id}
        outer = (
            n for n, key in enumerate(dataset.keys) if key.leads and key.id not in inner - {""}
        )
        start = next(outer, 0)
    else:
        start = Finder(dataset.keys, "stored key")(which)
    graph = _Graph(dataset)
    order = graph.order(start)
    numbers = {place: n for n, place in enumerate(order)}
    used = dict.fromkeys([start, *(key for key, _ in order)])
    notes = [] if order else [Paragraph(phrase("This key has no couplets."))]
    if others := [key for n, key in enumerate(dataset.keys) if n not in used]:
        titles = joined([_title(key) for key in others], "; ")
        notes.append(Paragraph(phrase("Other keys in the data set: ", titles)))
    forks = tuple(graph.fork(place, numbers, start) for place in order)
    outline = Outline(_title(dataset.keys[start]), forks, tuple(notes), (), dataset.language)
    return outline, [dataset.keys[n] for n in used]


def _title(key: StoredKey) -> Phrase:
    return read(key.label, "brackets") or phrase(key.id or "Identification key")


class _Graph:
    def __init__(self, dataset: Dataset) -> None:
        self._dataset, self._keys = dataset, dataset.keys
        self._wording = LeadWords(dataset)
        self._names, self._taxa = (
            dict(zip((e.id for e in entities), name_phrases(entities), strict=True))
            for entities in (dataset.names, dataset.taxa)
        )
        self._characters = {c.id: n for n, c in enumerate(dataset.characters)}
        self._key_at = {key.id: n for n, key in enumerate(self._keys) if key.id}
        self._lead_at: dict[str, _Place] = {}
        self._children: dict[_Place, list[int]] = {}
        self._home: dict[_Place, tuple[_Place, int]] = {}
        for k, key in enumerate(self._keys):
            own = {lead.id: n for n, lead in reversed(list(enumerate(key.leads))) if lead.id}
            self._lead_at = {name: (k, n) for name, n in own.items()} | self._lead_at
            lost: dict[str, int] = {"": _TOP}
            for n, lead in enumerate(key.leads):
                parent = own.get(lead.parent)
                if parent is None:
                    parent = lost.setdefault(lead.parent, _TOP - len(lost))
                siblings = self._children.setdefault((k, parent), [])
                self._home[k, n] = (k, parent), len(siblings)
                siblings.append(n)
            for n, lead in enumerate(key.leads):
                # Leads that only spell out their parent's taxa, since SDD allows a lead one name.
                inner = [(k, child) for child in self._children.get((k, n), ())]
                if len(lead.taxa) == len(inner) > 1 and not any(
                    place in self._children or key.leads[place[1]].answers for place in inner
                ):
                    del self._children[k, n]

    def _target(self, k: int, n: int) -> tuple[_Place | None, int | None]:
        lead = self._keys[k].leads[n]
        if (k, n) in self._children:
            return (k, n), None
        if lead.goto in self._lead_at:
            couplet, step = self._home[self._lead_at[lead.goto]]
            if couplet in self._children:
                return couplet, step if lead.goto_lead_itself else None
        subkey = (self._key_at.get(lead.subkey, -1), _TOP)
        return subkey if subkey in self._children else None, None

    def order(self, start: int) -> list[_Place]:
        """Depth first within each key, and key after key as they are referred to."""
        keys, order = [start], dict[_Place, None]()
        for k in keys:
            waiting = [place for place in reversed(self._children) if place[0] == k]
            waiting += [(k, _TOP)] if (k, _TOP) in self._children else []
            while waiting:
                place = waiting.pop()
                if place in order:
                    continue
                order[place] = None
                targets = [t for n in self._children[place] if (t := self._target(k, n)[0])]
                keys += dict.fromkeys(t[0] for t in targets if t[0] not in keys)
                # A couplet is numbered under its own parent, not under a lead that jumps to it.
                own = {(k, n) for n in self._children[place]}
                waiting += [target for target in reversed(targets) if target in own]
        return list(order)

    def fork(self, place: _Place, numbers: dict[_Place, int], start: int) -> Fork:
        k, parent = place
        key, steps = self._keys[k], []
        for n in self._children[place]:
            lead = key.leads[n]
            text = read(lead.statement, "brackets") or self._from_answers(lead)
            if lead.question and (k, n) not in self._children:
                text = phrase(text, " — ", read(lead.question, "brackets"))
            names = [self._taxa.get(taxon) or phrase(taxon) for taxon in lead.taxa]
            if lead.name and len(names) < 2:
                names = [self._names.get(lead.name) or phrase(lead.name)]
            target, step = self._target(k, n)
            if not target and not names and lead.subkey in self._key_at:
                names = [_title(self._keys[self._key_at[lead.subkey]])]
            goto = numbers[target] if target else None
            steps.append(Step(capitalised(text), tuple(names), goto, step))
        asked = key.leads[parent].question if parent >= 0 else key.question * (parent == _TOP)
        heading = _title(key) if parent == _TOP and k != start else ()
        return Fork(tuple(steps), read(asked, "brackets"), heading)

    def _from_answers(self, lead: Lead) -> Phrase:
        said = []
        for answer in lead.answers:
            if (character := self._characters.get(answer.character)) is not None:
                states = self._dataset.characters[character].states
                chosen = tuple(n for n, state in enumerate(states) if state.id in answer.states)
                limits = answer.low, answer.high
                said.append(Statement(character, chosen, *limits, inapplicable=answer.inapplicable))
        pictures = [read(media.label) or phrase(media.source) for media in lead.media]
        return self._wording.couplet([(said, range(len(self._dataset.taxa)))])[0] or (
            phrase("See ", joined(pictures, ", ")) if pictures else phrase("(no statement)")
        )
