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


def test_shipped_terms(zh, run):
    assert zh.cut("刘建国在北京师范大学讲机器学习", terms=True) == [
        "刘建国",
        "在",
        "北京师范大学",
        "讲",
        "机器学习",
    ]
    assert run("tag", "--terms", "--text", "数据结构") == "数据结构/n\n"
    weak = zh.with_words([("学习北京", 1e-30)])
    assert (weak.cut("学习北京"), weak.cut("学习北京", terms=True)) == (
        ["学习", "北京"],
        ["学习北京"],
    )
    assert load("zh-ud").cut("北京", terms=True) == ["北京"]


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("这款AI芯片很快", "ai"),
        ("今天 B 股下跌", "b股"),
        ("他唱卡拉OK", "OK"),
        ("我们见到了璩岫岚老师", "璩岫岚"),
        ("华为Mate60Pro", "mate 60"),
        ("华为 Mate 60 Pro", "Mate60Pro"),
        ("支持5G和C++17", "５ｇ c++"),
        ("他很著急", "着急"),
        ("魯迅的著作權", "著作权"),
        ("Straße in İzmir", "STRASSE izmir"),
        ("蓝牙降噪耳机", "蓝牙耳机"),
        ("《河流》是蔡明亮的第三部电影", "蔡明亮"),
        ("一瓶啤酒", "酒"),
        ("小孩女童鞋", "童鞋"),
        ("见www.example.org/a", "example.org"),
        ("他生于北京", "他生於哪兒？"),
        ("好👍", "👍"),
        ("A\u200b4纸", "a4"),
    ],
)
def test_a_query_finds_its_text(zh, text, query):
    assert set() < set(zh.cut_query(query)) <= set(zh.cut_for_search(text))


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("产品和服务", "和服"),
        ("2023年", "2024年"),
        ("5.3英寸", "3.5英寸"),
        ("4G手机5台", "5G手机"),
        ("C和Java", "C++"),
        ("图书和饭馆", "图书馆"),
    ],
)
def test_a_query_does_not_find_what_only_looks_alike(zh, text, query):
    assert set(zh.cut_query(query)) - set(zh.cut_for_search(text))


def test_terms_are_folded_and_offsets_are_not(zh):
    spans = zh.search_spans("「ＧＤ\u200bＰ」電腦！")
    assert spans == [
        ("gdp", 1, 5),
        ("脑", 7, 8),
        ("电脑", 6, 8),
    ]
    assert zh.cut_for_search("，。 ") == zh.cut_query("，。 ") == []
    long = "X" * 70
    assert zh.cut_for_search(f"a {long} b") == ["a", long.lower(), "b"]


def test_a_user_word_is_asked_for_whole(zh):
    assert zh.cut_query("蓝牙耳机") == ["蓝牙", "耳机"]
    assert zh.with_words(["蓝牙耳机"]).cut_query("藍牙耳機") == ["蓝牙耳机"]


@pytest.mark.parametrize("word", ["什么", "為什麼", "怎么", "哪兒", "哪位", "哪一年", "何时", "谁"])
def test_question_words_are_left_out_unless_they_are_all(zh, word):
    assert zh.cut_query(f"{word} 北京") == ["北京"]
    assert zh.cut_query(word + "？")


def test_other_pronouns_and_look_alikes_stay(zh, en):
    words = ["我", "你", "那些", "其他", "吗啡", "何首乌", "如果"]
    assert zh.cut_query(" ".join(words)) == words
    assert en.cut_query("Who, me?") == ["who", "me"]


@pytest.mark.parametrize("name", ["zh", "zh-ud"])
def test_a_name_that_opens_like_a_question_word_stays(name):
    model = load(name)
    assert "".join(model.cut_query("何应钦 多少 哪吒 北京")) == "何应钦哪咤北京"


def test_a_question_mark_changes_nothing(zh):
    for query in ("他认识璩岫岚", "何炅是谁", "👍", ""):
        assert zh.cut_query(query + "？") == zh.cut_query(query)
    assert "".join(zh.cut_query("何炅是谁？")) == "何炅是"


def test_known_words_are_found_across_cuts(zh):
    assert ("和服", 2, 4) in zh.known_spans("产品和服务")
    assert ("和服", 3, 5) in zh.known_spans("产\u200b品和服务")


def test_ranking_and_recall_on_wikipedia(corpora, zh):
    bm25s = pytest.importorskip("bm25s")
    pages = json.loads((corpora / "cmrc2018/cmrc2018_dev.json").read_bytes())
    indexed = zh.cut_for_search_batch(page["context_text"] for page in pages)
    index = bm25s.BM25()
    index.index(indexed, show_progress=False)
    asked = [(n, x["query_text"]) for n, page in enumerate(pages) for x in page["qas"]]
    found = index.retrieve([zh.cut_query(x) for _, x in asked], k=10, show_progress=False)
    is_right = found.documents == np.array([n for n, _ in asked])[:, None]
    assert (is_right / np.log2(np.arange(2, 12))).sum(axis=1).mean() >= 0.987
    missed = [
        page["title"]
        for page, terms in zip(pages, indexed, strict=True)
        if page["title"] in page["context_text"] and {*zh.cut_query(page["title"])} - {*terms}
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
