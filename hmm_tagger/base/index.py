"""A read-only perfect hash table: each look-up reads one small pilot and then exactly one slot.

Keys are spread over buckets of about three. A bucket's pilot is the first number that, mixed into
the hash, sends all its keys to free slots (Pibiri and Trani's PTHash). A slot holds the low bits
of its key above its value, so that other keys miss.
"""

import cython

from hmm_tagger.base.buffers import Arrays, Buffer, zeros

if not cython.compiled:
    from hmm_tagger.base.hashes import GOLDEN_RATIO, MASK_64, SCRAMBLER
    from hmm_tagger.base.hints import prefetch

MISSING = -1
KEYS_PER_BUCKET = 3
BLOCK = 512  # keys whose slots are fetched together; `get_all` must spell out the same number
PILOTS = 1 << 16


def extend(fingerprint: int, item: int) -> int:
    """Return the fingerprint of a sequence after one more item. The empty sequence's is 0."""
    return (fingerprint + item + 1) * GOLDEN_RATIO & MASK_64


def fingerprint_pairs(firsts: Buffer, seconds: Buffer, fingerprints: Buffer, count: int) -> None:
    """Write the fingerprints of `count` sequences of two items."""
    for pair in range(count):
        fingerprints[pair] = extend(extend(0, firsts[pair]), seconds[pair])


def extend_all(fingerprints: Buffer, items: Buffer) -> None:
    """Extend each fingerprint, in place, with the item at the same position."""
    for position in range(len(items)):
        fingerprints[position] = extend(fingerprints[position], items[position])


def _mix(key: int) -> int:
    return (key ^ key >> 29) * SCRAMBLER & MASK_64


def _bucket(mixed: int, bucket_count: int) -> int:
    return (mixed >> 32) * bucket_count >> 32


def _slot(mixed: int, pilot: int, slot_count: int) -> int:
    return _bucket(_mix(extend(mixed, pilot)), slot_count)


class Probes:
    """Scratch space for `size` look-ups in tables with payloads. The caller writes the `keys`."""

    def __init__(self, size: int) -> None:
        self.keys, self.positions = zeros("Q", size), zeros("q", size)
        self.values, self.payloads = zeros("q", size), zeros("Q", size)


class Index:
    """Maps 64-bit keys to values of `value_bits` bits.

    With a `width` of 2, each slot is followed by 64 bits of payload in the same cache line.
    Only the lowest `key_bits` of a key are read: the table must be built from keys cut to those.
    """

    def __init__(
        self, arrays: Arrays, name: str, value_bits: int, width: int = 1, key_bits: int = 64
    ) -> None:
        self.pilots = arrays[f"{name}.pilots"]
        self.slots = arrays[f"{name}.slots"]
        self.value_bits = value_bits
        self.width = width
        self.key_mask = MASK_64 >> 64 - key_bits
        self.bucket_count = len(self.pilots)
        self.slot_count = len(self.slots) // width
        if not (self.bucket_count and self.slot_count):
            raise ValueError(f"the table {name} is empty")

    def locate(self, key: int) -> int:
        """Return the one position in `slots` where `key` can be."""
        mixed = _mix(key & self.key_mask)
        pilot = self.pilots[_bucket(mixed, self.bucket_count)]
        return _slot(mixed, pilot, self.slot_count) * self.width

    def value_at(self, position: int, key: int) -> int:
        """Return the value at `position` if that slot is `key`'s, else MISSING."""
        rest = self.slots[position] ^ (key << self.value_bits & MASK_64)
        value: int = rest & MASK_64 >> 1
        return value | MISSING * (rest >> self.value_bits != 0)  # a branch could not be predicted

    def get(self, key: int) -> int:
        """Return the value of `key`, or MISSING."""
        return self.value_at(self.locate(key), key)

    def get_all(self, keys: Buffer, values: Buffer, count: int) -> None:
        """Look up the first `count` keys. Many cache misses overlap, so this beats `get`."""
        positions = cython.declare(cython.Py_ssize_t[512])  # on the stack: threads share a table
        for block in range((count + BLOCK - 1) // BLOCK):
            first = block * BLOCK
            size = min(BLOCK, count - first)
            for item in range(size):
                positions[item] = self.locate(keys[first + item])
                prefetch(self.slots[positions[item]])
            for item in range(size):
                values[first + item] = self.value_at(positions[item], keys[first + item])

    def locate_all(self, probes: Probes, first: int, end: int) -> None:
        """Locate the probes from `first` up to `end`, and start loading their slots."""
        for item in range(first, end):
            probes.positions[item] = position = self.locate(probes.keys[item])
            prefetch(self.slots[position])

    def read_rows(self, probes: Probes, first: int, end: int) -> None:
        """After `locate_all`, find those probes' values and payloads."""
        for item in range(first, end):
            position = probes.positions[item]
            probes.values[item] = self.value_at(position, probes.keys[item])
            probes.payloads[item] = self.slots[position + 1]

    def largest(self, shift: int, bits: int) -> int:
        """Return the largest value of one bit field in any slot, to check a table from a file."""
        largest = 0
        mask = MASK_64 >> 64 - bits
        for slot in range(self.slot_count):
            largest = max(largest, self.slots[slot * self.width] >> shift & mask)
        return largest


def build_index(
    name: str, keys: Buffer, values: Buffer, value_bits: int, payloads: Buffer = None
) -> Arrays:
    """Return an `Index`'s arrays, from unsigned 64-bit buffers. Of equal keys the first counts."""
    builder = _Builder(keys)
    builder.fill_buckets()
    builder.choose_pilots()
    width = 1 if payloads is None else 2
    table = zeros("Q", builder.slot_count * width)
    slots = table
    for slot in range(builder.slot_count):
        item = builder.owners[slot] - 1
        # Filled thus, an empty slot is taken for no small key.
        slots[slot * width] = MASK_64 << value_bits & MASK_64
        if item >= 0:
            slots[slot * width] = (keys[item] << value_bits | values[item]) & MASK_64
            if payloads is not None:
                slots[slot * width + 1] = payloads[item]
    return {f"{name}.pilots": builder.pilot_buffer, f"{name}.slots": table}


class _Builder:
    """Chooses the pilots. Items are numbered from 1 in `heads`, `links` and `owners`."""

    def __init__(self, keys: Buffer) -> None:
        self.keys = keys
        self.bucket_count = len(keys) // KEYS_PER_BUCKET + 1
        # Spare slots make pilots easy to find. An even number keeps the next array aligned.
        self.slot_count = len(keys) * 7 // 12 * 2 + 8
        self.heads = zeros("i", self.bucket_count)
        self.sizes = zeros("i", self.bucket_count)
        self.links = zeros("i", len(keys) + 1)
        self.owners = zeros("i", self.slot_count)
        self.pilot_buffer = zeros("H", self.bucket_count)
        self.pilots = self.pilot_buffer
        self.largest_size = 0

    def fill_buckets(self) -> None:
        for item in range(1, len(self.keys) + 1):
            key = self.keys[item - 1]
            bucket = _bucket(_mix(key), self.bucket_count)
            other = self.heads[bucket]
            while other and self.keys[other - 1] != key:
                other = self.links[other]
            if not other:
                self.links[item] = self.heads[bucket]
                self.heads[bucket] = item
                self.sizes[bucket] += 1
                self.largest_size = max(self.largest_size, self.sizes[bucket])

    def choose_pilots(self) -> None:
        for size in range(self.largest_size, 0, -1):  # the hardest first, while there is room
            for bucket in range(self.bucket_count):
                if self.sizes[bucket] == size:
                    self.pilots[bucket] = self.find_pilot(bucket)

    def find_pilot(self, bucket: int) -> int:
        for pilot in range(PILOTS):
            if self.try_pilot(self.heads[bucket], pilot):
                return pilot
        raise RuntimeError("no pilot sends this bucket to free slots")

    def try_pilot(self, item: int, pilot: int) -> bool:
        """Put `item` and those linked after it in their slots: all of them or none."""
        if not item:
            return True
        slot = _slot(_mix(self.keys[item - 1]), pilot, self.slot_count)
        if self.owners[slot]:
            return False
        self.owners[slot] = item
        if self.try_pilot(self.links[item], pilot):
            return True
        self.owners[slot] = 0
        return False
