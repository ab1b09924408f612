from ..model import Code

UNMATCHED = Code(
    "remainder-unmatched",
    "warning",
    "Extra information belongs to a character, state or taxon that is gone, was renamed and "
    "rescored, or can no longer be told from another. It was not applied.",
    "If the information is still wanted, enter it again; it stays in the file that was read.",
)
OUTDATED = Code(
    "remainder-outdated",
    "warning",
    "A value was edited in another program. The edit was read, and the extra information that "
    "described the old value was not applied.",
    "If the information is still wanted, enter it again; it stays in the file that was read.",
)
DAMAGED = Code(
    "remainder-damaged",
    "error",
    "The extra information that sddtools stored is damaged, or comes from a later release.",
    "Restore the file or upgrade sddtools. --keep-going reads the data without that part.",
)
