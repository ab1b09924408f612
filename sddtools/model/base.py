"""What every type of the model shares."""

from msgspec import Struct


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A frozen value. Field names are stored in users' files, so renaming one is a migration."""
