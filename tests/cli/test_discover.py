import pytest

from hmm_tagger import discover_words
from hmm_tagger.cli.discover import write_words
from hmm_tagger.extraction import discovery
from hmm_tagger.formats.word_lists import read_user_words

TEXTS = ["他的魂环亮了。", "魂环是紫色的。", "她没有魂环。", "大家都看着魂环。"]


def words(texts, model, **settings):
    return [word for word, _ in discover_words(texts, model, **settings)]


@pytest.mark.parametrize("name", ["words.tsv", "words.csv", "words.txt"])
def test_the_table_reads_back_as_its_words(tmp_path, name):
    examples = {"魂环": '=1+1,"魂环\t3 n', "word": '"tag', "A380": "@x", "合计": "-x"}
    write_words(
        [discovery.NewWord(x, 2.5, 7, y) for x, y in examples.items()], str(tmp_path / name)
    )
    assert sorted(read_user_words(tmp_path / name)) == [(x, None, None) for x in sorted(examples)]
    assert all(f"'{x}" in (tmp_path / name).read_text("utf-8") for x in ("=1", "@x", "-x"))
    write_words([], str(tmp_path / name))
    assert read_user_words(tmp_path / name) == []


def test_the_command(run, tmp_path):
    run("discover", "-o", "words.tsv", stdin="\n".join(TEXTS))
    _, row = (tmp_path / "words.tsv").read_text("utf-8").splitlines()
    word, _, count, _, example = row.split("\t")
    assert (word, count) == ("魂环", "4")
    assert example in TEXTS
    assert "魂环" in run("segment", "-u", "words.tsv", "--text", "第一个魂环").split()


def test_options_shorten_the_list(run, tmp_path):
    def listed(*options):
        text = "The zorblat ate a quib. A zorblat saw my quib. My zorblat won a quib. No zorblat."
        return [
            x.split("\t")[0] for x in run("discover", "--text", text, *options).splitlines()[1:]
        ]

    (tmp_path / "words").write_text("zorblat", "utf-16-le")
    assert listed() == ["zorblat", "quib"]
    assert listed("--count", 1) == listed("--min-count", 4) == ["zorblat"]
    assert listed("--user-words", "words", "--words-encoding", "utf-16-le") == ["quib"]
