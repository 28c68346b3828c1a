"""Numbers that the estimator of boundaries and their readers must agree on."""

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
