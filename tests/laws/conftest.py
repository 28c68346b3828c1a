"""What the laws range over: every kind of model, and real sentences for each."""

from pathlib import Path
from typing import NamedTuple

import pytest

import hmm_tagger

KINDS = ("en", "en-ptb", "zh", "zh-ud", "treebank", "spans", "segmenter", "adapted", "learnt")
TREEBANK = Path(__file__).parents[1] / "data" / "treebank.conllu"
NUMBERED = ["1.1 What is Government?", "2. Preheat the oven.", "Hi", "Mr. Lee didn't go [3]."]


class Subject(NamedTuple):
    """`name` is what the command's -m takes."""

    kind: str
    model: hmm_tagger.Model
    name: str
    sentences: list[str]


@pytest.fixture(scope="session", params=KINDS)
def subject(request, tagged, tagged_chinese, tmp_path_factory):
    kind = request.param
    english = [" ".join(word for word, _ in sentence) for sentence in tagged] + NUMBERED
    chinese = ["".join(word for word, _ in sentence) for sentence in tagged_chinese]
    if kind in ("en", "en-ptb", "zh", "zh-ud"):
        return Subject(kind, hmm_tagger.load(kind), kind, chinese if "zh" in kind else english)
    treebank = hmm_tagger.read_corpus(TREEBANK)
    french = list(dict.fromkeys(passage.text for passage in treebank.passages()))
    if kind == "spans":
        model, sentences = hmm_tagger.train(map(_names_marked, tagged)), english
    elif kind == "segmenter":
        words = [[word for word, _ in sentence] for sentence in tagged_chinese]
        model, sentences = hmm_tagger.train(words, segment=True), chinese
    else:
        model, sentences = hmm_tagger.train(treebank, features=True), french
    if kind != "spans":
        model = _with_entities(model, sentences)
    if kind == "adapted":
        corrected = [("il", "PRON"), ("voit", "VERB"), ("Zorp", "PROPN"), (".", "PUNCT")]
        model = hmm_tagger.train([corrected], base=model).with_words([("chat perché", "NOUN")])
    elif kind == "learnt":
        model = hmm_tagger.baum_welch(french, base=model, iterations=2).model
    path = tmp_path_factory.mktemp("models") / f"{kind}.hmm"
    model.save(path)
    return Subject(kind, model, str(path), sentences)


def _with_entities(model, texts):
    """Of a kind that any model can learn: the longer words."""
    sentences = [words for text in texts for words in model.sentences(text)]
    least = 2 if model.segments else 5
    corpus = [[(x, "B-LONG" if len(x) >= least else "O") for x in words] for words in sentences]
    return hmm_tagger.train(corpus, spans="entities", base=model)


def _names_marked(sentence):
    """Proper nouns and nouns as spans, in BIO labels."""
    marked, before = [], ""
    for word, tag in sentence:
        is_inside = tag in ("PROPN", "NOUN")
        marked.append((word, f"{'I' if tag == before else 'B'}-{tag}" if is_inside else "O"))
        before = tag
    return marked
