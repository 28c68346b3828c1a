"""Rules out most of the positions in a text at which a user word might start."""

from hmm_tagger.base.buffers import Buffer, zeros
from hmm_tagger.base.hashes import GOLDEN_RATIO, MASK_64
from hmm_tagger.text.text import Text

SPARE_BITS = 4  # so at most one slot in 2 ** 4 is in use
NOTHING = 0x1FFFFF  # stands for the second character of a word that has only one
ANY_THIRD = 0xFF


class Openings:
    """A small table of how some folded words start. It stays in cache, and never misses one.

    The first two characters choose a slot, and the third one of that slot's eight bits.
    """

    def __init__(self, words: list[str]) -> None:
        slot_bits = len(words).bit_length() + SPARE_BITS
        self.slots, self.shift = zeros("B", 1 << slot_bits), 64 - slot_bits
        self.has_single = False
        for word in filter(None, words):
            self.has_single |= len(word) == 1
            slot = _hashed(ord(word[0]), ord(word[1]) if len(word) > 1 else NOTHING) >> self.shift
            is_short = len(word) < 3 or word[1] == " "  # a text may have more spaces there
            self.slots[slot] |= ANY_THIRD if is_short else 1 << (ord(word[2]) & 7)

    def find(self, text: Text, starts: Buffer) -> int:
        """List in `starts` the positions at which a word may start, and return their number."""
        count, shift, has_single = 0, self.shift, self.has_single
        for position in range(text.length - 2):
            first = text.folded[position]
            slot = self.slots[_hashed(first, text.folded[position + 1]) >> shift]
            if has_single:
                slot |= self.slots[_hashed(first, NOTHING) >> shift]
            starts[count] = position  # it is overwritten unless it is counted
            count += slot >> (text.folded[position + 2] & 7) & 1
        for position in range(max(text.length - 2, 0), text.length):
            starts[count] = position
            count += 1
        return count


def _hashed(first: int, second: int) -> int:
    return (first << 21 | second) * GOLDEN_RATIO & MASK_64
