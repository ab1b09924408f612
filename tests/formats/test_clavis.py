import json
from itertools import product

import pytest
from hypothesis import given, settings
from jsonschema import Draft7Validator

import sddtools
from sddtools.matrix import Matrix
from sddtools.model import DataError, UsageError
from tests.strategies import datasets
from tests.trips import assert_valid_sdd

CREDITS = {"creator": "The authors", "licence": "CC BY 4.0"}


def valid_key(path, shared):
    key = json.loads(path.read_bytes())
    Draft7Validator(json.loads((shared / "data/clavis/schema.json").read_bytes())).validate(key)
    return key


def scores(key):
    """What holds for each tip, with json alone."""
    said = {}
    for s in key["statements"]:
        said.setdefault(s["taxon"], {})[s["character"], s["value"]] = s["frequency"]

    def tips(taxa, inherited):
        for taxon in taxa:
            own = inherited | said.get(taxon["id"], {})
            yield from tips(taxon["children"], own) if "children" in taxon else [(taxon["id"], own)]

    return dict(tips(key["taxa"], {}))


@pytest.mark.parametrize("through_sdd", [False, True])
def test_the_real_key_returns_with_its_scores(shared, tmp_path, through_sdd):
    source = original = shared / "data/clavis/odonata.json"
    if through_sdd:
        sddtools.convert(original, source := tmp_path / "key.xml")
        assert_valid_sdd(source, shared)
    sddtools.convert(source, tmp_path / "key.json", creator="Artsdatabanken")
    before, after = json.loads(original.read_bytes()), valid_key(tmp_path / "key.json", shared)
    assert len(scores(before)) == 110
    old, new = scores(before), scores(after)
    assert {taxon: own.keys() for taxon, own in new.items()} == {
        t: o.keys() for t, o in old.items()
    }
    # One taxon has a state always and another at times, which would mislead the viewer.
    changes = [(x, new[t][k]) for t, own in old.items() for k, x in own.items() if x != new[t][k]]
    assert changes == [(1, 0.99)]
    for field in ("identifier", "lastModified", "license", "title", "language", "externalServices"):
        assert after[field] == before[field]
    for field in ("scientificName", "vernacularName", "externalReference", "isEndPoint"):
        assert [t[field] for t in after["taxa"]] == [t[field] for t in before["taxa"]]


def test_credits_are_never_invented_and_output_is_stable(shared, tmp_path, cli):
    grasses = shared / "data/delta/grasses"
    with pytest.raises(UsageError, match=r"--creator.*--licence"):
        sddtools.convert(grasses, tmp_path / "a.json")
    for name, option in (("a.json", "--licence"), ("b.json", "--license")):
        cli("convert", grasses, tmp_path / name, "--creator", "Watson; Dallwitz", option, "CC0")
    assert (tmp_path / "a.json").read_bytes() == (tmp_path / "b.json").read_bytes()
    key = valid_key(tmp_path / "a.json", shared)
    assert [person["name"] for person in key["persons"]] == [{"en": "Watson"}, {"en": "Dallwitz"}]


@settings(max_examples=25)
@given(source=datasets())
def test_generated_data_pass_the_schema(shared, tmp_path_factory, source):
    path = tmp_path_factory.mktemp("clavis") / "key.json"
    sddtools.write(source, path, **CREDITS)
    valid_key(path, shared)
    assert len(sddtools.read(path).taxa) == len(source.taxa)


def small_key(path, statements, premise="", taxa=({"id": "taxon:t", "label": "t"},)):
    characters = [
        {"id": f"character:{c}", "title": c, "states": [{"id": f"state:{c}{n}"} for n in "012"]}
        for c in "ab"
    ]
    size = {"id": "character:n", "title": "n", "type": "numerical", "logicalPremise": premise}
    claims = [
        {"taxon": f"taxon:{t}", "character": f"character:{c}", "value": v, "frequency": f}
        for t, c, v, f in statements
    ]
    key = {"taxa": taxa, "characters": [*characters, size], "statements": claims}
    path.write_text(json.dumps(key))
    return path


def test_inheritance_absence_and_numbers(tmp_path):
    children = [{"id": f"taxon:{sex}", "label": sex} for sex in "mf"]
    taxa = [{"id": "taxon:t", "scientificName": "Aus bus", "children": children}]
    statements = [
        ("t", "a", "state:a0", 0),
        ("m", "a", "state:a1", 1),
        ("t", "n", [1.5, 3], 1),
        *(("f", "b", f"state:b{n}", 0) for n in "012"),
    ]
    key = sddtools.read(small_key(tmp_path / "key.json", statements, taxa=taxa))
    matrix = Matrix(key)
    assert [taxon.name for taxon in key.taxa] == ["Aus bus m", "Aus bus f"]
    assert [matrix.cell(t, 0).states for t in (0, 1)] == [0b010, 0b110]
    assert [matrix.cell(t, 1).status for t in (0, 1)] == ["unknown", "inapplicable"]
    assert matrix.cell(1, 2).spans == ((None, 1.5, None, 3, None),)


@pytest.mark.parametrize(
    "premise", ["a0", "!a0", "a0 || b1 && !a2", "!(a0 && b1)", "!(a1 || b2) || a2 && b0"]
)
def test_premises_agree_with_their_truth_tables(tmp_path, premise):
    spelt = premise.replace("a", "state:a").replace(" b", " state:b")
    python = premise.replace("!", " not ").replace("&&", "and").replace("||", "or")
    for a, b in product("012", repeat=2):
        statements = [("t", "a", f"state:a{a}", 1), ("t", "b", f"state:b{b}", 1)]
        taxa = [{"id": f"taxon:{name}", "label": name} for name in "tu"]
        statements.append(("u", "n", [1, 2], 1))
        key = sddtools.read(small_key(tmp_path / "key.json", statements, spelt, taxa))
        (tmp_path / "back.json").unlink(missing_ok=True)
        sddtools.write(key, tmp_path / "back.json", **CREDITS)
        holds = eval(python, {c + n: n == own for c, own in (("a", a), ("b", b)) for n in "012"})
        for one in (key, sddtools.read(tmp_path / "back.json")):
            assert (Matrix(one).cell(0, 2).status != "inapplicable") == holds


def test_other_premises_are_reported(tmp_path):
    reading = sddtools.load(small_key(tmp_path / "key.json", [], "character:n>3"))
    assert [d.code for d in reading.diagnostics] == ["clavis-premise"]


def test_broken_keys(tmp_path):
    with pytest.raises(DataError, match='"state:b0" is not a state of "character:a"'):
        sddtools.read(small_key(tmp_path / "key.json", [("t", "a", "state:b0", 1)]))
    for text, message in {
        '{"taxa": [\n,': "key.json:2",
        '{"taxa": 1}': "valid list, at taxa",
    }.items():
        (tmp_path / "key.json").write_text(text)
        with pytest.raises(DataError, match=message):
            sddtools.read(tmp_path / "key.json")


def test_faulty_parts_spoil_no_others(tmp_path):
    path = small_key(tmp_path / "key.json", [("t", "a", "state:a1", 1), ("t", "b", None, 1)])
    key = json.loads(path.read_text())
    key["characters"].append(key["characters"][0])
    path.write_text(json.dumps(key))
    reading = sddtools.load(path)
    assert [d.code for d in reading.diagnostics] == ["clavis-unreadable", "clavis-repeated-id"]
    assert [c.name for c in reading.datasets[0].characters] == ["a", "b", "n"]
    assert Matrix(reading.datasets[0]).cell(0, 0).states == 0b10
