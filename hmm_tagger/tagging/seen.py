"""How often a tagger's training words had each tag, for explanations and keywords.

A summary, as each shipped model has, is read without NumPy, whose import would take as long as
all the rest of a short command.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from heapq import nlargest
from itertools import accumulate
from typing import Any

from hmm_tagger.base.buffers import Arrays, Buffer, inflated, inflated_json


class SeenTags:
    """Training saw tagged word `ids[n]` `counts[n]` times. Ids count `words` and `tags` from 1."""

    def __init__(self, arrays: Arrays) -> None:
        self.words, self.tags = inflated_json(arrays["tagged_words"])  # folded, and in order
        if "observed" in arrays or "expected" in arrays:
            self.ids, self.counts = _summed_triples(arrays, len(self.words))
        else:
            self.ids, self.counts = _totals(inflated(arrays["totals"]))

    def __iter__(self) -> Iterator[tuple[str, str, float]]:
        """Yield each word with one of its tags, and the count of the two."""
        by_id = [0.0] * (len(self.words) + 1)
        for number, count in zip(self.ids, self.counts, strict=True):
            by_id[number] = count
        return zip(self.words, self.tags, by_id[1:], strict=True)

    def of(self, word: str) -> dict[str, float]:
        """Return the count of each tag that a folded word was seen with."""
        first = bisect_right(self.ids, bisect_left(self.words, word))
        end = bisect_right(self.ids, bisect_right(self.words, word))
        return {self.tags[self.ids[n] - 1]: self.counts[n] for n in range(first, end)}

    def commonest_words(self, tag: str, limit: int) -> list[str]:
        """Return up to `limit` words that had `tag` most often."""
        return [word for _, word in nlargest(limit, self._by_tag.get(tag, ()))]

    @cached_property
    def _by_tag(self) -> dict[str, list[tuple[float, str]]]:
        from hmm_tagger.tagging.counts import STAND_INS  # it needs NumPy

        by_tag: dict[str, list[tuple[float, str]]] = {}
        for word, tag, count in self:
            if word not in STAND_INS:
                by_tag.setdefault(tag, []).append((count, word))
        return by_tag


def _summed_triples(arrays: Arrays, last_id: int) -> tuple[Sequence[int], Sequence[float]]:
    """Return every id, and the sum of the triples that end in each."""
    import numpy as np

    from hmm_tagger.hmm.trigram_counts import TrigramCounts

    names = (name for name in ("observed", "expected", "totals") if name in arrays)
    triples = TrigramCounts.total([TrigramCounts.from_arrays(arrays, name) for name in names])
    counts = np.bincount(triples.columns()[2], triples.values, last_id + 1)
    return range(last_id + 1), counts.tolist()


def _totals(planes: bytes) -> tuple[Sequence[int], Sequence[float]]:
    """Return the ids and counts in a summary's `totals`, laid out by `TrigramCounts.arrays`."""
    rows = len(planes) // 16

    def column(number: int, typecode: Any) -> Buffer:
        cells = bytearray(4 * rows)
        for byte in range(4):
            start = (4 * number + byte) * rows
            cells[byte::4] = planes[start : start + rows]
        return memoryview(cells).cast(typecode)

    return list(accumulate(column(2, "i"))), column(3, "f")
