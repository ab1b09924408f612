from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

import sddtools

from .console import SHOWN_OF_A_KIND, counted, open_dataset, show, tell, working
from .lists import numbers_in
from .options import (
    Data,
    DatasetChoice,
    Encoding,
    Force,
    IncludeCharacters,
    IncludeTaxa,
    KeepGoing,
    ShowAll,
)

if TYPE_CHECKING:
    from ..keys.rules.types import RuleBase


def rules(
    data: Data,
    out: Annotated[Path, Option("--output", "-o", help="A .clp file for CLIPS, or a .json file.")],
    trees: Annotated[int, Option(help="How many trees, each from another character.")] = 5,
    roots: Annotated[
        list[str] | None, Option(metavar="LIST", help="The characters that start the trees.")
    ] = None,
    criterion: Annotated[
        str, Option(help="entropy, gain-ratio, gini, dallwitz or search.")
    ] = "entropy",
    leads: Annotated[str, Option(help="Branches at a node: two or many.")] = "two",
    include_taxa: IncludeTaxa = None,
    include_characters: IncludeCharacters = None,
    within: Annotated[str | None, Option(metavar="TAXON", help="Only what lies under it.")] = None,
    rank: Annotated[str | None, Option(help="Pool taxa to a rank, such as genus.")] = None,
    equal_reliabilities: Annotated[
        bool, Option("--equal-reliabilities", help="Ignore the characters' reliabilities.")
    ] = False,
    overrides: Annotated[
        Path | None, Option(metavar="FILE", help="An expert's certainty factors, in YAML.")
    ] = None,
    force: Force = False,
    keep_going: KeepGoing = False,
    dataset: DatasetChoice = None,
    encoding: Encoding = None,
    show_all: ShowAll = False,
) -> None:
    """Make a rule base with certainty factors, as CLIPS or JSON."""
    from ..keys.rules.export import check_output, findings_in_words

    check_output(out, force)
    source_data = open_dataset(data, dataset, encoding, keep_going)
    with working("Building rules"):
        base = sddtools.build_rules(
            source_data,
            trees=trees,
            roots=numbers_in(roots, source_data.characters, "character"),
            criterion=criterion,
            leads=leads,
            taxa=numbers_in(include_taxa, source_data.taxa, "taxon"),
            characters=numbers_in(include_characters, source_data.characters, "character"),
            within=within,
            rank=rank,
            equal_reliabilities=equal_reliabilities,
            overrides=overrides,
        )
        sddtools.write_rules(base, out, force=force)
    for line in findings_in_words(base) if show_all else ():
        show(line)
    _tell_outcome(base, show_all)
    tell(
        f"Wrote {out}: {counted(len(base.rules), 'rule')} for "
        f"{counted(len(base.taxa), 'taxon', 'taxa')}, from {counted(len(base.roots), 'tree')}."
    )


def _tell_outcome(base: RuleBase, show_all: bool) -> None:
    from ..keys.rules.export import tally

    counts = tally(base)
    tell(
        f"The trees gave {counted(base.drafted, 'rule')}. The reinforcer shortened "
        f"{counts['unnecessary']:,}, corrected {counts['conflicting']:,} conflicting, and removed "
        f"{counts['redundant']:,} redundant and {counts['subsumed']:,} subsumed."
        + " --all lists them."
        * (bool(base.findings) and not show_all)
    )
    if base.set_aside:
        shown = base.set_aside if show_all else base.set_aside[:SHOWN_OF_A_KIND]
        tell(f"Set aside, so that no rule names them ({len(base.set_aside):,}):")
        for one in shown:
            tell(f"  {base.dataset.taxa[one.taxon].name}: {one.reason}")
        if len(shown) < len(base.set_aside):
            tell(f"  ... and {len(base.set_aside) - len(shown):,} more")
    if applied := sum(c.computed is not None for rule in base.rules for c in rule.conclusions):
        tell(f"Applied {counted(applied, 'override')}.")
    for reason in base.unused_overrides:
        tell(f"warning: an override no longer applies. {reason}")
