from ...model import Code

UNREADABLE = Code(
    "clavis-unreadable",
    "error",
    "The file is not JSON, or not laid out as a Clavis key.",
    "Correct the place named.",
)
REFERENCE = Code(
    "clavis-reference",
    "error",
    "A statement names something that is missing, or contradicts another.",
    "Correct the id or remove the statement.",
)
REPEATED = Code(
    "clavis-repeated-id",
    "error",
    "Two taxa, characters, states or persons have the same id.",
    "Give each an id of its own. With --keep-going, the first is read.",
)
HELD_BACK = Code(
    "clavis-held-back",
    "warning",
    "The Clavis viewer offers a character only when every taxon that remains is scored for it.",
    "Score those taxa, or leave out the vaguest with --include-taxa.",
)
PREMISE = Code(
    "clavis-premise",
    "warning",
    "A logical premise cannot be a dependency rule, so its character always applies.",
)
UNREAD = Code("clavis-unread", "warning", "Fields that the model has no place for were not read.")
PLACEHOLDER = Code(
    "clavis-placeholder",
    "warning",
    "Clavis requires a title, language, date or frequency that the data do not give.",
    "Give it in the data, or edit the output.",
)
