<?xml version="1.0" encoding="UTF-8"?>
<Datasets xmlns="http://rs.tdwg.org/UBIF/2006/">
  <TechnicalMetadata created="2009-05-01T12:00:00">
    <Generator name="a text editor" version="1"/>
  </TechnicalMetadata>
  <Dataset xml:lang="en">
    <Representation>
      <Label>Two newts</Label>
      <Detail>Made for sddtools as an example. The values are invented.</Detail>
    </Representation>
    <Characters>
      <CategoricalCharacter id="throat">
        <Representation><Label>throat</Label></Representation>
        <States>
          <StateDefinition id="spotted"><Representation><Label>spotted</Label></Representation></StateDefinition>
          <StateDefinition id="plain"><Representation><Label>plain</Label></Representation></StateDefinition>
        </States>
      </CategoricalCharacter>
    </Characters>
    <CodedDescriptions>
      <CodedDescription id="vulgaris">
        <Representation><Label>Lissotriton vulgaris</Label></Representation>
        <SummaryData><Categorical ref="throat"><State ref="spotted"/></Categorical></SummaryData>
      </CodedDescription>
      <CodedDescription id="helveticus">
        <Representation><Label>Lissotriton helveticus</Label></Representation>
        <SummaryData><Categorical ref="throat"><State ref="plain"/></Categorical></SummaryData>
      </CodedDescription>
    </CodedDescriptions>
  </Dataset>
</Datasets>
