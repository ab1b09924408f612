sddtools: 1
title: Stored in version 1
characters:
  leaf_width:
    id: w
    label: {default: leaf <note>width <note>private</note></note>, fr: largeur}
    unit: mm
    error: 0.5
  shape: {states: [cordate, deltoid, round], implicit: cordate, reliability: 7.5}
  hairs: {states: ["yes", "no"], only_if: {shape: [cordate, round]}}
  notes: {type: text}
taxa:
  <i>Aus bus</i> <note>L.</note>:
    about: {media: [{label: Habit, source: bus.jpg}], abundance: 8}
    leaf_width: {mean: 7.17, sd: 1.53, n: 19, estimate: {mean: 7.17, sd: 1.53, method: reported, distribution: {family: normal, mean: 7.17, sd: 1.53}, basis: 777230a2, n: 19}}
    hairs: ["yes", rarely no]
    notes: A long remark, of which only a part <note>this part</note> is private, stays native.
  Aus bus (northern):
    about: {variant_of: <i>Aus bus</i> <note>L.</note>}
    leaf_width: {values: (2-)3.0-6(-8), estimate: {mean: 4.625, sd: 1.46204, method: flora, distribution: {family: gamma, shape: 10.007, scale: 0.462177}, basis: 44f072cc, n: 15, n_assumed: true, assumptions: [pooled, not-negative]}}
  Aus cus:
    leaf_width: [3-6, withheld]
    shape: {cordate: 0.95, deltoid: 0.05}
    hairs: variable
concepts:
  - id: frequency
    label: Frequency
    modifiers: [{id: rarely, label: rarely, kind: frequency, lower: 0, upper: 0.1}]
