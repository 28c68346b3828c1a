"""A word finds its document: in any case, width or script, its query terms are all indexed."""

import random
from unicodedata import normalize

import pytest

from hmm_tagger.text.text import fold_all

WIDE = {code: code + 0xFEE0 for code in range(ord("!"), ord("~") + 1)}
AWKWARD = [
    "iPhone15", "RTX4090D", "T恤", "3.5", "v1.2.3", "5G", "C++", "c#", "n't", "cannot", "60km/h",
    "Straße", "İz", "ırmak", "ΟΔΟΣ", "e\u0301", "ﬁ", "ｶﾞｽ", "ガス", "ก้", "①",
    "U2don't", "〇", "著", "着急", "乾隆", "云原生", "中华人民共和国",
    "https://a.cn/北京?x=1", "👍🏽", "x" * 70, "\u200b", " ", ".", "+", "1", "？",
]  # fmt: skip


@pytest.fixture(scope="module")
def traditional():
    """For `str.translate`: each simplified character as one of those that it stands for."""
    characters = list(map(chr, range(0x4E00, 0xA000)))
    pairs = zip(characters, fold_all(characters), strict=True)
    return {ord(folded): typed for typed, folded in pairs if typed != folded} | {ord("着"): "著"}


def misses(model, texts, traditional, **joining):
    for text in texts:
        indexed = set(model.cut_for_search(text))
        for word in model.cut(text, **joining):
            cases = (word, word.upper(), word.lower(), word.title(), normalize("NFD", word))
            scripts = (word.translate(traditional), word.replace("著", "着"))
            for query in {*cases, *scripts, word.translate(WIDE), *fold_all([word])}:
                if not indexed.issuperset(model.cut_query(query)):
                    yield query, text


def awkward_texts(sentences, count):
    chance = random.Random(count)
    for sentence in chance.choices(sentences, k=count):
        place = chance.randrange(len(sentence))
        odd = "".join(chance.choices(AWKWARD, k=chance.randint(1, 4)))
        yield from (sentence, sentence[:place] + odd + sentence[place:], odd)


def test_each_word_finds_its_text(subject, traditional):
    texts = list(awkward_texts(subject.sentences, 100))
    assert not list(misses(subject.model, texts, traditional))
    own = subject.model.with_words(
        ["云原生", "乾隆", "km/h", "著急", "C++", ("中华", 0)], force=True
    )
    assert not list(misses(own, texts, traditional))


def test_a_query_asks_for_every_letter_and_digit(subject):
    """Or else asking for nothing would keep the law."""
    for text in subject.sentences[:50]:
        for word in subject.model.cut(text):
            (folded,) = fold_all([word.casefold()])
            asked = "".join(subject.model.cut_query(word))
            assert sum(map(str.isalnum, asked)) >= sum(map(str.isalnum, folded)), word


@pytest.mark.parametrize("name", ["zh-wiki-simplified.txt", "zh-wiki-traditional.txt"])
def test_words_and_terms_of_wikipedia_find_their_passages(corpora, zh, traditional, name):
    passages = (corpora / "raw" / name).read_text(encoding="utf-8").splitlines()
    texts = random.Random(0).sample(passages, 60)
    assert not list(misses(zh, texts, traditional))
    assert not list(misses(zh, texts, traditional, terms=True))
