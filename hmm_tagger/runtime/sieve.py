"""A bit for each key of a set. It stays in cache, and spares most other keys a look-up."""

from hmm_tagger.buffers import Buffer, zeros
from hmm_tagger.hashes import GOLDEN_RATIO, MASK
from hmm_tagger.text.text import Text
from hmm_tagger.text.traits import ATTACHED, PADDING

OPENING_LENGTH = 3  # characters of a word, by which `find_openings` knows it
SPARE_BITS = 7  # so one place in 2 ** 7 or fewer is set


class Sieve:
    """`bits` has a power of two of bytes, and a key's highest bits number its bit."""

    def __init__(self, bits: Buffer) -> None:
        self.bits = bits
        self.shift = 64 - (8 * len(bits) - 1).bit_length()

    def passes(self, key: int) -> int:
        """1 for each key of the set, and 0 for most others."""
        place: int = key >> self.shift
        bit: int = self.bits[place >> 3] >> (place & 7) & 1
        return bit

    def test_all(self, keys: Buffer, results: Buffer, count: int) -> None:
        for item in range(count):
            results[item] = self.passes(keys[item])

    def find_openings(self, text: Text, starts: Buffer) -> int:
        """For a sieve of `openings_of`: list where one of its words may start, and count those."""
        count = 0
        for start in range(text.length):
            key = may_open = 0
            for ahead in range(OPENING_LENGTH):
                position = min(start + ahead, text.length - 1)
                code = text.folded[position]
                key = _extend(key, code)
                # A word's key may leave such a character out, so the place cannot be ruled out.
                is_doubtful = (code == PADDING) | (text.traits[position] & ATTACHED != 0)
                may_open |= self.passes(key) | is_doubtful
            starts[count] = start
            count += may_open
        return count


def openings_of(folded_words: list[str]) -> Sieve:
    keys = zeros("Q", len(folded_words))
    for number, word in enumerate(folded_words):
        key = 0
        for character in word[:OPENING_LENGTH]:
            key = _extend(key, ord(character))
        keys[number] = key
    return Sieve(sieve_bits(keys, len(keys).bit_length() + SPARE_BITS))


def sieve_bits(keys: Buffer, place_bits: int) -> Buffer:
    """The `bits` of a sieve for `keys`, with 2 ** place_bits places."""
    buffer = zeros("B", 1 << place_bits - 3)
    bits = buffer
    for item in range(len(keys)):
        place = keys[item] >> 64 - place_bits
        bits[place >> 3] |= 1 << (place & 7)
    return buffer


def _extend(key: int, code: int) -> int:
    """A call to `index.extend`, in another module, would take longer than all the rest."""
    return (key + code + 1) * GOLDEN_RATIO & MASK
