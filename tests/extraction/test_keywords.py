import csv
import io
import json
import math
import pickle
import re
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hmm_tagger
from hmm_tagger import Frequencies
from hmm_tagger.extraction import textrank

ENGLISH = "Solar panels are getting cheaper. Many farms now put solar panels on their barns."
CHINESE = "本文研究深度学习在医学影像中的应用。借助深度学习，医生能更快地读懂医学影像。"
PIECES = [
    "solar",
    "Panels",
    " ",
    " ",
    "-",
    "\n",
    "的",
    "医学",
    "影像",
    "學習",
    "2",
    "İ",
    "e\u0301",
    "👍",
]


def terms(model, text, count=20, **settings):
    return [term for term, _ in model.keywords(text, count, **settings)]


@pytest.mark.parametrize("method", ["tfidf", "textrank"])
@pytest.mark.parametrize("name", ["en", "en-ptb", "zh", "zh-ud"])
def test_a_repeated_phrase_is_among_the_best(name, method):
    text, phrase = (ENGLISH, "Solar panels") if name.startswith("en") else (CHINESE, "医学影像")
    assert phrase in terms(hmm_tagger.load(name), text, 2, method=method)


@given(st.lists(st.sampled_from(PIECES)).map("".join), st.booleans())
def test_terms_are_distinct_slices_best_first(en, zh, text, phrases):
    for model in (en, zh):
        found = model.keywords(text, 1000, phrases=phrases)
        weights = [weight for _, weight in found]
        assert weights == sorted(weights, reverse=True)
        assert len(dict(found)) == len(found)
        assert all(term in text and term == term.strip() and "\n" not in term for term, _ in found)
        assert model.keywords(text, 2, phrases=phrases) == found[:2]


def test_single_words_get_plain_tf_idf(en):
    idf = Frequencies({"Dog": 2, "cat": 3, "unused": 7})
    found = en.keywords("The dog saw a cat. The dog ate a bone.", frequencies=idf, phrases=False)
    assert found == [("dog", 2 * 2 / 4), ("cat", 3 / 4), ("bone", 3 / 4)]


def test_frequencies_hold_only_for_the_call_that_gives_them(en):
    text, idf = "The dog saw a cat.", Frequencies({"dog": 20, "cat": 30})
    usual = en.keywords(text, phrases=False)
    assert en.keywords(text, frequencies=idf, phrases=False) == [("cat", 15), ("dog", 10)] != usual
    assert en.keywords(text, phrases=False) == usual


def test_frequencies_count_documents(zh):
    frequencies = Frequencies.of(iter(["学习，学习", "學習和工作", "休息"]), zh)
    assert frequencies["学习"] == math.log(1 + 3 / 2)
    assert frequencies["工作"] == frequencies["没见过"] == math.log(1 + 3)
    zh.keywords(CHINESE, frequencies=frequencies)
    assert pickle.loads(pickle.dumps(frequencies))["学习"] == frequencies["学习"]


def test_a_gap_parts_words_as_distance_does():
    apart = textrank.ranks([*"abac", None, None, *"de"], 2)
    assert apart == pytest.approx(textrank.ranks("abac", 2) | textrank.ranks("de", 2))


def test_textrank_solves_the_pagerank_equations():
    words = np.random.default_rng(0).integers(8, size=40).tolist()
    links = np.zeros((8, 8))
    for at, word in enumerate(words):
        for other in words[at + 1 : at + 4]:
            links[word, other] = links[other, word] = links[word, other] + (word != other)
    exact = np.linalg.solve(np.eye(8) - 0.85 * links / links.sum(0), np.full(8, 0.15))
    assert textrank.ranks(words) == pytest.approx(dict(enumerate(exact)), abs=1e-3)


@pytest.mark.parametrize("method", ["tfidf", "textrank"])
def test_a_text_in_pieces_has_the_keywords_of_the_whole(en, zh, monkeypatch, method):
    texts = {en: ENGLISH.replace(". ", ".\n") + "\nBarns, farms.\n", zh: CHINESE + "\n医生\n"}

    def results():
        return [
            x.keywords(text * 3, 99, method=method, stop_words=["farms"])
            for x, text in texts.items()
        ]

    expected = results()
    monkeypatch.setattr("hmm_tagger.base.pieces.BATCH_LENGTH", 10)
    assert results() == expected


def test_a_recurring_phrase_outlasts_forgetting(en, monkeypatch):
    monkeypatch.setattr("hmm_tagger.base.pieces.BATCH_LENGTH", 100)
    monkeypatch.setattr("hmm_tagger.extraction.keywords.MAX_TERMS", 50)
    text = "".join(f"We sell solar panels to a zorp{number}.\n" for number in range(500))
    found = terms(en, text, 1000)
    assert found[0] == "solar panels"
    assert len(found) < 60


def test_filters(en):
    assert "put" in terms(en, ENGLISH, tags=["VERB"])
    assert "farms" not in terms(en, ENGLISH, tags=["VERB"])
    assert not any("olar" in term for term in terms(en, ENGLISH, stop_words={"SOLAR"}))
    assert terms(en, ENGLISH, stop_words=["solar panels"]) == terms(en, ENGLISH)[1:]


def test_names_and_numbered_terms_stay_whole(en):
    found = terms(en, "We left San Francisco. San Francisco had COVID-19, and Oslo had COVID-20.")
    assert {"San Francisco", "COVID-19", "COVID-20"} <= set(found)
    assert not {"San", "Francisco", "COVID"} & set(found)


@pytest.mark.parametrize("name", ["zh", "zh-ud"])
def test_function_words_and_classifiers_are_in_no_phrase(name):
    model = hmm_tagger.load(name)
    assert {"电池", "屏幕", "划痕"} == set(terms(model, "电池是新的，屏幕有划痕", 3))
    found = terms(model, "这款手机没有耳机孔，很多人购买以后才发现")
    assert set(found) <= {"手机", "耳机孔", "耳机", "人", "购买", "发现"}
    assert "手机" in found


@pytest.mark.parametrize("name", ["zh", "zh-ud"])
@pytest.mark.parametrize(
    "clauses",
    [["不好吃", "不新鲜", "不推荐"], ["不值得推荐", "不太卫生", "不是很方便"], ["沒解決"]],
)
def test_a_negation_is_kept(name, clauses):
    assert sorted(terms(hmm_tagger.load(name), "，".join(clauses))) == sorted(clauses)


def test_a_negated_adjective_is_in_no_phrase(en):
    assert terms(en, "It is a perfect fit.") == ["perfect fit"]
    assert terms(en, "It is not a perfect fit.") == ["fit"]


@pytest.mark.parametrize("thing", "锂猫茶")
def test_one_character_can_be_a_keyword(zh, thing):
    assert terms(zh, f"我们都知道{thing}。{thing}很常见，书里也写到了{thing}。", 1) == [thing]


def test_a_listed_term_needs_content(zh):
    assert terms(zh, "我要了一碗，还有几样。") == []
    assert terms(zh, "我们研究人工智能。", 1) == ["人工智能"]


@pytest.mark.parametrize("name", ["en", "en-ptb"])
@pytest.mark.parametrize("phrase", ["Bank of England", "gluten-free bread", "fried rice"])
def test_a_recurring_phrase_is_whole_and_its_parts_are_not_listed(name, phrase):
    text = f"We read about the {phrase}. The {phrase} is in the news. We fear the {phrase}."
    assert terms(hmm_tagger.load(name), text) == [phrase, "news"]


def test_a_person_stands_apart_from_their_title(en):
    assert set(terms(en, "We met the pop singer Michael Jackson.")) == {
        "pop singer",
        "Michael Jackson",
    }


def test_a_name_stays_whole_whichever_entities_a_model_finds(zh):
    tagged = [("王", "nr"), ("小明", "nr"), ("在", "p"), ("玩", "v"), ("游戏", "n")]
    plain = hmm_tagger.train([tagged] * 3, segment=True)
    labelled = [[("他", "O"), ("在", "O"), ("玩", "O"), ("原神", "B-GAME")]]
    for model in (zh, plain, hmm_tagger.train(labelled, base=plain, spans="entities")):
        assert terms(model, "王小明在", stop_words=["王"]) == ["王小明"]


def test_a_heading_does_not_run_into_its_text(en):
    found = terms(en, "All about solar panels Battery prices are falling.")
    assert set(found) == {"solar panels", "Battery prices"}


def test_a_word_that_only_starts_like_a_negation_is_none(zh):
    assert set(terms(zh, "他无疑也喜欢音乐，不禁微笑")) <= {"喜欢", "音乐", "喜欢音乐", "微笑"}


def test_a_user_word_is_favoured(zh):
    text = "关于医学影像，还有深度学习。"
    assert terms(zh, text, 1) == ["医学影像"]
    assert terms(zh.with_words(["深度学习"]), text, 1) == ["深度学习"]


def test_one_entry_for_each_thing(en, zh):
    text = "The company grew. Two companies fell, as https://a.com/x and me@b.com say."
    assert terms(en, text) == ["company"]
    assert terms(zh, "医学影像，医学影像，https://a.com/x") == ["医学影像"]


def test_entities_and_noun_phrases_make_a_single_mention_whole(en, zh):
    assert terms(en, "She wrote to the Bank of England.") == ["Bank of England"]
    assert terms(en, "She left the Bank of England.", stop_words=["of"]) == ["Bank of England"]
    assert terms(en, "She left the Bank of England.", stop_words=["bank"]) == []
    assert terms(en, "We ate fried rice.") == ["fried rice"]
    assert terms(zh, "他在北京字节跳动科技有限公司。") == ["北京字节跳动科技有限公司"]


def test_only_a_verb_inside_a_noun_phrase_is_part_of_a_term(en):
    opening, ending = "As we had not been there before, ", " and then we all went out of it again. "
    text = f"{opening}we ate fried rice{ending}{opening}they peeled potatoes{ending}"
    assert set(terms(en, text)) == {"fried rice", "potatoes"}
    assert set(terms(en, "They peeled potatoes. Fried rice.")) == {"Fried rice", "potatoes"}


def test_stop_words_are_in_no_phrase(en):
    text = "The cost of living rose. The cost of living fell. We saw panels."
    assert set(terms(en, text, stop_words=["of", "panel"])) == {"cost", "living"}


def test_a_listed_term_is_stopped_as_a_whole(zh):
    text = "我们研究人工智能产品。人工智能很好。"
    assert terms(zh, text, 1, stop_words=["人工"]) == ["人工智能"]
    assert not any("智能" in term for term in terms(zh, text, stop_words=["人工智能"]))


def test_models_without_familiar_tags(tagged, tagged_chinese):
    renamed = hmm_tagger.train([[(word, "x" + tag) for word, tag in row] for row in tagged])
    assert terms(renamed, "The zebra, the zebra, the end.", 1) == ["zebra"]
    segmenter = hmm_tagger.train(
        [[word for word, _ in row] for row in tagged_chinese], segment=True
    )
    assert terms(segmenter, "北京，学生，北京。", 1) == ["北京"]


@pytest.mark.parametrize(
    "settings",
    [{"count": -1}, {"method": "x"}, {"tags": ["n"]}, {"stop_words": "the"}, {"frequencies": {}}],
)
def test_bad_settings(en, settings):
    with pytest.raises(hmm_tagger.Error):
        en.keywords(ENGLISH, **settings)


def test_a_file_is_a_document(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text(ENGLISH.replace("put solar ", "put solar\n"))
    (tmp_path / "b.txt").write_text(CHINESE, encoding="utf-8")
    first, second = run("keywords", "a.txt", "b.txt", "-n", 1, "--paragraphs").splitlines()
    assert first == "a.txt\tSolar panels"
    assert second in ("b.txt\t医学影像", "b.txt\t深度学习")
    assert run("keywords", "a.txt", "--lines").count("\n") == 2
    rows = run("keywords", "a.txt", "-n", 1, "-t", "tsv", "--paragraphs")
    assert rows.startswith("file\tline\tkeyword\tweight\na.txt\t1\tSolar panels\t")
    with pytest.raises(hmm_tagger.Error, match="also an input"):
        run("keywords", "a.txt", "-o", "a.txt")


def test_a_row_is_a_document(run, tmp_path):
    (tmp_path / "in.csv").write_text(f"id,body\n1,{ENGLISH}\n2,\n")
    output = run("keywords", tmp_path / "in.csv", "--text-column", "body", "-n", 1)
    rows = list(csv.reader(io.StringIO(output.lstrip("\ufeff"))))
    assert rows == [["id", "body", "keywords"], ["1", ENGLISH, "Solar panels"], ["2", "", ""]]


def test_own_frequencies_from_a_pipe(run):
    things = ["dog", "house", "car", "table"]
    lines = "".join(json.dumps({"text": f"The zebra has a {x}."}) + "\n" for x in things)
    output = run("keywords", "-n", 1, "--own-frequencies", stdin=lines)
    assert [json.loads(line)["keywords"][0]["term"] for line in output.splitlines()] == things


def test_agreement_with_authors(zh, corpora):
    right = total = 0
    for line in (corpora / "CSL/keywords-dev.tsv").read_text(encoding="utf-8").splitlines():
        _, text, listed = line.split("\t")
        found, gold = set(terms(zh, text, 5)), set(listed.split("_"))
        right, total = right + len(found & gold), total + len(found) + len(gold)
    assert 2 * right / total > 0.275


@pytest.mark.parametrize(("name", "floor"), [("inspec", 0.27), ("kdd", 0.12), ("news", 0.114)])
def test_agreement_with_english_authors(en, corpora, name, floor):
    stem = cache(pytest.importorskip("nltk.stem").PorterStemmer().stem)

    def stems(phrases):
        return {tuple(map(stem, re.findall(r"\w+", phrase.lower()))) for phrase in phrases}

    right = total = 0
    for line in (corpora / f"keyphrases/{name}.jsonl").read_bytes().splitlines():
        record = json.loads(line)
        found, gold = stems(terms(en, record["text"], 10)), stems(record["keyphrases"])
        right, total = right + len(found & gold), total + len(found) + len(gold)
    assert 2 * right / total > floor


def test_a_phrase_stays_on_its_line(en):
    found = {term for term, _ in en.keywords("apples\nbananas\ncherries")}
    assert found == {"apples", "bananas", "cherries"}
