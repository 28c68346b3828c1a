"""A tagger's states, and the counts of its transitions."""

import numpy as np

from hmm_tagger.base.buffers import Arrays, flat
from hmm_tagger.base.index import build_index, extend_all
from hmm_tagger.hmm.sparse.costs import STATE_BITS
from hmm_tagger.hmm.sparse.counts import TransitionCounts
from hmm_tagger.hmm.sparse.estimation import added
from hmm_tagger.hmm.trigram_counts import MAX_ID, Array, find
from hmm_tagger.tagging.vocabulary import Vocabulary

MIN_REFINED_COUNT = 5
MIN_REFINED_SHARE = 0.002  # of a word's occurrences: a rarer tag is never one of its candidates
MAX_REFINED_STATES = 11_000
MAX_REFINED_CELLS = 330_000  # refined states × tags


class States:
    """Numbers the states: a tag, whether the word is capitalised and, if frequent, the word.

    State `capitalised * tag_count + tag` is a class of words. The refined states follow.
    """

    def __init__(self, vocab: Vocabulary) -> None:
        self.vocab = vocab
        tag_count = vocab.tag_count
        self.lower_keys, lowers = np.unique(vocab.lower_keys, return_inverse=True)
        self.forms = 2 * lowers + vocab.capitalised
        self.refined = self._refined(self.forms[vocab.use_words] * tag_count + vocab.use_tags)
        self.tags = np.concatenate([np.arange(2 * tag_count), self.refined]) % tag_count
        self.of_uses = self.of(vocab.use_words, vocab.use_tags)

    def of(self, words: Array, tags: Array) -> Array:
        """Return the state of each word with its tag."""
        tag_count = self.vocab.tag_count
        positions, found = find(self.refined, self.forms[words] * tag_count + tags)
        classes = self.vocab.capitalised[words] * tag_count + tags
        return np.where(found, 2 * tag_count + positions, classes)

    def transition_counts(self) -> TransitionCounts:
        counts = TransitionCounts.of(self.vocab.triples.renumbered(self.of_uses), self.tags)
        if not len(self.vocab.summary.arrivals):
            return counts
        summary = self.vocab.summary.renumbered(self.of_uses)
        return added(summary, counts, self.tags, self.vocab.tag_count)

    def index(self) -> Arrays:
        """Return the table in which the decoder finds a refined state for an unknown casing."""
        lowers, classes = np.divmod(self.refined, 2 * self.vocab.tag_count)
        keys = self.lower_keys[lowers]
        extend_all(flat(keys), flat(classes))
        states = np.arange(2 * self.vocab.tag_count, len(self.tags), dtype=np.uint64)
        return build_index("refined", flat(keys), flat(states), STATE_BITS)

    def _refined(self, pairs: Array) -> Array:
        """Choose which of the `pairs`, each use's form and tag, get a state of their own."""
        vocab = self.vocab
        if len(vocab.summary.arrivals):  # it has no counts for any other state
            uses = vocab.summary.arrivals.keys & MAX_ID
            uses = uses[(uses > 0) & ~vocab.is_stand_in[vocab.use_words[uses]]]
            return np.unique(pairs[uses])
        pairs, pair_of = np.unique(pairs, return_inverse=True)
        seen = np.bincount(self.forms, vocab.observed_counts)[pairs // vocab.tag_count]
        seen *= np.bincount(pair_of, vocab.use_counts) > MIN_REFINED_SHARE * seen
        most = min(MAX_REFINED_STATES, MAX_REFINED_CELLS // vocab.tag_count, len(pairs))
        first_left_out = np.append(np.sort(seen)[::-1], 0)[most]
        return pairs[(seen >= MIN_REFINED_COUNT) & (seen > first_left_out)]
