"""Which words a summary keeps."""

import pytest

from hmm_tagger.tagging import summary
from hmm_tagger.tagging.counts import STAND_INS, TagCounts


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    monkeypatch.setattr(summary, "MAX_WORDS", 20)
    monkeypatch.setattr(summary, "SAMPLED_ONE_IN", 1)


def counted(words):
    return TagCounts.of([[word] for word in words], [["n"]] * len(words))


def kept(counts):
    return {word for word, _ in summary.summarised(counts).tagged_words} - {*STAND_INS}


@pytest.mark.parametrize("names", [0, 8, 20])
def test_each_common_name_makes_room_for_another_word(names):
    common = [f"Name{n}" if n < names else f"word{n}" for n in range(20)]
    words = kept(counted(common * 3 + [f"Rare{n}" for n in range(200)]))
    assert words >= {*common}
    assert len(words) == 20 + names


def test_the_wider_budget_leaves_room_for_adapting():
    full = summary.summarised(counted([f"Name{n}" for n in range(200)]))
    new = [f"word{n}" for n in range(15)]
    assert kept(TagCounts.total([full, counted(new)])) == kept(full) | {*new}
