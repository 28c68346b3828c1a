import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpora():
    """The folder of public corpora that corpora/README.md describes."""
    folder = os.environ.get("HMM_TAGGER_CORPORA")
    if not folder:
        pytest.skip("needs the public corpora: set HMM_TAGGER_CORPORA (see corpora/README.md)")
    return Path(folder).resolve()
