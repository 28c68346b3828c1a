"""How often a tagger's training words had each tag, for explanations.

An explanation needs the counts of only a few words. Importing NumPy and parsing every word would
take as long as all the rest of the command. A summary, as each shipped model has, needs neither.
"""

import json
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from heapq import nlargest
from itertools import accumulate, islice
from typing import Any

from hmm_tagger.base.buffers import Arrays, Buffer, inflated, inflated_json

BLOCK = 512  # bytes of JSON, before each of which the quotes are counted
QUOTE = re.compile(b'"')


class SeenTags:
    """Training saw tagged word `ids[n]` `counts[n]` times. Ids count the tagged words from 1."""

    def __init__(self, arrays: Arrays) -> None:
        self.packed = arrays["tagged_words"]  # the folded words in order, and then their tags
        strings, self.string_at = _indexed_strings(inflated(self.packed))
        self.size = strings // 2
        if "observed" in arrays or "expected" in arrays:
            self.ids, self.counts = _summed_triples(arrays, self.size)
        else:
            self.ids, self.counts = _totals(inflated(arrays["totals"]))

    def of(self, word: str) -> dict[str, float]:
        """Return the count of each tag that a folded word was seen with."""
        first, end = (
            bisect_right(self.ids, search(range(self.size), word, key=self.string_at))
            for search in (bisect_left, bisect_right)
        )
        run = zip(self.ids[first:end], self.counts[first:end], strict=True)
        return {self.string_at(self.size + number - 1): count for number, count in run}

    def commonest_words(self, tag: str, limit: int) -> list[str]:
        """Return up to `limit` words that had `tag` most often."""
        return [word for _, word in nlargest(limit, self._by_tag.get(tag, ()))]

    @cached_property
    def _by_tag(self) -> dict[str, list[tuple[float, str]]]:
        from hmm_tagger.tagging.counts import STAND_INS  # it needs NumPy

        words, tags = inflated_json(self.packed)
        by_tag: dict[str, list[tuple[float, str]]] = {}
        for number, count in zip(self.ids, self.counts, strict=True):
            if number and words[number - 1] not in STAND_INS:
                by_tag.setdefault(tags[number - 1], []).append((count, words[number - 1]))
        return by_tag


def _indexed_strings(content: bytes) -> tuple[int, Callable[[int], str]]:
    """Return the number of strings in some JSON, and a function that parses only the nth."""
    # Once quotes and backslashes within strings are spelt as numbers, each string has two quotes.
    content = re.sub(rb'\\(["\\])', lambda found: b"\\u%04x" % ord(found[1]), content)
    counts = (content.count(b'"', start, start + BLOCK) for start in range(0, len(content), BLOCK))
    quotes_before = list(accumulate(counts, initial=0))

    @cache
    def string_at(index: int) -> str:
        block = bisect_right(quotes_before, 2 * index) - 1
        skipped = 2 * index - quotes_before[block]
        opening, closing = islice(QUOTE.finditer(content, block * BLOCK), skipped, skipped + 2)
        return json.loads(content[opening.start() : closing.end()])

    return quotes_before[-1] // 2, string_at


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
