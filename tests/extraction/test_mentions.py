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


@pytest.mark.parametrize("name", ["en", "en-ptb"])
def test_english_dates_and_amounts_are_found_on_request(name):
    model = load(name)
    text = "On 2021-05-03 at 9:30 am, Microsoft paid $4.5 million, or 12%, for 300 acres."
    amounts = [("2021-05-03", "DATE"), ("9:30 am", "TIME"), ("$4.5 million", "MONEY")]
    amounts += [("12%", "PERCENT"), ("300 acres", "QUANTITY")]
    assert named(model.entities(text)) == [("Microsoft", "ORG")]
    assert named(model.entities(text, types=[kind for _, kind in amounts])) == amounts
    assert named(model.entities(text, types="money")) == amounts[2:3]
    assert named(model.entities(text, types="all")) == [
        *amounts[:2],
        ("Microsoft", "ORG"),
        *amounts[2:],
    ]


def test_chinese_dates_and_amounts_are_found_on_request(zh):
    text = "王小明于2021年5月3日付了三百元，占百分之五。"
    amounts = [("2021年5月3日", "DATE"), ("三百元", "MONEY"), ("百分之五", "PERCENT")]
    assert named(zh.entities(text)) == [("王小明", "PER")]
    assert named(zh.entities_batch([text], types="all")[0]) == [("王小明", "PER"), *amounts]


@pytest.mark.parametrize("types", [["DATE", "WHEN"], [], 3, [None]])
def test_a_type_that_the_model_lacks_is_refused(en, types):
    with pytest.raises(Error, match="DATE"):
        en.entities(NEWS, types=types)


def test_a_tag_in_capitals_gives_a_type_with_no_training(zh, tagged):
    model = zh.with_words([("阿司匹林", "DRUG"), ("患者", "nrt"), ("服用", "VERB"), ("后", "NN")])
    text = "患者服用阿司匹林后"
    assert named(model.entities(text)) == named(model.entities(text, types="DRUG"))
    assert named(model.entities(text)) == [("阿司匹林", "DRUG")]
    assert model.entities(text, types="PER") == []
    assert set(model.entity_types) == {*zh.entity_types, "DRUG"}
    small = train(tagged).with_words([("folic acid", "DRUG")])
    for text in ("Take folic acid.", Passage(None, ["Take", "folic acid"])):
        assert small.entities(text) == [("folic acid", "DRUG", 5, 15, 1.0)]


def test_a_user_word_wins_over_every_layer(en):
    model = en.with_words([("York", "DOG"), ("May", "loc")])
    assert named(model.entities("I met York on 3 May.", types="all"))[-1] == ("May", "LOC")
    assert ("York", "DOG") in named(model.entities(NEWS, types="all"))


@pytest.mark.parametrize("gap", ["\t", "    ", " \t "])
def test_no_mention_crosses_the_gap_between_two_columns(en, gap):
    assert named(en.entities(f"John Smith{gap}Mary Jones")) == [
        ("John Smith", "PER"),
        ("Mary Jones", "PER"),
    ]
    assert len(en.entities(f"We met John\n{gap}Smith.", paragraphs=True)) == 1


@pytest.mark.parametrize("compound", ["gluten-free", "ready-to-eat", "sugar-coated", "2-layer"])
def test_no_noun_phrase_ends_inside_a_compound(en, compound):
    assert en.noun_phrases(f"She bought 3 {compound} cakes.")[-1].text == f"3 {compound} cakes"
    for phrase in en.noun_phrases(f"The cakes are {compound}."):
        assert phrase.text in ("The cakes", compound)


def test_a_name_may_end_inside_a_compound(en):
    assert named(en.entities("It is a London-based firm.")) == [("London", "LOC")]
