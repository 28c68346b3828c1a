"""From a segmenter's counts to its rows, by interpolated Kneser-Ney smoothing.

The orders are P(unit, cut | two units and their cuts), P(unit, cut | a unit and its position) and
P(unit, cut | a position). Arrays of cases have the axes [..., first cut, second cut, third cut].

The decoder reads only the row of the longest history that it finds. So that it need add no
back-off weights, each row pays in advance for the next unit's backing all the way off, and a
longer history's row refunds what it did not use. Every row of a boundary pays for a first unit,
so the boundary that ends a text settles for the unit that began it.
"""

import numpy as np

from hmm_tagger.buffers import Arrays, flat
from hmm_tagger.hmm.trigram_counts import Array, TrigramCounts, as_types, find
from hmm_tagger.index import build_index
from hmm_tagger.segmentation.counts import ANY, CutCounts, symbols_of
from hmm_tagger.segmentation.layout import (
    BASE_BITS,
    BASE_ZERO,
    KEY_FACTOR,
    ORDERS,
    ROW_SCALE,
    UNKNOWN_KEY,
)
from hmm_tagger.segmentation.tables import CutTables
from hmm_tagger.text.keys import keys_of
from hmm_tagger.text.traits import BOUNDARY

DISCOUNT = 0.8
UNSEEN_COUNT = 0.3  # of each symbol in each position
UNSEEN_TOTAL = 8000.0
MAX_RARE_TRIGRAMS = 400_000  # in a larger table, trigrams seen once are left to the bigrams
RARE_COUNT = 1
MAX_BYTE = 255


def estimate_segmenter(counts: CutCounts) -> CutTables:
    triples = counts.observed
    if len(counts.expected):
        triples = TrigramCounts.total([counts.observed, counts.expected])
    keys = keys_of(counts.words)
    arrays = {
        **_Estimate(triples).rows(),
        **build_index("words", keys, flat(np.zeros(len(keys), np.uint64)), 1),
        **counts.arrays(),
    }
    return CutTables(arrays)


class _Estimate:
    """Symbols are numbered by `alphabet`, and one more number is for every unknown symbol."""

    def __init__(self, triples: TrigramCounts) -> None:
        ids = triples.columns()
        self.counts = triples.values
        self.cases = (ids[0] & 1) << 2 | (ids[1] & 1) << 1 | ids[2] & 1
        is_used = np.zeros(max(column.max() for column in ids) // 2 + 1, bool)
        for column in ids:
            is_used[column >> 1] = True
        numbers = np.cumsum(is_used) - 1
        self.alphabet = symbols_of(np.flatnonzero(is_used) << 1)
        self.size = len(self.alphabet) + 1
        self.first, self.second, self.third = (numbers[column >> 1] for column in ids)
        self.boundary = np.searchsorted(self.alphabet, BOUNDARY)
        # Two boundaries are no event, but they are the history of each first unit.
        events = np.append(self.second * self.size + self.third, self.boundary * (self.size + 1))
        self.bigrams, bigram_of = np.unique(events, return_inverse=True)
        self.bigram_of, self.opening = bigram_of[:-1], bigram_of[-1]

    def rows(self) -> Arrays:
        earlier, later = np.divmod(self.bigrams, self.size)
        in_any_context = self.alphabet[self.first] == ANY
        types = np.where(in_any_context, self.counts, as_types(self.counts))
        contexts = _by_case(self.bigram_of, self.cases, types, len(self.bigrams))
        unigram_odds = self._unigrams(_by_group(later, as_types(contexts), self.size))

        totals = _by_group(earlier, contexts, self.size).sum(axis=3)
        discounted = (contexts - DISCOUNT).clip(min=0)
        unit, unigram_share = _shares(totals, _by_group(earlier, discounted, self.size).sum(axis=3))
        bigram_odds = discounted * unit[earlier] + unigram_share[earlier] * unigram_odds[later]

        histories, bigrams, trigram_odds, bigram_share = self._trigrams(
            bigram_odds, ~in_any_context
        )
        prepaid = bigram_share * unigram_share[later]
        prepaid[later == self.boundary] = prepaid[self.opening]
        unigram_prepaid = unigram_share.copy()
        unigram_prepaid[self.boundary] = prepaid[self.opening]
        rows = (
            unigram_odds * _as_next(unigram_prepaid),
            bigram_odds / unigram_share[earlier] * _as_next(prepaid),
            trigram_odds / prepaid[histories] * _as_next(prepaid[bigrams]),
        )
        keys = (
            np.append(self._keys(np.arange(self.size - 1)), np.uint64(UNKNOWN_KEY)),
            self._keys(later, earlier),
            self._keys(later[bigrams], earlier[bigrams], earlier[histories]),
        )
        return {
            name: array
            for table in map(_index, ORDERS, keys, rows)
            for name, array in table.items()
        }

    def _unigrams(self, contexts: Array) -> Array:
        """P(third cut | position) · P(symbol | its position), as [symbol, cases]."""
        by_position = contexts.sum(axis=1)
        symbol_odds = (by_position + UNSEEN_COUNT) / (by_position.sum(axis=0) + UNSEEN_TOTAL)
        cuts = contexts.sum(axis=0) + 1
        odds: Array = symbol_odds[:, None] * (cuts / cuts.sum(axis=2, keepdims=True))
        return odds.astype(np.float32)

    def _trigrams(self, bigram_odds: Array, eligible: Array) -> tuple[Array, Array, Array, Array]:
        """Each kept trigram's first and last bigram and its odds; each history's back-off share."""
        history_of, found = find(self.bigrams, self.first * self.size + self.second)
        counts = self.counts * (eligible & found)
        kept = np.flatnonzero(
            counts > (RARE_COUNT if len(counts) > MAX_RARE_TRIGRAMS else DISCOUNT)
        )
        discounted = counts[kept] - DISCOUNT
        size = len(self.bigrams)
        totals = _by_case(history_of, self.cases, counts, size).sum(axis=3)
        unit, bigram_share = _shares(
            totals, _by_case(history_of[kept], self.cases[kept], discounted, size).sum(axis=3)
        )
        pairs = history_of[kept] * size + self.bigram_of[kept]
        trigrams, trigram_of = np.unique(pairs, return_inverse=True)
        histories, bigrams = np.divmod(trigrams, size)
        own = _by_case(trigram_of, self.cases[kept], discounted, len(trigrams)) * unit[histories]
        return (
            histories,
            bigrams,
            own + bigram_share[histories] * bigram_odds[bigrams],
            bigram_share,
        )

    def _keys(self, *latest_first: Array) -> Array:
        keys, *history = (self.alphabet[numbers].astype(np.uint64) for numbers in latest_first)
        for symbols in history:
            keys = (keys + 1) * np.uint64(KEY_FACTOR) + symbols
        return keys


def _by_case(groups: Array, cases: Array, values: Array, size: int) -> Array:
    return np.bincount(groups * 8 + cases, values, size * 8).astype(np.float32).reshape(-1, 2, 2, 2)


def _by_group(groups: Array, tables: Array, size: int) -> Array:
    sums = [np.bincount(groups, column, size) for column in tables.reshape(-1, 8).T]
    return np.stack(sums, axis=1, dtype=np.float32).reshape(-1, 2, 2, 2)


def _shares(totals: Array, kept: Array) -> tuple[Array, Array]:
    """What one count is worth after each history, and the share that discounting set free."""
    unit = 1 / totals.clip(min=DISCOUNT)
    return unit[..., None], (1 - kept * unit).clip(min=1e-6)[..., None]


def _as_next(shares: Array) -> Array:
    """Shares by first and second cut, seen from the unit before: by second and third."""
    return shares.reshape(-1, 1, 2, 2)


def _index(name: str, keys: Array, odds: Array) -> Arrays:
    costs = np.rint(np.log(odds.reshape(-1, 8)) * -ROW_SCALE).astype(np.int16)
    bases = np.minimum.reduce(list(costs.T))
    cases = (costs - bases[:, None]).clip(max=MAX_BYTE).astype(np.uint8).view("<u8")
    values = (bases.astype(np.int64) + BASE_ZERO).astype(np.uint64)
    return build_index(name, flat(keys), flat(values), BASE_BITS, flat(cases))
