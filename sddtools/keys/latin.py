"""The words of scientific names, as patterns, for classifying taxa and for printing them."""

import re

RANK = r"(?:notho)?(?:subsp|ssp|var|subvar|f|fo|forma|subf|morph|ab|subg|subgen|sect|ser)\b\.?"
QUALIFIER = r"(?:(?:spp?|cf|aff|nr|agg|indet|auct|hort|nom)\b\.?|s\. ?(?:l|lat|s|str)\.|sensu\b)"
PARTICLE = r"(?:d[aeiu]|de[lnr]|della|des|l[ae]|v[ao]n|et|ex|in|and|of|the|group|complex)\b"
"""Stands where an epithet might, and is none."""
VIRUS = re.compile(r"(?:virus|viroid)\b")

SURELY_LATIN = re.compile(r"(?:a|ae|i|us|um|is|[ae]ns|[aeiy]x|oides|odes|ceps|color|ense|pes|fer)$")
"""Endings that few English words have: enough to judge one name by."""
MAYBE_LATIN = re.compile(r"(?:[aiox]|ae|[aeinouy]s|um|on|[eo]r|[ai]le|are|ense|me)$")
"""Endings that few epithets lack: for a vote among many names."""
