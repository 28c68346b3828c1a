"""Gives a lattice the candidates that no shortlist holds: guesses from spelling, and fixed tags."""

import cython

from hmm_tagger.base.buffers import Buffer, zeros
from hmm_tagger.base.index import extend
from hmm_tagger.hmm.sparse.costs import COST_SCALE
from hmm_tagger.hmm.sparse.lattice import Lattice
from hmm_tagger.tagging.cues import Form
from hmm_tagger.tagging.layout import EMOJI_SIGN, MAX_FORMS
from hmm_tagger.tagging.spelling import Guesser
from hmm_tagger.tagging.tables import TagTables
from hmm_tagger.text.text import Text
from hmm_tagger.text.traits import LOWER, UPPER

if not cython.compiled:
    from math import log

Guess = tuple[list[tuple[int, float]], dict[str, list[float]]]

# The spelling model learnt from text with capitals, where few names are in lower case.
LOST_CAPITAL_BONUS = 1.0  # in nats


class Guesses:
    """Scratch space with a queue of unknown words, each a span of `text`.

    Guessing a word takes four look-ups, each of which waits for the one before. So the caller
    queues several words with `ask`, then calls `guesser.look_up`, and then `add_next` for each.

    keys[n], are_capitalised[n]   of the nth word in the queue
    are_caseless[n]               whether it has a case, and that says nothing
    settled_tags[n]               its tag if spelling has no say, or else 0
    are_signs[n], are_words[n]    whether it may take only the tags of signs, or of words
    """

    def __init__(self, tagger: TagTables, text: Text, lattice: Lattice) -> None:
        self.text = text
        self.lattice = lattice
        self.tag_count = tagger.transitions.tag_count
        self.refined = tagger.refined
        self.log_unknown_odds = tagger.arrays["log_unknown_odds"]
        self.foreign_scripts, self.foreign_tag = tagger.foreign_scripts, tagger.foreign_tag
        self.is_sign_tag, self.symbol_tag = tagger.is_sign_tag, tagger.symbol_tag
        self.is_word_tag = tagger.is_word_tag
        self.form = Form()
        self.guesser = Guesser(tagger.arrays, self.form, self.tag_count)
        self.keys, self.settled_tags = zeros("Q", MAX_FORMS), zeros("i", MAX_FORMS)
        self.are_capitalised, self.are_signs = zeros("B", MAX_FORMS), zeros("B", MAX_FORMS)
        self.are_words, self.are_caseless = zeros("B", MAX_FORMS), zeros("B", MAX_FORMS)
        self.asked = self.answered = 0

    def is_empty(self) -> bool:
        return self.answered == self.asked

    def is_full(self) -> bool:
        return self.asked == MAX_FORMS

    def clear(self) -> None:
        self.asked = self.answered = 0
        self.guesser.describer.clear()

    def ask(self, start: int, end: int, opens_sentence: bool, is_caseless: bool) -> None:
        """Add a word to the queue."""
        self.form.read(self.text, start, end, False)
        is_shouted = is_caseless and self.form.traits & UPPER != 0
        if is_shouted:
            self.form.read(self.text, start, end, True)
        self.guesser.describer.describe(opens_sentence or is_shouted, 0)
        sign_kind = self.form.sign_kind() if self.symbol_tag else 0
        settled_tag = self.symbol_tag if sign_kind == EMOJI_SIGN else 0
        if self.foreign_tag and self.foreign_scripts[self.form.script]:
            settled_tag = self.foreign_tag
        self.keys[self.asked] = self.form.key
        self.are_capitalised[self.asked] = self.form.is_capitalised()
        self.are_caseless[self.asked] = is_caseless and self.form.traits & (UPPER | LOWER) != 0
        self.settled_tags[self.asked] = settled_tag
        self.are_signs[self.asked] = sign_kind != 0
        self.are_words[self.asked] = self.form.is_alphanumeric()
        self.asked += 1

    def _choose(self, number: int) -> None:
        """Leave in `guesser` the plausible tags of one word of the queue."""
        if self.settled_tags[number]:
            self.guesser.settle_on(self.settled_tags[number])
            return
        self.guesser.weigh(number)
        if self.are_signs[number]:
            self.guesser.keep_only(self.is_sign_tag)
        elif self.are_words[number]:
            self.guesser.keep_only(self.is_word_tag)
        self.guesser.choose()

    def guess_alone(self, start: int, end: int, opens_sentence: bool, is_caseless: bool) -> Guess:
        """Return a word's plausible tags with their shares, and the weights of its cues by kind."""
        self.clear()
        self.ask(start, end, opens_sentence, is_caseless)
        self.guesser.look_up()
        self._choose(0)
        weights = {} if self.settled_tags[0] else self.guesser.weights_by_kind()
        self.clear()
        return self.guesser.chosen(), weights

    def add_next(self) -> None:
        """Give the lattice's current step the guesses for the queue's first word."""
        number = self.answered
        self.answered += 1
        self._choose(number)
        self._add_chosen(self.keys[number], self.are_capitalised[number], self.are_caseless[number])

    def add_among(self, start: int, end: int, opens_sentence: bool, is_allowed: Buffer) -> None:
        """Give the step the guesses for a word, of the tags allowed. The queue must be empty."""
        self.form.read(self.text, start, end, False)
        self.guesser.guess(opens_sentence, 0)
        self.guesser.keep_only(is_allowed)
        self.guesser.choose()
        self._add_chosen(self.form.key, self.form.is_capitalised(), False)

    def add_only(self, start: int, end: int, tag: int) -> None:
        """Give the step one tag for a word."""
        self.form.read(self.text, start, end, False)
        self.guesser.settle_on(tag)
        self._add_chosen(self.form.key, self.form.is_capitalised(), False)

    def _add_chosen(self, key: int, is_capitalised: bool, is_caseless: bool) -> None:
        """Add a state for each tag. Its emission is P(word | state) / P(word | unknown)."""
        for rank in range(self.guesser.count):
            tag = self.guesser.tags[rank]
            takes_capital = self._is_mostly_capitalised(tag) if is_caseless else is_capitalised
            class_state = takes_capital * self.tag_count + tag
            state = max(self.refined.get(extend(key, class_state)), class_state)
            log_odds = log(self.guesser.shares[rank]) + self.log_unknown_odds[state]
            if takes_capital and not is_capitalised:
                log_odds += LOST_CAPITAL_BONUS
            self.lattice.add(state, cython.cast(cython.int, -log_odds * COST_SCALE))

    def _is_mostly_capitalised(self, tag: int) -> bool:
        """Return whether most words with this tag have a capital, which lowers its odds."""
        return self.log_unknown_odds[self.tag_count + tag] < self.log_unknown_odds[tag]
