"""Picking the sentences that are most worth correcting."""

import random
import tracemalloc

import pytest

import hmm_tagger
from hmm_tagger import Passage, Token
from hmm_tagger.extraction.doubts import Picker

SURE = "She has a dog and they have a cat."
UNSURE = "Zorp flims near gar blint"


def sentence(words, confidence):
    return [Token(word, "X", 0, 1, 0, confidence) for word in words.split()]


def picked(count, sentences):
    picker = Picker(count)
    for number, tokens in enumerate(sentences):
        for contender in picker.contenders(tokens):
            picker.add(contender, number)
    return [number for _, number in picker.picked()]


def test_a_sentence_is_found_where_it_stands(en):
    texts = [SURE, "", f"{SURE} {UNSURE}"]
    first, second = en.least_sure(iter(texts), 5)  # the repeat is left out
    assert (first.text, first.number, second.text) == (UNSURE, 2, SURE)
    assert first.tokens == en.analyze(texts[2], confidence=True)[-5:]
    assert first.doubt > 0.1 > second.doubt
    assert en.least_sure([Passage(words=UNSURE.split())], 1)[0].text == UNSURE


def test_length_alone_wins_nothing():
    long = sentence(" ".join(f"w{n}" for n in range(60)), 0.9)
    assert picked(3, [long, sentence("x", 0.5), sentence("a b c d e f", 0.7)]) == [2, 0, 1]


def test_near_repeats_are_left_out_however_many_there_are():
    logins = [sentence(f"user name{n} logged in from host 10.{n}", 0.4) for n in range(2000)]
    found = picked(2, [*logins[:1000], sentence("quite another one", 0.9), *logins[1000:]])
    assert found == [0, 1000]


def test_a_word_that_will_be_corrected_is_worth_less():
    sentences = [sentence(x, c) for x, c in [("a b c", 0.5), ("c b a", 0.55), ("d e f", 0.6)]]
    assert picked(2, sentences) == [0, 2]


def test_forgetting_loses_none_of_the_best():
    chance = random.Random(0)
    doubts = [chance.random() for _ in range(3000)]
    sentences = [sentence(f"a{n} b{n} c{n}", 1 - doubt) for n, doubt in enumerate(doubts)]
    assert picked(10, sentences) == sorted(range(3000), key=lambda n: -doubts[n])[:10]


def test_memory_does_not_grow_with_the_input(en):
    def peak(count):
        tracemalloc.start()
        en.least_sure((f"{UNSURE} {n}" for n in range(count)), 3)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(3000)  # which also lets the scratch space grow
    assert peak(12_000) < 1.5 * peak(3000)


@pytest.mark.parametrize(("passages", "count"), [(SURE, 1), ([SURE], 0), ([SURE], 10**7), ([1], 1)])
def test_bad_arguments(en, passages, count):
    with pytest.raises(hmm_tagger.Error):
        en.least_sure(passages, count)


def test_picked_words_are_wrong_twice_as_often(en, treebank):
    gold = list(treebank("English-GUM", "dev"))
    unsure = en.least_sure((Passage(words=[word for word, _ in x]) for x in gold), 100)
    wrong = [
        1 - hmm_tagger.evaluate(en, x).accuracy for x in (gold, [gold[s.number] for s in unsure])
    ]
    assert wrong[1] > 2 * wrong[0]
