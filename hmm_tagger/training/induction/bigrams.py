"""How often each symbol follows each other: all that a start for Baum-Welch is made from."""

from collections.abc import Iterable

import numpy as np

from hmm_tagger.hmm.dense.batch import Batch
from hmm_tagger.hmm.dense.parameters import Floats, Ids, StateCounts
from hmm_tagger.hmm.trigram_counts import Array, sum_by_key

SHARPNESS = 4  # This makes transitions count mostly between symbols whose state is not in doubt.


class Bigrams:
    """`counts[n]` is how often `second[n]` follows `first[n]`. Symbol `size` is the boundary."""

    def __init__(self, batches: Iterable[Batch], size: int) -> None:
        self.size = size
        keys, self.counts = np.zeros(0, np.int64), np.zeros(0)
        for batch in batches:
            stream = np.insert(batch.symbols.astype(np.int64), batch.offsets, size)
            new_keys, counts = np.unique(stream[:-1] * (size + 1) + stream[1:], return_counts=True)
            keys, self.counts = sum_by_key(
                np.append(keys, new_keys), np.append(self.counts, counts)
            )
        self.first, self.second = np.divmod(keys, size + 1)
        self.frequencies: Array = np.bincount(self.second, self.counts, size + 1)[:size]

    def neighbours(self, classes: Ids) -> list[Array]:
        """Count how often each class comes before each symbol, and after, as [symbol, class].

        `classes` has the class of each symbol, and then that of the boundary.
        """
        width = classes.max() + 1
        tables = []
        for own, other in ((self.second, self.first), (self.first, self.second)):
            cells = np.bincount(own * width + classes[other], self.counts, (self.size + 1) * width)
            tables.append(cells.reshape(-1, width)[: self.size])
        return tables

    def state_counts(self, memberships: Floats) -> StateCounts:
        """Return the counts if symbols took their states by `memberships[symbol, state]`."""
        odds = np.pad(memberships**SHARPNESS, ((0, 1), (0, 0)))
        before = np.stack(  # [state, symbol]: how often the state comes just before the symbol
            [
                np.bincount(self.second, self.counts * column[self.first], self.size + 1)
                for column in odds.T
            ]
        )
        opens = self.first == self.size
        start = self.counts[opens] @ odds[self.second[opens]]
        return StateCounts(start, before @ odds, (memberships * self.frequencies[:, None]).T)
