"""What the words that `discover_words` finds in a corpus's raw text add to its segmentation."""

from itertools import chain
from typing import NamedTuple

from hmm_tagger import discover_words, evaluate, load, read_corpus

CORPORA = {
    "a web novel (tuned on)": "domains/novel.txt",
    "dermatology (tuned on)": "domains/medicine.txt",
    "GCDT dev (tuned on)": "GCDT/gcdt-dev.conllu",
    "PKU test": "sighan2005/pku_test_gold.utf8",
    "CityU test": "sighan2005/cityu_test_gold.utf8",
}


class Discovery(NamedTuple):
    text: str
    words_found: str
    of_which_the_corpus_has: str
    F1_before: str
    F1_after: str


def rows(data):
    zh = load("zh")
    for name, path in CORPORA.items():
        gold = [list(x.words) for x in read_corpus(data.folder / path).passages() if x.words]
        words = [word for word, _ in discover_words(map("".join, gold), zh)]
        right = set(chain.from_iterable(gold)).intersection(words)
        scores = (evaluate(model, gold).segmentation.f1 for model in (zh, zh.with_words(words)))
        yield Discovery(name, str(len(words)), str(len(right)), *(f"{100 * x:.2f}" for x in scores))
