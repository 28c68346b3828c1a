"""A second-order lattice in which each step brings only its plausible states, and Viterbi on it.

Steps are numbered from 1. Step 0 and the step after the last hold the boundary state alone.
A *candidate* is a state at a step. A *node* is a candidate together with one of the step before,
which is all the history that a transition needs. Nodes lie in the order of their later candidates,
so a node's *sources*, the nodes that can lead to it, are side by side.

Steps differ in width at random, and a processor is slow at a loop whose length it cannot predict.
So loops over a step's candidates always run MAX_CANDIDATES times, and the next round overwrites the
surplus.
"""

import cython

from hmm_tagger.base.buffers import Buffer, zeros
from hmm_tagger.hmm.sparse.transitions import Transitions

if not cython.compiled:
    from hmm_tagger.hmm.sparse.costs import (
        BOUNDARY_STATE,
        COST_BITS,
        MAX_CANDIDATES,
        MAX_COST,
        NODE_BITS,
        NODE_MASK,
        ROW_STEP,
        STATE_BITS,
    )

UNREACHED = 1 << 62


class Lattice:
    """Scratch space: `open`, then `add` and `advance` for each step, then `close`.

    stored                         ready-made candidates, each a state above its emission cost
    states, tags, emission_costs   of each candidate; `tags` is filled by `close`
    first_candidates[step]
    first_nodes[candidate]
    first_previous[candidate]      the first candidate of the step before
    earlier[node], later[node]     its two candidates
    node_costs[node]               the cost of the later one's state, given its tag
    node_rows[node]                where the costs of the next tag start in `transitions.rows`
    """

    def __init__(self, transitions: Transitions, stored: Buffer) -> None:
        self.transitions = transitions
        self.stored = stored
        self.length = self.candidate_count = self.node_count = 0
        self._grow_steps(64)
        self._grow_nodes(512)

    def open(self, most_steps: int) -> int:
        if most_steps + 3 > len(self.first_candidates):
            self._grow_steps(2 * most_steps + 3)
        self.length = -1
        self.candidate_count = 0
        self.add_boundary()
        return 0

    def add(self, state: int, emission_cost: int) -> None:
        """Give the current step a candidate: at least one, and at most MAX_CANDIDATES."""
        self.states[self.candidate_count] = state
        self.emission_costs[self.candidate_count] = emission_cost
        self.candidate_count += 1

    def add_stored(self, first: int, count: int) -> None:
        """Give an empty step the candidates `stored[first : first + count]`."""
        start = self.candidate_count
        for rank in range(MAX_CANDIDATES):
            packed = self.stored[first + rank]
            self.states[start + rank] = packed >> COST_BITS
            self.emission_costs[start + rank] = packed & MAX_COST
        self.candidate_count += count

    def keep_only(self, is_allowed: Buffer) -> int:
        """Drop the current step's candidates whose tags are not allowed, and count the rest."""
        first, end = self.first_candidates[self.length + 1], self.candidate_count
        self.candidate_count = first
        for candidate in range(first, end):
            if is_allowed[self.tag_of(candidate)]:
                self.add(self.states[candidate], self.emission_costs[candidate])
        return self.candidate_count - first

    def tag_of(self, candidate: int) -> int:
        """Return a candidate's tag, even before `close` has filled `tags`."""
        return self.transitions.state_tags[self.states[candidate]]

    def advance(self) -> None:
        """End the current step."""
        self.length += 1
        self.first_candidates[self.length + 1] = self.candidate_count

    def add_boundary(self) -> None:
        """Add a step of the boundary state. Two in a row part sequences: no history spans them."""
        self.add(BOUNDARY_STATE, 0)
        self.advance()

    def close(self) -> int:
        """End the sequence, and find each node's own cost and its row of transitions."""
        self.add(BOUNDARY_STATE, 0)
        self.first_candidates[self.length + 2] = self.candidate_count
        self.transitions.tag_all(self.states, self.tags, self.candidate_count)
        self._number_nodes()
        if self.node_count + MAX_CANDIDATES > len(self.best):
            self._grow_nodes(2 * self.node_count)
        self._pair_candidates()
        self.transitions.link_all(
            self.pairs, self.links, self.node_rows, self.node_costs, self.node_count
        )
        return 0

    def _number_nodes(self) -> None:
        """Fill `first_nodes` and `first_previous`. Node 0 pairs the boundary with itself."""
        count = 1
        for step in range(1, self.length + 2):
            first_previous, first = self.first_candidates[step - 1], self.first_candidates[step]
            previous_width = first - first_previous
            for rank in range(MAX_CANDIDATES):
                self.first_nodes[first + rank] = count + rank * previous_width
                self.first_previous[first + rank] = first_previous
            count += previous_width * (self.first_candidates[step + 1] - first)
        self.node_count = self.first_nodes[self.candidate_count] = count

    def _pair_candidates(self) -> None:
        """Fill `pairs`, `earlier` and `later` for each node."""
        for candidate in range(1, self.candidate_count):
            node, previous = self.first_nodes[candidate], self.first_previous[candidate]
            state = self.states[candidate]
            for rank in range(MAX_CANDIDATES):
                self.pairs[node + rank] = self.states[previous + rank] << STATE_BITS | state
            for rank in range(MAX_CANDIDATES):
                self.earlier[node + rank] = previous + rank
            for rank in range(MAX_CANDIDATES):
                self.later[node + rank] = candidate

    def first_node_at(self, step: int) -> int:
        return self.first_nodes[self.first_candidates[step]]

    def first_source(self, node: int) -> int:
        return self.first_nodes[self.earlier[node]]

    def sources_end(self, node: int) -> int:
        return self.first_nodes[self.earlier[node] + 1]

    def move_cost(self, source: int, node: int) -> int:
        """Return all the cost that a path adds by going from `source` to `node`."""
        return self._tag_cost(source, node) + self._own_cost(node)

    def _tag_cost(self, source: int, node: int) -> int:
        steps = self.transitions.rows[self.node_rows[source] + self.tags[self.later[node]]]
        return ROW_STEP * steps

    def _own_cost(self, node: int) -> int:
        return self.node_costs[node] + self.emission_costs[self.later[node]]

    def viterbi(self) -> int:
        """Put the cheapest path's candidate for each step in `path`, and return its cost.

        `best[node]` holds δ, the cost of the cheapest path to the node, above ψ, the source that
        this path comes from. One `min` then chooses both, without a branch.
        """
        self.best[0] = 0
        for node in range(1, self.node_count):
            best = UNREACHED
            for source in range(self.first_source(node), self.sources_end(node)):
                added = _packed(self._tag_cost(source, node), source)
                best = min(best, (self.best[source] & ~NODE_MASK) + added)
            self.best[node] = best + _packed(self._own_cost(node), 0)
        return self._backtrack()

    def _backtrack(self) -> int:
        best = UNREACHED
        for node in range(self.first_node_at(self.length + 1), self.node_count):
            best = min(best, (self.best[node] & ~NODE_MASK) + node)
        node = best & NODE_MASK
        for step in range(self.length, 0, -1):
            self.path[step] = self.earlier[node]
            node = self.best[node] & NODE_MASK
        return best >> NODE_BITS

    def best_tag(self, step: int) -> int:
        """Return the tag that `path` has at a step."""
        return self.tags[self.path[step]]

    def _grow_steps(self, count: int) -> int:
        self.states = zeros("i", count * MAX_CANDIDATES)
        self.tags = zeros("i", count * MAX_CANDIDATES)
        self.emission_costs = zeros("i", count * MAX_CANDIDATES)
        self.first_nodes = zeros("i", count * MAX_CANDIDATES)
        self.first_previous = zeros("i", count * MAX_CANDIDATES)
        self.path = zeros("i", count)
        self.first_candidates = zeros("i", count)
        return 0

    def _grow_nodes(self, count: int) -> int:
        self.best = zeros("q", count)
        self.pairs, self.links = zeros("Q", count), zeros("q", count)
        self.earlier, self.later = zeros("i", count), zeros("i", count)
        self.node_rows, self.node_costs = zeros("i", count), zeros("i", count)
        return 0


def _packed(cost: int, node: int) -> int:
    """Pack a cost above a node. It multiplies, as C does not define shifting a negative number."""
    return cost * (NODE_MASK + 1) + node
