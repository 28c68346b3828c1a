"""Numbers that the segmenter's estimator and its decoder must agree on.

A unit's position in its word (B, M, E or S) is two bits: whether there is a cut before it, and
whether there is one after. Three units in a row therefore have eight cases, numbered by the cut
after each, the earliest in the highest bit. A *row* holds the cost of all eight, a byte each.
"""

ORDERS = ("unigrams", "bigrams", "trigrams")  # a table each, so that the small ones stay in cache
ROW_SCALE = 8  # steps in a nat
# A row's slot holds what its cheapest case costs, plus BASE_ZERO, below the low bits of its key.
BASE_BITS = 40  # more than the cost needs: 24 bits of key are enough, and zeros compress
BASE_ZERO = 1 << 15
# A lone symbol is its row's key. Each earlier symbol makes it (key + 1) · KEY_FACTOR + symbol.
KEY_FACTOR = 0x9E3779B97F4A7C15
WORD_KEY_BITS = 40  # all that is kept of a known word
UNKNOWN_KEY = 1 << 21  # the row for a symbol that training never saw
