"""Finds atoms, the smallest things that search matches, and spells them in one way.

An atom is a run of letters, a run of digits, or one character of any other kind. Unlike a word, it
does not depend on a model or on its context, so a query and a document always agree on it.
"""

import sys
from typing import Any
from unicodedata import normalize

import cython

from hmm_tagger.base.buffers import zeros
from hmm_tagger.engine.stage import Plan, Stage
from hmm_tagger.text.text import fold

if not cython.compiled:
    from hmm_tagger.text.traits import (
        ATTACHED,
        BREAK_SHIFT,
        CONTROL,
        DIGIT,
        EMOJI,
        HAN,
        LETTER,
        LOWER,
        PUNCTUATION,
        SIMPLIFIED_ZHE,
        SPACED,
        SYMBOL,
        TRADITIONAL_ZHE,
        UPPER,
    )

CODEC = f"utf-32-{sys.byteorder[0]}e"
LAST_ASCII = 127


class Atoms(Stage):
    """Finds the atoms of a text, in scratch space.

    kinds[position]        SPACED for a run of letters, DIGIT for one of digits, LETTER for a
                           character of a script without spaces, EMOJI for that or anything else
                           worth finding, and 0 for white space, punctuation and signs
    ends[position]         where the atom ends that the position is in
    spelled[position]      its character in one case, width and script
    plains[position]       how many positions just before it are each all of a LETTER that has
                           one spelling in the lists
    irregulars[position]   how many characters before it need `respelled` as well
    """

    def __init__(self, workspace: Any) -> None:
        super().__init__(workspace)
        self._grow(256)

    def reserve(self) -> int:
        if self.text.length >= len(self.kinds):
            self._grow(2 * self.text.length)
        return 0

    def run(self, plan: Plan) -> int:
        length = self.text.length
        for position in range(length):  # loops this simple take several positions at a time
            self.spelled[position] = _spelling_of(self.text.lowered[position])
        for position in range(length):
            self.kinds[position] = LETTER * (self.text.traits[position] & HAN != 0)
            self.ends[position] = position + 1
        self.kinds[length] = 0
        # That is right for most Han characters and punctuation. The rest is done again.
        position = plain = irregulars = 0
        while position < length:
            traits = self.text.traits[position]
            is_odd = traits & (ATTACHED | EMOJI) or self.spelled[position] == SIMPLIFIED_ZHE
            if traits & (HAN | PUNCTUATION) and not is_odd:
                plain, position = (plain + 1) * (traits & HAN != 0), position + 1
                self.plains[position], self.irregulars[position] = plain, irregulars
            else:
                position = self._add_atom(max(position - (traits & ATTACHED != 0), 0))
                plain, irregulars = self.plains[position], self.irregulars[position]
        return 0

    def _add_atom(self, start: int) -> int:
        """Describe the positions of one atom, or of what lies between two, and return its end."""
        kind, end = _kind_of(self.text.traits[start], self.text.lowered[start]), start + 1
        while end < self.text.length and (
            self.text.traits[end] & ATTACHED
            or kind & _kind_of(self.text.traits[end], self.text.lowered[end]) & (SPACED | DIGIT)
        ):
            end += 1
        for position in range(start, end):
            traits, code = self.text.traits[position], self.text.lowered[position]
            is_cased = code > LAST_ASCII and traits & (UPPER | LOWER) != 0
            is_irregular = is_cased or traits & ATTACHED != 0
            self.kinds[position], self.ends[position], self.plains[position + 1] = kind, end, 0
            self.irregulars[position + 1] = self.irregulars[position] + is_irregular
        if kind == LETTER and end == start + 1 and self.spelled[start] != SIMPLIFIED_ZHE:
            self.plains[end] = self.plains[start] + 1
        return end

    def compound_end(self, start: int, limit: int) -> int:
        """Return the end of a compound such as 3.5, 5G, A4, C++ or C#, or else of one atom."""
        end = min(self.ends[start], limit)
        if end == limit:
            return end
        kind, following = self.kinds[start], min(self.ends[end], limit)
        if kind == DIGIT:
            if self.spelled[end] == ord(".") and following < limit:
                is_decimal = self.kinds[following] == DIGIT
                return min(self.ends[following], limit) if is_decimal else end
            return following if self.kinds[end] == SPACED and self._is_one(end, following) else end
        if kind != SPACED:
            return end
        if self.spelled[end] == ord("#") or (self.kinds[end] == DIGIT and self._is_one(start, end)):
            return following
        is_double = following < limit and self.spelled[following] == self.spelled[end]
        return following + 1 if is_double and self.spelled[end] == ord("+") else end

    def _is_one(self, start: int, end: int) -> bool:
        """Return whether a range is one character, apart from its accents."""
        start += 1
        while start < end and self.text.traits[start] & ATTACHED:
            start += 1
        return start == end

    def spelling(self, start: int, end: int) -> str:
        """Return a range as search spells it, with one character for each position."""
        return str(self.codes[start:end], CODEC, "surrogatepass")

    def _grow(self, count: int) -> int:
        self.kinds, self.ends = zeros("H", count), zeros("i", count)
        self.codes, self.irregulars = zeros("I", count), zeros("i", count)
        self.spelled, self.plains = self.codes, zeros("i", count)
        return 0


def search_spelling(string: str) -> str:
    """Return `string` as a term would spell it."""
    return respelled("".join([chr(_spelling_of(ord(character))) for character in fold(string)]))


def respelled(term: str) -> str:
    """Fold the case that no table of characters can: ß is SS in capitals, and İ and ı are I."""
    caseless = term.upper().casefold().replace("i\u0307", "i")
    return normalize("NFC", caseless)


def _kind_of(traits: int, code: int) -> int:
    if traits & ATTACHED:
        return 0
    if traits & HAN:
        return LETTER
    if traits & EMOJI:
        return EMOJI
    if traits & (DIGIT | LETTER):
        return traits & (DIGIT | SPACED) or LETTER
    is_blank = code == ord(" ") or traits >> BREAK_SHIFT == CONTROL
    return 0 if is_blank or traits & (PUNCTUATION | SYMBOL) else EMOJI


def _spelling_of(code: int) -> int:
    """Return a character as search spells it: 著 is 着, as in 看著, and 〇 is a numeral."""
    code = SIMPLIFIED_ZHE if code == TRADITIONAL_ZHE else code
    return ord("〇") if code == ord("○") else code
