"""Reading and writing SDD, on small documents made for the purpose."""

import re
from decimal import Decimal as D

import pytest
from lxml import etree

import sddtools
from sddtools.formats import sdd
from sddtools.formats.base import ReadOptions, WriteOptions
from sddtools.matrix import Matrix
from sddtools.model import (
    Cell,
    Character,
    Condition,
    DataError,
    Dataset,
    Entity,
    Estimate,
    KeyState,
    Lead,
    Measurement,
    Media,
    Rule,
    Scope,
    State,
    StateValue,
    Status,
    StoredKey,
    Taxon,
    TextValue,
    UsageError,
    Wording,
    replace,
)
from sddtools.model.distributions import Normal
from tests.independent import mismatches, sdd_facts
from tests.real_data import SDD_FILES
from tests.trips import assert_valid_sdd

SDD = "http://rs.tdwg.org/UBIF/2006/"


def document(*datasets, technical=""):
    """`{words}` is short for a Representation with that label."""
    body = "".join(f'<Dataset xml:lang="en">{{Title}}{inside}</Dataset>' for inside in datasets)
    body = re.sub(r"\{(.*?)\}", r"<Representation><Label>\1</Label></Representation>", body)
    return (
        f'<Datasets xmlns="{SDD}" xmlns:x="urn:x"><TechnicalMetadata created="2020-01-01T00:00:00">'
        f'<Generator name="t" version="1"/>{technical}</TechnicalMetadata>{body}</Datasets>'
    )


CONCEPTS = """<DescriptiveConcepts><DescriptiveConcept id="k">{general}<Modifiers ordered="true">
<Modifier id="rare">{rarely}<ModifierClass>Frequency</ModifierClass>
<ProportionRange lowerestimate="0" upperestimate="0.2"/></Modifier></Modifiers><ConceptStates>
<StateDefinition id="yes">{yes}</StateDefinition></ConceptStates></DescriptiveConcept>
</DescriptiveConcepts>"""
CHARACTERS = """<Characters><CategoricalCharacter id="c">{size}<States>
<StateDefinition id="s1">{small}</StateDefinition><StateDefinition id="s2">{mid}</StateDefinition>
<StateDefinition id="s3">{large}</StateDefinition></States>
<Assumptions><MeasurementScale>Ordinal</MeasurementScale></Assumptions></CategoricalCharacter>
<QuantitativeCharacter id="q">{length}</QuantitativeCharacter>
<TextCharacter id="t">{remarks}</TextCharacter></Characters>"""


def described(cells):
    return f"""<CodedDescriptions><CodedDescription id="d">{{Aus}}<SummaryData>
{cells}</SummaryData></CodedDescription></CodedDescriptions>"""


EVERYTHING = document(
    """<Links><Link rel="SameAs" href="http://example.org/a"/></Links>
<x:own a="1" x:b="2">mixed <x:i>content</x:i><plain xmlns=""/></x:own>
<RevisionData><Creators><Agent role="aut" ref="ag"/></Creators></RevisionData>
<Scope><GeographicArea ref="ar"/></Scope>
<TaxonNames><TaxonName id="n1" uri="urn:n1">{Aus}<Rank code="gen" literal="genus"/></TaxonName>
<TaxonName id="n2">{Bus}</TaxonName></TaxonNames>
<TaxonHierarchies><TaxonHierarchy id="h">{tree}<TaxonHierarchyType>SubsetFilter</TaxonHierarchyType>
<Nodes><Node id="h1"/><Node id="h2"><Parent ref="h1" debuglabel="root"/><TaxonName ref="n1"/>
<Synonyms><TaxonName ref="n2"/></Synonyms></Node></Nodes></TaxonHierarchy></TaxonHierarchies>
<Specimens><Specimen id="v">{K 1}<TaxonName ref="n1"/></Specimen></Specimens>"""
    + CONCEPTS
    + CHARACTERS.replace(
        "</Characters>",
        """<CategoricalCharacter id="w"><Representation><Label>winged &lt;b&gt;x&lt;/b&gt;</Label>
<Label xml:lang="fr" audience="au">ailé</Label><Detail role="Caption">why</Detail>
<MediaObject ref="m" role="Primary"/></Representation><States><StateReference ref="yes"/>
<StateDefinition id="no">{no}</StateDefinition></States>
<Mappings><Mapping><From ref="no"/><To ref="s1"/></Mapping></Mappings>
<Assumptions><NaturallyContinuous>true</NaturallyContinuous></Assumptions></CategoricalCharacter>
<QuantitativeCharacter id="q2">{count}<Assumptions><ValuesAreInteger>true</ValuesAreInteger>
<PlausibleRange lower="0" upper="9"/></Assumptions><Mappings><Mapping><From lower="-INF" upper="3"/>
</Mapping></Mappings><MeasurementUnit precedesValue="true"><Label role="Abbrev">m</Label>
</MeasurementUnit><Default><MeasurementUnitPrefix>milli</MeasurementUnitPrefix>
<SignificantFigures>2</SignificantFigures><DecimalPlaces>1</DecimalPlaces></Default>
</QuantitativeCharacter><SequenceCharacter id="dna">{ITS}<SequenceType>Nucleotide</SequenceType>
</SequenceCharacter></Characters>""",
    )
    + """<CharacterTrees><CharacterTree id="ct">{outline}<Nodes><Node id="g"><DependencyRules>
<OnlyApplicableIf><State ref="yes"/><State ref="s3"/></OnlyApplicableIf></DependencyRules>
<DescriptiveConcept ref="k"/></Node><CharNode><Parent ref="g"/><DependencyRules><InapplicableIf>
<State ref="s1" debuglabel="small"/></InapplicableIf></DependencyRules><Character ref="q"/>
</CharNode><CharNode><Parent ref="gone"/><Character ref="t"/></CharNode></Nodes></CharacterTree>
</CharacterTrees><NaturalLanguageDescriptions><NaturalLanguageDescription id="p">{Aus}
<NaturalLanguageData><Text>It is </Text><Categorical ref="c"><State ref="s1"><Text>small</Text>
</State></Categorical></NaturalLanguageData></NaturalLanguageDescription>
</NaturalLanguageDescriptions><CodedDescriptions><CodedDescription id="d">{Aus}<Scope>
<TaxonName ref="n1"/><Specimen ref="v"/><Sex>Female</Sex></Scope><SummaryData>
<Categorical ref="c" statemodel="Between"><State ref="s1"/><State ref="s3"/></Categorical>
<Categorical ref="w" origin="Inherited"><x:e/><Ratings>
<Rating context="Availability" rating="Rating2of5"/></Ratings><MediaObject ref="m"/><Note>n</Note>
<Note xml:lang="fr">f</Note><Status code="ToBeChecked"><Note>ask</Note></Status><State ref="yes">
<Modifier ref="rare" lower="0.1" debuglabel="r"/><Note>\ufdd0</Note></State></Categorical>
<Quantitative ref="q" origin="Calculated"><BasedOnSample ref="e"/><Modifier ref="rare"/>
<Measure type="Mean" value="2.50" significant="3"/><PMeasure type="PercLower" par="10" value="1"/>
<Measure type="Max" value="INF"/><MeasurementUnitPrefix>centi</MeasurementUnitPrefix></Quantitative>
<Quantitative ref="q"><Note>winter</Note><Status code="DataUnavailable"/></Quantitative>
<TextChar ref="t"><Note>n</Note><Content>a</Content><Content xml:lang="de">b</Content></TextChar>
<Sequence ref="dna"><Sequence>ACGT</Sequence></Sequence></SummaryData><SampleData>
<SamplingEvent id="e"><DateTime year="2001"/><SamplingUnit><Categorical ref="c"><State ref="s1"/>
</Categorical><Quantitative ref="q" value="2" significant="1" unitprefix="centi"/>
<Quantitative ref="q" value="3"/></SamplingUnit></SamplingEvent></SampleData></CodedDescription>
</CodedDescriptions><IdentificationKeys><IdentificationKey id="key">{Key}<Question><Text>?</Text>
<MediaObject ref="m2"/></Question><Leads><Lead id="l1" xmlns:y="urn:y" y:n="1">
<Statement>a</Statement>
<TaxonName ref="n1"/><x:e/></Lead><Lead id="l2"><MediaObject ref="m"/>
<Reticulation ref="l1" leadspecific="true"/></Lead></Leads></IdentificationKey></IdentificationKeys>
<Agents><Agent id="ag">{A}</Agent></Agents>
<GeographicAreas><GeographicArea id="ar">{Here}</GeographicArea></GeographicAreas><MediaObjects>
<MediaObject id="m"><Representation><MediaObject ref="m"/></Representation><Type>Image</Type>
<Source href="a.png" type="image/png"/></MediaObject><MediaObject id="m2">{dot}<Type>Sound</Type>
<EncodedData type="a/b">AAAA</EncodedData></MediaObject></MediaObjects><Audiences>
<Audience id="au">{all}<ExpertiseLevel>ExpertiseLevel1</ExpertiseLevel></Audience></Audiences>""",
    """<CodedDescriptions><CodedDescription id="d2"><Representation><Label>Bus</Label>
<MediaObject ref="m2"/></Representation><Scope><TaxonName ref="n2"/></Scope><SummaryData>
<Quantitative ref="q"><Modifier ref="rare"/><Measure type="Min" value="1"/></Quantitative>
</SummaryData></CodedDescription></CodedDescriptions>""",
    technical='<TechnicalContact literal="A" ref="ag"/><x:t/>',
)


@pytest.fixture
def read(tmp_path):
    def reading(content):
        path = tmp_path / "in.xml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return sdd.read(path, ReadOptions(None))

    return reading


@pytest.fixture
def written(read, tmp_path):
    """The SDD for some data sets, checked to be valid and to read back as them."""

    def content(*datasets, **options):
        output = sdd.write(datasets, WriteOptions(**options))
        private = tmp_path / "in.xml.private.yaml"
        if output.private_file:
            private.write_bytes(output.private_file)
        back = read(output.content)
        private.unlink(missing_ok=True)
        assert back.datasets == datasets
        assert back.diagnostics == []
        assert sdd.check_schema(tmp_path / "in.xml", None) == []
        return output.content.decode()

    return content


def native(content):
    return re.sub(r"(?s)<st:Remainder.*?</st:Remainder>", "", content)


def cell_of(reading, character):
    return reading.datasets[0].taxa[0].cells[character]


def codes(reading):
    return [diagnostic.code for diagnostic in reading.diagnostics]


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


SIZE = Character(
    id="size",
    label="size",
    type="ordered",
    states=tuple(State(id=f"s{n}", label=f"size {n}") for n in range(1, 5)),
    heading="Whole plant",
    reliability=D(7),
    media=(Media(source="size.png"),),
)
LENGTH = Character(
    id="length",
    label="length",
    type="real",
    subheading="Leaves",
    key_states=(KeyState(high=D(2)), KeyState(low=D(2))),
    rules=(Rule(effect="inapplicable", conditions=(Condition(character="size", states=("s1",)),)),),
)
RANGE = Cell(values=(Measurement(low=D(1), high=D("5.0")),))
PLANTS = Dataset(
    characters=(SIZE, LENGTH),
    taxa=(
        Taxon(
            id="aus",
            label="<i>Aus</i> <note>L.</note>",
            cells={
                "size": Cell(values=(StateValue(state="s2"), StateValue(state="s4", link="to"))),
                "length": RANGE,
            },
        ),
        Taxon(
            id="bus",
            label="Bus",
            cells={"size": Cell(values=(StateValue(state="s1", frequency=D("0.25")),))},
        ),
    ),
    keys=(StoredKey(label="Key", leads=(Lead(id="l", statement="small", taxa=("bus",)),)),),
)


def with_cells(**cells):
    return replace(PLANTS, taxa=(replace(PLANTS.taxa[0], cells=cells), PLANTS.taxa[1]))


def test_what_is_generated_folds_back_without_a_remainder(written):
    content = written(PLANTS)
    assert "urn:sddtools" not in content
    for seen in ('<State ref="s3"/>', "Rating4of5", "<Detail>L.<", "Leaves", 'upper="0.25"', "5.0"):
        assert seen in content


def test_edits_to_what_is_generated_come_back(read, written):
    content = written(PLANTS).replace("Leaves", "Fronds").replace(">L.<", ">Sm.<")
    content = content.replace("<Label>Bus", "<Label>Cus", 1).replace("Rating4of5", "Rating1of5")
    (edited,) = read(content.replace("<Label>size.png", "<Label>Sizes")).datasets
    assert edited.characters[1].subheading == "Fronds"
    assert edited.characters[0].reliability == 1
    assert edited.characters[0].media == (Media(label="Sizes", source="size.png"),)
    assert edited.taxa[0].label == "<i>Aus</i> <note>Sm.</note>"
    assert [name.label for name in edited.names] == ["Cus"]
    assert edited.taxa[1].scope == Scope(names=(edited.names[0].id,))


def test_a_cell_added_by_hand_leaves_the_reliability_alone(read, written):
    exact = replace(PLANTS, characters=(replace(SIZE, reliability=D(8)), LENGTH))
    added = '<CodedDescription id="new"><Representation><Label>Dus</Label></Representation>'
    added += '<SummaryData><Categorical ref="size"/></SummaryData></CodedDescription>'
    reading = read(written(exact).replace("</CodedDescriptions>", f"{added}</CodedDescriptions>"))
    assert reading.diagnostics == []
    assert replace(reading.datasets[0], taxa=reading.datasets[0].taxa[:2]) == exact


@pytest.mark.parametrize(
    "links", [("and", "to"), ("to", "and"), ("to", "to"), ("or", "to"), ("with", "or")]
)
def test_other_programs_see_every_state_of_a_mixture(written, links):
    values = (
        StateValue(state="s3"),
        StateValue(state="s1", link=links[0]),
        StateValue(state="s4", link=links[1]),
    )
    dataset = with_cells(size=Cell(values=values))
    row = etree.fromstring(written(dataset).encode()).find(".//{*}SummaryData")
    seen = {int(state.get("ref")[1]) - 1 for state in row.iter("{*}State")}
    assert sum(1 << state for state in seen) == Matrix(dataset).cell(0, 0).states


def test_an_estimate_is_native_only_on_request(written):
    estimate = Estimate(mean=3.25, sd=1.0, method="wan", distribution=Normal(mean=3.25, sd=1.0))
    dataset = with_cells(length=replace(RANGE, estimate=estimate))
    assert "3.25" not in native(written(dataset))
    assert 'type="Mean" value="3.25"' in native(written(dataset, native_moments=True))


def test_awkward_data_still_make_valid_sdd(written):
    text = Character(id="1 %41\x01", label="", type="text", xml=("<broken", "<States/>"))
    label = (Wording(text="a\x02\uffff", language="not a language", role="Odd"),)
    cells = {
        text.id: Cell(values=(TextValue(text="x" * 70000), Status(code="unknown"))),
        "nowhere": RANGE,
    }
    media = (Media(source="c:\\a b[1]%.png", type="Photo"), Media(id="size"))
    taxon = Taxon(id="size", label=label, cells=cells, media=media, scope=Scope(names=("gone",)))
    empty = Character(id="ǅ", label="stateless", attributes={"a b": "c", "uri": "%"})
    written(Dataset(language="?", characters=(SIZE, text, empty), taxa=(taxon,)))


@pytest.mark.parametrize(
    ("old", "new"), [('version="2"', 'version="9"'), ('version="2"', ""), ('">"', '">{')]
)
def test_a_damaged_remainder_is_an_error(read, written, old, new):
    content = written(replace(PLANTS, characters=(SIZE, replace(LENGTH, error=D(1)))))
    assert old in content
    assert codes(read(content.replace(old, new))) == ["remainder-damaged"]


def faults(tmp_path, content, xsd=None):
    (tmp_path / "check.xml").write_text(content, "utf-8")
    return [(d.line, d.message) for d in sdd.check_schema(tmp_path / "check.xml", xsd)]


def test_schema_faults_have_a_line_and_a_cause(tmp_path):
    content = document(CHARACTERS.replace("{length}", "<Default/>").replace("Ordinal", "Odd"))
    (scale_line, scale), (head_line, head) = faults(tmp_path, content)
    assert (scale_line, head_line) == (4, 5)
    assert "'Odd'" in scale
    assert "Representation" in head
    assert SDD not in scale + head


def test_our_own_elements_are_checked(tmp_path):
    ((_, message),) = faults(tmp_path, document('<Remainder xmlns="urn:sddtools:1" version="1"/>'))
    assert "Entry" in message


def test_a_schema_that_lxml_cannot_load(tmp_path):
    xsd = tmp_path / "assert.xsd"
    xsd.write_text(
        '<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="a"><complexType>'
        '<attribute name="n" type="int"/><assert test="@n = 1"/></complexType></element></schema>'
    )
    assert faults(tmp_path, '<a n="1"/>', xsd) == []
    assert [line for line, _ in faults(tmp_path, '\n<a n="2"/>', xsd)] == [2]
    xsd.write_text("<nonsense/>")
    with pytest.raises(UsageError, match="cannot be used"):
        faults(tmp_path, "<a/>", xsd)


def test_pictures_whose_long_addresses_differ_at_the_end_stay_two(tmp_path):
    stem = "https://example.org/" + "a" * 80
    pictures = tuple(sddtools.Media(source=f"{stem}/{n}.jpg") for n in (1, 2))
    sddtools.write(sddtools.Dataset(label="Two", media=pictures), tmp_path / "two.xml")
    assert (tmp_path / "two.xml").read_text().count(f'<Source href="{stem}') == 2
