"""Scratch space, and the stages that take strings to results.

Other packages use an `Engine`, and give it a `Plan` of `Stage`s with a `Reader`.
"""

from typing import Any

from hmm_tagger.engine.engine import Engine
from hmm_tagger.storage.parts import Parts

__all__ = ["Engine", "engine_of", "parts_of"]


def engine_of(model: Any) -> Engine:
    """Return a `Model`'s engine, which is no part of the public interface."""
    return model._engine


def parts_of(model: Any) -> Parts:
    return engine_of(model).parts
