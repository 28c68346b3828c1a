"""What programs set and read beside jieba's calls: each is heeded, or else raises."""

import copy
import pickle
import random
import re
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

import hmm_tagger
from hmm_tagger.integrations import jieba
from hmm_tagger.integrations.jieba.analyse import TFIDF, TextRank
from hmm_tagger.integrations.jieba.posseg import POSTokenizer, pair

TEXT = "医院的病人喜欢音乐，医生在医院研究病人的音乐，护士喜欢医生"


@pytest.fixture
def tokenizer():
    return jieba.Tokenizer()


@pytest.fixture(scope="module")
def own():
    return hmm_tagger.train([[("我们喜", "NOUN"), ("欢音乐", "VERB")]] * 5, segment=True)


def test_a_tokenizer_takes_a_model_a_name_or_a_path(own, tokenizer, tmp_path):
    own.save(tmp_path / "own.hmm")
    tokenizer.add_word("云原生")
    tokenizer.lcut("我们喜欢音乐")
    tokenizer.model = own
    assert tokenizer.lcut("云原生") == ["云原生"]
    for cutter in (tokenizer, jieba.Tokenizer(model=tmp_path / "own.hmm")):
        assert POSTokenizer(cutter).lcut("我们喜欢音乐") == [
            pair("我们喜", "n"),
            pair("欢音乐", "v"),
        ]
    assert POSTokenizer(jieba.Tokenizer(model="zh-ud")).lcut("我的书")[1] == pair("的", "uj")
    with pytest.raises(hmm_tagger.Error, match="model="):
        jieba.Tokenizer(tmp_path / "own.hmm").lcut("我们")


def test_install_gives_every_function_the_model(own, monkeypatch):
    monkeypatch.setattr(jieba.dt, "model", jieba.dt.model)
    monkeypatch.setattr(jieba.sys, "modules", dict(jieba.sys.modules))
    jieba.analyse.extract_tags("我们")
    jieba.install(model=own)
    assert jieba.lcut("我们喜欢音乐") == jieba.analyse.extract_tags("我们喜欢音乐")
    assert jieba.analyse.default_tfidf.idf_freq.keys() == {"我们喜", "欢音乐"}


def test_a_model_that_only_segments_cuts_and_refuses_to_tag():
    tokenizer = jieba.Tokenizer(model=hmm_tagger.train([["我们喜", "欢"]] * 5, segment=True))
    assert tokenizer.lcut("我们喜欢") == ["我们喜", "欢"]
    with pytest.raises(hmm_tagger.Error, match="tag"):
        POSTokenizer(tokenizer).lcut("我们")


def test_a_word_with_a_high_enough_frequency_always_comes_out(tagged_chinese):
    chance = random.Random(0)
    texts = ["".join(word for word, _ in sentence) for sentence in tagged_chinese]
    runs = re.findall("[一-鿿]{4,}", "，".join([*texts, "中华人民共和国的王小明在中国科学院"] * 3))
    for run in chance.choices(runs, k=200):
        start = chance.randrange(len(run) - 1)
        word, tokenizer = run[start : start + chance.randint(1, 4)], jieba.Tokenizer()
        tokenizer.add_word(run)
        tokenizer.add_word(word, 10**8)
        assert word in tokenizer.lcut(run)


def test_the_table_of_frequencies_is_live(tokenizer):
    table, total = tokenizer.FREQ, tokenizer.total
    assert table["的"] > table["北京"] == jieba.get_FREQ("北京") > 100
    assert sum(table.values()) == pytest.approx(total, rel=0.05)
    assert jieba.get_FREQ("喜欢音乐", -1) == -1
    table["喜欢音乐"] = 500
    assert (tokenizer.lcut("喜欢音乐"), tokenizer.total) == (["喜欢音乐"], total + 500)
    del table["喜欢音乐"], table["北京"]
    tokenizer.total -= 500
    assert tokenizer.lcut("喜欢音乐北京") == ["喜欢", "音乐", "北", "京"]


def test_tags_that_are_set_are_given(tokenizer):
    tagger = POSTokenizer(tokenizer)
    assert tagger.word_tag_tab["北京"] == "ns"
    tokenizer.user_word_tag_tab["音乐"] = "art"
    tagger.word_tag_tab["喜欢"] = "like"
    assert [flag for _, flag in tagger.cut("我喜欢音乐")] == ["r", "like", "art"]


@pytest.mark.parametrize(
    "change",
    [
        lambda x: setattr(jieba, "re_han_default", re.compile("(.+)")),
        lambda x: setattr(jieba.posseg, "re_han_internal", re.compile("(.+)")),
        lambda x: setattr(x, "total", 1),
        lambda x: setattr(x, "FREQ", {}),
        lambda x: x.FREQ.clear(),
        lambda x: setattr(POSTokenizer(x), "word_tag_tab", {}),
    ],
)
def test_what_cannot_be_heeded_raises(tokenizer, change):
    with pytest.raises((hmm_tagger.Error, AttributeError)):
        change(tokenizer)


def test_idf_can_be_changed_or_replaced():
    extractor = TFIDF()
    extractor.idf_freq["护士"] = 100
    assert extractor.extract_tags(TEXT, 1) == ["护士"]
    extractor.idf_freq, extractor.median_idf = {"研究": 1.0}, 0.0
    assert extractor.extract_tags(TEXT, 1) == ["研究"]


def test_function_words_and_terms_made_of_them_are_no_keywords():
    assert set(jieba.analyse.extract_tags("我不会再来是因为早餐难吃", 2)) == {"难吃", "早餐"}
    assert jieba.analyse.extract_tags("这本不是，这本真的不是小说", 1) == ["小说"]


@pytest.mark.parametrize("span", [2, 3, 5])
def test_textrank_ranks_the_same_words_as_jieba_does(span):
    theirs, mine = pytest.importorskip("jieba.analyse").TextRank(), TextRank()
    theirs.span = mine.span = span
    theirs.tokenizer = mine.tokenizer
    weights, expected = (dict(x.textrank(TEXT, withWeight=True)) for x in (mine, theirs))
    assert weights == pytest.approx(expected, abs=0.08)


def test_tokenizers_travel(own, tokenizer):
    tokenizer.add_word("喜欢音乐", tag="like")
    tokenizer.del_word("医院")
    for original in (tokenizer, jieba.Tokenizer(model=own)):
        for tagger in (pickle.loads(pickle.dumps(x := POSTokenizer(original))), copy.deepcopy(x)):
            assert tagger.lcut(TEXT) == x.lcut(TEXT)
    assert len(pickle.dumps(tokenizer)) < 1000
    extractor = TFIDF()
    keywords = extractor.extract_tags(TEXT)
    assert pickle.loads(pickle.dumps(extractor.extract_tags))(TEXT) == keywords
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert list(pool.map(tokenizer.lcut, [TEXT])) == [tokenizer.lcut(TEXT)]
