# What DELTA cannot say about the data in this folder. sddtools wrote it and reads it back;
# edit the DELTA files, not this. Put additions of your own in another overlay.
sddtools: 1
extends: "."
remainder:
  version: 2
  dataset:
    add:
      keys:
        - id: k
          label: Key <note>outer</note>
          detail: Old
          leads:
            - {id: a, statement: Red, media: [{source: d.jpg}], taxa: [aus_bus]}
            - {id: b, media: [{source: e.jpg}], taxa: [aus_cus]}
      vouchers: [{id: v1, label: K9}]
    parts:
      characters:
        - id: colour
          name: colour
          content: 432e5174.f5281aa.3b791b11
          changes: {label: {check: 8a39f4ac76, set: {"1": {text: couleur, language: fr}}}}
          parts:
            media: [{name: a.jpg}]
            states:
              - {id: colour.red, name: red}
              - {id: colour.white, name: white, add: {media: [{label: b.jpg, source: b.jpg}]}}
        - id: len
          name: length
          content: 4c1a29f6.82148464.e8a9d1c3
          unit: mm
          cells: [{check: 60986ad9f8, set: {values/0/code: withheld}, taxa: [aus_bus]}]
        - id: habitat
          name: habitat
          content: 4c1a29f6.f10b10ff.194b896f
          cells: [{check: 60986ad9f8, set: {values/0/code: withheld}, taxa: [aus_bus]}]
      taxa:
        - id: aus_bus
          name: Aus bus (outer)
          content: f8a30faf.7cb5533f.e8e47e3e
          add:
            samples:
              - label: types <note>outer</note>
                specimens:
                  - {label: K1, cells: {colour: {values: [{kind: state, state: colour.red}]}}}
          parts: {media: [{name: c.jpg}]}
        - {id: aus_cus, name: Aus cus, content: 2b3b6aac.b081d047.2acab3da}
    others: {taxa: [ee25c629.a0213c58.8bb86838.1bf73ea6]}
