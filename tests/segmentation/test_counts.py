"""A segmenter's counts: pruned to a budget, kept in a file, adapted, and migrated."""

import math
import random
from itertools import product

import numpy as np
import pytest

from hmm_tagger import Model
from hmm_tagger.base.buffers import json_array
from hmm_tagger.engine import parts_of
from hmm_tagger.hmm.trigram_counts import TrigramCounts
from hmm_tagger.segmentation import counts as counting
from hmm_tagger.segmentation import estimation
from hmm_tagger.segmentation.counts import CutCounts
from hmm_tagger.segmentation.pruning import Budget
from hmm_tagger.segmentation.tables import CutTables
from hmm_tagger.storage.migrations.format_1 import new_segmenter
from hmm_tagger.storage.parts import Parts

SMALL = Budget(triples=4000, trigrams=300, bigrams=500, words=150, word_count=1)


def language(size, seed=0):
    """Sentences of one made-up vocabulary, whose words share their characters."""
    generator = random.Random(0)
    characters = [chr(0x5C71 + n) for n in range(60)]
    words = ["".join(generator.choices(characters, k=1 + n % 3)) for n in range(200)]
    generator.seed(seed)
    frequencies = [1 / rank for rank in range(1, 201)]
    return [generator.choices(words, frequencies, k=8) for _ in range(size)]


def model_of(counts):
    return Model(Parts(None, estimation.estimate_segmenter(counts), {}))


def kept_by(model):
    return CutCounts.from_arrays(parts_of(model).segmenter.arrays)


def share_right(model, sentences):
    return sum(model.cut("".join(words)) == words for words in sentences) / len(sentences)


@pytest.fixture(scope="module")
def big():
    return CutCounts.of(language(4000))


@pytest.fixture
def pruned(big, monkeypatch):
    monkeypatch.setattr(estimation, "BUDGET", SMALL)
    return model_of(big)


def test_pruning_keeps_the_size_down_and_the_cuts(big, request):
    whole, held_out = model_of(big), language(300, seed=1)
    pruned = request.getfixturevalue("pruned")
    assert len(kept_by(pruned)) < SMALL.triples < len(big) / 3
    assert len(kept_by(pruned).words) <= SMALL.words
    assert len(pruned.to_bytes()) < len(whole.to_bytes()) / 4
    assert share_right(pruned, held_out) > share_right(whole, held_out) - 0.05 > 0.7


def test_the_kept_counts_give_the_same_model(pruned):
    assert model_of(kept_by(pruned)).to_bytes() == pruned.to_bytes()


def test_a_pruned_model_is_a_distribution(monkeypatch):
    """No training sentence has over three units, so such texts share most of the probability."""
    generator = random.Random(0)
    sentences = [
        generator.choice([["山"], ["山水"], ["水", "山"], ["水", "山山"]]) for _ in range(3000)
    ]
    monkeypatch.setattr(estimation, "BUDGET", Budget(0, trigrams=2, bigrams=99, words=9))
    model = model_of(CutCounts.of(sentences))
    texts = ["".join(units) for size in (1, 2, 3) for units in product("山水", repeat=size)]
    assert 0.5 < sum(math.exp(model.score(text).log_likelihood) for text in texts) < 1.1


def test_counting_stays_within_its_budget(big, monkeypatch):
    monkeypatch.setattr(counting, "COUNTING_BUDGET", SMALL)
    total = CutCounts.of(language(500))
    for seed in range(1, 8):
        total = CutCounts.total([total, CutCounts.of(language(500, seed))])
        assert len(total) <= SMALL.triples
    held_out = language(300, seed=9)
    assert share_right(model_of(total), held_out) > share_right(model_of(big), held_out) - 0.08


def test_a_weight_is_as_many_copies():
    sentences = language(30)
    copies = model_of(CutCounts.of(sentences * 3))
    assert model_of(CutCounts.of(sentences).scaled(3)).to_bytes() == copies.to_bytes()


@pytest.mark.parametrize("seed", range(1, 7))
def test_a_correction_wins_against_a_big_base(pruned, seed):
    (words,), held_out = language(1, seed), language(300, seed=9)
    corrected = [words[0] + words[1], *"".join(words[2:5]), *words[5:]]
    adapted = model_of(kept_by(pruned).adapted_to(CutCounts.of([corrected])))
    assert adapted.cut("".join(words)) == corrected != pruned.cut("".join(words))
    assert share_right(adapted, held_out) > share_right(pruned, held_out) - 0.15


def test_a_correction_wins_against_thousands_of_the_same_sentence(big):
    usual, corrected, other = ["春风", "吹", "大地"], ["春", "风吹", "大地"], ["迎", "春风", "来"]
    base = CutCounts.total([big, CutCounts.of([usual, other]).scaled(5000)])
    adapted = model_of(base.adapted_to(CutCounts.of([corrected])))
    assert adapted.cut_batch(["春风吹大地", "迎春风来"]) == [corrected, other]


def test_adapting_a_base_of_like_size_is_the_plain_sum():
    first, second = language(40), language(10, seed=1)
    adapted = kept_by(model_of(CutCounts.of(first))).adapted_to(CutCounts.of(second))
    assert model_of(adapted).to_bytes() == model_of(CutCounts.of(first + second)).to_bytes()


def test_damaged_counts_are_refused(big):
    content = bytes(big.observed.arrays("a")["a"])
    assert (TrigramCounts.from_arrays({"a": content}, "a").keys == big.observed.keys).all()
    for damaged in (content[:-9], content[:50] + b"\xff" + content[51:], b""):
        with pytest.raises(ValueError, match="its counts"):
            TrigramCounts.from_arrays({"a": damaged}, "a")


def test_format_1_counts_of_latin_letters_serve_for_one_or_two():
    counts = CutCounts.of([["唱", "卡拉K"]] * 3)  # its one symbol is now that of a single letter
    tables = {**counts.observed.arrays("observed"), **counts.expected.arrays("expected")}
    arrays = new_segmenter({"vocabulary": json_array([]), **tables})
    assert Model(Parts(None, CutTables(arrays), {})).cut("唱卡拉OK") == ["唱", "卡拉OK"]


def test_format_1_keeps_its_words_and_counts():
    sentences = [["他", "写", "著作"], ["他", "笑", "着", "写"]]
    counts = CutCounts.of(sentences)
    # Format 1 counted 著 under its own code point.
    old = CutCounts.of([[word.replace("著", "龘") for word in words] for words in sentences])
    new_ids = np.arange(1 << 21)
    new_ids[2 * ord("龘") : 2 * ord("龘") + 2] = 2 * ord("著"), 2 * ord("著") + 1
    arrays = {
        "vocabulary": json_array(sorted({word for words in sentences for word in words})),
        **old.observed.renumbered(new_ids).arrays("observed"),
        **old.expected.arrays("expected"),
    }
    migrated = Model(Parts(None, CutTables(new_segmenter(arrays)), {}))
    assert migrated.to_bytes() == model_of(counts).to_bytes()
    with pytest.raises(ValueError, match="vocabulary"):
        new_segmenter({**arrays, "vocabulary": json_array([1])})
