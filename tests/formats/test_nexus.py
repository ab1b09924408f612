import re
from decimal import Decimal

import dendropy
import pytest
from hypothesis import given, settings

import sddtools
from sddtools import Matrix
from sddtools import model as m
from sddtools.matrix import bits
from tests import strategies


def read(tmp_path, text):
    (tmp_path / "in.nex").write_text(text)
    return sddtools.read(tmp_path / "in.nex")


def scores(dataset):
    matrix = Matrix(dataset)
    signs = {"unknown": "?", "inapplicable": "-"}
    cells = (
        [matrix.cell(t, c) for c, one in enumerate(dataset.characters) if one.categorical]
        for t in range(len(dataset.taxa))
    )
    return [
        [
            "?"
            if c.or_unknown
            else signs.get(c.status) or "".join(f"{s:X}" if s < 16 else "+" for s in bits(c.states))
            for c in row
        ]
        for row in cells
    ]


def independent(path):
    loaded = dendropy.StandardCharacterMatrix.get(path=str(path), schema="nexus")
    symbols = [s.symbol for s in loaded.default_state_alphabet.fundamental_state_iter()]
    return {
        taxon.label: [
            s.symbol if s.symbol in ("?", "-") else set(map(symbols.index, s.fundamental_symbols))
            for s in loaded[taxon]
        ]
        for taxon in loaded
    }


def test_grasses_agree_with_confor(shared, tmp_path):
    source, expected = shared / "data/delta/grasses", shared / "expected/grasses.nex"
    (data,) = sddtools.convert(source, tmp_path / "g.nex").datasets
    ours = independent(tmp_path / "g.nex")
    numbers = [int(n) for n in re.findall(r"'#(\d+) ", (tmp_path / "g.nex").read_text())]
    theirs = [int(n) for n in re.findall(r"\[\d+\((\d+)\)\]", expected.read_text())]
    confor = sddtools.read(expected)
    assert (len(confor.taxa), len(confor.characters)) == (14, 75)
    assert confor.characters[0].type == "ordered" != confor.characters[1].type
    common = [n for n in theirs if data.characters[n - 1].categorical and n not in (8, 64)]
    assert len(common) > 60
    for taxon, row in zip(confor.taxa, scores(confor), strict=True):
        wanted = {n: row[theirs.index(n)] for n in common}
        wanted = {n: s if s in "?-" else set(map(int, s)) for n, s in wanted.items()}
        assert {n: ours[taxon.name][numbers.index(n)] for n in common} == wanted


def test_dendropy_loads_cflora(shared, tmp_path):
    (data,) = sddtools.convert(shared / "data/delta/cflora", tmp_path / "c.nex").datasets
    matrix, rows = Matrix(data), list(independent(tmp_path / "c.nex").values())
    columns = [i for i, c in enumerate(data.characters) if c.categorical and len(c.states) <= 32]
    assert len(rows) == len(data.taxa)
    for taxon, row in enumerate(rows):
        for index, found in zip(columns, row, strict=True):
            cell = matrix.cell(taxon, index)
            blank = "-" if cell.status == "inapplicable" else "?"
            assert found == (blank if cell.or_unknown else set(bits(cell.states)) or blank)


@settings(max_examples=40)
@given(strategies.datasets())
def test_states_come_back(tmp_path_factory, data):
    if any(c.categorical or c.numeric for c in data.characters):
        folder = tmp_path_factory.mktemp("nexus")
        sddtools.write(data, folder / "a.nex", "nexus-continuous")
        sddtools.write(data, folder / "a.tnt")
        assert scores(sddtools.read(folder / "a.nex")) == scores(data)
        assert not re.search(r"[^\w\s.;&\[\]{?+'/-]", (folder / "a.tnt").read_text())


MESQUITE = """#NEXUS [a [nested] comment; it's fine]
begin taxa; dimensions ntax=2; taxlabels Aus_bus 'd''Urville; [x]'; end;
begin characters; title one; dimensions nchar=4;
format symbols="0~2" matchchar=. equate="x={01}" interleave;
charstatelabels 1 leaf_shape / round 'long, thin', 3 size / s m l;
matrix
Aus_bus (0 1)x
'd''Urville; [x]' .-

Aus_bus 2?
'd''Urville; [x]' {0,2}1
; end;
begin characters; title two; dimensions nchar=2; format datatype=continuous items=(min max);
matrix Aus_bus (1.5 2) (? ?)
2 (-3 -3) (100 900); end;
begin assumptions; typeset * t (characters = one) = unord: 1 - 2, ord: 3 - .; end;
begin trees; tree t = (1,2); end;
"""


def test_several_blocks(tmp_path):
    data = read(tmp_path, MESQUITE)
    assert [t.name for t in data.taxa] == ["Aus bus", "d'Urville; [x]"]
    assert scores(data) == [["01", "01", "2", "?"], ["01", "-", "02", "1"]]
    assert [c.type for c in data.characters] == [
        *["unordered"] * 2,
        *["ordered"] * 2,
        *["real"] * 2,
    ]
    assert Matrix(data).cell(0, 4).spans[0].low == Decimal("1.5")
    assert "TREES" in sddtools.load(tmp_path / "in.nex").diagnostics[0].message
    sddtools.write(data, tmp_path / "out.nex", "nexus-continuous")
    assert "(01){01}2?" in (tmp_path / "out.nex").read_text()
    assert sddtools.read(tmp_path / "out.nex").taxa == data.taxa
    assert len(sddtools.write(data, tmp_path / "out.tnt").diagnostics) == 2
    tnt = (tmp_path / "out.tnt").read_text()
    assert "Aus_bus 4.500-5.000 ?\nd_Urville_x 0.000 1.000-9.000\n" in tnt
    assert "Aus_bus [01][01]2?" in tnt and "ccode + 4 5;" in tnt


@pytest.mark.parametrize(
    ("rows", "line", "words"),
    [
        ("Aus 01\nBus 010;", 3, "2 of the 3"),
        ("Aus 0101\nBus 010;", 3, "more than 3"),
        ("Aus 010\nBus 0%0;", 4, "not among the symbols"),
        ("Aus 010;", 2, "1 rows"),
        ("Aus 010\nBus 010 [", 4, "closing"),
    ],
)
def test_errors_name_the_line(tmp_path, rows, line, words):
    with pytest.raises(sddtools.DataError, match=words) as caught:
        read(tmp_path, f"#NEXUS\nbegin data; dimensions ntax=2 nchar=3; matrix\n{rows}\nend;")
    assert caught.value.diagnostics[0].line == line


def test_limits_twins_and_withheld(tmp_path):
    many = m.Character(id="a", states=tuple(m.State(id=f"s{n}") for n in range(33)))
    few = m.Character(id="b", label="b <note>x <note>secret</note></note>", states=many.states[:2])
    cells = {"b": m.Cell(values=(m.StateValue(state="s1"), m.Status(code="withheld")))}
    taxa = tuple(m.Taxon(id=key, label="Aus", cells=cells) for key in "xy")
    result = sddtools.write(m.Dataset(characters=(many, few), taxa=taxa), tmp_path / "a.nex")
    assert [d.code for d in result.diagnostics] == ["nexus-too-many-states", "nexus-renamed"]
    assert independent(tmp_path / "a.nex") == {"Aus": ["?"], "Aus #2": ["?"]}
    assert "'#2 b (x)'" in (tmp_path / "a.nex").read_text()
