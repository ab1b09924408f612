from ..model import Code

BAD_OBSERVATION = Code(
    "observation-unreadable",
    "error",
    "A cell of a specimen table is not a state or measurement of its column's character, or no "
    "column is a character.",
    "Correct it, or leave it empty if the character was not observed.",
)
COLUMN_IGNORED = Code(
    "column-ignored",
    "warning",
    "A column of a specimen table names no character that can identify, and was not used.",
    "Head a column with a character's id, label or number.",
)
NAME_UNKNOWN = Code(
    "true-name-unknown",
    "warning",
    "A specimen's true name is no taxon of the data set, so it is left out of the accuracy.",
)
