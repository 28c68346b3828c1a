"""Baum-Welch on text."""

import math
import os
import random
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pytest

from hmm_tagger import Error, Model, RawText, baum_welch, evaluate, read_corpus, train
from hmm_tagger.base.cluster import cluster
from hmm_tagger.document import Passage
from hmm_tagger.engine import parts_of
from hmm_tagger.training import raw_text, semi_supervised, unsupervised
from hmm_tagger.training.counting import ModelCounts
from hmm_tagger.training.em import Verdict, iterate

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


def test_held_out_text_may_hold_what_the_raw_text_lacks():
    dictionary = {words[0]: [tag] for tag, words in CLASSES.items()} | {"wow": ["I"]}
    dev = [[("wow", "I"), (".", "."), ("the", "D")]]
    learning = baum_welch(RAW, dictionary=dictionary, dev=dev, iterations=3)
    assert {step.accuracy for step in learning.history} == {1}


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


@pytest.mark.parametrize(
    ("likelihoods", "verdicts", "settings", "wanted"),
    [
        ([1, 2, 3], None, {}, (2, "iterations")),
        ([1, 3, 2], None, {}, (1, "iterations")),
        ([1, 3, 3.5, 9], None, {"tolerance": 1}, (2, "converged")),
        ([1, 3, 2, 9], None, {"tolerance": 0}, (1, "converged")),
        ([1, 2, 3, 4], [(0.5,), (0.7,), (0.7,), (0.6,)], {}, (2, "iterations")),
        (
            [1, 2, 3, 4],
            [(0.5,), (0.4,), (0.6, False), (1,)],
            {"patience": 2},
            (0, "no improvement"),
        ),
    ],
)
def test_the_best_iteration_is_the_most_accurate_and_then_the_likeliest(
    likelihoods, verdicts, settings, wanted
):
    learning = iterate(
        0,
        lambda model, _: (likelihoods[model], None),
        lambda _, model: model + 1,
        len(likelihoods) - 1,
        id,
        judge=verdicts and (lambda model: Verdict(*verdicts[model])),
        **settings,
    )
    assert (learning.best_iteration, learning.stop_reason) == wanted
    assert learning.model == learning.best_iteration


def expected_mass(model):
    counts = ModelCounts.of_model(parts_of(model))
    return float((counts.tags or counts.cuts).expected.values.sum())


@pytest.mark.parametrize(
    "start",
    [
        {"states": 4, "seed": 3},
        {"dictionary": {words[0]: [tag] for tag, words in CLASSES.items()}},
        {"tagged": GOLD[:2]},
    ],
)
def test_a_tagger_goes_on_from_what_it_has_learnt(start):
    base = baum_welch(RAW, **start).model
    for raw in (RAW[:1], RAW):
        model = baum_welch(raw, base=base).model
        assert all(model.knows(word) for words in CLASSES.values() for word in words)
        assert evaluate(model, GOLD).accuracy >= evaluate(base, GOLD).accuracy
        assert expected_mass(model) >= 0.999 * expected_mass(base)
    assert baum_welch([["the", "zib", "."]], base=base).model.knows("zib")


def test_a_segmenter_goes_on_from_what_it_has_learnt(tagged_chinese):
    start = train([[word for word, _ in x] for x in tagged_chinese], segment=True)
    text = "我们研究区块链。"
    base = baum_welch([text] * 20, base=start).model
    model = baum_welch("天气很好。", base=base).model
    before, learnt, after = (x.score(text).log_likelihood for x in (start, base, model))
    assert after - before > 0.9 * (learnt - before) > 0


def test_run_after_run_does_not_drown_the_tagged_text():
    model = baum_welch(RAW, tagged=GOLD[:3]).model
    once = expected_mass(model)
    for size in (50, 100, 150):
        model = baum_welch(RAW[size : size + 50], base=model).model
    assert expected_mass(model) == pytest.approx(once, rel=1e-4)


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


def interrupt_once(monkeypatch, module, name):
    original = getattr(module, name)

    def interrupt(*_):
        monkeypatch.setattr(module, name, original)
        raise KeyboardInterrupt

    monkeypatch.setattr(module, name, interrupt)


def test_ctrl_c_is_raised_while_there_is_no_model(monkeypatch):
    interrupt_once(monkeypatch, unsupervised, "Bigrams")
    with pytest.raises(KeyboardInterrupt):
        baum_welch(RAW, states=4)


def test_ctrl_c_in_the_first_pass_keeps_the_start(monkeypatch):
    interrupt_once(monkeypatch, semi_supervised, "expect")
    learning = baum_welch(RAW, tagged=GOLD)
    assert (learning.stop_reason, learning.history) == ("interrupted", [])
    assert learning.model.to_bytes() == train(GOLD).to_bytes()


def test_ctrl_c_after_the_last_iteration_loses_nothing(monkeypatch):
    whole = baum_welch(RAW, states=4).model
    interrupt_once(monkeypatch, unsupervised, "add_up")
    assert baum_welch(RAW, states=4).model.to_bytes() == whole.to_bytes()


def test_every_form_of_raw_text_gives_the_same_model():
    unended = [words[:-1] for words in RAW]  # only the end of its string ends such a sentence
    texts = [" ".join(words) for words in unended]
    forms = (
        unended,
        ["", *texts, " "],
        [text.replace(" ", "\n", 1) for text in texts],
        [*map(Passage, texts[:9]), *(Passage(None, words) for words in unended[9:])],
    )
    assert len({baum_welch(raw, tagged=GOLD[:3]).model.to_bytes() for raw in forms}) == 1


def test_hard_wrapped_files_give_real_sentences(samples, en):
    path = samples / "english-raw.txt"
    model = baum_welch(RawText(path, paragraphs=True), states=3).model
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
    settings = {"tagged": GOLD[:3], "iterations": 3}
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


def test_a_word_that_a_line_break_parts_is_learnt_whole():
    wrapped, plain = (
        baum_welch(f"the {word} sees a dog .", tagged=[*GOLD[:9], [("stone", "N")]]).model
        for word in ("sto-\nne", "stone")
    )
    assert wrapped.to_bytes() == plain.to_bytes()


def test_a_treebank_still_teaches_its_lemmas(tmp_path):
    rows = "1\tMice\tmouse\tNOUN" + "\t_" * 6 + "\n2\tran\trun\tVERB" + "\t_" * 6
    (path := tmp_path / "tiny.conllu").write_text(f"# text = Mice ran\n{rows}\n\n")
    model = baum_welch("Mice ran", tagged=read_corpus(path)).model
    assert [token.lemma for token in model.analyze("Mice ran")] == ["mouse", "run"]


def test_the_command_keeps_a_treebanks_lemmas_too(run, tmp_path):
    rows = "1\tMice\tmouse\tNOUN" + "\t_" * 6 + "\n2\tran\trun\tVERB" + "\t_" * 6
    (treebank := tmp_path / "tiny.conllu").write_text(f"# text = Mice ran\n{rows}\n\n")
    (raw := tmp_path / "raw.txt").write_text("Mice ran\n")
    run("baum-welch", raw, "--tagged", treebank, "-o", model := tmp_path / "out.hmm")
    assert run("tag", raw, "-m", model, "--lemmas") == "mouse/NOUN run/VERB\n"


TREEBANK = Path(__file__).parents[1] / "data" / "treebank.conllu"


def test_features_are_learnt_from_the_treebank():
    model = baum_welch("il voit le rat .", tagged=read_corpus(TREEBANK), features=True).model
    assert model.analyze("il voit les prix .")[3].features == "Number=Plur"
    assert baum_welch("il voit le rat .", base=model, features=True).model.has_features
    with pytest.raises(Error, match="raw text has none"):
        baum_welch(RAW, states=2, features=True)


@pytest.mark.parametrize("loses_words", [False, True])
def test_better_tags_do_not_make_up_for_worse_words(monkeypatch, loses_words):
    treebank = list(read_corpus(TREEBANK).passages())
    new = [Passage(None, ["il", "voit", "le", "zorp"], ["PRON", "VERB", "DET", "PRON"])] * 10
    start, update = train(treebank), train(treebank + new)
    if loses_words:
        update = Model(parts_of(update)._replace(multiwords=None))
    monkeypatch.setattr(semi_supervised, "_maximise", lambda *_: update)
    learning = baum_welch("il voit le rat .", base=start, dev=treebank + new, iterations=1)
    assert learning.history[1].accuracy > learning.history[0].accuracy
    assert learning.model is (start if loses_words else update)


def test_a_treebank_finds_words_no_worse_after_raw_text(treebank):
    sentences = list(treebank("French-Sequoia", "train").passages())
    few, dev = sentences[::10], treebank("French-Sequoia", "dev")
    learning = baum_welch([sentence.text for sentence in sentences], tagged=few)
    before, after = (evaluate(model, dev, raw=True) for model in (train(few), learning.model))
    assert after.accuracy > before.accuracy
    assert after.f1 >= before.f1
