"""Cuts text into words: Viterbi over the cuts between units. `layout` explains rows and cases."""

import cython

from hmm_tagger.base.buffers import zeros
from hmm_tagger.base.index import Probes
from hmm_tagger.segmentation.tables import CutTables
from hmm_tagger.segmentation.unknown_words import UnknownWords
from hmm_tagger.text.text import Text
from hmm_tagger.text.units import Units
from hmm_tagger.text.words import Words

if not cython.compiled:
    from hmm_tagger.base.hashes import GOLDEN_RATIO, MASK_64
    from hmm_tagger.segmentation.layout import BASE_ZERO, ROW_SCALE, UNKNOWN_KEY
    from hmm_tagger.text.traits import BOUNDARY, LATIN, LETTER, WHITESPACE

FORBIDDEN = 1 << 24
BYTE = 255
BLOCK = 128  # units looked up together: their slots stay in the first-level cache
MARGIN = 6  # units on either side of an unknown word that are cut again with it
LONG_END = 0b001  # the case that ends a word of three units or more


class CutDecoder:
    """Scratch space that finds the words among `units`. A boundary follows the last unit.

    rows[unit], bases[unit]   the costs of the unit's eight cases, less their least; that least
    earlier_cuts[unit]        ψ: a bit for each state
    cuts[unit]                whether a word ends with the unit
    bound[unit]               whether one has to
    probes                    for a block's bigrams or unigrams, and from BLOCK on its trigrams
    long_ends                 the last units of the words of three units or more, from the end
    """

    def __init__(self, segmenter: CutTables, text: Text, units: Units) -> None:
        self.unigrams, self.bigrams, self.trigrams = segmenter.orders
        self.text = text
        self.units = units
        self.unknown = UnknownWords(segmenter.words, text, units)
        self.probes = Probes(2 * BLOCK)
        self.rowless = zeros("i", BLOCK)
        self._grow(256)

    def split(self, words: Words) -> int:
        """Add the words of the text, without its whitespace."""
        self.decode()
        start, count = 0, words.count
        for unit in range(self.units.count):
            # Always written, and kept only at a cut: a branch here could not be predicted.
            end = self.units.starts[unit + 1]
            words.starts[count], words.ends[count] = start, end
            count += self.cuts[unit] & (self.units.kinds[unit] != WHITESPACE)
            start += (end - start) * self.cuts[unit]
        for word in range(words.count, count):
            words.opens[word] = 0
        words.count = count
        return 0

    def decode(self) -> int:
        """Find the `cuts`, and then cut again around the unknown words among them.

        The evidence on those words goes into the rows, so `cost`, `extra_cost` and the posteriors
        all include it.
        """
        self.load_rows()
        long_count = self._viterbi(0, self.units.count)
        if long_count:
            for word in range(self.unknown.find(self.cuts, self.long_ends, long_count)):
                self._look_again(word)
        return 0

    def load_rows(self) -> int:
        """Give each unit the row of its longest known history, and mark the certain cuts."""
        count = self.units.count + 1
        if count > len(self.rows):
            self._grow(count + count // 8)
        self.units.symbols[count - 1], self.units.kinds[count - 1] = BOUNDARY, WHITESPACE
        for unit in range(count - 1):
            self.bound[unit] = max(self.units.kinds[unit], self.units.kinds[unit + 1]) >= LATIN
        self.bound[count - 1] = True
        for block in range((count + BLOCK - 1) // BLOCK):
            start = block * BLOCK
            size = min(BLOCK, count - start)
            self._look_up_histories(start, size)
            self._read_unigrams(self._keep_longest(start, size))
        return 0

    def _look_up_histories(self, start: int, size: int) -> None:
        """Look up the bigram and trigram that end at each unit. None reaches past a boundary."""
        second = self.units.symbols[start - 1] if start else BOUNDARY
        first = self.units.symbols[start - 2] if second != BOUNDARY else BOUNDARY
        for item in range(size):
            third = self.units.symbols[start + item]
            self.probes.keys[item] = bigram = _longer_key(third, second)
            self.probes.keys[BLOCK + item] = _longer_key(bigram, first)
            first = second if third != BOUNDARY else BOUNDARY
            second = third
        self.bigrams.locate_all(self.probes, 0, size)
        self.trigrams.locate_all(self.probes, BLOCK, BLOCK + size)
        self.bigrams.read_rows(self.probes, 0, size)
        self.trigrams.read_rows(self.probes, BLOCK, BLOCK + size)

    def _keep_longest(self, start: int, size: int) -> int:
        """Give each unit its trigram's row or else its bigram's, and count those with neither."""
        count = 0
        for item in range(size):
            unit, longest = start + item, item + BLOCK * (self.probes.values[BLOCK + item] >= 0)
            self._keep(unit, longest)
            self.rowless[count], self.probes.keys[count] = unit, self.units.symbols[unit]
            count += self.probes.values[longest] < 0
        return count

    def _read_unigrams(self, count: int) -> None:
        """Give the units `rowless[:count]` the rows of their unigrams."""
        self.unigrams.locate_all(self.probes, 0, count)
        self.unigrams.read_rows(self.probes, 0, count)
        for item in range(count):
            unit = self.rowless[item]
            self._keep(unit, item)
            if self.bases[unit] < 0:
                self._read_unknown(unit)

    def _keep(self, unit: int, item: int) -> None:
        self.bases[unit], self.rows[unit] = self.probes.values[item], self.probes.payloads[item]

    def _read_unknown(self, unit: int) -> None:
        slot = self.unigrams.locate(UNKNOWN_KEY)
        self.bases[unit] = self.unigrams.value_at(slot, UNKNOWN_KEY)
        self.rows[unit] = self.unigrams.slots[slot + 1]
        # The model would join an unknown sign to its neighbours, as it does a new letter.
        if unit < self.units.count and not self.text.traits[self.units.starts[unit]] & LETTER:
            self.bound[max(unit - 1, 0)] = self.bound[unit] = True

    def _look_again(self, word: int) -> None:
        """Make an unknown word's joins dearer by the evidence against them, and cut it again."""
        first, last = self.unknown.firsts[word], self.unknown.lasts[word]
        is_revised = False
        for unit in range(first, last):
            steps = self.unknown.evidence(word, unit)
            if steps:
                self.rows[unit], is_revised = _with_dearer_joins(self.rows[unit], steps), True
        if is_revised:
            for _ in range(MARGIN):  # as far as white space, beyond which may lie another text
                first -= first > 0 and self.units.kinds[first - 1] != WHITESPACE
                last += self.units.kinds[last] != WHITESPACE
            self._viterbi(first, last)

    def _viterbi(self, first: int, last: int) -> int:
        """Find the best cuts from the state before unit `first` to the state after `last`.

        A state is the last two cuts, and δ for the four stays in registers. Each δ is doubled, so
        that `min` leaves ψ, the cut before those two, in the lowest bit. Returns how many
        `long_ends` there are.
        """
        state = self._state_after(first - 1)
        join_join, join_cut = FORBIDDEN * (state != 0), FORBIDDEN * (state != 1)
        cut_join, cut_cut = FORBIDDEN * (state != 2), FORBIDDEN * (state != 3)
        for unit in range(first, last + 1):
            row = self.rows[unit]
            barred = FORBIDDEN * self.bound[unit]
            to_join_join = _best(join_join, cut_join, row, 0) + barred
            to_join_cut = _best(join_join, cut_join, row, 1)
            to_cut_join = _best(join_cut, cut_cut, row, 2) + barred
            to_cut_cut = _best(join_cut, cut_cut, row, 3)
            self.earlier_cuts[unit] = (
                to_join_join & 1
                | (to_join_cut & 1) << 1
                | (to_cut_join & 1) << 2
                | (to_cut_cut & 1) << 3
            )
            join_join, join_cut = to_join_join & ~1, to_join_cut & ~1
            cut_join, cut_cut = to_cut_join & ~1, to_cut_cut & ~1
        return self._trace_back(first, last)

    def _trace_back(self, first: int, last: int) -> int:
        state, count = self._state_after(last), 0
        for unit in range(last, first - 1, -1):
            case = (self.earlier_cuts[unit] >> state & 1) << 2 | state
            self.cuts[unit], self.long_ends[count] = state & 1, unit
            count += case == LONG_END
            state = case >> 1
        return count

    def _state_after(self, unit: int) -> int:
        """Return the last two cuts after a unit. Outside the text, both are certain."""
        if unit < 0 or unit == self.units.count:
            return 3
        return (self.cuts[unit - 1] if unit else 1) << 1 | self.cuts[unit]

    def cost(self, unit: int, case: int) -> float:
        """Return minus the log probability of one case of a unit."""
        steps = self.bases[unit] - BASE_ZERO + _byte(self.rows[unit], case)
        return 1.0 * steps / ROW_SCALE

    def extra_cost(self, first: int, last: int, as_one_word: bool) -> float:
        """Return the nats that it costs to force cuts before unit `first` and after `last`.

        With `as_one_word`, the cuts between the two are also removed.
        """
        found = imposed = 0
        steps = 0
        for unit in range(first - 3, min(last + 2, self.units.count) + 1):
            cut = self.cuts[unit] if unit >= 0 else 1
            found = (found << 1 | cut) & 7
            if unit == first - 1 or unit == last:
                cut = 1
            elif as_one_word and first <= unit < last:
                cut = 0
            imposed = (imposed << 1 | cut) & 7
            if unit >= max(first - 1, 0):
                steps += _byte(self.rows[unit], imposed) - _byte(self.rows[unit], found)
        return 1.0 * steps / ROW_SCALE

    def _grow(self, count: int) -> int:
        self.bases, self.long_ends = zeros("i", count), zeros("i", count // 3 + 1)
        # Not bytes: C lets those alias anything, so loops would reload every buffer's address.
        self.cuts, self.earlier_cuts = zeros("H", count), zeros("H", count)
        self.bound = zeros("H", count)
        self.rows = zeros("Q", count)
        return 0


def _longer_key(key: int, earlier: int) -> int:
    """Add an earlier symbol to a key. `index.extend` is in another module, and so slower."""
    return (key + 1) * GOLDEN_RATIO + earlier & MASK_64


def _byte(row: int, case: int) -> int:
    return row >> 8 * case & BYTE


def _with_dearer_joins(row: int, steps: int) -> int:
    for case in range(0, 8, 2):
        added = min(steps, BYTE - _byte(row, case))
        row += added << 8 * case
    return row


def _best(after_join: int, after_cut: int, row: int, state: int) -> int:
    return min(after_join + 2 * _byte(row, state), after_cut + 2 * _byte(row, state + 4) + 1)
