"""Teaching a model entities and noun phrases, and correcting them."""

import json
import random

import numpy as np
import pytest

from hmm_tagger import Error, Model, Passage, read_corpus, train
from hmm_tagger.engine import parts_of
from hmm_tagger.evaluation.marked import read_marked
from hmm_tagger.storage import container

TREE = """\
1	The	_	DET	_	_	4	det	_	_
2	very	_	ADV	_	_	3	advmod	_	_
3	old	_	ADJ	_	_	4	amod	_	_
4	dog	_	NOUN	_	_	8	nsubj	_	_
5	of	_	ADP	_	_	6	case	_	_
6	Ann	_	PROPN	_	_	4	nmod	_	_
7	Lee	_	PROPN	_	_	6	flat:name	_	_
8	bit	_	VERB	_	_	0	root	_	_
9	my	_	PRON	_	_	11	nmod:poss	_	_
10	garden	_	NOUN	_	_	11	compound	_	_
11	hose	_	NOUN	_	_	8	obj	_	SpaceAfter=No
12	.	_	PUNCT	_	_	8	punct	_	_

"""
PHRASES = ["The very old dog", "Ann Lee", "my garden hose"]
SENTENCE = "The very old dog of Ann Lee bit my garden hose."


def labelled(text, by_character=False):
    """From "take aspirin/DRUG", where _ joins the words of a span."""
    pairs = []
    for item in text.split():
        span, _, kind = item.partition("/")
        for place, word in enumerate(span if by_character else span.split("_")):
            pairs.append((word, f"{'I' if place else 'B'}-{kind}" if kind else "O"))
    return pairs


def named(mentions):
    return [(x.text, x.type) for x in mentions]


def found_in(model, gold):
    results = model.entities_batch([x.text for x in gold])
    return [[(x.type, x.start, x.end) for x in mentions] for mentions in results]


@pytest.fixture(scope="module")
def small(tagged):
    return train(tagged)


@pytest.fixture(scope="module")
def pharmacist(small):
    lines = ["Take aspirin/DRUG daily .", "She takes folic_acid/DRUG .", "Ask Ann_Lee/PER now ."]
    return train(map(labelled, lines), spans="entities", base=small)


def test_a_model_learns_its_own_types_and_keeps_its_tags(small, pharmacist):
    text = "She takes folic acid. Ask Ann Lee now."
    assert named(pharmacist.entities(text)) == [("folic acid", "DRUG"), ("Ann Lee", "PER")]
    assert pharmacist.entity_types == ("DRUG", "PER")
    assert pharmacist.analyze(text) == small.analyze(text)


def test_the_same_corpus_gives_the_same_file(small):
    corpus = [labelled("Take aspirin/DRUG daily .")]
    first, second = (train(corpus, spans="entities", base=small).to_bytes() for _ in range(2))
    assert first == second


@pytest.mark.parametrize("with_tags", [True, False])
def test_a_span_by_character_may_end_inside_a_word(tagged_chinese, with_tags):
    corpus = [[x if with_tags else x[0] for x in s] for s in tagged_chinese]
    base = train(corpus, segment=True).with_words(["来华访问"], force=True)
    model = train([labelled("他来 华/LOC 访问了。", True)], spans="entities", base=base)
    assert model.cut("他来华访问了。") == base.cut("他来华访问了。")
    assert named(model.entities("他来华访问了。")) == [("华", "LOC")]
    assert named(model.entities(Passage(None, ["他", "来华访问", "了", "。"]))) == [("华", "LOC")]


@pytest.mark.parametrize("name", ["en", "zh"])
def test_any_labels_come_out_as_corrected_and_stay_so(name, request, tagged, tagged_chinese):
    model, chance = request.getfixturevalue(name), random.Random(0)
    corpus = []
    for sentence in (tagged if name == "en" else tagged_chinese)[:20]:
        rows = [x for word, _ in sentence for x in ([word] if name == "en" else word)]
        first, kind = chance.randrange(len(rows) - 2), chance.choice(["PER", "ORG", "NEW"])
        labels = {first: f"B-{kind}", first + 1: chance.choice(["O", f"I-{kind}"])}
        corpus.append([(row, labels.get(place, "O")) for place, row in enumerate(rows)])
    for half in (corpus[:10], corpus[10:]):
        model = Model.from_bytes(train(half, spans="entities", types="all", base=model).to_bytes())
    gold = list(read_marked(corpus, "", "entities"))
    assert found_in(model, gold) == [x.spans for x in gold]


def test_a_later_correction_replaces_an_earlier_one_and_leaves_the_rest(en):
    model = en
    for kind in ("PER", "BAND"):
        model = train([labelled(f"We saw Boston/{kind} play .")], spans="entities", base=model)
    assert named(model.entities("We saw Boston play.")) == [("Boston", "BAND")]
    other = "Angela Merkel flew from Berlin to meet the United Nations."
    assert named(model.entities(other)) == named(en.entities(other))


def test_trees_teach_noun_phrases(tmp_path, small):
    (path := tmp_path / "a.conllu").write_text(TREE, encoding="utf-8")
    (gold,) = read_marked(read_corpus(path), "", "noun_phrases")
    assert [gold.text[start:end] for _, start, end in gold.spans] == PHRASES
    alone = train(read_corpus(path), spans="noun_phrases", base=small)
    for model in (train(read_corpus(path)), alone):
        assert [x.text for x in model.noun_phrases(SENTENCE)] == PHRASES
    assert not train(read_corpus(path), base=small).has_noun_phrases
    assert alone.analyze(SENTENCE) == small.analyze(SENTENCE)


@pytest.mark.parametrize("head", ["_", "4", "99", "-1", "²", "9" * 5000])
def test_a_treebank_without_sound_trees_still_trains_a_tagger(tmp_path, head):
    (path := tmp_path / "a.conllu").write_text(TREE.replace("\t0\t", f"\t{head}\t"), "utf-8")
    assert not train(read_corpus(path)).has_noun_phrases


@pytest.mark.parametrize(
    ("corpus", "options", "message"),
    [
        ([[("a", "B-X")]], {"spans": "names"}, 'Give "entities"'),
        ([[("a", "B-X")]], {"base": None}, "already finds words"),
        ([[("a", "B-X")]], {"segment": True}, "keeps its words"),
        ([[("a", "NOUN")]], {}, "'a' has the tag 'NOUN'"),
        ([["a"]], {}, "no label"),
        ([[("a", "O")]], {}, "marks no span"),
        ([[("a", f"B-{n}")] for n in range(101)], {}, "limit is 100"),
    ],
)
def test_what_cannot_be_learnt_is_refused(small, corpus, options, message):
    with pytest.raises(Error, match=message):
        train(corpus, **{"spans": "entities", "base": small, **options})


def test_damaged_tables_are_refused_or_harmless(pharmacist):
    corpus = [labelled("Take zinc/DRUG .")]
    content = train(corpus, spans="entities", base=pharmacist).to_bytes()
    description, arrays = container.unpack(content, "")
    chance, refused, text = np.random.default_rng(0), 0, "Take zinc. Ask Ann Lee now."
    for name in sorted(x for x in arrays if x.startswith("entities/")) * 20:
        array = np.array(arrays[name])
        if chance.random() < 0.3:
            array = array[: chance.integers(len(array))]
        else:
            array.view(np.uint8)[chance.integers(array.nbytes, size=9)] = chance.integers(256)
        try:
            model = Model.from_bytes(container.pack(description, {**arrays, name: array}))
            assert all(x.text == text[x.start : x.end] for x in model.entities(text))
            [layer.corrections() for layer in parts_of(model).entities]
        except Error:
            refused += 1
    assert refused
    many = np.frombuffer(json.dumps(["A"] * 101).encode(), np.uint8)
    with pytest.raises(Error, match="damaged"):
        Model.from_bytes(container.pack(description, {**arrays, "entities/types": many}))
