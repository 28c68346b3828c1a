"""Where results go, and what a failure leaves."""

import pytest

from hmm_tagger import Error


def test_a_failed_run_loses_nothing(cli, samples, tmp_path):
    (tmp_path / "old").write_text("precious")
    (tmp_path / "bad.txt").write_bytes(b"a/X b/Y\n" * 50_000 + b"\xff\n")
    cli("train", "bad.txt", "-o", "old", fails="bad.txt, line 50001")
    cli("segment", "bad.txt", "-o", "old", fails="--encoding")
    cli("tag", "old", "-o", "old", fails="also an input")
    cli("tag", "missing.txt", "-o", "old", fails="missing.txt: cannot be read")
    cli("tag", "-m", "old", "--text", "a", fails="not a model file")
    cli("train", samples / "english-train.txt", "-o", "nowhere/a.hmm", fails="cannot be written")
    assert (tmp_path / "old").read_text() == "precious"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["bad.txt", "old"]


def test_only_a_csv_file_starts_with_a_byte_order_mark(run, tmp_path):
    assert run("tag", "--text", "Hi", "-t", "csv").startswith("sentence,")
    run("tag", "--text", "Hi", "-o", tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbfsentence,")


@pytest.mark.parametrize(
    "arguments",
    [
        "count --text cats -o out/",
        "discover --text cats -o out/",
        "sample -o out/",
        "train gold -o out/",
        "train gold -o a.csv",
        "explain --text cats -o a.csv",
        "explain --text cats -o a.png",
        "evaluate gold -m en --report a.csv",
        "inspect --plot a.txt",
    ],
)
def test_a_name_that_promises_something_else_is_refused(run, tmp_path, arguments):
    (tmp_path / "gold").write_text("cats/NOUN purr/VERB\n")
    with pytest.raises(Error, match=r"is a folder|cannot be written for this result"):
        run(*arguments.split())
    assert [path.name for path in tmp_path.iterdir()] == ["gold"]


def test_the_name_of_a_model_is_refused_before_it_is_trained(run, tmp_path, monkeypatch):
    monkeypatch.setattr("hmm_tagger.training.supervised.train", None)
    (tmp_path / "gold").write_text("cats/NOUN purr/VERB\n")
    with pytest.raises(Error, match=r"End the name in \.hmm"):
        run("train", "gold", "-o", "a.json")
