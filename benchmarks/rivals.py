"""The shipped models beside the ready-made tools that a user would weigh against them.

Needs spaCy's `en_core_web_sm` and `zh_core_web_sm`, which conda-forge has.
"""

from contextlib import redirect_stdout
from functools import partial
from io import StringIO
from typing import NamedTuple

import jieba
import spacy
import thulac
from data import words_of
from timing import each, one_core, race, speed
from treebanks import our_conllu, running_text, scores_of

import hmm_tagger
from hmm_tagger.evaluation import evaluate_output

ENGLISH_PARAGRAPHS = 1000
CHINESE_PARAGRAPHS = 60
ROUNDS = 3
TAGGING = ["tok2vec", "tagger", "attribute_ruler"]


class WordScores(NamedTuple):
    word_F1: str
    PKU_test: str
    GCDT_dev: str
    GSDSimp_test: str
    a_web_novel: str


def rows(data):
    jieba.setLogLevel("ERROR")
    english, chinese = spacy.load("en_core_web_sm"), spacy.load("zh_core_web_sm")
    with redirect_stdout(StringIO()):
        cutter, tagger = thulac.thulac(seg_only=True), thulac.thulac()
    yield from _english_scores(data, english)
    yield from _chinese_scores(data, chinese, cutter)
    with one_core():
        yield from _english_speeds(data.english_paragraphs()[:ENGLISH_PARAGRAPHS], english)
        wikipedia = data.chinese()["Wikipedia"][:CHINESE_PARAGRAPHS]
        yield from _chinese_speeds(wikipedia, chinese, cutter, tagger)


def _english_scores(data, nlp):
    """spaCy finds sentences with its parser. Neither model has seen GUM, or gives its FEATS."""
    gold = data.treebank("English-GUM", "dev")
    text = running_text(gold)
    found = {
        "`en`": our_conllu(hmm_tagger.load("en"), text),
        "spaCy's en_core_web_sm": "".join(map(_conllu, nlp.pipe(text.splitlines()))),
    }
    for name, conllu in found.items():
        yield scores_of("GUM dev", name, gold, conllu)._replace(FEATS="")


def _conllu(doc):
    lines = []
    for sentence in doc.sents:
        tokens = enumerate((token for token in sentence if not token.is_space), 1)
        lines += [f"{n}\t{x.text}\t{x.lemma_}\t{x.pos_}" + "\t_" * 6 + "\n" for n, x in tokens]
        lines.append("\n")
    return "".join(lines)


def _chinese_scores(data, nlp, cutter):
    golds = [
        list(hmm_tagger.read_corpus(data.folder / "sighan2005/pku_test_gold.utf8")),
        words_of(hmm_tagger.read_corpus(data.folder / "GCDT/gcdt-dev.conllu", tagset="xpos")),
        words_of(data.treebank("Chinese-GSDSimp", "test")),
        list(hmm_tagger.read_corpus(data.folder / "domains/novel.txt")),
    ]
    cutters = {
        "`zh`": hmm_tagger.load("zh").cut,
        "THULAC": lambda text: [word for word, _ in cutter.cut(text)],
        "spaCy's zh_core_web_sm": lambda text: [token.text for token in nlp.tokenizer(text)],
        "jieba": jieba.lcut,
    }
    for name, cut in cutters.items():
        scores = (evaluate_output([cut("".join(x)) for x in gold], gold).f1 for gold in golds)
        yield WordScores(name, *(f"{100 * score:.2f}" for score in scores))


def _english_speeds(texts, nlp):
    en = hmm_tagger.load("en")

    def lemmas():
        return [[token.lemma for token in tokens] for tokens in en.analyze_batch(texts)]

    for job, ours, parts in (
        ("tags and lemmas", lemmas, [*TAGGING, "lemmatizer"]),
        ("entities", partial(en.entities_batch, texts), ["ner"]),
        ("entities of all types", partial(en.entities_batch, texts, types="all"), ["ner"]),
        ("noun phrases", partial(en.noun_phrases_batch, texts), [*TAGGING, "parser"]),
    ):
        yield _row(f"English {job}", "spaCy", ours, partial(_by_spacy, nlp, parts, texts), texts)


def _chinese_speeds(texts, nlp, cutter, tagger):
    zh = hmm_tagger.load("zh")
    words, tags = partial(zh.cut_batch, texts), partial(zh.analyze_batch, texts)
    for job, peer, ours, theirs in (
        ("words", "THULAC", words, each(cutter.cut, texts)),
        ("words", "spaCy", words, partial(_by_spacy, nlp, [], texts)),
        ("tags", "THULAC", tags, each(tagger.cut, texts)),
        ("tags", "spaCy", tags, partial(_by_spacy, nlp, TAGGING, texts)),
        (
            "entities",
            "spaCy",
            partial(zh.entities_batch, texts),
            partial(_by_spacy, nlp, ["ner"], texts),
        ),
        (
            "entities of all types",
            "spaCy",
            partial(zh.entities_batch, texts, types="all"),
            partial(_by_spacy, nlp, ["ner"], texts),
        ),
    ):
        yield _row(f"Chinese {job}", peer, ours, theirs, texts)


def _by_spacy(nlp, parts, texts):
    """With only the parts that the job needs."""
    with nlp.select_pipes(disable=[name for name in nlp.pipe_names if name not in parts]):
        return list(nlp.pipe(texts))


def _row(job, peer, ours, theirs, texts):
    return speed(job, peer, *race(ours, theirs, rounds=ROUNDS), sum(map(len, texts)))
