"""What IKey+, the CDM and the Clavis viewer make of our files, by their rules restated here."""

import json
import random

import pytest
from hypothesis import given, settings
from lxml import etree

import sddtools
from sddtools.matrix import Matrix, bits
from tests.real_data import DELTA_SETS
from tests.strategies import datasets
from tests.trips import assert_same, converted, loaded, read_back

CREDITS = {"creator": "The authors", "licence": "CC0"}
DATA = """*NUMBER OF CHARACTERS 5 *MAXIMUM NUMBER OF STATES 4 *MAXIMUM NUMBER OF ITEMS 4
*CHARACTER TYPES 2,OM 3,IN 4,TE *NUMBERS OF STATES 1,3 2,4 *DEPENDENT CHARACTERS 5,2:1:4
*CHARACTER LIST
#1. petals/ 1. red/ 2. white/ 3. blue/
#2. leaves/ 1. linear/ 2. lanceolate/ 3. ovate/ 4. round/
#3. stamens/
#4. <remarks>/
#5. flowers/ 1. present/ 2. absent/
*ITEM DESCRIPTIONS
# Aus aus/ 1,1&2/3 2,1-2/4 3,3 5,1
# Bus bus/ 1,1&2 2,1 3,2-3/8-10<rarely> 5,1
# Cus cus/ 2,1 3,4(-7) 5,2
# Dus dus/ 1,1 2,3 3,(1-)2/5 5,1/2
"""


@pytest.fixture
def source(tmp_path):
    (tmp_path / "data.txt").write_text(DATA)
    return tmp_path / "data.txt"


def as_ikey_reads(content):
    """For each description, by a character's position: its states, or its two limits."""
    root = etree.fromstring(content)
    characters = list(root.find(".//{*}Characters"))
    position = {character.get("id"): n for n, character in enumerate(characters)}
    states = {
        s.get("id"): n for c in characters for n, s in enumerate(c.iter("{*}StateDefinition"))
    }
    for description in root.iter("{*}CodedDescription"):
        row = {}
        for cell in description.iter("{*}Categorical"):
            row[position[cell.get("ref")]] = {states[s.get("ref")] for s in cell.iter("{*}State")}
        for cell in description.iter("{*}Quantitative"):
            m = {one.get("type"): float(one.get("value")) for one in cell.iter("{*}Measure")}
            limits = m.get("Min", m.get("UMethLower")), m.get("Max", m.get("UMethUpper"))
            row[position[cell.get("ref")]] = limits
        yield row


def test_ikey_gets_lone_and_split_values(source, tmp_path):
    result = sddtools.convert(source, out := tmp_path / "out.xml")
    rows = list(as_ikey_reads(out.read_bytes()))
    assert [row[2] for row in rows] == [(3, 3), (2, 10), (4, 7), (1, 5)]
    assert (rows[0][0], rows[0][1]) == ({0, 1, 2}, {0, 1, 3})
    assert "<Note>8-10: rarely</Note>" in out.read_text()
    assert sorted(n for kind, n in result.unseen.items() if "(written as" in kind) == [2, 2]
    assert_same(sddtools.read_all(source), read_back(out))


def test_the_first_tree_has_the_rules_but_none_for_a_text(source, tmp_path):
    data = sddtools.read(source)
    nodes = (sddtools.model.TreeNode(character="petals"),)
    own = sddtools.model.CharacterTree(id="parts", label="Parts", nodes=nodes)
    data = sddtools.model.replace(data, trees=(own,))
    sddtools.write(data, out := tmp_path / "out.xml")
    first = etree.parse(out).find(".//{*}CharacterTree")
    ruled = [node for node in first.iter("{*}CharNode") if len(node.findall(".//{*}State"))]
    assert [node.find("{*}Character").get("ref") for node in ruled] == ["petals"]
    assert_same([data], read_back(out))


@pytest.mark.parametrize("name", DELTA_SETS)
def test_ikey_gets_every_state_and_number_of_the_real_sets(shared, name):
    matrix = Matrix(loaded(shared / "data" / name).datasets[0])
    rows = as_ikey_reads(converted(shared / "data" / name, "sdd"))
    for ours, theirs in zip(matrix.rows, rows, strict=True):
        for index, cell in ours.items():
            if figures := [float(x) for span in cell.spans for x in span if x is not None]:
                assert theirs[index] == (min(figures), max(figures))
            elif cell.states:
                assert theirs[index] == set(bits(cell.states))


@settings(max_examples=25)
@given(data=datasets())
def test_a_character_has_one_element_in_a_description(tmp_path_factory, data):
    sddtools.write(data, path := tmp_path_factory.mktemp("sdd") / "out.xml")
    for summary in etree.parse(path).iter("{*}SummaryData"):
        refs = [cell.get("ref") for cell in summary if not cell.tag.endswith("Sequence")]
        assert len(refs) == len(set(refs))


class Viewer:
    """A state is true, false or open. A taxon goes if it has 0 for a true one or 1 for a false."""

    def __init__(self, key):
        self.states = {c["id"]: [s["id"] for s in c["states"]] for c in key["characters"]}
        self.said = {taxon["id"]: {} for taxon in key["taxa"]}
        for statement in key["statements"]:
            self.said[statement["taxon"]][statement["value"]] = statement["frequency"]
        self.facts = {}
        self.infer()

    def left(self):
        def fits(own):
            return all(own.get(state) != (not holds) for state, holds in self.facts.items())

        return [taxon for taxon, own in self.said.items() if fits(own)]

    def infer(self):
        rows = [self.said[taxon] for taxon in self.left()]
        for states in self.states.values():
            is_answered = any(map(self.facts.get, states))
            for state in states:
                if is_answered or not any(row.get(state) for row in rows):
                    self.facts.setdefault(state, False)
            if len(still_open := [s for s in states if s not in self.facts]) == 1:
                self.facts[still_open[0]] = True

    def offered(self):
        rows = [self.said[taxon].keys() for taxon in self.left()]
        return [
            character
            for character, states in self.states.items()
            if set(states) - self.facts.keys() and all(row & set(states) for row in rows)
        ]


def clavis(source, tmp_path):
    result = sddtools.convert(source, tmp_path / "key.json", **CREDITS)
    return json.loads((tmp_path / "key.json").read_bytes()), result


def test_the_viewer_has_all_that_it_needs(source, tmp_path):
    key, result = clavis(source, tmp_path)
    assert (key["mediaElements"], key["language"], result.size) == ([], ["en"], (4, 4))
    assert all(c["title"]["en"] and "logicalPremise" not in c for c in key["characters"])
    assert "character:petals" in Viewer(key).offered()
    assert result.dropped["exact figures (written as classes)"] == 4
    back = Matrix(sddtools.read(tmp_path / "key.json"))
    assert [state.name for state in back.characters[0].states] == ["red", "white", "blue"]
    assert [value.link for value in back.cell(1, 0).cell.values] == ["or", "and"]
    assert (back.cell(2, 0).status, back.cell(3, 0).or_inapplicable) == ("inapplicable", True)


@pytest.mark.parametrize("real", [False, True])
def test_true_answers_never_lose_the_taxon(source, tmp_path, request, real):
    data = request.getfixturevalue("shared") / "data/delta/grasses" if real else source
    key, chance = clavis(data, tmp_path)[0], random.Random(1)
    for taxon in [one["id"] for one in key["taxa"]] * 8:
        viewer = Viewer(key)
        while offered := viewer.offered():
            own = [s for s in viewer.states[chance.choice(offered)] if viewer.said[taxon].get(s)]
            viewer.facts[chance.choice(own)] = True
            viewer.infer()
            assert taxon in viewer.left()


def test_classes_are_cut_between_the_taxa(tmp_path):
    table = "taxon,length (mm)\nAus aus,2-3.5\nBus bus,12-31\nCus cus,52-60\n"
    (tmp_path / "in.csv").write_text(table)
    (length,) = clavis(tmp_path / "in.csv", tmp_path)[0]["characters"]
    titles = [state["title"]["en"] for state in length["states"]]
    assert titles == ["up to 10 mm", "10-40 mm", "at least 40 mm"]
