"""Keywords against their authors' own, and their speed."""

from functools import partial
from typing import NamedTuple

import jieba.analyse
from timing import each, one_core, race, speed

from hmm_tagger import Frequencies, load

TOP = 5
LONG_DOCUMENT = 100  # abstracts


class Keywords(NamedTuple):
    method: str
    even_rows_tuned_on: str
    odd_rows: str
    all_rows: str


def rows(data):
    zh = load("zh")
    abstracts = abstracts_in(data)
    yield from _accuracy(zh, abstracts)
    with one_core():
        yield from _speed(zh, [text for text, _ in abstracts])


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
