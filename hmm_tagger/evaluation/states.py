"""Scores of induced states, whose names mean nothing until they are mapped to gold tags."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple


class StateScores(NamedTuple):
    """`mapping` takes each state to the gold tag it falls on most often."""

    many_to_one: float
    one_to_one: float
    v_measure: float
    mapping: dict[str, str]


def score_states(matrix: Counter[tuple[str, str]]) -> StateScores:
    """The scores for counts of (gold tag, state)."""
    tags = sorted({tag for tag, _ in matrix})
    states = sorted({state for _, state in matrix})
    table = [[matrix[tag, state] for state in states] for tag in tags]
    mapping = {state: max((matrix[tag, state], tag) for tag in tags)[1] for state in states}
    many_to_one = sum(matrix[tag, state] for state, tag in mapping.items())
    total = matrix.total()
    return StateScores(many_to_one / total, best_matching(table) / total, v_measure(table), mapping)


def v_measure(table: Sequence[Sequence[int]]) -> float:
    """The harmonic mean of homogeneity and completeness, which is 2 I(X; Y) / (H(X) + H(Y))."""
    marginal = _entropy(map(sum, table)) + _entropy(map(sum, zip(*table, strict=True)))
    joint = _entropy(count for row in table for count in row)
    return max(0.0, 2 * (marginal - joint) / marginal) if marginal else 1.0


def best_matching(table: Sequence[Sequence[int]]) -> int:
    """The greatest sum of cells with at most one in each row and column: the Hungarian method."""
    import numpy as np

    cost = -np.array(table, dtype=float)
    if cost.shape[0] > cost.shape[1]:
        cost = cost.T
    rows, columns = cost.shape
    root = columns  # a spare column, from which each new row starts its search
    owner = np.full(columns + 1, -1)
    row_price, column_price = np.zeros(rows), np.zeros(columns + 1)
    for row in range(rows):
        owner[root], column = row, root
        slack = np.full(columns + 1, np.inf)
        came_from = np.full(columns + 1, root)
        visited = np.zeros(columns + 1, dtype=bool)
        while owner[column] >= 0:  # grow the cheapest alternating path to a free column
            visited[column] = True
            reduced = np.append(cost[owner[column]], np.inf) - row_price[owner[column]]
            reduced -= column_price
            closer = ~visited & (reduced < slack)
            slack[closer], came_from[closer] = reduced[closer], column
            column = int(np.where(visited, np.inf, slack).argmin())
            step = slack[column]
            row_price[owner[visited]] += step
            column_price[visited] -= step
            slack[~visited] -= step
        while column != root:  # move each row on the path one column along
            owner[column] = owner[came_from[column]]
            column = came_from[column]
    return round(-sum(cost[row, column] for column, row in enumerate(owner[:root]) if row >= 0))


def _entropy(counts: Iterable[int]) -> float:
    positive = [count for count in counts if count]
    total = sum(positive)
    return -sum(count / total * math.log(count / total) for count in positive)
