import pickle
from functools import partial

import pytest

import hmm_tagger
from hmm_tagger import Passage


@pytest.mark.parametrize("name", ["en", "en-ptb"])
def test_content_words_come_in_order_as_lemmas(name):
    words = hmm_tagger.load(name).content_words("The cats weren't chasing 3 mice in London.")
    assert words == ["cat", "chase", "mouse", "London"]


@pytest.mark.parametrize("name", ["en", "en-ptb"])
def test_a_compound_is_one_word_and_a_sign_is_none(name):
    words = hmm_tagger.load(name).content_words
    assert " ".join(words("The Wi-Fi failed. Fish &amp; chips.")).lower() == "wi-fi fail fish chip"
    assert words("Their well-known T-shirts") == ["well-known", "t-shirt"]
    assert words("The check-in - and the room") == ["check-in", "room"]


@pytest.mark.parametrize(
    "texts",
    [
        ["We met O’Brien.", "We met O'Brien."],
        ["The gov\xadernment fell.", "The government fell.", "The ｇｏｖｅｒｎｍｅｎｔ fell."],
        ["Flight delayed", "flight delayed", "FLIGHT DELAYED", "Flights delayed"],
        ["I love London.", "I love LONDON.", "i love london."],
    ],
)
def test_a_word_has_one_spelling_and_is_stopped_by_any(en, texts):
    first, *others = en.content_words_batch(texts)
    assert len(first) == 2 and all(words == first for words in others)
    assert set(en.count_words(texts).values()) == {len(texts)}
    assert not any(en.content_words_batch(texts, stop_words=first))
    for text in texts:
        assert not en.content_words(text, stop_words=text.strip(".").upper().split())


def test_a_compounds_capitals_do_not_depend_on_its_sentence(en):
    texts = ["The Wi-Fi failed.", "Our Wi-Fi kept failing.", "Free Wi-Fi", "Wi-Fi was slow"]
    assert all("Wi-Fi" in words for words in en.content_words_batch(texts))


def test_chinese_is_folded_but_not_into_another_word(zh):
    assert zh.content_words("房間很乾淨，买ｉＰｈｏｎｅ") == ["房间", "干净", "买", "iphone"]
    assert zh.content_words("乾隆") == ["乾隆"]
    assert zh.count_words(["房間", "房間", "房间"]) == {"房間": 3}


def test_an_adjective_counts_after_any_adverb(zh):
    assert zh.content_words("物流很快，房间太大，服务很棒") == [
        "物流",
        "快",
        "房间",
        "大",
        "服务",
        "棒",
    ]
    tags = {x.text: x.tag for x in zh.analyze("房间太大，服务太差，味道很棒", terms=True)}
    assert tags["太大"] == tags["太差"] == tags["很棒"] == "a"


def test_chinese_in_english_is_kept(en):
    assert en.content_words("He flew to 北京 in the spring.") == ["fly", "北京", "spring"]


def test_user_words_and_their_own_tags(zh):
    model = zh.with_words([("送餐速度", "METRIC")])
    assert model.content_words("送餐速度很慢") == ["送餐速度", "慢"]
    assert model.content_words("送餐速度很慢", tags=["METRIC"]) == ["送餐速度"]
    assert model.content_words("送餐速度很慢", tags=[]) == []


def test_wrapped_text(en, zh):
    assert zh.content_words("我们正在研\n究这个问题。", paragraphs=True) == ["研究", "问题"]
    assert en.count_words("The govern-\nment", paragraphs=True) == {"government": 1}


def test_given_words_keep_their_place_in_a_batch(zh):
    texts = ["价格高", Passage(words=["红色汽车", "的", "价格"]), None, Passage("汽车")]
    assert zh.content_words_batch(texts) == [["价格", "高"], ["红色汽车", "价格"], [], ["汽车"]]


def test_a_stop_list_from_a_file_works_for_every_text(en, tmp_path):
    path = tmp_path / "stop.txt"
    path.write_bytes("\ufeffCat\r\n\r\ndog \r\n".encode())
    with path.open(encoding="utf-8") as file:
        for source in (file, file, path, str(path), path.read_text("utf-8").splitlines(True)):
            assert en.content_words("Cats, dogs and mice", stop_words=source) == ["mouse"]


def test_it_is_an_analyzer_that_pickles(zh):
    text = pytest.importorskip("sklearn.feature_extraction.text")
    analyzer = partial(zh.with_words(["送餐"]).content_words, stop_words=["味道"])
    vectorizer = text.CountVectorizer(analyzer=analyzer).fit(["送餐很快，味道好！"])
    copy = pickle.loads(pickle.dumps(vectorizer))
    assert list(copy.get_feature_names_out()) == ["好", "快", "送餐"]
    assert copy.transform(["送餐快，送餐慢"]).toarray().tolist() == [[0, 1, 2]]
