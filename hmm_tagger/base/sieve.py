"""A bit for each key of a set. It stays in cache, and spares most other keys a look-up."""

from hmm_tagger.base.buffers import Buffer, zeros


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


def sieve_bits(keys: Buffer, place_bits: int) -> Buffer:
    """The `bits` of a sieve for `keys`, with 2 ** place_bits places."""
    buffer = zeros("B", 1 << place_bits - 3)
    bits = buffer
    for item in range(len(keys)):
        place = keys[item] >> 64 - place_bits
        bits[place >> 3] |= 1 << (place & 7)
    return buffer
