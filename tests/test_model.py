"""`Model` shows what the manual shows."""

import re
from pathlib import Path

import pytest

from hmm_tagger import Error, Passage

MANUAL = "".join(
    path.read_text(encoding="utf-8")
    for path in (Path(__file__).parents[1] / "docs").glob("*.md")
    if path.name not in ("architecture.md", "benchmarks.md")
)


def test_every_public_name_is_in_the_manual(en):
    public = [name for name in dir(en) if not name.startswith("_")]
    assert [name for name in public if not re.search(rf"[.`]{name}\b", MANUAL)] == []


@pytest.mark.parametrize("paragraphs", [False, True])
def test_sentences_as_typed_hold_the_same_words(en, zh, paragraphs):
    text = "  Dr. Wu  didn't\ncome. Why?\n\n他走了。真的吗？ "
    for model in (en, zh):
        found = model.split_sentences(text, paragraphs=paragraphs)
        words = model.sentences(text, paragraphs=paragraphs)
        assert ["".join(x.split()) for x in found] == list(map("".join, words))
    assert en.split_sentences(text, paragraphs=True)[:2] == ["Dr. Wu  didn't\ncome.", "Why?"]


@pytest.mark.parametrize("text", [None, "a 1"])
def test_a_passage_names_its_word_that_is_no_string(en, text):
    with pytest.raises(Error, match="Word 2"):
        en.annotate([Passage(text, ["a", 1])])
