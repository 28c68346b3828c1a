"""The spaCy component's entities, noun chunks, scores and files."""

import pickle

import pytest

spacy = pytest.importorskip("spacy")

from spacy.tokens import Doc  # noqa: E402
from spacy.training import Example  # noqa: E402

from hmm_tagger.integrations.spacy import pipeline  # noqa: E402

TEXT = "Angela Merkel met  the board in New York.\nIt rained."
ENTITIES = [("Angela Merkel", "PER"), ("New York", "LOC")]
CHUNKS = ["Angela Merkel", "the board", "New York", "It"]


def entities(doc):
    return [(x.text, x.label_) for x in doc.ents]


def chunks(doc):
    return [x.text for x in doc.noun_chunks]


def test_entities_and_chunks_survive_copying_and_merging(tmp_path):
    nlp = pipeline("en")
    nlp.add_pipe("merge_entities")
    nlp.to_disk(tmp_path)
    others = spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))
    doc = nlp(TEXT)
    for found in (doc, Doc(nlp.vocab).from_bytes(doc.to_bytes()), *(x(TEXT) for x in others)):
        assert (entities(found), chunks(found)) == (ENTITIES, CHUNKS)
    assert chunks(list(doc.sents)[1]) == ["It"]
    assert entities(nlp("")) == chunks(nlp(" ")) == []


def test_earlier_entities_and_a_parse_come_first():
    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "TOWN", "pattern": "York", "id": "y"}])
    nlp.add_pipe("hmm_tagger")
    doc = nlp(TEXT)
    assert entities(doc) == [ENTITIES[0], ("York", "TOWN")]
    assert (doc.ents[1].ent_id_, chunks(doc)) == ("y", CHUNKS)
    parsed = Doc(nlp.vocab, words=["The", "dog"], heads=[0, 0], deps=["ROOT", "punct"])
    assert chunks(nlp(parsed)) == []


@pytest.mark.parametrize("lang", ["en", "xx"])
def test_chunks_have_roots_and_outlast_merging_and_slicing(lang):
    nlp = pipeline("en", lang)
    doc = nlp(TEXT)
    assert [x.root.text for x in doc.noun_chunks] == ["Merkel", "board", "York", "It"]
    assert [x.text for x in doc.sents] == [x.text for x in nlp.make_doc(TEXT).sents]
    for copies in (False, True):
        assert chunks(doc[4:9].as_doc(copy_user_data=copies)) == ["the board", "New York"]
    nlp.add_pipe("merge_entities")
    assert chunks(nlp("Ann Lee left New York")) == ["Ann Lee", "New York"]
    nlp.add_pipe("merge_noun_chunks")
    assert [x.text for x in nlp("The old dog saw a cat")] == ["The old dog", "saw", "a cat"]


def test_a_blocked_token_stays_blocked():
    nlp = pipeline("en")
    doc = nlp.make_doc(TEXT)
    doc.set_ents([], blocked=[doc[:2]], default="unmodified")
    doc = nlp(doc)
    assert (entities(doc), doc[0].ent_iob_) == (ENTITIES[1:], "B")


def test_both_can_be_turned_off():
    nlp = spacy.blank("xx")
    nlp.add_pipe("hmm_tagger", config={"entities": False, "noun_chunks": False})
    doc = nlp(TEXT)
    assert not doc.has_annotation("ENT_IOB")
    assert not doc.has_annotation("DEP")


def test_it_is_scored_and_lists_its_labels(en):
    nlp = pipeline(en, "en")
    gold = {"tags": ["PROPN", "PROPN", "NOUN", "PUNCT"], "entities": [(0, 13, "PER")]}
    scores = nlp.evaluate([Example.from_dict(nlp.make_doc("Angela Merkel spoke."), gold)])
    assert (scores["tag_acc"], scores["ents_f"]) == (0.75, 1)
    assert nlp.pipe_labels["hmm_tagger"] == list(en.tags)


def test_the_model_is_saved_once_and_needs_no_other_file(en, tmp_path):
    en.with_words([("blorp", "ORG")]).save(own := tmp_path / "own.hmm")
    nlp = pipeline(str(own))
    nlp.to_disk(folder := tmp_path / "saved")
    size = own.stat().st_size
    assert size < sum(x.stat().st_size for x in folder.rglob("*")) < 1.5 * size
    assert size < len(nlp.to_bytes()) < 1.5 * size
    own.rename(tmp_path / "moved.hmm")
    assert entities(spacy.load(folder)("We left blorp.")) == [("blorp", "ORG")]
