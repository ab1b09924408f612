"""Finding a taxon, character or state by what a user calls it."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache, cached_property
from unicodedata import normalize

from .characters import Character
from .diagnostics import UsageError
from .entity import Entity
from .names import abbreviated, without_authority, without_hybrid_sign
from .taxa import Description, Taxon, TaxonName
from .text import plain

References = Iterable[str | int] | str | int | None
"""Numbers from 1, ids or labels; or just one. None is no choice."""
_Forms = Callable[[Entity], Iterable[str]]

_FEW = 12
_DASHES = re.compile("[‐‑‒–—―−﹘﹣－]")


class Ambiguous(UsageError):
    """A name fits several things."""


def fold(text: str) -> str:
    """Equal for names that differ only in case, spacing, dashes, or how accents are stored."""
    if not text.isascii():
        text = _DASHES.sub("-", normalize("NFC", text))
    return " ".join(text.replace("_", " ").casefold().split())


def _key(words: str) -> str:
    """Nor do brackets round a comment count, or a final full stop."""
    return fold(re.sub(r"[()]|<(?=[^\W\d])|(?<=[^\W\d])>", " ", words)).removesuffix(".")


def _whole(entity: Entity) -> Iterable[str]:
    return entity.name, plain(entity.label, "bare")


def _shortened(entity: Entity) -> Iterable[str]:
    unit = entity.full_unit if isinstance(entity, Character) else ""
    return plain(entity.label), entity.id, f"{entity.name} {unit}"


def _translated(entity: Entity) -> Iterable[str]:
    return () if isinstance(entity.label, str) else [plain(one.text) for one in entity.label]


def _authorless(entity: Entity) -> Iterable[str]:
    return [without_authority(plain(entity.label))]


def _unsigned(entity: Entity) -> Iterable[str]:
    return map(without_hybrid_sign, (*_whole(entity), *_authorless(entity)))


def _abbreviated(entity: Entity) -> Iterable[str]:
    return map(abbreviated, _unsigned(entity))


class Finder:
    """Never guesses: a name fits one thing, fits none, or raises Ambiguous.

    The closer a form is to the label, the sooner it is tried, so "red" beside "red (dark)"
    names the first. Positions are from 0.
    """

    def __init__(self, entities: Sequence[Entity], kind: str) -> None:
        self.entities, self._kind = entities, kind
        self._are_taxa = any(isinstance(e, Taxon | TaxonName | Description) for e in entities[:1])
        self._ids = {entity.id: index for index, entity in enumerate(entities) if entity.id}
        self._index = cache(self._make_index)

    def _make_index(self, forms: _Forms) -> dict[str, set[int]]:
        index: dict[str, set[int]] = {}
        for position, entity in enumerate(self.entities):
            for form in filter(None, map(_key, set(forms(entity)))):
                index.setdefault(form, set()).add(position)
        return index

    @cached_property
    def _exact(self) -> dict[str, set[int]]:
        index: dict[str, set[int]] = {}
        for position, entity in enumerate(self.entities):
            index.setdefault(entity.name, set()).add(position)
        return index

    def _first(self, words: str, *levels: _Forms) -> set[int]:
        key = _key(words)
        return next(filter(None, (self._index(forms).get(key) for forms in levels)), set())

    def _as_taxon(self, words: str) -> set[int]:
        unsigned = without_hybrid_sign(words)
        if re.match(r"\w\. ?\w", unsigned):
            return self._first(abbreviated(unsigned), _abbreviated)
        return self._first(words, _authorless) or self._first(unsigned, _unsigned)

    def candidates(self, words: str) -> set[int]:
        """All that have this label, in the closest form that any has it."""
        found = self._exact.get(words) or self._first(words, _whole, _shortened, _translated)
        if found or not self._are_taxa:
            return found
        found, bare = self._as_taxon(words), without_authority(words)
        if found or bare == words:
            return found
        found = self.candidates(bare)
        if re.search(r"[.(\d]", words.removeprefix(bare)):
            return found
        # A bare word may be an author, or a sex or place: it must not meet another.
        names = {index: self.entities[index].name for index in found}
        return {index for index, name in names.items() if without_authority(name) == name}

    def only(self, words: str, found: Collection[int]) -> int | None:
        if len(found) > 1:
            names = "; ".join(f'#{i + 1} "{self.entities[i].name}"' for i in sorted(found)[:6])
            raise Ambiguous(f'"{words}" names more than one {self._kind}: {names}.')
        return min(found, default=None)

    def with_id(self, key: str) -> int | None:
        return self._ids.get(key)

    def named(self, words: str) -> int | None:
        """By id or label, but never by number, which may come to mean something else."""
        return self._ids[words] if words in self._ids else self.only(words, self.candidates(words))

    def get(self, reference: str | int) -> int | None:
        """An int is always a number from 1; a string is one as a last resort."""
        words = str(reference).strip()
        if isinstance(reference, str) and (found := self.named(words)) is not None:
            return found
        is_number = words.isdecimal() and len(words) < 10 and 1 <= int(words) <= len(self.entities)
        return int(words) - 1 if is_number else None

    def __call__(self, reference: str | int) -> int:
        position = self.get(reference)
        if position is None:
            words = str(reference).strip()
            raise UsageError(f'There is no {self._kind} "{words}". {self.advice(words)}')
        return position

    def all(self, references: References) -> list[int] | None:
        """In the order given, and each once."""
        if references is None:
            return None
        listed = [references] if isinstance(references, str | int) else references
        return list(dict.fromkeys(map(self, listed)))

    def advice(self, words: str) -> str:
        if (near := self.nearest(words)) is not None:
            return f'Did you mean "{self.entities[near].name}"?'
        if len(self.entities) <= _FEW:
            return f"The choices are: {'; '.join(e.name for e in self.entities) or 'none'}."
        return f"Give a label, an id, or a number from 1 to {len(self.entities)}."

    @cached_property
    def _spellings(self) -> tuple[list[str], list[int]]:
        levels = (_whole, _authorless) if self._are_taxa else (_whole, _shortened)
        forms = {form: min(at) for level in levels for form, at in self._index(level).items()}
        return list(forms), list(forms.values())

    def nearest(self, words: str) -> int | None:
        """The one that these words may be a slip for."""
        from rapidfuzz import fuzz, process

        if self._are_taxa:
            words = without_authority(words)
            if same_epithet := self._first(abbreviated(without_hybrid_sign(words)), _abbreviated):
                return min(same_epithet)
        forms, positions = self._spellings
        # Species of one genus are much alike, and share a word.
        scorers = [(fuzz.ratio, 85 if self._are_taxa else 72), (fuzz.token_set_ratio, 85)]
        for scorer, cutoff in scorers[: 1 if self._are_taxa and " " in words else 2]:
            close = process.extractOne(_key(words), forms, scorer=scorer, score_cutoff=cutoff)
            if close and not words.isdecimal():
                return positions[close[2]]
        return None


def find(entities: Sequence[Entity], reference: str | int, kind: str) -> int:
    return Finder(entities, kind)(reference)
