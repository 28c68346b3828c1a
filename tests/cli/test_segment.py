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


@pytest.mark.parametrize(
    ("options", "settings"),
    [
        ([], {}),
        (["--tags", "NOUN"], {"tags": ["NOUN"]}),
        (["--stop-words", "stop.csv"], {"stop_words": ["flight"]}),
        (["--no-lemmas"], {"lemmas": False}),
    ],
)
def test_content_words_are_those_of_the_call(run, en, tmp_path, options, settings):
    text = "The Flights were late, and the seats broke."
    (tmp_path / "stop.csv").write_text("word,count\nflight,3\n")
    (tmp_path / "a.csv").write_text(f'text\n"{text}"\n')
    expected = en.content_words(text, **settings)
    assert (expected == en.content_words(text)) == (not options)
    command = "segment", "-m", "en", "--content-words", *options, "a.csv"
    assert run(*command) == f'text,content_words\n"{text}",{" ".join(expected)}\n'
    assert json.loads(run(*command, "-t", "jsonl"))["content_words"] == expected


@pytest.mark.parametrize("format", ["lines", "conllu", "csv"])
def test_a_wrapped_word_is_written_whole(run, format):
    assert "研究" in run("segment", "--paragraphs", "-t", format, stdin="我们正在研\n究这个问题。")
