"""A text model's file: a container with a description and the arrays of each part."""

from typing import Any

from hmm_tagger.base.buffers import Arrays
from hmm_tagger.storage import container

KIND = "text"
FORMAT = 4

ArraysByPart = dict[str, Arrays]


def pack(description: dict[str, Any], parts: ArraysByPart) -> bytes:
    arrays = {f"{part}/{name}": a for part, table in parts.items() for name, a in table.items()}
    return container.pack({**description, "kind": KIND, "format": FORMAT}, arrays)


def unpack(
    description: dict[str, Any], arrays: Arrays, name: str
) -> tuple[dict[str, Any], ArraysByPart]:
    """Return an opened container's description and each part's arrays."""
    container.check_format(description, KIND, FORMAT, name)
    parts: ArraysByPart = {}
    for key, array in arrays.items():
        part, _, array_name = key.partition("/")
        parts.setdefault(part, {})[array_name] = array
    if description["format"] == 1:
        from hmm_tagger.storage.migrations.counts_format_1 import with_deflated_counts

        parts = {part: with_deflated_counts(table) for part, table in parts.items()}
    return description, parts
