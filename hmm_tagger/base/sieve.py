"""A bit for each key of a set. It stays in cache, and spares most other keys a look-up."""

from hmm_tagger.base.buffers import Buffer, zeros


class Sieve:
    """A Bloom filter with one hash, a key's highest bits. `len(bits)` is a power of two."""

    def __init__(self, bits: Buffer) -> None:
        self.bits = bits
        self.shift = 64 - (8 * len(bits) - 1).bit_length()

    def passes(self, key: int) -> int:
        """Return 1 for each key of the set, and 0 for most others."""
        position: int = key >> self.shift
        return self.bits[position >> 3] >> (position & 7) & 1

    def test_all(self, keys: Buffer, results: Buffer, count: int) -> None:
        """Write whether each of the first `count` keys `passes`."""
        for item in range(count):
            results[item] = self.passes(keys[item])


def sieve_bits(keys: Buffer, hash_bits: int) -> Buffer:
    """Return the `bits` of a sieve for `keys`, of which there are 2 ** hash_bits."""
    buffer = zeros("B", 1 << hash_bits - 3)
    bits = buffer
    for item in range(len(keys)):
        position = keys[item] >> 64 - hash_bits
        bits[position >> 3] |= 1 << (position & 7)
    return buffer
