from ..model import Code

UNREADABLE = Code(
    "table-unreadable",
    "error",
    "The file is damaged or encrypted, or holds no header with rows under it.",
    "Save it again from the spreadsheet, as xlsx or CSV.",
)
RAGGED = Code(
    "table-ragged",
    "error",
    "A row has more cells than the header, or a quotation mark is never closed.",
    "Put quotation marks round cells that hold the separator, and give every column a heading.",
)
SHORT_ROW = Code(
    "table-short-row",
    "warning",
    "A row has fewer cells than the header. The last ones are taken to be empty.",
    "Check that no cell was left out in the middle of the row.",
)
HEADING = Code(
    "table-heading",
    "error",
    "A column with values has no heading, or the same heading as another.",
    "Give each column a heading of its own.",
)
SKIPPED = Code(
    "table-skipped",
    "warning",
    "A total, a footnote or a sheet is not read as data.",
)
TITLE = Code("table-title", "info", "Lines above the header are read as the title.")
FORMULA = Code(
    "table-formula",
    "error",
    "A formula has no stored result.",
    "Open the workbook in a spreadsheet and save it again.",
)
DATE = Code(
    "table-date",
    "error",
    "A cell holds a date, which is what a spreadsheet makes of a range such as 3-6.",
    "Format the column as text, then type the range again.",
)
NUMBER = Code(
    "table-number",
    "error",
    "A cell that should hold a number or a range does not, or can be read in two ways.",
    "Correct the cell. Leave it empty, or write NA, if the value is not known. "
    "--keep-going reads the table without such cells.",
)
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
    'Correct the cell, or end the heading with "[numeric]", "[integer]", "[states]" or "[text]".',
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


NAMES_GUESSED = Code(
    "table-names-guessed",
    "warning",
    "Several columns hold scientific names, and the first was taken for those of the taxa.",
    'Head the right one "taxon". With `summarize`, --taxon-column does the same.',
)
UNORDERED = Code(
    "table-unordered",
    "warning",
    'A cell says "A to B", and the order of the states is not known, so only A and B count.',
    "List the states in order on a Characters sheet, with the type ordered.",
)


STATE = Code(
    "table-state",
    "error",
    "A cell names a state that the Characters sheet does not list.",
    "Correct the cell, or add the state at the end of its character's row on that sheet.",
)
