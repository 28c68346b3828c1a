import subprocess
import sys

import pytest
from typer.testing import CliRunner

from hmm_tagger.cli.app import make_app


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def outcome():
    """Like `run`, but gives both streams and any error."""
    return lambda *arguments: CliRunner().invoke(make_app(arguments), list(map(str, arguments)))


@pytest.fixture
def started():
    """Starts a command as a process, with pipes for its three streams."""

    def start(*arguments):
        command, pipe = [sys.executable, "-m", "hmm_tagger", *arguments], subprocess.PIPE
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe)

    return start
