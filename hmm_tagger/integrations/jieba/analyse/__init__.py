"""`jieba.analyse`: single words as keywords. `Model.keywords` also finds phrases."""

from typing import Any

from hmm_tagger.integrations.jieba.analyse.extractors import TFIDF, KeywordExtractor, TextRank

__all__ = [
    "TFIDF", "KeywordExtractor", "TextRank", "default_textrank", "default_tfidf", "extract_tags",
    "set_idf_path", "set_stop_words", "textrank", "tfidf",
]  # fmt: skip

default_tfidf = TFIDF()
default_textrank = TextRank()

extract_tags = tfidf = default_tfidf.extract_tags
set_idf_path = default_tfidf.set_idf_path
textrank = default_textrank.textrank


def set_stop_words(stop_words_path: Any) -> None:
    for extractor in (default_tfidf, default_textrank):
        extractor.set_stop_words(stop_words_path)


def __getattr__(name: str) -> Any:
    """Only `ChineseAnalyzer` needs Whoosh."""
    if name != "ChineseAnalyzer":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from hmm_tagger.integrations.jieba.analyse.analyzer import ChineseAnalyzer

    return ChineseAnalyzer
