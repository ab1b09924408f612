sddtools: 1
title: Orchids <note><note>ZQinner</note></note>
characters:
  colour:
    label:
      default: colour <note><note>ZQinner</note></note>
      fr: couleur <note><note>ZQinner</note></note>
    states:
      - red
      - label: white <note><note>ZQinner</note></note>
        media: [{label: 'C:\My ZQpath\b.jpg', source: 'C:\My ZQpath\b.jpg'}]
      - blue
    detail: Of the lip <note>ZQinner <note>ZQinner</note></note>
    media: [~/ZQpath/a.jpg]
    heading: Flowers <note><note>ZQinner</note></note>
  len:
    label: length <note><note>ZQinner</note></note>
    unit: mm <note>outer <note>ZQinner</note></note>
  habitat: {type: text}
taxa:
  Aus bus <note>outer <note>ZQinner</note></note>:
    about:
      media: ["file:///ZQpath/c.jpg"]
      samples:
        - label: types <note>outer <note>ZQinner</note></note>
          xml:
            - <GeographicArea ref="site"/>
            - <Coordinates latitude="1" longitude="2" literal="x ZQplace"/>
          specimens:
            - label: K1
              detail: x ZQplace
              cells:
                colour: red
                len: 7531975
    colour: <when fresh <note>ZQinner <note>ZQinner</note></note>> red <usually <note>ZQinner <note>ZQinner</note></note>>
    len: [7531975, withheld]
    habitat: [bog ZQvalue, {status: withheld, note: why ZQvalue}]
  Aus cus:
    colour: white
    len: 3-5
    habitat: forest <note>ZQinner <note>ZQinner</note></note>
  Aus dus:
    colour: blue
    len: 10-15
    habitat: bog
keys:
  - id: k
    label: Key <note>outer <note>ZQinner</note></note>
    detail: Old <note>ZQinner <note>ZQinner</note></note>
    leads:
      - id: a
        statement: Red <note><note>ZQinner</note></note>
        media: ["file:///ZQpath/d.jpg"]
        taxa: [aus_bus]
      - {id: b, media: [/home/ZQpath/e.jpg], taxa: [aus_cus]}
vouchers: [{id: v1, label: K9, detail: Leg. Smith ZQplace}]
areas: [{id: site, label: Ridge ZQplace}]
directives: [{name: IMAGE DIRECTORY, data: /home/ZQpath/, file: toint}]
