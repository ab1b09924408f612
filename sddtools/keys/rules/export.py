"""Saving a rule base, and telling what the reinforcer did."""

import json
from collections import Counter
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Any, get_args

from ...io.saving import check_free, save_file
from ...model import UsageError
from .clips import to_clips
from .naming import Names
from .types import FindingKind, RuleBase

VERSION = 1


def check_output(path: Path, force: bool) -> None:
    if path.suffix.lower() not in (".clp", ".json"):
        raise UsageError(f"The name of the rule base {path} must end in .clp (CLIPS) or .json.")
    check_free(path, force)


def write_rules(base: RuleBase, path: str | PathLike[str], *, force: bool = False) -> None:
    """Save a rule base.

    Parameters:
        base: From `build_rules`.
        path: Its name ends in .clp for CLIPS, or in .json.
        force: Replace a file that exists.

    >>> sddtools.write_rules(sddtools.build_rules("samples/maples"), "out/maples.clp")
    """
    path = Path(path)
    check_output(path, force)
    if path.suffix.lower() == ".clp":
        text = to_clips(base)
    else:
        text = json.dumps(to_json(base), ensure_ascii=False, indent=1) + "\n"
    save_file(path, text.encode(errors="backslashreplace"), force=force)


def tally(base: RuleBase) -> dict[str, int]:
    """How many rules the reinforcer found of each kind."""
    counts = Counter(finding.kind for finding in base.findings)
    return {kind: counts[kind] for kind in get_args(FindingKind)}


def to_json(base: RuleBase) -> dict[str, Any]:
    names, dataset = Names(base), base.dataset
    return {
        "sddtools-rules": VERSION,
        "title": dataset.name,
        "taxa": [
            {"name": names.taxon[row], "id": dataset.taxa[row].id, "label": dataset.taxa[row].name}
            for row in base.taxa
        ],
        "characters": [
            {"name": names.character[index], "id": character.id, "label": character.name}
            | ({"unit": character.full_unit} if character.numeric else {})
            | ({"states": names.states(index)} if character.states else {})
            for index in base.characters
            for character in [dataset.characters[index]]
        ],
        "roots": [names.character[index] for index in base.roots],
        "rules": [
            {
                "number": number,
                "if": names.conditions(rule.conditions),
                "then": [
                    {"taxon": names.taxon[one.taxon], "certainty": one.certainty}
                    | ({} if one.computed is None else {"computed": one.computed})
                    for one in rule.conclusions
                ],
            }
            for number, rule in enumerate(base.rules, 1)
        ],
        "set_aside": [
            {
                "taxon": dataset.taxa[one.taxon].name,
                "reason": one.reason,
                "to_score": [names.character[index] for index in one.to_score],
            }
            for one in base.set_aside
        ],
        "reinforcer": {"drafted": base.drafted, **tally(base)},
    }


def findings_in_words(base: RuleBase) -> Iterator[str]:
    names = Names(base)
    for finding in base.findings:
        taxa = " or ".join(base.dataset.taxa[row].name for row in finding.taxa)
        rule, other = f"IF {names.in_words(finding.conditions)}", names.in_words(finding.other)
        yield {
            "conflicting": f"conflicting: {rule}. Followed the data, not the tree, about {taxa}.",
            "unnecessary": f"unnecessary: {rule} THEN {taxa}. Dropped {other}.",
            "redundant": f"redundant: {rule} THEN {taxa}. Removed this repeat.",
            "subsumed": f"subsumed: {rule} THEN {taxa}. Removed in favour of IF {other}.",
        }[finding.kind]
