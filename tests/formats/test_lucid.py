import csv
from decimal import Decimal

import pytest
from hypothesis import assume, given, settings
from lxml import etree

import sddtools
from sddtools.formats import registry
from sddtools.matrix import Matrix
from sddtools.model import Character, DataError, Dataset, State, Taxon
from tests.strategies import datasets
from tests.trips import assert_valid_sdd

ROWS = [
    ["", "Aus:bus", "Aus:cus", "Dus", "Eus"],
    ["Leaf:colour:red", "1", "3", "6", "5"],
    ["Leaf:colour:green", "2", "3", "6", "3"],
    ["Leaf:colour:blue", "4", "3", "6", "0"],
    ["Petal:colour:red", "1", "0", "1", "6"],
    ["Petal:colour:white", "0", "0", "3", "1"],
    ["Leaf:length (mm)#", "1:1:2:3.50:4", "0", "6:0:0:0:0", "2:5:5:5:5"],
]


def save(path, rows):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def lif3_scores(path):
    """By paths of names, with lxml alone."""
    root = etree.parse(path)
    names = {item.get("item_id"): item.get("name").strip() for item in root.iter("item")}
    parents = {node.get("item_id"): node.get("parent_id") for node in root.iter("treenode")}

    def line(item):
        return (*line(parents[item]), " ".join(names[item].split())) if item != "0" else ()

    scores = dict.fromkeys(map(line, names))
    for scored in root.xpath("//scoring_item[@item_id != '']/scored_item"):
        value = scored.get("value")
        for row in scored:
            value = tuple(row.get(a) for a in ("row_score_type", "omin", "nmin", "nmax", "omax"))
        scores[line(scored.getparent().get("item_id")), line(scored.get("item_id"))] = value
    return scores


@pytest.mark.parametrize("through_sdd", [False, True])
@pytest.mark.parametrize("name", ["Acanthaceae", "milichia"])
def test_real_keys_return_with_their_scores(shared, tmp_path, name, through_sdd):
    source = original = shared / f"data/lucid/{name}.lif3"
    if through_sdd:
        sddtools.convert(original, source := tmp_path / "key.xml")
        assert_valid_sdd(source, shared)
    sddtools.convert(source, tmp_path / "key.lif3")
    doubted = {
        ("1", *[text] * 4): ("3", *[figure] * 4)
        for text, figure in {"?": "0", "middle long?": "0", "1.6?": "1.6"}.items()
    }
    expected = {key: doubted.get(value, value) for key, value in lif3_scores(original).items()}
    assert len(expected) > 100
    assert lif3_scores(tmp_path / "key.lif3") == expected


def test_odd_numbers(shared):
    key = sddtools.read(shared / "data/lucid/milichia.lif3")
    cells = [
        t.cells[c.id] for c in key.characters if c.numeric for t in key.taxa if c.id in t.cells
    ]
    assert [cell.note for cell in cells if cell.has("unknown")] == ["", "", "", "middle long?"]
    value = cells[0].values[0]
    assert value.centre == Decimal("1.6")
    assert key.modifiers()[value.modifiers[0].modifier].kind == "certainty"


def assert_same_states(source, back):
    before, after = Matrix(source), Matrix(back)
    kept = [i for i, c in enumerate(source.characters) if c.numeric or c.states]
    assert len(kept) == len(back.characters)
    assert len(source.taxa) == len(back.taxa)
    for taxon in range(len(source.taxa)):
        for now, was in enumerate(kept):
            a, b = before.cell(taxon, was), after.cell(taxon, now)
            if source.characters[was].numeric and back.characters[now].categorical:
                assert (a.status, bool(a.spans)) == (b.status, bool(b.states)) or a.or_unknown
                continue
            assert a.states == b.states, (source.taxa[taxon].name, source.characters[was].name)
            if a.status == "inapplicable" and source.characters[was].categorical:
                assert b.status == "inapplicable" or b.or_inapplicable


@pytest.mark.parametrize("format", ["lif3", "lucid-csv", "clavis"])
@pytest.mark.parametrize("name", ["delta/grasses", "delta/cflora", "sdd/xper3/corals.sdd.xml"])
def test_other_data_keep_their_states(shared, tmp_path, name, format):
    source = sddtools.read(shared / "data" / name)
    sddtools.write(source, tmp_path / "key", format, creator="The authors", licence="CC0")
    assert registry.detect(tmp_path / "key").name == format
    assert_same_states(source, sddtools.read(tmp_path / "key"))


@pytest.mark.parametrize("turned", [False, True])
def test_what_the_scores_mean(tmp_path, turned):
    key = sddtools.read(save(tmp_path / "key.csv", zip(*ROWS, strict=True) if turned else ROWS))
    assert [c.name for c in key.characters] == ["Leaf: colour", "length", "Petal: colour"]
    assert [t.name for t in key.taxa] == ["bus", "cus", "Dus", "Eus"]
    matrix = Matrix(key)
    cells = [matrix.cell(taxon, 0) for taxon in range(4)]
    assert [(c.status, c.states, c.misinterpreted) for c in cells] == [
        ("known", 0b011, 0b100),
        ("unknown", 0, 0),
        ("unknown", 0, 0),
        ("known", 0b010, 0b001),
    ]
    assert matrix.cell(3, 2).states == 0b10
    assert matrix.cell(0, 1).spans == ((1, 2, None, Decimal("3.5"), 4),)
    assert key.characters[1].unit == "mm"


def test_every_score_survives_both_forms_and_sdd(tmp_path):
    sddtools.convert(save(tmp_path / "a.csv", ROWS), tmp_path / "b.lif3")
    sddtools.convert(tmp_path / "b.lif3", tmp_path / "c.xml")
    sddtools.convert(tmp_path / "c.xml", tmp_path / "d.csv", "lucid-csv")
    assert sorted(csv.reader((tmp_path / "d.csv").read_text().splitlines())) == sorted(ROWS)


def test_names_stay_names(tmp_path):
    states = tuple(State(id=f"s{i}", label=name) for i, name in enumerate(["1:2", "x#", "x#"]))
    source = Dataset(
        characters=(Character(id="c", label="=ratio", states=states),),
        taxa=(Taxon(id="a", label="=1+1"), Taxon(id="b", label="a:b")),
    )
    sddtools.write(source, tmp_path / "key.csv", "lucid-csv")
    rows = csv.reader((tmp_path / "key.csv").read_text("utf-8-sig").splitlines())
    assert not [cell for row in rows for cell in row if cell.startswith("=")]
    back = sddtools.read(tmp_path / "key.csv")
    assert [t.name for t in back.taxa] == ["=1+1", "a∶b"]
    assert [len(c.states) for c in back.characters] == [3]


def test_a_table_of_small_numbers_is_not_lucid(tmp_path):
    rows = [["", "Leaf: lobes", "Stamen#"], ["Aus", "3", "5"], ["Bus", "1", "4"]]
    assert registry.detect(save(tmp_path / "table.csv", rows)) == registry.CSV


def test_a_bad_score_is_located(tmp_path):
    path = save(tmp_path / "key.csv", [*ROWS, ["Stem:round", "1", "7", "0", "0"]])
    with pytest.raises(DataError, match=r'key.csv:8: .*cus, "Stem:round": "7" is not a score'):
        sddtools.read(path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<lif3_key><items>", "not well-formed"),
        ('<!DOCTYPE x [<!ENTITY e SYSTEM "other.txt">]><lif3_key>&e;</lif3_key>', "is external"),
        (
            '<lif3_key><items><item item_id="1" name="a" item_type="entity"/></items><trees><tree>'
            '<treenode item_id="1" parent_id="1"/></tree></trees></lif3_key>',
            "in a loop",
        ),
    ],
)
def test_broken_lif3(tmp_path, text, message):
    (tmp_path / "key.lif3").write_text(text)
    with pytest.raises(DataError, match=message):
        sddtools.read(tmp_path / "key.lif3")


@settings(max_examples=25)
@given(source=datasets())
def test_generated_data_read_back(tmp_path_factory, source):
    assume(source.taxa and any(c.numeric or c.states for c in source.characters))
    path = tmp_path_factory.mktemp("lucid") / "key"
    for format in ("lif3", "lucid-csv"):
        path.unlink(missing_ok=True)
        sddtools.write(source, path, format)
        assert len(sddtools.read(path).taxa) == len(source.taxa)
