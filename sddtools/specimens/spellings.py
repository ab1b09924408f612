"""One name for spellings that differ in case or spacing, and names that look like slips."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from ..model import Diagnostic, Place
from ..model.finding import fold
from . import codes

_SHORTEST_WORD = 4
_LONGEST_NAME = 120


def _same(spelling: str) -> str:
    letters = filter(str.isprintable, unicodedata.normalize("NFKC", spelling))
    return fold("".join(letters)).removesuffix(".")


def unify(
    uses: Mapping[str, int], places: Mapping[str, Place], kind: str, found: list[Diagnostic]
) -> dict[str, str]:
    """For each spelling, the commonest of those that are equal to it."""
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for spelling, count in uses.items():
        groups[_same(spelling)][spelling] = count
    names = {}
    for group in groups.values():
        name = group.most_common(1)[0][0]
        for spelling in group:
            names[spelling] = name
            if spelling != name:
                message = f'The {kind} "{spelling}" was read as "{name}".'
                found.append(codes.SPELLINGS_JOINED(message, places[spelling]))
    for first, second in _similar(list(dict.fromkeys(names.values()))):
        usual, rare = (first, second) if uses[first] >= uses[second] else (second, first)
        found.append(codes.SIMILAR_NAMES(f'The {kind} "{rare}" resembles "{usual}".', places[rare]))
    return names


def _similar(names: list[str]) -> Iterator[tuple[str, str]]:
    """Names one slip apart meet in a shared key, so no two need be compared."""
    seen: dict[str, str] = {}
    for name in names:
        keys = list(_keys(name))
        if other := next((seen[key] for key in keys if key in seen), None):
            yield other, name
        for key in keys:
            seen.setdefault(key, name)
    for name in names:
        short = re.fullmatch(r"(\w)\. ?(\w.*)", fold(name))
        if short:
            seen[f"{short[1]}.{short[2]}"] = name
    for name in names:
        genus, _, rest = fold(name).partition(" ")
        if len(genus) > 2 and (other := seen.get(f"{genus[0]}.{rest}")):
            yield name, other


def _keys(name: str) -> Iterator[str]:
    """The name without punctuation or accents, and that less each letter of its longer words."""
    bare = "".join(c for c in unicodedata.normalize("NFD", name) if not unicodedata.combining(c))
    words = re.findall(r"[^\W_]+|[-+<>](?![^\W\d])", bare.casefold()[:_LONGEST_NAME])
    whole, start = "".join(words), 0
    yield whole or name
    for word in words:
        if len(word) >= _SHORTEST_WORD and word.isalpha():
            yield from (whole[:i] + whole[i + 1 :] for i in range(start, start + len(word)))
        start += len(word)
