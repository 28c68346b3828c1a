"""Adapting to corrected lemmas, features and multiword tokens, given a row for each token."""

import pickle
from pathlib import Path

import pytest

from hmm_tagger import Error, Passage, evaluate, read_corpus, train
from hmm_tagger.evaluation import evaluate_output

TREEBANK = list(read_corpus(Path(__file__).parents[1] / "data" / "treebank.conllu").passages())
TEXTS = list(dict.fromkeys(sentence.text for sentence in TREEBANK))
FIELDS = {"words": "text", "tags": "tag", "lemmas": "lemma", "features": "features"}


@pytest.fixture(scope="module")
def base():
    return train(TREEBANK * 200, features=True)


def rows(model, text, place=0, **cells):
    """What a table of tokens holds, with some cells of one row changed."""
    tokens = model.analyze(text)
    columns = {name: [getattr(token, x) for token in tokens] for name, x in FIELDS.items()}
    for name, value in cells.items():
        columns[name][place] = value
    return Passage(**columns)


@pytest.mark.parametrize(
    ("text", "place", "cells"),
    [
        ("il voit le rat au chat .", 1, {"lemmas": "vivre"}),
        ("il voit le rat au chat .", 4, {"lemmas": "a+le"}),
        ("il voit le rat au chat .", 3, {"features": "Number=Plur"}),
        ("il voit les prix .", 3, {"features": "Gender=Masc|Number=Plur"}),
        (
            "il voit des chats .",
            2,
            {"tags": "ADP+DET", "lemmas": "de+le", "features": "+Number=Plur"},
        ),
        (
            "il voit le chat des rats .",
            4,
            {"tags": "DET", "lemmas": "un", "features": "Number=Plur"},
        ),
        (
            "il voit le rat ès chat .",
            4,
            {"tags": "ADP+DET", "lemmas": "en+le", "features": "+Number=Sing"},
        ),
    ],
)
def test_a_corrected_row_is_learnt_and_stays_learnt(base, text, place, cells):
    corrected = rows(base, text, place, **cells)
    assert rows(base, text) != corrected
    adapted = pickle.loads(pickle.dumps(train([corrected], base=base)))
    assert adapted.tags == base.tags
    assert rows(adapted, text) == corrected
    assert rows(train([[("il", "PRON"), ("voit", "VERB")]], base=adapted), text) == corrected
    assert rows(train([rows(base, text)], base=adapted), text) == rows(base, text)


def test_a_correction_is_learnt_from_a_corpus_half_as_large_as_the_base(base):
    corrected = rows(base, "il voit le rat .", 3, features="Number=Plur")
    adapted = train([*[rows(base, "il voit les prix .")] * 1800, corrected], base=base)
    assert rows(adapted, "il voit le rat .") == corrected


def test_a_lemma_left_beside_a_corrected_tag_overrules_nothing():
    seen = Passage(None, ["we", "saw"], ["PRON", "VERB"], lemmas=["we", "see"])
    tool = Passage(None, ["the", "saw"], ["DET", "NOUN"], lemmas=["the", "saw"])
    model = train([seen, tool] * 2000)
    adapted = train([tool._replace(tags=["DET", "VERB"])], base=model)
    assert rows(adapted, "we saw").lemmas == ["we", "see"]


def test_a_corpus_without_those_columns_harms_nothing(base):
    full = [rows(base, text) for text in TEXTS]
    blank = [x._replace(lemmas=[""] * len(x.words), features=[""] * len(x.words)) for x in full]
    for corpus in (blank, [x.items() for x in full]):
        adapted = train(corpus, base=base)
        assert [rows(adapted, text) for text in TEXTS] == full


def test_a_word_that_becomes_known_keeps_its_guessed_lemma():
    lemmas = {"bus": "bus", "gas": "gas", "lens": "lens", "cats": "cat", "dogs": "dog"}
    lemmas |= {"hats": "hat", "rats": "rat"}
    model = train([Passage(None, [x], ["NOUN"], lemmas=[lemmas[x]]) for x in lemmas])
    adapted = train([[("bats", "NOUN")]], base=model)
    assert rows(adapted, "bats").lemmas == rows(model, "bats").lemmas == ["bat"]


def test_rows_train_and_score_as_the_treebank_does(base):
    full = [rows(base, text) for text in TEXTS]
    assert [rows(train(full, features=True), text) for text in TEXTS] == full
    scores = evaluate(base, full).tagging
    assert (scores.accuracy, scores.lemma_accuracy) == (1, 1)
    pairs = [rows(base, sentence.text).items() for sentence in TREEBANK]
    assert (
        evaluate_output(pairs, TREEBANK).accuracy == evaluate_output(TREEBANK, pairs).accuracy == 1
    )


def test_joined_tags_need_their_words(base):
    with pytest.raises(Error, match="'ès' with the tags ADP\\+DET"):
        train([[("rat", "NOUN"), ("ès", "ADP+DET"), ("chat", "NOUN")]], base=base)


def test_a_tagset_with_its_own_plus_signs_keeps_them():
    model = train([[("he's", "PPS+BEZ"), ("he", "PPS"), ("has", "HVZ")]])
    new = Passage(None, ["he's", "he"], ["PPS+HVZ", "PPS"], lemmas=["he+have", "he"])
    assert "PPS+HVZ" in train([new], base=model).tags


def test_sentences_keep_every_column():
    one = next(sentence for sentence in TREEBANK if sentence.multiwords)
    one, size = one._replace(text=None, spans=None, source=None), len(one.words)
    both = one._replace(
        **{name: getattr(one, name) * 2 for name in FIELDS},
        multiwords=(*one.multiwords, *((a + size, b + size, x) for a, b, x in one.multiwords)),
        breaks=(size,),
    )
    assert both.sentences() == [one, one]
