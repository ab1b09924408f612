"""An identification in words."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from ..identify import Candidate, Identification, Identifier, Observation
from ..identify.wording import verdict
from .console import show, show_table


def probability(candidate: Candidate) -> str:
    """Never rounded to certainty either way."""
    p = candidate.probability
    return "<0.001" if p < 0.0005 else ">0.999" if p >= 0.9995 else f"{p:.3f}"


def decibels(evidence_db: float) -> str:
    return f"{evidence_db:+.1f}"


def warnings(result: Identification) -> list[str]:
    said = ["fits no taxon"] * result.fits_nothing + ["equivocal"] * result.equivocal
    return said + [f"check {name}" for name in result.doubtful]


def show_ranking(result: Identification) -> None:
    rows = [[c.taxon, probability(c), decibels(c.evidence_db)] for c in result.candidates]
    show_table([["taxon", "probability", "evidence (dB)"], *rows])
    show(f"\n{verdict(result)}")


def show_reasons(identifier: Identifier, seen: list[Observation], taxon: str | int) -> None:
    reasons = identifier.explain(seen, taxon)
    show(f"\nWhy {identifier.dataset.taxon(taxon).name}:")
    rows = [
        [r.character, r.observed, r.verdict, decibels(r.evidence_db), r.described] for r in reasons
    ]
    show_table([["character", "observed", "verdict", "dB", "described"], *rows])


def show_result(
    identifier: Identifier, seen: list[Observation], top: int, why: Sequence[str]
) -> None:
    result = identifier.identify(seen, top)
    show_ranking(result)
    taxa: Sequence[str | int] = why or [result.best.number] * bool(seen)
    for taxon in taxa:
        show_reasons(identifier, seen, taxon)
    if advice := identifier.advise(seen, 3):
        show("\nBest to look at next:")
        for one in advice:
            show(f"  {one.number}. {one.character} ({one.bits:.2f} bits)")
    for number, line in enumerate(identifier.assumptions(one.character for one in seen)):
        show(line if number else f"\n{line}")


def as_json(
    identifier: Identifier, seen: list[Observation], top: int | None, why: Sequence[str]
) -> dict[str, Any]:
    result = identifier.identify(seen, top)
    taxa: Sequence[str | int] = why or [result.best.number]
    return asdict(result) | {
        "verdict": verdict(result),
        "why": {identifier.dataset.taxon(t).name: identifier.explain(seen, t) for t in taxa},
        "next": identifier.advise(seen),
        "assumptions": identifier.assumptions(one.character for one in seen),
    }
