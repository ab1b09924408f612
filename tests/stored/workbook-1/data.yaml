sddtools: 1
title: Six maples
characters:
  leaves_division:
    label: leaves <note>division</note>
    states: [simple, pinnate]
    implicit: simple
  leaves_number_of_lobes_with:
    label: leaves <note>number of lobes</note> with
    type: integer
    inapplicable_if: {leaves_division: pinnate}
    unit: lobes
  leaves_number_of_leaflets_with:
    label: leaves <note>number of leaflets</note> with
    type: integer
    inapplicable_if: {leaves_division: simple}
    unit: leaflets
  leaf_blades_length: {label: leaf blades <note>length</note>, unit: cm long}
  leaf_margins: {type: ordered, states: [entire, with a few large teeth, serrate]}
  petiole_sap: {states: [milky, clear]}
  buds_colour: {label: buds <note>colour</note>, states: [green, red or brown]}
  flowers_arrangement:
    label: flowers <note>arrangement</note>
    states: [in corymbs, in hanging racemes or panicles, in dense lateral clusters]
  fruit_wings_angle:
    label: fruit wings <note>angle</note>
    type: ordered
    states: [nearly parallel to acute, at about a right angle, widely spreading]
  fruits_length_of_each_half_with_its_wing:
    label: fruits <note>length of each half, with its wing</note>
    unit: mm long
  native_range: {label: <note>native range</note>, type: text}
  petiole_length: {unit: cm}
taxa:
  <i>Acer campestre</i> <note>L.</note>:
    about:
      samples:
        - id: acer_campestre_specimens
          label: Measured specimens
          specimens:
            - label: M01
              cells:
                leaf_blades_length: 5.6
                petiole_length: 5.7
            - label: M02
              cells:
                leaf_blades_length: 5.1
                petiole_length: 5.6
            - label: M03
              cells:
                leaf_blades_length: 6.6
                petiole_length: 5.7
            - label: M04
              cells:
                leaf_blades_length: 7.3
                petiole_length: 4.2
            - label: M05
              cells:
                leaf_blades_length: 5.7
                petiole_length: 4.4
            - label: M06
              cells:
                leaf_blades_length: 4.7
                petiole_length: 5.0
            - label: M07
              cells:
                leaf_blades_length: 5.8
                petiole_length: 5.7
            - label: M08
              cells:
                leaf_blades_length: 6.2
                petiole_length: 7.7
    leaves_number_of_lobes_with: (3-)5
    leaf_blades_length: {range: (3-)4-7(-10), mean: 5.875, median: 5.75, sd: 0.824, n: 8, statistics: [{type: PercLower, value: 4.98, parameter: 10}, {type: PercUpper, value: 6.81, parameter: 90}], sample: acer_campestre_specimens}
    leaf_margins: entire to with a few large teeth
    petiole_sap: milky
    buds_colour: red or brown
    flowers_arrangement: in corymbs
    fruit_wings_angle: widely spreading
    fruits_length_of_each_half_with_its_wing: 20-32
    native_range: Europe, western Asia and North Africa
    petiole_length: {range: (4.2-)4.34-6.3(-7.7), mean: 5.500, median: 5.65, sd: 1.077, n: 8, statistics: [{type: PercLower, value: 4.34, parameter: 10}, {type: PercUpper, value: 6.3, parameter: 90}], sample: acer_campestre_specimens}
  <i>Acer monspessulanum</i> <note>L.</note>:
    about:
      samples:
        - id: acer_monspessulanum_specimens
          label: Measured specimens
          specimens:
            - label: M09
              cells:
                leaf_blades_length: 4.2
                petiole_length: 2.5
            - label: M10
              cells:
                leaf_blades_length: 3.7
                petiole_length: 3.2
            - label: M11
              cells:
                leaf_blades_length: 3.2
                petiole_length: 4.5
            - label: M12
              cells:
                leaf_blades_length: 3.4
                petiole_length: 2.2
            - label: M13
              cells:
                leaf_blades_length: 3.8
                petiole_length: 3.4
            - label: M14
              cells:
                leaf_blades_length: 2.8
                petiole_length: 3.0
            - label: M15
              cells:
                leaf_blades_length: 3.2
                petiole_length: 3.6
            - label: M16
              cells:
                leaf_blades_length: 3.3
                petiole_length: 3.7
    leaves_number_of_lobes_with: 3
    leaf_blades_length: {range: 2-5(-6), mean: 3.450, median: 3.35, sd: 0.434, n: 8, statistics: [{type: PercLower, value: 3.08, parameter: 10}, {type: PercUpper, value: 3.92, parameter: 90}], sample: acer_monspessulanum_specimens}
    leaf_margins: entire
    petiole_sap: clear
    buds_colour: red or brown
    flowers_arrangement: in corymbs
    fruit_wings_angle: nearly parallel to acute
    fruits_length_of_each_half_with_its_wing: 20-30
    native_range: the Mediterranean
    petiole_length: {range: (2.2-)2.41-3.94(-4.5), mean: 3.263, median: 3.3, sd: 0.721, n: 8, statistics: [{type: PercLower, value: 2.41, parameter: 10}, {type: PercUpper, value: 3.94, parameter: 90}], sample: acer_monspessulanum_specimens}
  <i>Acer negundo</i> <note>L.</note>:
    about:
      samples:
        - id: acer_negundo_specimens
          label: Measured specimens
          specimens:
            - label: M17
              cells:
                leaf_blades_length: 23.1
                petiole_length: 6.5
            - label: M18
              cells:
                leaf_blades_length: 15.7
                petiole_length: 7.2
            - label: M19
              cells:
                leaf_blades_length: 21.1
                petiole_length: 6.6
            - label: M20
              cells:
                leaf_blades_length: 22.0
                petiole_length: 5.8
            - label: M21
              cells:
                leaf_blades_length: 15.1
                petiole_length: 7.4
            - label: M22
              cells:
                leaf_blades_length: 15.6
                petiole_length: 6.7
            - label: M23
              cells:
                leaf_blades_length: 19.3
                petiole_length: 8.4
            - label: M24
              cells:
                leaf_blades_length: 18.3
                petiole_length: 7.1
    leaves_division: pinnate
    leaves_number_of_leaflets_with: 3-5(-7)
    leaf_blades_length: {range: 12-25, mean: 18.775, median: 18.8, sd: 3.118, n: 8, statistics: [{type: PercLower, value: 15.45, parameter: 10}, {type: PercUpper, value: 22.33, parameter: 90}], sample: acer_negundo_specimens}
    leaf_margins: with a few large teeth
    petiole_sap: clear
    buds_colour: green <with a white bloom>
    flowers_arrangement: [in hanging racemes or panicles <female>, in dense lateral clusters <male>]
    fruit_wings_angle: nearly parallel to acute
    fruits_length_of_each_half_with_its_wing: 25-40
    native_range: North America
    petiole_length: {range: (5.8-)6.29-7.7(-8.4), mean: 6.963, median: 6.9, sd: 0.765, n: 8, statistics: [{type: PercLower, value: 6.29, parameter: 10}, {type: PercUpper, value: 7.7, parameter: 90}], sample: acer_negundo_specimens}
  <i>Acer platanoides</i> <note>L.</note>:
    about:
      samples:
        - id: acer_platanoides_specimens
          label: Measured specimens
          specimens:
            - label: M25
              cells:
                leaf_blades_length: 15.7
                petiole_length: 13.5
            - label: M26
              cells:
                leaf_blades_length: 12.5
                petiole_length: 15.4
            - label: M27
              cells:
                leaf_blades_length: 11.2
                petiole_length: 12.9
            - label: M28
              cells:
                leaf_blades_length: 14.3
                petiole_length: 12.5
            - label: M29
              cells:
                leaf_blades_length: 11.9
                petiole_length: 13.3
            - label: M30
              cells:
                leaf_blades_length: 11.9
                petiole_length: 11.1
            - label: M31
              cells:
                leaf_blades_length: 11.0
                petiole_length: 15.6
            - label: M32
              cells:
                leaf_blades_length: 11.9
                petiole_length: 15.3
    leaves_number_of_lobes_with: 5(-7)
    leaf_blades_length: {range: (7-)10-16(-20), mean: 12.550, median: 11.9, sd: 1.625, n: 8, statistics: [{type: PercLower, value: 11.14, parameter: 10}, {type: PercUpper, value: 14.72, parameter: 90}], sample: acer_platanoides_specimens}
    leaf_margins: with a few large teeth <with fine points>
    petiole_sap: milky
    buds_colour: red or brown
    flowers_arrangement: in corymbs
    fruit_wings_angle: widely spreading
    fruits_length_of_each_half_with_its_wing: 35-50
    native_range: Europe and western Asia
    petiole_length: {range: (11.1-)12.08-15.46(-15.6), mean: 13.700, median: 13.4, sd: 1.608, n: 8, statistics: [{type: PercLower, value: 12.08, parameter: 10}, {type: PercUpper, value: 15.46, parameter: 90}], sample: acer_platanoides_specimens}
  <i>Acer pseudoplatanus</i> <note>L.</note>:
    about:
      samples:
        - id: acer_pseudoplatanus_specimens
          label: Measured specimens
          specimens:
            - label: M33
              cells:
                leaf_blades_length: 14.9
                petiole_length: 10.4
            - label: M34
              cells:
                leaf_blades_length: 15.6
                petiole_length: 11.6
            - label: M35
              cells:
                leaf_blades_length: 14.3
                petiole_length: 7.8
            - label: M36
              cells:
                leaf_blades_length: 14.2
                petiole_length: 13.1
            - label: M37
              cells:
                leaf_blades_length: 15.2
                petiole_length: 13.3
            - label: M38
              cells:
                leaf_blades_length: 17.6
                petiole_length: 11.9
            - label: M39
              cells:
                leaf_blades_length: 18.7
                petiole_length: 7.5
            - label: M40
              cells:
                leaf_blades_length: 13.4
                petiole_length: 5.2
    leaves_number_of_lobes_with: 5
    leaf_blades_length: {range: (7-)10-18(-25), mean: 15.488, median: 15.05, sd: 1.799, n: 8, statistics: [{type: PercLower, value: 13.96, parameter: 10}, {type: PercUpper, value: 17.93, parameter: 90}], sample: acer_pseudoplatanus_specimens}
    leaf_margins: serrate
    petiole_sap: clear
    buds_colour: green
    flowers_arrangement: in hanging racemes or panicles
    fruit_wings_angle: nearly parallel to acute to at about a right angle
    fruits_length_of_each_half_with_its_wing: 30-50
    native_range: central and southern Europe
    petiole_length: {range: (5.2-)6.81-13.16(-13.3), mean: 10.100, median: 11.0, sd: 2.949, n: 8, statistics: [{type: PercLower, value: 6.81, parameter: 10}, {type: PercUpper, value: 13.16, parameter: 90}], sample: acer_pseudoplatanus_specimens}
  <i>Acer rubrum</i> <note>L.</note>:
    about:
      samples:
        - id: acer_rubrum_specimens
          label: Measured specimens
          specimens:
            - label: M41
              cells:
                leaf_blades_length: 9.4
                petiole_length: 6.9
            - label: M42
              cells:
                leaf_blades_length: 10.4
                petiole_length: 6.3
            - label: M43
              cells:
                leaf_blades_length: 6.3
                petiole_length: 8.5
            - label: M44
              cells:
                leaf_blades_length: 7.0
                petiole_length: 5.2
            - label: M45
              cells:
                leaf_blades_length: 8.3
                petiole_length: 7.6
            - label: M46
              cells:
                leaf_blades_length: 7.9
                petiole_length: 7.0
            - label: M47
              cells:
                leaf_blades_length: 6.4
                petiole_length: 9.0
            - label: M48
              cells:
                leaf_blades_length: 11.8
                petiole_length: 7.0
    leaves_number_of_lobes_with: 3-5
    leaf_blades_length: {range: (6.3-)6.37-10.82(-11.8), mean: 8.438, median: 8.1, sd: 1.970, n: 8, statistics: [{type: PercLower, value: 6.37, parameter: 10}, {type: PercUpper, value: 10.82, parameter: 90}], sample: acer_rubrum_specimens}
    leaf_margins: serrate
    petiole_sap: clear
    buds_colour: red or brown
    flowers_arrangement: in dense lateral clusters <before the leaves>
    fruit_wings_angle: nearly parallel to acute
    fruits_length_of_each_half_with_its_wing: 15-25
    native_range: eastern North America
    petiole_length: {range: (5.2-)5.97-8.65(-9.0), mean: 7.188, median: 7.0, sd: 1.199, n: 8, statistics: [{type: PercLower, value: 5.97, parameter: 10}, {type: PercUpper, value: 8.65, parameter: 90}], sample: acer_rubrum_specimens}
directives:
  - name: COMMENT
    data: Made for sddtools as an example. The values are illustrative, not a reference.
    after: HEADING
