"""The program as a process: help, completion and signals."""

import os
import signal

import pytest

posix_only = pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals and limits")


def test_help_survives_a_windows_code_page(cli, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert "北京" in cli("--help")


@posix_only
def test_ctrl_c_and_a_closed_pipe_are_quiet(
    started,
):
    with started("segment") as process:
        process.stdin.write(b"one\n")
        process.stdin.flush()
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read().strip()) == (130, b"")
    with started("segment") as process:
        process.stdout.close()
        process.stdin.write(b"one\n")
        process.stdin.close()
        assert process.stderr.read() == b""


def test_help_and_completion(cli, monkeypatch):
    assert "Examples:" in cli("--help")
    assert "Examples:" in cli("baum-welch", "--help")
    monkeypatch.setenv("_HMM_TAGGER_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", "hmm-tagger seg")
    monkeypatch.setenv("COMP_CWORD", "1")
    assert cli().split() == ["segment"]
