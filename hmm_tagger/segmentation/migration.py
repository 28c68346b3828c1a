"""A segmenter's arrays from an earlier format of the model file."""

import json

import numpy as np

from hmm_tagger.buffers import Arrays
from hmm_tagger.hmm.trigram_counts import MAX_ID, TrigramCounts
from hmm_tagger.segmentation.counts import CutCounts
from hmm_tagger.segmentation.rows import rows_of
from hmm_tagger.segmentation.words import WordCounts
from hmm_tagger.text.traits import SIMPLIFIED_ZHE, TRADITIONAL_ZHE


def from_format_1(arrays: Arrays) -> Arrays:
    """Estimate again, from all the file's counts and words. Raises ValueError if they are bad."""
    words = json.loads(bytes(arrays["vocabulary"]))
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        raise ValueError("its vocabulary is not a list of words")
    new_ids = np.arange(MAX_ID + 1)
    new_ids[new_ids >> 1 == TRADITIONAL_ZHE] += SIMPLIFIED_ZHE - TRADITIONAL_ZHE << 1
    observed, expected = (
        TrigramCounts.from_arrays(arrays, name).renumbered(new_ids)
        for name in ("observed", "expected")
    )
    counts = CutCounts(WordCounts.of(words), observed, expected)
    return {**rows_of(counts.triples()), **counts.arrays()}
