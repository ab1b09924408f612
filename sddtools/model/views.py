"""How values show in a notebook or at Python's prompt: briefly, however large they are."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

MOST_ROWS = 10
_LONGEST_TEXT = 60
_MOST_ITEMS = 4


class _Shown(str):
    def __repr__(self) -> str:
        return str(self)


def brief(value: Any) -> Any:
    """What to show in place of a field's value."""
    if isinstance(value, str) and len(value) > _LONGEST_TEXT:
        return f"{value[: _LONGEST_TEXT - 3]}..."
    if isinstance(value, tuple | list | dict) and len(value) > _MOST_ITEMS:
        return _Shown(f"<{len(value):,} items>")
    return tuple(map(brief, value)) if type(value) is tuple else value


class Brief:
    """For a dataclass, declared with `repr=False`, whose fields may be long."""

    def __repr__(self) -> str:
        fields = getattr(self, "__dataclass_fields__", ())
        shown = ", ".join(f"{name}={brief(getattr(self, name))!r}" for name in fields)
        return f"{type(self).__name__}({shown})"


def html_table(caption: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def row(cells: Sequence[object], tag: str) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(str(cell))}</{tag}>' for cell in cells)}</tr>"

    body = "".join(row(cells, "td") for cells in rows)
    return f"<table><caption>{escape(caption)}</caption>{row(header, 'th')}{body}</table>"
