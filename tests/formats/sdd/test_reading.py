"""Reading SDD, and writing back what was read."""

import re
from decimal import Decimal as D

import pytest
from lxml import etree

from sddtools.formats import sdd
from sddtools.formats.base import ReadOptions, WriteOptions
from sddtools.model import (
    Cell,
    Condition,
    DataError,
    Entity,
    Rule,
    StateValue,
    replace,
)
from tests.formats.sdd.documents import (
    CHARACTERS,
    EVERYTHING,
    SDD,
    cell_of,
    codes,
    described,
    document,
    native,
)
from tests.independent import mismatches, sdd_facts
from tests.real_data import SDD_FILES
from tests.trips import assert_valid_sdd


def test_every_part_of_sdd_is_written_natively(read, written):
    reading = read(EVERYTHING)
    assert reading.diagnostics == []
    content = written(*reading.datasets)
    before, after = (etree.fromstring(x.encode()) for x in (EVERYTHING, native(content)))
    assert 0 < sdd_facts.remove_blurred(before, after) < 3
    assert mismatches(sdd_facts.facts(before), sdd_facts.facts(after)) == []


def test_tdwg_accepts_every_part(read, written, shared, tmp_path):
    read(EVERYTHING)
    assert_valid_sdd(tmp_path / "in.xml", shared)
    written(*read(EVERYTHING).datasets)
    assert_valid_sdd(tmp_path / "in.xml", shared)


@pytest.mark.parametrize("name", [name for name in SDD_FILES if "LIAS" not in name])
def test_a_valid_real_file_needs_no_remainder(shared, name):
    path = shared / "data" / name
    output = sdd.write(sdd.read(path, ReadOptions(None)).datasets, WriteOptions())
    judge = etree.XMLSchema(file=str(shared / "data/sdd-xsd/SDD.xsd"))
    assert judge.validate(etree.fromstring(output.content))
    source = etree.parse(path)
    needs_one = not judge.validate(source) or sdd_facts.remove_blurred(source.getroot())
    assert needs_one or b"urn:sddtools" not in output.content


def test_rules_come_from_a_node_and_those_above_it(read):
    assert read(EVERYTHING).datasets[0].character("q").rules == (
        Rule(effect="inapplicable", conditions=(Condition(character="c", states=("s1",)),)),
        Rule(
            effect="applicable",
            conditions=(
                Condition(character="c", states=("s3",)),
                Condition(character="w", states=("yes",)),
            ),
        ),
    )


def test_a_rule_removed_from_its_character_is_not_written(read, written):
    dataset = read(EVERYTHING).datasets[0]
    free = tuple(replace(character, rules=()) for character in dataset.characters)
    assert "pplicableIf" not in native(written(replace(dataset, characters=free)))


def test_borrowed_terms_make_a_data_set_stand_alone(read, written):
    first, second = read(EVERYTHING).datasets
    assert [(c.id, c.borrowed) for c in second.characters] == [(k, True) for k in "cqw"]
    assert [name.id for name in second.names] == ["n2"]
    assert "rare" in second.modifiers()
    assert "<QuantitativeCharacter" in written(second)
    written(second, first)
    written(first, replace(second, characters=second.characters[::-1]))


def test_data_sets_with_the_same_ids_keep_their_own_references(read, written):
    first = read(EVERYTHING).datasets[0]
    other = replace(first, agents=(Entity(id="ag", label="B"),), file_xml=())
    second = etree.fromstring(written(first, other).encode())[2]
    assert second.find(".//{*}Creators/*").get("ref") == second.find("{*}Agents/*").get("id")


def test_several_cells_merge_as_alternatives(read):
    cells = "".join(f'<Categorical ref="c"><State ref="{s}"/></Categorical>' for s in ("s1", "s3"))
    reading = read(document(CHARACTERS + described(cells)))
    assert cell_of(reading, "c") == Cell(values=(StateValue(state="s1"), StateValue(state="s3")))


def test_prefixed_elements_and_codes(read):
    cells = '<Quantitative ref="q"><Measure type="s:Mean" value="1"/></Quantitative>'
    plain = document(CHARACTERS + described(cells))
    prefixed = re.sub("<(/?)", r"<\1s:", plain).replace("xmlns=", "xmlns:s=")
    reading = read(prefixed.replace(">Ordinal", ">s:Ordinal"))
    assert reading.datasets == read(plain.replace("s:Mean", "Mean")).datasets
    assert reading.diagnostics == []


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        (f' xmlns="{SDD}"', "", "sdd-namespace-repaired"),
        ("<Dataset ", '<Dataset xmlns="" ', "sdd-namespace-repaired"),
        ("2.50", "2,50", "sdd-locale-repaired"),
        ('"0.2"', '"0,2"', "sdd-locale-repaired"),
        (">true<", ">wahr<", "sdd-locale-repaired"),
        ('="true"', '="Vrai"', "sdd-locale-repaired"),
        ("<Agents>", "<Publications/><Agents>", "sdd-empty-element"),
        ("<Statement>a<", "<Statement><Label>a</Label><", "sdd-markup-repaired"),
        ("<Label>small<", "<Label>\n  small <", None),
        ('ref="s1"', 'ref=" s1 "', None),
    ],
)
def test_dialects_read_as_the_clean_file(read, old, new, code):
    assert old in EVERYTHING
    reading = read(EVERYTHING.replace(old, new))
    assert reading.datasets == read(EVERYTHING).datasets
    assert code in codes(reading) if code else not reading.diagnostics
    assert all(d.line and d.severity != "error" for d in reading.diagnostics)


def test_what_sdd_forbids_is_kept(read, written):
    odd = CHARACTERS.replace('id="q">{length}', 'id="q" uniqueid="7">{length}<AlternativeName/>')
    cells = '<Categorical ref="q"><State ref="s1"/></Categorical><Categorical ref="zz"/><Odd/>'
    reading = read(document(odd.replace("{mid}", "{" + "long " * 99 + "}") + described(cells)))
    assert sorted(codes(reading)) == ["sdd-cell-unknown", *["sdd-nonstandard"] * 3]
    assert cell_of(reading, "q") == Cell(values=(StateValue(state="s1"),))
    assert "uniqueid" not in native(written(*reading.datasets))


def test_missing_duplicate_and_dangling_ids(read, written):
    faulty = CHARACTERS.replace(' id="t"', ' id="q"').replace(' id="s2"', "")
    reading = read(document('<Owners><Agent role="own" ref="nobody"/></Owners>' + faulty))
    assert [c.id for c in reading.datasets[0].characters] == ["c", "q", "q_2"]
    assert codes(reading) == ["sdd-reference-dangling", "sdd-id-missing", "sdd-id-duplicate"]
    written(*reading.datasets)


@pytest.mark.parametrize(("attribute", "centre"), [("", D(4)), ('type="Average"', None)])
def test_a_measure_of_no_known_type_is_reported(read, attribute, centre):
    cell = f'<Quantitative ref="q"><Measure {attribute} value="4"/></Quantitative>'
    reading = read(document(CHARACTERS + described(cell)))
    assert codes(reading) == ["sdd-measure-type"]
    assert cell_of(reading, "q").values[0].centre == centre


@pytest.mark.parametrize("padding", [0, 70000])
@pytest.mark.parametrize("value", ["NaN", "", "1_0", "1.234,5", "5 mm"])
def test_an_unreadable_number_is_an_error_at_its_line(read, value, padding):
    cell = f'<Quantitative ref="q">\n<Measure type="Mean" value="{value}"/></Quantitative>\n'
    content = document(CHARACTERS + "\n" * padding + described(cell))
    reading = read(content)
    (error,) = reading.diagnostics
    line = content[: content.index('<Quantitative ref="q"')].count("\n") + 1
    assert (error.severity, error.taxon, error.character) == ("error", "Aus", "length")
    assert error.line == reading.locators[0](0, 1).line == line
    assert reading.locators[0](None, 1).line == 5


@pytest.mark.parametrize(
    ("content", "code", "words"),
    [
        ("", "xml-ill-formed", "well-formed"),
        (document("{a & b}"), "xml-ill-formed", "&amp;"),
        ('<Dataset xmlns="http://www.tdwg.org/2005/UBIF"/>', "sdd-old-version", "SDD 1.0"),
        ('<Datasets xmlns="http://ns.tdwg.org/UBIF/2006"/>', "sdd-old-version", "draft"),
        ("<html/>", "sdd-not-sdd", "<html>"),
        (document(), "sdd-not-sdd", "no <Dataset>"),
        ('<!DOCTYPE a [<!ENTITY e SYSTEM "e.txt">]><a>&e;</a>', "xml-external-entity", '"e"'),
    ],
)
def test_refusals(read, content, code, words):
    with pytest.raises(DataError) as refusal:
        read(content)
    (diagnostic,) = refusal.value.diagnostics
    assert (diagnostic.code, diagnostic.line) == (code, 1)
    assert words in diagnostic.message


def test_an_external_entity_beyond_the_prolog_check_is_not_loaded(read, tmp_path):
    (tmp_path / "e.txt").write_text("private")
    doctype = f'<!--<a--><!DOCTYPE Datasets [<!ENTITY e SYSTEM "{tmp_path}/e.txt">]>'
    with pytest.raises(DataError):
        read(doctype + document("").replace("Title", "&e;"))


def test_foreign_text_cannot_make_a_note(read):
    reading = read(document(CHARACTERS.replace("{size}", "{size &lt;note&gt;cm}")))
    assert reading.datasets[0].characters[0].name == "size <note>cm"
