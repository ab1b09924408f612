"""Checks of how the matrix is filled in: dependencies, gaps and namesakes."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable

from ..matrix import Gate, Resolved, bits, set_of
from ..matrix.naming import numbers_taxa
from ..model import StateValue
from ..model.finding import fold
from ..model.text import STYLES, main
from ..text.lists import listing, quoted
from ..text.ranks import RANK_OF, SPECIES, are_names
from . import codes
from .report import Report

_IDENTIFIER = re.compile(r"(?<!\()\b(?:id|identifier|accession)\b", re.IGNORECASE)
_STYLE_TAG = re.compile(f"</?(?:{'|'.join(STYLES)})>")


def check_dependencies(report: Report, *, advice: bool) -> None:
    matrix = report.matrix
    for character, gates in sorted(matrix.dependencies.gates_of.items()):
        for gate in gates if advice else ():
            if all(off and off == matrix.all_states(c) for c, off in gate.off_states):
                controllers = listing(report.character(c) for c, _ in gate.off_states)
                words = f"is inapplicable for every state of {controllers}"
                report.about_character(codes.NEVER_APPLICABLE, character, words)
        unsupported: dict[tuple[int, ...], list[int]] = defaultdict(list)
        lacking = matrix.lacking(character)
        written = matrix.written.get(matrix.characters[character].id, ())
        suspect = lacking.possibly if advice else lacking.always
        for taxon in bits(suspect and suspect & set_of(t for _, taxa in written for t in taxa)):
            cell = matrix.cell(taxon, character)
            if cell.status != "known" or cell.source != "written":
                continue
            if matrix.is_ruled_out(taxon, character):
                value = report.words.cell(cell.cell, matrix.characters[character])
                words = f"has {value}, but is inapplicable because {_why_off(report, taxon, gates)}"
                report.about_cell(codes.INAPPLICABLE_VALUE, taxon, character, words)
            elif advice and (unknown := _unknown_controllers(report, taxon, gates)):
                unsupported[unknown].append(taxon)
        # Some data sets do this in thousands of cells, so the taxa share a line.
        for unknown, (first, *rest) in unsupported.items():
            value = report.words.cell(
                matrix.cell(first, character).cell, matrix.characters[character]
            )
            words = f"has {value}, but depends on {listing(map(report.character, unknown))}"
            words += ", which has no value"
            if rest:
                words += f"; likewise {listing((report.taxon_names[t] for t in rest), len(rest))}"
            report.about_cell(codes.UNKNOWN_CONTROLLER, first, character, words)


def _why_off(report: Report, taxon: int, gates: list[Gate]) -> str:
    matrix = report.matrix

    def reason(controller: int, off_states: int) -> str:
        cell = matrix.cell(taxon, controller)
        if cell.status == "inapplicable" or matrix.is_ruled_out(taxon, controller):
            return f"{report.character(controller)} is inapplicable"
        if cell.states and not (cell.states & ~off_states or cell.or_unknown):
            states = matrix.characters[controller].states
            names = " or ".join(quoted(states[state].name) for state in bits(cell.states))
            return f"{report.character(controller)} is {names}"
        return ""

    for gate in gates:
        reasons = [reason(*pair) for pair in gate.off_states]
        if all(reasons):
            return listing(reasons)
    return "of a rule"


def _unknown_controllers(report: Report, taxon: int, gates: list[Gate]) -> tuple[int, ...]:
    matrix, unknown = report.matrix, []
    for gate in gates:
        cells = [(c, off, matrix.cell(taxon, c)) for c, off in gate.off_states]
        if not any(cell.states & ~off for _, off, cell in cells):
            unknown += [
                c
                for c, _, cell in cells
                if cell.status == "unknown" and not _is_withheld(report, taxon, c)
            ]
    return tuple(dict.fromkeys(unknown))


def _is_withheld(report: Report, taxon: int, character: int) -> bool:
    written = report.dataset.taxa[taxon].cells.get(report.dataset.characters[character].id)
    return written is not None and written.has("withheld")


def check_coverage(report: Report) -> None:
    matrix = report.matrix
    if not matrix.taxa:
        return  # a list of characters alone is meant to be unused
    sampled: dict[str, set[str]] = defaultdict(set)
    for specimen in (u for t in matrix.taxa for sample in t.samples for u in sample.specimens):
        for key, cell in specimen.cells.items():
            sampled[key].update(v.state for v in cell.all_values() if isinstance(v, StateValue))
    for index, character in enumerate(matrix.characters):
        for taxon in range(len(matrix.taxa)) if character.mandatory else ():
            unknown = matrix.cell(taxon, index).status == "unknown"
            if unknown and not _is_withheld(report, taxon, index):
                report.about_cell(codes.MANDATORY, taxon, index, "is mandatory, but has no value")
        column: Iterable[tuple[Resolved, list[int]]]
        if character.observable:
            column = matrix.column(index)
        else:  # one text is enough, and there may be thousands
            column = (
                (matrix.resolve(index, c), t) for c, t in matrix.written.get(character.id, ())
            )
        if character.id not in sampled and not any(
            cell.status == "known" or _is_withheld(report, taxa[0], index) for cell, taxa in column
        ):
            report.about_character(codes.UNUSED_CHARACTER, index, "has no value for any taxon")
        elif character.states:
            used = 0
            for resolved, taxa in column:
                used |= resolved.states | resolved.misinterpreted
                if resolved.status == "unknown" and _is_withheld(report, taxa[0], index):
                    used = -1  # to name the unused states would narrow down the withheld one
            states = (character.states[i] for i in bits(matrix.all_states(index) & ~used))
            if unused := [
                state for state in states if state.id not in sampled.get(character.id, ())
            ]:
                names = listing((quoted(state.name) for state in unused), len(unused))
                report.about_character(codes.UNUSED_STATE, index, f"has no taxon with {names}")


def _namesakes(names: Iterable[Hashable]) -> list[list[int]]:
    positions = defaultdict(list)
    for index, name in enumerate(names):
        if name:
            positions[name].append(index)
    return [group for group in positions.values() if len(group) > 1]


def _numbers(group: list[int]) -> str:
    return listing(str(index + 1) for index in group)


def check_names(report: Report) -> None:
    dataset = report.dataset
    # Variants, and descriptions of one taxon's sexes or stages, share its name by design.
    for group in _namesakes(
        None if taxon.variant_of or not name else (name.casefold(), taxon.scope.xml)
        for taxon, name in zip(dataset.taxa, report.taxon_names, strict=True)
    ):
        message = f"Taxa {_numbers(group)} share the name {quoted(report.taxon_names[group[0]])}."
        report.add(codes.DUPLICATE_NAME, message, group[1])
    for group in _namesakes(name.casefold() for name in report.character_names):
        name = quoted(report.character_names[group[0]])
        message = f"Characters {_numbers(group)} share the name {name}."
        report.add(codes.DUPLICATE_NAME, message, None, group[1])
    for index, character in enumerate(dataset.characters):
        # Case is kept, since it may be all that tells two states apart, as with alleles.
        labels = "\0".join(main(state.label).replace("\0", "") for state in character.states)
        for group in _namesakes(_STYLE_TAG.sub("", labels).split("\0")):
            name = quoted(character.states[group[0]].name)
            words = f"has states {_numbers(group)} that share the name {name}"
            report.about_character(codes.DUPLICATE_NAME, index, words)


def check_purpose(report: Report) -> None:
    """A label only prompts advice: what is left out of keys is for the data to state."""
    for index, character in enumerate(report.dataset.characters):
        if character.excluded or character.is_long_list:
            continue
        ranks = (RANK_OF.get(word, SPECIES) for word in fold(character.name).split() if word[4:])
        if character.states and min(ranks, default=SPECIES) < SPECIES and are_names(character):
            report.about_character(codes.UNOBSERVABLE, index, "looks like a classification")
        elif character.observable and not character.unit and _are_ids(report, index):
            report.about_character(codes.UNOBSERVABLE, index, "looks like an identifier")


def _are_ids(report: Report, index: int) -> bool:
    """By the label, or because each of many taxa has a whole number of its own."""
    is_labelled = _IDENTIFIER.search(report.character_names[index])
    return bool(is_labelled) or numbers_taxa(report.matrix, index)
