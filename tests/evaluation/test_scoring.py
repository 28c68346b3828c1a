"""What `evaluate` and `evaluate_output` notice."""

import pytest

from hmm_tagger import Error, evaluate
from hmm_tagger.evaluation import evaluate_output


def test_different_tagsets_and_texts_are_noticed(en):
    assert "tagsets differ" in evaluate(en, [[("the", "DT"), ("dog", "NN")]]).warnings[0]
    with pytest.raises(Error, match="same characters"):
        evaluate_output([["甲", "丙"]], [["甲", "乙"]])
