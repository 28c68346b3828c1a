"""A first-order lattice in which each step brings only its plausible states.

Steps are numbered from 1. Step 0 and the step after the last hold state 0 alone. A *candidate* is a
state at a step. Some path must be possible: one on which no move is FORBIDDEN.
"""

import cython

from hmm_tagger.base.buffers import Buffer, zeros
from hmm_tagger.hmm.sparse.costs import FORBIDDEN

if not cython.compiled:
    from math import exp, log1p

LOG_ZERO = float("-inf")
NEGLIGIBLE = 12  # A term this many nats below another adds nothing to their sum.
UNREACHED = 1 << 62


class Chain:
    """Scratch space: `open`, then `add` and `advance` for each step, then `viterbi`.

    moves[previous, state]   the cost of a transition
    states, costs            of each candidate, and of its emission
    firsts[step]             its first candidate
    best, sources            δ and ψ of each candidate
    path[step]               the candidate that the cheapest path takes
    forward, backward        log α and log β of each candidate
    """

    def __init__(self, moves: Buffer, state_count: int, costs_per_nat: float) -> None:
        self.moves = moves
        self.state_count = state_count
        self.sharpness = 1.0 / costs_per_nat
        self.length = self.count = 0
        self._grow(0)

    def open(self, most_steps: int) -> int:
        if most_steps + 3 > len(self.firsts):
            self._grow(2 * most_steps + 3)
        self.length, self.count = -1, 0
        self.add(0, 0)
        self.advance()
        return 0

    def add(self, state: int, cost: int) -> None:
        """Give the current step a candidate: at least one, and no state twice."""
        self.states[self.count] = state
        self.costs[self.count] = cost
        self.count += 1

    def advance(self) -> None:
        """End the current step."""
        self.length += 1
        self.firsts[self.length + 1] = self.count

    def viterbi(self) -> None:
        """End the sequence, and fill `path`."""
        self.add(0, 0)
        self.firsts[self.length + 2] = self.count
        self.best[0] = 0
        for step in range(1, self.length + 2):
            for candidate in range(self.firsts[step], self.firsts[step + 1]):
                best, best_source = UNREACHED, 0
                for source in range(self.firsts[step - 1], self.firsts[step]):
                    cost = self.best[source] + self._move(source, candidate)
                    best_source = source if cost < best else best_source
                    best = min(cost, best)
                self.best[candidate] = best + self.costs[candidate]
                self.sources[candidate] = best_source
        self.path[self.length + 1] = self.count - 1
        for step in range(self.length, -1, -1):
            self.path[step] = self.sources[self.path[step + 1]]

    def forward_backward(self) -> None:
        """Fill `forward` and `backward`. Call it after `viterbi`, and before `probability`."""
        for candidate in range(self.count):
            self.forward[candidate] = self.backward[candidate] = LOG_ZERO
        self.forward[0] = self.backward[self.count - 1] = 0.0
        for step in range(1, self.length + 2):
            for candidate in range(self.firsts[step], self.firsts[step + 1]):
                for source in range(self.firsts[step - 1], self.firsts[step]):
                    through = self.forward[source] + self._log_weight(source, candidate)
                    self.forward[candidate] = _log_sum(self.forward[candidate], through)
        for step in range(self.length + 1, 0, -1):
            for candidate in range(self.firsts[step], self.firsts[step + 1]):
                for source in range(self.firsts[step - 1], self.firsts[step]):
                    through = self.backward[candidate] + self._log_weight(source, candidate)
                    self.backward[source] = _log_sum(self.backward[source], through)

    def probability(self, first: int, last: int) -> float:
        """Return the probability that the steps from `first` to `last` follow `path`."""
        joint = self.forward[self.path[first]] + self.backward[self.path[last]]
        for step in range(first, last):
            joint += self._log_weight(self.path[step], self.path[step + 1])
        return min(exp(joint - self.backward[0]), 1.0)

    def _move(self, source: int, candidate: int) -> int:
        return self.moves[self.states[source] * self.state_count + self.states[candidate]]

    def _log_weight(self, source: int, candidate: int) -> float:
        move = self._move(source, candidate)
        return LOG_ZERO if move == FORBIDDEN else -self.sharpness * (move + self.costs[candidate])

    def _grow(self, steps: int) -> int:
        size = steps * self.state_count
        self.states, self.costs, self.sources = zeros("i", size), zeros("i", size), zeros("i", size)
        self.best = zeros("q", size)
        self.forward, self.backward = zeros("d", size), zeros("d", size)
        self.path, self.firsts = zeros("i", steps), zeros("i", steps)
        return 0


def _log_sum(a: float, b: float) -> float:
    larger, smaller = max(a, b), min(a, b)
    return larger + log1p(exp(smaller - larger)) if smaller > larger - NEGLIGIBLE else larger
