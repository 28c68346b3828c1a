"""Cutting and tagging Chinese, in characters a second."""

import random

import jieba
import jieba.posseg
import rjieba
import rustling.wordseg
from data import clauses_of, words_of
from timing import each, one_core, race, speed

import hmm_tagger

USER_WORDS = 10_000
MEGABYTE = 1_000_000 // 3  # in characters of UTF-8


def rows(data):
    with one_core():
        yield from _decoding(data)
        yield from _training(data)


def _decoding(data):
    """Each timing runs through hundreds of thousands of words, far more than any cache holds."""
    zh, texts = hmm_tagger.load("zh"), data.chinese()

    def row(job, peer, ours, theirs, items, **settings):
        times = race(each(ours, items), each(theirs, items), **settings)
        return speed(job, peer, *times, sum(map(len, items)))

    for kind, paragraphs in texts.items():
        clauses = clauses_of(paragraphs)
        whole = ["\n".join(paragraphs)[:MEGABYTE]]
        for call, items in (("clause", clauses), ("paragraph", paragraphs), ("long string", whole)):
            yield row(f"`cut`, {kind}, each {call}", "rjieba", zh.cut, rjieba.cut, items)

    wikipedia = texts["Wikipedia"]
    yield row("`cut_for_search`", "rjieba", zh.cut_for_search, rjieba.cut_for_search, wikipedia)
    dictionary = [line.split()[0] for line in data.lines("jieba-dict/dict.txt")]
    words = random.Random(0).sample(dictionary, USER_WORDS)
    theirs = rjieba.Jieba()
    for word in words:
        theirs.add_word(word, None, None)
    yield row("`cut`, 10,000 user words", "rjieba", zh.with_words(words).cut, theirs.cut, wikipedia)
    yield row("`analyze`", "rjieba.tag", zh.analyze, rjieba.tag, wikipedia)
    jieba.setLogLevel("ERROR")
    jieba.initialize()
    yield row("`analyze`", "jieba.posseg", zh.analyze, jieba.posseg.lcut, wikipedia[:200], rounds=3)


def _training(data):
    tagged, _ = data.peoples_daily()
    words = words_of(tagged)
    times = race(
        lambda: hmm_tagger.train(words, segment=True),
        lambda: rustling.wordseg.DAGHMMSegmenter().fit_segmented(words),
        rounds=3,
    )
    yield speed("training the segmenter on People's Daily", "rustling", *times)
