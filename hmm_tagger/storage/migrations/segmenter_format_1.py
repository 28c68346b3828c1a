"""A segmenter's arrays from an earlier format of the model file."""

import json

import numpy as np

from hmm_tagger.base.buffers import Arrays
from hmm_tagger.hmm.trigram_counts import MAX_ID, TrigramCounts
from hmm_tagger.segmentation.counts import CutCounts
from hmm_tagger.segmentation.ids import ids_of, symbols_of
from hmm_tagger.segmentation.rows import rows_of
from hmm_tagger.segmentation.words import WordCounts
from hmm_tagger.text.traits import LETTERS_SYMBOL, SIMPLIFIED_ZHE, TRADITIONAL_ZHE


def from_format_1(arrays: Arrays) -> Arrays:
    """Estimate again, from all the file's counts and words. Raises ValueError if they are bad."""
    words = json.loads(bytes(arrays["vocabulary"]))
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        raise ValueError("its vocabulary is not a list of words")
    observed, expected = (
        _with_new_symbols(TrigramCounts.from_arrays(arrays, name))
        for name in ("observed", "expected")
    )
    counts = CutCounts(WordCounts.of(words), observed, expected)
    return {**rows_of(counts.triples()), **counts.arrays()}


def _with_new_symbols(triples: TrigramCounts) -> TrigramCounts:
    """Format 1 gave 著 a symbol of its own, and one Latin letter the same symbol as two."""
    triples = _renamed(triples, TRADITIONAL_ZHE, SIMPLIFIED_ZHE)
    has_letters = (symbols_of(np.stack(triples.columns())) == LETTERS_SYMBOL).any(axis=0)
    letters = TrigramCounts(triples.keys[has_letters], triples.values[has_letters])
    return TrigramCounts.total([triples, _renamed(letters, LETTERS_SYMBOL, LETTERS_SYMBOL + 1)])


def _renamed(triples: TrigramCounts, old_symbol: int, new_symbol: int) -> TrigramCounts:
    cuts, new_ids = np.arange(2), np.arange(MAX_ID + 1)
    new_ids[ids_of(np.array(old_symbol), cuts)] = ids_of(np.array(new_symbol), cuts)
    return triples.renumbered(new_ids)
