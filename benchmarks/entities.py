"""Entities and noun phrases, as exact spans from raw text. The dev splits chose the settings."""

import json
import time
from itertools import islice
from typing import NamedTuple

import hmm_tagger

RESUME_TYPES = {"NAME": "PER", "LOC": "LOC", "ORG": "ORG"}
TAUGHT_TEXTS = 400
OWN_TYPES = [
    ("en", "fashion-{}.jsonl.xz", "FASHION_BRAND"),
    ("zh", "cluener-{}.json", "position"),
    ("zh", "cluener-{}.json", "game"),
]
AMOUNTS = (["DATE", "TIME"], ["MONEY"], ["PERCENT"], ["QUANTITY"])


class Spans(NamedTuple):
    corpus: str
    model: str
    precision: str
    recall: str
    F1: str


class Taught(NamedTuple):
    type: str
    base: str
    precision: str
    recall: str
    F1: str
    seconds: str


class Amounts(NamedTuple):
    model: str
    dates_and_times: str
    money: str
    percentages: str
    quantities: str


def rows(data):
    for corpus, names, part, gold in tasks(data):
        for name in names:
            yield Spans(corpus, f"`{name}`", *scores(hmm_tagger.load(name), part, gold))
    yield from taught_rows(data)
    yield from amount_rows(data)


def taught_rows(data):
    """A new type, from the first texts of a train split, scored on the dev split."""
    for name, file, kind in OWN_TYPES:
        train, dev = (data.folder / "own-types" / file.format(x) for x in ("train", "dev"))
        base, started = hmm_tagger.load(name), time.perf_counter()
        texts = list(islice(hmm_tagger.read_corpus(train).labelled("entities"), TAUGHT_TEXTS))
        model = hmm_tagger.train(texts, base=base, spans="entities", types=[kind])
        seconds = f"{time.perf_counter() - started:.1f}"
        found = scores(model, "entities", hmm_tagger.read_corpus(dev), [kind])
        yield Taught(f"`{kind}`", f"`{name}`", *found, seconds)


def amount_rows(data):
    """The share of the marked spans that a mention of the right kind overlaps."""
    for name in ("en", "en-ptb", "zh"):
        lines = (data.folder / f"dates-amounts/{name[:2]}.jsonl").read_text("utf-8").splitlines()
        cases, model = list(map(json.loads, lines)), hmm_tagger.load(name)
        yield Amounts(f"`{name}`", *(_share_found(model, cases, types) for types in AMOUNTS))


def _share_found(model, cases, types):
    cases = [case for case in cases if case["types"] == types]
    answers = model.entities_batch([case["text"] for case in cases], types=types)
    hits = [
        any(x.start < end and start < x.end for x in found)
        for case, found in zip(cases, answers, strict=True)
        for start, end in case["spans"]
    ]
    return f"{100 * sum(hits) / len(hits):.1f}"


def tasks(data, splits=("dev", "test")):
    english, chinese = ("en", "en-ptb"), ("zh", "zh-ud")
    for split in splits:
        yield f"UNER EWT {split}", english, "entities", _uner(data, f"en_ewt-ud-{split}")
        yield f"UNER GSDSimp {split}", chinese, "entities", _uner(data, f"zh_gsdsimp-ud-{split}")
    yield "resumes dev", chinese, "entities", _resumes(data)
    yield "noun phrases, GUM dev", english, "noun_phrases", data.treebank("English-GUM", "dev")


def scores(model, part, gold, types=None):
    spans = hmm_tagger.evaluate(model, gold, spans=part, types=types).spans
    return [f"{100 * score:.1f}" for score in (spans.precision, spans.recall, spans.f1)]


def _uner(data, name):
    return hmm_tagger.read_corpus(data.folder / f"UNER/{name}.iob2")


def _resumes(data):
    corpus = hmm_tagger.read_corpus(data.folder / "resumes/dev.bmes")
    return [[(character, _relabelled(label)) for character, label in x] for x in corpus]


def _relabelled(label):
    position, _, kind = label.partition("-")
    return f"{position}-{RESUME_TYPES[kind]}" if kind in RESUME_TYPES else "O"
