"""NEXUS files that bend the rules, TNT and NeXML."""

from decimal import Decimal

import pytest

import sddtools
from sddtools.matrix import Matrix, bits
from tests.conftest import ROOT

ROWS = "Aus_bus 01\nAus_cus 10"
NAMED = [("wing", ["clear", "smoky"]), ("sting", ["short", "long"])]


def nexus(form="", rows=ROWS, inside="", after="", nchar=2):
    head = f"#NEXUS\nBEGIN DATA; DIMENSIONS NTAX=2 NCHAR={nchar}; FORMAT {form};"
    return f"{head}{inside}\nMATRIX\n{rows}\n;\nEND;\n{after}"


@pytest.fixture
def load(tmp_path):
    def loaded(text, name="in.nex"):
        (tmp_path / name).write_text(text)
        reading = sddtools.load(tmp_path / name)
        return reading.datasets[0], {d.severity for d in reading.diagnostics}

    return loaded


def grid(data):
    def said(cell):
        figures = "-".join(str(x) for span in cell.spans for x in span if x is not None)
        sign = "-" if cell.status == "inapplicable" else "?"
        return "".join(map(str, bits(cell.states))) or figures or sign

    matrix = Matrix(data)
    columns = range(len(data.characters))
    return [" ".join(said(matrix.cell(t, c)) for c in columns) for t in range(len(data.taxa))]


def labels(data):
    return [(c.name, [state.name for state in c.states]) for c in data.characters]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (nexus("GAP=x", "Aus_bus 0-\nAus_cus x0"), ["0 -", "- 0"]),
        (nexus("MISSING=N", "Aus_bus 0?\nAus_cus N0"), ["0 ?", "? 0"]),
        (nexus(rows="Aus_bus 01\nAus_cus 1."), ["0 1", "1 1"]),
        (nexus(rows="Aus_bus 0A\nAus_cus 10"), ["0 10", "1 0"]),
        (nexus(rows="Aus_bus 0\nAus_cus 1\nAus_bus 1\nAus_cus 0"), ["0 1", "1 0"]),
        (nexus(after="BEGIN NOTES; TEXT CHARACTER=1 TEXT='see plate';"), ["0 1", "1 0"]),
        (nexus(after="BEGIN NOTES; TEXT TEXT='never closed; END;"), ["0 1", "1 0"]),
        (nexus().replace("END;", "BEGIN TREES; END;"), ["0 1", "1 0"]),
    ],
)
def test_a_clear_meaning_is_read_with_a_warning(load, text, expected):
    data, severities = load(text)
    assert (grid(data), severities) == (expected, {"warning"})


@pytest.mark.parametrize(
    "parts",
    [
        {"inside": "CHARLABELS wing sting; STATELABELS 1 'clear', 'smoky', 2 'short', 'long', ;"},
        {"after": "BEGIN CHARACTERS; CHARSTATELABELS 1 wing/clear smoky, 2 sting/short long; END;"},
    ],
)
def test_labels_out_of_place(load, parts):
    data, severities = load(nexus(**parts))
    assert (labels(data), severities) == (NAMED, {"warning"})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (nexus('SYMBOLS="01"', "Aus_bus 02\nAus_cus 10"), ["0 ?", "1 0"]),
        (nexus(rows="Aus_bus 0\nAus_cus 10"), ["? ?", "1 0"]),
        (nexus('SYMBOLS="0~9A~Z"', "Aus 0\nBus 10"), ["? ?", "1 0"]),
        (nexus(rows="Aus_bus 011\nAus_cus 10"), ["? ?", "1 0"]),
        (nexus(nchar=292), ["0 1", "1 0"]),
        (nexus(inside="CHARLABELS a b c;"), ["0 1", "1 0"]),
        (nexus().partition("\n;")[0], ["0 1", "1 0"]),
        (nexus("DATATYPE=CONTINUOUS", "Aus_bus 1.5\nAus_cus 2 x"), ["? ?", "2 ?"]),
    ],
)
def test_after_an_error_the_rest_is_read(load, text, expected):
    data, severities = load(text)
    assert grid(data) == expected
    assert "error" in severities


def test_no_characters(load):
    with pytest.raises(sddtools.DataError, match="NCHAR is 0"):
        load(nexus(rows="Aus_bus\nAus_cus", nchar=0))


def test_the_items_of_mesquite(load):
    def measured(items, row):
        form = f"DATATYPE=CONTINUOUS ITEMS=({items})"
        data, severities = load(nexus(form, f"Aus_bus {row}\nAus_cus ?", nchar=1))
        assert not severities
        return data

    assert grid(measured(" ", "1.5")) == ["1.5", "?"]
    (value,) = Matrix(measured("mean variance", "(1.5 0.04)")).cell(0, 0).measurements
    assert (value.mean, value.sd) == (Decimal("1.5"), Decimal("0.2"))
    landmark = measured("x y", "(1 -2)")
    assert grid(landmark) == ["1 -2", "? ?"]
    assert [c.name for c in landmark.characters] == ["character 1 x", "character 1 y"]


TNT = """mxram 100; nstates cont; xr 'A title; with a semicolon' 5 3
&[cont]
Aus_bus@Aidae 1.5-2.5
Aus_cus 4
&[dna]
Aus_bus@Aidae A[CG]
&[num]
Aus_bus@Aidae [0 1]-
Aus_cus A?
Bus 01
;
cc + 3. - 4 *;
cn {0 length; {4 sting short long /a comment; ;
proc/;
xread 1 1 Never 0;
"""


def test_tnt(load):
    data, severities = load(TNT, "matrix.txt")
    assert [taxon.name for taxon in data.taxa] == ["Aus bus", "Aus cus", "Bus"]
    assert (grid(data), severities) == (["1.5-2.5 01 -", "4 10 ?", "? 0 1"], {"warning"})
    assert [c.type for c in data.characters] == ["real", "ordered", "unordered"]
    assert labels(data)[2] == NAMED[1]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("xread 2 2\nAus 0\nFilistata 10;", ["? ?", "1 0"]),
        ("xread 2 3\nAus 01\nBus 10;", ["0 1", "1 0"]),
        ("xread 2 2\nAus 01\nBus 10; ccode + 7;", ["0 1", "1 0"]),
    ],
)
def test_broken_tnt(load, text, expected):
    data, severities = load(text, "in.tnt")
    assert (grid(data), severities) == (expected, {"error"})


def test_our_tnt_comes_back(tmp_path):
    for name, format in (("out.tnt", "tnt"), ("out.nex", "nexus-continuous")):
        sddtools.convert(ROOT / "samples/conifers.yaml", tmp_path / name, format)
    tnt, nex = (sddtools.read(tmp_path / name) for name in ("out.tnt", "out.nex"))

    def discrete(data):
        matrix = Matrix(data)
        return [
            (c.type, len(c.states), [matrix.cell(t, n).states for t in range(len(data.taxa))])
            for n, c in enumerate(data.characters)
            if c.categorical
        ]

    assert discrete(tnt) == discrete(nex) != []


NEXML = """<nexml xmlns="http://www.nexml.org/2009" version="0.9"
 xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
<otus id="o"><otu id="a" label="Aus bus"/><otu id="b" label="Aus cus"/></otus>
<characters id="m" otus="o" xsi:type="StandardCells"><format>
<states id="s">
 <state id="s0" symbol="0" label="clear"/><state id="s1" symbol="1" label="smoky"/>
 <polymorphic_state_set id="p" symbol="2"><member state="s0"/><member state="s1"/>
 </polymorphic_state_set>
 <uncertain_state_set id="u" symbol="3"><member state="p"/></uncertain_state_set>
</states>
<char id="c" label="wing" states="s"/><char id="d" label="hind wing" states="s"/>
</format><matrix>
<row id="r" otu="b"><cell char="d" state="u"/></row>
<row id="q" otu="a"><cell char="d" state="s1"/><cell char="c" state="p"/></row>
</matrix></characters>
<characters id="n" otus="o" xsi:type="ContinuousSeqs"><format><char id="e" label="length (mm)"/>
</format><matrix><row id="t" otu="a"><seq>2.5</seq></row></matrix></characters>
</nexml>"""


def test_nexml(load):
    data, severities = load(NEXML, "in.xml")
    assert (grid(data), severities) == (["01 1 2.5", "? 01 ?"], set())
    assert (labels(data)[0], data.characters[2].unit) == (NAMED[0], "mm")
    doubted = [bool(t.cells[c].values[0].modifiers) for t in data.taxa for c in t.cells]
    assert doubted == [False, False, False, True]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ('char="d" state="s1"', 'char="d" state="s9"', ["01 ? 2.5", "? 01 ?"]),
        ('char="d" state="s1"', 'char="x" state="s1"', ["01 ? 2.5", "? 01 ?"]),
        ('id="r" otu="b"', 'id="r" otu="x"', ["01 1 2.5", "? ? ?"]),
        ('<member state="p"/>', '<member state="u"/>', ["01 1 2.5", "? ? ?"]),
        ("2.5", "2.5 3", ["01 1 ?", "? 01 ?"]),
    ],
)
def test_broken_nexml(load, old, new, expected):
    data, severities = load(NEXML.replace(old, new), "in.xml")
    assert (grid(data), severities) == (expected, {"error"})


def test_nexml_rows_as_sequences(load):
    text = NEXML.replace('<cell char="d" state="u"/>', "<seq>?3</seq>")
    text = text.replace('<cell char="d" state="s1"/><cell char="c" state="p"/>', "<seq>2 -</seq>")
    assert grid(load(text, "in.xml")[0]) == ["01 - 2.5", "? 01 ?"]
