from ....model import Code

DAMAGED = Code(
    "dlt-damaged",
    "error",
    "A DELTA Editor file is cut short, or its bytes break the format at the offset given.",
    "Try a backup. If only attributes, images or directive files are hit, --keep-going reads "
    "the rest.",
)
NOT_READ = Code(
    "dlt-not-read",
    "warning",
    "Part of a DELTA Editor file, named in the message, is not decoded and reaches no output.",
    "Keep the .dlt file if you need that part.",
)
