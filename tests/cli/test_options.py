"""The options that several commands share, through each of them."""

import json
import re

import pytest

from hmm_tagger import load


@pytest.mark.parametrize("command", ["tag", "segment"])
def test_options_for_chinese_words_reach_the_model(run, tmp_path, command):
    def words(*options):
        return [x.split("/")[0] for x in run(command, "--text", "王小明研究生命", *options).split()]

    (tmp_path / "words").write_text("究生\n", encoding="utf-8")
    assert words("-u", "words") == ["王", "小明", "研究", "生命"]
    assert words("-u", "words", "--force-words") == ["王", "小明", "研", "究生", "命"]
    assert words("--whole-names") == ["王小明", "研究", "生命"]


# Each command that reads prose, with what it needs to show every word.
READERS = {
    "tag": [], "segment": [], "score": [], "keywords": [], "count": [],
    "discover": ["--min-count", 1],
}  # fmt: skip
TEXT = "他的魂环亮了，研究生命"
WORD_COMMANDS = ["tag", "segment", "keywords", "count", "explain"]


@pytest.mark.parametrize("command", READERS)
def test_options_say_how_prose_is_read_and_where_it_goes(run, tmp_path, command):
    def result(*options):
        to_lines = ["-t", "lines"] * (command in ("tag", "segment", "keywords"))
        return run(command, *READERS[command], *to_lines, *options)

    expected = result("--text", TEXT)
    assert "生命" in expected or "魂环" in expected
    (tmp_path / "a.txt").write_text(TEXT, "gb18030")
    (tmp_path / "a.jsonl").write_text(TEXT, "utf-8")
    (tmp_path / "a.csv").write_text(f"text,body\nno,{TEXT}\n", "utf-8")
    assert result("a.txt", "--encoding", "gb18030") == expected
    assert result("a.jsonl", "--input-format", "text") == expected
    assert result("a.csv", "--text-column", "body") == expected
    assert result("--text", TEXT, "--output", "out") == ""
    assert (tmp_path / "out").read_text("utf-8") == expected


@pytest.mark.parametrize("command", WORD_COMMANDS)
def test_user_words_may_be_forced_and_have_their_own_encoding(run, tmp_path, command):
    (tmp_path / "words").write_text("究生 n", "gb18030")
    options = command, "--text", "研究生命", "--user-words", "words", "--words-encoding", "gb18030"
    words = [re.split(r"[\s/]+", run(*options, *more)) for more in ([], ["--force-words"])]
    assert words[0] != words[1]
    assert any("究生" in word for word in words[1])


@pytest.mark.parametrize("command", ["tag", "segment"])
def test_terms_are_joined_when_asked(run, zh, command):
    text = "他在中国科学院研究深度学习"
    found = [x.split("/")[0] for x in run(command, "--text", text, "--terms").split()]
    assert found == zh.cut(text, terms=True) != zh.cut(text)


def test_count_joins_terms_unless_asked_not_to(run):
    options = "count", "--text", "他在中国科学院研究深度学习"
    assert "中国科学院" in run(*options)
    assert "中国科学院" not in run(*options, "--no-terms")


ROW = "1\tcafé\t_\tNOUN\tNN" + "\t_" * 5 + "\n\n"
CORPORA = [  # each has the tag NN only if it is read as the options say
    (ROW.encode(), ["--tagset", "xpos"]),
    ("café\tNOUN\tNN\n".encode(), ["--tag-column", 3]),
    ("café/NN\n".encode("cp1252"), ["--encoding", "cp1252"]),
]
MISNAMED = ("café/NN\n".encode(), ["--input-format", "tagged"])


@pytest.mark.parametrize(("content", "options"), [*CORPORA, MISNAMED])
def test_options_say_how_a_corpus_is_read(run, tmp_path, content, options):
    (path := tmp_path / ("a.jsonl" if "tagged" in options else "a")).write_bytes(content)
    run("train", path, *options, "-o", "a.hmm")
    assert load("a.hmm").tag(["café"]) == [("café", "NN")]
    (tmp_path / "found").write_text("café/NN\n", "utf-8")
    model = ["--predicted", "found"] if "--encoding" not in options else ["-m", "a.hmm"]
    assert json.loads(run("evaluate", path, *options, *model, "--json"))["tagging"]["accuracy"] == 1


@pytest.mark.parametrize(("content", "options"), CORPORA)
def test_the_same_options_reach_the_tagged_text_of_baum_welch(run, tmp_path, content, options):
    (tmp_path / "a").write_bytes(content)
    run("baum-welch", "-", "--tagged", "a", *options, "-o", "a.hmm", stdin="tea")
    assert load("a.hmm").tag(["café"]) == [("café", "NN")]


@pytest.mark.parametrize("command", ["train", "baum-welch"])
def test_a_scheduler_gets_the_work(run, samples, tmp_path, command):
    distributed = pytest.importorskip("distributed")
    start = ["-", "--tagged"] * (command == "baum-welch")
    options = command, *start, samples / "english-train.txt"
    run(*options, "-o", "alone.hmm", stdin="Dogs bark.")
    with distributed.LocalCluster(
        n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None
    ) as local:
        run(*options, "-o", "a.hmm", "--scheduler", local.scheduler_address, stdin="Dogs bark.")
        assert local.scheduler.n_tasks > 0
    assert load("a.hmm").score("Dogs bark.") == load("alone.hmm").score("Dogs bark.")


def test_a_note_says_that_word_lists_share_the_encoding(outcome, tmp_path):
    (tmp_path / "words").write_text("外卖", "utf-8")
    options = "segment", "--text", "外卖", "-u", "words", "--encoding", "gbk"
    assert "--words-encoding" in outcome(*options).stderr
    assert not outcome(*options, "--words-encoding", "utf-8").stderr
