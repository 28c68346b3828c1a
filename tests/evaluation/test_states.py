import random
import sys
from collections import Counter
from itertools import permutations

import pytest
from sklearn import metrics

from hmm_tagger.evaluation import report
from hmm_tagger.evaluation.states import score_states


@pytest.mark.parametrize("seed", range(10))
def test_state_scores_agree_with_every_matching_and_scikit_learn(seed):
    generator = random.Random(seed)
    gold, states = generator.choices("abcde", k=80), generator.choices("0123456"[: 2 + seed], k=80)
    scores = score_states(Counter(zip(gold, states, strict=True)))
    table = metrics.cluster.contingency_matrix(gold, states)
    assert scores.many_to_one == table.max(axis=0).sum() / 80
    wide = table if len(table) <= len(table.T) else table.T
    matchings = permutations(range(len(wide.T)), len(wide))
    assert scores.one_to_one == max(wide[range(len(wide)), x].sum() for x in matchings) / 80
    assert scores.v_measure == pytest.approx(metrics.v_measure_score(gold, states))


def test_without_scipy_the_other_scores_are_given_and_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "scipy", None)
    scores = score_states(Counter({("a", "0"): 3, ("b", "0"): 1}))
    assert (scores.many_to_one, scores.one_to_one) == (0.75, None)
    assert "hmm-tagger[scipy]" in str(report._states_table(scores, 4))
