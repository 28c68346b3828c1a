"""Undoes hard wrapping, so that the later stages read each paragraph as one line."""

import cython

from hmm_tagger.base.index import Index, extend
from hmm_tagger.text.keys import key_of
from hmm_tagger.text.text import Text, plain

if not cython.compiled:
    from hmm_tagger.text.traits import (
        ATTACHED,
        BEFORE_SOFT_HYPHEN,
        DIGIT,
        HAN_SCRIPT,
        KATAKANA_SCRIPT,
        LETTER,
        NEWLINE,
        PADDING,
        SCRIPT_MASK,
        SCRIPT_SHIFT,
        SPACE,
        SPACED,
        WIDE,
    )
    from hmm_tagger.tokens.markdown import mark_end, quotes_end, stands_alone

REACH = 32  # how many characters from a line break a letter may be, and still tell the script
LONGEST_PART = 40  # of a hyphenated word


def as_read(word: str, known: Index | None = None, own: Index | None = None) -> str:
    """Return a word of a result without its disguises and the line breaks that wrapped it.

    A hyphen at a line's end goes too, if the word without it is `known`, or is a user's `own`.
    """
    if "\n" not in word and "\r" not in word:
        return plain(word)
    text = Text(word)
    Unwrapper(text, known, own).unwrap()
    return text.plain(0, text.length)


class Unwrapper:
    """Replaces each line break that only wraps a line by a space, or by nothing.

    Those that stay are at blank lines and around the blocks of markdown. The flags describe the
    latest line: whether it stands alone as a heading does, and whether it is in a list or a quote.
    """

    def __init__(self, text: Text, known: Index | None, own: Index | None) -> None:
        """`known` is the table of a tagger's words, and `own` that of the user's."""
        self.text = text
        self.known = known
        self.own = own
        self.is_alone = self.in_list = self.in_quote = self.has_padding = False

    def unwrap(self) -> int:
        """Rewrite the text. It keeps the offset of every character that stays."""
        self.has_padding = False
        start = self.text.run_end(0, SPACE)
        self._continues(0, start, True)
        while start < self.text.length:
            end = start
            while end < self.text.length and not self.text.traits[end] & NEWLINE:
                end += 1
            following = self.text.run_end(end, SPACE)
            is_last = following == self.text.length
            while end > start and self.text.traits[end - 1] & SPACE:
                end -= 1
            if not is_last and self._continues(end, following, self._has_blank_line(end)):
                self._join(end, following)
            start = following
        return self.text.remove_padding(0, False) if self.has_padding else 0

    def _has_blank_line(self, end: int) -> bool:
        """Return whether a blank line follows the line whose text ends at `end`."""
        next_line = self.text.cluster_end(self.text.blanks_end(end))  # \r\n is one cluster
        return self.text.has(self.text.blanks_end(next_line), NEWLINE)

    def _continues(self, end: int, start: int, is_first: bool) -> bool:
        """Note the line at `start`, and return whether it goes on from the one before `end`."""
        body = quotes_end(self.text, start)
        is_alone, is_quoted = stands_alone(self.text, body), body > start
        is_item = not is_alone and mark_end(self.text, body) > body
        is_new = is_first or self.is_alone or (is_quoted and not self.in_quote)
        if is_item and self.text.traits[body] & DIGIT and not (is_new or self.in_list):
            # Only 1 may break into a paragraph, as in CommonMark, or any number after a colon.
            is_one = self.text.folded[body] == ord("1") and not self.text.traits[body + 1] & DIGIT
            is_item = is_one or self.text.folded[end - 1] == ord(":")
        self.in_list = is_item or (self.in_list and not is_new)
        self.is_alone, self.in_quote = is_alone, is_quoted
        return not (is_new or is_alone or is_item)

    def _join(self, end: int, start: int) -> None:
        """Join the line that ends at `end` to the one that starts at `start`."""
        last = self.text.cluster_start(end)
        if self._is_hyphen(last, start):
            end = last if self._hyphenates_known_word(last, start) else end
        elif self._needs_space(last, start):
            self.text.typed[end], self.text.traits[end] = ord(" "), SPACE
            end += 1
        for position in range(end, start):
            self.text.folded[position], self.text.traits[position] = PADDING, ATTACHED
            self.has_padding = True

    def _is_hyphen(self, last: int, start: int) -> bool:
        """Return whether a line's `last` character is a hyphen between letters or digits."""
        if self.text.folded[last] != ord("-") or not self.text.traits[start] & (SPACED | DIGIT):
            return False
        return last > 0 and self.text.traits[self.text.cluster_start(last)] & (SPACED | DIGIT) != 0

    def _hyphenates_known_word(self, hyphen: int, start: int) -> bool:
        """Return whether the letters on both sides make a word that the model knows."""
        first = hyphen
        while first > max(hyphen - LONGEST_PART, 0) and self.text.traits[first - 1] & (
            SPACED | ATTACHED
        ):
            first -= 1
        end = min(self.text.run_end(start, SPACED), start + LONGEST_PART)
        if first == hyphen or end == start:
            return False
        if self._knows(first, hyphen + 1, start, end):  # e-mail keeps its hyphen
            return False
        return self._knows(first, hyphen, start, end)

    def _knows(self, first: int, cut: int, start: int, end: int) -> bool:
        """Return whether two ranges together spell a known word, as typed or in lower case."""
        key, lower_key = key_of(self.text, first, cut, False), key_of(self.text, first, cut, True)
        for position in range(start, end):
            key = extend(key, self.text.folded[position])
            lower_key = extend(lower_key, self.text.lowered[position])
        if self.own is not None and max(self.own.get(key), self.own.get(lower_key)) > 0:
            return True
        return self.known is not None and max(self.known.get(key), self.known.get(lower_key)) >= 0

    def _needs_space(self, last: int, start: int) -> bool:
        """Return whether the break between a line's `last` character and `start` is a space.

        Chinese and Japanese are wrapped anywhere, even in a number. Other scripts wrap at spaces.
        """
        before, after = self.text.traits[last], self.text.traits[start]
        if before & after & SPACED:
            return not before & BEFORE_SOFT_HYPHEN
        if self.text.typed[start - 1] == ord("\u3000"):  # the indent of a Chinese paragraph
            return True
        if (before | after) & SPACED and before & (SPACED | DIGIT) and after & (SPACED | DIGIT):
            return True
        return not (self._is_unspaced(last, -1) or self._is_unspaced(start, 1))

    def _is_unspaced(self, position: int, step: int) -> bool:
        """Return whether, going from `position`, Chinese or Japanese comes before other text."""
        for _ in range(REACH):
            if not 0 <= position < self.text.length or self.text.traits[position] & SPACE:
                break
            traits = self.text.traits[position]
            if traits & WIDE or self.text.folded[position] in (ord("。"), ord("、")):
                return True
            if traits & LETTER:
                script = traits >> SCRIPT_SHIFT & SCRIPT_MASK
                return HAN_SCRIPT <= script <= KATAKANA_SCRIPT
            position += step
        return False
