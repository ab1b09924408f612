"""A specimen's label data, which its detail holds as "locality: Kew; country: UK"."""

import re
from collections.abc import Iterable

_FIELD = re.compile(r"(?:^|; )([^\W\d][^:;<>]{0,40}): ")


def joined_fields(fields: Iterable[tuple[str, str]]) -> str:
    """A semicolon that would start a false field inside a value becomes a comma."""

    def whole(value: str) -> str:
        return re.sub(r"; (?=[^\W\d][^:;<>]{0,40}: )", ", ", value)

    return "; ".join(f"{heading}: {whole(value)}".lstrip(": ") for heading, value in fields)


def parted_fields(detail: str) -> dict[str, str] | None:
    """By heading. None if it is free text, or gives a heading twice."""
    before, *parts = _FIELD.split(detail)
    fields = dict(zip(parts[::2], parts[1::2], strict=True))
    return fields if not before and 2 * len(fields) == len(parts) else None
