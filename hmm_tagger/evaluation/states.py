"""Scores of induced states, whose names mean nothing until they are mapped to gold tags."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from typing import NamedTuple


class StateScores(NamedTuple):
    """Three scores of induced states, and the gold tag that each state falls on most often.

    `one_to_one` is None unless SciPy is installed, as it is by the extra `hmm-tagger[scipy]`.
    """

    many_to_one: float
    one_to_one: float | None
    v_measure: float
    mapping: dict[str, str]


def score_states(matrix: Counter[tuple[str, str]]) -> StateScores:
    """Score induced states, given the count of each (gold tag, state)."""
    tags = sorted({tag for tag, _ in matrix})
    states = sorted({state for _, state in matrix})
    table = [[matrix[tag, state] for state in states] for tag in tags]
    mapping = {state: max((matrix[tag, state], tag) for tag in tags)[1] for state in states}
    one_to_one = None
    if find_spec("scipy"):
        from scipy.optimize import linear_sum_assignment  # It is slow to import.

        cells = zip(*linear_sum_assignment(table, maximize=True), strict=True)
        one_to_one = sum(table[row][column] for row, column in cells) / matrix.total()
    return StateScores(many_to_one(matrix), one_to_one, _v_measure(table), mapping)


def many_to_one(matrix: Counter[tuple[str, str]]) -> float:
    """Return the accuracy if each state stands for the gold tag that it falls on most often."""
    most: Counter[str] = Counter()
    for (_, state), count in matrix.items():
        most[state] = max(most[state], count)
    return most.total() / matrix.total()


def _v_measure(table: Sequence[Sequence[int]]) -> float:
    """Return the harmonic mean of homogeneity and completeness: 2 I(X; Y) / (H(X) + H(Y))."""
    marginal = _entropy(map(sum, table)) + _entropy(map(sum, zip(*table, strict=True)))
    joint = _entropy(count for row in table for count in row)
    return max(0.0, 2 * (marginal - joint) / marginal) if marginal else 1.0


def _entropy(counts: Iterable[int]) -> float:
    positive = [count for count in counts if count]
    total = sum(positive)
    return -sum(count / total * math.log(count / total) for count in positive)
