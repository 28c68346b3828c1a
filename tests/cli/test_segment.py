import json

import pytest

from hmm_tagger import Error

SPLIT_WORD = (
    "1\tany\tanyone\tPRON\tGW\tTypo=Yes\t0\troot\t_\t_\n2\tone\t_\tX\tNN\t_\t1\tgoeswith\t_\t_\n\n"
)


def test_search_terms_are_the_same_in_each_format(run, zh):
    lines = ["王小明在中国科学院用iPhone 15", "", "研究深度学习"]
    expected = [zh.cut_for_search(line) for line in lines]
    assert {"科学", "科学院", "王小明"} <= set(expected[0])
    text = "\n".join(lines)
    assert run("segment", "--search", stdin=text).splitlines() == list(map(" ".join, expected))
    objects = map(json.loads, run("segment", "--search", "-t", "jsonl", stdin=text).splitlines())
    typed = [[x["text"][t["start"] : t["end"]].lower() for t in x["tokens"]] for x in objects]
    assert typed == expected


def test_segment_refuses_to_throw_columns_away(run):
    with pytest.raises(Error, match="-t lines"):
        run("segment", stdin=SPLIT_WORD)
    assert run("segment", "-t", "lines", stdin=SPLIT_WORD) == "any one\n"
