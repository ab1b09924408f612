import io
import re
from decimal import Decimal as D

import docx
import pytest

import sddtools
from sddtools.model import (
    Cell,
    Character,
    CharacterTree,
    Concept,
    Dataset,
    Estimate,
    Measurement,
    Modifier,
    ModifierUse,
    State,
    StateValue,
    Status,
    Taxon,
    TreeNode,
)
from sddtools.model.distributions import Normal
from sddtools.render.descriptions import Describer
from sddtools.render.phrases import words_of
from tests.conftest import ROOT

MAPLES = ROOT / "samples" / "maples"


def words(text):
    return re.sub(r"(?m)^[-=]+$", "", text).split()


def prose(dataset, taxon=0, **options):
    return [words_of(paragraph) for paragraph in Describer(dataset, **options).paragraphs(taxon)]


@pytest.mark.parametrize("source", ["grasses/tonat", "grasses"])
def test_grasses_match_confor_word_for_word(shared, cli, source):
    expected = (shared / "expected" / "descriptions" / "grasses.txt").read_text("cp1252")
    undated = expected.replace("13:32 12-OCT-11", "")
    assert words(cli("describe", shared / "data" / "delta" / source).stdout) == undated.split()


def test_layout_survives_yaml(shared, tmp_path):
    grasses = sddtools.read(shared / "data" / "delta" / "grasses")
    sddtools.write(grasses, tmp_path / "g.yaml")
    assert sddtools.describe(sddtools.read(tmp_path / "g.yaml")) == sddtools.describe(grasses)


def test_every_real_sdd_file_with_a_matrix_or_prose(shared):
    for folder in ("xper3", "eti", "frida", "hazo", "scratchpads"):
        for path in sorted((shared / "data" / "sdd" / folder).glob("*.xml")):
            for dataset in sddtools.read_all(path, keep_going=True):
                if dataset.descriptions or any(taxon.cells for taxon in dataset.taxa):
                    assert "<p>" in sddtools.describe(dataset, format="html"), path


@pytest.fixture
def delta(tmp_path):
    def made(directives, items):
        (tmp_path / "data").write_text(
            "*NUMBER OF CHARACTERS 4 *CHARACTER TYPES 3,RN *NUMBERS OF STATES 1-2,3\n"
            "*IMPLICIT VALUES 4,1:2\n*CHARACTER LIST\n"
            "#1. leaves <colour>/ 1. red/ 2. green/ 3. grey/ #2. leaves/ 1. a/ 2. b/ 3. c/\n"
            f"#3. leaves/ mm long/ #4. sap/ 1. clear/ 2. milky/\n*ITEM DESCRIPTIONS\n{items}\n"
        )
        (tmp_path / "tonat").write_text(
            f"*TRANSLATE INTO NATURAL LANGUAGE\n*LINK CHARACTERS 1-3\n"
            f"{directives}\n*INPUT FILE data"
        )
        return sddtools.read(tmp_path)

    return made


@pytest.mark.parametrize(
    ("directives", "cells", "expected"),
    [
        ("", "1,1&2&3 2,1/2", "Leaves red, green, and grey; a, or b."),
        ("*OMIT FINAL COMMA 1", "1,1&2&3", "Leaves red, green and grey."),
        ("*REPLACE SEMICOLON BY COMMA 1-2", "1,1 2,1/2 3,4", "Leaves red, a or b; 4 mm long."),
        ("*OMIT LOWER FOR CHARACTERS 3", "3,(1-)2-4(-5)", "Leaves 4(–5) mm long."),
        ("*OMIT SPACE BEFORE UNITS 3", "3,2", "Leaves 2mm long."),
        ("*OMIT COMMENTS", "1,1<rarely>", "Leaves red."),
        ("", "1,1<rarely <secret>> 2,2<<secret>>", "Leaves red (rarely); b."),
        ("", "1,1/- 2,U", "Leaves red, or not applicable."),
        ("*OMIT INAPPLICABLES", "1,1/- 2,-", "Leaves red."),
        ("", "3,-3--1", "Leaves -3 to -1 mm long."),
        ("", "1,V 4", "Leaves variable. Sap milky."),
        ("*INSERT IMPLICIT VALUES", "1,1", "Leaves red. Sap clear."),
        ("*INCLUDE CHARACTERS 2", "1,1 2,1", "Leaves a."),
        ("*EXCLUDE CHARACTERS 1-2 *ADD CHARACTERS #A/ 2", "1,1 2,1", "Leaves a."),
    ],
)
def test_directives(delta, directives, cells, expected):
    assert prose(delta(directives, f"# A/ {cells}")) == [expected]


def test_variants_headings_and_excluded_items(delta):
    items = "# A <L.>/ 1,1 2,1 3,2 #+ B/ 1,2 3,U # C/ 1,3"
    dataset = delta("*EXCLUDE ITEMS 3 *ITEM HEADINGS #A/ Herbs", items)
    assert sddtools.describe(dataset, format="markdown").split("\n\n") == [
        "## Herbs",
        "### A L.",
        "Leaves red; a; 2 mm long.",
        "### B (variant of A)",
        "Leaves green; unknown.\n",
    ]
    assert "Leaves green; a." in sddtools.describe(dataset, "B")
    assert "Leaves grey." in sddtools.describe(dataset, "C")


def one_cell(cell):
    states = tuple(State(id=name, label=name) for name in ("red", "blue", "pink"))
    modifiers = (
        Modifier(id="rare", label="Rarely", kind="frequency"),
        Modifier(id="wrong", label="by mistake", kind="misinterpretation"),
    )
    character = Character(id="c", label="petals", states=states)
    if isinstance(cell.values[0], Measurement):
        character = Character(id="c", label="petals", type="real", unit="mm long")
    return Dataset(
        characters=(character,),
        taxa=(Taxon(id="t", cells={"c": cell}),),
        concepts=(Concept(id="m", modifiers=modifiers),),
    )


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (
            [
                StateValue(state="red"),
                StateValue(state="blue", modifiers=(ModifierUse(modifier="rare"),)),
            ],
            "red, rarely blue",
        ),
        (
            [
                StateValue(state="red"),
                StateValue(state="blue", modifiers=(ModifierUse(modifier="wrong"),)),
            ],
            "red",
        ),
        (
            [
                StateValue(state="red", frequency=D("0.9")),
                StateValue(state="blue", frequency=D("0.1")),
                StateValue(state="pink", frequency=D(0)),
            ],
            "red (90%) or blue (10%)",
        ),
        ([Measurement(mean=D("3.0"), sd=D("0.5"), n=D(12))], "3.0 ± 0.5 mm long (n = 12)"),
        ([Measurement(min=D(1), max=D(5), mean=D(3))], "1–5 mm long (mean 3)"),
        ([Measurement(min=D(1), low=D(2), high=D(4), max=D(5))], "(1–)2–4(–5) mm long"),
        ([Measurement(max=D(5))], "up to 5 mm long"),
        ([Measurement(min=D(5))], "at least 5 mm long"),
        ([Measurement(low=D(2), high=D(4), open_high=True)], "2–4 or more mm long"),
        ([Measurement(centre=D(2), approximate=True)], "c. 2 mm long"),
    ],
)
def test_values(values, expected):
    assert prose(one_cell(Cell(values=tuple(values)))) == [f"Petals {expected}."]


def test_no_withheld_value_or_estimate():
    assert (
        prose(
            one_cell(Cell(values=(StateValue(state="red"), Status(code="withheld")), note="secret"))
        )
        == []
    )
    estimate = Estimate(mean=3.1, sd=0.4, method="range", distribution=Normal(mean=3.1, sd=0.4))
    cell = Cell(values=(Measurement(low=D(2), high=D(4)),), estimate=estimate)
    assert prose(one_cell(cell)) == ["Petals 2–4 mm long."]


def test_a_tree_gives_paragraphs_and_neighbours_share_a_subject():
    labels = {"a": "leaves", "b": "petals", "c": "leaves"}
    states = {"a": "ovate", "b": "red", "c": "hairy"}
    dataset = Dataset(
        characters=tuple(
            Character(id=c, label=label, states=(State(id=f"{c}1", label=states[c]),))
            for c, label in labels.items()
        ),
        taxa=(Taxon(id="t", cells={c: Cell(values=(StateValue(state=f"{c}1"),)) for c in labels}),),
        concepts=(Concept(id="v", label="foliage"), Concept(id="f", label="flowers")),
        trees=(
            CharacterTree(
                nodes=(
                    *(TreeNode(id=group, concept=group) for group in "vf"),
                    *(TreeNode(parent=p, character=c) for p, c in ("va", "vc", "fb")),
                )
            ),
        ),
    )
    assert prose(dataset) == ["Foliage. Leaves ovate, hairy.", "Flowers. Petals red."]


def test_formats_agree_and_text_stays_text(delta):
    dataset = delta("*EMPHASIZE FEATURES 1", r"# A/ 1,1<\u60?script\u62? in \i{}Acer\i0{}>")
    said = "Leaves red (<script> in Acer)."
    assert said in sddtools.describe(dataset)
    html = sddtools.describe(dataset, format="html")
    assert "<i>Leaves</i> red (&lt;script&gt; in <i>Acer</i>)." in html
    assert (
        docx.Document(io.BytesIO(sddtools.describe(dataset, format="docx"))).paragraphs[-1].text
        == said
    )


def test_command(cli, tmp_path):
    out = tmp_path / "d.md"
    cli("describe", MAPLES, "Acer monspessulanum", "--include-characters", "2", "-o", out)
    assert out.read_text() == "## *Acer monspessulanum* L.\n\nLeaves with 3 lobes.\n"
    assert "--force" in cli("describe", MAPLES, "-o", out, status=2).output
    assert "needs a file" in cli("describe", MAPLES, "--to", "docx", status=2).output
    assert "no format" in cli("describe", MAPLES, "-o", tmp_path / "d.pdf", status=2).output
