"""A chain against the scores of all of its paths."""

import math
import random
from array import array
from itertools import pairwise, product

import pytest

from hmm_tagger.hmm.sparse.chain import Chain
from hmm_tagger.hmm.sparse.costs import FORBIDDEN

STATES, SCALE = 4, 20.0


@pytest.mark.parametrize("seed", range(40))
def test_the_best_path_and_its_probabilities_are_those_of_every_path_scored(seed):
    chance = random.Random(seed)
    moves = [chance.choice([FORBIDDEN, *chance.sample(range(-20, 40), 3)]) for _ in range(16)]
    moves[0] = 3  # so that some path is possible
    steps = [
        {x: chance.randrange(60) for x in [0, *chance.sample([1, 2, 3], chance.randrange(4))]}
        for _ in range(chance.randint(1, 5))
    ]
    costs = {
        path: sum(moves[a * STATES + b] for a, b in pairwise((0, *path, 0)))
        + sum(map(dict.get, steps, path))
        for path in product(*steps)
    }
    chain = Chain(array("i", moves), STATES, SCALE)
    chain.open(len(steps))
    for step in steps:
        for state, cost in step.items():
            chain.add(state, cost)
        chain.advance()
    chain.viterbi()
    best = tuple(chain.states[chain.path[n + 1]] for n in range(len(steps)))
    assert costs[best] == min(costs.values())

    chain.forward_backward()
    weights = {path: math.exp(-cost / SCALE) for path, cost in costs.items()}
    for first in range(len(steps)):
        for end in range(first + 1, len(steps) + 1):
            alike = sum(x for path, x in weights.items() if path[first:end] == best[first:end])
            expected = alike / sum(weights.values())
            assert chain.probability(first + 1, end) == pytest.approx(expected, abs=1e-4)
