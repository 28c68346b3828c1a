"""From the names on a command line to what is read."""

import pytest

from hmm_tagger import Error


def test_what_is_not_prose_is_announced_once(outcome, tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.txt").write_text("the_DET dog_NOUN\n")
    done = outcome("tag", "-m", "en", tmp_path)
    assert done.stdout == "the/DET dog/NOUN\n" * 2
    assert done.stderr.count("as lines of tagged words") == 1


def test_an_ascii_locale_changes_nothing(cli, monkeypatch):
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)
    assert (
        cli("segment", "--text", "我来到北京")
        == cli("segment", stdin="我来到北京")
        == "我 来到 北京\n"
    )


def test_nltk_corpora(cli, corpora, monkeypatch):
    monkeypatch.setenv("NLTK_DATA", str(corpora / "nltk_data"))
    cli("train", "nltk:treebank", "--tagset", "universal", "-o", "a.hmm")
    assert cli("tag", "-m", "a.hmm", "--text", "cats and dogs") == "cats/NOUN and/CONJ dogs/NOUN\n"
    cli("train", "nltk:nothing", "-o", "a.hmm", fails="no tagged corpus")


def test_the_files_that_a_corpus_skips_are_named(outcome, tmp_path):
    (tmp_path / "a.txt").write_text("a/DET cat/NOUN\n")
    for name in ("README", "plain.txt"):
        (tmp_path / name).write_text("These files are ours.\n")
    assert "README, plain.txt" in outcome("train", ".", "-o", "a.hmm").stderr


@pytest.mark.parametrize(
    ("name", "advice"),
    [("Time flies.", "--text"), ("我来到北京", "--text"), ("评论 1.csv", "path"), ("docs", "path")],
    ids=ascii,
)
def test_text_in_place_of_a_file_is_pointed_to_its_option(run, name, advice):
    with pytest.raises(Error, match=advice):
        run("tag", name)
