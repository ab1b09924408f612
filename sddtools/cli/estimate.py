from __future__ import annotations

import os.path
import re
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

import sddtools

from .console import (
    counted,
    open_dataset,
    show,
    show_json,
    show_table,
    tell,
    tell_diagnostics,
    working,
)
from .convert import tell_conversion, with_its_fellows
from .options import DatasetChoice, Encoding, Force, Json, KeepGoing, NativeMoments, ShowAll, To

if TYPE_CHECKING:
    from ..estimating import RangeEstimate
    from ..matrix.estimates import Outcome
    from ..model import Dataset
    from ..ranges.prediction import Prediction

    Predictions = dict[tuple[int, int], Prediction]

_COLUMNS = (
    *("taxon", "character", "published", "mean", "sd", "family", "method", "n", "assumptions"),
    *("new specimen from", "new specimen to"),
)
_MOST_SHOWN = 50


def estimate(
    subject: Annotated[
        str, typer.Argument(metavar="RANGE|DATA", help='A range such as "(20-)24-36 mm", or data.')
    ],
    out: Annotated[
        Path | None, Option("--output", "-o", help="Write the data with their estimates.")
    ] = None,
    n: Annotated[int | None, Option("--n", help="The sample size, where none is given.")] = None,
    credibility: Annotated[
        float | None, Option(help="Tyrrell's rule: the share that the outermost limits cover.")
    ] = None,
    method: Annotated[
        str, Option(help="default, tyrrell, hozo, wan, luo, shi, shi-lognormal or d2.")
    ] = "default",
    quartiles: Annotated[
        bool, Option("--quartiles", help="The usual limits are quartiles.")
    ] = False,
    family: Annotated[
        str | None, Option(help="normal, t, truncated-normal, log-normal, gamma or uniform.")
    ] = None,
    decimal: Annotated[
        str | None, Option(help="The decimal mark, . or , if a range leaves it in doubt.")
    ] = None,
    table: Annotated[
        Path | None, Option(help="Save what was assumed where, as .csv, .tsv or .xlsx.")
    ] = None,
    to: To = None,
    native_moments: NativeMoments = False,
    force: Force = False,
    keep_going: KeepGoing = False,
    dataset: DatasetChoice = None,
    encoding: Encoding = None,
    show_all: ShowAll = False,
    as_json: Json = False,
) -> None:
    """Estimate means, SDs and new specimens' limits from ranges."""
    from ..io.saving import check_free
    from ..matrix import Matrix
    from ..matrix.estimates import MatrixEstimator, report, with_estimates
    from ..matrix.predictions import predictions_of
    from ..ranges.fitting import Settings

    if not (out or table or _is_path(subject)):
        if decimal not in (None, ".", ","):
            raise sddtools.UsageError("The decimal mark is . or ,")
        result = sddtools.estimate(
            subject,
            method=method,
            n=n,
            credibility=credibility,
            quartiles=quartiles,
            family=family,
            decimal=decimal,
        )
        return show_json(_range_json(result)) if as_json else _show_range(result)

    settings = Settings(method, n, credibility, quartiles, family)
    if out and table and out.resolve() == table.resolve():
        raise sddtools.UsageError(f"{out} is given twice, and would be overwritten.")
    for path in filter(None, (out, table)):
        check_free(path, force)
    data = open_dataset(Path(subject), dataset, encoding, keep_going)
    with working("Estimating"):
        estimator = MatrixEstimator(Matrix(data), settings)
        outcomes = estimator.outcomes()
        is_brief = out and not show_all and len(outcomes) > _MOST_SHOWN and not as_json
        predictions = {} if is_brief and not table else predictions_of(estimator, outcomes)
    tell_diagnostics(report(data, (o for o in outcomes if not o.estimate)), show_all)
    if table:
        from ..io.saving import save_table

        save_table(
            table, [_COLUMNS, *_rows(data, outcomes, predictions, in_full=True)], force=force
        )
    if out:
        with working(f"Writing {out.name}"):
            new = with_estimates(data, outcomes)
            estimated = with_its_fellows(new, data, Path(subject), out, encoding)
            written = sddtools.write(estimated, out, to, force=force, native_moments=native_moments)
        tell_conversion(written, out, show_all)
    if as_json:
        show_json({"estimates": [_outcome_json(data, o, predictions.get(o[:2])) for o in outcomes]})
    elif is_brief:
        _show_tally(outcomes)
    else:
        show_table([_COLUMNS, *_rows(data, outcomes, predictions, in_full=False)])
        show("\nThe mean and SD are the sample's own. The interval holds 95% of new specimens.")
        _show_tally(outcomes)
    return None


def _is_path(subject: str) -> bool:
    looks_like_one = re.search(r"\.[a-z]{3,4}3?$|[A-Za-z]{3}[/\\]", subject) and " " not in subject
    return bool(looks_like_one) or os.path.exists(subject)  # noqa: PTH110 - any text is safe here


def _range_json(result: RangeEstimate) -> dict[str, object]:
    from ..ranges.readings import figures_json

    made, second = result.estimate, result.second_dimension
    return {
        "range": figures_json(result.parsed),
        **{field: getattr(made, field) for field in _JSON_FIELDS},
        "new_specimen": _interval_json(result.prediction),
        "assumptions": result.assumptions,
        "second_dimension": second and _range_json(second),
    }


_JSON_FIELDS = ("mean", "sd", "method", "n", "n_assumed", "coverage", "distribution")


def _interval_json(prediction: Prediction) -> dict[str, float]:
    from ..ranges.prediction import COVERAGE

    low, high = prediction.interval()
    return {"low": low, "high": high, "coverage": COVERAGE}


def _outcome_json(
    data: Dataset, outcome: Outcome, prediction: Prediction | None
) -> dict[str, object]:
    from ..ranges.assumptions import in_words

    made = outcome.estimate
    return {
        "taxon": data.taxa[outcome.taxon].name,
        "character": data.characters[outcome.character].name,
        **{field: getattr(made, field, None) for field in _JSON_FIELDS},
        "new_specimen": prediction and _interval_json(prediction),
        "assumptions": [*in_words(made), *prediction.assumptions] if made and prediction else [],
        "reason": outcome.reason or None,
    }


def _show_range(result: RangeEstimate) -> None:
    from ..text.cells import distribution_words

    unit = f" {result.parsed.unit}" if result.parsed.unit else ""
    show(f"mean {_figure(result.mean)}{unit}, SD {_figure(result.sd)}{unit}, in the sample")
    show(distribution_words(result.estimate.distribution))
    low, high = map(_figure, result.new_specimen)
    show(f"a new specimen: {low} to {high}{unit}, 95 times in 100")
    for sentence in result.assumptions:
        show(f"- {sentence}")
    if result.second_dimension:
        show("\nSecond dimension:")
        _show_range(result.second_dimension)


def _figure(number: float) -> str:
    return f"{number:.0f}" if abs(number) >= 1000 else f"{number:#.4g}"


def _rows(
    data: Dataset, outcomes: list[Outcome], predictions: Predictions, in_full: bool
) -> list[tuple[str, ...]]:
    from ..ranges.assumptions import in_words
    from ..text.cells import CellWords

    words = CellWords(data)
    rows: list[tuple[str, ...]] = []
    taxa, characters = [t.name for t in data.taxa], [c.name for c in data.characters]
    for taxon, index, made, reason in outcomes:
        character = data.characters[index]
        cell = data.taxa[taxon].cells.get(character.id)
        unwritten = "from specimens" if character.ratio else "inherited"
        row = (taxa[taxon], characters[index], words.cell(cell, character) if cell else unwritten)
        if made is None:
            rows.append((*row, "", "", "", "", "", f"No estimate: {reason}.", "", ""))
            continue
        n = f"{made.n or ''}{' assumed' * made.n_assumed}"
        prediction = predictions[taxon, index]
        sentences = (*in_words(made), *prediction.assumptions) if in_full else ()
        assumed = " ".join(sentences) if in_full else ", ".join(made.assumptions)
        figures = _figure(made.mean), _figure(made.sd)
        how = made.distribution.family, made.method, n, assumed
        rows.append((*row, *figures, *how, *map(_figure, prediction.interval())))
    return rows


def _show_tally(outcomes: list[Outcome]) -> None:
    from ..ranges.assumptions import in_words

    made = [outcome.estimate for outcome in outcomes if outcome.estimate]
    sentences = Counter(s for one in made for s in in_words(one) if "size is n =" not in s)
    for sentence, count in sentences.most_common():
        show(f"{count:>7,}  {sentence}")
    tell(f"Estimated {len(made):,} of {counted(len(outcomes), 'numeric cell')}.")
