# PRIVATE: do not hand this on. It has the withheld values, inner comments, localities and paths
# of the data beside it. sddtools reads it with them; if you move or rename them, do the same here.
sddtools-private: 1
datasets:
  - version: 2
    dataset:
      name: Orchids
      content: 910ab234.6a9e9098
      add: {areas: [{id: site, label: Ridge ZQplace}]}
      parts:
        characters:
          - id: colour
            name: colour
            content: 432e5174.f5281aa.3b791b11
            changes:
              label: {check: 1c73da38ce, set: {1/text: couleur <note><note>ZQinner</note></note>}}
            parts:
              states:
                - id: colour.white
                  name: white
                  parts:
                    media:
                      - name: b.jpg
                        changes:
                          label: {check: 24463e9c3a, set: {".": 'C:\My ZQpath\b.jpg'}}
                          source: {check: 24463e9c3a, set: {".": 'C:\My ZQpath\b.jpg'}}
          - id: len
            name: length
            content: aad7f0f2.82148464.e8a9d1c3
            unit: mm
            cells:
              - check: 13c47592c3
                set:
                  values/0: {kind: measurement, centre: "7531975"}
                  values/1: {kind: status, code: withheld}
                taxa: [aus_bus]
          - id: habitat
            name: habitat
            content: aad7f0f2.f10b10ff.194b896f
            cells:
              - check: 13c47592c3
                set:
                  values/0: {kind: text, text: bog ZQvalue}
                  values/1: {kind: status, note: why ZQvalue, code: withheld}
                taxa: [aus_bus]
        taxa:
          - id: aus_bus
            name: Aus bus (outer)
            content: f3f52f38.a796db17.e8e47e3e
            parts:
              samples:
                - name: types (outer)
                  content: 980b6723
                  add:
                    xml:
                      - <GeographicArea ref="site"/>
                      - <Coordinates latitude="1" longitude="2" literal="x ZQplace"/>
                  changes:
                    label:
                      check: b217f3ce85
                      set: {".": types <note>outer <note>ZQinner</note></note>}
                  parts:
                    specimens:
                      - name: K1
                        content: 980b6723
                        add: {detail: x ZQplace}
                        changes:
                          cells:
                            check: e6cbbfc11b
                            set: {len: {values: [{kind: measurement, centre: "7531975"}]}}
        keys:
          - id: k
            name: Key (outer)
            changes:
              label: {check: f333ee6216, set: {".": Key <note>outer <note>ZQinner</note></note>}}
              detail: {check: 583a5aab71, set: {".": Old <note>ZQinner <note>ZQinner</note></note>}}
              leads:
                check: 8c2a6d9df1
                set:
                  0/statement: Red <note><note>ZQinner</note></note>
                  0/media/0/source: file:///ZQpath/d.jpg
                  1/media/0/source: /home/ZQpath/e.jpg
        vouchers: [{id: v1, name: K9, add: {detail: Leg. Smith ZQplace}}]
      others: {taxa: [eb6ad0ac.2b3b6aac.b081d047.2acab3da, ee25c629.a0213c58.8bb86838.1bf73ea6]}
