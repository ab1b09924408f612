"""Problems as values, and the exceptions that carry them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Literal

Severity = Literal["error", "warning", "info"]


@dataclass(frozen=True, slots=True)
class Place:
    file: str | None = None
    line: int | None = None
    cell: str | None = None
    """Sheet and cell, in a spreadsheet."""

    def __str__(self) -> str:
        return ":".join(str(part) for part in (self.file, self.cell or self.line) if part)


NOWHERE = Place()

Locator = Callable[[int | None, int | None], Place]
"""Where the source defines a taxon, a character or their cell, given positions from 0."""


def unlocated(taxon: int | None, character: int | None) -> Place:
    return NOWHERE


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """One problem, with its code, place and remedy."""

    code: str
    severity: Severity
    message: str
    file: str | None = None
    line: int | None = None
    cell: str | None = None
    taxon: str | None = None
    character: str | None = None
    remedy: str = ""

    @property
    def place(self) -> Place:
        return Place(self.file, self.line, self.cell)

    def as_warning(self) -> "Diagnostic":
        return replace(self, severity="warning")

    def __str__(self) -> str:
        where = f"{self.place}: " if self.file else ""
        return f"{where}{self.severity}: {self.message} [{self.code}]"


@dataclass(frozen=True, slots=True)
class Code:
    """A kind of problem. Each area lists its own in a `codes` module; the docs come from those.

    A reader's "error" means input that could not be read. It stops a conversion.
    """

    name: str
    severity: Severity
    meaning: str
    remedy: str = ""

    def __call__(
        self,
        message: str,
        place: Place = NOWHERE,
        *,
        taxon: str | None = None,
        character: str | None = None,
    ) -> Diagnostic:
        where = (place.file, place.line, place.cell)
        return Diagnostic(self.name, self.severity, message, *where, taxon, character, self.remedy)


class SddtoolsError(Exception):
    """The base of every exception raised on purpose."""


class UsageError(SddtoolsError):
    """The job cannot run as asked: no such file, an unknown name, an output in the way."""


class DataError(SddtoolsError):
    """The data have errors."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        errors = [str(d) for d in self.diagnostics if d.severity == "error"]
        more = [f"... and {len(errors) - 10} more"] if len(errors) > 10 else []
        return "\n".join(errors[:10] + more)


def has_errors(diagnostics: Iterable[Diagnostic]) -> bool:
    return any(diagnostic.severity == "error" for diagnostic in diagnostics)
