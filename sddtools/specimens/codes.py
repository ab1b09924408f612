from ..model import Code

NO_TAXON = Code(
    "specimens-no-taxon",
    "error",
    "The table, or one of its rows, does not say which taxon the specimens belong to.",
    'Name the taxon in every row of a "taxon" column, or use --taxon-column, --taxon or '
    "--frequencies.",
)
BAD_TABLE = Code(
    "specimens-bad-table",
    "error",
    "There is nothing to summarise, or the table is not one of specimens.",
)
BAD_NUMBER = Code(
    "specimens-bad-number",
    "error",
    "A cell in a column of measurements or counts is not one exact number.",
    "Correct the cell or empty it. If the column holds codes, name it with --categorical. "
    "--keep-going leaves such cells out.",
)
COUNTS_UNCLEAR = Code(
    "specimens-counts-unclear",
    "error",
    "A column could be a character, or the number of specimens that each row stands for.",
    "Name it with --count-column or with --character.",
)
COLUMN_ROLE = Code(
    "specimens-column-role",
    "warning",
    "A column was read in the likelier of two ways.",
    "To settle it, name it with --character, --categorical, --count-column or --ignore.",
)
LAYOUT = Code("specimens-layout", "info", "How the columns of a table of specimens were read.")
ROW_SKIPPED = Code(
    "specimens-row-skipped",
    "warning",
    "A row or column that holds no specimens, such as a total, was left out.",
)
REPEATED = Code(
    "specimens-repeated",
    "warning",
    "Two rows have the same specimen label and the same values. Both were counted.",
    "Delete one if it was entered twice.",
)
SPELLINGS_JOINED = Code(
    "specimens-spellings-joined", "info", "Names that differ in case or spacing were read as one."
)
SIMILAR_NAMES = Code(
    "specimens-similar-names",
    "warning",
    "Two taxa or states have almost the same name. They were kept apart.",
    "If they are the same, spell them alike.",
)
OUTLIER = Code(
    "specimens-outlier",
    "warning",
    "A value lies far from the others of its taxon. It was kept.",
    "Check the unit, the decimal point and the identification.",
)
POOR_FIT = Code(
    "specimens-poor-fit",
    "warning",
    "A taxon's values are not normally distributed, so a mean and SD describe them poorly.",
    "Look at them with: sddtools plot DATA CHARACTER --kind qq",
)
