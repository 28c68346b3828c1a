"""All that the estimator of transitions needs to know about a corpus's states."""

from typing import NamedTuple, Self

import numpy as np

from hmm_tagger.hmm.trigram_counts import Array, TrigramCounts, pack


class TransitionCounts(NamedTuple):
    """Four margins of the counts of state triples. A tag stands as the state of the same number.

    after_states   (state, state, next tag)
    after_mixed    (tag, state, next tag)
    pairs          (0, state, next state)
    arrivals       (0, tag, next state)

    Pruning drops only from `after_states` and `pairs`, so the other two always hold the totals.
    """

    after_states: TrigramCounts
    after_mixed: TrigramCounts
    pairs: TrigramCounts
    arrivals: TrigramCounts

    @classmethod
    def of(cls, triples: TrigramCounts, state_tags: Array) -> Self:
        earlier, previous, states = triples.columns()
        after_states = TrigramCounts.of(pack(earlier, previous, state_tags[states]), triples.values)
        pairs = TrigramCounts.of(pack(np.zeros(1), previous, states), triples.values)
        earlier, previous, tags = after_states.columns()
        after_mixed = TrigramCounts.of(
            pack(state_tags[earlier], previous, tags), after_states.values
        )
        none, previous, states = pairs.columns()
        arrivals = TrigramCounts.of(pack(none, state_tags[previous], states), pairs.values)
        return cls(after_states, after_mixed, pairs, arrivals)

    def renumbered(self, new_ids: Array) -> Self:
        return type(self)(*(table.renumbered(new_ids) for table in self))
