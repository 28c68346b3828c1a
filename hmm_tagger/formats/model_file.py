"""A text model's file: a container with a description and the arrays of each part."""

from typing import Any

from hmm_tagger.buffers import Arrays
from hmm_tagger.errors import ModelError
from hmm_tagger.formats import container

KIND = "text"
FORMAT = 1

Parts = dict[str, Arrays]


def pack(description: dict[str, Any], parts: Parts) -> bytes:
    arrays = {f"{part}/{name}": a for part, table in parts.items() for name, a in table.items()}
    return container.pack({**description, "kind": KIND, "format": FORMAT}, arrays)


def parts_of(description: dict[str, Any], arrays: Arrays, name: str) -> Parts:
    """The arrays of each part of an opened container, if this version can read it."""
    version = description.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise ModelError(
            f"{name}: the model file has format {version}, and this hmm-tagger reads up to "
            f"{FORMAT}. Upgrade hmm-tagger."
        )
    if description.get("kind") != KIND or version != FORMAT:
        raise container.damaged(name, "its kind or format is unknown")
    parts: Parts = {}
    for key, array in arrays.items():
        part, _, array_name = key.partition("/")
        parts.setdefault(part, {})[array_name] = array
    return parts
