"""Which characters are ordered: DEFTYPE and the default TYPESET."""

import re

from .syntax import Command, name_key, unquoted

_RANGE = re.compile(r"(\d{1,9}|\.)(?:-(\d{1,9}|\.)(?:\\([1-9]\d{0,8}))?)?")


def split_definition(command: Command) -> tuple[list[str], list[str]]:
    """The tokens before and after the "=" of `TYPESET * name (options) = ...`."""
    tokens, depth = command.tokens(), 0
    for index, token in enumerate(tokens):
        depth += (token == "(") - (token == ")")
        if token == "=" and not depth:
            return tokens[:index], tokens[index + 1 :]
    return tokens, []


def block_named(head: list[str]) -> str:
    """The title in Mesquite's `(CHARACTERS = title)`."""
    return unquoted(head[head.index("=") + 1]) if "=" in head[:-1] else ""


def members(tokens: list[str], names: dict[str, list[int]], count: int) -> list[int]:
    """Positions from 0. `names` holds character sets and labels. Raises ValueError."""
    words: list[str] = []
    for token in tokens:
        if words and (words[-1][-1] in "-\\" or token[0] in "-\\"):
            words[-1] += token
        else:
            words.append(token)
    found: list[int] = []
    for word in words:
        if span := _RANGE.fullmatch(word):
            first, last = (count if x == "." else int(x) for x in (span[1], span[2] or span[1]))
            if not 1 <= first <= last <= count:
                raise ValueError(f'"{word}" is not within characters 1 to {count}')
            found += range(first - 1, last, int(span[3] or 1))
        elif word.upper() == "ALL":
            found += range(count)
        elif (key := name_key(unquoted(word))) in names:
            found += names[key]
        else:
            raise ValueError(f'"{word}" names no character or set')
    return found


def types(command: Command, names: dict[str, list[int]], count: int) -> dict[int, str]:
    head, body = split_definition(command)
    if "VECTOR" in map(str.upper, head):
        return dict(enumerate(word.upper() for word in body[:count]))
    found: dict[int, str] = {}
    starts = [index - 1 for index, token in enumerate(body) if token == ":" and index]
    for start, end in zip(starts, [*starts[1:], len(body)], strict=False):
        listed = [token for token in body[start + 2 : end] if token != ","]
        found |= dict.fromkeys(members(listed, names, count), body[start].upper())
    return found
