"""Data as compressed blocks of the page, which script/packing.js unpacks when they are needed.

A pack is gzip of: the length of some JSON in four bytes, the JSON, and the arrays it refers to.
"""

import gzip
from base64 import b64encode
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic_core import to_json

_ALIGNMENT = 8


def small(whole_numbers: ArrayLike) -> NDArray[Any]:
    """In the narrowest unsigned type that holds them."""
    array = np.asarray(whole_numbers, dtype=np.uint32)
    return array.astype(np.min_scalar_type(array.max(initial=0)))


def pack(name: str, content: object) -> str:
    arrays = bytearray()

    def refer(array: NDArray[Any]) -> dict[str, object]:
        arrays.extend(bytes(-len(arrays) % _ALIGNMENT))
        reference = {"array": array.dtype.name, "at": len(arrays), "length": array.size}
        arrays.extend(array.astype(array.dtype.newbyteorder("<")).tobytes())
        return reference

    text = to_json(content, fallback=refer, inf_nan_mode="null")
    text += b" " * (-(len(text) + 4) % _ALIGNMENT)
    packed = gzip.compress(len(text).to_bytes(4, "little") + text + arrays, 6, mtime=0)
    return block(name, b64encode(packed).decode())


def block(name: str, text: str) -> str:
    """`text` is of our own making, and holds no "<"."""
    return f'<script type="text/plain" id="data-{name}">{text}</script>'
