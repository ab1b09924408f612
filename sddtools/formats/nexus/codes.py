from ...model import Code

SYNTAX = Code(
    "nexus-syntax",
    "error",
    "The file breaks the rules of NEXUS or TNT, or has no matrix.",
    "Correct the place named. With --keep-going, a bad score or row is left unknown.",
)
NONSTANDARD = Code(
    "nexus-nonstandard", "warning", "The file breaks a rule, but what it means is clear."
)
NEXML = Code(
    "nexml-structure",
    "error",
    "A NeXML file has no matrix, or refers to a taxon, character or state that it lacks.",
    "Correct the place named. With --keep-going, a bad score or row is left unknown.",
)
NOT_READ = Code(
    "nexus-not-read", "warning", "A block or command, such as trees or sequences, is not read."
)
UNLABELLED = Code(
    "nexus-unlabelled-state",
    "warning",
    "The matrix uses a state beyond those that have labels.",
    "Check the score, and that SYMBOLS starts with the symbol of the first state.",
)
TOO_MANY_STATES = Code(
    "nexus-too-many-states",
    "warning",
    "A character has more states than NEXUS and TNT have symbols, and is left out.",
    "Split the character, or join some of its states.",
)
RENAMED = Code("nexus-renamed", "warning", "A taxon is given a number to make its name unique.")
RESCALED = Code(
    "tnt-rescaled",
    "warning",
    "A measurement is shifted or divided to fit TNT's limits of 0 to 65.",
    "Dividing lowers the character's weight; standardise the characters in TNT.",
)
