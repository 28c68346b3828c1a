"""The tables that the estimator of boundaries writes, and that reading a text consults."""

from hmm_tagger.base.buffers import Arrays
from hmm_tagger.base.index import Index

CUES = 17  # the most that one decision has
WEIGHT_BITS = 10
NEUTRAL = 1 << WEIGHT_BITS - 1  # how a weight of 0 is stored
SETTLED = 0  # stored for a first cue after which the rules are right, whatever the others say
STEPS_PER_NAT = 32

# Flags of the letters that a corpus splits from a word, as Spanish `lo` from `hacerlo`.
PROCLITIC, ENCLITIC = 1, 2
CLITIC_BITS = 2
LONGEST_CLITIC = 6

# What a corpus has shown, and so where it is worth looking.
HAS_PROCLITICS = 1
HAS_ENCLITICS = 2
HAS_SPACED_NUMBERS = 4
HAS_SPACED_WORDS = 8
HAS_SENTENCES = 16
HAS_WORDS = 32


class Weights:
    """The weight of each of the `cues` of a boundary. Any value is safe to read."""

    def __init__(self, arrays: Arrays) -> None:
        self.cues = Index(arrays, "weights", WEIGHT_BITS)
        self.clitics = Index(arrays, "clitics", CLITIC_BITS)
        if len(arrays["shown"]) != 1:
            raise ValueError("its word boundaries are not valid")
        self.shown = int(arrays["shown"][0])
