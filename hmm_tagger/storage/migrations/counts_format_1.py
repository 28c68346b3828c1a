"""Brings the counts in files of earlier releases to today's format.

The tagger's and the segmenter's own migrations then do the rest.
"""

import numpy as np

from hmm_tagger.base.buffers import Arrays
from hmm_tagger.hmm.trigram_counts import TrigramCounts


def with_deflated_counts(old: Arrays) -> Arrays:
    """Format 1 stored counts uncompressed."""
    new = {name: array for name, array in old.items() if not name.endswith((".gaps", ".values"))}
    for name in (name.removesuffix(".gaps") for name in old if name.endswith(".gaps")):
        keys = np.frombuffer(old[f"{name}.gaps"], np.int64).cumsum()
        new |= TrigramCounts(keys, np.frombuffer(old[f"{name}.values"], np.float32)).arrays(name)
    return new
