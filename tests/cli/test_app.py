"""The program as a process: its arguments, help and completion."""

import os

import pytest


def test_help_survives_a_windows_code_page(cli, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert "北京" in cli("--help")


@pytest.mark.parametrize("text", ["~5 people paid $$ or 5%% to $PATH and %PATH%", "*"])
def test_text_is_never_expanded(cli, tmp_path, text):
    (tmp_path / "other.txt").touch()
    assert cli("segment", "-m", "en", "-t", "sentences", "--text", text) == text + "\n"


def test_only_stars_and_question_marks_are_wildcards(run, cli, tmp_path):
    for name, word in {"r1.txt": "one", "r[1].txt": "two", "s.md": "three"}.items():
        (tmp_path / name).write_text(word)
    assert cli("segment", "r[1].txt") == "two\n"
    assert run("segment", "r[1].*") == "two\n"
    assert run("segment", "*.txt", "?.md") == "one\ntwo\nthree\n"
    cli("segment", "*.csv", fails="*.csv: cannot be read")


@pytest.mark.skipif(os.name != "nt", reason="only Windows locks a file that is open")
def test_an_output_that_is_open_elsewhere_is_kept_and_the_user_is_told(cli, tmp_path):
    (tmp_path / "out.csv").write_text("old")
    with (tmp_path / "out.csv").open():
        cli("tag", "--text", "Hi", "-o", "out.csv", fails="Close it")
    assert [x.read_text() for x in tmp_path.iterdir()] == ["old"]


def test_help_and_completion(cli, monkeypatch):
    assert "Examples:" in cli("--help")
    assert "Examples:" in cli("baum-welch", "--help")
    monkeypatch.setenv("_HMM_TAGGER_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", "hmm-tagger seg")
    monkeypatch.setenv("COMP_CWORD", "1")
    assert cli().split() == ["segment"]
