"""Looks words up again where capitals say nothing: at the start of a sentence, or all over it."""

from hmm_tagger.base.buffers import Buffer, zeros
from hmm_tagger.base.index import extend
from hmm_tagger.tagging.layout import OPENING_MARK, SURPRISE_BITS, SURPRISE_SCALE
from hmm_tagger.tagging.tables import TagTables
from hmm_tagger.text.keys import key_of
from hmm_tagger.text.text import Text
from hmm_tagger.text.traits import LOWER, UPPER
from hmm_tagger.text.words import Words

LONGEST_MINOR_WORD = 4  # such as "of" or "with", which a headline may leave in lower case
HEADLINE_SURPRISE = 3 * SURPRISE_SCALE  # of all its capitals together
NEVER_CAPITALISED = 3 * SURPRISE_SCALE
MOST_SURPRISE = (1 << SURPRISE_BITS) - 1


class Casing:
    """Scratch space for the `words` of a `text`.

    is_caseless[word]       whether it is in a sentence that is all in lower case, or shouted
    openers[:opener_count]  the words whose capital may only be there to start a sentence
    uncased[n]              for the nth word of one sentence, a value of the table `caseless`
    """

    def __init__(self, tagger: TagTables, text: Text, words: Words) -> None:
        self.text = text
        self.words = words
        self.known = tagger.words
        self.caseless = tagger.caseless
        self.tells_case = tagger.tells_case
        self.opener_count = 0

    def look_up_again(self, shortlists: Buffer) -> None:
        """Replace the `shortlists` of the words whose case, as it was typed, says nothing."""
        first = self.opener_count = 0
        while first < self.words.count:
            end = self.words.sentence_end(first, self.words.count)
            if self._is_caseless(first, end):
                for word in range(first, end):
                    shortlists[word] = self.uncased[word - first] >> SURPRISE_BITS
            elif self._traits(first) & UPPER:
                self.openers[self.opener_count] = first
                self.opening_keys[self.opener_count] = extend(self._lower_key(first), OPENING_MARK)
                self.opener_count += 1
            first = end
        self.known.get_all(self.opening_keys, self.opening_shortlists, self.opener_count)
        for opener in range(self.opener_count):
            if self.opening_shortlists[opener] >= 0:
                shortlists[self.openers[opener]] = self.opening_shortlists[opener]

    def _is_caseless(self, first: int, end: int) -> bool:
        """Return whether a sentence is all in lower case or a headline. If so, fill `uncased`."""
        capitals = small = long_small = 0
        for word in range(first, end):
            traits = self._traits(word)
            is_long = self.words.ends[word] - self.words.starts[word] > LONGEST_MINOR_WORD
            capitals += traits & UPPER != 0
            small += traits & LOWER != 0
            long_small += (traits & LOWER != 0) & is_long
            self.is_caseless[word] = False
        has_case = self.tells_case and 2 * (capitals + small) >= end - first
        if not has_case or (capitals and (long_small or capitals <= small)):
            return False
        self._look_up_uncased(first, end)
        if capitals and self._surprise(first, end) < HEADLINE_SURPRISE:  # it is only a long name
            return False
        for word in range(first, end):
            self.is_caseless[word] = True
        return True

    def _look_up_uncased(self, first: int, end: int) -> None:
        """Fill `uncased`. A word that is never capitalised is not in `caseless`, but in `known`."""
        count = end - first
        for index in range(count):
            self.lower_keys[index] = self._lower_key(first + index)
        self.caseless.get_all(self.lower_keys, self.uncased, count)
        self.known.get_all(self.lower_keys, self.lower_shortlists, count)
        for index in range(count):
            shortlist = self.lower_shortlists[index]
            if self.uncased[index] < 0 and shortlist >= 0:
                self.uncased[index] = shortlist << SURPRISE_BITS | NEVER_CAPITALISED

    def _surprise(self, first: int, end: int) -> int:
        """Return -log P of all the capitals that follow a sentence's first word."""
        surprise = 0
        for word in range(first + 1, end):
            if self._traits(word) & UPPER and self.uncased[word - first] >= 0:
                surprise += self.uncased[word - first] & MOST_SURPRISE
        return surprise

    def _traits(self, word: int) -> int:
        """Return the traits of a word's first character, or 0 if the word is empty."""
        start = self.words.starts[word]
        return self.text.traits[start] if start < self.words.ends[word] else 0

    def _lower_key(self, word: int) -> int:
        return key_of(self.text, self.words.starts[word], self.words.ends[word], True)

    def grow(self, count: int) -> int:
        self.is_caseless, self.openers = zeros("B", count), zeros("i", count)
        self.opening_keys, self.opening_shortlists = zeros("Q", count), zeros("q", count)
        self.lower_keys, self.lower_shortlists = zeros("Q", count), zeros("q", count)
        self.uncased = zeros("q", count)
        return 0
