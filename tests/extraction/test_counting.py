import csv
import pickle
import random
from collections import Counter

import pytest

import hmm_tagger
from hmm_tagger import Passage
from hmm_tagger.extraction.counting import WordCounter, merged
from hmm_tagger.extraction.forgetting import forget_rarest

CHINESE = "王小明的房间是新的，房间也很干净，可以看https://a.com/x。"


@pytest.mark.parametrize("name", ["en", "en-ptb"])
def test_english_content_words_by_lemma(name):
    counts = hmm_tagger.load(name).count_words("Cats aren't big. We have a cat, and 12 cats ran!")
    assert list(counts.items()) == [("cat", 3), ("big", 1), ("run", 1)]


@pytest.mark.parametrize("name", ["zh", "zh-ud"])
def test_chinese_content_words(name):
    counts = hmm_tagger.load(name).count_words([CHINESE, "這不是我們的"])
    assert counts.most_common(1) == [("房间", 2)]
    assert "干净" in counts
    assert not [x for x in counts if x in "的是也很可以，。這不是我們" or "http" in x]


def test_the_switches(en, zh):
    assert zh.count_words(CHINESE)["王小明"] == zh.count_words(CHINESE, terms=False)["小明"] == 1
    assert en.count_words("The cats saw a cat.", lemmas=False) == Counter(["cats", "saw", "cat"])
    assert en.count_words("We book a book.", by_tag=True) == {
        ("book", "NOUN"): 1,
        ("book", "VERB"): 1,
    }
    assert en.count_words("The cat, the dog.", tags=["DET", "PUNCT"]) == {"the": 2, ",": 1, ".": 1}
    assert en.count_words("The cats saw dogs.", stop_words=["CAT", "saw"]) == {"dog": 1}
    assert zh.count_words("买iPhone，买IPHONE，买ｉＰｈｏｎｅ，买iPhone")["iPhone"] == 4


def test_only_terms_with_content_are_joined(zh):
    assert zh.count_words("一碗汤，房间很大，人工智能。").keys() == {"汤", "房间", "大", "人工智能"}
    assert zh.count_words([Passage(words=["房间", "很大"])]).keys() <= {"房间", "很大"}


def test_given_words_are_kept(zh):
    assert zh.count_words([Passage(words=["红色汽车", "的", "价格"])]).keys() == {
        "红色汽车",
        "价格",
    }


def test_an_unfamiliar_tagset(tagged):
    renamed = hmm_tagger.train([[(word, "x" + tag) for word, tag in row] for row in tagged])
    assert renamed.count_words("The zebra, the zebra.") == {"zebra": 2}


def test_common_words_outlast_forgetting(en, monkeypatch):
    monkeypatch.setattr("hmm_tagger.extraction.counting.MAX_WORDS", 50)
    counts = en.count_words(f"The cat saw a zorp{number}." for number in range(3000))
    assert counts["cat"] == 3000
    assert len(counts) <= 50


def test_forgetting_keeps_the_commonest():
    chance = random.Random(0)
    counts = {key: chance.randrange(9) for key in range(101)}
    kept = dict(counts)
    forget_rarest(kept, 101, int)
    assert kept == counts
    forget_rarest(kept, 100, int)
    assert sorted(kept.values()) == sorted(counts.values())[-50:]
    assert kept.items() <= counts.items()


@pytest.mark.parametrize(
    "arguments", [{"texts": 7}, {"texts": [b"a"]}, {"tags": ["n"]}, {"stop_words": "the"}]
)
def test_bad_arguments(en, arguments):
    with pytest.raises(hmm_tagger.Error):
        en.count_words(**{"texts": "a"} | arguments)


def test_a_column_in_two_languages(run, tmp_path):
    path = tmp_path / "in.csv"
    path.write_text(f"id,body\ncat,{CHINESE}\ncat,The dogs bit a dog.\n3,\n", encoding="utf-8")
    count = ("count", path, "--text-column", "body")
    assert run(*count, "-n", 2) == "word\tcount\ndog\t2\n房间\t2\n"
    by_tag = run(*count, "--tags", "n,NOUN", "--by-tag")
    assert by_tag == "word\ttag\tcount\ndog\tNOUN\t2\n房间\tn\t2\n"
    with pytest.raises(hmm_tagger.Error, match="no tag 'noun'"):
        run(*count, "--tags", "noun")


def test_a_word_stays_text_in_a_spreadsheet(run, tmp_path):
    (tmp_path / "stop.txt").write_text("cat\n")
    options = ["-f", "tokenized", "-m", "en", "--stop-words", tmp_path / "stop.txt", "--no-lemmas"]
    options += ["--tags", ",".join(hmm_tagger.load("en").tags)]
    run("count", *options, "-o", tmp_path / "out.csv", stdin='cat =SUM(A1,"x")')
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        assert list(csv.reader(file)) == [["word", "count"], ['\'=sum(a1,"x")', "1"]]
    with pytest.raises(hmm_tagger.Error, match="also an input"):
        run("count", *options, "-o", tmp_path / "stop.txt", stdin="cat")


def test_groups_are_counted_apart_under_one_spelling(zh):
    counter, other = WordCounter(zh), WordCounter(zh)
    counter.add(["房間大", None, "房间小"], groups=[5, 3, 1])
    other.add(["房間，房間"], groups=[5])
    counter.absorb(pickle.loads(pickle.dumps(other.tally)))
    assert merged([counter], False) == {5: {"房間": 3, "大": 1}, 3: {}, 1: {"房間": 1, "小": 1}}
