from ..model import Code

LEFT_OUT = Code(
    "subset-left-out",
    "warning",
    "Stored keys, descriptions or directives are left out, as they concern what the subset lacks.",
)
UNMATCHED = Code(
    "merge-unmatched",
    "error",
    "A name in the new data matches nothing exactly, and may be a slip.",
    "Correct it, or if it is new use --add taxa, --add characters or --add states.",
)
AMBIGUOUS = Code(
    "merge-ambiguous",
    "error",
    "A name or number in the new data could mean several things, or two names mean the same.",
    'Use the full label, the id, or the number from 1 as in "#2".',
)
MISFIT = Code(
    "merge-misfit",
    "error",
    "A character of the new data has a type or unit that does not fit the one that it matches.",
    "Correct the unit or the name. In `summarize`, name coded columns with --categorical.",
)
CONFLICT = Code(
    "merge-conflict",
    "error",
    "A cell that is already filled differs from the new value.",
    "Say what to do with --on-conflict keep, replace or both.",
)
SETTLED = Code("merge-settled", "warning", "A conflict was settled as --on-conflict says.")
ADDED = Code("merge-added", "warning", "A taxon, character or state is new to the data set.")
ASSUMED = Code("merge-assumed", "warning", "A unit, a coding or a name was taken on trust.")


LEFT_EMPTY = Code(
    "merge-left-empty",
    "warning",
    "The new data leave a cell empty that the data set has filled. Its value was kept.",
    "If the new data are an edited copy, give --base with the file that you sent. Cleared cells "
    "then count as changes, and your own later changes stay.",
)
NOTE_DROPPED = Code(
    "merge-note-dropped",
    "warning",
    "A value was replaced, and its note has no value left to go with.",
    "Enter the note again if it still holds.",
)
NOT_REMOVED = Code(
    "merge-not-removed",
    "warning",
    "An edited copy lacks a taxon, a character or a state that is in use. It was kept.",
    "Delete it yourself if it should go.",
)
