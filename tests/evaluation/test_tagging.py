"""Scores of tags, against another scorer."""

import pytest
from sklearn import metrics

from hmm_tagger import evaluate, train


def test_tag_scores_agree_with_scikit_learn(tagged):
    model, gold = train(tagged[:10]), tagged[10:]
    scores = evaluate(model, gold).tagging
    words, wanted = zip(*(pair for sentence in gold for pair in sentence), strict=True)
    found = [tag for sentence in gold for _, tag in model.tag([word for word, _ in sentence])]
    assert scores.accuracy == metrics.accuracy_score(wanted, found)
    unknown = [not model.knows(word) for word in words]
    assert scores.unknown_accuracy == pytest.approx(
        metrics.accuracy_score(wanted, found, sample_weight=unknown)
    )
    expected = metrics.f1_score(wanted, found, labels=list(scores.per_tag()), average=None)
    assert [x.f1 for x in scores.per_tag().values()] == pytest.approx(list(expected))
