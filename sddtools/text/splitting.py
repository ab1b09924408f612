"""Cutting a list into its items, where an item's own name may hold the separator."""

from collections.abc import Callable, Iterable, Iterator

_MOST_SEPARATORS = 12


def items_between(
    text: str, gaps: Iterable[tuple[int, int]], is_name: Callable[[str], object]
) -> Iterator[str]:
    """`gaps` are where the separators start and end. The longest run that is a name stays whole."""
    edges = [(0, 0), *gaps, (len(text), len(text))]
    at = 0
    while at < len(edges) - 1:
        start, last = edges[at][1], min(at + 1 + _MOST_SEPARATORS, len(edges) - 1)
        longer = (n for n in range(last, at + 1, -1) if is_name(text[start : edges[n][0]].strip()))
        at = next(longer, at + 1)
        if item := text[start : edges[at][0]].strip():
            yield item
