from ...model import Code

STRUCTURE = Code(
    "lucid-structure",
    "error",
    "An item, row or score has no name, is given twice, or refers to something that is not there.",
    "Correct that line, or export the key from Lucid again.",
)
SCORE = Code(
    "lucid-score",
    "error",
    "A score is not one of Lucid's.",
    "A state takes 0 to 6. A number in CSV is written 1:extreme low:low:high:extreme high.",
)
NOT_A_NUMBER = Code(
    "lucid-number",
    "warning",
    "A numeric score holds words, or is a misinterpretation. It was kept as a note.",
    "Put figures there if the value is known.",
)
NO_STATE = Code(
    "lucid-no-state",
    "warning",
    "Scores have an empty state id, so nothing says what they are for. Scratchpads writes these.",
)
ORIENTATION = Code(
    "lucid-orientation",
    "warning",
    "Nothing in the CSV tells entities from features, so Lucid's usual layout is assumed.",
    "If the entities are in rows, export the key again without transposing it.",
)
UNREAD = Code(
    "lucid-unread",
    "warning",
    "Part of the key, such as its dependencies, subsets or feature weights, was not read.",
    "Export the key from Lucid as SDD, which has a published form for dependencies.",
)
REMARKS = Code(
    "lucid-remarks",
    "warning",
    "A column of Lucid CSV holds words and no scores, so it was left out.",
)
RENAMED = Code(
    "lucid-renamed",
    "warning",
    "A name was changed, because Lucid would read it as a path, a number or another item.",
)
