"""Revises the rules' words as a treebank would have them, wherever it might differ."""

import cython

from hmm_tagger.text.keys import key_of
from hmm_tagger.text.text import Text
from hmm_tagger.text.traits import ADDRESS_SYMBOL, ATTACHED, DIGIT, LETTER, LOWER, NEWLINE, SPACE
from hmm_tagger.text.units import Units
from hmm_tagger.text.words import Words
from hmm_tagger.tokens.evidence import Evidence
from hmm_tagger.tokens.weights import (
    ENCLITIC,
    HAS_ENCLITICS,
    HAS_PROCLITICS,
    HAS_SPACED_NUMBERS,
    HAS_SPACED_WORDS,
    LONGEST_CLITIC,
    PROCLITIC,
    Weights,
)

if not cython.compiled:
    from hmm_tagger.tokens.evidence import case_of, kind_of, shape_of

TRUST = 3  # the log-odds that the rules are right, before any counts
LONGEST_ATOM = 24
AT_SIGN, AT_SPACE, AMONG_LETTERS = 0, 2, 4  # situations; one more if the rules cut there


class Reviser:
    """Scratch space that turns the rules' `draft` into words.

    An *atom* is a run of letters, a run of digits or one sign. The cues of a boundary are the two
    atoms on either side of it, as far as the nearest white space.
    """

    def __init__(self, weights: Weights, text: Text, units: Units) -> None:
        self.evidence = Evidence(weights.cues)
        self.clitics = weights.clitics
        self.shown = weights.shown
        self.text = text
        self.units = units
        self.draft = Words()
        self.unit = 0  # the latest that `_in_address` reached

    def revise(self, words: Words) -> None:
        """Add the words of the text."""
        self.unit = previous_end = 0
        sign = -1
        for word in range(self.draft.count):
            start, end = self.draft.starts[word], self.draft.ends[word]
            joins = word > 0 and self._joins(previous_end, start)
            if joins and not (self._in_address(previous_end - 1) or self._in_address(start)):
                words.ends[words.count - 1] = end
            else:
                words.add(start, end)
            previous_end = end
            if sign < start:
                sign = self._next_sign(start)
            is_plain = sign >= end or end - start == 1
            if is_plain and not self.shown & (HAS_PROCLITICS | HAS_ENCLITICS):
                continue
            if not self._in_address(start):
                self._cut_inside(words, start, end)

    def _in_address(self, position: int) -> bool:
        """Return whether a position is in a URL, a path or the like. Ask in ascending order."""
        while self.units.starts[self.unit + 1] <= position:
            self.unit += 1
        return bool(self.units.symbols[self.unit] == ADDRESS_SYMBOL)

    def _next_sign(self, position: int) -> int:
        """Return the next position that has neither a letter nor a space."""
        while position < self.text.length and self.text.traits[position] & (LETTER | SPACE):
            position += 1
        return position

    def _joins(self, left: int, right: int) -> bool:
        """Return whether the words that end at `left` and start at `right` are one."""
        if left == right:
            return not self._is_cut(left, right, AT_SIGN, True)
        if not self.shown & (HAS_SPACED_NUMBERS | HAS_SPACED_WORDS) or right - left > 1:
            return False
        if self.text.traits[left] & NEWLINE or self.text.typed[left] == ord("\t"):
            return False
        in_number = self.text.traits[left - 1] & self.text.traits[right] & DIGIT != 0
        if not self.shown & (HAS_SPACED_NUMBERS if in_number else HAS_SPACED_WORDS):
            return False
        return not self._is_cut(left, right, AT_SPACE, True)

    def _cut_inside(self, words: Words, start: int, end: int) -> None:
        before = self.text.traits[start]
        for position in range(start + 1, end):
            after = self.text.traits[position]
            if after & ATTACHED:
                continue
            if before & after & LETTER:
                is_cut = self._borders_clitic(position) and self._is_cut(
                    position, position, AMONG_LETTERS, False
                )
            else:
                is_cut = not before & after & DIGIT and self._is_cut(
                    position, position, AT_SIGN, False
                )
            if is_cut:
                words.ends[words.count - 1] = position
                words.add(position, end)
            before = after

    def _borders_clitic(self, position: int) -> bool:
        if self.shown & HAS_ENCLITICS:
            end = self._atom_end(position, LONGEST_CLITIC + 1)
            if end - position <= LONGEST_CLITIC and self._clitic(position, end) & ENCLITIC:
                return True
        if self.shown & HAS_PROCLITICS:
            start = self._atom_start(position, LONGEST_CLITIC + 1)
            if position - start <= LONGEST_CLITIC and self._clitic(start, position) & PROCLITIC:
                return True
        return False

    def _clitic(self, start: int, end: int) -> int:
        return max(self.clitics.get(key_of(self.text, start, end, True)), 0)

    def _atom_start(self, end: int, most: int) -> int:
        start, kind = end, LETTER | DIGIT
        for position in range(end - 1, max(end - most, 0) - 1, -1):
            traits = self.text.traits[position]
            if traits & ATTACHED:
                continue
            kind &= traits
            if not kind:
                return position if start == end and not traits & SPACE else start
            start = position
        return start

    def _atom_end(self, start: int, most: int) -> int:
        if start == self.text.length or self.text.traits[start] & SPACE:
            return start
        kind = self.text.traits[start] & (LETTER | DIGIT) | ATTACHED
        end, limit = start + 1, min(start + most, self.text.length)
        while end < limit and self.text.traits[end] & kind:
            end += 1
        return end

    def _is_cut(self, left: int, right: int, situation: int, is_drafted: bool) -> bool:
        start = self._atom_start(left, LONGEST_ATOM)
        left_shape = shape_of(self.text, start, left)
        right_kind = kind_of(self.text, right, right + 1)
        self.evidence.begin(situation + is_drafted)
        self.evidence.add(left_shape, right_kind, 0)
        if self.evidence.is_settled():
            return is_drafted

        left_kind = kind_of(self.text, start, left)
        kinds = left_kind << 24 | right_kind
        end = self._atom_end(right, LONGEST_ATOM)
        outer_start = self._atom_start(start, LONGEST_ATOM)
        outer_end = self._atom_end(end, LONGEST_ATOM)
        far_left = key_of(self.text, outer_start, start, True)
        near_left = key_of(self.text, start, left, True)
        near_right = key_of(self.text, right, end, True)
        far_right = key_of(self.text, end, outer_end, True)
        right_shape = shape_of(self.text, right, end)
        kind_before = kind_of(self.text, outer_start, start)
        kind_after = kind_of(self.text, end, outer_end)
        case_after = case_of(self.text, end, outer_end)
        if (
            end == outer_end
            and situation == AT_SIGN
            and end + 1 < self.text.length
            and not self.text.traits[end] & NEWLINE
        ):
            case_after = self.text.traits[end + 1] & (LOWER | DIGIT)  # of the word past the space

        self.evidence.add(kinds, 0, 0)
        self.evidence.add(kinds, kind_before, kind_after)
        self.evidence.add(case_of(self.text, start, left), case_of(self.text, right, end), 0)
        self.evidence.add(left_shape, right_kind, case_after)
        self.evidence.add(kind_before, left_kind, right_shape)
        self.evidence.add(shape_of(self.text, outer_start, start), left_shape, right_shape)
        self.evidence.add(left_shape, right_shape, shape_of(self.text, end, outer_end))
        self.evidence.add(near_left, right_kind, 0)
        self.evidence.add(left_kind, near_right, 0)
        self.evidence.add(key_of(self.text, max(start, left - 2), left, True), near_right, 0)
        self.evidence.add(near_left, key_of(self.text, right, min(end, right + 2), True), 0)
        self.evidence.add(near_left, near_right, 0)
        self.evidence.add(far_left, near_left, right_kind)
        self.evidence.add(left_kind, near_right, far_right)
        self.evidence.add(far_left, near_left, near_right)
        self.evidence.add(near_left, near_right, far_right)
        return self.evidence.decide(left, TRUST if is_drafted else -TRUST)
