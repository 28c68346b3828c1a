"""The paths of a sparse lattice, from the cheapest up."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from typing import Any

from hmm_tagger.hmm.sparse.costs import FORBIDDEN, NODE_BITS
from hmm_tagger.hmm.sparse.lattice import Lattice


def cheapest_paths(lattice: Lattice) -> Iterator[tuple[int, list[int]]]:
    """Yield each path's cost and its candidate at each step, the cheapest path first.

    An A* search from the end. Viterbi's δ is the exact cost of the part that remains, so no
    partial path is extended in vain. Among equal costs, the nearest to the start goes first.
    """
    lattice.viterbi()
    order = count()
    frontier: list[tuple[int, int, int, int, int, Any]] = []

    def reach(step: int, node: int, cost_after: int, later_candidates: Any) -> None:
        if lattice.node_costs[node] == FORBIDDEN:
            return
        total = (lattice.best[node] >> NODE_BITS) + cost_after
        heappush(frontier, (total, step, next(order), node, cost_after, later_candidates))

    end = lattice.length + 1
    for node in range(lattice.first_node_at(end), lattice.node_count):
        reach(end, node, 0, None)
    while frontier:
        total, step, _, node, cost_after, later = heappop(frontier)
        if step == 0:
            yield total, list(_unlinked(later))[:-1]
            continue
        chain = lattice.later[node], later
        for source in range(lattice.first_source(node), lattice.sources_end(node)):
            reach(step - 1, source, cost_after + lattice.move_cost(source, node), chain)


def _unlinked(chain: Any) -> Iterator[int]:
    while chain:
        candidate, chain = chain
        yield candidate
