"""Scores, against hand counts and other scorers."""

import io
import random
from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from sklearn import metrics
from udtools import udeval

from hmm_tagger import Error, evaluate, train
from hmm_tagger.display.tables import Table, tables_text
from hmm_tagger.evaluation import compare, confidence_interval, cross_validate, evaluate_output
from hmm_tagger.evaluation.reports.pages import evaluation_page
from hmm_tagger.evaluation.states import score_states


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


def test_the_bootstrap_matches_the_binomial_interval():
    gold = [[("a", "X")]] * 400
    first = evaluate_output([[("a", "X")]] * 300 + [[("a", "Y")]] * 100, gold)
    margin = 1.96 * np.sqrt(0.75 * 0.25 / 400)
    assert confidence_interval(first) == pytest.approx((0.75 - margin, 0.75 + margin), abs=0.01)
    assert compare(first, first).p_value == 1
    assert compare(evaluate_output(gold, gold), first).p_value < 0.01


def test_folds_never_train_on_their_own_sentences():
    corpus = [[(f"w{n}", "X")] for n in range(10)]
    folds = cross_validate(train, corpus, 5).folds
    assert [fold.tagging.familiarity.words for fold in folds] == [{True: 0, False: 2}] * 5


def test_folds_are_decoded_as_asked():
    """X X is the likeliest tagging of the two words, yet Y is the likeliest tag of the first."""
    taggings = ["XX"] * 4 + ["YY"] * 3 + ["YZ"] * 3
    corpus = [list(zip("ab", tags, strict=True)) for tags in taggings] * 40
    assert cross_validate(train, corpus, 2).mean() == pytest.approx(0.4)
    assert cross_validate(train, corpus, 2, decoding="posterior").mean() == pytest.approx(0.5)


def test_columns_line_up_after_marks_that_take_no_room():
    table = Table(["word", "n"], [["\u0e01\u0e31\u0e19", "1"], ["中文", "2"]])
    assert tables_text([table]) == "word  n\n\u0e01\u0e31\u0e19    1\n中文  2\n"


def test_different_tagsets_and_texts_are_noticed(en):
    assert "tagsets differ" in evaluate(en, [[("the", "DT"), ("dog", "NN")]]).warnings[0]
    with pytest.raises(Error, match="same characters"):
        evaluate_output([["甲", "丙"]], [["甲", "乙"]])


def test_words_in_a_report_stay_text(en):
    page = evaluation_page(evaluate(en, [[("<script>", "<b>"), ("x", "NOUN")]]), "<i>")
    assert "&lt;script&gt;" in page
    assert not any(markup in page for markup in ("<script", "<b>", "<i>"))
