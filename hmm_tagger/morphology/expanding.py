"""Puts the words of each multiword token in its place, so that they are tagged in context."""

from hmm_tagger.base.buffers import zeros
from hmm_tagger.morphology.multiwords import Multiwords
from hmm_tagger.tagging.decoder import TagDecoder
from hmm_tagger.text.keys import read_keys

CONTEXT = 3  # words on either side of a token whose reading is in doubt
WHOLE = -1


class Expander:
    """Scratch space. The words of one token all keep its start and its end.

    parts[word]      the word's index in `names`, or WHOLE if it is a token as it was written
    readings[token]  the number of the multiword token that it is, or WHOLE
    """

    def __init__(self, multiwords: Multiwords, tagger: TagDecoder) -> None:
        self.index = multiwords.index
        self.names = multiwords.parts
        self.part_keys = multiwords.part_keys
        self.first_parts = multiwords.first_parts
        self.tagger = tagger
        self.words = tagger.words
        self._grow(256)

    def expand(self) -> int:
        """Expand the tokens. `tagger` must have looked them up, and must have room for more."""
        count = self.words.count
        if self.words.capacity > len(self.parts):
            self._grow(self.words.capacity)
        read_keys(self.tagger.text, self.words, True, self.keys)
        self.index.get_all(self.keys, self.readings, count)
        word = 0
        for token in range(count):
            if self.readings[token] >= 0 and self._is_one_word(token):
                self.readings[token] = WHOLE
            word += self._length(token)
        self.words.count = word
        for token in range(count - 1, -1, -1):
            for rank in range(self._length(token) - 1, -1, -1):
                word -= 1
                self._move(token, rank, word)
        return 0

    def look_up_parts(self, decoder: TagDecoder) -> None:
        """Mend what `decoder` has looked up: these words are not what the text spells."""
        for word in range(self.words.count):
            if self.parts[word] != WHOLE:
                decoder.shortlists[word] = decoder.known.get(self.part_keys[self.parts[word]])

    def _length(self, token: int) -> int:
        reading = self.readings[token]
        return 1 if reading < 0 else self.first_parts[reading + 1] - self.first_parts[reading]

    def _move(self, token: int, rank: int, word: int) -> None:
        """Make `word` the token's word of this rank."""
        reading = self.readings[token]
        self.parts[word] = WHOLE if reading < 0 else self.first_parts[reading] + rank
        self.words.starts[word] = self.words.starts[token]
        self.words.ends[word] = self.words.ends[token]
        self.words.opens[word] = self.words.opens[token] * (rank == 0)
        self.tagger.tags[word] = self.tagger.tags[token]
        self.tagger.shortlists[word] = self.tagger.shortlists[token]
        self.tagger.casing.is_caseless[word] = self.tagger.casing.is_caseless[token]

    def _is_one_word(self, token: int) -> int:
        """Return whether the context prefers one word, as French `des` may be or `de les`."""
        if self.tagger.tags[token]:
            return True
        if self.tagger.shortlists[token] < 0:
            return False
        first = self.words.sentence_start(token, CONTEXT)
        end = self.words.sentence_end(token, CONTEXT)
        return self._cost(first, end, token) <= self._cost(first, end, WHOLE)

    def _cost(self, first: int, end: int, kept: int) -> int:
        """Return the cost of the best tagging of some tokens, with all but `kept` expanded."""
        length = 0
        for token in range(first, end):
            length += self._length(token)
        self.tagger.lattice.open(length)
        for token in range(first, end):
            if token == kept or self.readings[token] < 0:
                self.tagger.add_step(token, self.tagger.shortlists[token])
                continue
            start = self.first_parts[self.readings[token]]
            for part in range(start, start + self._length(token)):
                self.tagger.add_step(token, self.tagger.known.get(self.part_keys[part]))
        self.tagger.lattice.close()
        return self.tagger.lattice.viterbi()

    def _grow(self, count: int) -> int:
        self.keys, self.readings = zeros("Q", count), zeros("q", count)
        self.parts = zeros("i", count)
        return 0
