"""A model that was saved when ligatures, radicals and HTML's signs were not folded."""

from pathlib import Path

import pytest

import hmm_tagger

# The file was trained on three copies of these sentences.
SENTENCES = ["the/D ﬁsh/N ﬂy/V &amp;/C ⽅法/M cats/N -LRB-/P", "Dogs/N fly/A oﬀ/R"]


@pytest.mark.parametrize("is_adapted", [False, True])
def test_it_keeps_its_words_and_knows_their_plain_spellings(is_adapted):
    model = hmm_tagger.load(Path(__file__).with_name("format-3-ligatures.hmm"))
    if is_adapted:
        model = hmm_tagger.train([[("birds", "N")]], base=model)
        assert model.tag(["the", "fish", "fly", "&"])[2] == ("fly", "V")
    assert all(map(model.knows, ["ﬁsh", "fish", "&amp;", "&", "⽅法", "方法", "off", "cats", "("]))
    for sentence in SENTENCES:
        pairs = [tuple(item.split("/")) for item in sentence.split()]
        expected = [pair for pair in pairs if pair[0] != "ﬂy"]  # `fly` was known, and prevails
        found = model.tag([word for word, _ in pairs])
        assert [pair for pair in found if pair[0] != "ﬂy"] == expected
