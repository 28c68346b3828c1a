"""The sparse tagging lattice and the segmenter's, against every path enumerated."""

import math
import random
from itertools import pairwise, product

import numpy as np
import pytest

import hmm_tagger
from hmm_tagger.base.index import Index, build_index
from hmm_tagger.hmm.sparse.costs import COST_SCALE
from hmm_tagger.hmm.sparse.counts import TransitionCounts
from hmm_tagger.hmm.sparse.estimation import estimate_transitions
from hmm_tagger.hmm.sparse.lattice import Lattice
from hmm_tagger.hmm.sparse.nbest import cheapest_paths
from hmm_tagger.hmm.sparse.posteriors import Posteriors
from hmm_tagger.hmm.sparse.transitions import Transitions
from hmm_tagger.hmm.trigram_counts import TrigramCounts, pack

STATE_TAGS = np.array([0, 1, 2, 3, 1, 1, 2, 3, 3])


def random_transitions(seed):
    triples = np.random.default_rng(seed).integers(len(STATE_TAGS), size=(3, 60))
    return Transitions(
        estimate_transitions(
            TransitionCounts.of(TrigramCounts.of(pack(*triples)), STATE_TAGS), STATE_TAGS, 4
        )
    )


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("is_pruned", [False, True])
def test_transitions_sum_to_one(seed, is_pruned, monkeypatch):
    if is_pruned:
        monkeypatch.setattr("hmm_tagger.hmm.sparse.estimation.MAX_CELLS", 20)
        monkeypatch.setattr("hmm_tagger.hmm.sparse.estimation.MAX_PAIRS", 12)
    transitions, states = random_transitions(seed), range(len(STATE_TAGS))
    for history in product(states, repeat=2):
        total = sum(math.exp(-transitions.cost(*history, x) / COST_SCALE) for x in states)
        assert total == pytest.approx(1, abs=0.04)  # costs are rounded


@pytest.mark.parametrize("seed", range(40))
def test_tagging_lattice(seed):
    generator, transitions = random.Random(seed), random_transitions(seed)
    steps = [
        {
            x: generator.randrange(-200, 600)
            for x in generator.sample(range(1, 9), generator.randint(1, 5))
        }
        for _ in range(1 + seed % 5)
    ]
    lattice = Lattice(transitions, np.zeros(8, np.uint32))
    lattice.open(len(steps))
    for candidates in steps:
        for state, cost in candidates.items():
            lattice.add(state, cost)
        lattice.advance()
    lattice.close()

    def cost_of(path):
        padded = (0, 0, *path, 0)
        moves = sum(transitions.cost(*padded[t : t + 3]) for t in range(len(path) + 1))
        return moves + sum(step[state] for step, state in zip(steps, path, strict=True))

    costs = {path: cost_of(path) for path in product(*steps)}
    assert lattice.viterbi() == min(costs.values())
    assert costs[tuple(lattice.states[lattice.path[t + 1]] for t in range(len(steps)))] == min(
        costs.values()
    )
    ranked = [
        (cost, tuple(lattice.states[x] for x in path)) for cost, path in cheapest_paths(lattice)
    ]
    assert [cost for cost, _ in ranked] == sorted(costs.values())
    assert {path: cost for cost, path in ranked} == costs

    odds = {path: math.exp(-cost / COST_SCALE) for path, cost in costs.items()}
    posteriors = Posteriors(lattice)
    assert posteriors.compute(1.0) == pytest.approx(math.log(sum(odds.values())))
    for t, candidates in enumerate(steps):
        for rank, state in enumerate(candidates):
            share = sum(p for path, p in odds.items() if path[t] == state) / sum(odds.values())
            assert posteriors.marginals[lattice.first_candidates[t + 1] + rank] == pytest.approx(
                share
            )


@pytest.mark.parametrize("seed", range(25))
def test_segmenting_lattice(seed, case_costs):
    generator = random.Random(seed)

    def word(longest):
        return "".join(generator.choices("甲乙丙丁", k=generator.randint(1, longest)))

    model = hmm_tagger.train([[word(3) for _ in range(4)] for _ in range(12)], segment=True)
    text = word(7) + "戊" * (seed % 2)

    def costs_by_cutting(rows):
        costs = {}
        for inner in product((0, 1), repeat=len(text) - 1):
            cuts = (1, 1, *inner, 1, 1)
            ends = [0, *(n for n, cut in enumerate(cuts[2:-1], 1) if cut)]
            cases = (4 * cuts[n] + 2 * cuts[n + 1] + cuts[n + 2] for n in range(len(text) + 1))
            costs[tuple(text[a:b] for a, b in pairwise(ends))] = sum(
                row[case] for row, case in zip(rows, cases, strict=True)
            )
        return costs

    costs = costs_by_cutting(case_costs(model, text, second_look=True))
    assert costs[tuple(model.cut(text))] == pytest.approx(min(costs.values()))
    costs = costs_by_cutting(case_costs(model, text))
    total = math.log(sum(math.exp(-cost) for cost in costs.values()))
    assert model.score(text).log_likelihood == pytest.approx(total)


@pytest.mark.parametrize("size", [0, 1, 7, 5000])
def test_index_finds_its_keys_and_no_others(size):
    keys = np.random.default_rng(size).integers(2**63, size=2 * size + 1, dtype=np.uint64)
    index = Index(
        build_index("x", keys[:size].data, np.arange(size, dtype=np.uint64).data, 16), "x", 16
    )
    assert [index.get(key) for key in [*keys.tolist(), 0]] == [*range(size), *[-1] * (size + 2)]
