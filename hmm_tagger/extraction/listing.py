"""Finds which words, and which short stretches in and between them, are known words or terms."""

from typing import Any

from hmm_tagger.base.buffers import zeros
from hmm_tagger.base.index import Index
from hmm_tagger.engine.stage import Plan, Stage
from hmm_tagger.lexicon.terms import LONGEST_INNER_WORD
from hmm_tagger.text.keys import read_keys
from hmm_tagger.text.traits import DIGIT, HAN, SPACED
from hmm_tagger.text.words import Words

BLOCK = 256  # stretches looked up together


class Listing(Stage):
    """Search asks about most stretches, and in blocks their cache misses overlap.

    lengths[position]   has bit n set if the n characters from here are listed
    asked               the stretches of the current block
    """

    def __init__(self, workspace: Any) -> None:
        super().__init__(workspace)
        self.known = workspace.lexicon.known
        self.terms = workspace.lexicon.terms
        self.asked = Words()
        self.asked.reserve(BLOCK)
        self.keys, self.found = zeros("Q", BLOCK), zeros("q", BLOCK)
        self._grow(256)

    def run(self, plan: Plan) -> int:
        if self.text.length > len(self.lengths):
            self._grow(2 * self.text.length)
        for position in range(self.text.length):
            self.lengths[position] = 0
        for word in range(self.words.count):
            start, end = self.words.starts[word], self.words.ends[word]
            if end - start > 2:
                self._ask_within(start, end)
            else:
                self._ask(start, end, end - start == 2)
        for word in range(1, self.words.count):
            start, end = self.words.starts[word - 1], self.words.ends[word]
            are_han = self.text.traits[start] & self.text.traits[end - 1] & HAN != 0
            self._ask(start, end, are_han & (end - start == 2))
        self._answer()
        return 0

    def has(self, start: int, end: int) -> bool:
        """For two to LONGEST_INNER_WORD characters of one word, or two lone Han characters."""
        return bool(self.lengths[start] >> end - start & 1)

    def _ask_within(self, first: int, limit: int) -> None:
        for start in range(first, limit - 1):
            if start == first or not self._is_glued(start):
                for end in range(start + 2, min(start + LONGEST_INNER_WORD, limit) + 1):
                    self._ask(start, end, end == limit or not self._is_glued(end))

    def _is_glued(self, position: int) -> bool:
        """Whether a position is inside a number or a Latin word, where no word starts or ends."""
        before, after = self.text.traits[position - 1], self.text.traits[position]
        return bool(before & (SPACED | DIGIT) and after & (SPACED | DIGIT))

    def _ask(self, start: int, end: int, is_wanted: bool) -> None:
        """Always written, and kept only if wanted: a branch could not be predicted."""
        self.asked.starts[self.asked.count], self.asked.ends[self.asked.count] = start, end
        self.asked.count += is_wanted
        if self.asked.count == BLOCK:
            self._answer()

    def _answer(self) -> None:
        read_keys(self.text, self.asked, False, self.keys)
        self._strike_off(self.known)
        if self.terms is not None:
            self._strike_off(self.terms)
        self.asked.clear()

    def _strike_off(self, table: Index) -> None:
        """Mark the stretches that a table has, and keep only the others."""
        table.get_all(self.keys, self.found, self.asked.count)
        kept = 0
        for item in range(self.asked.count):
            start, end = self.asked.starts[item], self.asked.ends[item]
            is_listed = self.found[item] >= 0
            self.lengths[start] |= is_listed << end - start
            self.asked.starts[kept], self.asked.ends[kept] = start, end
            self.keys[kept] = self.keys[item]
            kept += not is_listed
        self.asked.count = kept

    def _grow(self, count: int) -> int:
        self.lengths = zeros("H", count)
        return 0
