"""A tagger's temperature: how much to flatten its probabilities so that they mean what they say.

An HMM counts correlated evidence twice, and the more so the more a tag tells. Words seen once
work the other way, since the spelling model hedges. The line below was fitted to the calibration
error on the dev splits of eleven corpora in six languages, from 300 words to a million.

Holding out training sentences instead would take a second model, and calibrates no better: they
are more like the rest of their corpus than new text is, and a small corpus has too few.
"""

import numpy as np

from hmm_tagger.tagging.tables import DEFAULT_TEMPERATURE
from hmm_tagger.tagging.vocabulary import Vocabulary

INTERCEPT = 1.07
ENTROPY_SLOPE = 0.18  # for each nat in the distribution of tags
NOVELTY_SLOPE = -0.56  # for the share of the corpus that is words seen once


def estimate_temperature(vocab: Vocabulary) -> float:
    by_tag = np.bincount(vocab.use_tags, vocab.use_counts)
    shares = by_tag[by_tag > 0] / by_tag.sum()
    entropy = -(shares * np.log(shares)).sum()
    novelty = (vocab.observed_counts == 1).sum() / vocab.observed_counts.sum()
    temperature = float(INTERCEPT + ENTROPY_SLOPE * entropy + NOVELTY_SLOPE * novelty)
    # The line would sharpen a corpus of a few sentences. Rounding makes every machine agree.
    return round(max(temperature, DEFAULT_TEMPERATURE), 2)
