"""The forward and backward algorithms in log space.

An exponential for each pair of states makes them many times slower than `forward_backward`, but
no state is ever lost. They give the α and β tables, and take the sequences that scaling cannot.
"""

import cython

from hmm_tagger.base.buffers import Buffer
from hmm_tagger.hmm.dense.trellis import Trellis

if not cython.compiled:
    from math import exp, log

LOG_ZERO = float("-inf")


def _log_dot(left: Buffer, i: int, right: Buffer, j: int, size: int) -> float:
    """log Σ exp(left[i, k] + right[j, k])"""
    largest = LOG_ZERO
    for k in range(size):
        largest = max(left[i, k] + right[j, k], largest)
    if largest == LOG_ZERO:
        return LOG_ZERO
    total = 0.0
    for k in range(size):
        total += exp(left[i, k] + right[j, k] - largest)
    return largest + log(total)


class LogSpace(Trellis):
    """The recursions for a batch of one sequence that is not empty."""

    def forward(self, log_alpha: Buffer) -> None:
        """α[t, j] = Σ α[t - 1, i] · A[i, j] · B[j, symbol t]"""
        self.select(0)
        incoming = self.incoming
        with cython.nogil:
            for t in range(self.length):
                for j in range(self.state_count):
                    arriving = self.start[0, j]
                    if t > 0:
                        arriving = _log_dot(log_alpha, t - 1, incoming, j, self.state_count)
                    log_alpha[t, j] = arriving + self.emitted[self.symbols[t], j]
                self.tick(self.width * self.width)

    def backward(self, log_beta: Buffer, ahead: Buffer) -> None:
        """β[t, i] = Σ A[i, j] · B[j, symbol t + 1] · β[t + 1, j]. `ahead` is a row of scratch."""
        self.select(0)
        outgoing = self.outgoing
        with cython.nogil:
            for i in range(self.state_count):
                log_beta[self.length - 1, i] = 0.0
            for t in range(self.length - 1, 0, -1):
                for j in range(self.state_count):
                    ahead[0, j] = self.emitted[self.symbols[t], j] + log_beta[t, j]
                for i in range(self.state_count):
                    log_beta[t - 1, i] = _log_dot(ahead, 0, outgoing, i, self.state_count)
                self.tick(self.width * self.width)
