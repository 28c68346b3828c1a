"""The counts that explanations show, against the model's counts unpacked in full."""

from collections import Counter

import pytest

import hmm_tagger
from hmm_tagger.tagging.counts import TagCounts
from hmm_tagger.tagging.seen import SeenTags
from hmm_tagger.tagging.summary import summarised

ODD = ['"', ",", "\\", '\\"', '","', "\\\\", "\\u0022", '"],["', "a\ud800", "好", "x" * 2000]


@pytest.mark.parametrize("is_summary", [False, True])
def test_every_word_has_its_counts(is_summary):
    words = [*ODD, *(f"w{n}" for n in range(400))]
    pairs = [
        (word, tag) for n, word in enumerate(words) for tag in ['"', "\\", '"', "N"][: 1 + n % 4]
    ]
    counts = TagCounts.of([[word] for word, _ in pairs], [[tag] for _, tag in pairs])
    seen = SeenTags((summarised(counts) if is_summary else counts).arrays())
    for word in [*words, "", "zzz", "\U0010ffff"]:
        assert seen.of(word) == Counter(tag for own, tag in pairs if own == word)
    assert {(word, tag): count for word, tag, count in seen if count} == Counter(pairs)


def test_the_commonest_words_of_a_tag():
    tagger = hmm_tagger.load("en")._engine.parts.tagger
    assert tagger.seen.commonest_words("DET", 2) == ["the", "a"]
