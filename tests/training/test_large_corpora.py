"""Size budgets, weights and corrections. The budgets are shrunk to make a small corpus large."""

import random
from itertools import chain

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hmm_tagger import Error, Model, baum_welch, evaluate, train
from hmm_tagger.engine import parts_of
from hmm_tagger.hmm.sparse import estimation
from hmm_tagger.hmm.sparse.counts import TransitionCounts
from hmm_tagger.hmm.trigram_counts import MAX_ID, TrigramCounts, pack
from hmm_tagger.tagging import summary
from hmm_tagger.tagging.counts import STAND_INS, TagCounts
from hmm_tagger.tagging.estimation import estimate_tagger
from hmm_tagger.training import counting


def corpus(size, seed):
    """Nouns end in -on and verbs in -ize, but "duck" is either. Few words are common."""
    generator = random.Random(seed)

    def word(tag):
        if tag in "DT":
            return {"D": "the", "T": "to"}[tag]
        stem = "".join("bdfgklmnpr"[int(x)] for x in str(int(generator.paretovariate(0.3))))[:6]
        return "duck" if generator.random() < 0.1 else stem + {"N": "on", "V": "ize"}[tag]

    patterns = generator.choices(["DNV", "DNVDN", "DNVTV"], k=size)
    return [[(word(tag), tag) for tag in pattern] for pattern in patterns]


TRAIN, TEST = corpus(3000, 0), corpus(200, 1)


@pytest.fixture
def small_budgets(monkeypatch):
    for module, name, value in (
        (summary, "MAX_KEPT_TRIPLES", 1000),
        (summary, "MAX_WORDS", 200),
        (estimation, "MAX_CELLS", 200),
        (estimation, "MAX_PAIRS", 100),
    ):
        monkeypatch.setattr(module, name, value)


def counted(sentences):
    return TagCounts.of(*([[x[n] for x in sentence] for sentence in sentences] for n in (0, 1)))


def counts_of(model):
    return TagCounts.from_arrays(parts_of(model).tagger.arrays)


@given(st.sets(st.tuples(*[st.sampled_from([0, 1, 2, 300, MAX_ID])] * 3)))
def test_counts_come_back_from_their_bytes(triples):
    keys = pack(*np.array(sorted(triples), np.int64).reshape(-1, 3).T)
    counts = TrigramCounts.of(keys, np.arange(len(keys)) + 0.3)
    back = TrigramCounts.from_arrays(counts.arrays("a"), "a")
    assert (back.keys.tolist(), back.values.tolist()) == (keys.tolist(), counts.values.tolist())


def test_a_summary_that_drops_nothing_gives_the_same_tables():
    counts = counted(TRAIN)
    whole, summed_up = estimate_tagger(counts), estimate_tagger(summary.summarised(counts))
    for name in ("rows", "fallbacks", "backoffs", "pairs.slots"):
        assert whole.arrays[name] == summed_up.arrays[name]


def test_a_large_corpus_keeps_to_the_budget_and_loses_no_count(small_budgets):
    model = Model.from_bytes(train(TRAIN).to_bytes())
    counts = counts_of(model)
    assert len(counts.pairs) == 100
    assert len({word for word, _ in counts.tagged_words}) < 250 < len(set(chain(*TRAIN)))
    assert counts.observed_mass() == sum(map(len, TRAIN))
    assert evaluate(model, TEST).accuracy > 0.99
    shown = [word for words in model.inspect().words.values() for word, _ in words]
    assert not {*shown, *(word for word, _ in chain(*model.sample(50, seed=0)))} & {*STAND_INS}


def test_pruning_keeps_the_pairs_that_say_most(monkeypatch):
    """States 2 and 3 refine tag 1. After 2 they come as usual, but after 3 only 3 does."""
    monkeypatch.setattr(estimation, "MAX_PAIRS", 1)
    monkeypatch.setattr(estimation, "MAX_CELLS", 0)
    state_tags, keys = np.array([0, 1, 1, 1]), pack(*np.array([[0, 2, 2], [0, 2, 3], [0, 3, 3]]).T)
    counts = TransitionCounts.of(TrigramCounts.of(keys, np.array([9e4, 9e4, 90])), state_tags)
    pruned = estimation.within_budget(counts, state_tags, 2)
    assert pruned.pairs.keys.tolist() == [keys[2]]
    one_more = TransitionCounts.of(TrigramCounts.of(keys[:1]), state_tags)
    restored = estimation.added(pruned, one_more, state_tags, 2).pairs
    assert restored.values.tolist() == pytest.approx([9e4, 90], rel=0.01)


def test_memory_stops_growing_while_counting(small_budgets, monkeypatch):
    monkeypatch.setattr(counting, "SHARD_WORDS", 300)
    monkeypatch.setattr(counting, "MIN_WAITING", 2400)
    monkeypatch.setattr(summary, "MAX_PENDING_TRIPLES", 2000)
    sizes, held = [], counting._within_memory
    monkeypatch.setattr(counting, "_within_memory", lambda x: sizes.append(x.size()) or held(x))
    model = train(TRAIN * 3)
    assert max(sizes) < 5000 < len(counted(TRAIN))
    assert counts_of(model).observed_mass() == 3 * sum(map(len, TRAIN))
    assert evaluate(model, TEST).accuracy > 0.99


def test_corrections_hold_through_saving_and_further_learning(small_budgets):
    first = [("the", "D"), ("duck", "V"), ("bize", "V")]
    second = [("to", "T"), ("bize", "N"), ("newword", "Q")]
    model = Model.from_bytes(train([first], base=train(TRAIN)).to_bytes())
    model = baum_welch("the zon zize", base=train([second], base=model)).model
    assert evaluate(model, [first, second]).accuracy == 1
    assert model.knows("zon")
    undone = [(word, "N" if word == "duck" else tag) for word, tag in first]
    assert evaluate(train([undone], base=model), [undone, second]).accuracy == 1


def test_a_weight_counts_a_corpus_so_many_times(tagged, run, tmp_path, monkeypatch):
    def arrays(model):
        return {name: bytes(array) for name, array in parts_of(model).tagger.arrays.items()}

    repeated = arrays(train(tagged[:9] * 3 + tagged[9:]))
    assert arrays(train(tagged[:9], tagged[9:], weights=[3, 1])) == repeated
    assert arrays(train(tagged[:9], tagged[9:], weights=[0.75, 0.25])) == repeated
    (tmp_path / "a").write_text("go/VERB\n")
    (tmp_path / "b").write_text("go/NOUN\n" * 3)
    monkeypatch.chdir(tmp_path)
    run("train", "a", "b", "--weight", 9, "--weight", 1, "-o", "m.hmm")
    assert run("tag", "-m", "m.hmm", "--text", "go") == "go/VERB\n"
    for weights in ([1], [1, 0], [1, "2"], 3):
        with pytest.raises(Error, match="weight"):
            train(tagged, tagged, weights=weights)
