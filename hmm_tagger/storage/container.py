"""The array container: a safetensors file with a JSON description and a checksum."""

import json
import os
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import combinations, islice
from typing import Any

from hmm_tagger.base.buffers import Arrays, Buffer
from hmm_tagger.base.tensors import HEADER_START, METADATA_KEY, header_end, mapped, tensors_in
from hmm_tagger.errors import FileError, ModelError

ALIGNMENT = 16  # so that no slot of an index straddles two cache lines
MAX_HEADER_BYTES = 100_000_000  # safetensors' own limit
MISNAMING_FORMATS = (1, 2, 3)
MAX_MISNAMINGS = 256  # A model of format 3 has up to eight 32-bit arrays.

Description = dict[str, Any]


def pack(description: Description, arrays: Arrays) -> bytes:
    """Return a file that holds one-dimensional `arrays`. Equal input gives equal bytes."""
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
    """Return the description in `content`, and views of its arrays. `name` is for messages."""
    if content[HEADER_START : HEADER_START + 1] != b"{" or header_end(content) > MAX_HEADER_BYTES:
        raise ModelError(f"{name}: not a model file. Make one with `hmm-tagger train`.")
    with refusing_damage(name):
        metadata, arrays = tensors_in(content)
        description = dict(metadata["description"])
        if verify and metadata["crc32"] not in _valid_checksums(description, arrays):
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


@contextmanager
def refusing_damage(name: str) -> Iterator[None]:
    """Wrap code that reads a file's content, to report whatever it trips over as damage."""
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
        raise ModelError(
            f"{name}: the model file is damaged ({error}). Copy or train it again."
        ) from None


def _checksum(description: Description, arrays: Arrays, misnamed: Collection[str] = ()) -> int:
    """Return the checksum, which takes the items of the `misnamed` arrays for 64 bits."""
    checksum = zlib.crc32(json.dumps(description, sort_keys=True).encode())
    for name, array in sorted(arrays.items()):
        typecode = array.format
        if typecode in "lL" or name in misnamed:  # C's `long` has 32 bits on Windows.
            signed = "q" if array.itemsize == 8 or name in misnamed else "i"
            typecode = signed if typecode.islower() else signed.upper()
        checksum = zlib.crc32(f"{name} {typecode} {len(array)}".encode(), checksum)
        checksum = zlib.crc32(array, checksum)
    return checksum


def _valid_checksums(description: Description, arrays: Arrays) -> Iterator[int]:
    """Yield the checksum, and then those that an older release may have written on Windows.

    It took each 32-bit array that NumPy had made for one of 64 bits, and no file says which.
    """
    yield _checksum(description, arrays)
    if description.get("format") in MISNAMING_FORMATS:
        narrow = [name for name, array in arrays.items() if array.format in "iI"]
        choices = (x for n in range(len(narrow), 0, -1) for x in combinations(narrow, n))
        for misnamed in islice(choices, MAX_MISNAMINGS):
            yield _checksum(description, arrays, misnamed)
