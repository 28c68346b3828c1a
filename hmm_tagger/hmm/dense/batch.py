"""Many sequences as two flat arrays."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from hmm_tagger.hmm.dense.parameters import Ids


class Batch(NamedTuple):
    """Sequence k is `symbols[offsets[k]:offsets[k + 1]]`. Every symbol is in the model's range."""

    symbols: Ids  # 32 bits
    offsets: Ids  # 64 bits
    first: int = 0  # how many sequences came before these, for messages

    @classmethod
    def of(cls, symbols: Ids, lengths: Sequence[int] | Ids, first: int = 0) -> "Batch":
        offsets = np.zeros(len(lengths) + 1, np.int64)
        offsets[1:] = lengths
        return cls(np.ascontiguousarray(symbols, np.int32), offsets.cumsum(), first)

    @property
    def size(self) -> int:
        return len(self.offsets) - 1

    @property
    def lengths(self) -> Ids:
        return self.offsets[1:] - self.offsets[:-1]

    @property
    def longest(self) -> int:
        return int(self.lengths.max(initial=0))

    def spans(self) -> Iterator[slice]:
        """Yield the slice of `symbols` that each sequence has."""
        offsets = self.offsets.tolist()
        return map(slice, offsets, offsets[1:])

    def part(self, begin: int, end: int) -> "Batch":
        """Return the sequences from `begin` up to `end`."""
        offsets = self.offsets[begin : end + 1]
        symbols = self.symbols[offsets[0] : offsets[-1]]
        return Batch(symbols, offsets - offsets[0], self.first + begin)

    def shards(self, steps: int) -> Iterator["Batch"]:
        """Yield runs of whole sequences, each of about `steps` steps."""
        begin = 0
        while begin < self.size:
            end = min(self.size, int(self.offsets.searchsorted(self.offsets[begin] + steps)))
            yield self.part(begin, end)
            begin = end
