<?xml version='1.0' encoding='UTF-8'?>
<Datasets xmlns="http://rs.tdwg.org/UBIF/2006/">
  <TechnicalMetadata created="2027-01-02T11:42:52Z">
    <Generator name="sddtools" version="0.1.0"/>
  </TechnicalMetadata>
  <Dataset xml:lang="und">
    <Representation>
      <Label>Stored in version 1</Label>
    </Representation>
    <st:Remainder xmlns:st="urn:sddtools:1" version="1" ratings="shape=4">
      <st:Entry>
        <st:Parts field="characters">
          <st:Entry for="w" name="leaf (width)" content="a39e45a745">
            <st:Add field="error">"0.5"</st:Add>
            <st:Change field="label">{"check":"aa86302e28","set":{"0/text":"leaf &lt;note&gt;width &lt;note&gt;private&lt;/note&gt;&lt;/note&gt;"}}</st:Change>
            <st:Cells>{"check":"f4ae46a875","set":{"estimate":{"mean":7.17,"sd":1.53,"method":"reported","distribution":{"family":"normal","mean":7.17,"sd":1.53},"basis":"777230a2","n":19}},"taxa":["aus_bus"]}</st:Cells>
            <st:Cells>{"check":"4a4b519fd4","set":{"estimate":{"mean":4.625,"sd":1.46204,"method":"flora","distribution":{"family":"gamma","shape":10.007,"scale":0.462177},"basis":"44f072cc","n":15,"n_assumed":true,"assumptions":["pooled","not-negative"]}},"taxa":["aus_bus_northern"]}</st:Cells>
          </st:Entry>
          <st:Entry for="shape" name="shape" content="b91976fbcc">
            <st:Add field="implicit">"shape.cordate"</st:Add>
            <st:Change field="reliability">{"check":"c0b4f80213","set":{".":"7.5"}}</st:Change>
            <st:Cells>{"check":"7788aa4c9d","set":{"derived":"cell"},"taxa":["aus_bus","aus_bus_northern"]}</st:Cells>
            <st:Parts field="states">
              <st:Entry for="shape.cordate" name="cordate"/>
            </st:Parts>
          </st:Entry>
          <st:Entry for="hairs" name="hairs" content="c98ef13f74">
            <st:Cells>{"check":"fa48604502","set":{"derived":"cell"},"taxa":["aus_bus_northern"]}</st:Cells>
            <st:Cells>{"check":"c51a900a24","set":{"values":[{"kind":"status","code":"variable"}]},"taxa":["aus_cus"]}</st:Cells>
          </st:Entry>
          <st:Entry for="notes" name="notes" content="32ed84d422">
            <st:Cells>{"check":"249d738c4e","edit":{"values/0/text":[[36,0,"&lt;note&gt;this part&lt;/note&gt; "]]},"taxa":["aus_bus"]}</st:Cells>
            <st:Cells>{"check":"249d738c4e","set":{"derived":"cell"},"edit":{"values/0/text":[[36,0,"&lt;note&gt;this part&lt;/note&gt; "]]},"taxa":["aus_bus_northern"]}</st:Cells>
          </st:Entry>
        </st:Parts>
        <st:Parts field="taxa">
          <st:Entry for="aus_bus" name="Aus bus (L.)" content="7bd75b514b">
            <st:Add field="abundance">"8"</st:Add>
          </st:Entry>
          <st:Entry for="aus_bus_northern" name="Aus bus (northern)" content="4e52f58592">
            <st:Add field="variant_of">"aus_bus"</st:Add>
          </st:Entry>
          <st:Entry for="aus_cus" name="Aus cus" content="e79f01e2e8"/>
        </st:Parts>
      </st:Entry>
    </st:Remainder>
    <TaxonNames>
      <TaxonName id="sddtools.name.161e5c67">
        <Representation>
          <Label>&lt;i&gt;Aus bus&lt;/i&gt;</Label>
          <Detail>L.</Detail>
        </Representation>
      </TaxonName>
      <TaxonName id="sddtools.name.a2323690">
        <Representation>
          <Label>Aus bus (northern)</Label>
        </Representation>
      </TaxonName>
      <TaxonName id="sddtools.name.eb6ad0ac">
        <Representation>
          <Label>Aus cus</Label>
        </Representation>
      </TaxonName>
    </TaxonNames>
    <DescriptiveConcepts>
      <DescriptiveConcept id="frequency">
        <Representation>
          <Label>Frequency</Label>
        </Representation>
        <Modifiers>
          <Modifier id="rarely">
            <Representation>
              <Label>rarely</Label>
            </Representation>
            <ModifierClass>Frequency</ModifierClass>
            <ProportionRange lowerestimate="0" upperestimate="0.1"/>
          </Modifier>
        </Modifiers>
      </DescriptiveConcept>
      <DescriptiveConcept id="sddtools.frequency.concept">
        <Representation>
          <Label>State frequencies</Label>
        </Representation>
        <Modifiers>
          <Modifier id="sddtools.frequency">
            <Representation>
              <Label>with a stated frequency</Label>
            </Representation>
            <ModifierClass>Frequency</ModifierClass>
          </Modifier>
        </Modifiers>
      </DescriptiveConcept>
    </DescriptiveConcepts>
    <Characters>
      <QuantitativeCharacter id="w">
        <Representation>
          <Label>leaf (width)</Label>
          <Label xml:lang="fr">largeur</Label>
        </Representation>
        <MeasurementUnit>
          <Label>mm</Label>
        </MeasurementUnit>
      </QuantitativeCharacter>
      <CategoricalCharacter id="shape">
        <Representation>
          <Label>shape</Label>
        </Representation>
        <States>
          <StateDefinition id="shape.cordate">
            <Representation>
              <Label>cordate</Label>
            </Representation>
          </StateDefinition>
          <StateDefinition id="shape.deltoid">
            <Representation>
              <Label>deltoid</Label>
            </Representation>
          </StateDefinition>
          <StateDefinition id="shape.round">
            <Representation>
              <Label>round</Label>
            </Representation>
          </StateDefinition>
        </States>
      </CategoricalCharacter>
      <CategoricalCharacter id="hairs">
        <Representation>
          <Label>hairs</Label>
        </Representation>
        <States>
          <StateDefinition id="hairs.yes">
            <Representation>
              <Label>yes</Label>
            </Representation>
          </StateDefinition>
          <StateDefinition id="hairs.no">
            <Representation>
              <Label>no</Label>
            </Representation>
          </StateDefinition>
        </States>
      </CategoricalCharacter>
      <TextCharacter id="notes">
        <Representation>
          <Label>notes</Label>
        </Representation>
      </TextCharacter>
    </Characters>
    <CharacterTrees>
      <CharacterTree id="sddtools.tree">
        <Representation>
          <Label>Characters</Label>
        </Representation>
        <Nodes>
          <CharNode>
            <Character ref="w"/>
          </CharNode>
          <CharNode>
            <Character ref="shape"/>
          </CharNode>
          <CharNode>
            <DependencyRules>
              <OnlyApplicableIf>
                <State ref="shape.cordate"/>
                <State ref="shape.round"/>
              </OnlyApplicableIf>
            </DependencyRules>
            <Character ref="hairs"/>
          </CharNode>
          <CharNode>
            <Character ref="notes"/>
          </CharNode>
        </Nodes>
      </CharacterTree>
    </CharacterTrees>
    <CodedDescriptions>
      <CodedDescription id="aus_bus">
        <Representation>
          <Label>&lt;i&gt;Aus bus&lt;/i&gt;</Label>
          <MediaObject ref="sddtools.media"/>
        </Representation>
        <Scope>
          <TaxonName ref="sddtools.name.161e5c67"/>
        </Scope>
        <SummaryData>
          <Quantitative ref="w"><Measure type="Mean" value="7.17"/><Measure type="SD" value="1.53"/><Measure type="N" value="19"/></Quantitative>
          <Categorical ref="shape"><Ratings><Rating context="ObservationConvenience" rating="Rating4of5"/></Ratings><State ref="shape.cordate"/></Categorical>
          <Categorical ref="hairs"><State ref="hairs.yes"/><State ref="hairs.no"><Modifier ref="rarely"/></State></Categorical>
          <TextChar ref="notes"><Content>A long remark, of which only a part is private, stays native.</Content></TextChar>
        </SummaryData>
      </CodedDescription>
      <CodedDescription id="aus_bus_northern">
        <Representation>
          <Label>Aus bus (northern)</Label>
        </Representation>
        <Scope>
          <TaxonName ref="sddtools.name.a2323690"/>
        </Scope>
        <SummaryData>
          <Quantitative ref="w"><Measure type="Min" value="2"/><Measure type="UMethLower" value="3.0"/><Measure type="UMethUpper" value="6"/><Measure type="Max" value="8"/></Quantitative>
          <Categorical ref="shape"><Ratings><Rating context="ObservationConvenience" rating="Rating4of5"/></Ratings><State ref="shape.cordate"/></Categorical>
          <Categorical ref="hairs"><State ref="hairs.yes"/><State ref="hairs.no"><Modifier ref="rarely"/></State></Categorical>
          <TextChar ref="notes"><Content>A long remark, of which only a part is private, stays native.</Content></TextChar>
        </SummaryData>
      </CodedDescription>
      <CodedDescription id="aus_cus">
        <Representation>
          <Label>Aus cus</Label>
        </Representation>
        <Scope>
          <TaxonName ref="sddtools.name.eb6ad0ac"/>
        </Scope>
        <SummaryData>
          <Quantitative ref="w"><Status code="DataWithheld"/><Measure type="UMethLower" value="3"/><Measure type="UMethUpper" value="6"/></Quantitative>
          <Categorical ref="shape"><Ratings><Rating context="ObservationConvenience" rating="Rating4of5"/></Ratings><State ref="shape.cordate"><Modifier ref="sddtools.frequency" lower="0.95" upper="0.95"/></State><State ref="shape.deltoid"><Modifier ref="sddtools.frequency" lower="0.05" upper="0.05"/></State></Categorical>
          <Categorical ref="hairs"><State ref="hairs.yes"/><State ref="hairs.no"/></Categorical>
        </SummaryData>
      </CodedDescription>
    </CodedDescriptions>
    <MediaObjects>
      <MediaObject id="sddtools.media">
        <Representation>
          <Label>Habit</Label>
        </Representation>
        <Type>Image</Type>
        <Source href="bus.jpg"/>
      </MediaObject>
    </MediaObjects>
  </Dataset>
</Datasets>
