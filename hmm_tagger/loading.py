"""Opens a model by name or by path."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Literal, TypeVar, overload

from hmm_tagger.errors import FileError, InputTypeError, ModelError
from hmm_tagger.model import Model, checked_model
from hmm_tagger.storage import container
from hmm_tagger.storage.parts import SHIPPED, checked_parts, shipped_parts

if TYPE_CHECKING:
    from hmm_tagger.textbook import HMM

    Kind = TypeVar("Kind", Model, HMM)


@overload
def load(name: Literal["en", "en-ptb", "zh", "zh-ud"] = "en") -> Model: ...
@overload
def load(name: str | os.PathLike[str]) -> Model | HMM: ...
@overload
def load(name: str | os.PathLike[str], kind: type[Kind]) -> Kind: ...


def load(name: str | os.PathLike[str] = "en", kind: type | None = None) -> Model | HMM:
    """Open a shipped model ("en", "en-ptb", "zh" or "zh-ud"), or the one in the file `name`.

    A file holds a `Model` or a textbook `HMM`. With one of these as `kind`, the other is refused.
    """
    if not isinstance(name, str | os.PathLike):
        raise InputTypeError(f"{name!r:.40} is not a model's name or path. Give a string.")
    if not isinstance(kind, type | None):
        raise InputTypeError(f"kind is {kind!r:.40}. Give the class Model or HMM.")
    model = Model(shipped_parts(str(name))) if name in SHIPPED else _from_file(os.fspath(name))
    if kind and not isinstance(model, kind):
        raise ModelError(
            f"{name}: it holds {model!r}, where the class {kind.__name__} is wanted. "
            "Name another model."
        )
    return model


def _from_file(path: str) -> Model | HMM:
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

    return HMM.load(path)
