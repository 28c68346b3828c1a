"""Search over Wikipedia passages (cmrc2018 dev), by the recipe in docs/search.md."""

from typing import NamedTuple

import bm25s
import jieba
import numpy as np

import hmm_tagger

TOP = 10


class Search(NamedTuple):
    terms_by: str
    nDCG_at_10: str
    titles_missed: str


def rows(data):
    jieba.setLogLevel("ERROR")
    zh, pages = hmm_tagger.load("zh"), data.wikipedia_pages()
    yield _row("`cut_for_search` and `cut_query`", zh.cut_for_search, zh.cut_query, pages)
    yield _row("jieba's `cut_for_search`", jieba.cut_for_search, jieba.cut_for_search, pages)


def _row(name, cut_page, cut_query, pages):
    indexed = [_lowered(cut_page(page["context_text"])) for page in pages]
    index = bm25s.BM25()
    index.index(indexed, show_progress=False)
    asked = [(n, x["query_text"]) for n, page in enumerate(pages) for x in page["qas"]]
    found = index.retrieve([_lowered(cut_query(x)) for _, x in asked], k=TOP, show_progress=False)
    is_right = found.documents == np.array([n for n, _ in asked])[:, None]
    gain = (is_right / np.log2(np.arange(TOP) + 2)).sum(axis=1).mean()
    misses = [
        not {*_lowered(cut_query(page["title"]))} <= {*terms}
        for page, terms in zip(pages, indexed, strict=True)
        if page["title"] in page["context_text"]
    ]
    return Search(name, f"{100 * gain:.2f}", f"{sum(misses)} of {len(misses)}")


def _lowered(terms):
    return [term.lower() for term in terms if any(map(str.isalnum, term))]
