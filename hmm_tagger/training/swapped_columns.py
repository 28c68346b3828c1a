"""Checks that a corpus's words and tags are not swapped."""

import re

from hmm_tagger.errors import InputError
from hmm_tagger.formats.tags import UNIVERSAL_TAGS
from hmm_tagger.tagging.layout import MAX_TAGS

TAG_NAME = re.compile(r"[A-Z][A-Z$_-]*|[a-z]{1,4}|[A-Z][a-z]")
MIN_WORDS_TO_JUDGE = 30


def check_columns(tagged_words: list[tuple[str, str]]) -> None:
    """Refuse a corpus whose words look like tags: a small, closed set beside a large one."""
    words, tags = (set(column) for column in zip(*tagged_words, strict=True))
    looks_like_tags = sum(bool(TAG_NAME.fullmatch(word)) for word in words) >= 0.7 * len(words)
    is_lopsided = len(tags) >= max(2 * len(words), MIN_WORDS_TO_JUDGE)
    is_plain = len(tags) > len(words) and words <= UNIVERSAL_TAGS and not tags & UNIVERSAL_TAGS
    if is_plain or (is_lopsided and (looks_like_tags or len(tags) > MAX_TAGS)):
        word, tag = tagged_words[len(tagged_words) // 2]
        raise InputError(
            f"The corpus has {len(words):,} distinct words but {len(tags):,} tags, such as "
            f"{tag!r} for {word!r}: words and tags look swapped. Put each word before its tag."
        )
