"""Lemmas of the English words that a model knows, each counted once with each of its tags.

The judge is LemmInflect's table of inflections, which no model holds or learns from.
"""

import csv
import gzip
from collections import defaultdict
from importlib.metadata import distribution
from typing import NamedTuple

import hmm_tagger
from hmm_tagger.engine import parts_of
from hmm_tagger.morphology.lemmatizer import Lemmatizer
from hmm_tagger.tagging.tables import tagged_words_in

TABLE = "lemminflect/resources/infl_lu.csv.gz"
# The universal tag, and the Penn tags of the lemma and of the forms in a row of the table.
CLASSES = {
    "verb": ("VERB", ["VB", "VBD", "VBN", "VBG", "VBZ"]),
    "noun": ("NOUN", ["NN", "NNS"]),
    "adj": ("ADJ", ["JJ", "JJR", "JJS"]),
}


class Lemmas(NamedTuple):
    model: str
    words: str
    forms: str
    right: str


def rows(_data):
    for name in ("en", "en-ptb"):
        yield from model_rows(name, hmm_tagger.load(name))


def model_rows(name, model):
    parts = parts_of(model)
    known = set(tagged_words_in(parts.tagger.arrays))
    lemmatizer = Lemmatizer(parts.lemmas, parts.tagger.words)
    for word_class, (universal, _) in CLASSES.items():
        allowed = defaultdict(set)
        for form, penn, lemma in _forms(word_class):
            if (use := (form, universal if model.tagset == "upos" else penn)) in known:
                allowed[use].add(lemma)
        right = sum(lemmatizer.lemma_of(*use) in lemmas for use, lemmas in allowed.items())
        yield Lemmas(
            f"`{name}`", universal, f"{len(allowed):,}", f"{100 * right / len(allowed):.2f}"
        )


def _forms(word_class):
    """Each form with its Penn tag and its lemma."""
    with gzip.open(distribution("lemminflect").locate_file(TABLE), "rt", encoding="utf-8") as file:
        for lemma, kind, *cells in csv.reader(file):
            if kind != word_class or not lemma.islower():
                continue
            if kind == "verb":
                cells[1] = cells[1] or cells[0]  # a participle is listed only if it is not the past
            for tag, cell in zip(CLASSES[kind][1], [lemma, *cells], strict=False):
                yield from ((form, tag, lemma) for form in cell.split("/") if form)
