"""The forward-backward algorithm with Rabiner's scaling, and the E-step of Baum-Welch.

Scaling keeps a whole row from underflowing, but not one state within a row. Where a state lost in
that way could matter, the log-likelihood is given as NaN and the caller turns to `log_space`.
"""

import cython
import numpy as np

from hmm_tagger.buffers import Buffer
from hmm_tagger.hmm.batch import Batch
from hmm_tagger.hmm.parameters import LANES, Tables
from hmm_tagger.hmm.trellis import Trellis, view

if not cython.compiled:
    from math import log

# What underflows is below 1e-308. Divided by a scale and multiplied by β, it must stay negligible.
SMALLEST_SCALE = 1e-100
LARGEST_BETA = 1e150
UNSURE = float("nan")
STEPS_IN_CACHE = 64


def _add_product(
    target: Buffer, into: int, left: Buffer, row: int, right: Buffer, begin: int, end: int
) -> None:
    """target[into] += left[row, begin:end] @ right[begin:end]

    Nearly all the time is spent here. LANES independent sums stay in vector registers.
    """
    for block in range(target.shape[1] // LANES):
        j = block * LANES
        a, b, c = target[into, j], target[into, j + 1], target[into, j + 2]
        d, e, f = target[into, j + 3], target[into, j + 4], target[into, j + 5]
        for i in range(begin, end):
            weight = left[row, i]
            a += weight * right[i, j]
            b += weight * right[i, j + 1]
            c += weight * right[i, j + 2]
            d += weight * right[i, j + 3]
            e += weight * right[i, j + 4]
            f += weight * right[i, j + 5]
        target[into, j], target[into, j + 1], target[into, j + 2] = a, b, c
        target[into, j + 3], target[into, j + 4], target[into, j + 5] = d, e, f


class ForwardBackward(Trellis):
    """Scratch space for sequences of up to `steps` steps; with none, only `forward` can run.

    scales[t]    P(symbol t | the symbols before it)
    alpha[t, i]  α, scaled: P(state i at t | the symbols up to t)
    beta[t, i]   β, on the same scales, so that α·β is γ: P(state i at t | all the symbols)
    """

    def __init__(self, tables: Tables, batch: Batch, steps: int) -> None:
        Trellis.__init__(self, tables, batch)
        self.stride = 1 if steps else 0
        alpha = np.empty((steps + 1, self.width))
        self.alpha = view(alpha)
        self.alpha_by_state = view(alpha.T)
        self.beta = view(np.empty_like(alpha))
        self.scales = view(np.empty(steps + 1))
        self.row = view(np.empty((1, self.width)))

    def forward(self) -> float:
        """Fill α, and give the log-likelihood: the log of the product of the scales."""
        alpha, predicted, outgoing, emitted = self.alpha, self.row, self.outgoing, self.emitted
        log_likelihood, product = 0.0, 1.0
        for j in range(self.width):
            predicted[0, j] = self.start[0, j]
        for t in range(self.length):
            now, symbol = t * self.stride, self.symbols[self.begin + t]
            scale = 0.0
            for j in range(self.states):
                scale += predicted[0, j] * emitted[symbol, j]
            if scale < SMALLEST_SCALE:
                return UNSURE
            self.scales[now], inverse = scale, 1.0 / scale
            for j in range(self.width):
                alpha[now, j] = predicted[0, j] * emitted[symbol, j] * inverse
                predicted[0, j] = 0.0
            if t + 1 < self.length:
                _add_product(predicted, 0, alpha, now, outgoing, 0, self.states)
            product *= scale
            if product < SMALLEST_SCALE:  # a logarithm at every step would cost more than the step
                log_likelihood, product = log_likelihood + log(product), 1.0
            self.tick()
        return log_likelihood + log(product)

    def backward(self) -> int:
        """Fill β, after α. Gives 0 if it grows so large that a state lost from α could matter."""
        beta, ahead, incoming, emitted = self.beta, self.row, self.incoming, self.emitted
        for j in range(self.width):
            beta[max(self.length - 1, 0), j] = 1.0
        for t in range(self.length - 1, 0, -1):
            symbol, inverse = self.symbols[self.begin + t], 1.0 / self.scales[t]
            for j in range(self.width):
                ahead[0, j] = emitted[symbol, j] * beta[t, j] * inverse
                beta[t - 1, j] = 0.0
            _add_product(beta, t - 1, ahead, 0, incoming, 0, self.states)
            for j in range(self.states):
                if beta[t - 1, j] > LARGEST_BETA:
                    return 0
            self.tick()
        return 1

    def run(self, sequence: int) -> float:
        """Both passes over one sequence. Gives its log-likelihood, or NaN."""
        self.select(sequence)
        log_likelihood = self.forward()
        if log_likelihood == log_likelihood and self.stride and not self.backward():
            return UNSURE
        return log_likelihood

    def score(self, log_likelihoods: Buffer) -> None:
        """Write the log-likelihood of each sequence."""
        with cython.nogil:
            for sequence in range(self.size):
                log_likelihoods[sequence] = self.run(sequence)

    def posteriors(self, log_likelihoods: Buffer, gamma: Buffer) -> None:
        """As `score`, and write γ[step of the batch, state]."""
        with cython.nogil:
            for sequence in range(self.size):
                log_likelihoods[sequence] = value = self.run(sequence)
                for t in range(self.length if value == value else 0):
                    for i in range(self.states):
                        gamma[self.begin + t, i] = self.alpha[t, i] * self.beta[t, i]

    def expect(
        self, log_likelihoods: Buffer, start: Buffer, pairs: Buffer, emitted: Buffer
    ) -> None:
        """As `score`, and add to counts laid out like `Tables`. `pairs` times A is the sum of ξ."""
        with cython.nogil:
            for sequence in range(self.size):
                log_likelihoods[sequence] = value = self.run(sequence)
                if value == value and self.length:
                    for i in range(self.states):
                        start[0, i] += self.alpha[0, i] * self.beta[0, i]
                    self.count_emissions(emitted)
                    self.count_pairs(pairs)

    def count_emissions(self, counts: Buffer) -> None:
        alpha, beta = self.alpha, self.beta
        for t in range(self.length):
            symbol = self.symbols[self.begin + t]
            for i in range(self.width):
                counts[symbol, i] += alpha[t, i] * beta[t, i]

    def count_pairs(self, pairs: Buffer) -> int:
        """ξ[t, i, j] = α[t, i] · A[i, j] · ahead[t, j], so its sum over t is a matrix product."""
        alpha, beta, emitted = self.alpha_by_state, self.beta, self.emitted
        ahead = beta  # β is no longer needed
        begin = 0
        while begin < self.length - 1:
            end = min(begin + STEPS_IN_CACHE, self.length - 1)
            for t in range(begin, end):
                symbol, inverse = self.symbols[self.begin + t + 1], 1.0 / self.scales[t + 1]
                for j in range(self.width):
                    ahead[t, j] = emitted[symbol, j] * beta[t + 1, j] * inverse
                self.tick()
            for i in range(self.states):
                _add_product(pairs, i, alpha, i, ahead, begin, end)
            begin = end
        return 0
