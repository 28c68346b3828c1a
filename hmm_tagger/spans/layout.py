"""Numbers that the estimator of spans and its decoder must agree on."""

# State 0 is outside every span. Then each type has four states, one for each position in a span.
BEGIN, INSIDE, END, SINGLE = range(4)
POSITIONS = 4
MAX_TYPES = 100  # of one layer
MAX_LAYERS = 100

# A word's entry holds what a corpus showed of it: these flags, which are its role, and above them
# a bit for each offset at which a span may split it.
CLOSES = 1  # It often ends a span of several words, as 公司 does.
BREAKS = 2  # It is seldom in a span.
NEVER_IN = 4  # It is so seldom in one that, without a capital, its context need not be read.
WAS_IN = 8  # It was in a span, so its context is read even if words of its sort never are.
ROLE_MASK = 15
SPLIT_SHIFT = 3  # The bit for an offset, from 1 on, is `1 << SPLIT_SHIFT + offset`.

VALUE_BITS = 24  # A layer's keys fit in the rest of a slot, and so can be read back.
KEY_BITS = 64 - VALUE_BITS
LAST_SPLIT = VALUE_BITS - SPLIT_SHIFT - 1  # characters into a word

# A word's two classes share one value, with the fine class in the low bits.
FINE_BITS, CLASS_BITS = 10, 17
CLASS_KEY_SHIFT = 12  # Shorter keys make a smaller download, and 1 in 2,000 other words a match.

MAX_CUES = 36  # of one step
WEIGHT_SCALE = 16  # A stored weight counts this many to a nat.
LONGEST_CHAIN = 1024  # A sentence of more steps is read in parts, to bound the memory.


def state_count(types: int) -> int:
    return 1 + POSITIONS * types


def may_follow(previous: int, state: int) -> bool:
    """Return whether a transition is legal: only a span that has begun goes on, and it must."""
    open_type, position = divmod(previous - 1, POSITIONS)
    next_type, next_position = divmod(state - 1, POSITIONS)
    goes_on = state > 0 and next_position in (INSIDE, END)
    if previous > 0 and position in (BEGIN, INSIDE):
        return goes_on and next_type == open_type
    return not goes_on
