# What DELTA cannot say about the data in this folder. sddtools wrote it and reads it back;
# edit the DELTA files, not this. Put additions of your own in another overlay.
sddtools: 1
extends: "."
remainder:
  version: 1
  dataset:
    add:
      keys:
        - id: k
          label: Key <note>outer <note>ZQinner</note></note>
          detail: Old <note>ZQinner <note>ZQinner</note></note>
          leads:
            - id: a
              statement: Red <note><note>ZQinner</note></note>
              media: [{source: "file:///ZQpath/d.jpg"}]
              taxa: [aus_bus]
            - {id: b, media: [{source: /home/ZQpath/e.jpg}], taxa: [aus_cus]}
      vouchers: [{id: v1, label: K9, detail: Leg. Smith ZQplace}]
      areas: [{id: site, label: Ridge ZQplace}]
    parts:
      characters:
        - id: colour
          name: colour
          content: afaf55ab13
          changes:
            label:
              check: 8a39f4ac76
              set: {"1": {text: couleur <note><note>ZQinner</note></note>, language: fr}}
          parts:
            media: [{name: ~/ZQpath/a.jpg}]
            states:
              - {id: colour.red, name: red}
              - id: colour.white
                name: white
                add: {media: [{label: 'C:\My ZQpath\b.jpg', source: 'C:\My ZQpath\b.jpg'}]}
        - id: len
          name: length
          content: 562c6604df
          cells:
            - check: 60986ad9f8
              set:
                values/0: {kind: measurement, centre: "7531975"}
                values/1: {kind: status, code: withheld}
              taxa: [aus_bus]
        - id: habitat
          name: habitat
          content: a8f49c6bfa
          cells:
            - check: 60986ad9f8
              set:
                values/0: {kind: text, text: bog ZQvalue}
                values/1: {kind: status, note: why ZQvalue, code: withheld}
              taxa: [aus_bus]
      taxa:
        - id: aus_bus
          name: Aus bus (outer)
          content: 1126ffa7ac
          add:
            samples:
              - label: types <note>outer <note>ZQinner</note></note>
                xml:
                  - <GeographicArea ref="site"/>
                  - <Coordinates latitude="1" longitude="2" literal="x ZQplace"/>
                specimens:
                  - label: K1
                    detail: x ZQplace
                    cells:
                      colour: {values: [{kind: state, state: colour.red}]}
                      len: {values: [{kind: measurement, centre: "7531975"}]}
          parts: {media: [{name: "file:///ZQpath/c.jpg"}]}
        - {id: aus_cus, name: Aus cus, content: 1355cce268}
