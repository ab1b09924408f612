"""Our SDD 1.1 schema, judged by TDWG's on real files and on damaged copies of valid ones."""

import copy
import os
import random
from collections import Counter

import pytest
import xmlschema
from lxml import etree

from tests.conftest import ROOT

SCHEMA = ROOT / "schemas" / "sdd-1.1.xsd"
SDD = "{http://rs.tdwg.org/UBIF/2006/}"
XML = "{http://www.w3.org/XML/1998/namespace}"
XS = "{http://www.w3.org/2001/XMLSchema}"
MUTANTS = int(os.environ.get("SDD_MUTANTS", "1000"))

NAME = "<Representation><Label>a</Label></Representation>"
LATER = "<NextVersion><Later/></NextVersion>"
SLOT = "<NextVersionBase><Later/></NextVersionBase><x:extra/>"
WHEN = "2020-01-02T03:04:05"
TEXT = "<Text>a</Text>"
RIGHTS = """<Owners><Agent ref="ag" role="own"/></Owners>
<IPRStatements><IPRStatement role="License" href="l"><Label>a</Label></IPRStatement>
</IPRStatements>"""
TAXA = '<TaxonName ref="t1"/><Citation ref="pub" location="p. 1"/>'
MATERIAL = f'{TAXA}<Specimen ref="sp"/><GeographicArea ref="geo"/>'
WORDING = '<NaturalLanguage><Phrase role="After" type="plain">a</Phrase></NaturalLanguage>'
WRITTEN = f"""<TextChar ref="c3"><Modifier ref="mod"/><Content>a</Content>{LATER}</TextChar>
<Text ref="c3"><Content>a</Content></Text>
<Sequence ref="c4"><Sequence>ACGT</Sequence>{LATER}</Sequence>"""
MARKED_STATUS = f'<Status code="ToBeChecked">{TEXT}<Note>a</Note></Status>'

EVERYTHING = f"""<Datasets xmlns="{SDD[1:-1]}" xmlns:x="urn:example:x">
<TechnicalMetadata created="{WHEN}" expires="{WHEN}">
 <Generator name="a" version="1" uri="g" routine="a" notes="a"/>
 <TechnicalContact literal="a" ref="ag" email="a" phone="1" address="a"/>
 <AdministrativeContact literal="a" href="h" label="a"/>{SLOT}</TechnicalMetadata>
<Dataset xml:lang="en" id="d" uri="urn:d" debuglabel="a">
<Representation><Label role="Short" xml:lang="de" translatedfrom="en" audience="au">a</Label>
 <Detail role="Caption">a</Detail><MediaObject ref="m1" role="Primary"/>
 <MediaObject ref="m2"/></Representation>
<Links><Link rel="SameAs" href="h" label="a" type="a" length="1" xml:lang="en"/></Links>{SLOT}
<RevisionData><Creators><Agent ref="ag" role="aut" contributioncount="1"
  firstcontribution="{WHEN}" lastcontribution="{WHEN}"/></Creators>
 <Contributors><Agent ref="ag" role="trl"/></Contributors>
 <DateCreated>{WHEN}</DateCreated><DateModified>{WHEN}</DateModified>
 <RevisionStatus code="Unrevised" literal="a"/>
 <Version major="1" minor="1" revision="1" modifier="a" issued="{WHEN}"/>{SLOT}</RevisionData>
{RIGHTS}<Scope>{MATERIAL}</Scope>
<TaxonNames><TaxonName id="t1" uri="urn:t1">{NAME}
 <NomenclaturalCode>Botanical</NomenclaturalCode><Rank code="sp" literal="a" verbatim="a"/>
 <CanonicalName><Simple>a</Simple><Genus literal="a"/><SpecificEpithet literal="a"/>
  <InfraspecificEpithet>a</InfraspecificEpithet><CultivarNameGroup>a</CultivarNameGroup>
 </CanonicalName>
 <CanonicalAuthorship><Simple>a</Simple><BaseCitation><Authors><Agent literal="a"/></Authors>
  <Citation literal="a" ref="pub"/><Date year="1900" month="1" day="2" timezone="60"/>
  <AuthorTeamsDiffer>true</AuthorTeamsDiffer></BaseCitation>
  <BaseCitationBracketed>true</BaseCitationBracketed>
  <CombinationCitation><Authors><Agent literal="a"/></Authors></CombinationCitation>
 </CanonicalAuthorship><ConceptSuffix literal="a"/><Race>a</Race>
 <TaxonPlacement><TaxonName ref="t2"/></TaxonPlacement>{LATER}</TaxonName>
 <TaxonName id="t2">{NAME}<CanonicalName><Simple>a</Simple>
  <SupragenericName>a</SupragenericName></CanonicalName></TaxonName>
 <TaxonName id="t3">{NAME}<CanonicalName><Simple>a</Simple><Genus literal="a"/>
  <InfragenericEpithet>a</InfragenericEpithet></CanonicalName></TaxonName></TaxonNames>
<TaxonHierarchies><TaxonHierarchy id="h">{NAME}<Scope>{TAXA}</Scope>
 <TaxonHierarchyType>SubsetFilter</TaxonHierarchyType>
 <Nodes><Node id="h1"/><Node id="h2"><Parent ref="h1"/><TaxonName ref="t1"/>
  <Synonyms><TaxonName ref="t2"/></Synonyms>{SLOT}</Node></Nodes>{LATER}
</TaxonHierarchy></TaxonHierarchies>
<Specimens><Specimen id="sp">{NAME}<TaxonName ref="t1"/>
 <IdentificationCertainty>IdentificationCertain</IdentificationCertainty>
 <IsPreservedInCollection>false</IsPreservedInCollection></Specimen></Specimens>
<TaxonOccurrences><Later/></TaxonOccurrences><TaxonIdentifications><Later/></TaxonIdentifications>
<Geolocalisations><Later/></Geolocalisations>
<DescriptiveConcepts><DescriptiveConcept id="k1">{NAME}
 <Modifiers ordered="true"><Modifier id="mod">{NAME}{WORDING}
  <ModifierClass>Frequency</ModifierClass><ProportionRange lowerestimate="0" upperestimate=".5"/>
  {LATER}</Modifier></Modifiers>
 <ConceptStates><StateDefinition id="s0">{NAME}{WORDING}</StateDefinition></ConceptStates>{LATER}
 </DescriptiveConcept><DescriptiveConcept id="k2">{NAME}</DescriptiveConcept>
 <DescriptiveConcept id="k3">{NAME}</DescriptiveConcept></DescriptiveConcepts>
<Characters><CategoricalCharacter id="c1">{NAME}
 <States><StateDefinition id="s1">{NAME}</StateDefinition><StateReference ref="s0"/></States>
 <Mappings><Mapping><From ref="s1"/><To ref="s0"/>{LATER}</Mapping></Mappings>
 <Assumptions><MeasurementScale>Ordinal</MeasurementScale>
  <NaturallyContinuous>true</NaturallyContinuous>{LATER}</Assumptions>{LATER}
 </CategoricalCharacter>
 <QuantitativeCharacter id="c2">{NAME}<Assumptions><MeasurementScale>Ratio</MeasurementScale>
  <ValuesAreInteger>true</ValuesAreInteger><Continuous>false</Continuous>
  <PlausibleRange lower="0" upper="9"/><CircularDataRange lower="0" upper="9"/>{LATER}
  </Assumptions>
  <Mappings><Mapping><From lower="0" upper="1" valueclass="Ranges"/><ToState ref="s1"/>{LATER}
  </Mapping></Mappings><MeasurementUnit precedesValue="false"><Label>m</Label></MeasurementUnit>
  <Default><MeasurementUnitPrefix>milli</MeasurementUnitPrefix>
  <SignificantFigures>2</SignificantFigures><DecimalPlaces>1</DecimalPlaces>{LATER}</Default>
  {LATER}</QuantitativeCharacter>
 <TextCharacter id="c3">{NAME}{LATER}</TextCharacter>
 <SequenceCharacter id="c4">{NAME}<Assumptions><Later/></Assumptions>
  <SequenceType>Protein</SequenceType><SymbolLength>1</SymbolLength><GapSymbol>-</GapSymbol>
  <EnableAmbiguitySymbols>true</EnableAmbiguitySymbols>{LATER}</SequenceCharacter></Characters>
<CharacterTrees><CharacterTree id="tree">{NAME}<Scope>{TAXA}</Scope>
 <DesignedFor><Role>Filtering</Role></DesignedFor>
 <ShouldContainAllCharacters>true</ShouldContainAllCharacters>
 <Nodes><Node id="n1"/><Node id="n2"><Parent ref="n1"/>{WORDING}
  <RecommendedModifiers><DescriptiveConcept ref="k1"/></RecommendedModifiers>
  <RecommendedMeasures><StatisticalMeasure id="sm">{NAME}<Measure type="Min"/>
   <FormatPattern>#,0.0#%</FormatPattern>{LATER}</StatisticalMeasure>
   <StatisticalMeasure>{NAME}<PMeasure type="PercLower"/><Parameter>5</Parameter>
  </StatisticalMeasure></RecommendedMeasures>{SLOT}<DescriptiveConcept ref="k2"/></Node>
  <CharNode><Parent ref="n2"/><DependencyRules>
   <OnlyApplicableIf><State ref="s1"/></OnlyApplicableIf>
   <InapplicableIf><State ref="s0"/></InapplicableIf></DependencyRules><Character ref="c2"/>
  </CharNode></Nodes>{LATER}</CharacterTree></CharacterTrees>
<NaturalLanguageDescriptions><NaturalLanguageDescription id="nl">{NAME}<Scope>{TAXA}</Scope>
 <NaturalLanguageData parsed="true"><Text newparagraph="true" pagenumber="1">a</Text>
  <Concept ref="k1"><Concept ref="k2" parsed="true">{TEXT}</Concept>
  <TextChar ref="c3">{TEXT}{MARKED_STATUS}</TextChar></Concept>
  <Categorical ref="c1">{MARKED_STATUS}
   <State ref="s1"><Modifier ref="mod" lower="0">{TEXT}</Modifier>{TEXT}</State></Categorical>
  <Quantitative ref="c2"><Measure type="Min" value="1">{TEXT}</Measure>
   <PMeasure type="MinOC" par="2" value="1">{TEXT}</PMeasure><Value value="1">{TEXT}</Value>
  </Quantitative></NaturalLanguageData>{LATER}
</NaturalLanguageDescription></NaturalLanguageDescriptions>
<CodedDescriptions><CodedDescription id="cd">{NAME}
 <Scope>{MATERIAL}<Part ref="k1"/><Stage ref="k2"/><Sex>Male</Sex><OtherConcept ref="k3"/></Scope>
 <SummaryData><Categorical ref="c1" statemodel="AndSet" origin="Mapped">{SLOT}
  <BasedOnSample ref="ev"/><Ratings><Rating context="Availability" rating="Rating1of5"/></Ratings>
  <MediaObject ref="m1"/><Note>a</Note><Status code="ToBeChecked"><Note>a</Note>{LATER}</Status>
  <State ref="s1"><Modifier ref="mod" lower="0" upper="1"/><Modifier ref="mod"/>
   <Modifier ref="mod"/><Note>a</Note>{LATER}</State>{LATER}</Categorical>
  <Quantitative ref="c2"><Modifier ref="mod"/><Measure type="Min" value="1" significant="2"/>
   <PMeasure type="MaxOC" par="2" value="3"/><MeasurementUnitPrefix>kilo</MeasurementUnitPrefix>
   {LATER}</Quantitative>{WRITTEN}</SummaryData>
 <SampleData><SamplingEvent id="ev" randomized="true">
  <Representation><MediaObject ref="m1"/></Representation>{SLOT}
  <DateTime year="2000" hour="1" minute="2" second="3.5"/><DateTimeSpanEnd literal="a"/>
  <GeographicArea ref="geo"/><Coordinates latitude="1" longitude="2" geodeticdatum="a"/>
  <SamplingUnit><Categorical ref="c1"><State ref="s1"/>{LATER}</Categorical>
   <Quantitative ref="c2" value="1" unitprefix="milli"><Note>a</Note>{LATER}</Quantitative>
   {WRITTEN}</SamplingUnit></SamplingEvent></SampleData>{LATER}
</CodedDescription></CodedDescriptions>
<IdentificationKeys><IdentificationKey id="key">{NAME}<Scope>{TAXA}</Scope>
 <Question>{TEXT}<MediaObject ref="m1"/></Question>
 <Leads><Lead id="l1"><Statement>a</Statement><Question>{TEXT}</Question>{SLOT}</Lead>
  <Lead id="l2"><Parent ref="l1"/><MediaObject ref="m1"/><TaxonName ref="t1"/></Lead>
  <Lead id="l3"><Statement>a</Statement><Subkey ref="key"/></Lead>
  <Lead id="l4"><Statement>a</Statement><Reticulation ref="l2" leadspecific="true"/></Lead>
 </Leads>{LATER}</IdentificationKey></IdentificationKeys>
<Agents><Agent id="ag">{NAME}</Agent></Agents>
<Publications><Publication id="pub">{NAME}</Publication></Publications>
<GeographicAreas><GeographicArea id="geo">{NAME}</GeographicArea></GeographicAreas>
<MediaObjects><MediaObject id="m1" xml:lang="en">{NAME}{RIGHTS}<Type>Image</Type>
 <Source href="a.png" label="a" type="image/png"/></MediaObject>
 <MediaObject id="m2">{NAME}<Type>Text</Type><EncodedData type="a" href="h">YQ==</EncodedData>
 </MediaObject></MediaObjects>
<Audiences><Audience id="au">{NAME}<ExpertiseLevel>ExpertiseLevel1</ExpertiseLevel></Audience>
</Audiences>{LATER}</Dataset>{LATER}</Datasets>"""

ODD_VALUES = [
    *("", " ", "a b", "a\nb", "é", "%zz", "http://a b/[", "x:y", "1a", "en-GB", "true", "wahr"),
    *("0", "1", "-1", "1.5", "1,5", "13", "25", "32", "60", "61", "91", "181", "841", "INF", "NaN"),
    *(WHEN, WHEN[:10], "a" * 255, "a" * 256, " " + "a" * 255, "a" * 64000, "a" * 64001),
]
FOREIGN_ATTRIBUTES = ["{urn:example:x}a", XML + "lang", XML + "space", XML + "base", XML + "id"]


def declared(schema_paths, kind, attribute="name"):
    found = {e.get(attribute) for p in schema_paths for e in etree.parse(p).iter(XS + kind)}
    return sorted(found - {None})


class Mutator:
    """Damages documents, drawing on the names and codes of both schemas."""

    def __init__(self, schema_paths, seed):
        self.random = random.Random(seed)
        self.tags = [SDD + name for name in declared(schema_paths, "element")]
        self.attributes = declared(schema_paths, "attribute") + FOREIGN_ATTRIBUTES
        self.codes = declared(schema_paths, "enumeration", "value")
        self.donors = list(etree.fromstring(EVERYTHING).iter())[1:]

    def value(self, root, old):
        ids = root.xpath("//@id | //@uri") or ["none"]
        return self.random.choice(self.random.choice([ODD_VALUES, self.codes, ids, [f" {old} "]]))

    def damage(self, root):
        """Make one change in place, and say what it was."""
        pick = self.random.choice
        element = pick(list(root.iter(etree.Element))[1:])
        place = root.getroottree().getelementpath(element).replace(SDD, "")
        kinds = ["delete", "duplicate", "swap", "rename", "text", "foreign", "graft", "add"]
        kind = pick(kinds + ["drop", "garble", "garble"] * bool(element.attrib))
        position = self.random.randint(0, len(element))
        if kind == "delete":
            element.getparent().remove(element)
        elif kind == "duplicate":
            twin = copy.deepcopy(element)
            if pick([True, False]):
                etree.strip_attributes(twin, "id", "uri")
            element.addnext(twin)
        elif kind == "swap":
            sibling = pick(element.getparent())
            if sibling is not element:
                sibling.addprevious(element)
        elif kind == "rename":
            element.tag = pick(self.tags)
        elif kind == "text":
            element.text = self.value(root, element.text)
        elif kind == "foreign":
            element.insert(position, etree.Element("{urn:example:x}extra"))
        elif kind == "graft":
            element.insert(position, copy.deepcopy(pick(self.donors)))
        elif kind == "drop":
            del element.attrib[pick(element.keys())]
        else:
            name = pick(self.attributes if kind == "add" else element.keys())
            element.set(name, self.value(root, element.get(name, "a")))
        return f"{kind} at {place}: {etree.tostring(element)[:300]}"


@pytest.fixture(scope="module")
def ours():
    return etree.XMLSchema(file=SCHEMA)


@pytest.fixture(scope="module")
def tdwg(shared):
    return etree.XMLSchema(file=shared / "data/sdd-xsd/SDD.xsd")


def real_documents(shared, largest):
    paths = [*sorted((shared / "data/sdd").glob("*/*")), shared / "notes/extension-example.sdd.xml"]
    # The IKey+ file is not well-formed, so no schema has a verdict on it.
    return {
        path.name: etree.parse(path).getroot()
        for path in paths
        if path.stat().st_size <= largest and path.parent.name != "ikeyplus"
    }


def test_rich_document_is_valid_and_uses_every_element(ours):
    root = etree.fromstring(EVERYTHING)
    ours.assertValid(root)
    used = {etree.QName(element).localname for element in root.iter()}
    # CodedStatements is reserved: all it could hold is a whole nested document.
    assert set(declared([SCHEMA], "element")) - used == {"CodedStatements"}


def test_xmlschema_loads_it_strictly_from_local_files():
    schema = xmlschema.XMLSchema10(SCHEMA, allow="local")
    schema.validate(EVERYTHING)
    assert not schema.is_valid(EVERYTHING.replace('<ToState ref="s1"', '<ToState ref="c1"'))


def test_same_verdict_on_real_files(ours, tdwg, shared):
    documents = real_documents(shared, largest=3_000_000)
    expected = {name: tdwg.validate(root) for name, root in documents.items()}
    assert {name: ours.validate(root) for name, root in documents.items()} == expected
    assert set(expected.values()) == {True, False}


def test_same_verdict_on_damaged_documents(ours, tdwg, shared):
    mutator = Mutator([SCHEMA, *sorted((shared / "data/sdd-xsd").glob("*.xsd"))], seed=1)
    rich = etree.fromstring(EVERYTHING)
    tdwg.assertValid(rich)
    real = [root for root in real_documents(shared, 30_000).values() if tdwg.validate(root)]
    verdicts = Counter()
    for number in range(MUTANTS):
        root = copy.deepcopy(mutator.random.choice(real) if number % 3 == 0 else rich)
        change = mutator.damage(root)
        expected = tdwg.validate(root)
        assert ours.validate(root) == expected, f"{change}\n{tdwg.error_log}\n{ours.error_log}"
        verdicts[expected] += 1
    assert min(verdicts[True], verdicts[False]) > MUTANTS / 10


def test_naming_one_of_our_types_is_the_known_difference(ours, tdwg):
    root = etree.fromstring(EVERYTHING)
    root.set("{http://www.w3.org/2001/XMLSchema-instance}type", "Document")
    assert ours.validate(root)
    assert not tdwg.validate(root)
