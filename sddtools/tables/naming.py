"""Which column has the names of the taxa, and names that are spread over several."""

import re
from collections.abc import Iterable, Sequence

from ..model import Diagnostic
from ..model.finding import fold
from ..model.names import RANK, parse_name, scientific_names
from . import codes
from .cells import is_missing
from .grid import Grid
from .roles import is_fact, is_label, key_of, taxon_rank, words_of

_SAMPLE = 200
_HINTS = {
    "name",
    "names",
    "species",
    "taxon",
    "taxa",
    "sp",
    "spp",
    "binomial",
    "latin",
    "scientific",
}
_WEAK = ("name", "genus", "item", "items", "entity", "entities")
_SPECIES = (
    "species",
    "specific epithet",
    "epithet",
    "sp",
    "spp",
    "species epithet",
    "species name",
)
_BELOW = {
    **dict.fromkeys(("subspecies", "subsp", "ssp"), "subsp."),
    **dict.fromkeys(("variety", "var", "varietas"), "var."),
    **dict.fromkeys(("infraspecific epithet", "infraspecies", "infra", "infraspecific name"), ""),
}
_RANK_COLUMNS = ("rank", "taxon rank", "infraspecific rank", "infra rank")


def _sample(grid: Grid, column: int) -> list[str]:
    return [text for text in dict.fromkeys(grid.texts(column)) if not is_missing(text)][:_SAMPLE]


def holds_names(texts: Sequence[str]) -> bool:
    """Whether most are the scientific names of species."""
    names = scientific_names(texts)
    return bool(texts) and 2 * sum(bool(name and name.species) for name in names) > len(texts)


def numbers_rows(texts: Sequence[str]) -> bool:
    return texts[0] in ("0", "1") and all(t == str(n) for n, t in enumerate(texts, int(texts[0])))


def name_column(grid: Grid, columns: Iterable[int], report: list[Diagnostic]) -> int | None:
    """By its heading, or else by the scientific names in it."""
    columns = list(columns)
    keys = {column: key_of(grid.header[column]) for column in columns}
    ranked = [(rank, c) for c in columns if (rank := taxon_rank(grid.header[c])) is not None]
    headed = min(ranked, default=(0, None))[1]
    if len(ranked) > 1 and keys[min(ranked)[1]] != "taxon":  # "taxa" may be the larger groups
        headed = next((c for _, c in sorted(ranked) if holds_names(_sample(grid, c))), headed)
    if "genus" in keys.values() and (headed is None or keys[headed] in _WEAK):
        headed = next((column for column in columns if keys[column] in _SPECIES), headed)
    if headed is not None and keys[headed] not in _WEAK:
        are_epithets = all(text.islower() and " " not in text for text in _sample(grid, headed))
        if not (are_epithets and keys[headed] in _SPECIES) or "genus" in keys.values():
            return headed
    latin = [c for c in columns if not is_fact(grid.header[c]) and holds_names(_sample(grid, c))]
    hinted = [column for column in latin if _HINTS.intersection(words_of(grid.header[column]))]
    if headed in latin or not latin or (headed is not None and not hinted):
        return headed
    first = grid.texts(columns[0])
    is_id = is_label(grid.header[columns[0]]) or not grid.header[columns[0]]
    # Beside a first column that could be names, those of another may be hosts or look-alikes.
    if not (
        hinted
        or is_id
        or latin[0] == columns[0]
        or len(set(first)) < len(first)
        or first[0].isdecimal()
    ):
        return None
    best, *others = hinted or latin
    if rivals := [c for c in others if grid.texts(c) != grid.texts(best)]:
        message = (
            f'The names are taken from "{grid.header[best]}". If those in '
            f'"{grid.header[rivals[0]]}" are meant, head that column "taxon".'
        )
        report.append(codes.NAMES_GUESSED(message, grid.place(column=best)))
    return best


def whole_names(grid: Grid, column: int, others: Iterable[int]) -> tuple[list[str], list[int]]:
    """Each row's name with its genus and lower ranks, and the other columns that went into them."""
    names, keys = grid.texts(column), {key_of(grid.header[other]): other for other in others}
    if key_of(grid.header[column]) not in _SPECIES and not (
        "genus" in keys and any(n[:1].islower() for n in names)
    ):
        return names, []
    used = [keys[key] for key in ("genus", *_BELOW) if key in keys]
    ranks = next((keys[key] for key in _RANK_COLUMNS if key in keys), None)
    for index, row in enumerate(grid.rows):
        for other in (c for c in used if not is_missing(row[c])):
            name, part, key = names[index], row[other], key_of(grid.header[other])
            if key == "genus":
                names[index] = name if is_missing(name) else _with_genus(part, name)
            elif not is_missing(name) and part.split()[-1] not in name.split()[2:]:
                rank = (
                    row[ranks] if ranks is not None and not is_missing(row[ranks]) else _BELOW[key]
                )
                names[index] = " ".join(
                    filter(None, (name, "" if re.match(f"{RANK} ", part) else rank, part))
                )
    return names, used if ranks is None or len(used) < 2 else [*used, ranks]


def _with_genus(genus: str, name: str) -> str:
    parsed = parse_name(name)
    has_genus = fold(name).startswith((f"{fold(genus)} ", f"{fold(genus)[0]}."))
    return name if has_genus or (parsed and parsed.is_latin) else f"{genus} {name}"
