"""Annotating passages, of which some are raw text and some are already split into words."""

from hmm_tagger.document import Passage, Token
from hmm_tagger.engine import batches
from hmm_tagger.engine.fixed_tags import kept_tag_numbers
from hmm_tagger.engine.results import TokenReader
from hmm_tagger.engine.steps import TAGGING
from hmm_tagger.engine.workspace import Pool
from hmm_tagger.storage.parts import Parts


def annotate(
    pool: Pool, parts: Parts, passages: list[Passage], steps: int, keep_tags: bool
) -> list[list[Token]]:
    """The tokens of each passage. Each kind goes in batches of its own, and the order is kept."""
    texts = [passage.text or "" for passage in passages if not passage.words]
    split = [passage.placed() for passage in passages if passage.words]
    tagger, user_words = parts.tagger, parts.user_words
    fixed = None
    if keep_tags and tagger:
        labels = user_words.label_names if user_words else tagger.tags
        fixed = kept_tag_numbers(tagger, labels, split)
    of_texts = iter(batches.process_all(pool, texts, steps, TokenReader))
    of_words = iter(batches.annotate_words(pool, split, steps & TAGGING, fixed))
    return [next(of_words if passage.words else of_texts) for passage in passages]
