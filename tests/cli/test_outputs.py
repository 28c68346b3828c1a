"""Where results go, and what a failure leaves."""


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
