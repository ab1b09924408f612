from ...model import Code

NOT_DELTA = Code(
    "delta-incomplete",
    "error",
    "No character list was found, or several files could each be it.",
    "Give the folder that holds the specs, chars and items, or a directive file that inputs them.",
)
INPUT_FILE = Code(
    "delta-input-file",
    "error",
    "A file named by *INPUT FILE is missing, lies outside the data set, or inputs itself.",
    "Put the file in the data set's folder, and name it relative to that folder.",
)
UNSUPPORTED = Code(
    "delta-unsupported",
    "error",
    "The data use sequence numbers or STATE CODES, two obsolete options.",
    "Rewrite the data with CONFOR's TRANSLATE INTO DELTA FORMAT and REPLACE STATE CODES.",
)
DIRECTIVE = Code(
    "delta-directive",
    "error",
    "An entry of a directive is malformed, or names a character, state or item that is not there.",
    "Correct or remove the entry.",
)
CHARACTER_LIST = Code(
    "delta-character-list",
    "error",
    "A character or state is out of sequence, lacks its closing slash, or disagrees with the "
    "specifications.",
    "Each text ends in a slash and white space; characters and states count up from 1.",
)
BRACKET = Code(
    "delta-bracket",
    "error",
    "A comment's < or > has no partner.",
    r"Close the comment. A literal bracket is written \u60? or \u62?.",
)
ITEM = Code(
    "delta-item",
    "error",
    "An item's name has no closing slash, or the first item is a variant.",
    "An item opens with #, its name, a slash and white space.",
)
ATTRIBUTE = Code(
    "delta-attribute",
    "error",
    "An attribute breaks the grammar, or names a character that is not there.",
    "Correct it. With --keep-going its text is kept as a private comment.",
)
NO_SUCH_STATE = Code(
    "delta-no-such-state",
    "error",
    "An attribute names a state that its character does not have.",
    "Correct the number, or add the state to the character.",
)
REPEATED = Code(
    "delta-repeated-attribute",
    "error",
    "An item codes a character twice.",
    "Remove one, or add *ACCEPT DUPLICATE VALUES to let the later one win.",
)
REPLACED = Code(
    "delta-replaced-attribute",
    "warning",
    "An item codes a character twice, and *ACCEPT DUPLICATE VALUES lets the later one win.",
)
NONSTANDARD = Code(
    "delta-nonstandard",
    "warning",
    "Something was understood that the standard does not allow; CONFOR may refuse it.",
)
UNKNOWN_DIRECTIVE = Code(
    "delta-unknown-directive",
    "warning",
    "A directive is not one of CONFOR's or KEY's. It is kept and written back.",
    "Check its spelling.",
)
UNKNOWN_RTF = Code(
    "delta-unknown-rtf",
    "warning",
    "A backslash opens no known RTF mark. The mark is kept, but programs will not show it.",
    r"Put {} between a mark and the word after it, and write a literal backslash as \\.",
)
TYPES_INFERRED = Code(
    "delta-types-inferred",
    "warning",
    "There are no specifications, so character types were inferred. Ordered characters, "
    "implicit values and dependencies cannot be.",
    "Put the specs file beside the others if you have it.",
)
FILE_SKIPPED = Code(
    "delta-file-skipped",
    "warning",
    "A file was not read: it looks like another copy of part of the data, or it is not there.",
    "To read other files, give a directive file that inputs them.",
)
NO_SUCH_ITEM = Code(
    "delta-no-such-item",
    "warning",
    "A heading or image is for a name that no item has. It is kept, but attached to nothing.",
    "Spell the name as the item does.",
)
STALE_DIRECTIVE = Code(
    "delta-stale-directive",
    "warning",
    "A kept directive may hold character or item numbers, and those have changed since it was "
    "read. It is left out of the DELTA files, and stays in extras.yaml.",
    "Write the directive again with the new numbers.",
)
UNWRITABLE = Code(
    "delta-unwritable",
    "error",
    "The DELTA that would be written does not read back cleanly, so nothing was written.",
    "Look for a kept directive that was edited by hand; otherwise report it as a fault.",
)
