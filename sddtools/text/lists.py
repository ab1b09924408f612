"""Names and counts in a sentence."""

from collections.abc import Iterable

_LONGEST_TEXT = 80
_LISTED = 5


def shorten(words: str, limit: int = _LONGEST_TEXT) -> str:
    return words if len(words) <= limit else f"{words[: limit - 3]}..."


def quoted(words: str) -> str:
    return f'"{shorten(words)}"'


def quoted_path(path: str) -> str:
    """A long path loses its start, as its end names the file."""
    return quoted(path if len(path) <= _LONGEST_TEXT else f"...{path[3 - _LONGEST_TEXT :]}")


def listing(names: Iterable[str], count: int | None = None) -> str:
    """Names in a sentence, cut short. With `count`, only the names that are shown are consumed."""
    if count is None:
        names = list(names)
        count = len(names)
    shown = [name for _, name in zip(range(_LISTED), names, strict=False)]
    if count > len(shown):
        shown.append(f"{count - len(shown)} more")
    return f"{', '.join(shown[:-1])} and {shown[-1]}" if len(shown) > 1 else "".join(shown)
