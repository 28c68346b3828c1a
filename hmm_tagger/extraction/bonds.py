"""What `groups`, `places` and `phrases` must agree on. Compiled modules cannot export constants."""

# A word's marks: whether it is in a group, and whether it goes on from the word before in one.
IN_NAME, GOES_ON_NAME = 1, 2
IN_TERM, GOES_ON_TERM = 4, 8
IN_PHRASE, GOES_ON_PHRASE = 16, 32
WAS_ASKED = 64  # if not, the last two say nothing

# How a content word is bound to the one before it, from the weakest bond to the strongest.
APART = 0  # no keyword holds both
LOOSE = 1  # only one that recurs does, as "cost of living" may
TIGHT = 2  # they are in one noun phrase
FIXED = 3  # they are in one name or listed term, which is never cut
