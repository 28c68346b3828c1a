"""The shipped models' entities and noun phrases."""

import pytest

from hmm_tagger import Error, Passage, load, train

NEWS = "Angela Merkel met the board of Microsoft in New York."
NAMES = [("Angela Merkel", "PER"), ("Microsoft", "ORG"), ("New York", "LOC")]


def named(mentions):
    return [(x.text, x.type) for x in mentions]


@pytest.mark.parametrize("name", ["en", "en-ptb"])
def test_english_has_entities_and_noun_phrases(name):
    model = load(name)
    assert named(model.entities(NEWS)) == NAMES
    phrases = ["Angela Merkel", "the board", "Microsoft", "New York"]
    assert named(model.noun_phrases(NEWS)) == [(phrase, "NP") for phrase in phrases]


def test_chinese_companies_and_courts_are_whole(zh):
    found = zh.entities("北京字节跳动科技有限公司向北京市海淀区人民法院起诉")
    assert named(found) == [("北京字节跳动科技有限公司", "ORG"), ("北京市海淀区人民法院", "ORG")]


def test_results_are_columns(en):
    frame = pytest.importorskip("pandas").DataFrame(en.entities(NEWS))
    assert list(frame.columns) == ["text", "type", "start", "end", "confidence"]
    assert frame.confidence.between(0.2, 1).all()


def test_offsets_hold_through_a_long_text_and_a_long_sentence(en):
    for text in (f"😀 {NEWS}\n" * 2000, "Paris and " * 3000):
        found = en.entities(text)
        assert len(found) >= 2900
        assert all(text[x.start : x.end] == x.text for x in found)


def test_given_words_have_offsets_in_their_passage(en):
    words = NEWS[:-1].split()
    spaced = Passage("  " + "   ".join(words), words)
    raw, joined, placed, empty = en.entities_batch([NEWS, Passage(None, words), spaced, ""])
    assert named(raw) == named(joined) == NAMES
    assert [spaced.text[x.start : x.end].split() for x in placed] == [x.split() for x, _ in NAMES]
    assert empty == []
    assert en.entities(Passage(None, ["", " "])) == []


def test_a_wrapped_name_is_whole_only_in_paragraphs(en):
    text = "They flew to New\nYork today."
    assert named(en.entities(text, paragraphs=True)) == [("New\nYork", "LOC")]
    assert not any("\n" in x.text for x in en.entities(text))


@pytest.mark.parametrize(("tag", "kind"), [("nr", "PER"), ("ns", "LOC"), ("nt", "ORG")])
def test_a_user_word_is_the_entity_that_its_tag_says(en, zh, tag, kind):
    for model, text, word in [(en, NEWS, "the board"), (zh, "我们都很喜欢小蓝杯。", "小蓝杯")]:
        for label in (tag, kind):
            found = model.with_words([(word, label)]).entities(text)
            assert (word, kind, text.index(word), text.index(word) + len(word), 1.0) in found


def test_a_model_without_a_stage_says_how_to_get_one(tagged):
    model = train(tagged)
    assert model.entity_types == ()
    with pytest.raises(Error, match=r'B-PER.*spans="entities"'):
        model.entities(NEWS)
    with pytest.raises(Error, match="treebank"):
        model.noun_phrases_batch([NEWS])
