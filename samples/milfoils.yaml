sddtools: 1
title: North American water-milfoils
detail: >-
  Calculated from the counts in Appendix 2 of Tyrrell (2019), Applications in Plant Sciences 7(5):
  e1247, which were estimated from a figure of Moody and Les (2007).
characters:
  segments: {label: leaf segments, type: integer, error: 1}
taxa:
  Myriophyllum sibiricum:
    segments: {mean: 17.750, sd: 3.166, n: 124, min: 9, max: 27}
  Myriophyllum spicatum:
    segments: {mean: 31.824, sd: 3.066, n: 216, min: 23, max: 39}
  Myriophyllum sibiricum × spicatum:
    segments: {mean: 26.736, sd: 4.180, n: 322, min: 16, max: 39}
