"""Tagging English: accuracy and speed beside each peer, and the chart of the two."""

import time
from pathlib import Path
from typing import NamedTuple

import nltk
import peers
from chart import draw
from data import tags_of, words_of
from timing import each, one_core, race, speed

import hmm_tagger

CHART = Path(__file__).parents[1] / "docs" / "accuracy-speed.svg"
RAW_PARAGRAPHS = 1500
SHIPPED = {"upos": "en", "xpos": "en-ptb"}


class Tagger(NamedTuple):
    tagger: str
    tags: str
    EWT_test: str
    words_a_second: str
    training: str


def rows(data):
    with one_core():
        speeds = []
        for tagset, name in (("upos", "UPOS"), ("xpos", "Penn")):
            train, test = data.ewt("train", tagset), data.ewt("test", tagset)
            taggers, training = {}, {}
            for label, trainer in TRAINERS.items():
                started = time.perf_counter()
                taggers[label] = trainer(train)
                training[label] = time.perf_counter() - started
            points = {label: _measure(tagger, test) for label, tagger in taggers.items()}
            shipped = hmm_tagger.load(SHIPPED[tagset])
            points[f"hmm-tagger, shipped `{SHIPPED[tagset]}`"] = _measure(shipped.predict, test)
            for label, (accuracy, rate) in points.items():
                seconds = f"{training[label]:.1f} s" if label in training else ""
                yield Tagger(label, name, f"{accuracy:.2f}", f"{rate:,.0f}", seconds)
            theirs, _ = peers.rustling_hmm(train)
            for source, ours in (("trained on EWT", hmm_tagger.train(train)), ("shipped", shipped)):
                speeds += _against_rustling(ours, theirs, test, f"{name}, {source}")
            if tagset == "upos":
                draw(points, CHART)
                (ours,) = race(lambda train=train: hmm_tagger.train(train), rounds=5)
                speeds.append(speed("training on EWT", "CRFsuite", ours, training["CRFsuite"]))
                speeds.append(_raw_text(data, taggers["NLTK perceptron"]))
        yield from speeds


def _rustling(sentences):
    model, names = peers.rustling_hmm(sentences)
    return lambda batch: [[names[state] for state in row] for row in model.predict(batch)]


TRAINERS = {
    "hmm-tagger": lambda sentences: hmm_tagger.train(sentences).predict,
    "rustling HMM": _rustling,
    "NLTK HMM": peers.nltk_hmm,
    "NLTK TnT": peers.nltk_tnt,
    "NLTK perceptron": peers.nltk_perceptron,
    "CRFsuite": peers.crfsuite,
}


def _measure(tagger, test):
    words = words_of(test)
    size = sum(map(len, words))
    started = time.perf_counter()
    found = tagger(words)
    elapsed = time.perf_counter() - started
    if elapsed < 1:
        (elapsed,) = race(lambda: tagger(words))
    pairs = (pair for x in zip(found, tags_of(test), strict=True) for pair in zip(*x, strict=True))
    return 100 * sum(a == b for a, b in pairs) / size, size / elapsed


def _against_rustling(ours, theirs, test, name):
    """rustling is timed as far as its state numbers, without naming them."""
    words = words_of(test)
    size = sum(map(len, words))
    batch = race(lambda: ours.predict(words), lambda: theirs.predict(words), rounds=31)
    single = race(each(ours.tag, words), each(theirs.predict, [[x] for x in words]), rounds=31)
    return [
        speed(f"`predict` on a batch, {name}", "rustling", *batch, size),
        speed(f"`tag` for each sentence, {name}", "rustling", *single, size),
    ]


def _raw_text(data, perceptron):
    model, paragraphs = hmm_tagger.load("en"), data.english_paragraphs()[:RAW_PARAGRAPHS]
    sentences, words = nltk.tokenize.PunktSentenceTokenizer(), nltk.tokenize.NLTKWordTokenizer()

    def by_nltk(text):
        return perceptron([words.tokenize(sentence) for sentence in sentences.tokenize(text)])

    times = race(each(model.analyze, paragraphs), each(by_nltk, paragraphs), rounds=3)
    size = sum(map(len, model.analyze_batch(paragraphs)))
    return speed("`analyze`, raw English", "NLTK tokenizer and perceptron", *times, size)
