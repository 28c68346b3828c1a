"""Finds which words, and which short stretches inside them, are known words or terms."""

from hmm_tagger.buffers import zeros
from hmm_tagger.index import Index, extend
from hmm_tagger.runtime.terms import LONGEST_INNER_WORD
from hmm_tagger.text.text import Text
from hmm_tagger.text.traits import DIGIT, PADDING, SPACED
from hmm_tagger.text.words import Words

BLOCK = 256  # stretches looked up together


class Listing:
    """Scratch space. Search asks about most stretches, and in blocks their cache misses overlap.

    lengths[position]   has bit n set if the n characters from here are listed
    """

    def __init__(self, known: Index, terms: Index | None, text: Text, words: Words) -> None:
        self.known = known
        self.terms = terms
        self.text = text
        self.words = words
        size = BLOCK + LONGEST_INNER_WORD
        self.keys, self.found = zeros("Q", size), zeros("q", size)
        self.starts, self.sizes = zeros("i", size), zeros("i", size)
        self.count = 0
        self._grow(256)

    def find(self) -> int:
        if self.text.length > len(self.lengths):
            self._grow(2 * self.text.length)
        for position in range(self.text.length):
            self.lengths[position] = 0
        for word in range(self.words.count):
            first, last = self.words.starts[word], self.words.ends[word] - 1
            for start in range(first, last):
                if start == first or not self._is_glued(start):
                    self._ask_from(start, min(last + 1, start + LONGEST_INNER_WORD))
        self._answer()
        return 0

    def has(self, start: int, end: int) -> bool:
        """For a stretch of one word, of two to LONGEST_INNER_WORD characters."""
        return bool(self.lengths[start] >> end - start & 1)

    def _is_glued(self, position: int) -> bool:
        """Whether a position is inside a number or a Latin word, where no word starts."""
        before, after = self.text.traits[position - 1], self.text.traits[position]
        return bool(before & (SPACED | DIGIT) and after & (SPACED | DIGIT))

    def _ask_from(self, start: int, limit: int) -> None:
        key = 0
        count = self.count
        for position in range(start, limit):
            if self.text.folded[position] != PADDING:
                key = extend(key, self.text.folded[position])
            self.keys[count] = key
            self.starts[count], self.sizes[count] = start, position + 1 - start
            count += position > start
        self.count = count
        if count >= BLOCK:
            self._answer()

    def _answer(self) -> None:
        self._strike_off(self.known)
        if self.terms is not None:
            self._strike_off(self.terms)
        self.count = 0

    def _strike_off(self, table: Index) -> None:
        """Mark the stretches that a table has, and keep only the others."""
        table.get_all(self.keys, self.found, self.count)
        kept = 0
        for item in range(self.count):
            is_listed = self.found[item] >= 0
            self.lengths[self.starts[item]] |= is_listed << self.sizes[item]
            self.keys[kept] = self.keys[item]
            self.starts[kept], self.sizes[kept] = self.starts[item], self.sizes[item]
            kept += not is_listed
        self.count = kept

    def _grow(self, count: int) -> int:
        self.lengths = zeros("H", count)
        return 0
