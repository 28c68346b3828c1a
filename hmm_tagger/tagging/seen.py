"""How often a tagger's training words had each tag, for explanations."""

from bisect import bisect_left
from heapq import nlargest

import numpy as np

from hmm_tagger.base.buffers import Arrays
from hmm_tagger.hmm.trigram_counts import TrigramCounts
from hmm_tagger.tagging.counts import STAND_INS, TagCounts

NEEDED = ("tagged_words", "observed", "expected", "totals")  # the rest is slow to unpack


class SeenTags:
    """`counts[n]` is how often training saw `tagged_words[n]`, which are folded and sorted."""

    def __init__(self, arrays: Arrays) -> None:
        stored = TagCounts.from_arrays({name: arrays[name] for name in NEEDED if name in arrays})
        triples = TrigramCounts.total([stored.observed, stored.expected, stored.totals])
        self.tagged_words = stored.tagged_words
        sums = np.bincount(triples.columns()[2], triples.values, len(self.tagged_words) + 1)
        self.counts: list[float] = sums[1:].tolist()

    def of(self, word: str) -> dict[str, float]:
        """Return the count of each tag that a folded word was seen with."""
        first, end = (bisect_left(self.tagged_words, (x,)) for x in (word, word + "\0"))
        return {self.tagged_words[n][1]: self.counts[n] for n in range(first, end)}

    def commonest_words(self, tag: str, limit: int) -> list[str]:
        """Return up to `limit` words that had `tag` most often."""
        pairs = zip(self.counts, self.tagged_words, strict=True)
        counted = ((n, word) for n, (word, own) in pairs if own == tag and word not in STAND_INS)
        return [word for _, word in nlargest(limit, counted)]
