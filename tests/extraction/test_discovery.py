import pytest

import hmm_tagger
from hmm_tagger import discover_words
from hmm_tagger.cli.discover import write_words
from hmm_tagger.extraction import discovery
from hmm_tagger.formats.word_lists import read_user_words

TEXTS = ["他的魂环亮了。", "魂环是紫色的。", "她没有魂环。", "大家都看着魂环。"]


def words(texts, model, **settings):
    return [word for word, _ in discover_words(texts, model, **settings)]


def test_only_what_recurs_and_is_lacking(zh, en):
    assert words(iter(TEXTS), zh) == ["魂环"]
    assert words(TEXTS, zh, min_count=5) == []
    assert words(TEXTS, zh.with_words(["魂环"])) == []
    assert words(["我们在北京学习经济理论。"] * 9, zh) == []
    assert words(["The zorblat ate. A zorblat slept. My zorblat won."], en) == ["zorblat"]


def test_frequent_words_outlast_forgetting(zh, monkeypatch):
    monkeypatch.setattr(discovery, "MAX_STRETCHES", 100)
    noise = [f"word{n}" for n in range(1000)]
    assert words([*TEXTS, *noise], zh) == ["魂环"]
    assert len(words(noise * 3, zh)) <= 100


def test_a_string_is_not_a_list_of_texts(zh):
    with pytest.raises(hmm_tagger.Error, match="list of strings"):
        discover_words(TEXTS[0], zh)


@pytest.mark.parametrize("name", ["words.tsv", "words.csv", "words.txt"])
def test_the_table_reads_back_as_its_words(tmp_path, name):
    examples = {"魂环": '=1+1,"魂环\t3 n', "word": '"tag', "A380": "@x", "合计": "-1"}
    write_words(
        [discovery.NewWord(x, 2.5, 7, y) for x, y in examples.items()], str(tmp_path / name)
    )
    assert sorted(read_user_words(tmp_path / name)) == [(x, None, None) for x in sorted(examples)]
    assert all(f"'{x}" in (tmp_path / name).read_text("utf-8") for x in ("=1", "@x", "-1"))
    write_words([], str(tmp_path / name))
    assert read_user_words(tmp_path / name) == []


def test_the_command(cli, tmp_path):
    cli("discover", "-o", "words.tsv", stdin="\n".join(TEXTS))
    _, row = (tmp_path / "words.tsv").read_text("utf-8").splitlines()
    word, _, count, _, example = row.split("\t")
    assert (word, count) == ("魂环", "4")
    assert example in TEXTS
    assert "魂环" in cli("segment", "-u", "words.tsv", "--text", "第一个魂环").split()


def test_learnt_words_are_those_whose_cut_changed(zh):
    texts = ["他买了红色汽车。", "红色汽车很快。"]
    (new,) = discovery.learnt_words(texts, zh, zh.with_words(["红色汽车"]))
    assert (new.word, new.occurrences) == ("红色汽车", 2)


def test_baum_welch_lists_words(cli, tmp_path, samples):
    start = ("--tagged", samples / "chinese-train.txt", "--segment", "-o", "m.hmm")
    cli("baum-welch", "-", *start, "--new-words", "w.tsv", stdin="\n".join(TEXTS))
    assert (tmp_path / "w.tsv").read_text("utf-8").startswith("word\ttag\toccurrences")
    cli("baum-welch", "-", *start, "--new-words", "m.hmm", fails="another output")
    cli("baum-welch", "-", "--base", "en", "-o", "m.hmm", "--new-words", "w", fails="segmenter")


@pytest.mark.parametrize(("name", "gain"), [("novel", 0.01), ("medicine", 0)])
def test_discovered_words_help(zh, corpora, name, gain):
    gold = list(hmm_tagger.read_corpus(corpora / f"domains/{name}.txt"))
    adapted = zh.with_words(words(map("".join, gold), zh))
    before, after = (hmm_tagger.evaluate(x, gold).segmentation.f1 for x in (zh, adapted))
    assert after > before + gain
