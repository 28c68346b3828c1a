"""Numbers that every module that hashes must agree on."""

MASK_64 = 0xFFFFFFFFFFFFFFFF  # uncompiled, products do not wrap by themselves
GOLDEN_RATIO = 0x9E3779B97F4A7C15  # multiplying by it spreads small numbers over the high bits
SCRAMBLER = 0xBF58476D1CE4E5B9  # another such multiplier, unrelated to the first
