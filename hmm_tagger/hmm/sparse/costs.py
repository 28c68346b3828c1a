"""Costs: negative log probabilities in fixed point. They add exactly, on every machine."""

from typing import Any

COST_SCALE = 128  # steps in a nat
COST_BITS = 12  # tables pack a number (a state or a row) above a cost
MAX_COST = (1 << COST_BITS) - 1
ROW_STEP = 8  # rows of transitions hold their costs in steps of this size, a byte each
LINK_BITS = 32
STATE_BITS = 16  # a pair of states and its link fill one slot of an `Index`
MAX_CANDIDATES = 8  # states at one step of a lattice
NODE_BITS = 24  # enough to number the nodes of the longest lattice
NODE_MASK = (1 << NODE_BITS) - 1
FORBIDDEN = 1 << 21  # the cost of a node that no path may take
BOUNDARY_STATE = 0  # with tag 0: what comes before a sequence, and what ends it


def costs_of(probabilities: Any) -> Any:
    """Return the cost of each probability in a NumPy array."""
    import numpy as np

    with np.errstate(divide="ignore"):
        return np.rint(np.log(probabilities) * -COST_SCALE).clip(0, MAX_COST).astype(np.uint32)
