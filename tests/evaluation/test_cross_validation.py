import pytest

from hmm_tagger import train
from hmm_tagger.evaluation import cross_validate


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
