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
    "An id is used twice, or a statement names something that is missing or contradicts another.",
    "Correct the id or remove the statement.",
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
