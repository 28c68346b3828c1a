"""Tags sentences: gives each word its plausible states, and decodes the lattice."""

import cython

from hmm_tagger.buffers import Buffer, zeros
from hmm_tagger.hmm.sparse.costs import COST_BITS, COST_SCALE, MAX_COST
from hmm_tagger.hmm.sparse.lattice import Lattice
from hmm_tagger.hmm.sparse.posteriors import Posteriors
from hmm_tagger.index import extend, fingerprint_all
from hmm_tagger.tagging.features import Form
from hmm_tagger.tagging.layout import (
    COUNT_BITS,
    EMOJI_SIGN,
    LONGEST_LATTICE,
    OPEN,
    OPENING_MARK,
    SURPRISE_BITS,
    SURPRISE_SCALE,
)
from hmm_tagger.tagging.marks import Marks
from hmm_tagger.tagging.span_guard import SpanGuard
from hmm_tagger.tagging.spelling import Guesser
from hmm_tagger.tagging.tables import TagTables
from hmm_tagger.text.keys import key_of
from hmm_tagger.text.text import Text
from hmm_tagger.text.traits import LOWER, PADDING, UPPER
from hmm_tagger.text.words import Words

if not cython.compiled:
    from math import log

LONGEST_MINOR_WORD = 4  # such as "of" or "with", which a headline may leave in lower case
HEADLINE_SURPRISE = 3 * SURPRISE_SCALE  # of all its capitals together
NEVER_CAPITALISED = 3 * SURPRISE_SCALE
MOST_SURPRISE = (1 << SURPRISE_BITS) - 1


class TagDecoder:
    """Scratch space that tags the `words` of a `text`.

    shortlists[word]    the word's shortlist (see `layout`), or -1 if it is unknown
    is_caseless[word]   whether it is in a sentence where every word may have a capital
    tags[word]          a tag's number from 1; one that is set before decoding stays fixed
    """

    def __init__(self, tagger: TagTables, text: Text, words: Words) -> None:
        self.text = text
        self.words = words
        self.tag_count = tagger.transitions.tag_count
        self.known = tagger.words
        self.caseless = tagger.caseless
        self.tells_case = tagger.tells_case
        self.symbol_tag = tagger.symbol_tag
        self.is_sign_tag = tagger.is_sign_tag
        self.refined = tagger.refined
        self.candidates = tagger.arrays["candidates"]
        self.log_unknown_odds = tagger.arrays["log_unknown_odds"]
        self.foreign_scripts = tagger.foreign_scripts
        self.foreign_tag = tagger.foreign_tag
        self.temperature = tagger.temperature
        self.form = Form()
        self.guesser = Guesser(tagger.arrays, self.form, self.tag_count)
        self.lattice = Lattice(tagger.transitions)
        self.posteriors = Posteriors(self.lattice)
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

    def read_keys(self) -> None:
        fingerprint_all(
            self.text.folded,
            self.words.starts,
            self.words.ends,
            self.keys,
            self.words.count,
            PADDING,
        )

    def look_up(self) -> int:
        self.read_keys()
        self.known.get_all(self.keys, self.shortlists, self.words.count)
        first = 0
        for end in range(1, self.words.count + 1):
            if end == self.words.count or self.words.opens[end]:
                self._allow_for_case(first, end)
                first = end
        for word in range(self.words.count):
            if self.shortlists[word] < 0 or self.shortlists[word] == self.marks.own_entry:
                self.shortlists[word] = self.marks.respelt(self.keys[word], self.shortlists[word])
        return 0

    def _allow_for_case(self, first: int, end: int) -> None:
        """Look words up again where capitals say nothing: at the start, or all over."""
        capitals = small = long_small = 0
        for word in range(first, end):
            start = self.words.starts[word]
            traits = self.text.traits[start] if start < self.words.ends[word] else 0
            capitals += traits & UPPER != 0
            small += traits & LOWER != 0
            long_small += traits & LOWER != 0 and self.words.ends[word] - start > LONGEST_MINOR_WORD
        has_case = self.tells_case and 2 * (capitals + small) >= end - first
        is_caseless = has_case and (
            not capitals or (not long_small and capitals > small and self._is_shouted(first, end))
        )
        for word in range(first, end):
            self.is_caseless[word] = is_caseless and capitals > 0
            if is_caseless:
                found = self._caseless(word)
                self.shortlists[word] = found >> SURPRISE_BITS
        start = self.words.starts[first]
        if not is_caseless and start < self.words.ends[first] and self.text.traits[start] & UPPER:
            key = key_of(self.text, start, self.words.ends[first], True)
            shortlist = self.known.get(extend(key, OPENING_MARK))
            self.shortlists[first] = shortlist if shortlist >= 0 else self.shortlists[first]

    def _is_shouted(self, first: int, end: int) -> bool:
        """Whether a run of capitalised words is a headline or the like, and not a long name."""
        surprise = 0
        for word in range(first + 1, end):
            if self.text.traits[self.words.starts[word]] & UPPER:
                found = self._caseless(word)
                surprise += found & MOST_SURPRISE if found >= 0 else 0
        return surprise >= HEADLINE_SURPRISE

    def _caseless(self, word: int) -> int:
        """The value that `caseless` has for a word or, if it is never capitalised, would have."""
        key = key_of(self.text, self.words.starts[word], self.words.ends[word], True)
        found: int = self.caseless.get(key)
        if found >= 0:
            return found
        found = self.known.get(key)
        return found << SURPRISE_BITS | NEVER_CAPITALISED if found >= 0 else -1

    def decode(self, by_posterior: bool, with_confidence: bool) -> int:
        """Tag every sentence, by Viterbi or word by word, and fill `confidences` if asked."""
        first = 0
        for end in range(1, self.words.count + 1):
            if end == self.words.count or self.words.opens[end] or end - first == LONGEST_LATTICE:
                self.decode_sentence(first, end, by_posterior, with_confidence)
                first = end
        return 0

    def decode_sentence(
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
        for word in range(first, end):
            candidate = self.lattice.path[word - first + 1]
            self.tags[word] = self.lattice.tags[candidate]
            if with_confidence:
                self.confidences[word] = self.posteriors.marginals[candidate]
        return 0

    def likeliest_tag(self, word: int) -> int:
        """Of a known word, out of context."""
        state = self.candidates[self.shortlists[word] >> COUNT_BITS] >> COST_BITS
        tag: int = self.lattice.transitions.state_tags[state]
        return tag

    def may_take(self, word: int, tag: int) -> bool:
        """Whether a word is unknown, or known and plausible with this tag."""
        shortlist = self.shortlists[word]
        if shortlist < 0:
            return True
        for place in range(shortlist >> COUNT_BITS, _candidates_end(shortlist)):
            if self.lattice.transitions.state_tags[self.candidates[place] >> COST_BITS] == tag:
                return True
        return False

    def fill_lattice(self, first: int, end: int) -> int:
        """Make `lattice` that of the sentence from word `first` up to `end`."""
        self.lattice.open(end - first)
        if self.guard.applies:
            return self._fill_with_spans(first, end)
        for word in range(first, end):
            self.add_step(word, self.shortlists[word])
        return self.lattice.close()

    def _fill_with_spans(self, first: int, end: int) -> int:
        for word in range(first, end):
            self._add_candidates(word, self.shortlists[word])
            next_tag, tag_after = self._fixed_tag(word + 1, end), self._fixed_tag(word + 2, end)
            if not self.tags[word] and not self.guard.prune(next_tag, tag_after):
                self.add_guesses_among(word, word == first, self.guard.allowed)
            self.lattice.advance()
        self.lattice.close()
        self.guard.forbid()
        return 0

    def _fixed_tag(self, word: int, end: int) -> int:
        """OPEN if a word has none. From the sentence's `end` on, it is the boundary's."""
        if word >= end:
            return 0
        return self.tags[word] if self.tags[word] else OPEN

    def add_step(self, word: int, shortlist: int) -> None:
        """Give the lattice a word's candidates."""
        self._add_candidates(word, shortlist)
        if shortlist == self.marks.double_quote or shortlist == self.marks.single_quote:
            self._heed_direction(word, shortlist)
        self.lattice.advance()

    def _heed_direction(self, word: int, shortlist: int) -> None:
        """An opening mark opens. A closing one does not, but may be a possessive or inches."""
        start, end = self.words.starts[word], self.words.ends[word]
        tag = self.marks.shown_tag(self.text, start, end)
        if self.tags[word]:
            return
        if self.marks.lacks_plain_quote and shortlist == self.marks.double_quote:
            self._add_either_quote(word)
        if not tag:
            return
        if tag == self.marks.opening_tag:
            left = self.lattice.keep_only(self.marks.opening_tags)
        else:
            left = self.lattice.keep_only(self.marks.other_tags)
        if not left:
            self.form.read(self.text, start, end, False)
            self._add(tag, 1.0)

    def _add_either_quote(self, word: int) -> None:
        """In place of the step's candidates, the likeliest of each of the Penn pair."""
        self.lattice.size = self.lattice.first_candidates[self.lattice.length + 1]
        self._add_candidates(word, self.marks.double_quote >> COUNT_BITS << COUNT_BITS)
        self._add_candidates(word, self.marks.own_entry >> COUNT_BITS << COUNT_BITS)

    def _add_candidates(self, word: int, shortlist: int) -> None:
        if shortlist >= 0 and not self.tags[word]:
            for place in range(shortlist >> COUNT_BITS, _candidates_end(shortlist)):
                candidate = self.candidates[place]
                self.lattice.add(candidate >> COST_BITS, candidate & MAX_COST)
        else:
            self._add_by_spelling(word, self.lattice.length == 0)

    def add_guesses_among(self, word: int, opens_sentence: bool, is_allowed: Buffer) -> None:
        """Give the lattice's step the tags that a word's spelling suggests, of those allowed."""
        self.form.read(self.text, self.words.starts[word], self.words.ends[word], False)
        self.guesser.guess(opens_sentence, 0)
        self.guesser.keep_only(is_allowed)
        self.guesser.choose()
        for rank in range(self.guesser.count):
            self._add(self.guesser.tags[rank], self.guesser.shares[rank])

    def guess_unknown(self, start: int, end: int, opens_sentence: bool, is_caseless: bool) -> None:
        """Leave in `guesser` the plausible tags of an unknown word, a stretch of the text."""
        self.form.read(self.text, start, end, is_caseless)
        sign_kind = self.form.sign_kind() if self.symbol_tag else 0
        if self.foreign_tag and self.foreign_scripts[self.form.script]:
            self.guesser.settle_on(self.foreign_tag)
        elif sign_kind == EMOJI_SIGN:
            self.guesser.settle_on(self.symbol_tag)
        else:
            self.guesser.guess(opens_sentence or is_caseless, 0)
            if sign_kind:
                self.guesser.keep_only(self.is_sign_tag)
            self.guesser.choose()

    def _add_by_spelling(self, word: int, opens_sentence: bool) -> None:
        start, end = self.words.starts[word], self.words.ends[word]
        if self.tags[word]:
            self.form.read(self.text, start, end, False)
            self._add(self.tags[word], 1.0)
        else:
            self.guess_unknown(start, end, opens_sentence, self.is_caseless[word])
            for rank in range(self.guesser.count):
                self._add(self.guesser.tags[rank], self.guesser.shares[rank])

    def _add(self, tag: int, share: float) -> None:
        """Add the form's state for a tag. Its emission is P(word | state) / P(word | unknown)."""
        class_state = self.form.is_capitalised() * self.tag_count + tag
        state = max(self.refined.get(extend(self.form.key, class_state)), class_state)
        log_odds = log(share) + self.log_unknown_odds[state]
        self.lattice.add(state, cython.cast(cython.int, -log_odds * COST_SCALE))

    def _grow(self, count: int) -> int:
        self.keys = zeros("Q", count)
        self.shortlists = zeros("q", count)
        self.is_caseless = zeros("B", count)
        self.confidences = zeros("d", count)
        self.tags = zeros("i", count)
        return 0


def _candidates_end(shortlist: int) -> int:
    return (shortlist >> COUNT_BITS) + (shortlist & (1 << COUNT_BITS) - 1) + 1
