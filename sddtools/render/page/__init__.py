"""An identification page that works offline, in one file. See docs/page.md."""

import re
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from html import escape
from importlib.resources import files
from os import PathLike
from pathlib import Path
from string import Template

from ...identify import Identifier
from ...identify.priors import Prior
from ...io.loading import Data, StrPath, read
from ...keys.types import Key
from ...matrix import Matrix
from ...model import Diagnostic, UsageError
from ...model.text import plain
from ...model.views import Brief
from ..descriptions.prose import Describer
from ..documents.blocks import printable
from ..documents.html import KEY_STYLE
from ..keys import check_layout
from . import tables, terms
from .codes import KEY_LEFT_OUT
from .packing import pack
from .pictures import Pictures
from .printed import built_key, stored_keys
from .subjects import Subjects
from .words import languages, nearest_language, words_in

_MODULES = (
    *("packing", "states", "curves", "measurements", "ranking", "advice", "verdicts", "typed"),
    *("answers", "address", "elements", "pictures", "plot", "cards", "characters", "taxa"),
    *("compare", "key", "session", "main"),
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
    folder: StrPath | Sequence[StrPath] | None = None,
    title: str | None = None,
    language: str | None = None,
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
        folder: Where its pictures are: one folder or several. None is taken from elsewhere.
        title: In place of the data set's own.
        language: Of the page's own words, such as "fr". The default is the data set's.
        key: A key to print after any that the data set stores; True to build one, or False for
            no keys at all.
        layout: Of the keys: "bracketed" or "indented".
        prior, n, credibility, tempering, misreading, error_floor, pooling, joint_degrees: As for
            `Identifier`.
        allowance: Likewise.

    >>> sddtools.build_page("samples/bamboos.yaml").html[:15]
    '<!DOCTYPE html>'
    """
    check_layout(layout)
    if language and not nearest_language(language):
        raise UsageError(f'The page has no words in "{language}". It has {", ".join(languages())}.')
    dataset = read(dataset)
    spoken = nearest_language(language or dataset.language) or "en"
    words = words_in(spoken)
    can_rank = len(dataset.taxa) > 1 and any(
        character.observable and any(character.id in t.cells for t in dataset.taxa)
        for character in dataset.characters
    )
    folders = [folder] if isinstance(folder, str | PathLike) else folder or ()
    pictures = Pictures(map(Path, folders))
    content: tables.Json = {"model": None, "characters": [], "groups": [], "units": []}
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
    describer = Describer(matrix)
    subjects = Subjects(describer)
    keys: list[tables.Json] = []
    diagnostics = []
    if key:
        keys += stored_keys(dataset, layout, subjects, pictures)
        try:
            keys.append(built_key(matrix, None if key is True else key, layout, subjects))
        except UsageError as error:
            diagnostics += [KEY_LEFT_OUT(f"The page has no printed key. {error}")] * (not keys)
    if not can_rank and not keys:
        raise UsageError(
            "A page needs a stored key, or at least two taxa described by states or measurements."
        )
    packs = [pack(f"key-{number}", one) for number, one in enumerate(keys)]
    if identifier:
        content["model"] = tables.model_of(identifier)
        content["groups"] = terms.groups_of(dataset, words["ungrouped"])
        content["characters"] = terms.characters_of(identifier, pictures)
        content["units"] = terms.units_of(dataset)
        packs.append(pack("cells", terms.cell_words(identifier, describer)))
        packs.append(pack("values", terms.value_words(identifier)))
    accounts = list(subjects.accounts(pictures))
    for number, start in enumerate(range(0, len(accounts), _TAXA_IN_A_PACK)):
        packs.append(pack(f"taxa-{number}", accounts[start : start + _TAXA_IN_A_PACK]))
    content |= {
        "taxa": subjects.listed(),
        "taxaInAPack": _TAXA_IN_A_PACK,
        "keys": [one["title"] for one in keys],
        "about": terms.about(dataset, pictures),
        "words": words,
    }
    html = _filled(
        words,
        title=escape(printable(title or plain(dataset.label).rstrip(":") or words["untitled"])),
        spoken=spoken,
        language=dataset.language if re.fullmatch(r"[A-Za-z0-9-]+", dataset.language) else spoken,
        sites=" ".join(["data:", *sorted(pictures.sites)]),
        blocks="\n".join([pack("content", content), *packs, *pictures.blocks()]),
    )
    return Page(html, (*diagnostics, *pictures.diagnostics()))


def _filled(words: dict[str, str], **slots: str) -> str:
    def source(name: str) -> str:
        return (files(__name__) / name).read_text(encoding="utf-8")

    script = '"use strict";\n' + "\n".join(source(f"script/{name}.js") for name in _MODULES)
    return Template(source("page.html")).substitute(
        {name: re.sub("`(.+?)`", r"<kbd>\1</kbd>", escape(text)) for name, text in words.items()},
        style=KEY_STYLE + source("page.css") + source("phone.css") + source("print.css"),
        script=script,
        digest=b64encode(sha256(script.encode()).digest()).decode(),
        **slots,
    )
