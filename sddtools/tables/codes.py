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
    "Correct the cell. Leave it empty, or write NA, if the value is not known.",
)
