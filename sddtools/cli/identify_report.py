"""An identification in words."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from ..identify import Candidate, Identification, Identifier, Observation, Performance
from ..identify.wording import verdict
from ..text.lists import listing
from .console import show, show_table


def probability(candidate: Candidate) -> str:
    return probability_words(candidate.probability)


def probability_words(p: float) -> str:
    """Never rounded to certainty either way."""
    return "<0.001" if p < 0.0005 else ">0.999" if p >= 0.9995 else f"{p:.3f}"


def decibels(evidence_db: float) -> str:
    return f"{evidence_db:+.1f}"


def warnings(result: Identification) -> list[str]:
    said = ["fits no taxon"] * result.fits_nothing + ["equivocal"] * result.equivocal
    said += [f"tied: {listing(result.tied)}"] if result.tied else []
    return said + [f"check {name}" for name in result.doubtful]


def show_ranking(identifier: Identifier, seen: list[Observation], top: int) -> Identification:
    result = identifier.identify(seen, top)
    rows = [[c.taxon, probability(c), decibels(c.evidence_db)] for c in result.candidates]
    show_table([["taxon", "probability", "evidence (dB)"], *rows])
    show(f"\n{verdict(result, identifier.separator(seen))}")
    return result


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
    result = show_ranking(identifier, seen, top)
    taxa: Sequence[str | int] = why or [result.best.number] * bool(seen)
    for taxon in taxa:
        show_reasons(identifier, seen, taxon)
    if advice := identifier.advise(seen, 3):
        show("\nBest to look at next:")
        for one in advice:
            show(f"  {one.number}. {one.character} ({one.bits:.2f} bits)")
    for number, line in enumerate(identifier.assumptions(one.character for one in seen)):
        show(line if number else f"\n{line}")


def show_confusion(performance: Performance, names: list[str]) -> None:
    confusion = performance.confusion
    taxa = sorted({taxon for pair in confusion for taxon in pair})
    if len(taxa) <= 12:
        header = ["true \\ identified as", *(str(taxon + 1) for taxon in taxa)]
        rows = [[f"{t + 1} {names[t]}", *(str(confusion[t, b]) for b in taxa)] for t in taxa]
    else:
        header = ["true", "identified as", "specimens"]
        rows = [[names[t], names[b], str(n)] for (t, b), n in sorted(confusion.items())]
    show("\nConfusion table:")
    show_table([header, *rows])


def as_json(
    identifier: Identifier, seen: list[Observation], top: int | None, why: Sequence[str]
) -> dict[str, Any]:
    result = identifier.identify(seen, top)
    taxa: Sequence[str | int] = why or [result.best.number]
    separator = identifier.separator(seen) if result.tied else None
    return asdict(result) | {
        "verdict": verdict(result, separator),
        "separator": separator,
        "why": {identifier.dataset.taxon(t).name: identifier.explain(seen, t) for t in taxa},
        "next": identifier.advise(seen),
        "assumptions": identifier.assumptions(one.character for one in seen),
    }
