import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import settings
from typer.testing import CliRunner

import hmm_tagger
from hmm_tagger import loading
from hmm_tagger.cli.app import make_app
from hmm_tagger.engine import engine_of
from hmm_tagger.engine.plans import CUTS
from hmm_tagger.engine.splitting import Segment
from hmm_tagger.storage.parts import SHIPPED

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpora():
    """The folder of public corpora that corpora/README.md describes."""
    folder = os.environ.get("HMM_TAGGER_CORPORA")
    if not folder:
        pytest.skip("needs the public corpora: set HMM_TAGGER_CORPORA (see corpora/README.md)")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def samples():
    return Path(__file__).parents[1] / "corpora"


@pytest.fixture(scope="session")
def en():
    return hmm_tagger.load("en")


@pytest.fixture(scope="session")
def zh():
    return hmm_tagger.load("zh")


@pytest.fixture(scope="session")
def tagged(samples):
    return list(hmm_tagger.read_corpus(samples / "english-train.txt"))


@pytest.fixture(scope="session")
def tagged_chinese(samples):
    return list(hmm_tagger.read_corpus(samples / "chinese-train.txt"))


@pytest.fixture(scope="session")
def treebank(corpora):
    def read(name, split, tagset="upos"):
        (path,) = corpora.glob(f"UD_{name}/*-{split}.conllu")
        return hmm_tagger.read_corpus(path, tagset=tagset)

    return read


@pytest.fixture
def cli(tmp_path):
    """Runs the command line in a scratch folder. It must succeed, or give the error `fails`."""

    def run(*arguments, stdin="", fails=None):
        done = subprocess.run(
            [sys.executable, "-m", "hmm_tagger", *map(str, arguments)],
            input=stdin if isinstance(stdin, bytes) else stdin.encode(),
            capture_output=True,
            cwd=tmp_path,
            timeout=120,
        )
        message = done.stderr.decode()
        assert "Traceback" not in message
        assert (done.returncode != 0) == (fails is not None), message
        assert (fails or "") in message
        return done.stdout.decode()

    return run


@pytest.fixture(scope="session")
def run():
    """Runs a command in this process, which is quick enough for a property. Errors are raised."""

    shipped = cache(loading.load)

    def load(name, *kind):
        """Runs share a shipped model, which takes a second to prepare for keywords or scores."""
        return shipped(name) if name in SHIPPED else loading.load(name, *kind)

    def invoke(*arguments, stdin=None):
        typed = list(map(str, arguments))
        with patch("hmm_tagger.load", load):
            result = CliRunner().invoke(make_app(typed), typed, stdin, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout_bytes.decode()

    return invoke


@pytest.fixture(scope="session")
def case_costs():
    """For a segmenter and a text, the cost of each of the eight cases of each unit."""

    def costs(model, text, *, second_look=False):
        with engine_of(model).on_text(CUTS, text) as reader:
            decoder = reader.stage(Segment).decoder
            if not second_look:
                decoder.load_rows()
            units = range(decoder.units.count + 1)
            return [[decoder.cost(unit, case) for case in range(8)] for unit in units]

    return costs
