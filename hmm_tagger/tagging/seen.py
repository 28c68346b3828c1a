"""How often a tagger's training words had each tag, for explanations."""

from bisect import bisect_left, bisect_right
from heapq import nlargest

import numpy as np

from hmm_tagger.base.buffers import Arrays, inflated_json
from hmm_tagger.hmm.trigram_counts import TrigramCounts
from hmm_tagger.tagging.counts import STAND_INS


class SeenTags:
    """Training saw `words[n]` with `tags[n]` `counts[n]` times. Words are folded and sorted."""

    def __init__(self, arrays: Arrays) -> None:
        """Unpack only what is needed, since all of `TagCounts` takes several times as long."""
        self.words, self.tags = inflated_json(arrays["tagged_words"])
        names = (name for name in ("observed", "expected", "totals") if name in arrays)
        triples = TrigramCounts.total([TrigramCounts.from_arrays(arrays, x) for x in names])
        self.counts = np.bincount(triples.columns()[2], triples.values, len(self.words) + 1)[1:]

    def of(self, word: str) -> dict[str, float]:
        """Return the count of each tag that a folded word was seen with."""
        run = slice(bisect_left(self.words, word), bisect_right(self.words, word))
        return dict(zip(self.tags[run], self.counts[run].tolist(), strict=True))

    def commonest_words(self, tag: str, limit: int) -> list[str]:
        """Return up to `limit` words that had `tag` most often."""
        rows = zip(self.counts.tolist(), self.words, self.tags, strict=True)
        counted = ((n, word) for n, word, own in rows if own == tag and word not in STAND_INS)
        return [word for _, word in nlargest(limit, counted)]
