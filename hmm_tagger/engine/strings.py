"""Makes the strings of results. Short ones recur, and reusing one costs less than making it."""

import cython

from hmm_tagger.base.buffers import zeros
from hmm_tagger.base.hashes import GOLDEN_RATIO, MASK_64
from hmm_tagger.text.words import Words

if not cython.compiled:
    from hmm_tagger.base.hints import code_at, prefetch, prefetch_string

SLOT_BITS = 14
LONGEST_KEPT = 3  # characters: as many as fit in a key
CODE_BITS = 21
BLOCK = 64  # strings that are fetched together, so that their cache misses overlap


class Strings:
    """Scratch space in which each short string has one slot, and the latest to come holds it.

    keys[slot]       the characters of `strings[slot]`, packed
    block_keys[n]    the same for the nth string of a block, or MASK_64 if it is too long to keep
    """

    def __init__(self) -> None:
        self.keys = zeros("Q", 1 << SLOT_BITS)
        self.strings = [""] * (1 << SLOT_BITS)
        self.block_keys = zeros("Q", BLOCK)

    def of(self, source: str, base: int, spans: Words, first: int, end: int) -> list[str]:
        """Return the spans from `first` up to `end` of `source`, which starts at `base`."""
        strings = [""] * (end - first)
        done = 0
        while done < len(strings):
            count = min(BLOCK, len(strings) - done)
            self._fetch(source, base, spans, first + done, count)
            for item in range(count):
                key, span = self.block_keys[item], first + done + item
                slot = _slot(key)
                if self.keys[slot] == key:
                    strings[done + item] = self.strings[slot]
                    continue
                string = source[spans.starts[span] - base : spans.ends[span] - base]
                strings[done + item] = string
                if key != MASK_64:
                    self.keys[slot] = key
                    self.strings[slot] = string
            done += count
        return strings

    def _fetch(self, source: str, base: int, spans: Words, first: int, count: int) -> None:
        """Fill `block_keys`, and start loading what their slots hold."""
        for item in range(count):
            start, last = spans.starts[first + item] - base, spans.ends[first + item] - 1 - base
            # Multiplying by a truth value takes the place of a branch, which would be mispredicted.
            key = code_at(source, start) + 1
            key = key << CODE_BITS | (code_at(source, (start + last) >> 1) + 1) * (last - start > 1)
            key = key << CODE_BITS | (code_at(source, last) + 1) * (last > start)
            self.block_keys[item] = key = key | MASK_64 * (last - start >= LONGEST_KEPT)
            prefetch(self.keys[_slot(key)])
            prefetch_string(self.strings, _slot(key))


def _slot(key: int) -> int:
    return ((key ^ key >> 32) * GOLDEN_RATIO & MASK_64) >> 64 - SLOT_BITS
