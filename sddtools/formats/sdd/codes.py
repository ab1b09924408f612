from ...model import Code

OLD_VERSION = Code(
    "sdd-old-version",
    "error",
    "The file is SDD 1.0 or a draft, which are different formats from SDD 1.1.",
    "Export it again as SDD 1.1.",
)
NOT_SDD = Code(
    "sdd-not-sdd",
    "error",
    "The XML is not an SDD document, or holds no Dataset.",
    "Check that this is the right file.",
)
UNREADABLE = Code(
    "sdd-value-unreadable",
    "error",
    "A number, status or reference in a description could not be read.",
    "Correct the value. --keep-going reads the data without it.",
)
NAMESPACE = Code(
    "sdd-namespace-repaired",
    "warning",
    "Elements lack SDD's namespace or misspell it. They were read by their names.",
)
LOCALE = Code(
    "sdd-locale-repaired",
    "warning",
    "A number, number pattern or truth value is in the exporter's locale, such as 1,5 or wahr.",
    "Check that a comma is a decimal mark and does not separate thousands.",
)
MISPLACED = Code(
    "sdd-order-repaired",
    "info",
    "An element is out of the schema's order or place. It was read where it stood.",
)
EMPTY = Code(
    "sdd-empty-element",
    "info",
    "A collection or a text is empty, or a required part is missing, which SDD forbids.",
)
MARKUP = Code(
    "sdd-markup-repaired",
    "warning",
    "A text holds XML elements. Its words and formatting were kept.",
)
NONSTANDARD = Code(
    "sdd-nonstandard",
    "info",
    "An element, attribute or value that SDD does not allow was kept as it is. "
    "In SDD output only sddtools will see it.",
)
MISSING_ID = Code(
    "sdd-id-missing",
    "info",
    "A character, state or description has no id, and was given one.",
)
DUPLICATE_ID = Code(
    "sdd-id-duplicate",
    "warning",
    "Two objects have the same id. Where a reference could mean either, it means the first, "
    "and the second was given a new id.",
    "Give each its own id, and check the references to it.",
)
DANGLING = Code(
    "sdd-reference-dangling",
    "warning",
    "A reference to an agent, publication, picture or the like leads to nothing in the file.",
    "Define the object or remove the reference.",
)
UNTYPED_MEASURE = Code(
    "sdd-measure-type",
    "warning",
    "A measure has no type, and was read as a typical value; or its type is not one of SDD's.",
    "Give it a type such as Min, Mean or Max.",
)
INVALID = Code(
    "sdd-schema",
    "error",
    "The file breaks a rule of the XML schema.",
    "Correct the file, or convert it: sddtools writes valid SDD.",
)
UNWRITABLE = Code(
    "sdd-unwritable",
    "error",
    "The data could not be made into valid SDD, so nothing was written.",
    "This is a fault in sddtools; please report it with the data.",
)
UNKNOWN_CELL = Code(
    "sdd-cell-unknown",
    "warning",
    "A description holds an element that is not one of SDD's cells. It has no effect on the data.",
    "If it is a misspelt Categorical, Quantitative, TextChar or Sequence, correct it.",
)
