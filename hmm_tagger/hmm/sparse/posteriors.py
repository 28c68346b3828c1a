"""The forward-backward algorithm on a sparse second-order lattice."""

import cython

from hmm_tagger.buffers import zeros
from hmm_tagger.hmm.sparse.costs import COST_SCALE, FORBIDDEN
from hmm_tagger.hmm.sparse.lattice import Lattice

if not cython.compiled:
    from math import exp, log


class Posteriors:
    """Scratch space for the probabilities of a closed `Lattice`.

    forward[node]        α, scaled to sum to one at each step
    backward[node]       β, on the same scales, so that α·β is the node's posterior
    marginals[candidate] γ: P(the path takes this candidate | the whole sequence)
    gains[candidate]     the greatest sum of γ on a path to the candidate
    """

    def __init__(self, lattice: Lattice) -> None:
        self.lattice = lattice
        self.sharpness = 0.0
        self._grow(512)

    def compute(self, temperature: float) -> float:
        """Fill the tables, with each path's log probability divided by `temperature`.

        Returns the log of the sum over paths, which at temperature 1 is the log-likelihood.
        """
        node_count = self.lattice.first_nodes[self.lattice.length + 2]
        if node_count > len(self.forward):
            self._grow(2 * node_count)
        self.sharpness = 1.0 / (COST_SCALE * temperature)
        for node in range(node_count):
            self.forward[node] = self.backward[node] = self.marginals[node] = 0.0
        log_total = 0.0
        self.forward[0] = 1.0
        for step in range(1, self.lattice.length + 2):
            self._forward_step(step)
            log_total += log(self.scales[step])
        for node in range(self.lattice.first_nodes[self.lattice.length + 1], node_count):
            self.backward[node] = 1.0
        for step in range(self.lattice.length + 1, 0, -1):
            self._backward_step(step)
        return log_total

    def _forward_step(self, step: int) -> None:
        first, end = self.lattice.first_nodes[step], self.lattice.first_nodes[step + 1]
        total = 0.0
        for node in range(first, end):
            candidate = self.lattice.candidate_of(step, node)
            sources = self.lattice.first_source(step, node)
            for source in range(sources, sources + self.lattice.fan_in(step)):
                self.forward[node] += self.forward[source] * self._weight(source, node, candidate)
            total += self.forward[node]
        self.scales[step] = total
        for node in range(first, end):
            self.forward[node] /= total

    def _backward_step(self, step: int) -> None:
        for node in range(self.lattice.first_nodes[step], self.lattice.first_nodes[step + 1]):
            candidate = self.lattice.candidate_of(step, node)
            self.marginals[candidate] += self.forward[node] * self.backward[node]
            sources = self.lattice.first_source(step, node)
            for source in range(sources, sources + self.lattice.fan_in(step)):
                self.backward[source] += self._onward(step, source, node, candidate)

    def _onward(self, step: int, source: int, node: int, candidate: int) -> float:
        """The part of the source's β that passes through `node`."""
        scaled: float = self.backward[node] / self.scales[step]
        return self._weight(source, node, candidate) * scaled

    def _weight(self, source: int, node: int, candidate: int) -> float:
        cost = self.lattice.tag_cost(source, candidate) + self.lattice.node_costs[node]
        return exp(-self.sharpness * cost)

    def triple(self, step: int, source: int, node: int) -> float:
        """ξ: the posterior of passing through `source` and then `node`, three states in all."""
        reached: float = self.forward[source]
        return reached * self._onward(step, source, node, self.lattice.candidate_of(step, node))

    def choose_likeliest(self) -> None:
        """Posterior decoding: put each step's likeliest candidate in the lattice's `path`."""
        for step in range(1, self.lattice.length + 1):
            best = self.lattice.first_candidates[step]
            for candidate in range(best + 1, self.lattice.first_candidates[step + 1]):
                if self.marginals[candidate] > self.marginals[best]:
                    best = candidate
            self.lattice.path[step] = best

    def choose_likeliest_path(self) -> None:
        """As `choose_likeliest` where nodes are FORBIDDEN: the path with the most γ in all."""
        last = self.lattice.length + 1
        self.gains[0] = 0.0
        for step in range(1, last + 1):
            for candidate in range(
                self.lattice.first_candidates[step], self.lattice.first_candidates[step + 1]
            ):
                before = self.gains[self._best_before(step, candidate)]
                self.gains[candidate] = before + self.marginals[candidate]
        candidate = self.lattice.first_candidates[last]
        for step in range(last, 1, -1):
            candidate = self._best_before(step, candidate)
            self.lattice.path[step - 1] = candidate

    def _best_before(self, step: int, candidate: int) -> int:
        """Of the candidates that may lead to this one, that with the highest gain."""
        first, width = self.lattice.first_candidates[step - 1], self.lattice.width(step - 1)
        nodes = self.lattice.first_nodes[step] + (candidate - first - width) * width
        best, most = first, -1.0
        for rank in range(width):
            is_open = self.lattice.node_costs[nodes + rank] != FORBIDDEN
            if is_open and self.gains[first + rank] > most:
                best, most = first + rank, self.gains[first + rank]
        return best

    def _grow(self, count: int) -> int:
        # A lattice has at least as many nodes as it has candidates or steps.
        self.gains = zeros("d", count)
        self.scales = zeros("d", count)
        self.marginals = zeros("d", count)
        self.backward = zeros("d", count)
        self.forward = zeros("d", count)
        return 0
