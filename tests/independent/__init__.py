"""Second opinions on files. Nothing here may import sddtools."""

from collections import Counter


def mismatches(source: Counter, returned: Counter) -> list[str]:
    if dict(source) == dict(returned):
        return []
    lost = [f"lost {fact!r}" for fact in source - returned]
    return lost + [f"gained {fact!r}" for fact in returned - source]
