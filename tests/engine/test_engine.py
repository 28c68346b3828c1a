"""Plans, stages and readers, as other packages use them."""

import gc
import weakref
from pathlib import Path

import pytest

import hmm_tagger
from hmm_tagger.engine import engine_of
from hmm_tagger.engine.joining import FindTerms
from hmm_tagger.engine.plans import CUT, TAGGING, TERMS
from hmm_tagger.engine.results import TagReader
from hmm_tagger.engine.splitting import Segment, Tokenize
from hmm_tagger.engine.stage import Plan
from hmm_tagger.engine.tagging import Decode

EVERYTHING = Plan((*TERMS, *TAGGING), TagReader)


def test_a_model_runs_the_stages_that_its_parts_call_for(en, zh, tagged_chinese):
    segmenter = hmm_tagger.train([[word for word, _ in x] for x in tagged_chinese], segment=True)
    kinds = Tokenize, Segment, FindTerms, Decode
    for model, wanted in [(en, {Tokenize, Decode}), (zh, set(kinds[1:])), (segmenter, {Segment})]:
        with engine_of(model).on_text(EVERYTHING, "北京") as reader:
            assert {kind for kind in kinds if reader.stage(kind)} == wanted


def test_a_lent_workspace_is_not_lent_again(zh):
    with engine_of(zh).on_text(EVERYTHING, "我来到北京") as reader:
        assert zh.cut("研究生命起源的人很多") == engine_of(zh).read(CUT, "研究生命起源的人很多")
        assert (reader.text.length, reader.words.count) == (5, 3)


def test_fixed_tags_do_not_outlive_their_call(en):
    words = ["to", "work"]
    free = en.predict([words])
    assert en.predict([words], fixed=[["X", "X"]]) == [["X", "X"]] != free
    with pytest.raises(hmm_tagger.Error):
        en.predict([words, [1]])
    assert en.predict([words]) == free


def test_a_model_is_freed_without_the_cycle_collector(tagged):
    model = hmm_tagger.train(tagged)
    model.analyze("Time flies"), model.cut_for_search("Time flies")
    tables = weakref.ref(engine_of(model).parts.tagger)
    gc.collect()
    gc.disable()
    try:
        del model
        assert tables() is None
    finally:
        gc.enable()


@pytest.mark.parametrize("keep_tags", [False, True])
def test_a_multiword_token_on_one_row_is_tagged_as_its_words(keep_tags):
    treebank = hmm_tagger.read_corpus(Path(__file__).parents[1] / "data" / "treebank.conllu")
    model = hmm_tagger.train(treebank)
    tokens = model.analyze(next(x.text for x in treebank.passages() if x.multiwords))
    row = hmm_tagger.Passage(words=[x.text for x in tokens], tags=[x.tag for x in tokens])
    (again,) = model.annotate([row], keep_tags=keep_tags)
    assert any(token.words for token in again)
    assert [(x.text, x.tag, x.lemma) for x in again] == [(x.text, x.tag, x.lemma) for x in tokens]
