"""Words and sentences learnt from raw text, in an invented language."""

import random
from itertools import accumulate

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

import hmm_tagger
from hmm_tagger.document import Passage
from hmm_tagger.engine import parts_of
from hmm_tagger.storage.parts import parts_from_bytes

# A bar parts words that touch, and an underscore is a space inside a word.
PHRASES = [
    "{w}", "{w} {w}", "{w}|, {w}", "{w}-{w}", "z.B. {W}", "{n},{n} {w}", "{n}_000 {w}", "{n}. {W}",
    "gl'|{w}", "EU:n", "{w}ar|lo", "{w} ad_hoc", "sen {w}", "{n} {w}",
]  # fmt: skip
PIECES = [*"aA1.,-:'[]!\" \n\t\0\u0301\u200b\u200d\u0600\ud800👍क्", "lo", "000", "ad hoc", "&lt;"]
TEXTS = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=25).map("".join)


def passage(marked):
    words = [word.replace("_", " ") for word in marked.replace("|", " ").split()]
    text = marked.replace("|", "").replace("_", " ")
    return Passage(text=text, words=words, tags=["X"] * len(words))


@pytest.fixture(scope="module")
def corpus():
    rng = random.Random(0)

    def word():
        return "".join(rng.choice("bdkmpt") + rng.choice("aiu") for _ in range(rng.randint(2, 3)))

    def phrase():
        return rng.choice(PHRASES).format(w=word(), W=word().title(), n=rng.randint(1, 30))

    endings = ["{}|.", "{}|.", "sen|.", "{} ;", "{} ।"]
    return [
        passage(f"{word().title()} {phrase()} {phrase()} {rng.choice(endings).format(word())}")
        for _ in range(400)
    ]


@pytest.fixture(scope="module")
def learnt(corpus):
    return hmm_tagger.train(corpus)


@pytest.mark.parametrize(
    "marked",
    [
        ["Vero fego-relo z.B. Zeno|, 47,5 gl'|ove EU:n fe|."],
        ["Vero 75_000 fego 14. Zeno vesar|lo ad_hoc fe|."],
        ["Vero fego sen|.", "Zeno ove ;", "Fego ove ।", "Ove fe|."],
    ],
)
def test_unseen_words_are_split_as_the_corpus_would(learnt, marked):
    sentences = list(map(passage, marked))
    text = " ".join(x.text for x in sentences)
    for model in (learnt, hmm_tagger.Model(parts_from_bytes(learnt.to_bytes()))):
        assert model.sentences(text) == [x.words for x in sentences]


def test_no_word_crosses_a_line_or_a_tab(learnt):
    assert learnt.cut("75\n000 75\t000")[::2] == ["75", "000", "75", "000"]


def test_order_and_adapting_give_the_same_boundaries(corpus, learnt):
    adapted = hmm_tagger.train(corpus[:150], base=hmm_tagger.train(corpus[150:]))
    for model in (adapted, hmm_tagger.train(corpus[::-1])):
        assert parts_of(model).boundaries.arrays == parts_of(learnt).boundaries.arrays


def test_a_corpus_without_raw_text_keeps_the_rules(corpus):
    assert parts_of(hmm_tagger.train([x.items() for x in corpus])).boundaries is None


def test_a_few_sentences_do_not_spoil_the_rules():
    few = [passage(x) for x in ["Hello there", "Call Bo", "It is 5|.", "Thanks|, Al"] * 3]
    text = "We met Dr. Li (of the U.S. Navy) in May. She can't pay $1,250.50, so Al did!"
    rules = hmm_tagger.train([x.items() for x in few])
    assert hmm_tagger.train(few).sentences(text) == rules.sentences(text)


@settings(max_examples=500)
@given(TEXTS)
def test_any_string_is_cut_losslessly_between_clusters(learnt, text):
    words = learnt.cut(text)
    assert "".join(words) == text
    assert all(words)
    assert set(accumulate(map(len, words))) <= {x.end() for x in regex.finditer(r"\X", text)}
    assert all(x.text == text[x.start : x.end] and x.text.strip() for x in learnt.analyze(text))


@pytest.mark.parametrize("unit", ["lo", "1 ", "a-", "1,", "a\u0301", "\u0301", ".[", "《", '!" A'])
def test_long_runs_finish(learnt, unit):
    text = unit * 100_000
    assert learnt.tokenize(text + "a")[-1].end == len(text) + 1


def test_nothing_is_joined_to_an_address():
    model = hmm_tagger.train([passage(f"Ka{n} (|x|))") for n in range(50)])
    assert model.cut("(x))")[-1] == "))"
    assert model.cut("(www.a.org/b_(c))") == ["(", "www.a.org/b_(c)", ")"]


def test_words_can_be_left_to_the_rules(corpus):
    parts = parts_of(hmm_tagger.train(corpus))
    learnt, sentences_only, rules = (
        hmm_tagger.Model(parts._replace(boundaries=boundaries))
        for boundaries in (parts.boundaries, parts.boundaries.of_sentences_only(), None)
    )
    assert sentences_only.cut("Bada 3,5 kalo") == rules.cut("Bada 3,5 kalo")
    assert rules.cut("Bada 3,5 kalo") != learnt.cut("Bada 3,5 kalo")
    text = "Bada kipu ; Tuma daki"
    assert [len(x.sentences(text)) for x in (sentences_only, rules)] == [2, 1]


def test_a_corpus_can_overrule_a_listed_title():
    def sentence(*words):
        return hmm_tagger.Passage(" ".join(words), list(words), tags=["X"] * len(words))

    corpus = [sentence("Wir", "sehen", f"{n}", "Gen.") for n in range(200)]
    text = "Wir sehen 5 Gen. Wir sehen 6 Gen."
    assert len(hmm_tagger.train([[("Wir", "X")]]).sentences(text)) == 1
    assert len(hmm_tagger.train(corpus).sentences(text)) == 2


def test_a_clitic_is_learnt_though_most_words_that_end_like_it_have_none():
    stems = [first + vowel + last for first in "bdkmpt" for vowel in "aiu" for last in "bdkmpt"]
    corpus = [passage(f"{stem}one " * 4 + ".") for stem in stems]
    corpus += [passage(f"{stem}ar|ne .") for stem in stems[:12]]
    assert hmm_tagger.train(corpus).sentences("vesone vesarne") == [["vesone", "vesar", "ne"]]
