from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

import sddtools

from .console import open_dataset, show, show_json, show_table, tell, tell_diagnostics, working
from .options import Data, DatasetChoice, Encoding, Force, Json, KeepGoing

if TYPE_CHECKING:
    from ..identify import Identification, Identifier, Performance

Model = Annotated[str, Option("--model", help="calibrated, or tyrrell for the paper's method.")]
Prior = Annotated[
    str | None,
    Option(
        "--prior", help='uniform, abundance, "Aus bus=0.8; Aus cus=0.2", or a two-column table.'
    ),
]
Allowance = Annotated[
    float | None,
    Option(help="How far a range with no known sample may be off: 0.15, or 0 to trust it."),
]
_LISTED = 10
_MOST_CANDIDATES = 200_000
"""Of a whole batch in JSON, unless --top asks for more."""


def identify(
    data: Data,
    observations: Annotated[
        list[str] | None,
        typer.Argument(metavar="[CHAR=VALUE]...", help="With none, it asks questions."),
    ] = None,
    specimens: Annotated[
        Path | None, Option(metavar="TABLE", help="Identify each row of a table.")
    ] = None,
    model: Model = "calibrated",
    top: Annotated[int | None, Option(min=1, help="How many taxa to list.")] = None,
    why: Annotated[
        list[str] | None, Option(metavar="TAXON", help="Explain this taxon's rank too.")
    ] = None,
    prior: Prior = None,
    n: Annotated[int | None, Option("--n", help="The sample size behind bare ranges.")] = None,
    credibility: Annotated[float | None, Option(help="The share that ranges cover.")] = None,
    tempering: Annotated[
        float | None, Option(help="From 0, for independent measurements, to 1.")
    ] = None,
    misreading: Annotated[float | None, Option(help="The chance of misreading a state.")] = None,
    allowance: Allowance = None,
    smoothing: Annotated[float | None, Option(help="Additive, in Tyrrell's model.")] = None,
    truth: Annotated[
        str | None, Option(metavar="COLUMN", help="The true names, if not headed taxon.")
    ] = None,
    out: Annotated[
        Path | None, Option("--output", "-o", help="Save a batch as .csv, .tsv or .xlsx.")
    ] = None,
    force: Force = False,
    keep_going: KeepGoing = False,
    dataset: DatasetChoice = None,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Rank taxa by what was seen of a specimen.

    Give observations such as leaf_width=7.5±0.5 colour=red/pink, or a table of specimens.
    """
    from . import identify_report as report

    if specimens and (observations or why):
        raise sddtools.UsageError("Give observations, with any --why, or --specimens; not both.")
    if not specimens and (out or truth):
        raise sddtools.UsageError("--output and --truth are for --specimens.")
    identifier = sddtools.Identifier(
        open_dataset(data, dataset, encoding, keep_going),
        model,
        prior=read_prior(prior),
        n=n,
        credibility=credibility,
        tempering=tempering,
        misreading=misreading,
        allowance=allowance,
        smoothing=smoothing,
    )
    if specimens:
        _identify_table(identifier, specimens, encoding, truth, top, out, force, as_json)
    elif as_json:
        seen = identifier.observer.specimen(observations or [])
        show_json([report.as_json(identifier, seen, top, why or [])])
    elif observations:
        seen = identifier.observer.specimen(observations)
        report.show_result(identifier, seen, top or _LISTED, why or [])
    else:
        from .identify_dialogue import Dialogue

        Dialogue(identifier, top or 5).run()


def read_prior(prior: str | None) -> str | dict[str, float] | None:
    if prior in (None, "uniform", "abundance"):
        return prior
    assert prior
    if "=" in prior:
        pairs = [part.rpartition("=") for part in re.split(r"(?<=[0-9])\s*[;,](?![0-9])", prior)]
        try:
            return {name.strip(): float(weight) for name, _, weight in pairs if name}
        except ValueError:
            raise sddtools.UsageError('Write priors as "Aus bus=0.8; Aus cus=0.2".') from None
    if not Path(prior).is_file():
        return prior
    from ..tables import read_grid

    grid = read_grid(Path(prior))
    if len(grid.header) != 2:
        raise sddtools.UsageError(f"{prior} must have two columns, headed taxon and prior.")
    return {row[0]: float(grid.number(number, 1)) for number, row in enumerate(grid.rows)}


def _identify_table(
    identifier: Identifier,
    path: Path,
    encoding: str | None,
    truth: str | None,
    top: int | None,
    out: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    from ..identify import Performance, read_specimens
    from ..io.saving import check_free, save_table

    if out:
        check_free(out, force)
    table = read_specimens(path, identifier.observer, truth_column=truth, encoding=encoding)
    tell_diagnostics(table.diagnostics)
    if top is None and not as_json:
        top = 2
    elif top is None and len(table.specimens) * len(identifier.names) > _MOST_CANDIDATES:
        top = _LISTED
        tell(f"Listing the best {top} taxa for each specimen; --top lists more.")
    results, performance = [], Performance()
    with working("Identifying"):
        each = identifier.identify_each(table.specimens, top)
        for (result, logs), true_taxon in zip(each, table.truth, strict=True):
            results.append(result)
            if true_taxon is not None:
                performance.add(true_taxon, logs)
    if out:
        save_table(out, _rows(results), force=force)
        tell(f"Wrote {out}.")
    if as_json:
        show_json(results)
    elif not out:
        show_table(_rows(results))
    used = {seen.character for _, observations in table.specimens for seen in observations}
    for line in identifier.assumptions(sorted(used)):
        tell(line)
    if performance.specimens:
        _show_performance(performance, identifier.names, to_stderr=as_json)


def _rows(results: list[Identification]) -> list[list[str]]:
    from .identify_report import decibels, probability, warnings

    places = range(min(len(results[0].candidates), _LISTED) if results else 1)
    header = ["specimen", "best", "probability", "evidence (dB)"]
    header += [
        word for place in places[1:] for word in (f"taxon {place + 1}", f"probability {place + 1}")
    ]
    rows = [[*header, "notes"]]
    for result in results:
        best, *others = result.candidates[: len(places)]
        row = [result.specimen, best.taxon, probability(best), decibels(best.evidence_db)]
        row += [word for other in others for word in (other.taxon, probability(other))]
        rows.append([*row, "; ".join(warnings(result))])
    return rows


def _show_performance(performance: Performance, names: list[str], to_stderr: bool) -> None:
    import sys
    from contextlib import redirect_stdout

    from .identify_report import show_confusion

    with redirect_stdout(sys.stderr if to_stderr else sys.stdout):
        show(
            f"\nOf {performance.specimens:,} specimens with a true name: "
            f"accuracy {performance.accuracy:.1%}, log-loss {performance.log_loss:.3f}, "
            f"{performance.sure_but_wrong:,} wrong at 99% or more."
        )
        show_confusion(performance, names)
