"""Numbers that the segmenter's estimator and its decoder must agree on.

A unit's position in its word (B, M, E or S) is two bits: whether there is a cut before it, and
whether there is one after. Three units in a row therefore have eight cases, numbered by the cut
after each, the earliest in the highest bit. A *row* holds the cost of all eight, a byte each.

A lone symbol is its row's key. Each earlier symbol makes it (key + 1) · GOLDEN_RATIO + symbol.
"""

ORDERS = ("unigrams", "bigrams", "trigrams")  # a table each, so that the small ones stay in cache
ROW_SCALE = 8  # steps in a nat
# A row's slot holds what its cheapest case costs, plus BASE_ZERO, below the low bits of its key.
BASE_BITS = 40  # more than the cost needs: 24 bits of key are enough, and zeros compress
BASE_ZERO = 1 << 15
WORD_KEY_BITS = 40  # all that is kept of a known word
UNKNOWN_KEY = 1 << 21  # the row for a symbol that training never saw
