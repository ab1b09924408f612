"""An identification page that works offline, in one file. See docs/identify.md."""

import re
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass, replace
from hashlib import sha256
from html import escape
from importlib.resources import files
from os import PathLike
from pathlib import Path
from string import Template
from typing import Any

from ...identify import Identifier
from ...identify.priors import Prior
from ...io.loading import Data, StrPath, read
from ...keys.building import checked_key
from ...keys.criteria import Settings
from ...keys.problem import problem_of
from ...keys.types import Key
from ...matrix import Matrix
from ...model import Dataset, Diagnostic, UsageError
from ...model.text import plain
from ...model.views import Brief
from ..descriptions.prose import Describer
from ..documents.blocks import printable
from ..documents.html import KEY_STYLE, fragment
from ..keys import check_layout
from ..keys.built import outline_of
from ..keys.layouts import document_of
from ..keys.outline import Outline
from ..keys.stored import stored_outline
from . import tables, terms
from .codes import KEY_LEFT_OUT
from .packing import pack
from .pictures import Pictures

_MODULES = (
    *("packing", "states", "curves", "measurements", "ranking", "advice", "verdicts", "answers"),
    *("elements", "plot", "characters", "taxa", "key", "main"),
)
_TAXA_IN_A_PACK = 50


@dataclass(frozen=True, repr=False)
class Page(Brief):
    """An identification page. Save `html` in a file as UTF-8."""

    html: str
    diagnostics: tuple[Diagnostic, ...]
    """What was left out."""


def build_page(
    dataset: Data,
    *,
    folder: StrPath | None = None,
    title: str | None = None,
    key: Key | bool = True,
    layout: str = "bracketed",
    prior: Prior = None,
    n: int | None = None,
    credibility: float | None = None,
    tempering: float | None = None,
    misreading: float | None = None,
    error_floor: float | None = None,
    pooling: float | None = None,
    joint_degrees: float | None = None,
    allowance: float | None = None,
) -> Page:
    """Make an identification page that works offline, as one piece of HTML.

    Parameters:
        dataset: A data set, or its path.
        folder: Where its pictures are. No picture is taken from anywhere else.
        title: In place of the data set's own.
        key: A key to print in the page; True to build one, or False for none.
        layout: Of that key: "bracketed" or "indented".
        prior, n, credibility, tempering, misreading, error_floor, pooling, joint_degrees: As for
            `Identifier`.
        allowance: Likewise.

    >>> sddtools.build_page("samples/bamboos.yaml").html[:15]
    '<!DOCTYPE html>'
    """
    check_layout(layout)
    dataset = read(dataset)
    can_rank = len(dataset.taxa) > 1 and any(
        character.observable and any(character.id in t.cells for t in dataset.taxa)
        for character in dataset.characters
    )
    pictures = Pictures(Path(folder) if folder is not None else None)
    content: tables.Json = {"model": None, "characters": [], "groups": []}
    identifier = None
    if can_rank:
        identifier = Identifier(
            dataset,
            prior=prior,
            n=n,
            credibility=credibility,
            tempering=tempering,
            misreading=misreading,
            error_floor=error_floor,
            pooling=pooling,
            joint_degrees=joint_degrees,
            allowance=allowance,
        )
    matrix = identifier.matrix if identifier else Matrix(dataset)
    outline, why_no_key = _outline(matrix, key) if key else (None, "")
    if not can_rank and not outline:
        raise UsageError(
            "A page needs a stored key, or at least two taxa described by states or measurements."
        )
    describer = Describer(matrix)
    packs = list(_taxon_packs(dataset, describer, pictures))
    if identifier:
        content["model"] = tables.model_of(identifier)
        content["groups"] = terms.groups_of(dataset)
        content["characters"] = terms.characters_of(dataset, pictures)
        packs.append(pack("cells", terms.cell_words(identifier, describer)))
        packs.append(pack("values", terms.value_words(identifier)))
    if outline:
        packs.append(pack("key", fragment(replace(document_of(outline, layout), title=()))))
    content |= {
        "taxa": terms.taxa_of(dataset),
        "taxaInAPack": _TAXA_IN_A_PACK,
        "hasKey": bool(outline),
        "about": terms.illustrations(dataset, pictures),
    }
    blocks = [pack("content", content), *packs, *pictures.blocks]
    title = title or plain(dataset.label).rstrip(":") or "Identification key"
    no_key = [KEY_LEFT_OUT(f"The page has no printed key. {why_no_key}")] * bool(why_no_key)
    return Page(_filled(title, dataset.language, blocks), (*no_key, *pictures.diagnostics()))


def _outline(matrix: Matrix, key: Key | bool) -> tuple[Outline | None, str]:
    """A built key, or else a stored one, or else the reason that there is none."""
    dataset = matrix.dataset
    try:
        built = (
            key if isinstance(key, Key) else checked_key(problem_of(matrix), Settings("search"))[0]
        )
        if built.couplets:
            return outline_of(built), ""
        reason = "No character separates the taxa outright."
    except UsageError as error:
        reason = str(error)
    if dataset.keys and (stored := stored_outline(dataset, None)[0]).forks:
        return stored, ""
    return None, reason


def _taxon_packs(dataset: Dataset, describer: Describer, pictures: Pictures) -> Iterator[str]:
    accounts = terms.accounts_of(dataset, describer, pictures)
    for number, start in enumerate(range(0, len(accounts), _TAXA_IN_A_PACK)):
        yield pack(f"taxa-{number}", accounts[start : start + _TAXA_IN_A_PACK])


def _filled(title: str, language: str, blocks: list[str]) -> str:
    def source(name: str) -> str:
        return (files(__name__) / name).read_text(encoding="utf-8")

    script = '"use strict";\n' + "\n".join(source(f"script/{name}.js") for name in _MODULES)
    return Template(source("page.html")).substitute(
        title=escape(printable(title)),
        language=language if re.fullmatch(r"[A-Za-z0-9-]+", language) else "en",
        style=KEY_STYLE + source("page.css"),
        blocks="\n".join(blocks),
        script=script,
        digest=b64encode(sha256(script.encode()).digest()).decode(),
    )
