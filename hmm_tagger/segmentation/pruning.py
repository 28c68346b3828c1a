"""Makes a big table of counts small, by dropping the rows that change the fewest cuts.

What a dropped triple told the shorter histories stays, in triples with ANY. So the result is a
table of counts like any other: it can be added to, estimated from, and pruned again.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hmm_tagger.hmm.trigram_counts import Array, TrigramCounts, as_types, find, pack
from hmm_tagger.segmentation.ids import ANY_ID, ids_of
from hmm_tagger.segmentation.smoothing import RARE_COUNT, KneserNey, by_case, distinct


class Budget(NamedTuple):
    """How large a segmenter's counts may be. Tables of up to `triples` stay whole.

    Larger ones keep the rows that prevent the most wrong cuts: up to `trigrams`, the bigrams inside
    those, and up to `bigrams` others.
    """

    triples: int
    trigrams: int
    bigrams: int
    words: int
    trigram_errors: float = 0.0  # the least that a row must mend
    bigram_errors: float = 0.0
    word_count: float = 0.0  # a word must be seen more often than this


def pruned(tables: Sequence[TrigramCounts], budget: Budget) -> list[TrigramCounts]:
    """Return `tables`, each without the rows that their sum can best spare."""
    triples = TrigramCounts.total(tables)
    model = KneserNey(triples)
    keeps_triple = _useful_triples(model, budget)
    keeps_bigram = _best(_unigram_errors(model), budget.bigrams, budget.bigram_errors)
    keeps_bigram[model.history_of[keeps_triple]] = True
    keeps_bigram[model.bigram_of[keeps_triple]] = True
    results = []
    for table in tables:
        indices = slice(None) if table is triples else find(triples.keys, table.keys)[0]
        kept = keeps_triple[indices]
        # Whole counts, not contexts: the bigram must now stand in for these frequent triples too.
        dropped = table.values * ~kept
        contexts = by_case(
            model.bigram_of[indices], model.cases[indices], dropped, len(keeps_bigram)
        )
        others = as_triples(model, contexts, keeps_bigram)
        results.append(TrigramCounts.total([table.where(kept), others]))
    return results


def as_triples(model: KneserNey, contexts: Array, keeps_bigram: Array) -> TrigramCounts:
    """Turn `contexts[bigram, cases]` into triples with ANY, keeping only some bigrams."""
    ids = ids_of(model.alphabet, 0)
    earlier, later = ids[model.earlier], ids[model.later]
    anything = np.full(len(contexts), ANY_ID)
    gone = contexts * (model.is_named & ~keeps_bigram)[:, None, None, None]
    return TrigramCounts.total(
        [
            _triples(contexts - gone, anything, earlier, later),
            _triples(as_types(gone), anything, anything, later),
            _triples(gone, anything, earlier, anything),
        ]
    )


def _triples(counts: Array, first: Array, second: Array, third: Array) -> TrigramCounts:
    """Turn `counts[row, cases]` into triples, given each row's ids without their cuts."""
    cells = np.flatnonzero(counts)
    rows = cells >> 3
    keys = pack(
        first[rows] | cells >> 2 & 1, second[rows] | cells >> 1 & 1, third[rows] | cells & 1
    )
    return TrigramCounts.of(keys, counts.reshape(-1)[cells])


def _useful_triples(model: KneserNey, budget: Budget) -> Array:
    """Choose the trigrams in which bigrams would most often get the two inner cuts wrong."""
    whole = np.flatnonzero(model.is_whole & (model.counts > RARE_COUNT))
    arriving = (_positions(model)[model.earlier] * model.bigram_probs).sum(axis=1).reshape(-1, 4)
    leaving = model.bigram_probs.sum(axis=3).reshape(-1, 4)
    probs = arriving[model.history_of[whole]] * leaving[model.bigram_of[whole]]
    right = probs[np.arange(len(whole)), model.cases[whole] >> 1] / probs.sum(axis=1)
    _, trigram_of = distinct(model.trigram_keys(whole))
    errors = np.bincount(trigram_of, model.counts[whole] * (1 - right))
    keeps = np.zeros(len(model.counts), bool)
    keeps[whole] = _best(errors, budget.trigrams, budget.trigram_errors)[trigram_of]
    return keeps


def _unigram_errors(model: KneserNey) -> Array:
    """Count the contexts in which unigrams would get the cut inside each bigram wrong."""
    probs = (_positions(model)[model.earlier] * model.unigram_probs[model.later]).sum(axis=(1, 3))
    wrong = 1 - probs / probs.sum(axis=1, keepdims=True)
    errors = (model.contexts.sum(axis=(1, 3)) * wrong).sum(axis=1)
    return errors * model.is_named


def _positions(model: KneserNey) -> Array:
    """Return the probabilities of B, M, E and S for each symbol, shaped as the start of a case."""
    return model.unigram_probs.sum(axis=1)[..., None]


def _best(errors: Array, most: int, least_errors: float) -> Array:
    """Return whether each row is among the `most` that prevent the most errors."""
    if len(errors) > most:
        least_errors = max(least_errors, np.partition(errors, -most - 1)[-most - 1])
    return errors > least_errors
