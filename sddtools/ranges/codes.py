from ..model import Code

BAD_RANGE = Code(
    "range-unreadable",
    "error",
    "The text given to `estimate` is no range, has several readings, or allows no estimate.",
)
NO_ESTIMATE = Code(
    "estimate-impossible",
    "warning",
    "A numeric cell gets no distribution. Identification treats it as unknown.",
    "Correct the figures, or state a mean and SD.",
)
REDONE = Code(
    "estimate-redone",
    "info",
    "A range was edited after its estimate was made, so that was made again in the same way.",
)
