"""A sequence as the triples that a second-order model counts."""

import numpy as np

from hmm_tagger.hmm.trigram_counts import Array


def with_histories(sequence: Array, boundary: int) -> tuple[Array, Array, Array]:
    """Each item with the two before it. History begins anew after a boundary."""
    padded = np.concatenate([[boundary, boundary], sequence])
    return np.where(padded[1:-1] == boundary, boundary, padded[:-2]), padded[1:-1], sequence
