"""Refuses a segmenter's counts, which came from a file, if no corpus could have given them."""

from hmm_tagger.base.buffers import Arrays
from hmm_tagger.base.tallies import MAX_COUNT
from hmm_tagger.segmentation.counts import CutCounts


def check_counts(arrays: Arrays) -> None:
    counts = CutCounts.from_arrays(arrays)
    if not 0 < max(x.values.max(initial=0) for x in (counts.observed, counts.expected)) < MAX_COUNT:
        raise ValueError("the numbers in its counts are not valid")
