"""Whole personal names, for models that cut off the surname as People's Daily does."""

from hmm_tagger.buffers import zeros
from hmm_tagger.tagging.decoder import TagDecoder
from hmm_tagger.text.traits import HAN

NAME_TAG = "nr"
LONGEST_PART = 2
CONTEXT = 2  # words on either side: all that a second-order model sees directly


class Names:
    """Scratch space. `surnames[:count]` are the words that make a name with the word after them."""

    def __init__(self, tagger: TagDecoder, tag_ids: dict[str, int]) -> None:
        self.tagger = tagger
        self.words = tagger.words
        self.tag = tag_ids.get(NAME_TAG, 0)
        self.count = 0
        self._grow(64)

    def find(self) -> int:
        """The tagger must have looked the words up."""
        if self.words.count >= 2 * len(self.surnames):
            self._grow(self.words.count)
        self.count = word = 0
        while self.tag and word + 1 < self.words.count:
            if self._may_be_name(word) and self._is_name(word):
                self.surnames[self.count] = word
                self.count += 1
                word += 1
            word += 1
        self.surnames[self.count] = -1
        return 0

    def join(self) -> None:
        """Make one word of each name that was found, and fix its tag."""
        name = 0
        self.words.count -= self.count
        for kept in range(self.words.count):
            word = kept + name
            is_name = self.surnames[name] == word
            self.words.starts[kept] = self.words.starts[word]
            self.words.ends[kept] = self.words.ends[word + is_name]
            self.words.opens[kept] = self.words.opens[word]
            self.tagger.entries[kept] = self.tagger.entries[word]
            self.tagger.tags[kept] = self.tag if is_name else self.tagger.tags[word]
            name += is_name

    def _may_be_name(self, word: int) -> bool:
        return (
            self._may_be_part(word)
            and self._may_be_part(word + 1)
            and self.words.ends[word] == self.words.starts[word + 1]
        )

    def _may_be_part(self, word: int) -> bool:
        start = self.words.starts[word]
        return (
            self.tagger.may_take(word, self.tag)
            and self.words.ends[word] - start <= LONGEST_PART
            and self.tagger.text.traits[start] & HAN != 0
        )

    def _is_name(self, word: int) -> int:
        """Tag the two words in their context."""
        first, end = word, word + 2
        while first > max(word - CONTEXT, 0) and not self.words.opens[first]:
            first -= 1
        while end < min(word + 2 + CONTEXT, self.words.count) and not self.words.opens[end]:
            end += 1
        self.tagger.fill_lattice(first, end)
        self.tagger.lattice.viterbi()
        surname = self.tagger.lattice.tags[self.tagger.lattice.path[word - first + 1]]
        given_name = self.tagger.lattice.tags[self.tagger.lattice.path[word - first + 2]]
        return surname == self.tag and given_name == self.tag

    def _grow(self, count: int) -> int:
        self.surnames = zeros("i", count + 1)
        return 0
