"""Views of the arrays in a safetensors file.

The safetensors library would copy each array and import NumPy, which takes longer than all the
rest of loading a model.
"""

import json
import mmap
from typing import Any, BinaryIO

from hmm_tagger.base.buffers import Arrays, Buffer

METADATA_KEY = "hmm-tagger"
TYPECODES = {
    "U8": "B", "U16": "H", "U32": "I", "U64": "Q",
    "I8": "b", "I16": "h", "I32": "i", "I64": "q", "F32": "f", "F64": "d",
}  # fmt: skip
HEADER_START = 8  # after the header's length, a little-endian 64-bit integer


def mapped(file: BinaryIO) -> Buffer:
    """Map a shipped file into memory. A user's might be copied over, which would crash us."""
    return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


def header_end(content: Buffer) -> int:
    return HEADER_START + int.from_bytes(content[:HEADER_START], "little")


def tensors_in(content: Buffer) -> tuple[dict[str, Any], Arrays]:
    """Return our metadata, and the one-dimensional arrays."""
    view, end = memoryview(content), header_end(content)
    header = json.loads(bytes(view[HEADER_START:end]))
    metadata = json.loads(header.pop("__metadata__")[METADATA_KEY])
    return metadata, {key: _array(view[end:], entry) for key, entry in header.items()}


def _array(body: memoryview, entry: dict[str, Any]) -> Buffer:
    start, end = entry["data_offsets"]
    if not 0 <= start <= end <= len(body):
        raise ValueError("it is cut short")
    array = body[start:end].cast(TYPECODES[entry["dtype"]])  # type: ignore[call-overload]
    if entry["shape"] != [len(array)] or start % array.itemsize:
        raise ValueError("an array has the wrong size")
    return array
