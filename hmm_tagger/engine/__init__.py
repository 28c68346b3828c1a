"""Scratch space, and the stages that take strings to results."""

from typing import Any

from hmm_tagger.storage.parts import Parts


def parts_of(model: Any) -> Parts:
    """What a `Model` is made of. It is no part of the public interface."""
    return model._parts
