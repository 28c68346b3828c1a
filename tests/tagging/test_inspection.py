import re

import pytest

import hmm_tagger
from hmm_tagger.evaluation.inspection import overview_text, transition_matrix


def test_transitions_are_relative_frequencies_with_the_end():
    corpus = [[("a", "X"), ("b", "Y")], [("a", "X")], [("a", "X"), ("a", "X"), ("b", "Y")]]
    overview = hmm_tagger.train(corpus).inspect()
    assert overview.followers == ("X", "Y", "(end)")
    assert overview.transitions == [[0.25, 0.5, 0.25], [0, 0, 1]]
    assert overview.starts == [1, 0]


def test_every_row_that_is_shown_sums_to_one(tagged):
    overview = hmm_tagger.train(tagged).inspect()
    heading, *lines = overview_text(overview).splitlines()[-len(overview.tags) - 2 :]
    for line in lines:
        shares = re.findall(r" (\d+\.\d)", line[: heading.index("words (%)")])
        assert sum(map(float, shares)) == pytest.approx(100, abs=0.4)
    assert "→ (end)" in transition_matrix(overview).svg
