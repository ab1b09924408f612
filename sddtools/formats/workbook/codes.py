from ...model import Code

SHEET = Code(
    "workbook-sheet",
    "error",
    "An entry on the Characters, Taxa or Specimens sheet cannot be read.",
    "Correct that cell. The Guide sheet of any workbook that sddtools writes has examples.",
)
UNIT = Code(
    "workbook-unit",
    "error",
    "A heading and the Characters sheet give different units.",
    "Give both the unit that the figures are in. A cell may name another, and is then converted.",
)
RENAMED = Code(
    "workbook-renamed",
    "info",
    "A name took the place of another, so all that had the old name now has the new.",
    "To see the new name in every cell, convert the workbook to a new one.",
)
RENAME_GUESSED = Code(
    "workbook-rename-guessed",
    "warning",
    "One name has gone from a list and one has come, in another place. It is read as a new name.",
    "If they are different things, change the cells that still have the old name.",
)
UNREAD = Code(
    "workbook-unread",
    "warning",
    "A column or a row is not on the sheet that defines it, or a heading is not known.",
)
