"""Problems that show in the model, whatever format it came from."""

from ..model import Code

UNDEFINED_CHARACTER = Code(
    "character-undefined",
    "error",
    "A taxon or specimen is scored for a character that does not exist.",
    "Define the character, or remove the value.",
)
UNDEFINED_STATE = Code(
    "state-undefined",
    "error",
    "A cell, rule, implicit value or key uses a state that does not exist.",
    "Add the state to the character, or use one that it has.",
)
FOREIGN_STATE = Code(
    "state-of-other-character",
    "error",
    "A state is used under a character that it does not belong to.",
    "Move the value to the character that has this state.",
)
WRONG_KIND = Code(
    "value-wrong-kind",
    "error",
    "A value does not suit the character's type, such as a number for a multistate character.",
    "Correct the value, or the type of the character.",
)
REVERSED_RANGE = Code(
    "range-reversed",
    "error",
    "The lower end of a range is above its upper end.",
    "Swap the ends, or correct the one that is mistyped.",
)
INCOHERENT_RANGE = Code(
    "range-incoherent",
    "error",
    "A usual or typical value lies outside the minimum and maximum.",
    "Check the figures against the source; one may be in the wrong field.",
)
DOUBTFUL_STATISTICS = Code(
    "statistics-doubtful",
    "warning",
    "A typical value lies outside the usual range.",
    "Check the figures against the source; one may be in the wrong field.",
)
IMPOSSIBLE_STATISTICS = Code(
    "statistics-impossible",
    "warning",
    "No sample has these figures, however they were rounded: the mean is outside the range, or the "
    "SD is too large or too small for the range and the sample size.",
    "Check them against the source. If the SD is really a standard error, write it as SE.",
)
OFFSET = Code(
    "character-offset",
    "warning",
    "The stored specimens differ from the published ranges in the same way for every taxon.",
    "Check the unit, and how the source defines the measurement. Until then, identification moves "
    "ranges that have no sample size towards the specimens.",
)
BAD_RATIO = Code(
    "ratio-unusable",
    "warning",
    "A ratio is not a real-valued character that names two other measurements, so it is not "
    "worked out from them.",
    "Name two numeric characters that are not ratios themselves, as in ratio: [length, width].",
)
IMPOSSIBLE_NUMBER = Code(
    "number-impossible",
    "error",
    "A figure is outside what it can be: a negative SD, a proportion above 1, not a number.",
    "Correct the figure, or remove it.",
)
BAD_DISTRIBUTION = Code(
    "distribution-invalid",
    "error",
    "The parameters do not define a probability distribution.",
    "Scales and shapes must be above 0, limits in order, and mixture weights must add up to 1.",
)
FRACTION = Code(
    "integer-has-fraction",
    "error",
    "A count is not a whole number. Means and medians may have fractions.",
    "Correct the value, or make the character real.",
)
NOT_EXCLUSIVE = Code(
    "exclusive-has-several-states",
    "error",
    "A character that allows one state for a taxon has several.",
    "Keep one state, or stop declaring the character exclusive.",
)
FREQUENCY_SUM = Code(
    "frequencies-do-not-add-up",
    "warning",
    "The frequencies of a cell's alternative states do not add up to 1.",
    "Correct the frequencies, or add the state that is missing.",
)
INAPPLICABLE_VALUE = Code(
    "value-in-inapplicable-cell",
    "error",
    "A character has a value, although the taxon's other states make it inapplicable.",
    "Remove the value, or correct the controlling character or the rule.",
)
UNKNOWN_CONTROLLER = Code(
    "controller-unknown",
    "warning",
    "A character has a value, although the character that decides whether it applies has none.",
    "Score the controlling character.",
)
DEPENDENCY_CYCLE = Code(
    "dependency-cycle",
    "error",
    "A character depends on itself, directly or through others.",
    "Remove one of the rules.",
)
BAD_CONTROLLER = Code(
    "controller-invalid",
    "error",
    "A rule depends on a character that does not exist or has no states.",
    "Base the rule on a multistate character, or remove it.",
)
NEVER_APPLICABLE = Code(
    "character-never-applicable",
    "warning",
    "Every state of a controlling character makes this character inapplicable.",
    "Take the states for which it does apply out of the rule.",
)
MANDATORY = Code(
    "mandatory-uncoded",
    "warning",
    "A mandatory character applies to a taxon but has no value.",
    "Score the character.",
)
DANGLING = Code(
    "reference-dangling",
    "error",
    "Something refers to an id that nothing of the right kind has.",
    "Correct the id, or restore what was deleted.",
)
DUPLICATE_ID = Code(
    "id-duplicate",
    "error",
    "Two things of one kind have the same id.",
    "Give one of them another id, and check what refers to it.",
)
REFERENCE_CYCLE = Code(
    "reference-cycle",
    "error",
    "A node, lead, key or variant is its own ancestor, or a key leads round in a circle.",
    "Correct one of the links in the circle.",
)
VARIANT_OF_VARIANT = Code(
    "variant-of-variant",
    "warning",
    "A variant's main item is itself a variant, so only that item's own cells are inherited.",
    "Make it a variant of the main item.",
)
DEAD_END = Code(
    "lead-dead-end",
    "warning",
    "A lead of a stored key goes to no taxon, couplet or other key.",
    "Say where the lead goes.",
)
NO_STATES = Code(
    "character-without-states",
    "warning",
    "A multistate character has no states.",
    "Add its states, or change its type.",
)
DUPLICATE_NAME = Code(
    "name-duplicate",
    "warning",
    "Two taxa, two characters, or two states of one character have the same name.",
    "Merge them, or reword one so that readers can tell them apart.",
)
UNOBSERVABLE = Code(
    "character-unobservable",
    "info",
    "A character looks like a classification or an identifier, which no specimen shows. Keys and "
    "diagnoses may use it all the same.",
    'To leave it out, give it "excluded: true" in YAML or an overlay, end its heading with '
    '"[excluded]" in a table, or list it in *EXCLUDE CHARACTERS in DELTA.',
)
UNUSED_STATE = Code(
    "state-unused",
    "warning",
    "No taxon is scored with a state.",
    "Check whether a taxon was mis-scored; otherwise the state can go.",
)
UNUSED_CHARACTER = Code(
    "character-unused",
    "warning",
    "No taxon has a value for a character.",
    "Score the character, or remove it.",
)
UNCODED_TAXON = Code(
    "taxon-uncoded",
    "warning",
    "A taxon has no state or measurement, so no identification can rule it out.",
    "Score the taxon, or exclude it from keys.",
)
INSEPARABLE = Code(
    "taxa-inseparable",
    "warning",
    "No character separates these taxa: in each, their values overlap or one is unknown.",
    "Score a character in which they differ.",
)
OUTLIER = Code(
    "measurement-outlier",
    "warning",
    "A measurement is about ten times, or a tenth of, that of the other taxa, and stands alone.",
    "Check the unit and the decimal point.",
)
