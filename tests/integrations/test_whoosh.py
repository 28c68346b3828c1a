"""The analyzer, in real Whoosh indexes."""

import pytest

pytest.importorskip("whoosh")

from whoosh import fields, highlight, qparser
from whoosh.filedb.filestore import RamStorage

from hmm_tagger.integrations.jieba.analyse.analyzer import ChineseAnalyzer
from hmm_tagger.integrations.whoosh import Analyzer


@pytest.fixture(params=["own", "jieba's"])
def analyzer(request, zh):
    return Analyzer(zh) if request.param == "own" else ChineseAnalyzer()


@pytest.mark.parametrize(
    ("text", "query", "shown"),
    [
        ("我爱北京天安门", "北京", "我爱[北京]天安门"),
        ("在北京学C++。", "北京", "在[北京]学C++。"),
        ("圖書館週末開放", "图书馆", "[圖書館]週末開放"),
        ("新款ｉＰｈｏｎｅ15", "IPHONE", "新款[ｉＰｈｏｎｅ]15"),
        ("这台电脑", "電*", "这台[电脑]"),
    ],
)
def test_a_highlight_is_the_whole_text_as_typed(analyzer, text, query, shown):
    schema = fields.Schema(text=fields.TEXT(stored=True, analyzer=analyzer))
    index = RamStorage().create_index(schema)
    with index.writer() as writer:
        writer.add_document(text=text)
    with index.searcher() as searcher:
        (hit,) = searcher.search(qparser.QueryParser("text", schema).parse(query))
        marked = hit.highlights("text")
        assert "" not in searcher.reader().field_terms("text")
    assert marked.replace('<b class="match term0">', "[").replace("</b>", "]") == shown


def test_text_outside_an_index_can_be_highlighted(analyzer):
    formatter, fragmenter = highlight.UppercaseFormatter(), highlight.ContextFragmenter()
    marked = highlight.highlight("我用java写字", ["java"], analyzer, fragmenter, formatter)
    assert marked == "我用JAVA写字"
