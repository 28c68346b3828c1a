"""The forward-backward algorithm on a sparse second-order lattice."""

import cython

from hmm_tagger.base.buffers import zeros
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
        node_count = self.lattice.node_count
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
        for node in range(self.lattice.first_node_at(self.lattice.length + 1), node_count):
            self.backward[node] = 1.0
        for step in range(self.lattice.length + 1, 0, -1):
            self._backward_step(step)
        return log_total

    def _forward_step(self, step: int) -> None:
        first, end = self.lattice.first_node_at(step), self.lattice.first_node_at(step + 1)
        total = 0.0
        for node in range(first, end):
            for source in range(self.lattice.first_source(node), self.lattice.sources_end(node)):
                self.forward[node] += self.forward[source] * self._weight(source, node)
            total += self.forward[node]
        self.scales[step] = total
        for node in range(first, end):
            self.forward[node] /= total

    def _backward_step(self, step: int) -> None:
        for node in range(self.lattice.first_node_at(step), self.lattice.first_node_at(step + 1)):
            self.marginals[self.lattice.later[node]] += self.forward[node] * self.backward[node]
            for source in range(self.lattice.first_source(node), self.lattice.sources_end(node)):
                self.backward[source] += self._onward(step, source, node)

    def _onward(self, step: int, source: int, node: int) -> float:
        """Return the part of the source's β that passes through `node`."""
        scaled = self.backward[node] / self.scales[step]
        return self._weight(source, node) * scaled

    def _weight(self, source: int, node: int) -> float:
        return exp(-self.sharpness * self.lattice.move_cost(source, node))

    def triple(self, step: int, source: int, node: int) -> float:
        """Return ξ: the posterior of passing through `source` and then `node`."""
        return self.forward[source] * self._onward(step, source, node)

    def choose_likeliest(self) -> None:
        """Posterior decoding: put each step's likeliest candidate in the lattice's `path`."""
        for step in range(1, self.lattice.length + 1):
            best = self.lattice.first_candidates[step]
            for candidate in range(best + 1, self.lattice.first_candidates[step + 1]):
                if self.marginals[candidate] > self.marginals[best]:
                    best = candidate
            self.lattice.path[step] = best

    def choose_likeliest_path(self) -> None:
        """Decode by posteriors where nodes are FORBIDDEN: take the legal path with most γ."""
        self.gains[0] = 0.0
        for candidate in range(1, self.lattice.candidate_count):
            before = self.gains[self._best_before(candidate)]
            self.gains[candidate] = before + self.marginals[candidate]
        candidate = self.lattice.candidate_count - 1
        for step in range(self.lattice.length, 0, -1):
            self.lattice.path[step] = candidate = self._best_before(candidate)

    def _best_before(self, candidate: int) -> int:
        """Return the candidate with the highest gain, of those that may lead to this one."""
        first = self.lattice.first_nodes[candidate]
        best, most = self.lattice.earlier[first], -1.0
        for node in range(first, self.lattice.first_nodes[candidate + 1]):
            previous = self.lattice.earlier[node]
            if self.lattice.node_costs[node] != FORBIDDEN and self.gains[previous] > most:
                best, most = previous, self.gains[previous]
        return best

    def _grow(self, count: int) -> int:
        # A lattice has at least as many nodes as it has candidates or steps.
        self.gains = zeros("d", count)
        self.scales = zeros("d", count)
        self.marginals = zeros("d", count)
        self.backward = zeros("d", count)
        self.forward = zeros("d", count)
        return 0
