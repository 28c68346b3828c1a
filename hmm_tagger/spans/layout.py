"""Numbers that the estimator of spans and its decoder must agree on."""

# State 0 is outside every span. Then each type has four, in this order.
BEGIN, INSIDE, END, SINGLE = range(4)
PLACES = 4
MAX_TYPES = 100

# What a corpus showed of a word: flags, and above them a bit for each place to split it at.
CLOSES = 1  # it often ends a span of several words, as 公司 does
BREAKS = 2  # it is seldom in a span
NEVER_IN = 4  # it is so seldom in one that its context need not be read
ROLE_BITS = 3

VALUE_BITS = 24  # in both indexes. Their keys fit in the rest of a slot, and so can be read back.
KEY_BITS = 64 - VALUE_BITS
LAST_SPLIT = VALUE_BITS - ROLE_BITS - 1  # characters into a word

MAX_CUES = 26  # of one step
WEIGHT_SCALE = 16  # steps in a nat
LONGEST_CHAIN = 1024  # steps; a longer sentence is read in parts, to bound the memory


def state_count(types: int) -> int:
    return 1 + PLACES * types


def may_follow(previous: int, state: int) -> bool:
    """A span that has begun must go on or end, and only such a span can."""
    open_type, place = divmod(previous - 1, PLACES)
    next_type, next_place = divmod(state - 1, PLACES)
    goes_on = state > 0 and next_place in (INSIDE, END)
    if previous > 0 and place in (BEGIN, INSIDE):
        return goes_on and next_type == open_type
    return not goes_on
