"""Keywords against their authors' own, in Chinese and English, and their speed."""

import json
import re
from functools import cache, partial
from typing import NamedTuple

import jieba.analyse
import yake
from nltk.stem import PorterStemmer
from timing import each, one_core, race, speed

from hmm_tagger import Frequencies, load

TOP, ENGLISH_TOP = 5, 10
LONG_DOCUMENT = 100  # abstracts
TIMED_ABSTRACTS = 100  # in English
stem = cache(PorterStemmer().stem)


class Keywords(NamedTuple):
    method: str
    even_rows_tuned_on: str
    odd_rows: str
    all_rows: str


class EnglishKeywords(NamedTuple):
    method: str
    Inspec: str
    KDD: str
    news: str


def rows(data):
    zh, en = load("zh"), load("en")
    abstracts = abstracts_in(data)
    english = [documents_in(data, name) for name in ("inspec", "kdd", "news")]
    yakes = yake.KeywordExtractor(top=ENGLISH_TOP).extract_keywords
    yield from _accuracy(zh, abstracts)
    ours = partial(en.keywords, count=ENGLISH_TOP)
    methods = {"TF-IDF": ours, "TextRank": partial(ours, method="textrank"), "YAKE": yakes}
    for name, find in methods.items():
        yield EnglishKeywords(name, *(_english_f1(find, documents) for documents in english))
    with one_core():
        yield from _speed(zh, [text for text, _ in abstracts])
        texts = [text for text, _ in english[0][:TIMED_ABSTRACTS]]
        times = race(each(ours, texts), each(yakes, texts), rounds=3)
        yield speed("`keywords`, each English abstract", "YAKE", *times, sum(map(len, texts)))


def documents_in(data, name):
    """Return each English text with the stems of its key phrases."""
    records = map(json.loads, filter(None, data.lines(f"keyphrases/{name}.jsonl")))
    return [(record["text"], set(map(_stems, record["keyphrases"]))) for record in records]


def _stems(phrase):
    return tuple(map(stem, re.findall(r"\w+", phrase.lower())))


def _english_f1(find, documents):
    return _f1([({_stems(term) for term, _ in find(text)}, gold) for text, gold in documents])


def abstracts_in(data):
    cells = (line.split("\t") for line in data.lines("CSL/keywords-dev.tsv"))
    return [(text, set(keywords.split("_"))) for _, text, keywords in cells]


def _accuracy(zh, abstracts):
    def ours(**settings):
        return lambda text, count: [term for term, _ in zh.keywords(text, count, **settings)]

    methods = {
        "TF-IDF": ours(),
        "TF-IDF, the abstracts' own frequencies": ours(
            frequencies=Frequencies.of((text for text, _ in abstracts), zh)
        ),
        "TF-IDF, no phrases": ours(phrases=False),
        "TextRank": ours(method="textrank"),
        "jieba's TF-IDF": jieba.analyse.extract_tags,
        "jieba's TextRank": jieba.analyse.textrank,
    }
    for name, find in methods.items():
        pairs = [(set(find(text, TOP)), gold) for text, gold in abstracts]
        yield Keywords(name, *map(_f1, (pairs[::2], pairs[1::2], pairs)))


def _f1(pairs):
    right = sum(len(found & gold) for found, gold in pairs)
    return f"{200 * right / sum(len(found) + len(gold) for found, gold in pairs):.1f}"


def _speed(zh, texts):
    long = ["\n".join(texts[at : at + LONG_DOCUMENT]) for at in range(0, len(texts), LONG_DOCUMENT)]
    sentences = [text[:40] for text in texts]
    for kind, items in (("40 characters", sentences), ("abstract", texts), ("100 abstracts", long)):
        times = race(each(zh.keywords, items), each(jieba.analyse.extract_tags, items), rounds=5)
        yield speed(f"`keywords`, each {kind}", "jieba", *times, sum(map(len, items)))
    textrank = partial(zh.keywords, method="textrank")
    times = race(each(textrank, texts), each(jieba.analyse.textrank, texts), rounds=3)
    yield speed("TextRank, each abstract", "jieba's TextRank", *times, sum(map(len, texts)))
