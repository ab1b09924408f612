from ..model import Code, Diagnostic, Place
from .types import Entry

UNMATCHED = Code(
    "remainder-unmatched",
    "warning",
    "Extra information belongs to a character, state or taxon that is gone, or whose name and "
    "scores no longer point to one owner. It was not applied.",
    "If the information is still wanted, enter it again; it stays in the file that was read.",
)
OUTDATED = Code(
    "remainder-outdated",
    "warning",
    "A value was edited in another program. The edit was read, and the extra information that "
    "described the old value was not applied.",
    "If the information is still wanted, enter it again; it stays in the file that was read.",
)
UNIT_IN_DOUBT = Code(
    "remainder-unit",
    "warning",
    "A character's unit or figures were edited, and it is not certain what unit its hidden "
    "figures are in. Its extra information was not applied.",
    "Undo the edit, convert the data to YAML, where no figure is hidden, and edit that.",
)
DAMAGED = Code(
    "remainder-damaged",
    "error",
    "The extra information that sddtools stored is damaged, or comes from a later release.",
    "Restore the file or upgrade sddtools. --keep-going reads the data without that part.",
)


def unmatched(entry: Entry, among: str, place: Place) -> Diagnostic:
    return UNMATCHED(
        f'Nothing among the {among} is certain to be "{entry.name or entry.id}", '
        "so its extra information was not applied.",
        place,
    )
