"""Walking the entries of a directive, so that a bad one is reported and the rest are read."""

from collections.abc import Callable

from ...model import Diagnostic
from . import codes
from .character_list import excerpt
from .numbers import BadEntry
from .scan import RawDirective


def for_each_entry(
    directives: list[RawDirective],
    read: Callable[[str], None],
    diagnostics: list[Diagnostic],
    *,
    sections: bool = False,
) -> None:
    """An entry is a word, or with `sections` whatever follows a #."""
    for directive in directives:
        for entry, offset in directive.sections() if sections else directive.entries():
            if not entry.strip(" \t\n.:"):
                continue
            try:
                read(entry)
            except BadEntry as error:
                message = f'In {directive.name}, "{excerpt(entry)}" is not understood: {error}.'
                diagnostics.append(codes.DIRECTIVE(message, directive.file.place(offset)))
