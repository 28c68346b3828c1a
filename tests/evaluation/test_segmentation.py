"""Scores of words, against the official scorer."""

import io

import pytest
from udtools import udeval

from hmm_tagger import evaluate, train
from hmm_tagger.evaluation import evaluate_output


def test_word_scores_agree_with_the_conll_2018_scorer(tagged_chinese):
    def loaded(sentences):
        rows = (
            f"{n}\t{word}\t_\t{tag}\t_\t_\t{int(n > 1)}\tdep\t_\t_\n" + "\n" * (n == len(sentence))
            for sentence in sentences
            for n, (word, tag) in enumerate(sentence, 1)
        )
        return udeval.load_conllu(io.StringIO("".join(rows)), "text", {})

    model, gold = train(tagged_chinese[:5], segment=True), tagged_chinese[5:]
    found = [[(x.text, x.tag) for x in model.analyze("".join(w for w, _ in s))] for s in gold]
    official = udeval.evaluate(loaded(gold), loaded(found))
    for scores in (evaluate(model, gold).segmentation, evaluate_output(found, gold).segmentation):
        assert scores.f1 == pytest.approx(official["Words"].f1)
        assert scores.recall == pytest.approx(official["Words"].recall)
        assert scores.joint_f1 == pytest.approx(official["UPOS"].f1)
        assert scores.f1 < 1
