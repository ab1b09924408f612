from ..model import Code

UNREADABLE = Code(
    "literature-unreadable",
    "error",
    "A document is damaged or has no text, or no description or key was found in it.",
    (
        "The plainest source is text with a name on a line, its description below, and a blank "
        "line after."
    ),
)
GLOSSARY = Code(
    "literature-glossary",
    "error",
    "A glossary is not laid out as the manual shows.",
)
NO_DESCRIPTION = Code(
    "literature-no-description",
    "warning",
    "A treatment has no description, so its taxon has only what the leads of a key say of it.",
    'If it has one, begin it with "Description."',
)
DEAD_END = Code(
    "key-dead-end",
    "error",
    "A lead names no taxon and goes to no couplet, or goes round in a circle, or has no partner.",
    "Correct the number or the name at its end.",
)
UNREACHABLE = Code(
    "key-unreachable", "error", "No lead goes to a couplet.", "Correct the lead that should."
)
NOT_KEYED = Code("key-lacks-taxon", "warning", "A taxon is described, and no key leads to it.")
OVERLAP = Code(
    "key-leads-overlap",
    "warning",
    "The leads of a couplet overlap in every character that they both give.",
    "Add a character that settles it, or say what to do with the specimens in between.",
)
CONTRADICTS = Code(
    "key-contradicts-description",
    "warning",
    "A lead says what the description of a taxon below it rules out.",
    "Correct one of them, or key the taxon under both leads.",
)
