"""Terms, and search that finds what is there."""

import json
from itertools import accumulate

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hmm_tagger import Model, load, train
from hmm_tagger.engine import parts_of
from hmm_tagger.lexicon.terms import Terms

TEXTS = st.lists(st.sampled_from([*"甲乙丙丁 ，", "\u200b"]), max_size=14).map("".join)
LISTED = {"甲乙丙": "N", "甲乙丙丁": None, "丙丁": "V", "乙丙": "N", "丁丁丁": "unheard of"}


@pytest.fixture(scope="module")
def toy():
    corpus = [
        [("甲乙", "N"), ("丙", "V"), ("丁", "N"), ("，", "w")],
        [("丁", "N"), ("丙", "V")],
    ] * 5
    parts = parts_of(train(corpus, segment=True))._replace(terms=Terms.of(LISTED))
    return Model.from_bytes(Model(parts).to_bytes())


@given(TEXTS)
def test_terms_are_the_leftmost_longest_runs_of_words(toy, text):
    words, expected = toy.cut(text), []
    while words:
        runs = ("".join(words[:n]).replace("\u200b", "") for n in range(len(words), 1, -1))
        ends_in_word = (words[n - 1].strip("\u200b") for n in range(len(words), 1, -1))
        is_term = [bool(end) and run in LISTED for run, end in zip(runs, ends_in_word, strict=True)]
        size = len(words) - is_term.index(True) if any(is_term) and words[0].strip("\u200b") else 1
        expected.append("".join(words[:size]))
        words = words[size:]
    assert toy.cut(text, terms=True) == expected
    assert {*accumulate(map(len, expected))} <= {*accumulate(map(len, toy.cut(text)))}
    assert [x.text for x in toy.analyze(text, terms=True)] == [
        x.text for x in toy.tokenize(text, terms=True)
    ]


def test_a_term_has_its_listed_tag_and_survives_adapting(toy):
    adapted = train([[("丁", "N")]], base=toy)
    assert [(x.text, x.tag) for x in adapted.analyze("丙丁，甲乙丙", terms=True)][::2] == [
        ("丙丁", "V"),
        ("甲乙丙", "N"),
    ]
    assert (adapted.is_term("丙丁"), adapted.is_term("甲乙")) == (True, False)


def test_shipped_terms(zh, cli):
    assert zh.cut("刘建国在北京师范大学讲机器学习", terms=True) == [
        "刘建国",
        "在",
        "北京师范大学",
        "讲",
        "机器学习",
    ]
    assert cli("tag", "--terms", "--text", "数据结构") == "数据结构/n\n"
    weak = zh.with_words([("学习北京", 1e-30)])
    assert (weak.cut("学习北京"), weak.cut("学习北京", terms=True)) == (
        ["学习", "北京"],
        ["学习北京"],
    )
    assert load("zh-ud").cut("北京", terms=True) == ["北京"]


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("这款AI芯片很快", "AI"),
        ("今天B股下跌", "B股"),
        ("他唱卡拉OK", "OK"),
        ("我们见到了璩岫岚老师", "璩岫岚"),
    ],
)
def test_a_query_asks_only_for_what_was_indexed(zh, text, query):
    assert set() < set(zh.cut_query(query)) <= set(zh.cut_for_search(text))


def test_a_query_of_nothing_but_a_question_word_keeps_it(zh, en):
    assert (zh.cut_query("谁？"), en.cut_query("Who, me?")) == (["谁"], ["Who", "me"])


def test_known_words_are_found_across_cuts(zh):
    assert ("和服", 2, 4) in zh.known_spans("产品和服务")
    assert "和服" not in zh.cut_for_search("产品和服务")


def test_ranking_and_recall_on_wikipedia(corpora, zh):
    bm25s = pytest.importorskip("bm25s")

    def lowered(terms):
        return [term.lower() for term in terms if any(map(str.isalnum, term))]

    pages = json.loads((corpora / "cmrc2018/cmrc2018_dev.json").read_bytes())
    indexed = [lowered(zh.cut_for_search(page["context_text"])) for page in pages]
    index = bm25s.BM25()
    index.index(indexed, show_progress=False)
    asked = [(n, x["query_text"]) for n, page in enumerate(pages) for x in page["qas"]]
    found = index.retrieve([lowered(zh.cut_query(x)) for _, x in asked], k=10, show_progress=False)
    is_right = found.documents == np.array([n for n, _ in asked])[:, None]
    assert (is_right / np.log2(np.arange(2, 12))).sum(axis=1).mean() >= 0.9788
    missed = [
        page["title"]
        for page, terms in zip(pages, indexed, strict=True)
        if page["title"] in page["context_text"]
        and {*lowered(zh.cut_query(page["title"]))} - {*terms}
    ]
    assert len(missed) <= 2


@given(st.text("甲乙丙丁", max_size=900))
def test_search_has_each_listed_stretch_inside_a_word(toy, text):
    model = toy.with_words(["甲乙丙丁丁丁", "丙丁甲乙"])
    words = [(token.start, token.end) for token in model.tokenize(text)]
    inner = {
        (text[start:end], start, end)
        for first, last in words
        for start in range(first, last)
        for end in range(start + 2, last + 1)
        if model.knows(text[start:end]) or model.is_term(text[start:end])
    }
    assert inner <= set(model.search_spans(text))
