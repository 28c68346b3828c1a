"""Where results go, and what a failure leaves."""

import os
import signal

import pytest

posix_only = pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals and limits")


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


@posix_only
@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM"])
def test_a_signal_leaves_no_part_of_a_file(started, tmp_path, name):
    with started("segment", "-o", tmp_path / "out.txt") as process:
        process.stdin.write(b"one\n")
        process.stdin.flush()
        while not list(tmp_path.iterdir()):
            assert process.poll() is None
        process.send_signal(getattr(signal, name))
        process.wait()
    assert not list(tmp_path.iterdir())


def test_only_a_csv_file_starts_with_a_byte_order_mark(run, tmp_path):
    assert run("tag", "--text", "Hi", "-t", "csv").startswith("sentence,")
    run("tag", "--text", "Hi", "-o", tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbfsentence,")
