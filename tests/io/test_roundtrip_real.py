"""Every real data set through each other format and back, judged with and without our model."""

import re
from collections import Counter
from pathlib import Path

import pytest

from tests.independent import delta_tokens, mismatches, sdd_facts, sdd_repairs
from tests.real_data import DELTA_SETS, NOT_SDD_1_1, SDD_FILES
from tests.trips import assert_same, assert_valid_sdd, is_valid_sdd, loaded, read_back, write


def test_the_lists_name_every_real_data_set(shared):
    data = shared / "data"
    found = {str(p.relative_to(data)) for p in (*data.glob("sdd/*/*"), *data.glob("delta/*"))}
    assert found == {*DELTA_SETS, *SDD_FILES, *NOT_SDD_1_1}


def test_the_second_checks_do_not_import_sddtools():
    for path in Path(delta_tokens.__file__).parent.glob("*.py"):
        assert not re.search(r"(?m)^\s*(from|import) (sddtools|\.\.)", path.read_text())


@pytest.mark.parametrize("via", ["sdd", "yaml"])
@pytest.mark.parametrize("name", DELTA_SETS)
def test_delta_comes_back(shared, tmp_path, name, via):
    source = shared / "data" / name
    original = loaded(source).datasets
    between = write(original, via, tmp_path)
    if via == "sdd":
        assert_valid_sdd(between, shared)
    arrived = read_back(between)
    assert_same(original, arrived)
    returned = write(arrived, "delta", tmp_path)
    assert_same(original, read_back(returned))
    before, after = (delta_tokens.facts(delta_tokens.read_folder(p)) for p in (source, returned))
    assert mismatches(before, after)[:10] == []


@pytest.mark.parametrize("name", SDD_FILES)
def test_sdd_comes_back(shared, tmp_path, name):
    source = shared / "data" / name
    reading = loaded(source)
    judged = set()
    for via in ("delta", "yaml"):
        arrived = read_back(write(reading.datasets, via, tmp_path / via))
        assert_same(reading.datasets, arrived)
        returned = write(arrived, "sdd", tmp_path / via)
        content = re.sub(b'created="[^"]*"', b"", returned.read_bytes(), count=1)
        if content in judged:
            continue
        judged.add(content)
        assert_valid_sdd(returned, shared)
        assert_same(reading.datasets, read_back(returned))
        before, after = sdd_facts.parse(source), sdd_facts.parse(returned)
        if not is_valid_sdd(before, shared):
            sdd_repairs.apply(before, after, {d.code for d in reading.diagnostics})
        sdd_facts.remove_blurred(before, after)
        found = mismatches(sdd_facts.facts(before), sdd_facts.facts(after))[:10]
        assert not found, via


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("items", "2,40-360 3,2", "2,40-360 3,1"),
        ("items", "2,40-360 ", "2,40.0-360 "),
        ("items", "2,40-360 ", ""),
        ("items", "86,1&2", "86,1/2"),
        ("items", "4<oat-like>,2", "4,2<oat-like>"),
        ("items", "<<10%>", "<10%"),
        ("items", "\\i{}Tema\\i0{}", "Tema"),
        ("items", "<R.Br.>", ""),
        ("items", "# \\i{}Anisopogon", "#+ \\i{}Anisopogon"),
        ("chars", "annual", "biennial"),
        ("specs", "8,OM", "8,UM"),
        ("specs", "6,2 10,1", "10,1"),
        ("specs", "47,1/2:48-51", "47,1:48-51"),
        ("specs", "*MANDATORY CHARACTERS 12", "*MANDATORY CHARACTERS"),
        ("cnotes", "\\par{}", ""),
        ("cimages", "x=233", "x=234"),
        ("timages", "ch19.gif", "ch20.gif"),
        ("tokey", "2-6,7", "2-5,7"),
        ("layout", "*OMIT INNER COMMENTS", ""),
        ("layout", "2-3:5", "2-3 5"),
    ],
)
def test_the_token_check_notices(shared, file, old, new):
    files = delta_tokens.read_folder(shared / "data/delta/grasses")
    assert old in files[file]
    changed = files | {file: files[file].replace(old, new, 1)}
    assert mismatches(delta_tokens.facts(files), delta_tokens.facts(changed))


@pytest.mark.parametrize("name", ["SDD-Test-Lucid", "SDD-Test-IdentificationKey"])
def test_the_xml_check_notices_a_change_to_any_element_attribute_or_text(shared, name):
    root = sdd_facts.parse(shared / f"data/sdd/handwritten/{name}.sdd11.xml")
    before, tried = sdd_facts.facts(root), Counter()

    def noticed(kind):
        tried[kind] += 1
        return sdd_facts.facts(root) != before

    for element in root.findall("{*}Dataset//*"):
        for key, value in element.items():
            element.set(key, "77")
            assert noticed("attribute"), (element.tag, key)
            element.set(key, value)
        text, element.text = element.text, "changed"
        assert noticed("text"), element.tag
        element.text = text
        parent = element.getparent()
        index = parent.index(element)
        parent.remove(element)
        assert noticed("element"), element.tag
        parent.insert(index, element)
    assert min(tried.values()) > 30
    assert sdd_facts.facts(root) == before


@pytest.mark.parametrize("parent", ["Characters", "States", "CodedDescriptions", "Nodes"])
def test_the_xml_check_notices_a_change_of_order(shared, parent):
    root = sdd_facts.parse(shared / "data/sdd/xper2/smallSDD.xml")
    before = sdd_facts.facts(root)
    members = root.find(f".//{{*}}{parent}")
    members[:] = members[::-1]
    assert mismatches(before, sdd_facts.facts(root))
