"""Scores of entities and noun phrases from raw text."""

import random

import pytest

import hmm_tagger
from hmm_tagger.evaluation import compare

NAMES = {
    "PER": ["Angela Merkel", "Zorp", "Bob Lee", "Jordan"],
    "LOC": ["New York", "Jordan", "Blorp Valley"],
    "ORG": ["Microsoft", "Leeds United", "New York Times"],
}


def random_sentence(chance):
    sentence = [("We", "O")]
    for verb in chance.sample(["met", "left", "called", "sued"], 3):
        kind = chance.choice(list(NAMES))
        words = chance.choice(NAMES[kind]).split()
        sentence += [(verb, "O"), *((x, f"{'BI'[n > 0]}-{kind}") for n, x in enumerate(words))]
    return sentence


def predicted(model, words):
    text, labels = " ".join(words), ["O"] * len(words)
    for mention in model.entities(text):
        first, count = text.count(" ", 0, mention.start), len(mention.text.split())
        labels[first : first + count] = [f"{'BI'[n > 0]}-{mention.type}" for n in range(count)]
    return labels


def test_scores_agree_with_seqeval(en):
    metrics = pytest.importorskip("seqeval.metrics")
    chance = random.Random(0)
    corpus = [random_sentence(chance) for _ in range(200)]
    gold = [[label for _, label in sentence] for sentence in corpus]
    found = [predicted(en, [word for word, _ in sentence]) for sentence in corpus]
    report = metrics.classification_report(gold, found, output_dict=True)
    result = hmm_tagger.evaluate(en, iter(corpus), spans="entities")
    assert 0.2 < result.span_f1 < 1
    for name, x in {**result.spans.per_type(), "micro avg": result.spans.matches}.items():
        assert [x.precision, x.recall, x.f1, x.expected] == pytest.approx([*report[name].values()])
    assert (result.measures, result.warnings) == (["span_f1"], [])


def test_a_corpus_by_character_scores_as_one_by_word(zh):
    by_word = [("王小明", "B-PER"), ("在", "O"), ("上海", "B-CITY"), ("工作", "O")]
    labels = ["B-PER", "M-PER", "E-PER", "O", "B-CITY", "E-CITY", "O", "O"]
    first, second = (
        hmm_tagger.evaluate(zh, [x], spans="entities")
        for x in (by_word, list(zip("王小明在上海工作", labels, strict=True)))
    )
    assert first.to_dict() == second.to_dict()
    assert first.spans.matches == (1, 1, 2)  # The corpus has no LOC, so 上海 is not scored as one.
    assert "lacks, which count as missed: CITY" in first.warnings[0]


def test_trees_give_noun_phrases(en, tmp_path):
    rows = [("The", "DET", 2, "det"), ("dog", "NOUN", 3, "nsubj"), ("ran", "VERB", 0, "root")]
    lines = [f"{n}\t{w}\t_\t{t}\t_\t_\t{h}\t{r}\t_\t_\n" for n, (w, t, h, r) in enumerate(rows, 1)]
    (path := tmp_path / "a.conllu").write_text("".join(lines))
    result = hmm_tagger.evaluate(en, hmm_tagger.read_corpus(path), spans="noun_phrases")
    assert result.spans.per_type() == {"NP": (1, 1, 1)}


def test_what_cannot_be_scored_says_why(zh, en):
    corpus = [[("Ann", "B-PER"), ("left", "O")]]
    with pytest.raises(hmm_tagger.Error, match="has not learnt to find noun phrases"):
        hmm_tagger.evaluate(zh, corpus, spans="noun_phrases")
    with pytest.raises(hmm_tagger.Error, match='Give "entities"'):
        hmm_tagger.evaluate(en, corpus, spans="names")
    with pytest.raises(hmm_tagger.Error, match="Leave out decoding="):
        hmm_tagger.evaluate(en, corpus, spans="entities", decoding="posterior")
    assert 'spans="entities"' in hmm_tagger.evaluate(en, corpus).warnings[0]


def test_models_that_cut_differently_can_be_compared(en):
    corpus = [[("Ann", "B-PER"), ("flew", "O"), ("away", "O")]]
    joining = en.with_words(["flew away"], force=True)
    first, second = (hmm_tagger.evaluate(x, corpus, spans="entities") for x in (en, joining))
    assert first.words != second.words
    assert compare(first, second).difference == first.span_f1 - second.span_f1
    with pytest.raises(hmm_tagger.Error, match="different texts"):
        compare(first, hmm_tagger.evaluate(en, [corpus[0][1:]], spans="entities"))
