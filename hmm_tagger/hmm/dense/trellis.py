"""What the recursions over a table of steps × states have in common."""

import cython

from hmm_tagger.base.buffers import Buffer
from hmm_tagger.hmm.dense.batch import Batch
from hmm_tagger.hmm.dense.parameters import Tables
from hmm_tagger.hmm.signals import WORK_BETWEEN_CHECKS, check_signals


def view(array: Buffer) -> Buffer:
    """Return an array for the loops to index. Uncompiled, a memoryview gives plain numbers."""
    return array if cython.compiled else memoryview(array)


class Trellis:
    """λ as `Tables` and a `Batch`, for one thread.

    width           the length of a row: `state_count` with its padding
    begin, length   where in `symbols` the sequence lies that `select` chose
    """

    def __init__(self, tables: Tables, batch: Batch) -> None:
        self.start = view(tables.start)
        self.outgoing = view(tables.outgoing)
        self.incoming = view(tables.incoming)
        self.emitted = view(tables.emitted)
        self.state_count, self.width = tables.state_count, tables.start.size
        self.symbols = view(batch.symbols)
        self.offsets = view(batch.offsets)
        self.sequence_count = batch.size
        self.begin = self.length = self.work = 0

    def select(self, sequence: int) -> None:
        self.begin = self.offsets[sequence]
        self.length = self.offsets[sequence + 1] - self.begin

    def tick(self, work: int) -> int:
        """Note the pairs of states that were visited, and now and then let Ctrl-C in."""
        self.work += work
        if self.work > WORK_BETWEEN_CHECKS:
            self.work = 0
            self.let_signals_in()
        return 0

    def let_signals_in(self) -> int:
        check_signals()
        return 0
