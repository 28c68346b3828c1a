"""The Viterbi algorithm, in log space."""

import cython

from hmm_tagger.base.buffers import Buffer
from hmm_tagger.hmm.dense.batch import Batch
from hmm_tagger.hmm.dense.parameters import GROUP, Tables
from hmm_tagger.hmm.dense.trellis import Trellis, view
from hmm_tagger.hmm.signals import STEPS_PER_TICK

LOG_ZERO = float("-inf")


class Viterbi(Trellis):
    """delta[t, j] is log δ: the log-probability of the best path that is in state j at step t.

    ψ is not stored. A maximum is much cheaper than an argmax, and backtracking needs the argmax
    for only one state at each step. Of equal paths, that with the lowest last states wins.
    """

    def __init__(self, log_tables: Tables, batch: Batch, delta: Buffer) -> None:
        Trellis.__init__(self, log_tables, batch)
        self.delta = view(delta)

    def decode(self, log_probs: Buffer, paths: Buffer) -> None:
        """Write the best path of each sequence, laid out like the symbols, and its score."""
        with cython.nogil:
            for sequence in range(self.sequence_count):
                self.select(sequence)
                if self.length:
                    self.fill()
                    log_probs[sequence] = self.backtrack(paths)

    def fill(self) -> int:
        """δ[t, j] = B[j, symbol t] times π[j] at first, and then max δ[t - 1, i] · A[i, j]"""
        for j in range(self.width):
            self.delta[0, j] = self.start[0, j]
        for t in range(self.length):
            if t > 0:
                for group in range(self.width // GROUP):
                    self.extend(t, group * GROUP)
            symbol = self.symbols[self.begin + t]
            for j in range(self.width):
                self.delta[t, j] += self.emitted[symbol, j]
            if t & (STEPS_PER_TICK - 1) == 0:  # a multiple of it, told without dividing
                self.tick(STEPS_PER_TICK * self.width * self.width)
        return 0

    def extend(self, t: int, i: int) -> None:
        """Take the GROUP states from i on into each maximum of step t."""
        a, b = self.delta[t - 1, i], self.delta[t - 1, i + 1]
        c, d = self.delta[t - 1, i + 2], self.delta[t - 1, i + 3]
        for j in range(self.width):
            of_ab = max(a + self.outgoing[i, j], b + self.outgoing[i + 1, j])
            of_cd = max(c + self.outgoing[i + 2, j], d + self.outgoing[i + 3, j])
            best = max(of_ab, of_cd)
            self.delta[t, j] = best if i == 0 else max(best, self.delta[t, j])

    def psi(self, t: int, j: int) -> int:
        """ψ: the state before j on the best path that is in j at step t."""
        best, best_score = 0, LOG_ZERO
        for i in range(self.state_count):
            score = self.delta[t - 1, i] + self.incoming[j, i]
            best = i if score > best_score else best
            best_score = max(score, best_score)
        return best

    def backtrack(self, paths: Buffer) -> float:
        last, state = self.length - 1, 0
        for j in range(self.state_count):
            if self.delta[last, j] > self.delta[last, state]:
                state = j
        log_prob: float = self.delta[last, state]
        paths[self.begin + last] = state
        for t in range(last, 0, -1):
            state = self.psi(t, state)
            paths[self.begin + t - 1] = state
        return log_prob

    def write_psi(self, table: Buffer) -> None:
        """Write all of ψ for the last sequence decoded, from its second step on."""
        for t in range(1, self.length):
            for j in range(self.state_count):
                table[t, j] = self.psi(t, j)
            self.tick(self.width * self.width)
