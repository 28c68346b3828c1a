"""The floors on public corpora. Settings are chosen on dev splits, never on these."""

import json
from collections import Counter, defaultdict
from itertools import islice
from pathlib import Path

import jieba
import numpy as np
import pytest

from hmm_tagger import RawText, baum_welch, evaluate, load, read_corpus, train
from hmm_tagger.evaluation import evaluate_output


def words_of(sentences):
    return [[word for word, _ in sentence] for sentence in sentences]


@pytest.fixture(scope="module")
def ewt(treebank):
    return list(treebank("English-EWT", "train")), list(treebank("English-EWT", "test"))


@pytest.fixture(scope="module")
def pku(corpora):
    return list(read_corpus(corpora / "sighan2005/pku_test_gold.txt", encoding="gb18030"))


@pytest.mark.parametrize(
    ("name", "tagset", "floor"),
    [
        ("English-EWT", "upos", 0.955),
        ("English-EWT", "xpos", 0.950),
        ("French-Sequoia", "upos", 0.979),
        ("Vietnamese-VTB", "upos", 0.882),
        ("Czech-CLTT", "xpos", 0.812),
        ("Chinese-GSDSimp", "upos", 0.921),
    ],
)
def test_tagging(treebank, name, tagset, floor):
    assert (
        evaluate(train(treebank(name, "train", tagset)), treebank(name, "test", tagset)).accuracy
        >= floor
    )


@pytest.mark.parametrize(("name", "floor"), [("Chinese-GSDSimp", 0.935), ("Japanese-GSD", 0.974)])
def test_segmenting(treebank, name, floor):
    assert (
        evaluate(train(treebank(name, "train"), segment=True), treebank(name, "test")).f1 >= floor
    )


@pytest.mark.parametrize(
    ("name", "tagset", "floors"),
    [("en", "upos", (0.964, 0.970)), ("en-ptb", "xpos", (0.960, 0.962))],
)
def test_english_models(treebank, name, tagset, floors):
    assert evaluate(load(name), treebank("English-EWT", "test", tagset)).accuracy >= floors[0]
    assert evaluate(load(name), treebank("English-GUM", "dev", tagset)).accuracy >= floors[1]


@pytest.mark.parametrize("name", ["en", "en-ptb"])
def test_headlines_and_orders_have_a_verb_and_titles_have_none(name):
    """Of 30 lines of each kind. Prose alone finds the verb in at most 17 orders."""
    model, right = load(name), Counter()
    lines = (Path(__file__).parents[1] / "benchmarks/telegraphic.jsonl").read_bytes().splitlines()
    for case in map(json.loads, lines):
        ((word, wanted),) = case["tags"].items()
        tags = {token.text: token.tag for token in model.analyze(case["text"])}
        right[case["kind"]] += tags[word].startswith("V") == (wanted == "VERB")
    assert min(right.values()) >= 21, right


def test_no_word_alone_is_taken_for_punctuation():
    words = ["杭研", "烬摩猹", "蔓", "捧腹", "哦", "薯"]
    for model in map(load, ["zh", "zh-ud"]):
        assert {tag for (tag,) in model.predict([[x] for x in words])}.isdisjoint({"w", "PUNCT"})


def test_english_tokens(treebank, en):
    assert evaluate(en, treebank("English-EWT", "test"), raw=True).f1 >= 0.989


@pytest.mark.parametrize("recase", [str.lower, str.upper, str.title])
def test_english_in_any_case(en, ewt, recase):
    assert (
        evaluate(en, [[(recase(word), tag) for word, tag in x] for x in ewt[1]]).accuracy >= 0.945
    )


@pytest.mark.parametrize(
    ("path", "floor"),
    [
        ("sighan2005/pku_test_gold.utf8", 0.956),
        ("sighan2005/cityu_test_gold.utf8", 0.899),
        ("GCDT/gcdt-dev.conllu", 0.921),
        ("domains/novel.txt", 0.918),
        ("domains/medicine.txt", 0.868),
    ],
)
def test_chinese_words(corpora, zh, path, floor):
    gold = read_corpus(corpora / path, tagset="xpos").passages()
    assert evaluate(zh, [sentence.words for sentence in gold]).f1 >= floor


def test_chinese_models(corpora, treebank, zh, pku):
    test = islice(read_corpus(corpora / "peoples-daily/199801.txt"), 17_536, None)
    assert evaluate(zh, test).segmentation.joint_f1 >= 0.937
    assert evaluate(zh.with_words(corpora / "jieba-dict/dict.txt"), pku).f1 >= 0.93
    scores = evaluate(load("zh-ud"), treebank("Chinese-GSDSimp", "test"))
    assert scores.f1 >= 0.963
    assert scores.accuracy >= 0.955


def test_jieba_gets_its_known_score(corpora, pku):
    lines = (corpora / "sighan2005/pku_test.utf8").read_text(encoding="utf-8").splitlines()
    assert evaluate_output(map(jieba.lcut, lines), pku).f1 == pytest.approx(0.8183, abs=5e-5)


def test_adapting(treebank, en, ewt):
    corrected = list(islice(treebank("English-Atis", "train"), 50))
    adapted = train(corrected, base=en)
    assert evaluate(adapted, corrected).accuracy >= 0.98
    assert evaluate(adapted, treebank("English-Atis", "test")).accuracy >= 0.925
    assert evaluate(adapted, ewt[1]).accuracy >= evaluate(en, ewt[1]).accuracy - 0.005


def test_adapting_chinese(treebank, zh):
    gold = treebank("Chinese-GSDSimp", "dev")  # whose words are cut to another standard
    corrected = [[(word, "n") for word, _ in x] for x in islice(gold, 5)]
    scores = evaluate(train(corrected, base=zh), corrected)
    assert min(scores.f1, scores.accuracy) >= 0.98


def calibration_error(model, gold):
    """The expected calibration error, over ten bins."""
    words = words_of(gold)
    predicted = model.predict(words)
    confidence = np.concatenate(model.confidences(words, predicted))
    is_right = np.concatenate(predicted) == [tag for sentence in gold for _, tag in sentence]
    gaps = np.bincount((confidence * 10).astype(int).clip(max=9), confidence - is_right)
    return abs(gaps).sum() / len(confidence)


def test_confidence_is_calibrated(en, ewt):
    assert calibration_error(en, ewt[1]) <= 0.02


@pytest.mark.parametrize(
    ("name", "tagset", "step"),
    [
        ("Chinese-GSDSimp", "upos", 1),
        ("Czech-CLTT", "upos", 1),
        ("Czech-CLTT", "xpos", 1),
        ("English-Atis", "upos", 1),
        ("English-ESLSpok", "upos", 1),
        ("English-ESLSpok", "xpos", 1),
        ("English-EWT", "upos", 1),
        ("English-EWT", "upos", 200),
        ("English-EWT", "xpos", 1),
        ("English-EWT", "xpos", 40),
        ("French-Sequoia", "upos", 1),
        ("Japanese-GSD", "upos", 1),
        ("Vietnamese-VTB", "upos", 1),  # its XPOS is one tagset in train and another in dev
        ("Vietnamese-VTB", "upos", 4),
    ],
)
def test_each_trained_model_is_calibrated(treebank, name, tagset, step):
    model = train(list(treebank(name, "train", tagset))[::step])
    assert calibration_error(model, list(treebank(name, "dev", tagset))) <= 0.025


def test_learning_without_tagged_text(ewt):
    tagged, test = ewt
    runs = (baum_welch(words_of(tagged), states=17, seed=seed) for seed in range(3))
    assert np.mean([evaluate(run.model, test).states.many_to_one for run in runs]) >= 0.65
    dictionary = defaultdict(set)
    for word, tag in (pair for sentence in tagged for pair in sentence):
        dictionary[word].add(tag)
    assert (
        evaluate(baum_welch(words_of(tagged), dictionary=dictionary).model, test).accuracy >= 0.86
    )


@pytest.mark.parametrize(("step", "gain"), [(125, 0.02), (25, -0.001), (1, -0.001)])
def test_learning_with_some_tagged_text(ewt, step, gain):
    tagged, test = ewt
    model = baum_welch(words_of(tagged), tagged=tagged[::step]).model
    assert evaluate(model, test).accuracy - evaluate(train(tagged[::step]), test).accuracy >= gain


def test_raw_text_does_not_harm_the_shipped_models(corpora, en, zh, ewt, pku):
    for model, name, gold in ((en, "en-novels.txt", ewt[1]), (zh, "zh-wiki-simplified.txt", pku)):
        learnt = baum_welch(RawText(corpora / "raw" / name), base=model).model
        assert (
            evaluate(learnt, gold).tallies().score >= evaluate(model, gold).tallies().score - 0.001
        )
