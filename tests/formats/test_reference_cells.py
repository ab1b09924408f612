"""Every cell of the real DELTA sets, beside what Open DELTA makes of it."""

import gzip
import re
from decimal import Decimal

import pytest

import sddtools
from sddtools.matrix import Matrix, bits
from sddtools.model import Status, TextValue
from sddtools.model.text import TAG, main, plain, unescape
from tests.independent.delta_tokens import words
from tests.trips import converted, loaded, strip_extensions

SETS = ["grasses", "ponerini", "cflora", "vide"]
MARKS = {
    "<i>": "⟦i⟧",
    "</i>": "⟦i0⟧",
    "<b>": "⟦b⟧",
    "</b>": "⟦b0⟧",
    "<sub>": "⟦sub⟧",
    "<sup>": "⟦super⟧",
    "</sub>": "⟦nosupersub⟧",
    "</sup>": "⟦nosupersub⟧",
    "<p>": "⟦par⟧",
    "<br>": "⟦line⟧",
    "<note>": "<",
    "</note>": ">",
    "<keepcase>": "|",
}


def as_rtf(text):
    parts = TAG.split(main(text))
    parts[::2] = map(unescape, parts[::2])
    parts[1::2] = (
        MARKS.get(tag) or "".join(f"⟦{word}⟧" for word in tag[5:-1].split()) for tag in parts[1::2]
    )
    return " ".join("".join(parts).split())


def visible(marked):
    """The letters that a reader sees: no marks, inner comments or white space."""
    while "<" in marked:
        marked = re.sub("<[^<>]*>", "", marked)
    return re.sub(r"⟦[^⟧]*⟧|\s|(?<!\w)\|", "", marked)


def outer_limits(spans):
    figures = [x for span in spans for x in span if x is not None]
    return min(figures), max(figures)


def expected_cells(shared, name, characters):
    with gzip.open(shared / f"expected/cells/{name}.tsv.gz", "rt", encoding="utf-8") as lines:
        rows = [line.rstrip("\n").split("\t") for line in lines][1:]
    cells = {}
    for item, number, status, value, flags in rows:
        character = characters[int(number) - 1]
        if character.numeric and value:
            spans = (span.split(":") for span in value.split(";"))
            value = [tuple(Decimal(x) if x else None for x in span) for span in spans]
        elif character.type == "text":
            value = " ".join(words(value).split())
        cells[int(item), int(number)] = status, value, set(re.findall(r"[\w-]+", flags))
    return cells


def our_cells(dataset, text):
    matrix, cells = Matrix(dataset), {}
    for t, row in enumerate(matrix.rows):
        for c in row.keys() | {
            c for c in range(len(matrix.characters)) if matrix.is_ruled_out(t, c)
        }:
            cells[t + 1, c + 1] = our_cell(matrix, t, c, text)
    return cells


def our_cell(matrix, t, c, text):
    found, written = matrix.cell(t, c), matrix.taxa[t].cells.get(matrix.characters[c].id)
    values = list(written.all_values()) if written else []
    said = {v.code for v in values if isinstance(v, Status)}
    status = found.status
    if status == "known":
        status = "implicit" if found.source == "implicit" else "coded"
    if found.spans:
        value = [
            (s[0], s.centre, None, s.centre, s[4]) if s.low is s.high is None else tuple(s)
            for s in found.spans
        ]
    elif found.states:
        value = ",".join(str(state + 1) for state in bits(found.states))
    else:
        value = "".join(text(v.text) for v in values if isinstance(v, TextValue))
    flags = {
        "dash": "inapplicable" in said,
        "U": "unknown" in said,
        "comment-only": written and not values,
        "violates-dependency": found.status == "known" and matrix.is_ruled_out(t, c),
        "maybe-inapplicable": matrix.may_be_ruled_out(t, c) and not matrix.is_ruled_out(t, c),
    }
    return status, value, {flag for flag, holds in flags.items() if holds}


def disagreements(ours, expected):
    nothing = ("unknown", "", set())
    pairs = ((k, ours.get(k, nothing), expected.get(k, nothing)) for k in ours | expected)
    return [pair for pair in pairs if pair[1] != pair[2]]


def real_set(shared, name):
    (dataset,) = loaded(shared / "data/delta" / name).datasets
    return dataset, expected_cells(shared, name, dataset.characters)


@pytest.mark.parametrize("name", SETS)
def test_every_cell_agrees(shared, name):
    dataset, expected = real_set(shared, name)
    assert len(expected) > 800
    assert disagreements(our_cells(dataset, as_rtf), expected)[:5] == []


@pytest.mark.parametrize("name", SETS)
def test_every_cell_agrees_in_sdd_without_our_extensions(shared, tmp_path, name):
    dataset, expected = real_set(shared, name)
    path = tmp_path / "data.xml"
    path.write_bytes(converted(shared / "data/delta" / name, "sdd"))
    strip_extensions(path)
    ours = our_cells(sddtools.read(path), lambda text: "".join(plain(text).split()))
    sayable = {}
    for key, (status, value, flags) in expected.items():
        # SDD has no implicit values, private comments or RTF layout.
        if dataset.characters[key[1] - 1].type == "text":
            value = visible(value)
            if not value:
                # A text cell must have content, so it cannot hold a status alone.
                assert ours.pop(key, ("", ""))[1] == ""
                continue
        elif isinstance(value, list) and key in ours:
            # One element holds all the alternatives, so only the outer limits are the same.
            value = outer_limits(value)
            ours[key] = ours[key][0], outer_limits(ours[key][1]), ours[key][2]
        sayable[key] = "coded" if status == "implicit" else status, value, flags
    assert disagreements(ours, sayable)[:5] == []
