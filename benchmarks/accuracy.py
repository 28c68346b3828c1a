"""Every accuracy figure in the docs. No model sees a test split, and all have default settings."""

import re
from collections import defaultdict
from itertools import accumulate, islice
from statistics import mean
from typing import NamedTuple

import jieba
import numpy as np
from data import words_of
from rustling.wordseg import DAGHMMSegmenter

from hmm_tagger import RawText, baum_welch, evaluate, load, read_corpus, train
from hmm_tagger.evaluation import evaluate_output


class Tagging(NamedTuple):
    model: str
    test_set: str
    accuracy: str
    unknown_words: str


class Segmentation(NamedTuple):
    model: str
    test_set: str
    word_F1: str
    jieba: str


class Titles(NamedTuple):
    product_titles_by: str
    spans_that_start_and_end_at_a_cut: str
    words: str


class Learning(NamedTuple):
    start: str
    raw_text: str
    before: str
    after: str


class Other(NamedTuple):
    measure: str
    value: str


def percent(score):
    return f"{100 * score:.2f}"


def rows(data):
    for section in (_tagging, _segmentation, _titles, _learning, _others):
        yield from section(data)


def _tagging(data):
    def row(name, model, test_set, gold):
        scores = evaluate(model, gold).tagging
        return Tagging(name, test_set, percent(scores.accuracy), percent(scores.unknown_accuracy))

    for name, tagset in (("en", "upos"), ("en-ptb", "xpos")):
        yield row(f"`{name}`", load(name), "EWT test", data.ewt("test", tagset))
        yield row(f"`{name}`", load(name), "GUM dev", data.treebank("English-GUM", "dev", tagset))
    for case in (str.lower, str.upper, str.title):
        recased = [[(case(word), tag) for word, tag in sentence] for sentence in data.ewt("test")]
        yield row("`en`", load("en"), f"EWT test in {case.__name__} case", recased)
    yield row("`zh`", load("zh"), "People's Daily test", data.peoples_daily()[1])
    yield row("`zh-ud`", load("zh-ud"), "GSDSimp test", data.treebank("Chinese-GSDSimp", "test"))
    for name, tagset in (
        ("French-Sequoia", "upos"),
        ("Vietnamese-VTB", "upos"),
        ("Czech-CLTT", "xpos"),
    ):
        model = train(data.treebank(name, "train", tagset))
        yield row(
            f"{name}, {tagset.upper()}", model, "its test", data.treebank(name, "test", tagset)
        )
    adapted = train(islice(data.treebank("English-Atis", "train"), 50), base=load("en"))
    atis = data.treebank("English-Atis", "test")
    yield row("`en`", load("en"), "Atis test", atis)
    yield row("`en` and 50 Atis sentences", adapted, "Atis test", atis)
    yield row("`en` and 50 Atis sentences", adapted, "EWT test", data.ewt("test"))


def _segmentation(data):
    jieba.setLogLevel("ERROR")
    zh, japanese = load("zh"), train(data.treebank("Japanese-GSD", "train"), segment=True)
    daily = words_of(data.peoples_daily()[0])
    gcdt = words_of(read_corpus(data.folder / "GCDT/gcdt-dev.conllu", tagset="xpos"))
    for name, model, test_set, gold in (
        ("`zh`", zh, "PKU test", _bakeoff(data, "pku")),
        ("`zh`", zh, "GCDT dev", gcdt),
        ("`zh`", zh, "CityU test (traditional)", _bakeoff(data, "cityu")),
        ("`zh`", zh, "a web novel (dev)", list(read_corpus(data.folder / "domains/novel.txt"))),
        ("`zh`", zh, "dermatology (dev)", list(read_corpus(data.folder / "domains/medicine.txt"))),
        ("People's Daily alone", train(daily, segment=True), "PKU test", _bakeoff(data, "pku")),
        (
            "`zh-ud`",
            load("zh-ud"),
            "GSDSimp test",
            words_of(data.treebank("Chinese-GSDSimp", "test")),
        ),
        ("Japanese-GSD", japanese, "its test", words_of(data.treebank("Japanese-GSD", "test"))),
        (
            "`zh` with all of jieba's dictionary",
            zh.with_words(data.folder / "jieba-dict/dict.txt"),
            "PKU test",
            _bakeoff(data, "pku"),
        ),
    ):
        theirs = evaluate_output([jieba.lcut("".join(words)) for words in gold], gold)
        yield Segmentation(
            name,
            test_set,
            percent(evaluate(model, gold).f1),
            percent(theirs.f1) * (model is not japanese),
        )


def _bakeoff(data, name):
    return list(read_corpus(data.folder / f"sighan2005/{name}_test_gold.utf8"))


def _titles(data):
    """Their spans are brands, products and the like, which may each be several words."""
    text = (data.folder / "product-titles/dev.txt").read_text(encoding="utf-8")
    titles = [[x.rsplit(" ", 1) for x in rows.split("\n")] for rows in text.strip().split("\n\n")]
    for name, cut in (("`zh`", load("zh").cut), ("jieba", jieba.lcut)):
        is_kept, word_count = [], 0
        for rows in titles:
            words = cut("".join(character for character, _ in rows))
            cuts = set(accumulate(map(len, words), initial=0))
            spans = re.finditer("BI*", "".join(label[0] for _, label in rows))
            is_kept += [cuts.issuperset(span.span()) for span in spans]
            word_count += len(words)
        yield Titles(name, percent(mean(is_kept)), f"{word_count:,}")


def _learning(data):
    tagged, test = data.ewt("train"), data.ewt("test")
    raw = words_of(tagged)

    def score(model, gold=test):
        return evaluate(model, gold).tallies().score

    induced = mean(score(baum_welch(raw, states=17, seed=seed).model) for seed in range(3))
    yield Learning(
        "17 states (many-to-one, mean of three seeds)", "EWT train", "", percent(induced)
    )
    dictionary = defaultdict(set)
    for word, tag in (pair for sentence in tagged for pair in sentence):
        dictionary[word].add(tag)
    yield Learning(
        "a dictionary of EWT train",
        "EWT train",
        "",
        percent(score(baum_welch(raw, dictionary=dictionary).model)),
    )
    for step in (125, 25, 1):
        some = tagged[::step]
        scores = map(score, (train(some), baum_welch(raw, tagged=some).model))
        yield Learning(f"{len(some):,} tagged sentences", "EWT train", *map(percent, scores))
    for name, path, gold in (
        ("en", "en-novels.txt", test),
        ("zh", "zh-wiki-simplified.txt", _bakeoff(data, "pku")),
    ):
        models = load(name), baum_welch(RawText(data.folder / "raw" / path), base=load(name)).model
        yield Learning(f"`{name}`", path, *(percent(score(model, gold)) for model in models))


def _others(data):
    en, test = load("en"), data.ewt("test")
    treebank = data.treebank("English-EWT", "test")
    raw = evaluate(en, treebank, raw=True)
    yield Other("`en`: word F1 on EWT test's raw text", percent(raw.f1))
    yield Other("`en`: sentence F1 on the same", percent(raw.segmentation.sentence_f1))
    lemmas = evaluate(en, treebank).tagging.lemma_accuracy
    yield Other("`en`: lemmas of EWT test's gold words", percent(lemmas))
    daily_train, daily_test = data.peoples_daily()
    joint = evaluate(load("zh"), daily_test).segmentation.joint_f1
    yield Other("`zh`: F1 of words with their tags, on People's Daily test", percent(joint))
    rustling = DAGHMMSegmenter()
    rustling.fit_segmented(words_of(daily_train))
    gold = _bakeoff(data, "pku")
    theirs = evaluate_output(rustling.predict(["".join(words) for words in gold]), gold)
    yield Other(
        "rustling's segmenter, of People's Daily alone: word F1 on PKU test", percent(theirs.f1)
    )
    folder = data.folder / "nltk_data/corpora/conll2000"
    chunks, test_chunks = (read_corpus(folder / x, tag_column=3) for x in ("train.txt", "test.txt"))
    span_f1 = evaluate(train(chunks), test_chunks).span_f1
    yield Other("chunk F1 on CoNLL-2000, from words alone", percent(span_f1))
    predicted = en.predict(words_of(test))
    confidence = np.concatenate(en.confidences(words_of(test), predicted))
    is_right = np.concatenate(predicted) == [tag for sentence in test for _, tag in sentence]
    bins = (confidence * 10).astype(int).clip(max=9)
    error = abs(np.bincount(bins, confidence - is_right)).sum() / len(bins)
    yield Other("expected calibration error of `en` on EWT test, ten bins", f"{error:.4f}")
