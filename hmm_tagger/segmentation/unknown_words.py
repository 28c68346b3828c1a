"""Finds evidence for further cuts inside the unknown words that the rows made.

A row sees three units and never asks whether its output is a word, so it can fuse 本土资生堂.
Inside such a word, a cut is likelier than the rows say where a known word ends or starts.
"""

import cython

from hmm_tagger.base.buffers import Buffer, zeros
from hmm_tagger.base.index import Index
from hmm_tagger.text.text import Text
from hmm_tagger.text.units import Units

if not cython.compiled:
    from hmm_tagger.text.keys import key_of
    from hmm_tagger.text.traits import HAN

LONGEST_PART = 4  # units, of a known word that is looked for in an unknown one
# Log odds for a cut, in a row's steps of an eighth of a nat.
EDGE_STEPS = 12  # for a known word on one side of it; twice that for both
SHORT_STEPS = -8  # in a word of three units, which is often a known word and an affix
LONG_STEPS = 8  # in a longer one, or where the cut frees a character to join a lone one


class UnknownWords:
    """Scratch space for the words of three units or more. Shorter ones hold no known word.

    firsts[word], lasts[word]   its first and its last unit
    precedes_lone[word]         whether the next word is one Han character
    reaches[unit]               has bit n set if a known word starts there and ends n units on
    parts                       the runs of units to look up together, each a unit and its reach
    """

    def __init__(self, known: Index, text: Text, units: Units) -> None:
        self.known = known
        self.text = text
        self.units = units
        self._grow(64)

    def find(self, cuts: Buffer, long_ends: Buffer, count: int) -> int:
        """List and count the unknown words, among the `count` that end at the units `long_ends`."""
        if self.units.count > len(self.firsts):
            self._grow(self.units.count + self.units.count // 8)
        for word in range(count):
            first = long_ends[word] - 2
            while first > 0 and not cuts[first - 1]:
                first -= 1
            self.firsts[word], self.keys[word] = first, self._key(first, long_ends[word])
        self.known.get_all(self.keys, self.found, count)
        kept = 0
        for word in range(count):
            self.firsts[kept], self.lasts[kept] = self.firsts[word], long_ends[word]
            kept += self.found[word] < 0
        asked = 0
        for word in range(kept):
            following = self.lasts[word] + 1
            self.precedes_lone[word] = self._is_han(following) and cuts[following] != 0
            asked = self._ask(self.firsts[word], self.lasts[word], asked)
        self.known.get_all(self.keys, self.found, asked)
        for part in range(asked):
            start, reach = self.parts[part] // LONGEST_PART, self.parts[part] % LONGEST_PART
            self.reaches[start] |= (self.found[part] >= 0) << reach
        return kept

    def evidence(self, word: int, unit: int) -> int:
        """Return by how many steps the log odds rise for a cut after one of a word's units.

        Only Han characters count: in kana or an alphabet, a long word holds short ones by chance.
        """
        first, last = self.firsts[word], self.lasts[word]
        if not (self._is_han(unit) and self._is_han(unit + 1)) or self._is_held(unit, first, last):
            return 0
        ends = starts = False
        for reach in range(1, LONGEST_PART):
            # A pair may take a unit from the next word, as 男鞋 does from 耐克男 鞋.
            if reach == 1 or unit - reach >= first:
                ends = ends or self._is_known(unit - reach, unit)
            if reach == 1 or unit + 1 + reach <= last:
                starts = starts or self._is_known(unit + 1, unit + 1 + reach)
        if not (ends or starts):
            return 0
        is_long = last - first > 2 or (unit + 1 == last and self.precedes_lone[word] != 0)
        return EDGE_STEPS * (ends + starts) + (LONG_STEPS if is_long else SHORT_STEPS)

    def _ask(self, first: int, last: int, count: int) -> int:
        """Add to the `count` parts a word's short runs of units, and the pair across each end."""
        for start in range(max(first - 1, 0), last + 1):
            limit = min(start + LONGEST_PART, last + 1) if first <= start < last else start + 2
            self.reaches[start] = 0
            for end in range(start + 1, min(limit, self.units.count)):
                self.keys[count] = self._key(start, end)
                self.parts[count] = start * LONGEST_PART + end - start
                count += 1
        return count

    def _is_held(self, unit: int, first: int, last: int) -> bool:
        """Return whether a known word within `first` to `last` holds this unit and the next."""
        for start in range(unit, max(unit + 1 - LONGEST_PART, first - 1), -1):
            for end in range(unit + 1, min(start + LONGEST_PART, last + 1)):
                if end - start < last - first and self._is_known(start, end):
                    return True
        return False

    def _is_known(self, first: int, last: int) -> bool:
        return first >= 0 and self.reaches[first] >> last - first & 1 != 0

    def _is_han(self, unit: int) -> bool:
        return unit < self.units.count and self.text.traits[self.units.starts[unit]] & HAN != 0

    def _key(self, first: int, last: int) -> int:
        return key_of(self.text, self.units.starts[first], self.units.starts[last + 1], False)

    def _grow(self, count: int) -> int:
        self.firsts, self.lasts = zeros("i", count), zeros("i", count)
        self.precedes_lone, self.reaches = zeros("B", count), zeros("B", count)
        most_parts = count * (LONGEST_PART - 1)
        self.keys, self.found = zeros("Q", most_parts), zeros("q", most_parts)
        self.parts = zeros("q", most_parts)
        return 0
