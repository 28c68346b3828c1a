"""Tags sentences: gives each word its plausible states, and decodes the lattice."""

import cython

from hmm_tagger.base.buffers import Buffer, zeros
from hmm_tagger.hmm.sparse.costs import COST_BITS
from hmm_tagger.hmm.sparse.lattice import Lattice
from hmm_tagger.hmm.sparse.posteriors import Posteriors
from hmm_tagger.tagging.casing import Casing
from hmm_tagger.tagging.guesses import Guess, Guesses
from hmm_tagger.tagging.layout import COUNT_BITS, LONGEST_LATTICE, OPEN
from hmm_tagger.tagging.marks import Marks
from hmm_tagger.tagging.span_guard import SpanGuard
from hmm_tagger.tagging.tables import TagTables
from hmm_tagger.text.keys import read_keys
from hmm_tagger.text.text import Text
from hmm_tagger.text.words import Words

if not cython.compiled:
    from hmm_tagger.base.hints import prefetch

SHARED_LATTICE = 128  # words; short sentences are decoded together, so their cache misses overlap
STEPS_BETWEEN = 2  # of the boundary state, between two sentences in one lattice


class TagDecoder:
    """Scratch space that tags the `words` of a `text`.

    shortlists[word]    the word's shortlist (see `layout`), or -1 if it is unknown
    tags[word]          a tag's number from 1; one that is set before decoding stays fixed
    """

    def __init__(self, tagger: TagTables, text: Text, words: Words) -> None:
        self.text = text
        self.words = words
        self.tag_count = tagger.transitions.tag_count
        self.known = tagger.words
        self.candidates = tagger.arrays["candidates"]
        self.temperature = tagger.temperature
        self.casing = Casing(tagger, text, words)
        self.lattice = Lattice(tagger.transitions, tagger.arrays["candidates"])
        self.posteriors = Posteriors(self.lattice)
        self.guesses = Guesses(tagger, text, self.lattice)
        self.marks = Marks(tagger.words, tagger.tag_ids)
        self.guard = SpanGuard(tagger.span_rules, self.lattice)
        self.most_parts = 1  # that a word may yet be expanded to
        self._grow(256)

    def open_tags(self) -> int:
        """Make room for the words, and leave every tag open."""
        if self.words.count * self.most_parts > len(self.tags):
            self._grow(2 * self.words.count * self.most_parts)
        for word in range(self.words.count):
            self.tags[word] = 0
        return 0

    def look_up(self) -> None:
        """Fill `shortlists`."""
        read_keys(self.text, self.words, False, self.keys)
        self.known.get_all(self.keys, self.shortlists, self.words.count)
        self.casing.look_up_again(self.shortlists)
        for word in range(self.words.count):
            if self.shortlists[word] < 0:
                self.shortlists[word] = self.marks.plain_shortlist(self.keys[word])
            else:
                prefetch(self.candidates[self.shortlists[word] >> COUNT_BITS])

    def decode(self, by_posterior: bool, with_confidence: bool) -> int:
        """Tag every sentence, by Viterbi or word by word, and fill `confidences` if asked."""
        # Sharing a lattice changes no cost, but it would change how probabilities are rounded.
        may_share = not (by_posterior or with_confidence or self.guard.applies)
        first = 0
        while first < self.words.count:
            end = self.words.sentence_end(first, LONGEST_LATTICE - 1)
            while may_share and end < min(first + SHARED_LATTICE, self.words.count):
                end = self.words.sentence_end(end, LONGEST_LATTICE - 1)
            self._decode_lattice(first, end, by_posterior, with_confidence)
            first = end
        return 0

    def _decode_lattice(
        self, first: int, end: int, by_posterior: bool, with_confidence: bool
    ) -> int:
        self.fill_lattice(first, end)
        if by_posterior or with_confidence:
            self.posteriors.compute(self.temperature)
        if by_posterior and self.guard.applies:
            self.posteriors.choose_likeliest_path()
        elif by_posterior:
            self.posteriors.choose_likeliest()
        else:
            self.lattice.viterbi()
        step = self.lattice.length
        for word in range(end - 1, first - 1, -1):
            candidate = self.lattice.path[step]
            self.tags[word] = self.lattice.tags[candidate]
            if with_confidence:
                self.confidences[word] = self.posteriors.marginals[candidate]
            step -= 1 + STEPS_BETWEEN * self.words.opens[word]
        return 0

    def likeliest_tag(self, word: int) -> int:
        """Return the tag that a known word most likely has, whatever its context."""
        state = self.candidates[self.shortlists[word] >> COUNT_BITS] >> COST_BITS
        return self.lattice.transitions.state_tags[state]

    def may_take(self, word: int, tag: int) -> bool:
        """Return whether a word is unknown, or has this tag on its shortlist."""
        shortlist = self.shortlists[word]
        if shortlist < 0:
            return True
        first = shortlist >> COUNT_BITS
        for index in range(first, first + _size(shortlist)):
            if self.lattice.transitions.state_tags[self.candidates[index] >> COST_BITS] == tag:
                return True
        return False

    def fill_lattice(self, first: int, end: int) -> int:
        """Fill `lattice` with the candidates of the words from `first` up to `end`."""
        sentences = min(end - first, SHARED_LATTICE)  # at most
        self.lattice.open(end - first + STEPS_BETWEEN * sentences)
        if self.guard.applies:
            return self._fill_with_spans(first, end)
        for word in range(first, end):
            if self.words.opens[word] and word > first:
                for _ in range(STEPS_BETWEEN):
                    self.lattice.add_boundary()
            shortlist = self.shortlists[word]
            if shortlist < 0 and not self.tags[word] and self.guesses.is_empty():
                self._queue_guesses(word, end)  # `add_step` would queue this word alone
            self.add_step(word, shortlist)
        return self.lattice.close()

    def _fill_with_spans(self, first: int, end: int) -> int:
        """Fill `lattice` with one sentence's span labels, keeping only their legal sequences."""
        for word in range(first, end):
            self.add_candidates(word, self.shortlists[word])
            next_tag, tag_after = self._fixed_tag(word + 1, end), self._fixed_tag(word + 2, end)
            if not self.tags[word] and not self.guard.prune(next_tag, tag_after):
                self.add_guesses_among(word, self.guard.allowed)
            self.lattice.advance()
        self.lattice.close()
        self.guard.forbid()
        return 0

    def _fixed_tag(self, word: int, end: int) -> int:
        """Return a word's fixed tag or OPEN. From the sentence's `end` on, it is the boundary."""
        if word >= end:
            return 0
        return self.tags[word] if self.tags[word] else OPEN

    def add_step(self, word: int, shortlist: int) -> None:
        """Give the lattice a step with a word's candidates."""
        self.add_candidates(word, shortlist)
        if shortlist == self.marks.double_quote or shortlist == self.marks.single_quote:
            self._heed_direction(word)
        self.lattice.advance()

    def _heed_direction(self, word: int) -> None:
        """Give an opening quotation mark the opening tag, and a closing one any other."""
        start, end = self.words.starts[word], self.words.ends[word]
        tag = self.marks.shown_tag(self.text, start, end)
        if self.tags[word] or not tag:
            return
        if tag == self.marks.opening_tag:
            left = self.lattice.keep_only(self.marks.opening_tags)
        else:
            left = self.lattice.keep_only(self.marks.other_tags)
        if not left:
            self.guesses.add_only(start, end, tag)

    def add_candidates(self, word: int, shortlist: int) -> None:
        """Give the lattice's current step a word's fixed tag, its shortlist, or guesses."""
        if self.tags[word]:
            self.guesses.add_only(self.words.starts[word], self.words.ends[word], self.tags[word])
        elif shortlist >= 0:
            self.lattice.add_stored(shortlist >> COUNT_BITS, _size(shortlist))
        else:
            if self.guesses.is_empty():
                self._queue_guesses(word, word + 1)
            self.guesses.add_next()

    def add_guesses_among(self, word: int, is_allowed: Buffer) -> None:
        """Give the lattice's step the tags that a word's spelling suggests, of those allowed."""
        start, end = self.words.starts[word], self.words.ends[word]
        self.guesses.add_among(start, end, self.words.opens[word], is_allowed)

    def guess(self, word: int) -> Guess:
        """Return what a word's spelling suggests, as `Guesses.guess_alone` does."""
        start, end, opens = self.words.starts[word], self.words.ends[word], self.words.opens[word]
        return self.guesses.guess_alone(start, end, opens, self.casing.is_caseless[word])

    def _queue_guesses(self, first: int, end: int) -> None:
        """Queue the word `first` for guessing, with as many unknown words before `end` as fit."""
        self.guesses.clear()
        for word in range(first, end):
            if word == first or (self.shortlists[word] < 0 and not self.tags[word]):
                start, stop = self.words.starts[word], self.words.ends[word]
                self.guesses.ask(start, stop, self.words.opens[word], self.casing.is_caseless[word])
                if self.guesses.is_full():
                    break
        self.guesses.guesser.look_up()

    def _grow(self, count: int) -> int:
        self.keys = zeros("Q", count)
        self.shortlists = zeros("q", count)
        self.confidences = zeros("d", count)
        self.tags = zeros("i", count)
        return self.casing.grow(count)


def _size(shortlist: int) -> int:
    return (shortlist & (1 << COUNT_BITS) - 1) + 1
