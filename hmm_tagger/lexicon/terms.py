"""Holds listed terms, such as 人工智能, which the segmenter's standard cuts apart."""

import json
from array import array
from collections.abc import Mapping

from hmm_tagger.base.buffers import Arrays, json_array
from hmm_tagger.base.index import Index, build_index
from hmm_tagger.base.sieve import Sieve, sieve_bits
from hmm_tagger.text.keys import keys_of, prefix_keys_of

MOST_WORDS = 7  # in one term
LONGEST_INNER_WORD = 8  # characters, of a word or term that search finds inside a longer word
VALUE_BITS = 40  # far more than a tag's number needs: 24 bits of key are enough, and zeros compress
OPENING_BITS = 23  # of a key, for its index in `openings`: about one bit in ten is then set


class Terms:
    """A model's terms. `index[key]` is the index of a term's tag in `tags`, whose first is None.

    The sieve `openings` passes each term and each prefix of one.
    """

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self.index = Index(arrays, "terms", VALUE_BITS)
        self.openings = Sieve(arrays["openings"])
        self.tags: list[str | None] = json.loads(bytes(arrays["tags"]))

    @classmethod
    def of(cls, tag_by_term: Mapping[str, str | None]) -> "Terms":
        """Build the table. A term without a tag is tagged in its context, as any word is."""
        tags = list(dict.fromkeys([None, *tag_by_term.values()]))
        values = array("Q", map(tags.index, tag_by_term.values()))
        keys = keys_of(list(tag_by_term))
        openings = sieve_bits(array("Q", [*keys, *prefix_keys_of(list(tag_by_term))]), OPENING_BITS)
        index = build_index("terms", keys, values, VALUE_BITS)
        return cls({**index, "openings": openings, "tags": json_array(tags)})

    def validate(self) -> None:
        if len(self.arrays["openings"]) != 1 << OPENING_BITS - 3:
            raise ValueError("the terms' openings have the wrong size")
        if self.index.largest(0, VALUE_BITS) >= len(self.tags):
            raise ValueError("a term has a tag that does not exist")
