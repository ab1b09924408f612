from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING

import typer

import sddtools

from .console import show, show_json, tell_diagnostics, working
from .options import Data, DatasetChoice, Encoding, Json

if TYPE_CHECKING:
    from ..inspecting import Info


def info(
    data: Data, dataset: DatasetChoice = None, encoding: Encoding = None, as_json: Json = False
) -> None:
    """Count taxa, characters and scored cells."""
    with working(f"Reading {data.name}"):
        reading = sddtools.load(data, dataset=dataset, encoding=encoding)
        counts = [sddtools.info(one) for one in reading.datasets]
    tell_diagnostics(d for d in reading.diagnostics if d.severity != "info")
    if as_json:
        totals = {field: sum(getattr(c, field) for c in counts) for field in ("taxa", "characters")}
        show_json(asdict(counts[0]) if len(counts) == 1 else {**totals, "datasets": counts})
    else:
        for number, one in enumerate(counts, 1):
            title = one.title or data.resolve().name
            show(title if len(counts) == 1 else f"Data set {number}: {title}")
            _show_counts(one)
    if any(diagnostic.severity == "error" for diagnostic in reading.diagnostics):
        raise typer.Exit(1)


def _show_counts(counts: Info) -> None:
    def parts(kinds: dict[str, int]) -> str:
        listed = ", ".join(f"{count:,} {kind}" for kind, count in kinds.items() if count)
        return f" ({listed})" if listed else ""

    rows = {
        "taxa": f"{counts.taxa:,}",
        "characters": f"{counts.characters:,}{parts(counts.character_types)}",
        "cells": f"{sum(counts.cells.values()):,}{parts(counts.cells)}",
    }
    if counts.coverage is not None:
        rows["coverage"] = f"{counts.coverage:.1%} of applicable cells"
    others = ("states", "dependent_characters", "taxon_names", "specimens", "keys")
    for field in (*others, "prose_descriptions"):
        if count := getattr(counts, field):
            rows[field.replace("_", " ")] = f"{count:,}"
    for name, value in rows.items():
        show(f"  {name:<22}{value}")
