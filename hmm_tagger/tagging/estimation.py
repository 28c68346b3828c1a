"""The one estimator: from a tagger's counts, whole or expected, to λ."""

from collections import defaultdict
from typing import Any

import numpy as np

from hmm_tagger.base.buffers import Arrays, flat
from hmm_tagger.base.index import build_index
from hmm_tagger.hmm.sparse.estimation import estimate_transitions
from hmm_tagger.hmm.trigram_counts import Array, TrigramCounts
from hmm_tagger.tagging.counts import TagCounts
from hmm_tagger.tagging.emissions import estimate_emissions
from hmm_tagger.tagging.signs import Signs
from hmm_tagger.tagging.spans import NO_SPAN, Label, Scheme, label_of, marks_spans
from hmm_tagger.tagging.spelling_estimation import estimate_spelling
from hmm_tagger.tagging.states import States
from hmm_tagger.tagging.summary import is_too_large_to_keep, summarised
from hmm_tagger.tagging.tables import DEFAULT_TEMPERATURE, TagTables
from hmm_tagger.tagging.vocabulary import Vocabulary
from hmm_tagger.text.traits import SCRIPTS
from hmm_tagger.tokens.word_rules import habits_of

MIN_SURNAME_SHARE = 0.01  # of a word's occurrences
MIN_SCRIPT_SHARE = 0.005  # of the training words, for spelling to say anything about a script
FOREIGN_TAGS = ("FW", "nx", "X", "fw", "x")  # the first that a tagset has is for other scripts
# The temperature is a linear function, which was fitted to the calibration error on the dev splits
# of eleven corpora in six languages, from 300 words to a million.
INTERCEPT = 1.07
ENTROPY_SLOPE = 0.18  # for each nat in the distribution of tags
NOVELTY_SLOPE = -0.56  # for the share of the corpus that is words seen once


def estimate_tagger(counts: TagCounts) -> TagTables:
    """Return the tables for these counts. They keep the counts, or a summary if those are many."""
    counts = counts.with_plain_spellings()
    if is_too_large_to_keep(counts):
        counts = summarised(counts)
    vocab = Vocabulary(counts)
    states = States(vocab)
    spelling = estimate_spelling(vocab)
    script_counts = np.bincount(vocab.scripts, vocab.word_counts)
    scripts = np.flatnonzero(script_counts >= MIN_SCRIPT_SHARE * script_counts.sum())
    description: dict[str, Any] = {
        "tags": vocab.tags,
        "foreign_tag": next((tag for tag in FOREIGN_TAGS if tag in vocab.tags), None),
        "scripts": [SCRIPTS[script] for script in scripts if script],
        "habits": habits_of(dict(zip(vocab.words, vocab.word_counts[1:].tolist(), strict=True))),
        "tells_case": bool(vocab.capitalised.any() and not vocab.is_listed.any()),
        **Signs(vocab).description(),
    }
    if counts.observed_mass():  # raw text alone gives no right answers to be confident of
        description["temperature"] = _temperature(vocab)
    transitions = states.transition_counts()
    if marks_spans(vocab.tags):
        description["span_scheme"] = _scheme(vocab, transitions.arrivals, states.tags)._asdict()
    arrays = {
        **estimate_transitions(transitions, states.tags, vocab.tag_count),
        **states.index(),
        **spelling,
        **_surnames(vocab),
        **estimate_emissions(vocab, states, spelling),
        **counts.arrays(),
    }
    return TagTables(description, arrays)


def counted_scheme(arrays: Arrays) -> Scheme:
    """Return the scheme of the span labels in a tagger's stored counts."""
    vocab = Vocabulary(TagCounts.from_arrays(arrays))
    states = States(vocab)
    return _scheme(vocab, states.transition_counts().arrivals, states.tags)


def _scheme(vocab: Vocabulary, arrivals: TrigramCounts, state_tags: Array) -> Scheme:
    labels = [NO_SPAN, *(label_of(tag) or NO_SPAN for tag in vocab.tags)]
    _, previous_tags, states = arrivals.columns()
    neighbours: defaultdict[tuple[Label, Label], float] = defaultdict(float)
    for before, tag, count in zip(previous_tags, state_tags[states], arrivals.values, strict=True):
        neighbours[labels[before], labels[tag]] += float(count)
    return Scheme.of(neighbours)


def _temperature(vocab: Vocabulary) -> float:
    """Return how much to flatten a tagger's probabilities, so that they mean what they say.

    An HMM counts correlated evidence twice, and the more so the more a tag tells. Words seen once
    work the other way, since the spelling model hedges. Holding out training sentences would take
    a second model and calibrates no better: they are more like the rest of their corpus than new
    text is, and a small corpus has too few.
    """
    by_tag = np.bincount(vocab.use_tags, vocab.use_counts)
    shares = by_tag[by_tag > 0] / by_tag.sum()
    entropy = -(shares * np.log(shares)).sum()
    novelty = (vocab.observed_counts == 1).sum() / vocab.observed_counts.sum()
    temperature = float(INTERCEPT + ENTROPY_SLOPE * entropy + NOVELTY_SLOPE * novelty)
    # The line would sharpen a corpus of a few sentences. Rounding makes every machine agree.
    return round(max(temperature, DEFAULT_TEMPERATURE), 2)


def _surnames(vocab: Vocabulary) -> Arrays:
    """Return an index of the words that often start a name of two words."""
    is_surname = vocab.by_word(vocab.name_starts) > MIN_SURNAME_SHARE * vocab.word_counts
    keys = vocab.keys[is_surname[1:]]
    return build_index("surnames", flat(keys), flat(np.zeros(len(keys), np.uint64)), 1)
