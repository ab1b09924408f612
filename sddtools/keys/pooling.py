"""Choosing the taxa under a higher one, and pooling lower taxa into those of one rank."""

from dataclasses import dataclass

from ..matrix import Matrix, bits
from ..matrix.intervals import ANY_VALUE, intervals
from ..model import (
    UNKNOWN,
    Cell,
    Dataset,
    Finder,
    Measurement,
    StateValue,
    Status,
    Taxon,
    UsageError,
    Value,
    replace,
    taxon_id,
)
from ..text.ranks import GENUS, RANKS, SPECIES, rank_number
from .classification import HOW_TO_STATE, Classification, Group


def pool(
    dataset: Dataset, within: str | int | None = None, rank: str | None = None
) -> tuple[Dataset, list[int] | None]:
    """The data set to key, and the numbers from 1 of the taxa to include; None is no choice.

    Taxa keep their numbers, and pooled ones are appended.
    """
    if within is None and rank is None:
        return dataset, None
    matrix = Matrix(dataset)
    classification = Classification(matrix)
    tops = _tops(classification, dataset, within)
    if rank is None:
        lowest = (g for top in tops for g in top.downwards() if _is_lowest(g))
        return dataset, sorted(row + 1 for group in lowest for row in group.rows)
    taxa, chosen = list(dataset.taxa), []
    ids = {taxon.id for taxon in taxa}
    for group in _at_rank(tops, rank):
        rows = [row for member in group.downwards() for row in member.rows]
        if len(rows) == 1 and group.rows:
            chosen.append(rows[0] + 1)
            continue
        abundances = [a for row in rows if (a := taxa[row].abundance) is not None]
        taxa.append(
            Taxon(
                id=taxon_id(group.label, ids),
                label=group.label,
                cells=_pooled_cells(matrix, group),
                abundance=max(abundances, default=None),
            )
        )
        ids.add(taxa[-1].id)
        chosen.append(len(taxa))
    # "Family: Poaceae" would key every family at a stroke, and help nobody.
    characters = tuple(
        replace(character, excluded=True) if index in classification.rank_characters else character
        for index, character in enumerate(dataset.characters)
    )
    return replace(dataset, taxa=tuple(taxa), characters=characters), sorted(chosen)


def members_by_group(dataset: Dataset, within: str | int | None, rank: str) -> dict[int, list[int]]:
    """The rows under each taxon that `pool` gives for this rank. All are positions."""
    classification = Classification(Matrix(dataset))
    members, appended = {}, len(dataset.taxa)
    for group in _at_rank(_tops(classification, dataset, within), rank):
        rows = [row for member in group.downwards() for row in member.rows]
        is_alone = len(rows) == 1 and bool(group.rows)
        members[rows[0] if is_alone else appended] = rows
        appended += not is_alone
    return members


def _tops(
    classification: Classification, dataset: Dataset, within: str | int | None
) -> list[Group]:
    if within is None:
        return [group for group in classification.groups if not group.parent]
    top = _named(classification, dataset, within)
    if not (tops := [child for child in top.children if _is_described(child)]):
        raise UsageError(f"The data do not say that any taxon is in {top.name}. {HOW_TO_STATE}")
    return tops


def _named(classification: Classification, dataset: Dataset, reference: str | int) -> Group:
    try:
        return classification.find(str(reference))
    except UsageError:
        row = Finder(dataset.taxa, "taxon").get(reference)
        if row is None:
            raise
        return classification.of_row[row]


def _is_described(group: Group) -> bool:
    return any(member.rows for member in group.downwards())


def _is_lowest(group: Group) -> bool:
    """A species stays beside its varieties, which seldom cover the whole of it."""
    return (group.rank or 0) >= SPECIES or not any(map(_is_described, group.children))


def _at_rank(tops: list[Group], rank: str) -> list[Group]:
    """A taxon that cannot be placed in any group of that rank stands for itself."""
    wanted = rank_number(rank)
    if wanted is None:
        raise UsageError(f'"{rank}" is not a rank. The ranks are: {", ".join(RANKS)}.')
    linked = {g.rank for top in tops for g in top.downwards() if g.children}
    found: list[Group] = []
    waiting = tops[::-1]
    while waiting:
        group = waiting.pop()
        lower = [child for child in group.children if _is_described(child)]
        if group.rank is not None and group.rank >= wanted:
            found += [group] if lower or group.rows else []
        elif lower:
            is_species = (group.rank or 0) >= SPECIES and group.rows
            found += [Group(group.name, group.label, group.rank, rows=group.rows)] * bool(
                is_species
            )
            waiting += lower[::-1]
        # Where no family has members, the item for one would only stand beside its own genera.
        elif group.rows and (group.rank is None or group.rank >= GENUS or group.rank in linked):
            found.append(group)
    placed = unplaced = 0
    for group in found:
        # A single word with nothing under it is taken at the user's word to be a genus.
        is_genus = group.rank is None and wanted == GENUS and " " not in group.name
        rows = sum(len(member.rows) for member in group.downwards())
        if group.rank == wanted or is_genus:
            placed += rows
        elif group.rank is None or group.rank > wanted:
            unplaced += rows
    if placed <= unplaced:
        raise UsageError(
            f"The data do not say which {RANKS[wanted]} {'most' if placed else 'any'} of these "
            f"taxa belong to. {HOW_TO_STATE}"
        )
    return found


@dataclass(frozen=True, slots=True)
class _Spread:
    """What the specimens of a group may show of one character."""

    states: int = 0
    measurements: tuple[Measurement, ...] = ()
    inapplicable: bool = False
    unknown: bool = False


def _joined(spreads: list[_Spread], unknown: bool) -> _Spread:
    states = 0
    for spread in spreads:
        states |= spread.states
    measurements = tuple(m for spread in spreads for m in spread.measurements)
    return _Spread(states, measurements, any(s.inapplicable for s in spreads), unknown)


def _spread_of(matrix: Matrix, row: int, index: int) -> _Spread:
    cell, character = matrix.cell(row, index), matrix.characters[index]
    if cell.status == "inapplicable":
        return _Spread(inapplicable=True)
    may_lack = cell.or_inapplicable or matrix.may_be_ruled_out(row, index)
    valued = intervals(cell, character) != ANY_VALUE if character.numeric else cell.states
    measurements = tuple(
        # A first value that says "to" must not join the previous member's last.
        replace(m, note="", link=m.link if place else "or")
        for place, m in enumerate(cell.measurements if valued else ())
    )
    return _Spread(
        cell.states | cell.misinterpreted, measurements, may_lack, cell.or_unknown or not valued
    )


def _pooled_cells(matrix: Matrix, top: Group) -> dict[str, Cell]:
    groups = [group for group in top.downwards() if _is_described(group)][::-1]
    cells = {}
    for index, character in enumerate(matrix.characters):
        if not (character.numeric or character.states):
            continue
        spreads: dict[Group, _Spread] = {}
        for group in groups:
            own = [_spread_of(matrix, row, index) for row in group.rows]
            lower = [spreads[child] for child in group.children if child in spreads]
            says = any(part and not any(s.unknown for s in part) for part in (own, lower))
            spreads[group] = _joined(own + lower, unknown=not says)
        spread = spreads[top]
        values: list[Value] = [Status(code="unknown")]
        if not spread.unknown:
            states = (StateValue(state=character.states[state].id) for state in bits(spread.states))
            values = [*states, *spread.measurements]
        if spread.inapplicable:
            values.append(Status(code="inapplicable"))
        # Unknown is always explicit, so that no implicit value or reading of a gap fills it.
        cells[character.id] = (
            UNKNOWN if tuple(values) == UNKNOWN.values else Cell(values=tuple(values))
        )
    return cells
