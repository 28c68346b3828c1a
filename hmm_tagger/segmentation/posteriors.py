"""The forward-backward algorithm over the cuts between units."""

import cython

from hmm_tagger.base.buffers import zeros
from hmm_tagger.segmentation.decoder import CutDecoder

if not cython.compiled:
    from math import exp, log


class CutPosteriors:
    """The probabilities of a decoder's current text. A state is the last two cuts of a case.

    After `load_rows` they are the trigram model's own, which scoring and Baum-Welch need. After
    `decode` they heed its second look, and so are those of the cuts that it chose among.

    weights[unit, case] the probability of the case by itself
    cases[unit, case]   ξ: the posterior of each case of each unit, the final boundary included
    log_likelihood      of the text, summed over every way to cut it
    """

    def __init__(self, decoder: CutDecoder) -> None:
        self.decoder = decoder
        self.length = decoder.units.count + 1
        self.cases = self.case_buffer = zeros("d", 8 * self.length)
        self.weights = zeros("d", 8 * self.length)
        self.forward = zeros("d", 4 * (self.length + 1))  # α, scaled to sum to one
        self.backward = zeros("d", 4 * (self.length + 1))  # β, on the same scales
        self.scales = zeros("d", self.length)
        self.log_likelihood = 0.0
        with cython.nogil:
            self._forward()
            self._backward()

    def _forward(self) -> None:
        self.forward[3] = 1.0
        for unit in range(self.length):
            for case in range(8):
                if case & 1 or not self.decoder.bound[unit]:
                    self.weights[8 * unit + case] = exp(-self.decoder.cost(unit, case))
                reached = self.forward[4 * unit + (case >> 1)] * self.weights[8 * unit + case]
                self.forward[4 * (unit + 1) + (case & 3)] += reached
                self.scales[unit] += reached
            for state in range(4):
                self.forward[4 * (unit + 1) + state] /= self.scales[unit]
            self.log_likelihood += log(self.scales[unit])

    def _backward(self) -> None:
        self.backward[4 * self.length + 3] = 1.0
        for unit in range(self.length - 1, -1, -1):
            for case in range(8):
                later = self.backward[4 * (unit + 1) + (case & 3)] / self.scales[unit]
                onward = self.weights[8 * unit + case] * later
                self.backward[4 * unit + (case >> 1)] += onward
                self.cases[8 * unit + case] = self.forward[4 * unit + (case >> 1)] * onward
