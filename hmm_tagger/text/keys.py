"""The keys under which models file words: fingerprints of their folded characters."""

from array import array

from hmm_tagger.base.buffers import Buffer, zeros
from hmm_tagger.base.hashes import GOLDEN_RATIO, MASK_64
from hmm_tagger.base.index import extend
from hmm_tagger.text.text import Text
from hmm_tagger.text.traits import HAN
from hmm_tagger.text.words import Words

# By how much each number of later characters multiplies a prefix's fingerprint.
POWERS = array("Q", [pow(GOLDEN_RATIO, length, 2**64) for length in range(64)])


def key_of(text: Text, start: int, end: int, lowered: bool) -> int:
    """Return the key of a range. Most come from two of the text's `prefixes`, without a loop."""
    if not (lowered or end - start >= len(POWERS)):
        return text.prefixes[end] - text.prefixes[start] * POWERS[end - start] & MASK_64
    key = 0
    for position in range(start, end):
        key = extend(key, text.lowered[position] if lowered else text.folded[position])
    return key


def read_keys(text: Text, words: Words, lowered: bool, keys: Buffer) -> None:
    """Put the key of each of `words` in `keys`."""
    for word in range(words.count):
        keys[word] = key_of(text, words.starts[word], words.ends[word], lowered)


def typed_key_of(text: Text, start: int, end: int) -> int:
    """Return a key that keeps apart the Han characters that fold to the same one."""
    key = 0
    for position in range(start, end):
        if text.traits[position] & HAN:
            key = extend(key, text.typed[position])
    return key


def keys_of(words: list[str]) -> Buffer:
    """Return the key of each of `words`."""
    text = Text()
    buffer = zeros("Q", len(words))
    keys = buffer
    for number, word in enumerate(words):
        text.clear()
        text.append(word)
        keys[number] = key_of(text, 0, text.length, False)
    return buffer


def prefix_keys_of(words: list[str]) -> Buffer:
    """Return the key of every proper prefix of every word."""
    text = Text()
    keys = array("Q")
    for word in words:
        text.clear()
        text.append(word)
        for end in range(1, text.length):
            keys.append(text.prefixes[end])
    return keys
