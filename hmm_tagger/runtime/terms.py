"""Terms: what search and keywords treat as one, though the segmenter's standard cuts it apart."""

import json
from array import array
from collections.abc import Mapping

from hmm_tagger.buffers import Arrays, json_array
from hmm_tagger.index import Index, build_index
from hmm_tagger.text.keys import keys_of

MOST_WORDS = 7  # in one term
VALUE_BITS = 36  # far more than a tag's number needs: 28 bits of key are enough, and zeros compress


class Terms:
    """`index[key]` is the place of a term's tag in `tags`, which starts with None."""

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self.index = Index(arrays, "terms", VALUE_BITS)
        self.tags: list[str | None] = json.loads(bytes(arrays["tags"]))

    @classmethod
    def of(cls, tag_by_term: Mapping[str, str | None]) -> "Terms":
        """A term without a tag is tagged in its context, as any word is."""
        tags = list(dict.fromkeys([None, *tag_by_term.values()]))
        values = array("Q", map(tags.index, tag_by_term.values()))
        index = build_index("terms", keys_of(list(tag_by_term)), values, VALUE_BITS)
        return cls({**index, "tags": json_array(tags)})

    def validate(self) -> None:
        if self.index.largest(0, VALUE_BITS) >= len(self.tags):
            raise ValueError("a term has a tag that does not exist")
