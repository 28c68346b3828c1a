import pytest

from hmm_tagger import Error

SPLIT_WORD = (
    "1\tany\tanyone\tPRON\tGW\tTypo=Yes\t0\troot\t_\t_\n2\tone\t_\tX\tNN\t_\t1\tgoeswith\t_\t_\n\n"
)


def test_the_later_part_of_a_split_word_stays_bare(run):
    assert run("tag", "--lemmas", stdin=SPLIT_WORD).split("\n")[1] == SPLIT_WORD.split("\n")[1]


def test_segment_refuses_to_throw_columns_away(run):
    with pytest.raises(Error, match="-t lines"):
        run("segment", stdin=SPLIT_WORD)
    assert run("segment", "-t", "lines", stdin=SPLIT_WORD) == "any one\n"
