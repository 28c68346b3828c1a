"""Reads batches in which some texts are raw, some are split into words and some are missing."""

from collections.abc import Iterator
from typing import Any

from hmm_tagger.document import Passage, as_list, as_text
from hmm_tagger.engine.engine import Engine
from hmm_tagger.engine.fixed_tags import kept_tag_numbers
from hmm_tagger.engine.stage import Plan

MISSING_TYPES = ("NoneType", "NAType", "NaTType")  # the last two are those of pandas


def as_documents(column: Any) -> Iterator[Passage | str]:
    """Yield each text or `Passage` of a list or a data frame's column, and "" for a missing one."""
    column = as_list(column, "texts", "strings")
    if hasattr(column, "to_list"):  # This is far quicker than walking through a Series.
        column = column.to_list()
    for index, value in enumerate(column):
        if type(value) is str or type(value) is Passage:
            yield value
        elif type(value).__name__ in MISSING_TYPES or (isinstance(value, float) and value != value):
            yield ""
        else:
            yield as_text(value, index)


def read_mixed(
    engine: Engine, passages: list[Passage], raw: Plan, given: Plan, keep_tags: bool = False
) -> list[list[Any]]:
    """Return the results of each passage, in order. Each kind goes in batches of its own."""
    texts = [passage.text or "" for passage in passages if not passage.words]
    split = [passage.placed() for passage in passages if passage.words]
    fixed = None
    if keep_tags and engine.parts.tagger:
        fixed = kept_tag_numbers(engine.parts.tagger, engine.parts.labels(), split)
    of_texts = iter(engine.read_all(raw, texts))
    of_words = iter(engine.read_passages(given, split, fixed))
    return [next(of_words if passage.words else of_texts) for passage in passages]
