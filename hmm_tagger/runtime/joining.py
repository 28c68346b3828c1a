"""Finds the runs of neighbouring words that make a term, and joins them."""

from array import array

from hmm_tagger.buffers import Buffer, zeros
from hmm_tagger.index import Index, extend
from hmm_tagger.runtime.terms import MOST_WORDS, OPENING_BITS, Terms
from hmm_tagger.text.text import Text
from hmm_tagger.text.traits import DIGIT, LETTER, PADDING
from hmm_tagger.text.words import Words


class Joiner:
    """Scratch space for the `words` of a `text`.

    lengths[word]   has bit n set if the n words from this one on make a term
    tags[word]      the tag of the longest of those terms, or 0
    """

    def __init__(
        self,
        terms: Terms,
        user_words: Index | None,
        tags: tuple[str, ...],
        text: Text,
        words: Words,
    ) -> None:
        self.terms = terms.index
        self.openings = terms.openings
        self.tag_ids = array("i", [tags.index(tag) if tag in tags else 0 for tag in terms.tags])
        self.has_user_words = user_words is not None
        self.user_words = user_words or terms.index
        self.text = text
        self.words = words
        self._grow(256)

    def find(self) -> int:
        """All runs grow by a word at a time, so that their look-ups can overlap."""
        if self.words.count > len(self.lengths):
            self._grow(2 * self.words.count)
        for word in range(self.words.count):
            self.lengths[word] = self.tags[word] = 0
            self.firsts[word] = word
            self.keys[word] = 0
        count = self._lengthen(self.words.count, 1)
        for length in range(2, MOST_WORDS + 1):
            count = self._promising(self._lengthen(count, length))
            self.terms.get_all(self.keys, self.found, count)
            for run in range(count):
                if self.found[run] >= 0:
                    self.lengths[self.firsts[run]] |= 1 << length
                    self.tags[self.firsts[run]] = self.tag_ids[self.found[run]]
                elif self.has_user_words and self.user_words.get(self.keys[run]) > 0:
                    self.lengths[self.firsts[run]] |= 1 << length
                    self.tags[self.firsts[run]] = 0
        return 0

    def join(self, fixed_tags: Buffer) -> None:
        """Make one word of each term, the leftmost and longest first. `fixed_tags` move along."""
        word = kept = 0
        while word < self.words.count:
            length = 1
            while self.lengths[word] >> length + 1:
                length += 1
            self.words.starts[kept] = self.words.starts[word]
            self.words.ends[kept] = self.words.ends[word + length - 1]
            self.words.opens[kept] = self.words.opens[word]
            if len(fixed_tags):
                fixed_tags[kept] = fixed_tags[word] if length == 1 else self.tags[word]
            word += length
            kept += 1
        self.words.count = kept

    def _lengthen(self, count: int, length: int) -> int:
        """Take the runs to `length` words. A gap or a sign ends one. Returns how many go on."""
        kept = 0
        for run in range(count):
            first = self.firsts[run]
            last = first + length - 1
            if last == self.words.count:
                break
            start = self.words.starts[last]
            key = self.keys[run]
            for position in range(start, self.words.ends[last]):
                if self.text.folded[position] != PADDING:
                    key = extend(key, self.text.folded[position])
            self.firsts[kept], self.keys[kept] = first, key
            is_glued = length == 1 or start == self.words.ends[last - 1]
            kept += is_glued & (self.text.traits[start] & (LETTER | DIGIT) != 0)
        return kept

    def _promising(self, count: int) -> int:
        """Keep the runs that may be a term or the start of one. Returns how many."""
        kept = 0
        for run in range(count):
            key = self.keys[run]
            self.firsts[kept], self.keys[kept] = self.firsts[run], key
            place = key >> 64 - OPENING_BITS
            may_open = self.openings[place >> 3] >> (place & 7) & 1
            if self.has_user_words:
                may_open |= self.user_words.get(key) >= 0
            kept += may_open
        return kept

    def _grow(self, count: int) -> int:
        self.tags, self.firsts = zeros("i", count), zeros("i", count)
        self.keys, self.found = zeros("Q", count), zeros("q", count)
        self.lengths = zeros("B", count)
        return 0
