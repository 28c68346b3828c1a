"""Finds whole personal names, for models that cut off the surname as People's Daily does."""

from hmm_tagger.base.buffers import zeros
from hmm_tagger.tagging.decoder import TagDecoder
from hmm_tagger.tagging.layout import NAME_TAG
from hmm_tagger.tagging.tables import TagTables
from hmm_tagger.text.keys import read_keys
from hmm_tagger.text.traits import HAN

LONGEST_PART = 2  # characters, of a surname or of a given name
CONTEXT = 2  # words on either side: all that a second-order model sees directly


class NameFinder:
    """Finds the names among a tagger's words, in scratch space.

    ends_name[word]   whether it goes on a name that the word before it is in
    candidates        the words that follow a possible surname and have the shape of a given name
    """

    def __init__(self, tagger: TagDecoder, model: TagTables) -> None:
        self.tagger = tagger
        self.text = tagger.text
        self.words = tagger.words
        self.tag = model.tag_ids.get(NAME_TAG, 0)
        self.known_surnames = model.surnames
        self._grow(64)

    def find(self, in_context: bool) -> int:
        """Fill `ends_name`. With `in_context`, the words around each candidate are tagged."""
        if self.words.count >= len(self.ends_name):
            self._grow(2 * self.words.count)
        for word in range(self.words.count + 1):
            self.ends_name[word] = False
        if not self.tag:
            return 0
        count = self._find_candidates(in_context)
        self.tagger.known.get_all(self.candidate_keys, self.candidate_shortlists, count)
        for candidate in range(count):
            word = self.candidates[candidate]
            self.tagger.shortlists[word] = self.candidate_shortlists[candidate]
            if not self.ends_name[word - 1] and self._may_be_name(word):
                self.ends_name[word] = self._is_name(word) if in_context else self._is_likely(word)
        if in_context:
            for candidate in range(count):
                word = self.candidates[candidate]
                if self._may_go_on(word):
                    self.ends_name[word + 1] = self._is_name(word + 1)
        return 0

    def join(self) -> None:
        """Make one word of each name that was found, and fix its tag."""
        word = kept = 0
        while word < self.words.count:
            last = word
            while self.ends_name[last + 1]:
                last += 1
            self.words.starts[kept] = self.words.starts[word]
            self.words.ends[kept] = self.words.ends[last]
            self.words.opens[kept] = self.words.opens[word]
            self.tagger.tags[kept] = self.tag if last > word else self.tagger.tags[word]
            word = last + 1
            kept += 1
        self.words.count = kept

    def _find_candidates(self, in_context: bool) -> int:
        """Fill `candidates`, and count them. Only context finds most two-character surnames."""
        read_keys(self.text, self.words, False, self.tagger.keys)
        self.known_surnames.get_all(self.tagger.keys, self.as_surnames, self.words.count)
        count = 0
        for word in range(1, self.words.count):
            self.candidates[count], self.candidate_keys[count] = word, self.tagger.keys[word]
            # With no branch, which could not be predicted.
            is_long = self.words.ends[word - 1] - self.words.starts[word - 1] == LONGEST_PART
            may_follow = (self.as_surnames[word - 1] >= 0) | (in_context & is_long)
            count += may_follow & self._is_shaped_to_follow(word)
        return count

    def _may_be_name(self, word: int) -> bool:
        """Judge a candidate by look-up alone. After an unknown surname it must be a likely name."""
        if self.as_surnames[word - 1] >= 0:
            return self.tagger.may_take(word, self.tag)
        is_known = self.tagger.shortlists[word] >= 0
        if not (is_known and self._is_likely(word)) or self.as_surnames[word] >= 0:
            return False
        self.tagger.shortlists[word - 1] = self.tagger.known.get(self.tagger.keys[word - 1])
        is_han = self.text.traits[self.words.starts[word - 1]] & HAN != 0
        return is_han and self.tagger.may_take(word - 1, self.tag)

    def _is_shaped_to_follow(self, word: int) -> bool:
        start = self.words.starts[word]
        return (
            (start == self.words.ends[word - 1])
            & (self.words.ends[word] - start <= LONGEST_PART)
            & (self.text.traits[start] & HAN != 0)
            & (not self.words.opens[word])
        )

    def _may_go_on(self, word: int) -> bool:
        """Return whether a name's second word may be half of a part, as in 马 梅 芬."""
        if not self.ends_name[word] or self.ends_name[word - 1] or word + 1 == self.words.count:
            return False
        return bool(
            self.words.ends[word] - self.words.starts[word] == 1
            and self.words.ends[word + 1] - self.words.starts[word - 1] <= 2 * LONGEST_PART
            and self._is_shaped_to_follow(word + 1)
            and not self.ends_name[word + 2]  # the next word starts another name
        )

    def _is_likely(self, given_name: int) -> bool:
        """Return whether a word is unknown, or is a name more often than anything else."""
        is_unknown = self.tagger.shortlists[given_name] < 0
        return bool(is_unknown or self.tagger.likeliest_tag(given_name) == self.tag)

    def _is_name(self, given_name: int) -> int:
        """Return whether a word and the one before it are both tagged as names in context."""
        first = self.words.sentence_start(given_name - 1, CONTEXT)
        end = self.words.sentence_end(given_name, CONTEXT)
        for word in range(first, end):
            self.tagger.shortlists[word] = self.tagger.known.get(self.tagger.keys[word])
        self.tagger.fill_lattice(first, end)
        self.tagger.lattice.viterbi()
        step = given_name - first + 1
        before, own = self.tagger.lattice.best_tag(step - 1), self.tagger.lattice.best_tag(step)
        return before == self.tag and own == self.tag

    def _grow(self, count: int) -> int:
        self.as_surnames, self.candidates = zeros("q", count), zeros("i", count)
        self.candidate_keys, self.candidate_shortlists = zeros("Q", count), zeros("q", count)
        self.ends_name = zeros("B", count)
        return 0
