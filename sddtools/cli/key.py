from __future__ import annotations

from dataclasses import replace
from math import isfinite
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

import sddtools

from .console import counted, json_bytes, open_dataset, show, tell, tell_diagnostics, working
from .lists import numbers_in, tell_passed_over
from .options import (
    Data,
    DatasetChoice,
    Encoding,
    Force,
    IncludeCharacters,
    IncludeTaxa,
    Json,
    KeepGoing,
    Out,
    To,
)
from .output import check_one_output, checked_format, put

if TYPE_CHECKING:
    from ..keying import KeyJob
    from ..keys.types import Key
    from ..model import Dataset

_MODES = ("automatic", "semi-automatic", "interactive")


def key(
    data: Data,
    out: Out = None,
    to: To = None,
    layout: Annotated[str, Option(help="bracketed, indented or pensoft.")] = "bracketed",
    certain: Annotated[
        bool, Option("--certain", help="Only couplets that hold for every specimen.")
    ] = False,
    leads: Annotated[str | None, Option(help="two (the default), or many.")] = None,
    criterion: Annotated[
        str | None, Option(help="search (the default), entropy, gain-ratio, gini or dallwitz.")
    ] = None,
    include_taxa: IncludeTaxa = None,
    include_characters: IncludeCharacters = None,
    within: Annotated[str | None, Option(metavar="TAXON", help="Key only its members.")] = None,
    rank: Annotated[str | None, Option(help="Key taxa of this rank, such as genus.")] = None,
    nested: Annotated[
        str | None, Option(metavar="RANK", help="Key this rank, then the members of each.")
    ] = None,
    group: Annotated[
        list[str] | None, Option(metavar="NAME", help="Only this group of characters; repeatable.")
    ] = None,
    equal_reliabilities: Annotated[
        bool, Option("--equal-reliabilities", help="Ignore the characters' reliabilities.")
    ] = False,
    confirmatory: Annotated[
        int | None, Option(metavar="N", help="Add up to N characters that agree to a lead (2).")
    ] = None,
    keep_all: Annotated[bool, Option("--keep-all", help="Set no vague taxon aside.")] = False,
    missing: Annotated[
        str | None, Option(help="An empty cell is: unknown (default), indifferent, inapplicable.")
    ] = None,
    rbase: Annotated[float | None, Option(help="Dallwitz: weight of reliability (1.4).")] = None,
    abase: Annotated[float | None, Option(help="Weight of abundance (2).")] = None,
    varywt: Annotated[float | None, Option(help="Dallwitz: tolerance of variation (0.8).")] = None,
    reuse: Annotated[float | None, Option(help="Dallwitz: discount for reuse (1.01).")] = None,
    priority: Annotated[
        list[str] | None, Option(metavar="CHARACTER=N", help="The highest wins ties; repeatable.")
    ] = None,
    mode: Annotated[
        str, Option(help="automatic, semi-automatic (asks at ties) or interactive.")
    ] = "automatic",
    choices: Annotated[
        Path | None, Option(metavar="FILE", help="Replay saved choices, or preset characters.")
    ] = None,
    save_choices: Annotated[
        Path | None, Option(metavar="FILE", help="Save the choices as YAML.")
    ] = None,
    statistics: Annotated[bool, Option("--statistics", help="Measure the key.")] = False,
    compare: Annotated[
        bool, Option("--compare", help="Compare the criteria; -o takes a plot or a table.")
    ] = False,
    stored: Annotated[
        str | None, Option(metavar="WHICH", help="Print a stored key: its number, id or label.")
    ] = None,
    force: Force = False,
    keep_going: KeepGoing = False,
    dataset: DatasetChoice = None,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Build an identification key, or print a stored one."""
    from ..io.saving import check_free

    if mode not in _MODES:
        raise sddtools.UsageError(f'--mode is one of {", ".join(_MODES)}, not "{mode}".')
    if compare and (mode != "automatic" or save_choices or to):
        raise sddtools.UsageError("--compare takes no --mode, --save-choices or --to.")
    if save_choices and out and out.resolve() == save_choices.resolve():
        raise sddtools.UsageError(f"{out} is given twice, and would be overwritten.")
    for path in filter(None, (out, save_choices)):
        check_free(path, force)
    output = None if compare else _Output(out, to, layout, as_json, force)
    source = open_dataset(data, dataset, encoding, keep_going)
    options: dict[str, Any] = {
        "criterion": criterion,
        "leads": leads,
        "missing": missing,
        "taxa": numbers_in(include_taxa, source.taxa, "taxon") if rank is None else None,
        "characters": numbers_in(include_characters, source.characters, "character"),
        "equal_reliabilities": equal_reliabilities,
        "confirmatory": confirmatory,
        "keep_all": keep_all,
        "within": within,
        "rank": rank,
        "rbase": rbase,
        "abase": abase,
        "varywt": varywt,
        "reuse": reuse,
        "priorities": dict(map(_priority, priority or ())),
        "choices": choices,
        "certain": certain,
        "nested": nested,
        "groups": group or (),
    }
    if stored is not None or (source.keys and not any(taxon.cells for taxon in source.taxa)):
        building = any(options.values()) or statistics or save_choices or mode != "automatic"
        if building or output is None:
            raise sddtools.UsageError(
                "A stored key is printed as it stands: leave out the options that build one."
            )
        output.write_stored(source, stored)
        return
    if rank is not None and include_taxa:
        from ..keys.pooling import pool

        options["taxa"] = numbers_in(include_taxa, pool(source, within, rank)[0].taxa, "taxon")
    job = sddtools.prepare_key(source, **options)
    if not include_characters:
        tell_passed_over(job.problem.matrix.dataset)
    _tell_job(job, {"rbase": rbase, "varywt": varywt, "reuse": reuse}, abase, compare)
    if output is None:
        from .key_report import compare_criteria

        compare_criteria(job, out, as_json, force)
    else:
        _build(job, mode, output, save_choices, statistics)


def _build(job: KeyJob, mode: str, output: _Output, saved: Path | None, measure: bool) -> None:
    from ..checks import unobservable

    def save(job: KeyJob) -> None:
        if saved:
            from ..keys.choices import save_choices

            save_choices(saved, job.problem, job.settings, job.presets, force=output.force)
            tell(f"Wrote {saved}.")

    if mode != "automatic":
        from .key_dialogue import Dialogue

        dialogue = Dialogue(job)
        job = dialogue.run(at_ties_only=mode != "interactive")
        save(job)
        if dialogue.abandoned:
            return
    with working("Building the key"):
        built, root = job.build()
    output.write(built, measure)
    if mode == "automatic":
        save(replace(job, presets=root))
    _tell_outcome(built)
    used = {lead.statement.character for couplet in built.couplets for lead in couplet.leads}
    names = {built.dataset.characters[index].name for index in used}
    tell_diagnostics(d for d in unobservable(job.problem.matrix) if d.character in names)


def _priority(text: str) -> tuple[str | int, float]:
    name, _, number = text.rpartition("=")
    try:
        if name and isfinite(value := float(number)):
            return name, value
    except ValueError:
        pass
    raise sddtools.UsageError(f'A priority is written CHARACTER=NUMBER, not "{text}".')


class _Output:
    """Where the key goes. It is made first, so that a bad format wastes nobody's work."""

    def __init__(
        self, out: Path | None, to: str | None, layout: str, as_json: bool, force: bool
    ) -> None:
        self.out, self.layout, self.as_json, self.force = out, layout, as_json, force
        check_one_output(out, to, as_json)
        is_json = out.suffix.lower() == ".json" if out else as_json
        self.format = to or ("json" if is_json else "")
        if (self.format, layout) != ("json", "bracketed"):  # which needs no wording loaded
            from ..render.keys import FORMATS, check_layout

            self.format = checked_format(out, self.format, force, FORMATS)
            check_layout(layout)

    def write(self, key: Key, measure: bool) -> None:
        content = key.to_json()
        if measure:
            from ..keys.statistics import key_statistics
            from .key_report import statistics_lines

            content["statistics"] = figures = key_statistics(key)
        in_json = json_bytes(content)
        if self.format == "json":
            self._put(in_json)
        else:
            from ..render.keys import render_key

            self._put(render_key(key, self.format, self.layout))
        if self.out and self.as_json:
            show(in_json.decode().rstrip())
        elif measure and (self.out or self.format != "json"):
            # Beside a key in another format, they would spoil it.
            say = show if self.out or self.format == "text" else tell
            say("\n" * (not self.out) + "\n".join(statistics_lines(figures)))

    def write_stored(self, dataset: Dataset, which: str | None) -> None:
        from ..render.keys import render_stored

        self._put(render_stored(dataset, which, self.format, self.layout))
        if self.out and self.as_json:
            show(render_stored(dataset, which, "json", self.layout).decode().rstrip())

    def _put(self, content: bytes) -> None:
        put([content], self.format, self.out, self.force)


def _tell_job(
    job: KeyJob, of_dallwitz: dict[str, float | None], abase: float | None, compare: bool
) -> None:
    for note in job.notes():
        tell(note)
    criterion = job.settings.criterion
    idle = {} if criterion == "dallwitz" else of_dallwitz
    if criterion == "search":
        idle |= {"abase": abase, "priority": len(job.settings.priorities) or None}
    if not compare and (flags := [f"--{name}" for name, x in idle.items() if x is not None]):
        tell(f"The {criterion} criterion makes no use of {', '.join(flags)}.")


def _tell_outcome(key: Key) -> None:
    together = len({taxon for group in key.together for taxon in group.taxa})
    leads = sum(len(couplet.leads) for couplet in key.couplets)
    tell(
        f"{counted(len(key.taxa), 'taxon', 'taxa')} keyed in {counted(leads, 'lead')}; "
        f"{len(key.set_aside):,} set aside; {together:,} left together with others."
    )
    if key.right:
        tell(f"With its likely couplets, it should name about {key.accuracy:.0%} rightly.")
