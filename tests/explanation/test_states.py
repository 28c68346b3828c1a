"""A textbook HMM's explanation against every path enumerated."""

import json
import re
from itertools import pairwise, product
from math import exp, prod

import numpy as np
import pytest

from hmm_tagger import HMM, Error

STRICT = HMM(
    {"a": 1}, {"a": {"a": 0.5, "b": 0.5}, "b": {"b": 1}}, {"a": {"x": 1}, "b": {"x": 0.5, "y": 0.5}}
)


def joint(model, path, seen):
    moves = prod(model.transitions[pair] for pair in pairwise(path))
    return model.start[path[0]] * moves * prod(model.emissions[list(path), seen])


@pytest.mark.parametrize("seed", range(20))
def test_the_paths_are_the_best_of_all(seed):
    model = HMM.random(2 + seed % 3, 3, seed=seed)
    seen = model.sample(1 + seed % 5, seed=seed).observations
    chances = {x: joint(model, x, seen) for x in product(model.states, repeat=len(seen))}
    ranked = sorted(chances.values(), reverse=True)
    explanation = model.explain(seen)
    (section,) = explanation.sections
    assert explanation.tags == model.viterbi(seen).states
    for path, chance in zip(section.paths, ranked[:2], strict=True):
        assert chances[tuple(map(int, path.labels))] == pytest.approx(chance)
        assert exp(-sum(path.transition_costs + path.emission_costs)) == pytest.approx(chance)
        assert path.probability == pytest.approx(chance / sum(ranked))
    assert section.paths[0].labels != section.paths[1].labels
    gamma = [[x.posterior for x in step.candidates] for step in section.steps]
    np.testing.assert_allclose(gamma, model.posteriors(seen))
    other = (explanation.tags[-1] + 1) % len(model.states)
    rival = model.explain(seen, expected=[None] * (len(seen) - 1) + [other]).sections[0].paths[1]
    assert exp(-rival.cost) == pytest.approx(max(x for p, x in chances.items() if p[-1] == other))


@pytest.mark.parametrize(
    ("seen", "expected", "verdict"),
    [
        ("xx", "bb", "b cannot follow the start"),
        ("xxx", "aba", "a cannot follow b"),
        ("xy", [None, "a"], "a never emits “y”"),
        ("xy", "ab", "As expected. There is no other path."),
        ("xx", "ab", "“x” is a, not b: that is 2.0 times as likely."),
    ],
)
def test_the_verdict_names_the_cause(seen, expected, verdict):
    explanation = STRICT.explain(seen, expected=list(expected))
    assert verdict in explanation.sections[0].verdict
    assert json.loads(explanation.to_json(), parse_constant=pytest.fail)["words"] == list(seen)
    assert verdict in str(explanation)


@pytest.mark.parametrize("seed", range(10))
def test_the_two_factors_are_those_of_the_emissions_and_the_transitions(seed):
    model = HMM.random(3, 3, seed=seed)
    seen = model.sample(3, seed=seed).observations
    (section,) = model.explain(seen).sections
    best, rival = ([*map(int, path.labels)] for path in section.paths)
    emitted = prod(model.emissions[best, seen]) / prod(model.emissions[rival, seen])
    whole = joint(model, best, seen) / joint(model, rival, seen)
    lines = [section.verdict, *section.evidence]
    for line, ratio in zip(lines, [whole, emitted, whole / emitted], strict=True):
        said = re.search(r"([\d.]+) times", line)
        assert float(said[1] if said else 1) == pytest.approx(max(ratio, 1 / ratio), rel=0.06)
        if said and "fit" in line:
            pairs = zip(*([best, rival] if ratio > 1 else [rival, best]), strict=True)
            assert f" {' '.join(str(a) for a, b in pairs if a != b)} {said[0]}" in line


def test_many_states_are_shown_in_part():
    (section,) = HMM.random(200, 3).explain([0, 1, 2]).sections
    assert all(len(step.candidates) <= 10 for step in section.steps)


def test_bad_input_is_refused():
    with pytest.raises(Error, match="limit for an explanation is 1,000"):
        STRICT.explain("x" * 1001)
    with pytest.raises(Error, match="only a b"):
        STRICT.explain("x", expected=["c"])
    with pytest.raises(Error, match="impossible"):
        STRICT.explain("y")
    assert STRICT.explain([]).sections == []
