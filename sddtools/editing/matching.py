"""Finding what the new data name among the taxa, characters or states of a data set."""

import re
import unicodedata
from collections.abc import Sequence

from ..model import Character, Entity
from ..model.text import plain
from ..tables import fold

_NUMBERED = re.compile(r"#?([0-9]{1,9})\.?|#?([0-9]{1,9})[.:]? (.+)|(.+) #([0-9]{1,9})( \(.+\))?")
_AUTHOR = r"(?:[A-ZÀ-Þ](?:[\w'’-]{2,}|\w*\.)[\w.'’-]*|d'\w+\.?|1[789]\d\d|20\d\d)"
_LINK = r"(?:&|et|ex|in|and|al\.|f\.(?! [a-z]{3})|fil\.|d[aeiu]|de[lnr]|v[ao]n|l[ae])"
_AUTHORITY = re.compile(
    rf" \(?(?:{_LINK} )*{_AUTHOR}(?:[,)]* \(?(?:{_AUTHOR}|{_LINK}))*\)?"
    r"(?=$| (?:subsp|ssp|var|subvar|f|forma)\b)"
)


class Ambiguous(Exception):
    pass


def _key(words: str) -> str:
    """Brackets round a comment and a final full stop do not count."""
    return fold(re.sub(r"[()]|<(?=[^\W\d])|(?<=[^\W\d])>", " ", words)).removesuffix(".")


def without_authority(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).replace("_", " ").split())
    bare = _AUTHORITY.sub("", name)
    # In "Carex sp. Kew" and "Red Maple" the capitals are no authority.
    informal = re.search(r"\bspp?\b", bare) or (" " not in bare and not re.search(r"[.\d]", name))
    return name if informal else bare


class Matcher:
    """Never guesses: a name matches one entity, matches none, or raises Ambiguous."""

    def __init__(self, entities: Sequence[Entity], kind: str) -> None:
        self.entities, self._kind = entities, kind
        self._levels: list[dict[str, set[int]]] = [{}, {}, {}, {}]
        for index, entity in enumerate(entities):
            bare = plain(entity.label)
            unit = entity.full_unit if isinstance(entity, Character) else ""
            levels = (
                [entity.name],
                [_key(entity.name), _key(plain(entity.label, "bare"))],
                [_key(bare), _key(entity.id), _key(f"{entity.name} {unit}")],
                [_key(without_authority(bare))] if kind == "taxon" else [],
            )
            for level, forms in zip(self._levels, levels, strict=True):
                for form in filter(None, forms):
                    level.setdefault(form, set()).add(index)

    def _candidates(self, words: str) -> set[int]:
        if exact := self._levels[0].get(words):
            return exact
        return next(filter(None, (level.get(_key(words)) for level in self._levels[1:])), set())

    def by_label(self, words: str) -> int | None:
        found = self._candidates(words)
        return self._one(words, found) if found else None

    def _one(self, words: str, found: set[int]) -> int:
        if len(found) > 1:
            names = "; ".join(f'#{i + 1} "{self.entities[i].name}"' for i in sorted(found)[:6])
            raise Ambiguous(f'"{words}" could be more than one {self._kind}: {names}.')
        return min(found)

    def find(self, entity: Entity) -> int | None:
        """An id counts only beside a label that agrees: programs all number theirs alike."""
        words = entity.name
        found = self._candidates(plain(entity.label, "bare")) or self._candidates(words)
        found = self._levels[0].get(words) or found
        if not found and self._kind == "taxon":
            bare = without_authority(words)
            found = self._candidates(bare)
            if not re.search(r"[.(\d]", words.removeprefix(bare)):
                # A bare word may be an author, or a sex or place: it must not meet another.
                names = {i: self.entities[i].name for i in found}
                found = {i for i, name in names.items() if without_authority(name) == name}
        elif not found:
            found = self._levels[1].get(_key(plain(entity.label)), set())
        if found:
            return self._one(words, {i for i in found if self.entities[i].id == entity.id} or found)
        if numbered := _NUMBERED.fullmatch(words):
            index = int(numbered[1] or numbered[2] or numbered[5]) - 1
            label = numbered[3] or (numbered[4] or "") + (numbered[6] or "")
            if label and index in self._candidates(label):
                return index
            if not label:
                if 0 <= index < len(self.entities):
                    return index
                raise Ambiguous(f"There is no {self._kind} number {index + 1}.")
        return None

    def near(self, entity: Entity) -> str:
        """The name that this one may be a slip for, or ""."""
        from rapidfuzz import fuzz, process

        words = _key(without_authority(entity.name) if self._kind == "taxon" else entity.name)
        forms = {form: min(found) for level in self._levels[1:] for form, found in level.items()}
        genus, _, rest = words.partition(" ")
        for form, index in forms.items() if self._kind == "taxon" and rest else ():
            other, _, epithet = form.partition(" ")
            if epithet == rest and other[0] == genus[0]:
                return self.entities[index].name
        scorers = [(fuzz.ratio, 85 if self._kind == "taxon" else 72)]
        if self._kind != "taxon" or not rest:
            scorers.append((fuzz.token_set_ratio, 85))
        for scorer, cutoff in scorers:
            if close := process.extractOne(words, list(forms), scorer=scorer, score_cutoff=cutoff):
                return self.entities[forms[close[0]]].name
        return next((e.name for e in self.entities if entity.id and e.id == entity.id), "")
