<?xml version='1.0' encoding='UTF-8'?>
<Datasets xmlns="http://rs.tdwg.org/UBIF/2006/">
  <TechnicalMetadata created="2027-01-02T15:57:34Z">
    <Generator name="sddtools" version="0.1.0"/>
  </TechnicalMetadata>
  <Dataset xml:lang="und">
    <Representation>
      <Label>Orchids</Label>
    </Representation>
    <st:Remainder xmlns:st="urn:sddtools:1" version="1">
      <st:Entry>
        <st:Add field="directives">[{"name":"IMAGE DIRECTORY","data":"/home/ZQpath/","file":"toint"}]</st:Add>
        <st:Change field="label">{"check":"5d31d7649c","set":{".":"Orchids &lt;note&gt;&lt;note&gt;ZQinner&lt;/note&gt;&lt;/note&gt;"}}</st:Change>
        <st:Parts field="characters">
          <st:Entry for="colour" name="colour" content="f83dc98e70">
            <st:Change field="label">{"check":"3d28930acc","set":{"0/text":"colour &lt;note&gt;&lt;note&gt;ZQinner&lt;/note&gt;&lt;/note&gt;","1/text":"couleur &lt;note&gt;&lt;note&gt;ZQinner&lt;/note&gt;&lt;/note&gt;"}}</st:Change>
            <st:Change field="detail">{"check":"dece8c911d","edit":{".":[[11,1,"&lt;note&gt;"],[19,1," &lt;note&gt;ZQinner&lt;/note&gt;&lt;/note&gt;"]]}}</st:Change>
            <st:Change field="heading">{"check":"b41105fd3b","set":{".":"Flowers &lt;note&gt;&lt;note&gt;ZQinner&lt;/note&gt;&lt;/note&gt;"}}</st:Change>
            <st:Cells>{"check":"404f16f214","set":{"values/0/note":"usually &lt;note&gt;ZQinner &lt;note&gt;ZQinner&lt;/note&gt;&lt;/note&gt;"},"edit":{"note":[[10,0," &lt;note&gt;ZQinner &lt;note&gt;ZQinner&lt;/note&gt;&lt;/note&gt;"]]},"taxa":["aus_bus"]}</st:Cells>
            <st:Parts field="states">
              <st:Entry for="colour.white" name="white">
                <st:Change field="label">{"check":"53ea77768c","set":{".":"white &lt;note&gt;&lt;note&gt;ZQinner&lt;/note&gt;&lt;/note&gt;"}}</st:Change>
                <st:Parts field="media">
                  <st:Entry name="C:\My ZQpath\b.jpg">
                    <st:Add field="label">"C:\\My ZQpath\\b.jpg"</st:Add>
                  </st:Entry>
                </st:Parts>
              </st:Entry>
            </st:Parts>
          </st:Entry>
          <st:Entry for="len" name="length" content="9bc4bafd50">
            <st:Change field="label">{"check":"987bd18739","set":{".":"length &lt;note&gt;&lt;note&gt;ZQinner&lt;/note&gt;&lt;/note&gt;"}}</st:Change>
            <st:Change field="unit">{"check":"88cdefce1e","set":{".":"mm &lt;note&gt;outer &lt;note&gt;ZQinner&lt;/note&gt;&lt;/note&gt;"}}</st:Change>
          </st:Entry>
          <st:Entry for="habitat" name="habitat" content="0761a21a14">
            <st:Cells>{"check":"61bd22d34d","set":{"values/0/text":"forest &lt;note&gt;ZQinner &lt;note&gt;ZQinner&lt;/note&gt;&lt;/note&gt;"},"taxa":["aus_cus"]}</st:Cells>
          </st:Entry>
        </st:Parts>
        <st:Parts field="taxa">
          <st:Entry for="aus_bus" name="Aus bus (outer)" content="714ae910b8">
            <st:Change field="label">{"check":"2f44fe0c77","set":{".":"Aus bus &lt;note&gt;outer &lt;note&gt;ZQinner&lt;/note&gt;&lt;/note&gt;"}}</st:Change>
            <st:Parts field="samples">
              <st:Entry name="types (outer)">
                <st:Change field="label">{"check":"8b9a829d74","set":{".":"types &lt;note&gt;outer &lt;note&gt;ZQinner&lt;/note&gt;&lt;/note&gt;"}}</st:Change>
                <st:Change field="xml">{"check":"b902873482","set":{"1":"&lt;Coordinates latitude=\"1\" longitude=\"2\" literal=\"x ZQplace\"/&gt;"}}</st:Change>
                <st:Parts field="specimens">
                  <st:Entry>
                    <st:Add field="label">"K1"</st:Add>
                    <st:Add field="detail">"x ZQplace"</st:Add>
                  </st:Entry>
                </st:Parts>
              </st:Entry>
            </st:Parts>
          </st:Entry>
          <st:Entry for="aus_cus" name="Aus cus" content="a6a73f1655"/>
        </st:Parts>
        <st:Parts field="keys">
          <st:Entry for="k" name="Key (outer)">
            <st:Change field="label">{"check":"870f586b78","set":{".":"Key &lt;note&gt;outer &lt;note&gt;ZQinner&lt;/note&gt;&lt;/note&gt;"}}</st:Change>
            <st:Change field="detail">{"check":"c63fe0f5bb","set":{".":"Old &lt;note&gt;ZQinner &lt;note&gt;ZQinner&lt;/note&gt;&lt;/note&gt;"}}</st:Change>
            <st:Change field="leads">{"check":"9c087c4856","set":{"0/statement":"Red &lt;note&gt;&lt;note&gt;ZQinner&lt;/note&gt;&lt;/note&gt;"},"unset":["0/media/0/type","1/media/0/type"]}</st:Change>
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
          <Detail>Leg. Smith ZQplace</Detail>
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
          <Detail>Of the lip (ZQinner)</Detail>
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
          <Quantitative ref="len"><Status code="DataWithheld"/><Measure type="UMethCentral" value="7531975"/></Quantitative>
          <TextChar ref="habitat"><Status code="DataWithheld"><Note>why ZQvalue</Note></Status><Content>bog ZQvalue</Content></TextChar>
        </SummaryData>
        <SampleData>
          <SamplingEvent>
            <Representation>
              <Label>types (outer)</Label>
            </Representation>
            <GeographicArea ref="site"/>
            <Coordinates latitude="1" longitude="2" literal="x ZQplace"/>
            <SamplingUnit>
              <Categorical ref="colour">
                <State ref="colour.red"/>
              </Categorical>
              <Quantitative ref="len" value="7531975"/>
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
          <Detail>Old (ZQinner)</Detail>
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
    <GeographicAreas>
      <GeographicArea id="site">
        <Representation>
          <Label>Ridge ZQplace</Label>
        </Representation>
      </GeographicArea>
    </GeographicAreas>
    <MediaObjects>
      <MediaObject id="sddtools.media">
        <Representation>
          <Label>~/ZQpath/a.jpg</Label>
        </Representation>
        <Type>Image</Type>
        <Source href="~/ZQpath/a.jpg"/>
      </MediaObject>
      <MediaObject id="sddtools.media_2">
        <Representation>
          <Label>C:\My ZQpath\b.jpg</Label>
        </Representation>
        <Type>Image</Type>
        <Source href="C:\My ZQpath\b.jpg"/>
      </MediaObject>
      <MediaObject id="sddtools.media_3">
        <Representation>
          <Label>file:///ZQpath/c.jpg</Label>
        </Representation>
        <Type>Image</Type>
        <Source href="file:///ZQpath/c.jpg"/>
      </MediaObject>
      <MediaObject id="sddtools.media_4">
        <Representation>
          <Label>file:///ZQpath/d.jpg</Label>
        </Representation>
        <Type>Image</Type>
        <Source href="file:///ZQpath/d.jpg"/>
      </MediaObject>
      <MediaObject id="sddtools.media_5">
        <Representation>
          <Label>/home/ZQpath/e.jpg</Label>
        </Representation>
        <Type>Image</Type>
        <Source href="/home/ZQpath/e.jpg"/>
      </MediaObject>
    </MediaObjects>
  </Dataset>
</Datasets>
