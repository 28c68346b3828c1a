"""A second-order lattice in which each step brings only its plausible states, and Viterbi on it.

Steps are numbered from 1. Step 0 and the step after the last hold the boundary state alone.
A *candidate* is a state at a step. A *node* is a candidate together with one of the step before,
which is all the history that a transition needs. A step's nodes lie candidate by candidate, so
the nodes that can lead to any one node are side by side.
"""

import cython

from hmm_tagger.buffers import Buffer, zeros
from hmm_tagger.hmm.sparse.costs import (
    BOUNDARY_STATE,
    COST_BITS,
    MAX_CANDIDATES,
    MAX_COST,
    ROW_STEP,
    STATE_BITS,
)
from hmm_tagger.hmm.sparse.transitions import Transitions

if not cython.compiled:
    from hmm_tagger.hints import prefetch

CHOICE_BITS = 3  # enough to number MAX_CANDIDATES
UNREACHED = 1 << 62


class Lattice:
    """Scratch space for one sequence at a time: `open`, `add` and `advance`, then `close`.

    states, tags, emission_costs   of each candidate
    first_candidates, first_nodes  of each step
    pairs[node], links[node]       its two states, and what `transitions` has for them
    node_costs[node]               its later candidate's emission, and its state's given its tag
    node_rows[node]                where the costs of the next tag start in `transitions.rows`
    """

    def __init__(self, transitions: Transitions) -> None:
        self.transitions = transitions
        self.length = self.size = 0
        self._grow_steps(64)
        self._grow_nodes(512)

    def open(self, length: int) -> int:
        """Begin a sequence of `length` steps."""
        if length + 3 > len(self.first_candidates):
            self._grow_steps(2 * length + 3)
        self.length = -1
        self.size = 0
        self.add(BOUNDARY_STATE, 0)
        self.advance()
        return 0

    def add(self, state: int, emission_cost: int) -> None:
        """Give the current step a candidate: at least one, and at most MAX_CANDIDATES."""
        self.states[self.size] = state
        self.tags[self.size] = self.transitions.state_tags[state]
        self.emission_costs[self.size] = emission_cost
        self.size += 1

    def keep_only(self, is_allowed: Buffer) -> int:
        """Drop the current step's candidates whose tags are not allowed, and count the rest."""
        first, end = self.first_candidates[self.length + 1], self.size
        self.size = first
        for candidate in range(first, end):
            if is_allowed[self.tags[candidate]]:
                self.add(self.states[candidate], self.emission_costs[candidate])
        return self.size - first

    def advance(self) -> None:
        """End the current step."""
        self.length += 1
        self.first_candidates[self.length + 1] = self.size

    def close(self) -> int:
        """End the sequence, and find each node's own cost and its row of transitions."""
        self.add(BOUNDARY_STATE, 0)
        self.first_candidates[self.length + 2] = self.size
        node_count = self.first_nodes[1] = 1
        for step in range(1, self.length + 2):
            node_count += self.width(step - 1) * self.width(step)
            self.first_nodes[step + 1] = node_count
        if node_count > len(self.node_costs):
            self._grow_nodes(2 * node_count)

        self._name_pair(0, 0, 0)
        node = 1
        for step in range(1, self.length + 2):
            first = self.first_candidates[step]
            for candidate in range(first, self.first_candidates[step + 1]):
                for previous in range(self.first_candidates[step - 1], first):
                    self._name_pair(node, previous, candidate)
                    node += 1
        self.transitions.link_all(self.pairs, self.links, node_count)
        for node in range(node_count):
            row = (self.links[node] >> COST_BITS) * self.transitions.tag_count
            self.node_rows[node] = row
            self.node_costs[node] += self.links[node] & MAX_COST
            prefetch(self.transitions.rows[row])
        return 0

    def _name_pair(self, node: int, previous: int, candidate: int) -> None:
        self.pairs[node] = self.states[previous] << STATE_BITS | self.states[candidate]
        self.node_costs[node] = self.emission_costs[candidate]

    def width(self, step: int) -> int:
        """How many candidates a step has."""
        width: int = self.first_candidates[step + 1] - self.first_candidates[step]
        return width

    def fan_in(self, step: int) -> int:
        """How many nodes lead to each node of a step."""
        return self.width(step - 2) if step > 1 else 1

    def candidate_of(self, step: int, node: int) -> int:
        """The later of a node's two candidates."""
        rank: int = (node - self.first_nodes[step]) // self.width(step - 1) if step else 0
        return self.first_candidates[step] + rank

    def previous_of(self, step: int, node: int) -> int:
        """The earlier of a node's two candidates."""
        rank: int = (node - self.first_nodes[step]) % self.width(step - 1)
        return self.first_candidates[step - 1] + rank

    def first_source(self, step: int, node: int) -> int:
        """The first of the nodes that lead to `node`."""
        previous = (node - self.first_nodes[step]) % self.width(step - 1)
        return self.first_nodes[step - 1] + previous * self.fan_in(step)

    def tag_cost(self, source: int, candidate: int) -> int:
        """The cost of a candidate's tag after the node `source`."""
        cost: int = self.transitions.rows[self.node_rows[source] + self.tags[candidate]]
        return ROW_STEP * cost

    def viterbi(self) -> int:
        """Put the cheapest path's candidate for each step in `path`, and return its cost.

        `best[node]` holds δ, the cost of the cheapest path to the node, above ψ, which of the
        node's sources that path comes from. One `min` then chooses both, without a branch.
        """
        self.best[0] = 0
        node = 1
        for step in range(1, self.length + 2):
            previous_width = self.width(step - 1)
            fan_in = self.fan_in(step)
            for candidate in range(self.first_candidates[step], self.first_candidates[step + 1]):
                source = self.first_nodes[step - 1]
                for _ in range(previous_width):
                    best = UNREACHED
                    for choice in range(fan_in):
                        cost = (self.best[source] >> CHOICE_BITS) + self.tag_cost(source, candidate)
                        best = min(best, cost * MAX_CANDIDATES + choice)
                        source += 1
                    self.best[node] = best + self.node_costs[node] * MAX_CANDIDATES
                    node += 1
        return self._backtrack()

    def _backtrack(self) -> int:
        last_nodes = self.first_nodes[self.length + 1]
        best = UNREACHED
        for choice in range(self.width(self.length)):
            best = min(
                best, (self.best[last_nodes + choice] >> CHOICE_BITS) * MAX_CANDIDATES + choice
            )
        choice = best & MAX_CANDIDATES - 1
        following = 0
        for step in range(self.length, 0, -1):
            self.path[step] = self.first_candidates[step] + choice
            node = self.first_nodes[step + 1] + following * self.width(step) + choice
            following = choice
            choice = self.best[node] & MAX_CANDIDATES - 1
        return best >> CHOICE_BITS

    def _grow_steps(self, count: int) -> int:
        self.states = zeros("i", count * MAX_CANDIDATES)
        self.tags = zeros("i", count * MAX_CANDIDATES)
        self.emission_costs = zeros("i", count * MAX_CANDIDATES)
        self.path = zeros("i", count)
        self.first_nodes = zeros("q", count)
        self.first_candidates = zeros("i", count)
        return 0

    def _grow_nodes(self, count: int) -> int:
        self.best = zeros("q", count)
        self.pairs = zeros("Q", count)
        self.links = zeros("q", count)
        self.node_rows = zeros("i", count)
        self.node_costs = zeros("i", count)
        return 0
