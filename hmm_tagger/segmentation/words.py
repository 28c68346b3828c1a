"""The words that a segmenter knows. Their keys are all that it needs, so no spelling is kept."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from hmm_tagger.base.buffers import Arrays, flat
from hmm_tagger.base.index import build_index
from hmm_tagger.hmm.trigram_counts import Array
from hmm_tagger.segmentation.layout import WORD_KEY_BITS
from hmm_tagger.text.keys import keys_of

KEY_MASK = (1 << WORD_KEY_BITS) - 1
VALUE_BITS = 64 - WORD_KEY_BITS  # all zero
EMPTY_SLOT = KEY_MASK << VALUE_BITS  # as `build_index` leaves it
ALWAYS = np.inf  # the count of a word that is not to be pruned


@dataclass(frozen=True, eq=False)
class WordCounts:
    """Sorted, distinct keys of words, and how often each was seen."""

    keys: Array
    values: Array

    @classmethod
    def of(cls, words: Iterable[str]) -> Self:
        counts = Counter(words)
        keys = np.frombuffer(keys_of(list(counts)), np.uint64) & KEY_MASK
        return cls._added(keys, np.fromiter(counts.values(), float, len(counts)))

    @classmethod
    def total(cls, parts: Sequence[Self]) -> Self:
        keys = np.concatenate([part.keys for part in parts])
        return cls._added(keys, np.concatenate([part.values for part in parts]))

    @classmethod
    def _added(cls, keys: Array, values: Array) -> Self:
        distinct, indices = np.unique(keys, return_inverse=True)
        return cls(distinct, np.bincount(indices, values, len(distinct)))

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        """Read a model's words, with counts that keep them known whatever is added."""
        slots = np.frombuffer(arrays["words.slots"], np.uint64)
        slots = slots[slots != EMPTY_SLOT]
        return cls(np.sort(slots >> VALUE_BITS), np.full(len(slots), ALWAYS))

    def arrays(self) -> Arrays:
        """Return the index `words`. A slot holds all of its key, so the keys can be read back."""
        return build_index("words", flat(self.keys), flat(np.zeros_like(self.keys)), VALUE_BITS)

    def __len__(self) -> int:
        return len(self.keys)

    def scaled(self, weight: float) -> Self:
        return type(self)(self.keys, self.values * weight)

    def commonest(self, limit: int) -> Self:
        """Keep at most `limit` words besides those that always stay. Ties stay or go together."""
        counts = self.values[self.values < ALWAYS]
        if len(counts) <= limit:
            return self
        return self.more_than(np.partition(counts, -limit - 1)[-limit - 1])

    def more_than(self, count: float) -> Self:
        kept = self.values > count
        return type(self)(self.keys[kept], self.values[kept])
