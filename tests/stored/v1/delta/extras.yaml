# What DELTA cannot say about the data in this folder. sddtools wrote it and reads it back;
# edit the DELTA files, not this. Put additions of your own in another overlay.
sddtools: 1
extends: "."
remainder:
  version: 1
  dataset:
    add:
      concepts:
        - id: frequency
          label: Frequency
          modifiers: [{id: rarely, label: rarely, kind: frequency, lower: "0", upper: "0.1"}]
    parts:
      characters:
        - id: w
          name: leaf (width)
          content: c2e7e3fc35
          changes: {label: {check: ab8fad798f, set: {"1": {text: largeur, language: fr}}}}
          cells:
            - check: 906639af49
              set:
                values/0/mean: "7.17"
                values/0/sd: "1.53"
                values/0/n: "19"
                estimate:
                  mean: 7.17
                  sd: 1.53
                  method: reported
                  distribution: {family: normal, mean: 7.17, sd: 1.53}
                  basis: 777230a2
                  n: 19
              unset: [values/0/centre]
              taxa: [aus_bus]
            - check: 4a4b519fd4
              set:
                estimate:
                  mean: 4.625
                  sd: 1.46204
                  method: flora
                  distribution: {family: gamma, shape: 10.007, scale: 0.462177}
                  basis: 44f072cc
                  n: 15
                  n_assumed: true
                  assumptions: [pooled, not-negative]
              taxa: [aus_bus_northern]
            - check: 60986ad9f8
              set:
                values/0: {kind: measurement, low: "3", high: "6"}
                values/1: {kind: status, code: withheld}
              taxa: [aus_cus]
        - id: shape
          name: shape
          content: 1ea3288ce9
          cells:
            - check: bba7d64fbf
              set: {values/0/frequency: "0.95", values/1/frequency: "0.05"}
              unset: [values/0/note, values/1/note]
              taxa: [aus_cus]
        - id: hairs
          name: hairs
          content: 019828081c
          cells:
            - check: b2ffe6e30c
              set: {values/1/modifiers: [{modifier: rarely}]}
              unset: [values/1/note]
              taxa: [aus_bus]
      taxa:
        - id: aus_bus
          name: Aus bus (L.)
          content: e138054188
          parts:
            media:
              - name: bus.jpg
                add: {label: Habit}
                changes: {overlays: {check: 39a2877c9c, unset: ["."]}}
        - {id: aus_bus_northern, name: Aus bus (northern), content: df515d035a}
        - {id: aus_cus, name: Aus cus, content: d469843841}
