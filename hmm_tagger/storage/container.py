"""The array container: a safetensors file with a JSON description and a checksum."""

import json
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from hmm_tagger.base.buffers import Arrays, Buffer
from hmm_tagger.base.tensors import HEADER_START, METADATA_KEY, header_end, mapped, tensors_in
from hmm_tagger.errors import FileError, ModelError

ALIGNMENT = 16  # so that no slot of an index straddles two cache lines
MAX_HEADER_BYTES = 100_000_000  # safetensors' own limit

Description = dict[str, Any]


def pack(description: Description, arrays: Arrays) -> bytes:
    """The bytes of a file that holds one-dimensional `arrays`. Equal input gives equal bytes."""
    import numpy as np
    import safetensors.numpy

    tensors = {name: np.ascontiguousarray(array).reshape(-1) for name, array in arrays.items()}
    views = {name: tensor.data for name, tensor in tensors.items()}
    metadata = {"description": description, "crc32": _checksum(description, views)}
    content = safetensors.numpy.save(tensors, {METADATA_KEY: json.dumps(metadata, sort_keys=True)})
    end = header_end(content)
    header = content[HEADER_START:end] + b" " * (-end % ALIGNMENT)
    body = memoryview(content)[end:]
    return b"".join([len(header).to_bytes(HEADER_START, "little"), header, body])


def unpack(content: Buffer, name: str, *, verify: bool = True) -> tuple[Description, Arrays]:
    """The description in `content`, and views of its arrays. `name` is for messages."""
    if content[HEADER_START : HEADER_START + 1] != b"{" or header_end(content) > MAX_HEADER_BYTES:
        raise ModelError(f"{name}: not a model file. Make one with `hmm-tagger train`.")
    with refusing_damage(name):
        metadata, arrays = tensors_in(content)
        description = dict(metadata["description"])
        if verify and metadata["crc32"] != _checksum(description, arrays):
            raise ValueError("its checksum does not match")
    return description, arrays


def read(path: str | os.PathLike[str], *, shipped: bool = False) -> tuple[Description, Arrays]:
    """Open a container. A shipped one is mapped and trusted, and a user's is read and checked."""
    try:
        with open(path, "rb") as file:
            content = mapped(file) if shipped else file.read()
    except OSError as error:
        raise FileError(f"{path}: cannot be read: {error.strerror}. Check the path.") from None
    return unpack(content, str(path), verify=not shipped)


def check_format(description: Description, kind: str, newest: int, name: str) -> None:
    """Refuse a file unless it holds this `kind` of model in a format that this version reads."""
    version = description.get("format")
    if isinstance(version, int) and version > newest:
        raise ModelError(
            f"{name}: the model file has format {version}, and this hmm-tagger reads up to "
            f"{newest}. Upgrade hmm-tagger."
        )
    if description.get("kind") != kind or version not in range(1, newest + 1):
        raise ModelError(f"{name}: the file holds no {kind} model. Check the path.")


def damaged(name: str, cause: object) -> ModelError:
    """The error for a file that fails a check."""
    return ModelError(f"{name}: the model file is damaged ({cause}). Copy or train it again.")


@contextmanager
def refusing_damage(name: str) -> Iterator[None]:
    """Around code that reads a file's content: whatever it trips over is damage."""
    try:
        yield
    except ModelError:
        raise
    except (
        ValueError,
        TypeError,
        LookupError,
        AttributeError,
        OverflowError,
        RecursionError,
    ) as error:
        raise damaged(name, error) from None


def _checksum(description: Description, arrays: Arrays) -> int:
    checksum = zlib.crc32(json.dumps(description, sort_keys=True).encode())
    for name, array in sorted(arrays.items()):
        element = array.format.replace("l", "q").replace("L", "Q")  # NumPy's names for 64 bits
        checksum = zlib.crc32(f"{name} {element} {len(array)}".encode(), checksum)
        checksum = zlib.crc32(array, checksum)
    return checksum
