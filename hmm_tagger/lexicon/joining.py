"""Finds the runs of neighbouring words that make a term, and joins them."""

from array import array

from hmm_tagger.base.buffers import Buffer, zeros
from hmm_tagger.base.index import Index
from hmm_tagger.lexicon.terms import MOST_WORDS, Terms
from hmm_tagger.text.keys import key_of
from hmm_tagger.text.text import Text
from hmm_tagger.text.traits import DIGIT, LETTER
from hmm_tagger.text.words import Words


class Joiner:
    """Scratch space for the `words` of a `text`.

    lengths_from[word]     has bit n set if the n words from this one on make a term
    lengths_to[word]       the same for the n words that end with it
    tags[word]             the tag of the longest term that starts with it, or 0
    firsts[:run_count]     the first words of the runs that may yet be terms; `keys` are theirs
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
        self.user_words = user_words
        self.text = text
        self.words = words
        self.run_count = 0
        self._grow(256)

    def find(self) -> int:
        """Mark the terms. All runs grow by a word at a time, so that their look-ups overlap."""
        if self.words.count > len(self.firsts):
            self._grow(2 * self.words.count)
        count = 0
        for word in range(self.words.count):
            self.lengths_from[word] = self.lengths_to[word] = self.tags[word] = 0
            self.firsts[count] = word
            count += self._is_wordy(word)
        self.run_count = count
        length = 1
        while self.run_count and length < MOST_WORDS:
            length += 1
            self._lengthen(length)
            self._keep_promising(length)
            self.terms.get_all(self.keys, self.found, self.run_count)
            for run in range(self.run_count):
                if self.found[run] >= 0:
                    self._mark(self.firsts[run], length, self.tag_ids[self.found[run]])
        return 0

    def join(self, fixed_tags: Buffer) -> None:
        """Make one word of each term, the leftmost and longest first. `fixed_tags` move along."""
        word = kept = 0
        while word < self.words.count:
            length = 1
            while self.lengths_from[word] >> length + 1:
                length += 1
            self.words.starts[kept] = self.words.starts[word]
            self.words.ends[kept] = self.words.ends[word + length - 1]
            self.words.opens[kept] = self.words.opens[word]
            if len(fixed_tags):
                fixed_tags[kept] = fixed_tags[word] if length == 1 else self.tags[word]
            word += length
            kept += 1
        self.words.count = kept

    def _is_wordy(self, word: int) -> bool:
        return bool(self.text.traits[self.words.starts[word]] & (LETTER | DIGIT))

    def _lengthen(self, length: int) -> None:
        """Take the runs to `length` words. A gap or a sign ends one."""
        kept = 0
        for run in range(self.run_count):
            first = self.firsts[run]
            last = first + length - 1
            if last == self.words.count:
                break
            self.firsts[kept] = first
            kept += (self.words.starts[last] == self.words.ends[last - 1]) & self._is_wordy(last)
        self.run_count = kept
        for run in range(kept):
            first = self.firsts[run]
            start, end = self.words.starts[first], self.words.ends[first + length - 1]
            self.keys[run] = key_of(self.text, start, end, False)

    def _keep_promising(self, length: int) -> None:
        """Keep the runs that may be a term or the start of one, and mark any user words."""
        self.openings.test_all(self.keys, self.is_promising, self.run_count)
        if self.user_words is not None:
            self.user_words.get_all(self.keys, self.found, self.run_count)
            for run in range(self.run_count):
                self.is_promising[run] |= self.found[run] >= 0
                if self.found[run] > 0:
                    self._mark(self.firsts[run], length, 0)
        kept = 0
        for run in range(self.run_count):
            self.firsts[kept], self.keys[kept] = self.firsts[run], self.keys[run]
            kept += self.is_promising[run]
        self.run_count = kept

    def _mark(self, first: int, length: int, tag: int) -> None:
        self.lengths_from[first] |= 1 << length
        self.lengths_to[first + length - 1] |= 1 << length
        self.tags[first] = tag

    def _grow(self, count: int) -> int:
        self.lengths_from, self.lengths_to = zeros("H", count), zeros("H", count)
        self.tags, self.is_promising = zeros("i", count), zeros("i", count)
        self.keys, self.found = zeros("Q", count), zeros("q", count)
        self.firsts = zeros("i", count)
        return 0
