"""Search over Wikipedia passages (cmrc2018 dev) and shops' titles, as in docs/search.md."""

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
    product_spans_found: str
    terms_per_character: str


def rows(data):
    jieba.setLogLevel("ERROR")
    zh, pages = hmm_tagger.load("zh"), data.wikipedia_pages()
    products = list(_products(data.folder / "product-titles/dev.txt"))
    yield _row("`cut_for_search` and `cut_query`", zh.cut_for_search, zh.cut_query, pages, products)
    yield _row("jieba's `cut_for_search`", _jiebas_terms, _jiebas_terms, pages, products)


def _row(name, cut_page, cut_query, pages, products):
    indexed = [cut_page(page["context_text"]) for page in pages]
    index = bm25s.BM25()
    index.index(indexed, show_progress=False)
    asked = [(n, x["query_text"]) for n, page in enumerate(pages) for x in page["qas"]]
    found = index.retrieve([cut_query(x) for _, x in asked], k=TOP, show_progress=False)
    is_right = found.documents == np.array([n for n, _ in asked])[:, None]
    gain = (is_right / np.log2(np.arange(TOP) + 2)).sum(axis=1).mean()
    misses = [
        not {*cut_query(page["title"])} <= {*terms}
        for page, terms in zip(pages, indexed, strict=True)
        if page["title"] in page["context_text"]
    ]
    hits = [{*cut_query(x)} <= {*cut_page(title)} for title, spans in products for x in spans]
    size = sum(map(len, indexed)) / sum(len(page["context_text"]) for page in pages)
    missed = f"{sum(misses)} of {len(misses)}"
    return Search(name, f"{100 * gain:.2f}", missed, f"{np.mean(hits):.2%}", f"{size:.2f}")


def _jiebas_terms(text):
    return [term.lower() for term in jieba.cut_for_search(text) if any(map(str.isalnum, term))]


def _products(path):
    """Each title with its labelled spans, from a character and its BIO label on each line."""
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        rows, spans = [line.rsplit(" ", 1) for line in block.split("\n")], []
        for character, label in rows:
            if label[0] == "B":
                spans.append(character)
            elif label[0] == "I":
                spans[-1] += character
        yield "".join(character for character, _ in rows), spans
