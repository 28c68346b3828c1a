"""A textbook HMM's file: a container, or JSON that a person can write."""

import json
from collections.abc import Callable
from typing import Any, TypeVar

from hmm_tagger.errors import Error, InputError, InputTypeError, ModelError
from hmm_tagger.formats.files import (
    StrPath,
    TextFile,
    as_paths,
    atomic_write,
    text_suffix,
    write_text,
)
from hmm_tagger.storage import container

Made = TypeVar("Made")

KIND = "textbook"
FORMAT = 1
TABLES = ("start", "transitions", "emissions")
NAMES = ("states", "symbols", "unknown")


def is_json(path: StrPath) -> bool:
    return text_suffix(path) == ".json"


def write(path: StrPath, fields: dict[str, Any]) -> None:
    """`fields` has the NumPy arrays of TABLES, and the NAMES or None."""
    names = {key: fields[key] for key in NAMES if fields[key] is not None}
    description = {"kind": KIND, "format": FORMAT, **names}
    if is_json(as_paths([path])[0]):
        description |= {key: fields[key].tolist() for key in TABLES}
        lines = (f'  "{key}": {json.dumps(value)}' for key, value in description.items())
        with write_text(path) as file:
            file.write(("{\n" + ",\n".join(lines) + "\n}\n").encode())
    else:
        with atomic_write(path) as file:
            file.write(container.pack(description, {key: fields[key] for key in TABLES}))


def read(path: StrPath, make: Callable[..., Made]) -> Made:
    """Call `make` with the TABLES and NAMES in a file."""
    (name,) = as_paths([path])
    fields = _json_fields(name) if is_json(name) else _container_fields(name)
    try:
        return make(**{key: fields.get(key) for key in (*TABLES, *NAMES)})
    except (InputError, InputTypeError) as error:
        raise ModelError(f"{name}: {error}") from None


def _json_fields(name: str) -> dict[str, Any]:
    try:
        value = json.loads("".join(TextFile(name).blocks()))
    except Error:  # Ours are ValueErrors too, and already say what is wrong.
        raise
    except (ValueError, RecursionError) as error:
        raise ModelError(f"{name}: not valid JSON ({error}). Mend it there.") from None
    fields = {key.lower(): x for key, x in value.items()} if isinstance(value, dict) else {}
    container.check_format({"kind": KIND, "format": FORMAT, **fields}, KIND, FORMAT, name)
    if missing := [key for key in TABLES if key not in fields]:
        raise ModelError(
            f'{name}: "{missing[0]}" is missing. Write an object with {", ".join(TABLES)}.'
        )
    return fields


def _container_fields(name: str) -> dict[str, Any]:
    import numpy as np

    description, arrays = container.read(name)
    container.check_format(description, KIND, FORMAT, name)
    with container.refusing_damage(name):
        start, *matrices = (np.asarray(arrays[key]) for key in TABLES)
        tables = [start, *(matrix.reshape(len(start), -1) for matrix in matrices)]
    return description | dict(zip(TABLES, tables, strict=True))
