"""Prose and lines of words."""

import pytest

from hmm_tagger import read_corpus


@pytest.mark.parametrize("command", ["tag", "segment"])
def test_sentences_come_out_as_typed(run, command):
    text = "  Mr. Lee  didn't go.\tWhy?\n\nHe said: “It\nrained.” Fine."
    options = command, "-m", "en", "-t", "sentences", "--paragraphs"
    found = run(*options, "--text", text)
    assert found == "Mr. Lee  didn't go.\nWhy?\nHe said: “It rained.”\nFine.\n"
    assert run(*options, "--text", found.replace("\n", "\n\n")) == found


def test_wrapped_chinese_sentences_gain_no_space(run):
    found = run("segment", "-t", "sentences", "--paragraphs", "--text", "我们都很\n满意。你呢？")
    assert found == "我们都很满意。\n你呢？\n"


def test_a_treebank_gives_its_sentences_as_typed(run, samples):
    path = samples.parent / "tests/data/treebank.conllu"
    lines = path.read_text("utf-8").splitlines(keepends=True)
    texts = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
    assert run("tag", path, "-t", "sentences") == "".join(texts)


def test_peoples_daily_markup(tmp_path):
    (tmp_path / "a").write_text(
        "19980101-01-001-001/m  [中央/n  电台/n]nt  报道/v\n", encoding="gb18030"
    )
    assert list(read_corpus(tmp_path / "a", encoding="gb18030")) == [
        [("中央", "n"), ("电台", "n"), ("报道", "v")]
    ]


def test_compounds_may_nest_and_a_bracket_may_be_a_word(file):
    path = file("a", "[[a/n b/n]nt c/n]nz [/w d/n ]/w [[/w e/n]nt\n")
    assert [word for word, _ in next(iter(read_corpus(path)))] == list("abc[d][e")
