"""Text from a PDF or a web page gives the same answers as typed text, and comes back as it was."""

import random
import sys
import textwrap
import unicodedata
from collections import defaultdict

import pytest

import hmm_tagger
from hmm_tagger.integrations import jieba
from hmm_tagger.integrations.jieba import posseg

ENGLISH = (
    "Mr. Griffin of Sheffield didn't find the first five files, so the staff fixed "
    "the office's traffic flow in 2019. They can't afford coffee at 3.50 a cup! Write to "
    "jeff@fifa.org, or see the government's well-known offer. The U.S. officials were baffled."
)
CHINESE = (
    "我们正在研究这个方法，它在长沙和山西很方便。王小龙说：“1998年，A股市场上涨了3.5%……”"
    "北京大学的学生用Python写了一个高效的工具——大家都说好。李金生于10月1日到了香港。"
)
INVISIBLE = "\xad\u200b\u200c\u200d\u2060\ufeff\u200e\u202c\ufe00\U000e0100\u034f"
USER_WORDS = ["traffic flow", "高效的工具", "西很方"]


@pytest.fixture(scope="module")
def disguises():
    """The variants of each string, by Python's tables and not by ours."""
    variants = defaultdict(list, {"长": ["⻓"], "西": ["⻄"], "龙": ["⻰"]})
    for character in map(chr, range(0x2F00, sys.maxunicode // 4)):
        name = unicodedata.name(character, "")
        if name.startswith(("KANGXI", "CJK COMPATIBILITY", "LATIN SMALL LIG", "MATHEMATICAL BOLD")):
            variants[unicodedata.normalize("NFKC", character)].append(character)
    return variants


def disguised(text, disguises, chance):
    """Return a copy, and a function from the offsets at which its words start to the text's."""
    copy, origins, offset = chance.choice(["", "\ufeff"]), {}, 0
    while offset < len(text):
        origins[len(copy)] = offset
        size = chance.choice([n for n in (1, 2, 3) if n == 1 or text[offset:][:n] in disguises])
        part = text[offset : offset + size]
        copy += chance.choice([part, part, *disguises.get(part, ())])
        copy += chance.choice(INVISIBLE) * (chance.random() < 0.2)
        offset += len(part)
    return copy, (origins | {len(copy): len(text)}).__getitem__


def undisguised(string):
    string = "".join(x for x in string if x not in INVISIBLE).translate(
        str.maketrans("⻓⻄⻰", "长西龙")
    )
    return unicodedata.normalize("NFKC", string)


@pytest.fixture(params=["en", "zh", "en with words", "zh with words"])
def case(request, en, zh):
    model, text = (en, ENGLISH) if request.param.startswith("en") else (zh, CHINESE)
    return (model.with_words(USER_WORDS, force=True) if " " in request.param else model), text


def described(tokens, origin=int):
    return [(origin(x.start), origin(x.end), x.tag, x.sentence, x.lemma) for x in tokens]


@pytest.mark.parametrize("seed", range(8))
def test_a_disguised_copy_gives_the_same_answers(case, disguises, seed):
    model, text = case
    copy, origin = disguised(text, disguises, random.Random(seed))
    tokens = model.analyze(copy)
    assert described(tokens, origin) == described(model.analyze(text))
    assert all(x.text == copy[x.start : x.end] for x in tokens)
    assert "".join(model.cut(copy)) == copy
    assert [x for x in model.cut(copy) if undisguised(x).strip()] == [x.text for x in tokens]
    assert model.analyze_batch([text, copy, "\u200b", copy])[1::2] == [tokens, tokens]
    assert [tag for _, tag in model.tag([x.text for x in tokens])] == [
        tag for _, tag in model.tag([x.text for x in model.analyze(text)])
    ]

    found, expected = model.entities(copy), model.entities(text)
    assert [(origin(x.start), origin(x.end), x.type) for x in found] == [
        (x.start, x.end, x.type) for x in expected
    ]
    assert found
    assert all(x.text == copy[x.start : x.end] for x in found)
    assert model.cut_for_search(copy) == model.cut_for_search(text)
    assert model.cut_query(copy) == model.cut_query(text)
    assert model.count_words(copy) == model.count_words(text)
    assert model.content_words(copy) == model.content_words(text)
    table = model.table([copy])
    for field in ("text", "start", "end", "tag"):
        assert table[field] == [getattr(x, field) for x in tokens]


@pytest.mark.parametrize("seed", range(4))
def test_the_jieba_adapter_loses_no_disguise(disguises, seed):
    copy, _ = disguised(CHINESE, disguises, random.Random(seed))
    assert "".join(jieba.lcut(copy)) == "".join(x.word for x in posseg.cut(copy)) == copy
    words = filter(None, map(undisguised, jieba.lcut(copy)))
    assert list(words) == list(map(undisguised, jieba.lcut(CHINESE)))


def test_a_disguised_corpus_trains_the_same_model(disguises):
    words = ["我们", "在", "长沙", "研究", "方法", "fine", "。"]
    chance = random.Random(0)
    models = [
        hmm_tagger.train([[(word, "x") for word in sentence]], segment=True)
        for sentence in (words, [disguised(x, disguises, chance)[0] for x in words])
    ]
    text = "".join(words)
    assert models[0].score(text) == models[1].score(text)


def unwrapped(tokens):
    return [("".join(x.text.split()), x.tag, x.sentence, x.lemma) for x in tokens]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", " \n  "])
def test_wrapping_at_any_width_changes_no_word(case, line_end):
    model, text = case
    expected = unwrapped(model.analyze(text))
    for width in range(2, 60):
        if text is ENGLISH:
            lines = textwrap.wrap(text, width, break_long_words=False)
        else:  # anywhere but in a Latin word
            flat = text.replace("Python", "\0")
            lines = [flat[at : at + width] for at in range(0, len(flat), width)]
        wrapped = line_end.join(lines).replace("\0", "Python")
        tokens = model.analyze(wrapped, paragraphs=True)
        assert unwrapped(tokens) == expected, wrapped
        assert all(x.text == wrapped[x.start : x.end] == x.text.strip() for x in tokens)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("the govern-\nment fell", ["the", "govern-\nment", "fell"]),
        ("Govern-\r\n  ments fall", ["Govern-\r\n  ments", "fall"]),
        ("a zorb\xad\nling fell", ["a", "zorb\xad\nling", "fell"]),
        ("a green-\neyed cat", ["a", "green", "-", "eyed", "cat"]),
        ("the govern-\n\nment", ["the", "govern", "-", "ment"]),
    ],
)
def test_a_hyphenated_word_is_one_if_the_model_knows_it(en, text, words):
    assert [x.text for x in en.analyze(text, paragraphs=True)] == words


def test_a_line_break_stays_without_paragraphs_and_at_a_heading(zh):
    assert zh.sentences("我们正在研\n究问题")[0][-1] == "研"
    assert zh.sentences("# 正在研\n究问题", paragraphs=True)[0][-1] == "研"


@pytest.mark.parametrize("entry", ["a priori", "a   priori"])
@pytest.mark.parametrize("typed", ["a priori", "a  priori", "a \xa0 priori"])
def test_any_number_of_spaces_match_in_a_user_word(en, entry, typed):
    token = en.with_words([(entry, "ADV")]).analyze(f"It is {typed} true.")[2]
    assert (token.text, token.tag) == (typed, "ADV")


def test_a_user_word_that_a_line_end_hyphenates_is_whole(en):
    model = en.with_words([("zorbiflex", "DRUG"), ("quarbling", "NOUN"), ("dead-line", "NOUN")])
    text = "Take zorbi-\nflex for quarb-\nling by the dead-\nline."
    assert [x.text for x in model.entities(text, paragraphs=True)] == ["zorbi-\nflex"]
    lemmas = [x.lemma for x in model.analyze(text, paragraphs=True) if "\n" in x.text]
    assert lemmas == ["zorbiflex", "quarbling", "dead-line"]


@pytest.mark.parametrize("before", ["office", "ofﬁce", "of\xadfice", "caf&eacute;", "cafe\u0301"])
def test_a_span_that_starts_inside_a_disguised_word_is_learnt_where_it_was_marked(en, before):
    labelled = hmm_tagger.Passage(f"An {before}Zara coat", ["An", before, "Zara", "coat"])
    corpus = [labelled._replace(tags=["O", "O", "B-BRAND", "O"])]
    model = hmm_tagger.train(corpus, base=en, spans="entities")
    assert [x.text for x in model.entities(labelled.text)] == ["Zara"]
