"""Weighs a few new sentences so that a base of millions of words does not outvote them."""

import numpy as np

from hmm_tagger.hmm.trigram_counts import NO_COUNTS, Array, TrigramCounts, find, pack
from hmm_tagger.segmentation.decoder import CutDecoder
from hmm_tagger.segmentation.ids import SplitSentences, cases_of, read_sentences
from hmm_tagger.segmentation.posteriors import CutPosteriors
from hmm_tagger.segmentation.pruning import as_triples
from hmm_tagger.segmentation.rows import rows_of
from hmm_tagger.segmentation.smoothing import KneserNey, by_case
from hmm_tagger.segmentation.tables import CutTables
from hmm_tagger.segmentation.words import WordCounts
from hmm_tagger.text.text import Text
from hmm_tagger.text.units import Units

NEW_SHARE = 0.05  # new text is weighed up until it is this much of the base...
MAX_WEIGHT = 10.0  # ...but by no more than this
MIN_POSTERIOR = 0.7  # an example's case that is less likely than this is corrected
GROWTH = 2.0  # of a corrected triple's count, in each round
MAX_ROUNDS = 20
MAX_LEAD = 16.0  # over all else that follows its history; more would only harm other text


def adaptation_weight(base: TrigramCounts, new: TrigramCounts) -> float:
    """Return what each count of `new` weighs. That is 1 unless `base` is far larger."""
    base_total, new_total = (float(table.values.sum(dtype=float)) for table in (base, new))
    return min(max(NEW_SHARE * base_total / max(new_total, 1), 1.0), MAX_WEIGHT)


def corrections(triples: TrigramCounts, examples: SplitSentences) -> TrigramCounts:
    """Return the counts to add to `triples`, which include the examples, to cut them as given.

    Only the triples in doubt grow, and only until they win, so other text changes little.
    """
    text, units, columns = read_sentences(examples)
    keys, cases = pack(*columns), cases_of(*columns)
    indices, found = find(triples.keys, keys)
    model = KneserNey(triples)
    nearby = _nearby(triples, model, indices)
    history_totals = model.history_totals().reshape(-1, 4)[model.history_of[indices], cases >> 1]
    counts = triples.values[indices]
    own, triple_of = np.unique(keys, return_inverse=True)
    factors = np.zeros(len(own))  # what is added to each distinct triple, in its counts
    added = NO_COUNTS
    for _ in range(MAX_ROUNDS):
        by_unit = _posteriors(TrigramCounts.total([nearby, added]), text, units)
        posteriors = by_unit[np.arange(len(keys)), cases]
        extra = factors[triple_of] * counts
        # What is added to one triple is added to the total of the next one's history.
        rivals = history_totals - counts + (np.roll(extra, 1) - extra).clip(min=0)
        can_gain = found & (counts + extra < MAX_LEAD * np.maximum(rivals, 1))
        # No count can join what must stand alone, such as a URL. Those cases have posterior 0.
        in_doubt = triple_of[can_gain & (posteriors > 0) & (posteriors < MIN_POSTERIOR)]
        if not len(in_doubt):
            break
        factors[in_doubt] = GROWTH * (factors[in_doubt] + 1) - 1
        grown = factors > 0
        own_counts = triples.values[find(triples.keys, own[grown])[0]]
        added = TrigramCounts.of(own[grown], factors[grown] * own_counts)
    return added


def _nearby(triples: TrigramCounts, model: KneserNey, indices: Array) -> TrigramCounts:
    """Return a far smaller table that gives the same probabilities to the triples at `indices`."""
    is_used = np.zeros(len(model.bigrams), bool)
    is_used[model.bigram_of[indices]] = is_used[model.opening] = True
    kept = model.is_whole & (is_used[model.history_of] | is_used[model.bigram_of])
    contexts = by_case(model.bigram_of, model.cases, model.types * ~kept, len(is_used))
    others = as_triples(model, contexts, np.ones_like(is_used))
    return TrigramCounts.total([triples.where(kept), others])


def _posteriors(triples: TrigramCounts, text: Text, units: Units) -> Array:
    """Return the posteriors[unit, case] that a model of these counts gives the text."""
    decoder = CutDecoder(CutTables({**rows_of(triples), **WordCounts.of([]).arrays()}), text, units)
    decoder.load_rows()
    return np.asarray(CutPosteriors(decoder).case_buffer).reshape(-1, 8)
