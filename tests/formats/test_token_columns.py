"""Which columns hold the words and the tags."""

import pytest

from hmm_tagger import Error, read_corpus


@pytest.mark.parametrize(
    ("content", "column"),
    [
        ("cats\tcat\tNOUN\nslept\tsleep\tVERB\n", 3),
        ("cats NOUN N\nslept VERB V\n", "2"),
        ("Sentence #,Word,POS,Tag\n1,cats,NOUN,O\n,slept,VERB,O\n", "pos"),
    ],
)
def test_an_unclear_tag_column_must_be_named(tmp_path, content, column):
    (tmp_path / "a").write_text(content)
    with pytest.raises(Error, match=r"The columns are 1 .* --tag-column"):
        list(read_corpus(tmp_path / "a"))
    assert list(read_corpus(tmp_path / "a", tag_column=column)) == [
        [("cats", "NOUN"), ("slept", "VERB")]
    ]


def test_conll_2000(tmp_path):
    (tmp_path / "a").write_text("He PRP B-NP\nran VBD B-VP\n\nGo VB B-VP\n")
    assert list(read_corpus(tmp_path)) == [[("He", "PRP"), ("ran", "VBD")], [("Go", "VB")]]
