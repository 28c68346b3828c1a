"""Passages, of which some are raw text and some are already split into words."""

from typing import Any

from hmm_tagger.document import Passage
from hmm_tagger.engine.engine import Engine
from hmm_tagger.engine.fixed_tags import kept_tag_numbers
from hmm_tagger.engine.stage import Plan


def read_mixed(
    engine: Engine, passages: list[Passage], raw: Plan, given: Plan, keep_tags: bool = False
) -> list[list[Any]]:
    """The results of each passage. Each kind goes in batches of its own, and the order is kept."""
    texts = [passage.text or "" for passage in passages if not passage.words]
    split = [passage.placed() for passage in passages if passage.words]
    fixed = None
    if keep_tags and engine.parts.tagger:
        fixed = kept_tag_numbers(engine.parts.tagger, engine.parts.labels(), split)
    of_texts = iter(engine.read_all(raw, texts))
    of_words = iter(engine.read_passages(given, split, fixed))
    return [next(of_words if passage.words else of_texts) for passage in passages]
