"""Entities and noun phrases, as exact spans from raw text. The dev splits chose the settings."""

from typing import NamedTuple

import hmm_tagger
from hmm_tagger.evaluation.marked import Marked, read_marked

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
    trees = read_marked(data.treebank("English-GUM", "dev"), "GUM", "noun_phrases")
    yield "noun phrases, GUM dev", english, "noun_phrases", list(trees)


def scores(model, part, gold):
    results = getattr(model, f"{part}_batch")([sentence.text for sentence in gold])
    found = {(n, x.type, x.start, x.end) for n, spans in enumerate(results) for x in spans}
    wanted = {(n, *span) for n, sentence in enumerate(gold) for span in sentence.spans}
    totals = len(found), len(wanted), (len(found) + len(wanted)) / 2
    return [f"{100 * len(found & wanted) / total:.1f}" for total in totals]


def _uner(data, name):
    """A row has a word's number, the word and its label."""
    sentences = []
    for block in (data.folder / f"UNER/{name}.iob2").read_text("utf-8").strip().split("\n\n"):
        text = block.partition("# text = ")[2].partition("\n")[0]
        cells = [line.split("\t") for line in block.split("\n") if not line.startswith("#")]
        sentences.append(hmm_tagger.Passage(text, [x[1] for x in cells], [x[2] for x in cells]))
    return list(read_marked(sentences, name, "entities"))


def _resumes(data):
    corpus = hmm_tagger.read_corpus(data.folder / "resumes/dev.bmes")
    return [
        Marked(text, [(RESUME_TYPES[kind], *ends) for kind, *ends in spans if kind in RESUME_TYPES])
        for text, spans in read_marked(corpus, "the resumes", "entities")
    ]
