<?xml version='1.0' encoding='UTF-8'?>
<Datasets xmlns="http://rs.tdwg.org/UBIF/2006/">
  <TechnicalMetadata created="2027-01-02T15:59:09Z">
    <Generator name="sddtools" version="0.1.0"/>
  </TechnicalMetadata>
  <Dataset xml:lang="und">
    <Representation>
      <Label>Orchids</Label>
    </Representation>
    <st:Remainder xmlns:st="urn:sddtools:1" version="2">
      <st:Entry>
        <st:Add field="directives">[{"name":"IMAGE DIRECTORY","data":"images","file":"toint"}]</st:Add>
        <st:Others field="taxa">["eb6ad0ac.2b3b6aac.b32db725.65b7fb7c","ee25c629.a0213c58.8bb86838.1bf73ea6"]</st:Others>
        <st:Parts field="characters">
          <st:Entry for="colour" name="colour" content="432e5174.9fce9593.3b791b11">
            <st:Parts field="states">
              <st:Entry for="colour.white" name="white">
                <st:Parts field="media">
                  <st:Entry name="b.jpg">
                    <st:Add field="label">"b.jpg"</st:Add>
                  </st:Entry>
                </st:Parts>
              </st:Entry>
            </st:Parts>
          </st:Entry>
          <st:Entry for="len" name="length" content="aad7f0f2.82148464.e8a9d1c3" unit="mm (outer)">
            <st:Change field="unit">{"check":"88cdefce1e","set":{".":"mm &lt;note&gt;outer&lt;/note&gt;"}}</st:Change>
          </st:Entry>
          <st:Entry for="habitat" name="habitat" content=".dd621792.194b896f">
            <st:Cells>{"set":{".":{"values":[{"kind":"status","code":"withheld"}]}},"taxa":["aus_bus"]}</st:Cells>
          </st:Entry>
        </st:Parts>
        <st:Parts field="taxa">
          <st:Entry for="aus_bus" name="Aus bus (outer)" content="f3f52f38..e8e47e3e">
            <st:Parts field="samples">
              <st:Entry name="types (outer)" content="980b6723">
                <st:Change field="label">{"check":"8b9a829d74","set":{".":"types &lt;note&gt;outer&lt;/note&gt;"}}</st:Change>
                <st:Parts field="specimens">
                  <st:Entry content="980b6723">
                    <st:Add field="label">"K1"</st:Add>
                  </st:Entry>
                </st:Parts>
              </st:Entry>
            </st:Parts>
          </st:Entry>
        </st:Parts>
        <st:Parts field="keys">
          <st:Entry for="k" name="Key (outer)">
            <st:Change field="label">{"check":"870f586b78","set":{".":"Key &lt;note&gt;outer&lt;/note&gt;"}}</st:Change>
          </st:Entry>
        </st:Parts>
      </st:Entry>
    </st:Remainder>
    <TaxonNames>
      <TaxonName id="sddtools.name.eaa8ba9b">
        <Representation>
          <Label>Aus bus</Label>
          <Detail>outer</Detail>
        </Representation>
      </TaxonName>
      <TaxonName id="sddtools.name.eb6ad0ac">
        <Representation>
          <Label>Aus cus</Label>
        </Representation>
      </TaxonName>
      <TaxonName id="sddtools.name.ee25c629">
        <Representation>
          <Label>Aus dus</Label>
        </Representation>
      </TaxonName>
    </TaxonNames>
    <Specimens>
      <Specimen id="v1">
        <Representation>
          <Label>K9</Label>
        </Representation>
      </Specimen>
    </Specimens>
    <DescriptiveConcepts>
      <DescriptiveConcept id="sddtools.heading">
        <Representation>
          <Label>Flowers</Label>
        </Representation>
      </DescriptiveConcept>
    </DescriptiveConcepts>
    <Characters>
      <CategoricalCharacter id="colour">
        <Representation>
          <Label>colour</Label>
          <Label xml:lang="fr">couleur</Label>
          <Detail>Of the lip</Detail>
          <MediaObject ref="sddtools.media"/>
        </Representation>
        <States>
          <StateDefinition id="colour.red">
            <Representation>
              <Label>red</Label>
            </Representation>
          </StateDefinition>
          <StateDefinition id="colour.white">
            <Representation>
              <Label>white</Label>
              <MediaObject ref="sddtools.media_2"/>
            </Representation>
          </StateDefinition>
          <StateDefinition id="colour.blue">
            <Representation>
              <Label>blue</Label>
            </Representation>
          </StateDefinition>
        </States>
      </CategoricalCharacter>
      <QuantitativeCharacter id="len">
        <Representation>
          <Label>length</Label>
        </Representation>
        <MeasurementUnit>
          <Label>mm (outer)</Label>
        </MeasurementUnit>
      </QuantitativeCharacter>
      <TextCharacter id="habitat">
        <Representation>
          <Label>habitat</Label>
        </Representation>
      </TextCharacter>
    </Characters>
    <CharacterTrees>
      <CharacterTree id="sddtools.tree">
        <Representation>
          <Label>Characters</Label>
        </Representation>
        <Nodes>
          <Node id="sddtools.group">
            <DescriptiveConcept ref="sddtools.heading"/>
          </Node>
          <CharNode>
            <Parent ref="sddtools.group"/>
            <Character ref="colour"/>
          </CharNode>
          <CharNode>
            <Parent ref="sddtools.group"/>
            <Character ref="len"/>
          </CharNode>
          <CharNode>
            <Parent ref="sddtools.group"/>
            <Character ref="habitat"/>
          </CharNode>
        </Nodes>
      </CharacterTree>
    </CharacterTrees>
    <CodedDescriptions>
      <CodedDescription id="aus_bus">
        <Representation>
          <Label>Aus bus</Label>
          <MediaObject ref="sddtools.media_3"/>
        </Representation>
        <Scope>
          <TaxonName ref="sddtools.name.eaa8ba9b"/>
        </Scope>
        <SummaryData>
          <Categorical ref="colour"><Note>when fresh</Note><State ref="colour.red"><Note>usually</Note></State></Categorical>
          <Quantitative ref="len"><Status code="DataWithheld"/></Quantitative>
        </SummaryData>
        <SampleData>
          <SamplingEvent>
            <Representation>
              <Label>types (outer)</Label>
            </Representation>
            <SamplingUnit>
              <Categorical ref="colour">
                <State ref="colour.red"/>
              </Categorical>
            </SamplingUnit>
          </SamplingEvent>
        </SampleData>
      </CodedDescription>
      <CodedDescription id="aus_cus">
        <Representation>
          <Label>Aus cus</Label>
        </Representation>
        <Scope>
          <TaxonName ref="sddtools.name.eb6ad0ac"/>
        </Scope>
        <SummaryData>
          <Categorical ref="colour"><State ref="colour.white"/></Categorical>
          <Quantitative ref="len"><Measure type="UMethLower" value="3"/><Measure type="UMethUpper" value="5"/></Quantitative>
          <TextChar ref="habitat"><Content>forest</Content></TextChar>
        </SummaryData>
      </CodedDescription>
      <CodedDescription id="aus_dus">
        <Representation>
          <Label>Aus dus</Label>
        </Representation>
        <Scope>
          <TaxonName ref="sddtools.name.ee25c629"/>
        </Scope>
        <SummaryData>
          <Categorical ref="colour"><State ref="colour.blue"/></Categorical>
          <Quantitative ref="len"><Measure type="UMethLower" value="10"/><Measure type="UMethUpper" value="15"/></Quantitative>
          <TextChar ref="habitat"><Content>bog</Content></TextChar>
        </SummaryData>
      </CodedDescription>
    </CodedDescriptions>
    <IdentificationKeys>
      <IdentificationKey id="k">
        <Representation>
          <Label>Key (outer)</Label>
          <Detail>Old</Detail>
        </Representation>
        <Leads>
          <Lead id="a">
            <Statement>Red</Statement>
            <MediaObject ref="sddtools.media_4"/>
            <TaxonName ref="sddtools.name.eaa8ba9b"/>
          </Lead>
          <Lead id="b">
            <MediaObject ref="sddtools.media_5"/>
            <TaxonName ref="sddtools.name.eb6ad0ac"/>
          </Lead>
        </Leads>
      </IdentificationKey>
    </IdentificationKeys>
    <MediaObjects>
      <MediaObject id="sddtools.media">
        <Representation>
          <Label>a.jpg</Label>
        </Representation>
        <Type>Image</Type>
        <Source href="a.jpg"/>
      </MediaObject>
      <MediaObject id="sddtools.media_2">
        <Representation>
          <Label>b.jpg</Label>
        </Representation>
        <Type>Image</Type>
        <Source href="b.jpg"/>
      </MediaObject>
      <MediaObject id="sddtools.media_3">
        <Representation>
          <Label>c.jpg</Label>
        </Representation>
        <Type>Image</Type>
        <Source href="c.jpg"/>
      </MediaObject>
      <MediaObject id="sddtools.media_4">
        <Representation>
          <Label>d.jpg</Label>
        </Representation>
        <Type>Image</Type>
        <Source href="d.jpg"/>
      </MediaObject>
      <MediaObject id="sddtools.media_5">
        <Representation>
          <Label>e.jpg</Label>
        </Representation>
        <Type>Image</Type>
        <Source href="e.jpg"/>
      </MediaObject>
    </MediaObjects>
  </Dataset>
</Datasets>
