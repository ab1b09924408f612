from ...model import Code

ORIENTATION = Code(
    "table-orientation",
    "error",
    "Nothing shows whether the taxa are in rows or in columns.",
    'Write "taxon" in the top-left cell if each row is a taxon, or "character" if each is one.',
)
SPECIMENS = Code(
    "table-specimens",
    "error",
    "The rows are specimens or counts of specimens, not taxa.",
    "Make a data set of them with `sddtools summarize`, or leave one row for each taxon.",
)
NO_NAME = Code(
    "table-no-name",
    "error",
    "Values have no taxon or character name beside them.",
    "Fill in the name.",
)
UNIT = Code(
    "table-unit",
    "error",
    "Some cells of a character give a unit, and the unit of the others is in doubt.",
    'Put the unit in the heading, as in "leaf length (mm)".',
)
MIXED = Code(
    "table-mixed",
    "error",
    "A character could be a measurement or a set of states.",
    'Correct the cell, or end the heading with "[numeric]", "[states]" or "[text]".',
)
FREQUENCY = Code(
    "table-frequency",
    "error",
    "The frequency of a state is above 100%.",
    'Write frequencies as in "red (80%)/white (20%)".',
)
GUESSED = Code(
    "table-guessed",
    "warning",
    "The table was read in the likelier of two ways.",
    'If that is wrong, end the heading with "[numeric]", "[states]" or "[text]".',
)
DOUBTFUL = Code("table-doubtful", "warning", "A value or a layout was read, but needs checking.")
LAYOUT = Code("table-layout", "info", "How the rows and columns were understood.")
RENAMED = Code(
    "table-renamed",
    "warning",
    "A name is given a number, because a table tells things apart by name alone.",
)
