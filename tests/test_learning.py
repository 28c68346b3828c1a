"""Baum-Welch on text."""

import math
import os
import random
import threading
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from hmm_tagger import Error, Model, RawText, baum_welch, evaluate, train
from hmm_tagger.parallel import cluster
from hmm_tagger.training import raw_text
from hmm_tagger.training.expectation import expect

CLASSES = {
    "D": ["the", "a", "this"],
    "N": ["dog", "cat", "fish", "tree", "road", "lamp", "stone", "boat"],
    "V": ["sees", "eats", "fish", "moves", "likes", "finds"],
    ".": ["."],
}


def toy_corpus(size, seed):
    generator = random.Random(seed)
    patterns = generator.choices(["DNV.", "DNVDN."], k=size)
    return [[(generator.choice(CLASSES[tag]), tag) for tag in pattern] for pattern in patterns]


GOLD = toy_corpus(100, 1)
RAW = [[word for word, _ in sentence] for sentence in toy_corpus(600, 2)]


def test_states_are_induced_from_raw_text():
    learning = baum_welch(" ".join(map(" ".join, RAW)), states=4, seed=3)
    assert evaluate(learning.model, GOLD).states.many_to_one > 0.95
    likelihoods = [step.log_likelihood for step in learning.history]
    assert likelihoods == sorted(likelihoods)
    assert len(learning.model.tag(["an", "unseen", "word"])) == 3
    again = baum_welch(RAW, base=Model.from_bytes(learning.model.to_bytes()))
    assert evaluate(again.model, GOLD).states.many_to_one > 0.95


def test_a_dictionary_limits_its_words_and_leaves_others_open():
    dictionary = {
        word: [tag for tag in CLASSES if word in CLASSES[tag]]
        for words in CLASSES.values()
        for word in words
    }
    del dictionary["boat"]
    model = baum_welch(RAW, dictionary={**dictionary, "unseen": ["V"]}, dev=GOLD).model
    assert evaluate(model, GOLD).accuracy > 0.98
    assert model.predict([["the", "boat"], ["the", "unseen"]]) == [["D", "N"], ["D", "V"]]


def test_raw_text_teaches_new_words():
    tagged = [[("the", "D"), ("dog", "N")], [("to", "T"), ("run", "V")]] * 5
    tagged += [[("and", "C"), ("dog", "N")], [("and", "C"), ("run", "V")]] * 5
    dev = [[("and", "C"), ("zib", "N")], [("and", "C"), ("zab", "V")]] * 5
    learning = baum_welch([["the", "zib"], ["to", "zab"]] * 20, tagged=tagged, dev=dev)
    assert learning.helped
    assert evaluate(train(tagged), dev).accuracy < evaluate(learning.model, dev).accuracy == 1


def test_useless_text_leaves_the_model_as_it_was():
    learning = baum_welch(["zzz qqq"], tagged=GOLD)
    assert learning.helped is False
    assert "did not help" in learning.summary
    assert learning.model.to_bytes() == train(GOLD).to_bytes()


def test_expected_counts_match_the_posteriors(tagged):
    model, words = train(tagged), ["Glorp", "snarf", "the", "zibs"]
    log_likelihood, counts = expect(model, [[words] * 500], None)
    assert log_likelihood == pytest.approx(500 * model.score(words).log_likelihood)
    found = Counter()
    for entry, count in zip(
        counts.tags.expected.columns()[2], counts.tags.expected.values, strict=True
    ):
        found[counts.tags.entries[entry - 1] if entry else None] += count / 500
    for position, word in enumerate(words):
        odds = Counter()
        for tagging in model.n_best(words, 10_000):
            odds[tagging.tags[position]] += tagging.probability**model._parts.tagger.temperature
        for tag, weight in odds.items():
            assert found[word, tag] == pytest.approx(weight / odds.total(), abs=0.02)


def test_a_segmenter_learns_from_unsegmented_text(tagged_chinese):
    raw = ["区块链很重要。", "我们研究区块链。"] * 20
    learning = baum_welch(raw, base=train(tagged_chinese, segment=True))
    first, last = learning.history
    assert math.isfinite(first.log_likelihood)
    assert last.log_likelihood > first.log_likelihood
    assert evaluate(learning.model, tagged_chinese).f1 == 1


@pytest.mark.parametrize("start", [{"states": 4}, {"tagged": GOLD[:3]}, {"tagged": GOLD}])
def test_ctrl_c_keeps_a_model(start):
    def interrupt(step):
        if step.number:
            raise KeyboardInterrupt

    learning = baum_welch(RAW, on_iteration=interrupt, **start)
    assert learning.stop_reason == "interrupted"
    assert evaluate(learning.model, GOLD).accuracy > 0.8


def test_hard_wrapped_files_give_real_sentences(samples, en):
    path = samples / "english-raw.txt"
    model = baum_welch(RawText(path), states=3).model
    assert model.about["sentences"] == len(en.sentences(path.read_text(), paragraphs=True))


@pytest.fixture
def many_shards(monkeypatch):
    monkeypatch.setattr(raw_text, "SHARD_CHARACTERS", 500)


def test_processes_give_the_same_model(many_shards):
    alone = baum_welch(RAW, tagged=GOLD[:3]).model
    with ProcessPoolExecutor(2, get_context("spawn")) as executor:
        assert (
            baum_welch(RAW, tagged=GOLD[:3], executor=executor).model.to_bytes() == alone.to_bytes()
        )


def test_a_dask_cluster_survives_losing_a_worker(many_shards):
    distributed = pytest.importorskip("distributed")
    settings = {"tagged": GOLD[:3], "iterations": 4}
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as local:
        victim = local.workers[0].pid
        killer = threading.Timer(0.02, os.kill, (victim, 9))

        def kill_during_the_next_iteration(step):
            if step.number == 1:
                killer.start()

        with cluster(local.scheduler_address) as executor:
            learning = baum_welch(
                RAW, executor=executor, on_iteration=kill_during_the_next_iteration, **settings
            )
        killer.join()
        deadline = time.monotonic() + 20
        while local.workers[0].pid == victim and time.monotonic() < deadline:
            time.sleep(0.1)
        assert local.workers[0].pid != victim
    assert learning.model.to_bytes() == baum_welch(RAW, **settings).model.to_bytes()


@pytest.mark.parametrize(
    ("raw", "settings", "message"),
    [
        (RAW, {}, "where to start"),
        (RAW, {"states": 3, "tagged": GOLD}, "one start"),
        (RAW, {"states": 10**6}, "from 1 to"),
        (RAW, {"states": 3, "segment": True}, "segmented text"),
        (RAW, {"dictionary": {"a": []}}, "Give each word a tag"),
        (RAW, {"tagged": GOLD, "dev": [[("a", "DT")]]}, "tagsets differ"),
        ([" "], {"states": 3}, "empty"),
        (["\u200b"], {"states": 3}, "empty"),
        ([None], {"states": 3}, "Give a list"),
        ("我们在北京工作", {"states": 3}, "Segment it first"),
    ],
)
def test_bad_input_is_explained(raw, settings, message):
    with pytest.raises(Error, match=message):
        baum_welch(raw, **settings)
