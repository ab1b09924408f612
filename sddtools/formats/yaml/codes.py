from ...model import Code

VERSION_UNKNOWN = Code(
    "yaml-version",
    "error",
    "The file does not give its format version, or gives one that this release cannot read.",
    'Start the file with "sddtools: 1", or upgrade sddtools.',
)
UNKNOWN_KEY = Code(
    "yaml-unknown-key",
    "error",
    "A key is not part of the format, or not in this place.",
    "Check its spelling and its indentation.",
)
BAD_VALUE = Code(
    "yaml-bad-value",
    "error",
    "A value is missing, or is not the kind that its key takes.",
)
BAD_RANGE = Code(
    "yaml-bad-range",
    "error",
    "A measurement is not a number or a range.",
    "Write it as 5, 3-6 or (2-)3-6(-8), in the character's unit.",
)
UNKNOWN_NAME = Code(
    "yaml-unknown-name",
    "error",
    "A name matches no character, state, modifier, taxon or data set, or more than one.",
    "Correct the name or define it. An overlay adds with new_characters, new_states and new_taxa.",
)
AMBIGUOUS = Code(
    "yaml-ambiguous",
    "error",
    "A cell can be read in more than one way.",
    "Use the longer form that the message gives.",
)
BASE_MISSING = Code(
    "yaml-base-unreadable",
    "error",
    "The data that an overlay extends cannot be opened.",
    'The path after "extends:" is relative to the overlay\'s own folder.',
)
