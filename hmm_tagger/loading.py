"""Opens a model by name or by path."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hmm_tagger.errors import FileError, InputTypeError
from hmm_tagger.formats import container
from hmm_tagger.model import Model
from hmm_tagger.pipeline.parts import SHIPPED, checked_parts, shipped_parts


def load(name: str | os.PathLike[str] = "en") -> Model:
    """A shipped model ("en", "en-ptb", "zh" or "zh-ud"), or the one in a file."""
    if not isinstance(name, str | os.PathLike):
        raise InputTypeError(f"{name!r:.40} is not a model's name or path. Give a string.")
    if name in SHIPPED:
        return Model(shipped_parts(str(name)))
    if not os.path.exists(name):
        raise FileError(
            f"{os.fspath(name)}: there is no such model. Give the path of a model file, or one of "
            f"{', '.join(SHIPPED)}."
        )
    return Model(checked_parts(*container.read(Path(name)), os.fspath(name)))
