"""Whole personal names, for models that cut off the surname as People's Daily does."""

from hmm_tagger.buffers import zeros
from hmm_tagger.tagging.decoder import TagDecoder
from hmm_tagger.tagging.layout import NAME_TAG
from hmm_tagger.tagging.tables import TagTables
from hmm_tagger.text.keys import read_keys
from hmm_tagger.text.traits import HAN

LONGEST_PART = 2
CONTEXT = 2  # words on either side: all that a second-order model sees directly


class Names:
    """Scratch space. `surnames[:count]` are the words that make a name with the word after them."""

    def __init__(self, tagger: TagDecoder, model: TagTables) -> None:
        self.tagger = tagger
        self.words = tagger.words
        self.tag = model.tag_ids.get(NAME_TAG, 0)
        self.known_surnames = model.surnames
        self.count = 0
        self._grow(64)

    def find(self, in_context: bool) -> int:
        """Only the words around a known surname are tagged, and without `in_context` none is."""
        if self.words.count >= len(self.surnames):
            self._grow(2 * self.words.count)
        read_keys(self.tagger.text, self.words, False, self.tagger.keys)
        self.known_surnames.get_all(self.tagger.keys, self.is_surname, self.words.count)
        self.count = word = 0
        while self.tag and word + 1 < self.words.count:
            if self.is_surname[word] >= 0 and self._starts_name(word, in_context):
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
            self.tagger.tags[kept] = self.tag if is_name else self.tagger.tags[word]
            name += is_name

    def _may_be_name(self, word: int) -> bool:
        start = self.words.starts[word + 1]
        if self.words.opens[word + 1]:
            return False
        if start != self.words.ends[word] or self.words.ends[word + 1] - start > LONGEST_PART:
            return False
        self._look_up(word + 1)
        return self.tagger.text.traits[start] & HAN != 0 and self.tagger.may_take(
            word + 1, self.tag
        )

    def _starts_name(self, word: int, in_context: bool) -> int:
        if not self._may_be_name(word):
            return False
        if in_context:
            return self._is_name(word)
        is_unknown = self.tagger.shortlists[word + 1] < 0
        return is_unknown or self.tagger.likeliest_tag(word + 1) == self.tag

    def _look_up(self, word: int) -> None:
        self.tagger.shortlists[word] = self.tagger.known.get(self.tagger.keys[word])

    def _is_name(self, word: int) -> int:
        """Tag the two words in their context."""
        first = self.words.sentence_start(word, CONTEXT)
        end = self.words.sentence_end(word + 1, CONTEXT)
        for near in range(first, end):
            self._look_up(near)
        self.tagger.fill_lattice(first, end)
        self.tagger.lattice.viterbi()
        surname = self.tagger.lattice.best_tag(word - first + 1)
        given_name = self.tagger.lattice.best_tag(word - first + 2)
        return surname == self.tag and given_name == self.tag

    def _grow(self, count: int) -> int:
        self.is_surname = zeros("q", count + 1)
        self.surnames = zeros("i", count + 1)
        return 0
