"""Entities and noun phrases, as exact spans from raw text. The dev splits chose the settings."""

from typing import NamedTuple

import hmm_tagger

RESUME_TYPES = {"NAME": "PER", "LOC": "LOC", "ORG": "ORG"}


class Spans(NamedTuple):
    corpus: str
    model: str
    precision: str
    recall: str
    F1: str


def rows(data):
    for corpus, names, part, gold in tasks(data):
        for name in names:
            yield Spans(corpus, f"`{name}`", *scores(hmm_tagger.load(name), part, gold))


def tasks(data, splits=("dev", "test")):
    english, chinese = ("en", "en-ptb"), ("zh", "zh-ud")
    for split in splits:
        yield f"UNER EWT {split}", english, "entities", _uner(data, f"en_ewt-ud-{split}")
        yield f"UNER GSDSimp {split}", chinese, "entities", _uner(data, f"zh_gsdsimp-ud-{split}")
    yield "resumes dev", chinese, "entities", _resumes(data)
    yield "noun phrases, GUM dev", english, "noun_phrases", data.treebank("English-GUM", "dev")


def scores(model, part, gold):
    spans = hmm_tagger.evaluate(model, gold, spans=part).spans
    return [f"{100 * score:.1f}" for score in (spans.precision, spans.recall, spans.f1)]


def _uner(data, name):
    return hmm_tagger.read_corpus(data.folder / f"UNER/{name}.iob2")


def _resumes(data):
    corpus = hmm_tagger.read_corpus(data.folder / "resumes/dev.bmes")
    return [[(character, _relabelled(label)) for character, label in x] for x in corpus]


def _relabelled(label):
    place, _, kind = label.partition("-")
    return f"{place}-{RESUME_TYPES[kind]}" if kind in RESUME_TYPES else "O"
