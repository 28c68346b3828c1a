"""A model file is the same on every system."""

from pathlib import Path

import numpy as np
import pytest

import hmm_tagger
from hmm_tagger.storage import container

DATA = Path(__file__).parents[1] / "data"


@pytest.mark.parametrize("typecode", "iIlLqQ")
def test_a_file_does_not_depend_on_the_c_name_of_a_type(typecode):
    named = np.arange(5).astype(typecode)
    same = {4: "i", 8: "q"}[named.itemsize]
    sized = named.astype(same if typecode.islower() else same.upper())
    content = container.pack({"format": 4}, {"a": named})
    assert content == container.pack({"format": 4}, {"a": sized})
    assert container.unpack(content, "file")[1]["a"].tolist() == [0, 1, 2, 3, 4]


def test_a_file_that_a_release_saved_on_windows_opens_unless_it_is_damaged():
    content = bytearray((DATA / "windows/treebank.hmm").read_bytes())
    model = hmm_tagger.Model.from_bytes(content)
    first = next(iter(hmm_tagger.read_corpus(DATA / "treebank.conllu")))
    assert model.tag([word for word, _ in first]) == first
    content[-1] ^= 1
    with pytest.raises(hmm_tagger.Error, match="checksum"):
        hmm_tagger.Model.from_bytes(content)


@pytest.mark.parametrize(("format", "opens"), [(3, True), (4, False)])
def test_windows_misnamed_only_some_arrays_and_only_in_old_formats(format, opens):
    description, arrays = {"format": format}, {x: np.arange(3, dtype="i").data for x in "abc"}
    right, old = (container._checksum(description, arrays, x) for x in ("", "ac"))
    content = container.pack(description, arrays)
    end = container.header_end(content)
    header = content[8:end].replace(b"%d" % right, b"%d" % old)
    content = len(header).to_bytes(8, "little") + header + content[end:]
    if opens:
        assert container.unpack(content, "file")[0] == description
    else:
        with pytest.raises(hmm_tagger.Error, match="checksum"):
            container.unpack(content, "file")
