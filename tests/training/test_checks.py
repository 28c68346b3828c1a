"""Arguments that training cannot use are refused before it starts."""

import pytest

from hmm_tagger import Error, baum_welch, train

WORDS = [["我", "喜欢"], ["北京"]]


@pytest.mark.parametrize("worth", [0, -1, "3", None, float("nan"), 1e300])
def test_a_vocabulary_needs_positive_numbers(worth):
    with pytest.raises(Error, match=r"The vocabulary has '上海' with"):
        train(WORDS, segment=True, vocabulary={"上海": worth})


@pytest.mark.parametrize("vocabulary", [["上海"], "上海", {3: 1}, {" ": 1}])
def test_a_vocabulary_maps_words(vocabulary):
    with pytest.raises(Error, match="vocabulary"):
        train(WORDS, segment=True, vocabulary=vocabulary)


def test_a_callback_must_be_a_function():
    with pytest.raises(Error, match="on_progress is True"):
        train(WORDS, segment=True, on_progress=True)
    with pytest.raises(Error, match="on_iteration is True"):
        baum_welch("a b c", states=2, on_iteration=True)


def test_an_unknown_column_is_refused_without_tagged_text_too():
    with pytest.raises(Error, match='Give "upos" or "xpos"'):
        baum_welch("a b c", states=2, tagset="penn")
