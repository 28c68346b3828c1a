"""Interpolated Kneser-Ney smoothing of a segmenter's counts.

The orders are P(unit, cut | two units and their cuts), P(unit, cut | a unit and its position) and
P(unit, cut | a position). Arrays of cases have the axes [..., first cut, second cut, third cut].
"""

import numpy as np

from hmm_tagger.hmm.trigram_counts import ID_BITS, MAX_ID, Array, TrigramCounts, as_types, find
from hmm_tagger.segmentation.ids import ANY, ANY_ID, cases_of, ids_of, symbols_of
from hmm_tagger.text.text import Text
from hmm_tagger.text.traits import (
    BOUNDARY,
    HAN,
    LETTER,
    LETTERS_SYMBOL,
    MOST_LETTERS,
    PUNCTUATION,
    SYMBOL,
)

DISCOUNT = 0.8
UNSEEN_COUNT = 0.3  # of each symbol in each position
UNSEEN_TOTAL = 8000.0
MAX_RARE_TRIGRAMS = 400_000  # in a larger table, trigrams seen once are left to the bigrams
RARE_COUNT = 1
MIN_JOIN_LEAD = 4  # of joins over cuts, for a sign to join letters that it was not seen with
UNSEEN_JOIN_ODDS = 1e-6  # what scales such a join for any other sign
SHORT_LATIN = range(LETTERS_SYMBOL, LETTERS_SYMBOL + MOST_LETTERS)


class KneserNey:
    """The smoothed model. Symbols are numbered by `alphabet`, with one more for the unknown.

    earlier[bigram], later[bigram]          its two symbols
    bigram_of[triple], history_of[triple]   its last and its first two symbols, as a bigram
    is_whole[triple]                        whether it names three units, with no ANY
    types[triple]                           how many contexts it gives its last two units
    contexts[bigram]                        their sum, for each of its cases
    bigram_probs[bigram]                    the probability of each case, as in `unigram_probs`
    unigram_share[symbol]                   what its bigrams leave to the unigrams
    """

    def __init__(self, triples: TrigramCounts) -> None:
        self.counts = triples.values
        first, second, third = self._number(triples)
        # Two boundaries are no event, but they are the history of each first unit.
        events = np.append(second * self.size + third, self.boundary * (self.size + 1))
        self.bigrams, bigram_of = distinct(events)
        self.bigram_of, self.opening = bigram_of[:-1], bigram_of[-1]
        self.earlier, self.later = np.divmod(self.bigrams, self.size)
        self.is_named = (self.earlier != self.any) & (self.later != self.any)

        history_of, found = find(self.bigrams, first * self.size + second)
        self.history_of = history_of.astype(np.int32)
        self.is_whole = found & (first != self.any)
        self.types = np.where(first == self.any, self.counts, as_types(self.counts))
        self.contexts = by_case(self.bigram_of, self.cases, self.types, len(self.bigrams))
        self._smooth_lower_orders()

    def _number(self, triples: TrigramCounts) -> list[Array]:
        """Make the `alphabet` and the `cases`, and return the triples' symbols by number."""
        ids = [(triples.keys >> n * ID_BITS & MAX_ID).astype(np.int32) for n in (2, 1, 0)]
        self.cases = cases_of(*ids)
        is_used = np.zeros((MAX_ID >> 1) + 1, bool)
        for column in (*ids, ids_of(np.array([ANY, BOUNDARY]), 0)):
            is_used[column >> 1] = True
        numbers = np.cumsum(is_used) - 1
        self.alphabet = symbols_of(np.flatnonzero(is_used) << 1)
        self.size = len(self.alphabet) + 1
        self.any = numbers[ANY_ID >> 1]
        self.boundary = np.searchsorted(self.alphabet, BOUNDARY)
        return [numbers[column >> 1] for column in ids]

    def _smooth_lower_orders(self) -> None:
        earlier, later, contexts = self.earlier, self.later, self.contexts
        types = as_types(contexts)
        types[earlier == self.any] = contexts[earlier == self.any]
        by_unit = by_group(later, types, self.size)
        by_unit[self.any] = 0
        self.unigram_probs = _unigram_probs(by_unit)

        totals = by_group(earlier, contexts, self.size).sum(axis=3)
        discounted = (contexts - DISCOUNT).clip(min=0)
        discounted[~self.is_named] = 0
        kept = by_group(earlier, discounted, self.size).sum(axis=3)
        worth, self.unigram_share = _shares(totals, kept)
        self._keep_signs_apart()
        discounted *= worth[earlier]
        self.bigram_probs = discounted + self.unigram_share[earlier] * self.unigram_probs[later]

    def _keep_signs_apart(self) -> None:
        """Make it unlikely that a sign or a short Latin word joins a letter to make a new word.

        Smoothing would allow that for any character. It stays allowed on a side where the sign
        mostly joins letters, as the dot in a name does. Seen pairs keep their own probabilities.
        """
        is_sign, is_letter = _signs_and_letters(self.alphabet)
        by_cut = self.contexts.sum(axis=(1, 3))
        leads = by_cut[:, 0] - by_cut[:, 1]
        apart_before, apart_after = (
            is_sign & (np.bincount(own, leads * is_letter[other], self.size) < MIN_JOIN_LEAD)
            for own, other in ((self.later, self.earlier), (self.earlier, self.later))
        )
        self.unigram_probs[apart_before, :, 0] *= UNSEEN_JOIN_ODDS
        self.unigram_share[apart_after, :, 0] *= UNSEEN_JOIN_ODDS

    def trigrams(self) -> tuple[Array, Array, Array, Array]:
        """Return each trigram's two bigrams and probabilities, and each history's back-off."""
        counts, size = self.counts, len(self.bigrams)
        least = RARE_COUNT if len(counts) > MAX_RARE_TRIGRAMS else DISCOUNT
        kept = np.flatnonzero(self.is_whole & (counts > least))
        cases, discounted = self.cases[kept], counts[kept] - DISCOUNT
        own_totals = by_case(self.history_of[kept], cases, discounted, size).sum(axis=3)
        worth, bigram_share = _shares(self.history_totals(), own_totals)
        trigrams, trigram_of = distinct(self.trigram_keys(kept))
        histories, bigrams = np.divmod(trigrams, size)
        own = by_case(trigram_of, cases, discounted, len(trigrams)) * worth[histories]
        probs = own + bigram_share[histories] * self.bigram_probs[bigrams]
        return histories, bigrams, probs, bigram_share

    def history_totals(self) -> Array:
        """Return how often each bigram was a history, as [bigram, first cut, second cut].

        Text leaves a bigram as often as it arrives there, so pruned triples need no record.
        """
        size = len(self.bigrams)
        leaving = by_case(self.history_of, self.cases, self.counts * self.is_whole, size)
        arriving = by_case(self.bigram_of, self.cases, self.counts, size).sum(axis=1)
        arriving[self.opening, 1, 1] = arriving[self.earlier == self.boundary].sum(dtype=float)
        return np.maximum(leaving.sum(axis=3), arriving)

    def trigram_keys(self, triples: Array) -> Array:
        """Number some whole triples, so that all cases of three symbols share a number."""
        histories = self.history_of[triples].astype(np.int64)
        return histories * len(self.bigrams) + self.bigram_of[triples]


def distinct(keys: Array) -> tuple[Array, Array]:
    """Do as `np.unique` does with `return_inverse`, in half the memory."""
    order = np.argsort(keys)
    keys = keys[order]
    is_first = np.ones(len(keys), bool)
    is_first[1:] = keys[1:] != keys[:-1]
    indices = np.empty(len(keys), np.int32)
    indices[order] = np.cumsum(is_first, dtype=np.int32) - 1
    return keys[is_first], indices


def by_case(groups: Array, cases: Array, values: Array, size: int) -> Array:
    """Sum values into an array by group and case."""
    return np.bincount(groups * 8 + cases, values, size * 8).astype(np.float32).reshape(-1, 2, 2, 2)


def by_group(groups: Array, tables: Array, size: int) -> Array:
    """Sum arrays of cases by their group."""
    sums = [np.bincount(groups, column, size) for column in tables.reshape(-1, 8).T]
    return np.stack(sums, axis=1, dtype=np.float32).reshape(-1, 2, 2, 2)


def _unigram_probs(contexts: Array) -> Array:
    """Return P(third cut | position) · P(symbol | its position), as [symbol, cases]."""
    by_position = contexts.sum(axis=1)
    symbol_probs = (by_position + UNSEEN_COUNT) / (by_position.sum(axis=0) + UNSEEN_TOTAL)
    cuts = contexts.sum(axis=0) + 1
    probs = symbol_probs[:, None] * (cuts / cuts.sum(axis=2, keepdims=True))
    return probs.astype(np.float32)


def _shares(totals: Array, kept: Array) -> tuple[Array, Array]:
    """Return what one count is worth after each history, and the share that discounts set free."""
    worth = 1 / totals.clip(min=DISCOUNT)
    return worth[..., None], (1 - kept * worth).clip(min=1e-6)[..., None]


def _signs_and_letters(alphabet: Array) -> tuple[Array, Array]:
    """Return which symbols are signs, and which letters. ANY mostly stands for letters."""
    codes = alphabet[alphabet < ANY]
    traits = np.zeros(len(alphabet) + 1, np.uint32)
    text = Text("\n".join(map(chr, codes.tolist())))
    positions = [text.position_of(offset) for offset in range(0, 2 * len(codes), 2)]
    traits[: len(codes)] = np.asarray(text.traits)[positions]
    symbols = np.append(alphabet, 0)
    is_letter = (traits & (LETTER | HAN) != 0) | (symbols == ANY)
    is_sign = (traits & (PUNCTUATION | SYMBOL) != 0) | np.isin(symbols, SHORT_LATIN)
    return is_sign & ~is_letter, is_letter
