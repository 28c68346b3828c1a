"""Opens a model by name or by path."""

import os
from typing import cast

from hmm_tagger.errors import FileError, InputTypeError
from hmm_tagger.model import Model, checked_model
from hmm_tagger.storage import container
from hmm_tagger.storage.parts import SHIPPED, checked_parts, shipped_parts


def load(name: str | os.PathLike[str] = "en") -> Model:
    """A shipped model ("en", "en-ptb", "zh" or "zh-ud"), or the one in a file.

    A textbook model's file gives an `HMM`. Type checkers see that only through `HMM.load`.
    """
    if not isinstance(name, str | os.PathLike):
        raise InputTypeError(f"{name!r:.40} is not a model's name or path. Give a string.")
    if name in SHIPPED:
        return Model(shipped_parts(str(name)))
    path = os.fspath(name)
    if not os.path.exists(path):
        raise FileError(
            f"{path}: there is no such model. Give the path of a model file, or one of "
            f"{', '.join(SHIPPED)}."
        )
    from hmm_tagger.storage import hmm_file

    if not hmm_file.is_json(path):
        description, arrays = container.read(path)
        if description.get("kind") != hmm_file.KIND:
            return checked_model(checked_parts(description, arrays, path), path)
    from hmm_tagger.textbook import HMM

    return cast(Model, HMM.load(path))
