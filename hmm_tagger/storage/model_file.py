"""A text model's file: a container with a description and the arrays of each part."""

from typing import Any

from hmm_tagger.buffers import Arrays
from hmm_tagger.storage import container

KIND = "text"
FORMAT = 1

ArraysByPart = dict[str, Arrays]


def pack(description: dict[str, Any], parts: ArraysByPart) -> bytes:
    arrays = {f"{part}/{name}": a for part, table in parts.items() for name, a in table.items()}
    return container.pack({**description, "kind": KIND, "format": FORMAT}, arrays)


def parts_of(description: dict[str, Any], arrays: Arrays, name: str) -> ArraysByPart:
    """The arrays of each part of an opened container, if this version can read it."""
    container.check_format(description, KIND, FORMAT, name)
    parts: ArraysByPart = {}
    for key, array in arrays.items():
        part, _, array_name = key.partition("/")
        parts.setdefault(part, {})[array_name] = array
    return parts
