"""What a format cannot say natively, found by comparison and put back by content.

A writer writes what its format can say, reads that back, and calls `find_remainder` on the
two. Whatever the writer or the reader lost is therefore in the remainder, and nothing else is.
A reader calls `apply_remainder`, which leaves alone anything that was edited in between.
"""

from .apply import apply_remainder
from .find import find_remainder
from .losses import count_losses
from .private import apply_private, write_private
from .types import VERSION, CellChange, Change, Entry, Remainder
