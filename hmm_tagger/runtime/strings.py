"""Short words that were recently returned. Reusing a string costs less than making one."""

from hmm_tagger.buffers import zeros

SLOT_BITS = 12
CODE_BITS = 21
SPREAD = 0x9E3779B97F4A7C15
MASK = 0xFFFFFFFFFFFFFFFF


class Strings:
    """Scratch space in which each short string has one slot, and the latest to come holds it."""

    def __init__(self) -> None:
        self.keys = zeros("Q", 1 << SLOT_BITS)
        self.strings = [""] * (1 << SLOT_BITS)

    def between(self, string: str, start: int, end: int) -> str:
        """`string[start:end]`, which is not empty."""
        if end - start > 2:
            return string[start:end]
        key = end - start
        key = key << CODE_BITS | ord(string[start])
        key = key << CODE_BITS | ord(string[end - 1])
        slot = (key * SPREAD & MASK) >> 64 - SLOT_BITS
        if self.keys[slot] != key:
            self.strings[slot] = string[start:end]
            self.keys[slot] = key
        return self.strings[slot]
