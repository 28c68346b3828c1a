"""From smoothed counts to the rows that the decoder reads.

The decoder reads only the row of the longest history that it finds. So that it need add no
back-off weights, each row pays in advance for the next unit's backing all the way off, and a
longer history's row refunds what it did not use. Every row of a boundary pays for a first unit,
so the boundary that ends a text settles for the unit that began it.
"""

import numpy as np

from hmm_tagger.base.buffers import Arrays, flat
from hmm_tagger.base.hashes import GOLDEN_RATIO
from hmm_tagger.base.index import build_index
from hmm_tagger.hmm.trigram_counts import Array, TrigramCounts
from hmm_tagger.segmentation.layout import BASE_BITS, BASE_ZERO, ORDERS, ROW_SCALE, UNKNOWN_KEY
from hmm_tagger.segmentation.smoothing import KneserNey

MAX_BYTE = 255


def rows_of(triples: TrigramCounts) -> Arrays:
    """Estimate the rows from these counts, and return an index of them for each order."""
    model = KneserNey(triples)
    earlier, later, unigram_share = model.earlier, model.later, model.unigram_share
    histories, bigrams, trigram_probs, bigram_share = model.trigrams()
    prepaid = bigram_share * unigram_share[later]
    prepaid[later == model.boundary] = prepaid[model.opening]
    unigram_prepaid = unigram_share.copy()
    unigram_prepaid[model.boundary] = prepaid[model.opening]
    units, named = np.delete(np.arange(model.size), model.any), model.is_named
    rows = (
        (model.unigram_probs * _as_next(unigram_prepaid))[units],
        (model.bigram_probs / unigram_share[earlier] * _as_next(prepaid))[named],
        trigram_probs / prepaid[histories] * _as_next(prepaid[bigrams]),
    )
    symbols = np.append(model.alphabet, UNKNOWN_KEY).astype(np.uint64)
    keys = (
        symbols[units],
        _keys(symbols, later[named], earlier[named]),
        _keys(symbols, later[bigrams], earlier[bigrams], earlier[histories]),
    )
    unigram_index, bigram_index, trigram_index = map(_index, ORDERS, keys, rows)
    return unigram_index | bigram_index | trigram_index


def _keys(symbols: Array, latest: Array, *earlier: Array) -> Array:
    keys = symbols[latest]
    for numbers in earlier:
        keys = (keys + 1) * np.uint64(GOLDEN_RATIO) + symbols[numbers]
    return keys


def _as_next(shares: Array) -> Array:
    """Move shares from a unit's first and second cut to the second and third of the one before."""
    return shares.reshape(-1, 1, 2, 2)


def _index(name: str, keys: Array, probs: Array) -> Arrays:
    costs = np.rint(np.log(probs.reshape(-1, 8)) * -ROW_SCALE).astype(np.int16)
    bases = np.minimum.reduce(list(costs.T))
    cases = (costs - bases[:, None]).clip(max=MAX_BYTE).astype(np.uint8).view("<u8")
    values = (bases.astype(np.int64) + BASE_ZERO).astype(np.uint64)
    return build_index(name, flat(keys), flat(values), BASE_BITS, flat(cases))
