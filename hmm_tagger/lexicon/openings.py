"""Rules out most of the places in a text where a user word might start."""

from hmm_tagger.base.buffers import Buffer, zeros
from hmm_tagger.base.hashes import GOLDEN_RATIO, MASK_64
from hmm_tagger.base.sieve import Sieve, sieve_bits
from hmm_tagger.text.text import Text

OPENING_LENGTH = 3  # characters of a word, by which the sieve knows it
SPARE_BITS = 7  # so one place in 2 ** 7 or fewer is set
BLOCK = 256  # places that are tested together


class OpeningFinder:
    """Scratch space for a sieve of `openings_of`. Each place has a key for each length."""

    def __init__(self, sieve: Sieve, text: Text) -> None:
        self.sieve = sieve
        self.text = text
        self.keys = zeros("Q", BLOCK * OPENING_LENGTH)
        self.passed = zeros("i", BLOCK * OPENING_LENGTH)

    def find(self, starts: Buffer) -> int:
        """List where one of the words may start, and count those places."""
        count = first = 0
        while first < self.text.length:
            size = min(BLOCK, self.text.length - first)
            self._test(first, size)
            for place in range(size):
                may_open = 0
                for ahead in range(OPENING_LENGTH):
                    may_open |= self.passed[place * OPENING_LENGTH + ahead]
                starts[count] = first + place
                count += may_open
            first += size
        return count

    def _test(self, first: int, size: int) -> None:
        for place in range(size):
            key = 0
            for ahead in range(OPENING_LENGTH):
                key = _extend(
                    key, self.text.folded[min(first + place + ahead, self.text.length - 1)]
                )
                self.keys[place * OPENING_LENGTH + ahead] = key
        self.sieve.test_all(self.keys, self.passed, size * OPENING_LENGTH)


def openings_of(folded_words: list[str]) -> Sieve:
    keys = zeros("Q", len(folded_words))
    for number, word in enumerate(folded_words):
        key = 0
        for character in word[:OPENING_LENGTH]:
            key = _extend(key, ord(character))
            if character == " ":  # the text may have more spaces there
                break
        keys[number] = key
    return Sieve(sieve_bits(keys, len(keys).bit_length() + SPARE_BITS))


def _extend(key: int, code: int) -> int:
    """A call to `index.extend`, in another module, would take longer than all the rest."""
    return (key + code + 1) * GOLDEN_RATIO & MASK_64
