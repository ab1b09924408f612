"""Small SDD documents made for the purpose, and what was read from them."""

import re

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


def native(content):
    return re.sub(r"(?s)<st:Remainder.*?</st:Remainder>", "", content)


def cell_of(reading, character):
    return reading.datasets[0].taxa[0].cells[character]


def codes(reading):
    return [diagnostic.code for diagnostic in reading.diagnostics]
