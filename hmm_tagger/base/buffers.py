"""Flat typed arrays for the hot loops.

They are memoryviews, not NumPy arrays: indexing one gives a plain int, which cannot overflow when
a loop runs uncompiled, and tagging starts without importing NumPy.
"""

import json
import zlib
from contextlib import suppress
from struct import calcsize
from typing import Any, TypeAlias

# The item type of each buffer is declared in the .pxd file of the module that uses it.
Buffer: TypeAlias = Any
Arrays: TypeAlias = dict[str, Buffer]

MAX_INFLATED_BYTES = 1 << 29


def zeros(typecode: Any, size: int) -> Buffer:
    """Return a writable array of `size` zeros; `typecode` is as in the `struct` module."""
    return memoryview(bytearray(size * calcsize(typecode))).cast(typecode)


def enlarged(old: Buffer, kept: int, size: int) -> Buffer:
    """Return a new array of `size` items, which starts with the first `kept` of the `old`."""
    view = memoryview(old)
    new = zeros(view.format, size)
    new[:kept] = view[:kept]
    return new


def flat(array: Buffer) -> Buffer:
    """Return a one-dimensional view of a C-contiguous NumPy array."""
    return memoryview(array.reshape(-1))


def json_array(value: Any) -> Buffer:
    """Return the bytes of `value` as JSON, which is how a model holds strings."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return memoryview(text.encode("utf-8", "surrogatepass"))


def deflated_json(value: Any) -> Buffer:
    """Return `value` as compressed JSON, which suits long lists of strings."""
    return memoryview(zlib.compress(json_array(value)))


def inflated_json(array: Buffer) -> Any:
    return json.loads(inflated(array))


def inflated(array: Buffer) -> bytes:
    """Decompress bytes. Raise ValueError if they are damaged, or hold more than any model does."""
    unpacker = zlib.decompressobj()
    with suppress(zlib.error):
        content = unpacker.decompress(array, MAX_INFLATED_BYTES)
        if unpacker.eof:
            return content
    raise ValueError("its counts cannot be unpacked")
